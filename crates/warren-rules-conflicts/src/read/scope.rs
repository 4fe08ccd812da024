//! Works out what a demand is about.
//!
//! Every word that no reader can explain becomes part of the object. A sentence that is only half
//! understood therefore conflicts with nothing but its own opposite.

use super::narrowing::{holds_size, is_distributed, is_one_part, is_predicate, narrows};
use crate::demand::Output;
use crate::grammar::{Clause, Link, Part, Role, Verb, items};
use crate::text::Token;
use crate::vocabulary::{Family, amounts, nouns, verbs, words};

#[derive(Clone, Debug, Default)]
pub(super) struct Scope {
    /// Stems and the words that they come from. None means the whole output.
    pub(super) words: Vec<(String, String)>,
    pub(super) output: Output,
}

/// Where in a clause a reader found its demand.
#[derive(Clone, Copy)]
pub(super) struct Focus {
    pub(super) part: usize,
    pub(super) token: usize,
}

/// Whether "explain the causes briefly" is about a part of the output, as it is for a size, or
/// about all of it, as it is for a style.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    Size,
    Style,
}

impl Scope {
    pub(super) fn of(
        clause: &Clause,
        focus: Option<Focus>,
        reach: Reach,
        antecedent: &Self,
    ) -> Self {
        let refers_back = clause.link != Link::Independent
            || clause.parts.iter().any(|part| {
                matches!(part.role, Role::Subject | Role::Object)
                    && part
                        .tokens
                        .first()
                        .is_some_and(|first| matches!(first.word(), "it" | "they" | "them"))
            });
        let mut scope = if refers_back {
            antecedent.clone()
        } else {
            Self::default()
        };
        let mut matter = Self::default();
        for (at, part) in clause.parts.iter().enumerate() {
            let subject_matter = clause.verb.talks()
                && matches!(part.role, Role::Object | Role::Topic | Role::Detail);
            let target = if subject_matter && reach == Reach::Style {
                &mut matter
            } else {
                &mut scope
            };
            let as_part = is_one_part(clause, part);
            match focus.filter(|focus| focus.part == at) {
                _ if is_predicate(clause, at, focus) => {}
                Some(focus) => target.add_around(part, focus.token, clause.verb, as_part),
                None if subject_matter
                    || holds_size(clause, at, focus, reach)
                    || narrows(clause, at, reach, target) =>
                {
                    items(part.tokens)
                        .for_each(|item| target.add(item, part.role == Role::Place, as_part));
                }
                None => {}
            }
        }
        if reach == Reach::Size && scope.is_whole() && is_distributed(clause, focus) {
            scope.push_word("each", "each");
        }
        if scope.output == Output::Any && !matter.words.is_empty() {
            scope.output = Output::Matter(matter.key().into());
        }
        scope
    }

    /// Adds an unknown verb: "test thoroughly" says nothing of how to answer.
    pub(super) fn add_deed(&mut self, clause: &Clause) {
        let has_subject = clause
            .parts
            .iter()
            .any(|part| part.role == Role::Subject && !part.has("you"));
        if let Some(verb) = clause.verb_token.filter(|verb| {
            (clause.verb == Verb::Other || verbs::ELEMENTS.has(verb)) && !has_subject
        }) {
            self.push(verb);
        }
    }

    pub(super) fn of_words(tokens: &[Token]) -> Self {
        let mut scope = Self::default();
        items(tokens).for_each(|item| scope.add(item, true, false));
        scope
    }

    /// Adds the noun that the focus describes: "detailed *commit messages*", "keep *titles* short".
    fn add_around(&mut self, part: &Part, focus: usize, verb: Verb, as_part: bool) {
        let tokens = part.tokens;
        let start = tokens[..focus]
            .iter()
            .rposition(Token::separates_items)
            .map_or(0, |at| at + 1);
        // In "keep titles plain and short", the noun stands with the first adjective.
        let has_own_noun = tokens[start..focus]
            .iter()
            .any(|token| token.word() == "the");
        if start > 0
            && !has_own_noun
            && matches!(verb, Verb::Shape | Verb::Missing)
            && matches!(part.role, Role::Object | Role::Topic)
        {
            items(tokens)
                .take(1)
                .for_each(|item| self.add(item, false, as_part));
        }
        for item in items(&tokens[start..]).take(if verb == Verb::Be { 1 } else { 4 }) {
            let others: Vec<_> = item
                .iter()
                .filter(|token| token.span != tokens[focus].span)
                .cloned()
                .collect();
            self.add(&others, false, as_part);
            let describes = |token: &Token| {
                token.describes()
                    || token
                        .term
                        .is_some_and(|term| matches!(term.family, Family::Tone | Family::Depth))
            };
            if !item.last().is_some_and(describes) || verb == Verb::Shape && focus > 0 {
                break;
            }
        }
    }

