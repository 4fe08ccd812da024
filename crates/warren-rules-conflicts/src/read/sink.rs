//! Collects the demands of one clause.

use std::sync::Arc;

use super::scope::{Focus, Reach, Scope};
use crate::demand::{Claim, Demand, Key, Output, Topic};
use crate::grammar::{Clause, Link, Role, Verb};
use crate::text::Token;
use crate::vocabulary::{Family, Term, nouns};

pub(super) struct Sink<'a> {
    text: &'a str,
    demands: &'a mut Vec<Demand>,
    condition: u64,
    antecedent: Scope,
}

/// One thing that a clause says, which may make several demands.
pub(super) struct Saying<'a> {
    demands: &'a mut Vec<Demand>,
    condition: u64,
    object: String,
    output: Output,
    says: Arc<str>,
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
        let words: Vec<_> = scope.words.iter().map(|(_, word)| word.as_str()).collect();
        let says = match scope.is_whole() {
            true => one_line(says),
            false => format!("{} (about: {})", one_line(says), one_line(&words.join(" "))),
        };
        Saying {
            demands: self.demands,
            condition: self.condition,
            object: scope.key(),
            output: scope.output.clone(),
            says: says.into(),
        }
    }
}

impl Saying<'_> {
    pub(super) fn claim(&mut self, topic: Topic, claim: Claim) {
        self.push(Key::new(&topic, &self.object, self.condition), claim);
    }

    /// What a part of the output has, the whole has too.
    pub(super) fn at_least(&mut self, topic: Topic, least: u64) {
        if !self.object.is_empty() {
            self.claim(topic.clone(), Claim::Between(least, u64::MAX));
        }
        self.in_whole(topic, least);
    }

    pub(super) fn in_whole(&mut self, topic: Topic, least: u64) {
        self.push(
            Key::new(&topic, "", self.condition),
            Claim::Between(least, u64::MAX),
        );
    }

    pub(super) fn require(&mut self, term: Term) {
        for term in std::iter::once(term).chain(term.implies()) {
            let presence = Topic::Presence(term.name.into());
            if term.family == Family::Element {
                self.at_least(presence, 1);
            } else {
                if !term.set.is_empty() {
                    self.claim(Topic::Choice(term.set), Claim::Is(term.name.into()));
                }
                self.claim(presence, Claim::REQUIRED);
            }
        }
        for name in term.excludes() {
            self.forbid(name);
        }
    }

    pub(super) fn forbid(&mut self, name: &str) {
        self.claim(Topic::Presence(name.into()), Claim::FORBIDDEN);
    }

    fn push(&mut self, key: Key, claim: Claim) {
        self.demands.push(Demand {
            key,
            output: self.output.clone(),
            claim,
            says: self.says.clone(),
        });
    }
}

fn is_audience(token: &Token) -> bool {
    nouns::QUALITIES.label(token) == Some("audience")
        || token
            .term
            .is_some_and(|term| term.family == Family::Audience)
}

/// Reasons quote the user's text and end up in terminals, so nothing invisible stays in them.
fn one_line(text: &str) -> String {
    const LONGEST: usize = 160;
    let mut line = String::new();
    for character in text.chars().take(LONGEST) {
        match character {
            '"' | '\'' | '\\' => line.push(character),
            _ if character.is_whitespace() => line.push(' '),
            _ if character.is_alphanumeric() => line.push(character),
            _ => line.extend(character.escape_debug()),
        }
    }
    if text.chars().nth(LONGEST).is_some() {
        line.push('…');
    }
    line
}
