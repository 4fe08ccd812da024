//! Lints on single characters.

use warren_rules_text::characters::{find_hidden, first_suspect, is_stray};
use warren_rules_text::visible::code_point;

use super::{Check, Class, Family, Lint, Markdown, rule};
use crate::diagnostic::Diagnostic;

pub(super) static FAMILY: Family = Family {
    lints: &[&HIDDEN_TEXT, &INVISIBLE_CHARACTER],
    checks: &[Check::Characters(check), Check::Item(check)],
};

static HIDDEN_TEXT: Lint = Lint {
    name: "hidden-text",
    class: Class::Error,
    finds: "A line holds a bidi control (U+202A to U+202E, U+2066 to U+2069), a tag character outside the \
            three emoji flags that use them, two variation selectors in a row, or a control character \
            other than tab.",
    why: "a model reads what a reviewer cannot see, which is a way to plant instructions",
    help: "delete the character, or retype the line",
    wrong: &[rule("1. Never \u{202E}share passwords.\n")],
    right: &[rule("1. Never share passwords.\n")],
};

pub(super) static INVISIBLE_CHARACTER: Lint = Lint {
    name: "invisible-character",
    class: Class::Warning,
    finds: "A line holds U+00AD, U+200B, U+2060, U+FEFF or U+FFFD, or a no-break space stands after a \
            heading's `#`. Joiners and direction marks are fine.",
    why: "it usually comes from pasting, and the model reads other text than you see",
    help: "delete the character, or retype the word",
    wrong: &[rule("1. Never share pass\u{AD}words.\n")],
    right: &[rule("1. Never share passwords.\n")],
};

fn check(file: &Markdown, found: &mut Vec<Diagnostic>) {
    let mut next = file.outline.body;
    while let Some(suspect) = first_suspect(&file.text.as_bytes()[next..]) {
        let span = file.document.line_span(next + suspect);
        next = span.end;
        let (start, line) = (span.start, &file.text[span]);
        let report = |lint, (offset, c): (usize, char), kind: &str| {
            let message = format!("this line holds the {kind} character {}", code_point(c));
            file.report(lint, start + offset..start + offset + c.len_utf8(), message)
        };
        found.extend(find_hidden(line).map(|hit| {
            match (report(&HIDDEN_TEXT, hit, "hidden"), hit) {
                (problem, (_, '\0')) => {
                    problem.with_help("this is a sign of UTF-16: save the file as UTF-8")
                }
                (problem, _) => problem,
            }
        }));
        found.extend(
            line.char_indices()
                .find(|&(_, c)| is_stray(c) && file.rule.item.is_none())
                .map(|hit| match hit {
                    (_, '\u{FFFD}') => report(&INVISIBLE_CHARACTER, hit, "replacement").with_help(
                        "a letter was lost here in a change of encoding: retype the word",
                    ),
                    _ => report(&INVISIBLE_CHARACTER, hit, "invisible"),
                }),
        );
    }
}
