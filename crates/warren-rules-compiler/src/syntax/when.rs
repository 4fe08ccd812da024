//! The condition in a file's front matter.

use std::ops::Range;

use super::expression::{Expression, read_expression};
use super::fault::Fault;
use super::tokens::token_length;
use crate::parse::Rule;
use crate::parse::front_matter::KeyValue;

#[derive(Debug)]
pub(crate) struct When {
    /// The key.
    pub(crate) key: Range<usize>,
    /// The condition, without YAML's comments and quotes.
    pub(crate) condition: String,
    /// Where that starts in the document.
    pub(crate) start: usize,
    /// False if escapes were taken out, so that later offsets are not the document's.
    pub(crate) is_verbatim: bool,
    /// The condition parsed, and the mistakes in it.
    pub(crate) expression: Expression,
    pub(crate) faults: Vec<Fault>,
}

/// Each `when` of `rule`. There should be at most one.
pub(crate) fn find(rule: &Rule) -> Vec<When> {
    let (document, entries) = (&rule.document, rule.front_matter.entries.iter());
    let read = |entry: &KeyValue| {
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
        let mut start = start + plain.trim_end().len() - condition.len();
        let mut unquoted = condition.to_owned();
        let mut is_verbatim = true;
        for (quote, escaped) in [("\"", "\\\""), ("'", "''")] {
            let inside = condition
                .strip_prefix(quote)
                .and_then(|rest| rest.strip_suffix(quote));
            // `"a" == b or c == "d"` is in quotes too, but is no one string.
            if let Some(inside) = inside
                && !inside.replace(escaped, "").contains(quote)
            {
                unquoted = inside.replace(escaped, quote);
                is_verbatim = unquoted == inside;
                start += 1;
            }
        }
        let mut faults = Vec::new();
        let expression = read_expression(&unquoted, &mut faults);
        Self {
            key: key..key + "when".len(),
            condition: unquoted,
            start,
            is_verbatim,
            expression,
            faults,
        }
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