    /// `with_adjectives` tells "for long answers" from "for short answers".
    fn add(&mut self, item: &[Token], with_adjectives: bool, as_part: bool) {
        let is_value = |token: &Token| {
            token
                .term
                .is_some_and(|term| !matches!(term.family, Family::Element | Family::Audience))
                || token.amount().is_some_and(|amount| {
                    amount.unit.is_some() || amount.number == 1 && token.text != "1"
                })
                || token.describes()
        };
        let mut nouns = item
            .iter()
            .rev()
            .filter(|token| token.is_content() && !is_value(token));
        let Some(mut noun) = nouns.next() else {
            return;
        };
        // "The review's length" is about the review.
        if nouns::QUALITIES.label(noun) == Some("size") {
            noun = nouns.next().unwrap_or(noun);
        }
        if nouns::QUALITIES.label(noun) == Some("manner") {
            return;
        }
        // "Answer in a short paragraph" describes the whole.
        if !as_part && noun.word() == "paragraph" && item.iter().any(|token| token.word() == "a") {
            return;
        }
        let plain = !item.iter().any(|token| {
            !std::ptr::eq(token, noun) && nouns::SUBJECTS.has(token)
                || matches!(token.word(), "each" | "every")
        });
        if let Some(genre) = nouns::GENRES.label(noun).filter(|_| !as_part && plain) {
            self.output = Output::Genre(genre);
            return;
        }
        let indefinite = item.iter().any(|token| matches!(token.word(), "a" | "an"));
        let with_adjectives = with_adjectives && !nouns::QUALITIES.has(noun) && !indefinite;
        for token in item.iter().filter(|token| token.is_content()) {
            // "Include an explanation" asks for one part among others.
            let general = nouns::WHOLE.has(token)
                && !(as_part && indefinite && !nouns::ANSWERS.has(token))
                || nouns::QUALITIES.has(token)
                || amounts::LIMITERS.has(token);
            if !general && (with_adjectives || !is_value(token)) {
                self.push(token);
            }
        }
    }

    pub(super) fn push(&mut self, token: &Token) {
        self.push_word(key(token), &token.text);
    }

    pub(super) fn push_word(&mut self, stem: &str, word: &str) {
        // "It" could otherwise gather the words of any number of sentences.
        const MOST_WORDS: usize = 24;
        if self.words.len() < MOST_WORDS && !self.words.iter().any(|(known, _)| known == stem) {
            self.words.push((stem.to_owned(), word.to_owned()));
        }
    }

    pub(super) fn is_whole(&self) -> bool {
        self.words.is_empty()
    }

    pub(super) fn whole(&self) -> Self {
        Self {
            words: Vec::new(),
            output: self.output.clone(),
        }
    }

    pub(super) fn key(&self) -> String {
        sorted(self.words.iter().map(|(stem, _)| stem.as_str()))
    }
}

/// What stands for a word in keys, so that synonyms agree.
pub(super) fn key(token: &Token) -> &str {
    token.term.map_or(&token.stem, |term| term.name)
}

/// A key that ignores the order of its words.
pub(super) fn sorted<'a>(words: impl Iterator<Item = &'a str>) -> String {
    let mut words: Vec<_> = words.collect();
    words.sort_unstable();
    words.dedup();
    words.join(" ")
}

/// Whether a ban is only on too much of a thing.
pub(super) fn is_about_excess(clause: &Clause) -> bool {
    let own = clause
        .parts
        .iter()
        .filter(|part| !matches!(part.role, Role::Reason | Role::Example));
    clause.negated
        && own
            .flat_map(|part| part.tokens)
            .any(|token| words::EXCESS.has(token))
}
