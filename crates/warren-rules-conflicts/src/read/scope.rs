//! Works out what a demand is about.
//!
//! Every word that no reader can explain becomes part of the object. A sentence that is only half
//! understood therefore conflicts with nothing but its own opposite.

use crate::demand::Output;
use crate::grammar::{Clause, Link, Part, Role, Verb, items};
use crate::text::Token;
use crate::vocabulary::{Family, amounts, nouns, words};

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
            let as_part = clause.verb == Verb::Include
                && part.role == Role::Object
                && (!clause.verb_is(&["give", "provide", "offer"])
                    || nouns::GENRES.within(part.tokens) == Some("summary"));
            match focus.filter(|focus| focus.part == at) {
                Some(focus) => target.add_around(part, focus.token, clause.verb, as_part),
                None if subject_matter || narrows(clause, at, reach, target) => {
                    items(part.tokens)
                        .for_each(|item| target.add(item, part.role == Role::Place, as_part));
                }
                None => {}
            }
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
        if let Some(verb) = clause
            .verb_token
            .filter(|_| clause.verb == Verb::Other && !has_subject)
        {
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
        if start > 0 && verb == Verb::Shape && part.role == Role::Object {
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
        let Some(noun) = item
            .iter()
            .rfind(|token| token.is_content() && !is_value(token))
        else {
            return;
        };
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
        let with_adjectives = with_adjectives
            && !nouns::QUALITIES.has(noun)
            && !item.iter().any(|token| matches!(token.word(), "a" | "an"));
        for token in item.iter().filter(|token| token.is_content()) {
            let general = nouns::WHOLE.has(token)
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

/// Whether the part at `at` says which output is meant.
fn narrows(clause: &Clause, at: usize, reach: Reach, so_far: &Scope) -> bool {
    let part = &clause.parts[at];
    let previous = at.checked_sub(1).and_then(|at| clause.parts[at].head());
    let quality = previous.and_then(|head| nouns::QUALITIES.label(head));
    let has_genre = matches!(so_far.output, Output::Genre(_));
    // What follows "write a letter" describes the letter.
    let describes_genre = has_genre
        && so_far.is_whole()
        && clause.verb == Verb::Shape
        && !matches!(part.lead, "in" | "per" | "at");
    let is_form = part
        .tokens
        .iter()
        .any(|token| token.term.is_some_and(|term| term.set == "layout"));
    match part.role {
        _ if part.remark => false,
        Role::Subject => !has_genre || matches!(part.lead, "" | "of"),
        Role::Object => true,
        Role::Place => {
            !(describes_genre
                || is_form && matches!(part.lead, "as" | "into" | "using")
                || part.lead == "between")
        }
        Role::Topic if is_form && clause.verb != Verb::Include => false,
        Role::Topic if reach == Reach::Size && clause.verb == Verb::Include => true,
        Role::Topic => {
            let counted = |head: &Token| {
                head.term.is_some() || head.amount().is_some() && clause.verb != Verb::Shape
            };
            !so_far.is_whole()
                || quality != Some("manner") && (quality.is_some() || previous.is_some_and(counted))
        }
        Role::Detail => {
            quality != Some("manner")
                && (clause.negated || part.lead == "to" && clause.verb == Verb::Use)
        }
        Role::Reason | Role::Example => false,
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
