//! Lints on single characters, and on bytes that are none.

use std::str::Utf8Error;
use std::sync::Arc;

use super::{Class, Lint, Markdown, Sample, rule};
use crate::diagnostic::code_point;
use crate::document::with_lf;
use crate::{Diagnostic, Document, Place};

pub(super) static NOT_UTF8: Lint = Lint {
    name: "not-utf8",
    class: Class::Fatal,
    finds: "A file is not UTF-8.",
    why: "a guess at its encoding could change its words",
    help: "save the file as UTF-8",
    wrong: &[Sample::Latin1(
        "rules/__global__/example.md",
        "1. Call the shop a café.\n",
    )],
    right: &[rule("1. Call the shop a café.\n")],
};

/// The line is shown only if the file is `quotable`.
pub(crate) fn not_utf8(path: &str, bytes: &[u8], error: Utf8Error, quotable: bool) -> Diagnostic {
    let valid = &bytes[..error.valid_up_to()];
    let start = with_lf(&String::from_utf8_lossy(valid)).len();
    let document = Document::new(path, with_lf(&String::from_utf8_lossy(bytes)).into_owned());
    let (line, column) = document.position(start);
    let is_utf16 = matches!(bytes, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
    let place = if quotable && !is_utf16 {
        Place::Span {
            document: Arc::new(document),
            span: start..start + char::REPLACEMENT_CHARACTER.len_utf8(),
        }
    } else {
        Place::Position {
            path: path.to_owned(),
            line,
            column,
        }
    };
    NOT_UTF8.at(
        place,
        if is_utf16 {
            "this file is UTF-16, not UTF-8"
        } else {
            "this file is not UTF-8"
        },
    )
}

pub(super) static HIDDEN_TEXT: Lint = Lint {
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

pub(super) fn check(file: &Markdown, found: &mut Vec<Diagnostic>) {
    let mut next = file.outline.body;
    while let Some(suspect) = first_suspect(&file.text.as_bytes()[next..]) {
        let span = file.rule.document.line_span(next + suspect);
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
                .find(|&(_, c)| is_invisible(c))
                .map(|hit| match hit {
                    (_, '\u{FFFD}') => report(&INVISIBLE_CHARACTER, hit, "replacement").with_help(
                        "a letter was lost here in a change of encoding: retype the word",
                    ),
                    _ => report(&INVISIBLE_CHARACTER, hit, "invisible"),
                }),
        );
    }
}

/// The first byte that could start a character that the lints look for. Macros run unoptimized,
/// where this is many times faster than decoding.
fn first_suspect(all: &[u8]) -> Option<usize> {
    let mut bytes = all;
    loop {
        while let [b' '..=b'~', rest @ ..] = bytes {
            bytes = rest;
        }
        bytes = match bytes {
            [b'\t' | b'\n', rest @ ..] => rest,
            [] => return None,
            [..=0x7F | 0xC2 | 0xF3, ..]
            | [0xE2, 0x80, 0x8B | 0xAA..=0xAE, ..]
            | [0xE2, 0x81, ..]
            | [0xEF, 0xB8 | 0xBB | 0xBF, ..] => return Some(all.len() - bytes.len()),
            [_, rest @ ..] => rest,
        }
    }
}

/// The first character of `text` that a model reads and a reviewer cannot see, and its offset.
pub fn find_hidden(text: &str) -> Option<(usize, char)> {
    let mut characters = text.char_indices().peekable();
    while let Some((offset, c)) = characters.next() {
        if c == '🏴' && starts_with_flag_tags(&text[offset + c.len_utf8()..]) {
            characters.nth(FLAG_TAGS - 1);
        } else if is_hidden(c)
            || (is_variation_selector(c)
                && characters
                    .peek()
                    .is_some_and(|&(_, next)| is_variation_selector(next)))
        {
            return Some((offset, c));
        }
    }
    None
}

const FLAG_TAGS: usize = 6;

/// The flags of England, Scotland and Wales spell their regions in tag characters.
fn starts_with_flag_tags(text: &str) -> bool {
    let spelt = || {
        text.chars()
            .take(FLAG_TAGS)
            .map(|c| u32::from(c).wrapping_sub(0xE0000))
    };
    ["gbeng\x7F", "gbsct\x7F", "gbwls\x7F"]
        .iter()
        .any(|region| region.chars().map(u32::from).eq(spelt()))
}

pub(crate) fn is_hidden(c: char) -> bool {
    let is_bidi_or_tag =
        matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{E0000}'..='\u{E007F}');
    is_bidi_or_tag || (c.is_control() && c != '\t' && c != '\n')
}

pub(crate) fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{AD}' | '\u{200B}' | '\u{2060}' | '\u{FEFF}' | '\u{FFFD}'
    )
}

pub(crate) fn is_variation_selector(c: char) -> bool {
    matches!(c, '\u{FE00}'..='\u{FE0F}' | '\u{E0100}'..='\u{E01EF}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_byte_scan_lets_no_suspect_through() {
        let suspects = ('\0'..=char::MAX)
            .filter(|&c| is_hidden(c) || is_invisible(c) || is_variation_selector(c));
        for c in suspects {
            assert_eq!(
                first_suspect(format!("é{c}").as_bytes()),
                Some(2),
                "{}",
                code_point(c)
            );
        }
    }
}
