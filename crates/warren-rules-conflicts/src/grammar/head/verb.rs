//! Finds the verb of a clause, active or passive.

use super::{Head, is_copula};
use crate::grammar::Verb;
use crate::text::{Kind, Token};
use crate::vocabulary::{nouns, verbs, words};

impl Head<'_> {
    pub(super) fn take_verb(&mut self, dependent: bool) {
        let Some(first) = self.rest.first() else {
            return;
        };
        if is_copula(first) || matches!(first.word(), "be" | "being") {
            self.rest = &self.rest[1..];
            return self.take_complement();
        }
        // "Format: JSON" has no verb.
        let mut label = self
            .rest
            .iter()
            .skip_while(|token| nouns::QUALITIES.has(token) || nouns::WHOLE.has(token));
        if label.next().is_some_and(|token| token.word() == ":") {
            return;
        }
        let has_subject = !self.subject.is_empty();
        let known = verbs::CLASSES.starting(self.rest).filter(|_| {
            verbs::is_command(first)
                || has_subject
                || dependent && first.is_gerund()
                || first.word() == "using"
                || !verbs::CLASSES.has(first)
        });
        let unknown = self.marked
            && first.kind == Kind::Word
            && first.is_content()
            && first.term.is_none()
            && !first.describes()
            && !first.word().ends_with('s')
            && words::LINKS.label(first).is_none();
        let verb_only = verbs::ELEMENTS.has(first) && self.marked;
        let Some((length, label)) = known.or((unknown || verb_only).then_some((1, "other"))) else {
            return;
        };
        // "Stop apologizing" is a ban, and "stop the server" is none.
        let halts = first.stem == "stop" && !self.rest.get(1).is_some_and(Token::is_gerund);
        let label = if halts { "other" } else { label };
        (self.verb, self.verb_token) = (Verb::labelled(label), Some(first));
        self.passive = has_subject && matches!(first.stem.as_str(), "appear" | "occur");
        self.rest = &self.rest[length..];
        // "Ask the user questions" is about the questions.
        if let [the, user, next, ..] = self.rest
            && matches!(first.word(), "ask" | "give" | "offer")
            && (the.word(), user.word()) == ("the", "user")
            && next.term.is_some()
        {
            self.rest = &self.rest[2..];
        }
        if let [joiner, second, _, ..] = self.rest
            && matches!(joiner.word(), "or" | "and" | "/")
            && let Some((length, _)) = verbs::CLASSES
                .starting(&self.rest[1..])
                .or((first.is_gerund() && second.is_gerund()).then_some((1, "")))
            && second.term.is_none()
        {
            self.rest = &self.rest[1 + length..];
        }
        if matches!(label, "avoid" | "omit") {
            self.negated = !self.negated;
            if self.rest.first().is_some_and(|next| {
                next.word() == "being"
                    || next.is_gerund()
                        && next.term.is_none()
                        && (verbs::CLASSES.has(next)
                            || self.rest.get(1).is_some_and(|after| !after.is_content()))
            }) {
                self.marked = true;
                self.take_verb(true);
            }
        }
    }

    /// What follows "be": a verdict, a participle or a description.
    fn take_complement(&mut self) {
        self.verb = Verb::Be;
        while self.rest.first().is_some_and(|next| {
            next.word().ends_with("ly") && next.term.is_none() && !words::HEDGES.has(next)
        }) {
            self.rest = &self.rest[1..];
        }
        if let Some((length, verdict)) = words::VERDICTS.starting(self.rest) {
            // "No emoji are allowed" forbids, and "Emoji are allowed" demands nothing.
            self.idle |= verdict == "allowed" && !self.negated;
            self.negated |= verdict == "forbidden";
            (self.verb, self.passive) = (Verb::Include, true);
            self.rest = &self.rest[length..];
            return;
        }
        if self.skip(&["not", "never"]) {
            self.negated = true;
            self.idle |= self
                .rest
                .first()
                .is_some_and(|next| words::VERDICTS.has(next));
        }
        let Some(next) = self.rest.first() else {
            return;
        };
        let participle = next.word().ends_with("ed") || verbs::IRREGULAR_PARTICIPLES.has(next);
        if participle
            && next.term.is_none()
            && let Some((length, label)) = verbs::CLASSES.starting(self.rest)
        {
            (self.verb, self.verb_token, self.passive) = (Verb::labelled(label), Some(next), true);
            self.negated ^= matches!(label, "avoid" | "omit");
            self.rest = &self.rest[length..];
        }
    }

    /// "Make no mention of it" and "keep it out", whose sense is not in the verb.
    pub(super) fn read_phrasal_verb(&mut self) {
        let out = self
            .rest
            .iter()
            .position(|token| token.word() == "out" && !token.hyphenated);
        let ends_with_out =
            out.is_some_and(|at| self.rest.get(at + 1).is_none_or(|next| next.word() == "of"));
        let next = self.rest.first().map_or("", Token::word);
        match self.verb_token.map_or("", Token::word) {
            "make" if next == "use" => self.verb = Verb::Use,
            "make" if matches!(next, "mention" | "reference" | "references") => {
                self.verb = Verb::Mention
            }
            "keep" | "kept" | "leave" if ends_with_out => {
                (self.verb, self.negated) = (Verb::Include, !self.negated);
            }
            _ => {}
        }
    }
}
