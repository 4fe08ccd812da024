//! Reads the start of a clause, up to and including its verb.

use super::Verb;
use crate::text::{Kind, Token};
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
        if !head.take_subject(head.framed, inverted) && head.skip(&["no"]) {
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

    /// "Make no mention of it" and "keep it out", whose sense is not in the verb.
    fn read_phrasal_verb(&mut self) {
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

    fn take_subject(&mut self, framed: bool, inverted: bool) -> bool {
        let tokens = self.rest;
        let noun_first = tokens.get(1).is_some_and(|next| {
            next.word() == "of" || is_copula(next) || words::MODALS.starting(&tokens[1..]).is_some()
        });
        // "Commit messages must…" starts as a command does.
        let compound = matches!(tokens, [_, noun, modal, ..] if noun.is_content() && matches!(modal.word(), "must" | "should"));
        if tokens.first().is_none_or(verbs::is_command) && !noun_first && !compound {
            return false;
        }
        let means_first = tokens[0].word() == "using";
        let end = tokens.iter().position(|token| {
            matches!(token.word(), ";" | ":" | "—") || means_first && token.word() == ","
        });
        let mut places = 1..end.unwrap_or(tokens.len());
        let modal = places
            .clone()
            .find_map(|at| Some((at, words::MODALS.starting(&tokens[at..])?)));
        let finite = places.find(|&at| {
            let (before, token) = (&tokens[at - 1], &tokens[at]);
            let third_person =
                token.word().ends_with('s') && verbs::CLASSES.has(token) && token.term.is_none();
            is_copula(token)
                || inverted && matches!(token.word(), "be" | "appear" | "contain" | "include")
                || (framed || inverted) && matches!(before.word(), "you")
                || framed && matches!(token.word(), "do" | "does" | "never")
                || framed && third_person && (before.is_content() || words::PRONOUNS.has(before))
        });
        let at = match (modal, finite) {
            (Some((at, (length, kind))), _) if finite.is_none_or(|finite| finite >= at) => {
                self.negated |= kind == "must not";
                self.idle |= kind == "may"
                    && tokens[0].word() != "no"
                    && !tokens[at..].iter().any(is_ceiling);
                self.rest = &tokens[at + length..];
                at
            }
            (_, Some(at)) => {
                let adverb = tokens
                    .get(at + 1)
                    .is_some_and(|next| next.word().ends_with("ly"));
                let verdict = words::VERDICTS
                    .starting(&tokens[at + 1 + usize::from(adverb)..])
                    .is_some();
                let setting = nouns::QUALITIES.has(&tokens[at - 1]) && at <= 4;
                let persona = at == 1 && tokens[0].word() == "you";
                let limit = tokens.get(at + 1).is_some_and(|next| {
                    next.text.starts_with("capped") || next.text.starts_with("limited")
                });
                self.idle |= !(framed || inverted || verdict || setting || persona || limit);
                self.rest = &tokens[at..];
                self.skip(&["does"]);
                at
            }
            _ => return false,
        };
        self.subject = &tokens[..at];
        self.marked = true;
        if matches!(tokens[0].word(), "no" | "none")
            || tokens[..at].iter().any(|token| token.word() == "not")
        {
            self.negated = true;
        }
        // "Answers that quote code must…" is about some answers only.
        self.idle |= self
            .subject
            .iter()
            .any(|token| words::CONDITIONS.has(token) && !token.hyphenated);
        self.take_preambles();
        true
    }

    fn take_verb(&mut self, dependent: bool) {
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
}

fn is_copula(token: &Token) -> bool {
    matches!(token.word(), "is" | "are")
}

/// "May appear at most twice" sets a limit, though it says "may".
fn is_ceiling(token: &Token) -> bool {
    use crate::text::Bound::{AtMost, Under};
    token
        .amount()
        .is_some_and(|amount| matches!(amount.bound, AtMost | Under))
}
