//! The condition in a file's front matter.

use std::ops::Range;

use super::tokens::token_length;
use crate::parse::Rule;
use crate::parse::front_matter::Entry;

pub(crate) struct When {
    /// The key.
    pub(crate) key: Range<usize>,
    /// The condition, without YAML's comments and quotes.
    pub(crate) condition: String,
    /// Where that starts in the document.
    pub(crate) start: usize,
    /// False if escapes were taken out, so that later offsets are not the document's.
    pub(crate) is_verbatim: bool,
}

/// Each `when` of `rule`. There should be at most one.
pub(crate) fn find(rule: &Rule) -> Vec<When> {
    let (document, entries) = (&rule.document, rule.front_matter.entries.iter());
    let read = |entry: &Entry| {
        let value = entry.value_span();
        let end = document.line_span(value.end).end;
        When::read(entry.start, value.start, &document.text[value.start..end])
    };
    entries.filter(|it| it.key == "when").map(read).collect()
}

impl When {
    fn read(key: usize, start: usize, value: &str) -> Self {
        let plain = without_comments(value);
        let mut condition = plain.trim();
        if let Some(folded) = condition.strip_prefix(['>', '|']) {
            condition = folded.trim_start_matches(['-', '+']).trim_start();
        }
        let mut when = Self {
            key: key..key + "when".len(),
            start: start + plain.trim_end().len() - condition.len(),
            condition: condition.to_owned(),
            is_verbatim: true,
        };
        for (quote, escaped) in [("\"", "\\\""), ("'", "''")] {
            let inside = condition
                .strip_prefix(quote)
                .and_then(|it| it.strip_suffix(quote));
            // `"a" == b or c == "d"` is in quotes too, but is no one string.
            if let Some(inside) = inside.filter(|it| !it.replace(escaped, "").contains(quote)) {
                when.condition = inside.replace(escaped, quote);
                when.is_verbatim = when.condition == inside;
                when.start += 1;
            }
        }
        when
    }
}

/// A copy with spaces for each comment. A `#` in a string starts none.
fn without_comments(mut rest: &str) -> String {
    let mut plain = String::new();
    while !rest.is_empty() {
        let length = if rest.starts_with('#') {
            let length = rest.find('\n').unwrap_or(rest.len());
            plain += &" ".repeat(length);
            length
        } else {
            let length = token_length(rest);
            plain += &rest[..length];
            length
        };
        rest = &rest[length..];
    }
    plain
}
