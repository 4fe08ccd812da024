//! A rule that was commented out, and is still sent.

use toml::de::DeTable;
use warren_rules_text::markdown::COMMENT_OPEN;

use super::Sample::File;
use super::line_marks::{after_item_mark, is_heading};
use super::{Check, Class, Family, Lint, Markdown, rule};
use crate::diagnostic::Diagnostic;
use crate::discover::Plan;

pub(super) static FAMILY: Family = Family {
    lints: &[&COMMENTED_RULE],
    checks: &[Check::File(check), Check::Item(check)],
};

const TEXT: &str = "- Be brief.\n<!-- - Offer a refund. -->\n";

static COMMENTED_RULE: Lint = Lint {
    name: "commented-rule",
    class: Class::Error,
    finds: "An HTML comment starts with a list item or a heading, and the settings do not set `comments`. \
            A licence notice is fine.",
    why: "a preview hides the comment, but the model gets it and may follow it",
    help: "remove it; or put `comments = \"strip\"` in the settings to drop comments on lines of their own, \
           or `comments = \"keep\"` to send them",
    wrong: &[rule(TEXT)],
    right: &[
        File("rules/rules.toml", "comments = \"strip\"\n"),
        rule(TEXT),
    ],
};

fn check(file: &Markdown, found: &mut Vec<Diagnostic>) {
    let text = file.text;
    let mut last_end = 0;
    for (start, _) in text.match_indices('<') {
        if start < last_end
            || !text[start..].starts_with(COMMENT_OPEN)
            || text[..start].ends_with('\\')
            || !file.is_prose(start)
        {
            continue;
        }
        // Some write `<!---`, whose third dash is no bullet.
        let inner = start + "<!".len();
        let Some(length) = text[inner..].find("-->") else {
            return;
        };
        last_end = inner + length;
        if let Some(noun) = rule_at_start(text[inner..last_end].trim_start_matches('-')) {
            let message = format!("this comment starts with {noun}, and is still sent");
            found.push(file.report(&COMMENTED_RULE, start..start + COMMENT_OPEN.len(), message));
        }
    }
}

/// What kind of rule `comment` starts with, if any.
fn rule_at_start(comment: &str) -> Option<&'static str> {
    let line = comment.trim_start().lines().next()?;
    let (noun, words) = if is_heading(line) {
        ("a heading", line.trim_start_matches('#'))
    } else {
        ("a list item", after_item_mark(line)?)
    };
    // Marks with no words are a divider.
    let has_words = words.contains(char::is_alphanumeric);
    (has_words && !is_licence(words.trim_start())).then_some(noun)
}

/// A licence notice often has `*` or `#` before each of its lines.
fn is_licence(words: &str) -> bool {
    let is_copyright = words
        .strip_prefix("Copyright ")
        .is_some_and(|rest| rest.starts_with(|first: char| !first.is_lowercase()));
    is_copyright || words.starts_with("SPDX-") || words.starts_with("Licensed ")
}

/// Whoever sets `comments`, either way, knows what becomes of them.
pub(super) fn drop_if_decided(plan: &Plan, problems: &mut Vec<Diagnostic>) {
    let is_own = |problem: &Diagnostic| problem.lint == &COMMENTED_RULE;
    if problems.iter().any(is_own) && sets_comments(plan) {
        problems.retain(|problem| !is_own(problem));
    }
}

fn sets_comments(plan: &Plan) -> bool {
    // An application's config is read after the settings that go with it.
    let text = match (plan.saved_settings(), &plan.configs[..]) {
        (Some((_, text)), _) => text,
        (None, [settings, _config]) => &settings.text,
        _ => return false,
    };
    let (table, _) = DeTable::parse_recoverable(text);
    table.get_ref().contains_key("comments")
}
