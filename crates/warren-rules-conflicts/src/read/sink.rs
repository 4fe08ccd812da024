//! Collects the demands of one clause.

use super::saying::Saying;
use super::scope::{Focus, Reach, Scope};
use crate::demand::Demand;
use crate::grammar::{Clause, Link, Role, Verb};
use crate::text::Token;
use crate::vocabulary::{Family, nouns};

pub(super) struct Sink<'a> {
    text: &'a str,
    demands: &'a mut Vec<Demand>,
    condition: u64,
    antecedent: Scope,
}

impl<'a> Sink<'a> {
    pub(super) fn new(
        text: &'a str,
        demands: &'a mut Vec<Demand>,
        condition: u64,
        antecedent: Scope,
    ) -> Self {
        Self {
            text,
            demands,
            condition,
            antecedent,
        }
    }

    pub(super) fn scope(&self, clause: &Clause, focus: Option<Focus>, reach: Reach) -> Scope {
        Scope::of(clause, focus, reach, &self.antecedent)
    }

    /// What "it" and "without" refer to after `clause`.
    pub(super) fn scope_left_by(&self, clause: &Clause, next: Link) -> Scope {
        let mut frame = clause.clone();
        // A means or a description is not what the next clause is about.
        let object_stays = next == Link::Independent && clause.verb != Verb::Be
            || next == Link::Subordinate
                && !matches!(
                    clause.verb,
                    Verb::Use | Verb::Be | Verb::Prefer | Verb::Missing
                );
        frame.parts.retain(|part| {
            let form = part
                .tokens
                .iter()
                .any(|token| token.term.is_some_and(|term| term.set == "layout"));
            match part.role {
                Role::Object => object_stays && !(form && clause.verb == Verb::Shape),
                Role::Topic => object_stays,
                // In "write for children, using short words", the readers narrow nothing.
                Role::Place
                    if next == Link::Subordinate
                        && clause.verb == Verb::Shape
                        && part.head().is_some_and(is_audience) =>
                {
                    false
                }
                Role::Place => !form || part.lead == "for",
                _ => true,
            }
        });
        self.scope(&frame, None, Reach::Style)
    }

    /// The author's own words from the first to the last of `tokens`, in quotation marks.
    pub(super) fn quote(&self, tokens: &[&Token]) -> String {
        let start = tokens
            .iter()
            .map(|token| token.span.start)
            .min()
            .unwrap_or(0);
        let end = tokens.iter().map(|token| token.span.end).max().unwrap_or(0);
        let words: Vec<_> = self.text[start..end]
            .split_whitespace()
            .map(|word| word.trim_matches('*'))
            .collect();
        format!("\"{}\"", words.join(" "))
    }

    pub(super) fn quoting(&mut self, scope: &Scope, verb: &str, tokens: &[&Token]) -> Saying<'_> {
        self.saying(scope, &format!("{verb} {}", self.quote(tokens)))
    }

    pub(super) fn saying(&mut self, scope: &Scope, says: &str) -> Saying<'_> {
        Saying::new(self.demands, self.condition, scope, says)
    }
}

fn is_audience(token: &Token) -> bool {
    nouns::QUALITIES.label(token) == Some("audience")
        || token
            .term
            .is_some_and(|term| term.family == Family::Audience)
}
