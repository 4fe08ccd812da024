//! A rule that was commented out, and is still sent.

use warren_rules_text::markdown::COMMENT_OPEN;

use super::Sample::File;
use super::line_marks::{after_item_mark, is_heading};
use super::{Check, Class, Family, Lint, Markdown, rule};
use crate::diagnostic::Diagnostic;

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
    // Whoever sets `comments`, either way, knows what becomes of them.
    if file.settings.strip_comments.is_some() {
        return;
    }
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
