//! Reads the start of a clause, up to and including its verb.

mod subject;
mod verb;

use super::Verb;
use crate::text::Token;
use crate::vocabulary::{nouns, verbs, words};

#[derive(Clone, Debug)]
pub(super) struct Head<'a> {
    pub(super) negated: bool,
    /// Whether the clause has its own "always", "must" or "never".
    pub(super) marked: bool,
    /// Whether the clause only permits or describes.
    pub(super) idle: bool,
    /// Whether "make sure" or the like turns a description into a demand.
    pub(super) framed: bool,
    pub(super) subject: &'a [Token],
    pub(super) passive: bool,
    pub(super) verb: Verb,
    pub(super) verb_token: Option<&'a Token>,
    pub(super) rest: &'a [Token],
}

impl<'a> Head<'a> {
    /// `dependent` allows a participle for the verb.
    pub(super) fn read(tokens: &'a [Token], dependent: bool, framed: bool) -> Self {
        let mut head = Self {
            negated: false,
            marked: false,
            idle: false,
            framed,
            subject: &[],
            passive: false,
            verb: Verb::Missing,
            verb_token: None,
            rest: tokens,
        };
        head.take_preambles();
        let inverted = head.negated
            && tokens
                .iter()
                .take(3)
                .any(|token| matches!(token.word(), "should" | "may"));
        if !head.take_subject(inverted) && head.skip(&["no"]) {
            (head.negated, head.marked, head.verb) = (!head.negated, true, Verb::Include);
            return head;
        }
        head.take_verb(dependent);
        if head.verb == Verb::Missing && head.subject.is_empty() && !dependent {
            head.read_fragment();
        }
        if head.verb == Verb::Missing && (head.negated || !head.subject.is_empty()) {
            head.verb = if head.subject.is_empty() {
                Verb::Use
            } else {
                Verb::Be
            };
        }
        if head
            .subject
            .first()
            .is_some_and(|first| first.word() == "there")
            && head.verb == Verb::Be
        {
            head.verb = Verb::Include;
        }
        if head.skip(&["no", "zero", "neither"]) {
            head.negated = !head.negated;
        }
        head.read_phrasal_verb();
        head
    }

    /// "Tone: formal" is a demand, and "exported names start with a capital" is none.
    fn read_fragment(&mut self) {
        if let Some(colon) = self.rest.iter().position(|token| token.word() == ":") {
            (self.subject, self.rest) = (&self.rest[..colon], &self.rest[colon + 1..]);
            return;
        }
        let mut own = self
            .rest
            .iter()
            .skip(1)
            .take_while(|token| !words::LINKS.has(token) && !token.separates_items());
        self.idle |= own.any(|token| {
            let noun =
                token.term.is_some() || nouns::QUALITIES.has(token) || nouns::WHOLE.has(token);
            verbs::CLASSES.has(token) && !noun && !self.negated
        });
    }

    fn skip(&mut self, words: &[&str]) -> bool {
        let found = self
            .rest
            .first()
            .is_some_and(|first| words.contains(&first.word()) && !first.hyphenated);
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    fn take_preambles(&mut self) {
        loop {
            if let Some((length, kind)) = words::PREAMBLES.starting(self.rest) {
                self.marked |= kind != "filler" || matches!(self.rest[0].word(), "always" | "must");
                self.negated |= kind == "negation";
                self.framed |= kind == "frame";
                self.rest = &self.rest[length..];
            } else if let [adverb, next, ..] = self.rest
                && adverb.word().ends_with("ly")
                && adverb.term.is_none()
                && !verbs::CLASSES.has(adverb)
                && (verbs::CLASSES.has(next) || next.word() == ",")
            {
                self.idle |= words::HEDGES.has(adverb);
                self.rest = &self.rest[1..];
            } else if !self.skip(&[","]) {
                return;
            }
        }
    }
}

fn is_copula(token: &Token) -> bool {
    matches!(token.word(), "is" | "are")
}
