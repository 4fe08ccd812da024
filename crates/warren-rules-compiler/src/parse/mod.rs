//! From each file's bytes to a [`Rule`]. None depends on another.

pub(crate) mod front_matter;
mod rule;
mod rule_text;

use warren_rules_text::Document;
use warren_rules_text::markdown::Outline;

use front_matter::FrontMatter;
pub use rule::Rule;
use rule_text::RuleText;

use crate::config::settings::Settings;
use crate::config::{Item, Name};
use crate::diagnostic::Diagnostic;
use crate::discover::{Layout, Reason, RuleFile, RuleSource, is_markdown};
use crate::fatal::disk::not_utf8;
use crate::parallel;

/// A rule for each file or list item.
pub(crate) fn parse(
    layout: &Layout,
    settings: &Settings,
    problems: &mut Vec<Diagnostic>,
) -> Vec<Rule> {
    parallel::map(&layout.sources, problems, |input, problems| match input {
        RuleSource::File(file) => rule_file(file, settings, problems),
        RuleSource::Item(item) => list_item(item, &layout.root),
    })
}

fn rule_file(file: &RuleFile, settings: &Settings, problems: &mut Vec<Diagnostic>) -> Rule {
    let bytes = file.bytes.as_deref().unwrap_or_default();
    let decoded = str::from_utf8(bytes);
    // Bad bytes are refused below, unless the front matter before them leaves the file out.
    let text = decoded.map_or_else(|_| String::from_utf8_lossy(bytes), Into::into);
    let mut rule = Rule::without_text(Document::normalized(&file.path, &text));
    let document = rule.document.clone();
    rule.replaced = file.replaced;

    (rule.front_matter, rule.is_markdown) = (
        FrontMatter::read(&document),
        is_markdown(&file.path, settings),
    );
    let front_matter = &rule.front_matter;
    let allowing = front_matter
        .entries
        .iter()
        .filter(|it| it.key == "warren-allow");
    for (start, word) in allowing.flat_map(|entry| entry.words()) {
        let (text, place) = (word.to_owned(), rule.place(start..start + word.len()));
        rule.allowed.push(Name { text, place });
    }
    if front_matter.flag("enabled") == Some(false) {
        rule.left_out = Some(Reason::Disabled);
        return rule;
    }
    rule.left_out = match decoded {
        // Whether a template includes it is not yet known.
        _ if file
            .unselected
            .is_some_and(|it| it != Reason::NotIncluded || !settings.templates) =>
        {
            file.unselected
        }
        _ if file.bytes.is_none() => Some(Reason::Unreadable),
        Err(error) => {
            problems.push(not_utf8(&file.path, bytes, error, true));
            Some(Reason::Unreadable)
        }
        Ok(_) => {
            let outline = Outline::read(&document, front_matter.body);
            rule.kept = RuleText::of_file(&text, &rule, &outline, settings);
            rule.outline = Some(outline);
            rule.text().is_empty().then_some(Reason::Empty)
        }
    };
    rule
}

fn list_item(item: &Item, config: &str) -> Rule {
    Rule {
        item: Some(item.clone()),
        ..Rule::of_document(Document::normalized(config, item.text.trim()))
    }
}
