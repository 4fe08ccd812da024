//! The unit that everything after the tokenizer works on.

use std::ops::Range;

use super::{Amount, stem};
use crate::vocabulary::{Term, words};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Word,
    Mark,
    /// Text between quotation marks.
    Quote,
    /// Text between backticks.
    Code,
    Amount(Amount),
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub(crate) kind: Kind,
    /// In lower case, but for quotes and code.
    pub(crate) text: String,
    pub(crate) stem: String,
    pub(crate) span: Range<usize>,
    pub(crate) term: Option<Term>,
    /// Part of a compound such as "day-to-day", where a small word has no grammatical role.
    pub(crate) hyphenated: bool,
}

impl Token {
    pub(super) fn new(kind: Kind, text: impl Into<String>, span: Range<usize>) -> Self {
        let text = text.into();
        let stem = match kind {
            Kind::Word => stem(&text),
            _ => text.clone(),
        };
        Self {
            kind,
            text,
            stem,
            span,
            term: None,
            hyphenated: false,
        }
    }

    /// One word that stands for all of `tokens`, of which there is at least one.
    pub(super) fn joining(tokens: &[Self]) -> Self {
        let words: Vec<_> = tokens.iter().map(|token| token.text.as_str()).collect();
        let span = tokens[0].span.start..tokens[tokens.len() - 1].span.end;
        Self::new(Kind::Word, words.join(" "), span)
    }

    /// The word or mark, or "" for what is only quoted.
    pub(crate) fn word(&self) -> &str {
        if self.is_literal() { "" } else { &self.text }
    }

    pub(crate) fn is_literal(&self) -> bool {
        matches!(self.kind, Kind::Quote | Kind::Code)
    }

    pub(crate) fn amount(&self) -> Option<Amount> {
        match self.kind {
            Kind::Amount(amount) => Some(amount),
            _ => None,
        }
    }

    /// Whether the token says what is meant, as opposed to holding the sentence together.
    pub(crate) fn is_content(&self) -> bool {
        self.kind != Kind::Mark && !words::EMPTY.has(self)
    }

    pub(crate) fn separates_items(&self) -> bool {
        matches!(
            self.word(),
            "," | "and" | "or" | "nor" | "/" | "yet" | "but"
        ) && !self.hyphenated
    }

    pub(crate) fn is_gerund(&self) -> bool {
        self.word().ends_with("ing") && self.stem != self.text
    }

    /// Whether the token is probably an adjective or an adverb.
    pub(crate) fn describes(&self) -> bool {
        const ENDINGS: [&str; 9] = [
            "ly", "ful", "ive", "ous", "able", "ible", "less", "ed", "ical",
        ];
        let word = self.word();
        words::ADJECTIVES.has(self)
            || !words::SEEMING_ADJECTIVES.has(self)
                && word.len() > 5
                && ENDINGS.iter().any(|ending| word.ends_with(ending))
    }
}
