//! Makes the demands that share one reason.

use std::sync::Arc;

use super::scope::Scope;
use crate::demand::{Claim, Demand, Key, Output, Topic};
use crate::vocabulary::{Family, Term};

/// One thing that a clause says, which may make several demands.
pub(super) struct Saying<'a> {
    demands: &'a mut Vec<Demand>,
    condition: u64,
    object: String,
    output: Output,
    says: Arc<str>,
}

impl<'a> Saying<'a> {
    pub(super) fn new(
        demands: &'a mut Vec<Demand>,
        condition: u64,
        scope: &Scope,
        says: &str,
    ) -> Self {
        let mut says = one_line(says);
        if !scope.is_whole() {
            let words: Vec<_> = scope.words.iter().map(|(_, word)| word.as_str()).collect();
            says += &format!(" (about: {})", one_line(&words.join(" ")));
        }
        Self {
            demands,
            condition,
            object: scope.key(),
            output: scope.output.clone(),
            says: says.into(),
        }
    }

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
