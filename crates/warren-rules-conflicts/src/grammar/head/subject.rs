//! Finds the subject of a clause, and whether what is said of it is a demand.

use super::{Head, is_copula};
use crate::text::{Bound, Token};
use crate::vocabulary::{nouns, verbs, words};

impl Head<'_> {
    /// Returns whether there was one. `inverted` is for "at no point should the reply…".
    pub(super) fn take_subject(&mut self, inverted: bool) -> bool {
        let (tokens, framed) = (self.rest, self.framed);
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
}

/// "May appear at most twice" sets a limit, though it says "may".
fn is_ceiling(token: &Token) -> bool {
    token
        .amount()
        .is_some_and(|amount| matches!(amount.bound, Bound::AtMost | Bound::Under))
}
