//! Collects the demands of one clause.

use std::sync::Arc;

use super::scope::{Focus, Reach, Scope};
use crate::demand::{Claim, Demand, Key, Topic};
use crate::grammar::Clause;
use crate::vocabulary::{Family, Term};

pub(super) struct Sink<'a> {
    demands: &'a mut Vec<Demand>,
    condition: u64,
    antecedent: Scope,
}

/// One thing that a clause says, which may make several demands.
pub(super) struct Saying<'a> {
    demands: &'a mut Vec<Demand>,
    condition: u64,
    object: String,
    genre: Option<Arc<str>>,
    says: Arc<str>,
}

impl<'a> Sink<'a> {
    pub(super) fn new(demands: &'a mut Vec<Demand>, condition: u64, antecedent: Scope) -> Self {
        Self {
            demands,
            condition,
            antecedent,
        }
    }

    pub(super) fn scope(&self, clause: &Clause, focus: Option<Focus>, reach: Reach) -> Scope {
        Scope::of(clause, focus, reach, &self.antecedent)
    }

    /// What "it" and "without" refer to after `clause`.
    pub(super) fn scope_left_by(&self, clause: &Clause) -> Scope {
        self.scope(clause, None, Reach::Style)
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
            genre: scope.genre.as_deref().map(Arc::from),
            says: says.into(),
        }
    }
}

impl Saying<'_> {
    pub(super) fn claim(&mut self, topic: Topic, claim: Claim) {
        self.push(topic, self.object.clone(), claim);
    }

    /// What a part of the output has, the whole has too.
    pub(super) fn at_least(&mut self, topic: Topic, least: u64) {
        if !self.object.is_empty() {
            self.claim(topic.clone(), Claim::Between(least, u64::MAX));
        }
        self.push(topic, String::new(), Claim::Between(least, u64::MAX));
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

    fn push(&mut self, topic: Topic, object: String, claim: Claim) {
        self.demands.push(Demand {
            key: Key {
                topic,
                object,
                condition: self.condition,
            },
            genre: self.genre.clone(),
            claim,
            says: self.says.clone(),
        });
    }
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
