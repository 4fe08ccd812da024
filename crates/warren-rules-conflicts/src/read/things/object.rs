//! Finds what a clause names as its object.

use crate::grammar::{Clause, Part, Role, Verb, items};
use crate::read::scope::{self, Scope};
use crate::text::{Kind, Token};
use crate::vocabulary::{Family, nouns};

pub(super) type Name<'a> = Vec<&'a Token>;

/// The object of a clause.
pub(super) struct Object<'a> {
    /// The members of its enumeration.
    pub(super) names: Vec<Name<'a>>,
    /// The phrases after it that narrow it.
    pub(super) qualifiers: Vec<Name<'a>>,
    /// Whether it is a subject matter, as in "include a discussion of prices".
    pub(super) discussed: bool,
    pub(super) tokens: &'a [Token],
}

impl Object<'_> {
    pub(super) fn has(&self, word: &str) -> bool {
        self.tokens.iter().any(|token| token.word() == word)
    }

    /// Whether the object exists already, as "the table" does and "a table" does not.
    pub(super) fn is_definite(&self) -> bool {
        let first = self.tokens.first().map_or("", Token::word);
        matches!(first, "the" | "all" | "each" | "every" | "your" | "it")
    }
}

pub(super) fn object_position(clause: &Clause) -> Option<usize> {
    // In "support your claims with statistics", the statistics are what is included.
    let with = clause.parts.iter().position(|part| part.lead == "with");
    let supplied = with.filter(|_| clause.verb_is(&["support", "back", "illustrate", "infuse"]));
    let with_role = |role| clause.parts.iter().position(|part| part.role == role);
    // "Reveal who did it".
    let reported = with_role(Role::Detail).filter(|&at| at == 0 && clause.verb == Verb::Mention);
    supplied.or(with_role(Role::Object)).or(reported)
}

pub(super) fn object<'a>(clause: &Clause<'a>, position: Option<usize>) -> Object<'a> {
    // "Do not name the hero" allows talking about the hero.
    let keeps_anonymous =
        clause.verb_is(&["name"]) && position.is_some_and(|at| clause.parts[at].has("the"));
    let mut discussed = clause.verb == Verb::Mention && !keeps_anonymous;
    // "Focus only on prices" and "use lots of slang" have their object after the preposition.
    let hollow = |at: &usize| {
        clause.parts[*at].head().is_none()
            && clause
                .parts
                .get(at + 1)
                .is_some_and(|next| next.role == Role::Topic)
    };
    let mut at = position.map(|at| at + usize::from(hollow(&at)));
    while let Some(current) = at
        && let Some(kind) = clause.parts[current].head().and_then(carrier)
        && clause
            .parts
            .get(current + 1)
            .is_some_and(|next| next.role == Role::Topic || next.lead == "to" && kind == "mention")
        && !(clause.negated
            && name(clause.parts[current].tokens)
                .iter()
                .any(|token| carrier(token).is_none()))
    {
        discussed |= kind == "mention";
        at = Some(current + 1);
    }
    let tokens = at.map_or(&[][..], |at| clause.parts[at].tokens);
    let narrows = |(index, part): &(usize, &Part)| {
        at.is_none_or(|at| *index > at)
            && match part.role {
                Role::Place => {
                    !Scope::of_words(part.tokens).is_whole()
                        || part.tokens.iter().any(|token| token.term.is_some())
                }
                // "Keep it out of the essay".
                Role::Topic if clause.parts[index.saturating_sub(1)].has("out") => {
                    !Scope::of_words(part.tokens).is_whole()
                }
                Role::Topic | Role::Detail => true,
                _ => false,
            }
    };
    let qualifiers = clause
        .parts
        .iter()
        .enumerate()
        .filter(narrows)
        .map(|(_, part)| name(part.tokens));
    let mut names: Vec<_> = items(tokens)
        .map(name)
        .filter(|name| !name.is_empty())
        // Exact words have a reader of their own.
        .filter(|name| name.iter().all(|token| token.kind != Kind::Quote))
        .collect();
    share_words(&mut names, clause.negated);
    Object {
        names,
        qualifiers: qualifiers.filter(|name| !name.is_empty()).collect(),
        discussed,
        tokens,
    }
}

pub(super) fn carrier(token: &Token) -> Option<&'static str> {
    // "Two lines of dialogue" are dialogue.
    let portion = token
        .amount()
        .is_some_and(|amount| amount.unit == Some("line"));
    nouns::CARRIERS.label(token).or(portion.then_some("plain"))
}

pub(super) fn name(tokens: &[Token]) -> Name<'_> {
    tokens
        .iter()
        .filter(|token| {
            token.is_content()
                && token
                    .amount()
                    .is_none_or(|amount| amount.unit.is_some() || amount.number > 20)
        })
        .collect()
}

pub(super) fn is_adjective(token: &Token) -> bool {
    token.describes()
        || token.term.is_some_and(|term| term.family == Family::Tone)
        || ["al", "ic"]
            .iter()
            .any(|ending| token.word().ends_with(ending))
}

/// Completes "*negative* or rude language" and, in a ban, "outdated facts or *figures*".
fn share_words(names: &mut [Name], negated: bool) {
    if let [others @ .., last] = names
        && let [_, .., noun] = last[..]
    {
        others
            .iter_mut()
            .filter(|name| name.iter().all(|token| is_adjective(token)))
            .for_each(|name| name.push(noun));
    }
    if negated
        && let [first, second] = names
        && second.len() == 1
        && !second[0].text.contains(' ')
        && first.last().is_some_and(|noun| !nouns::QUALITIES.has(noun))
        && first.len() > 1
        && first.last().map(|noun| &noun.stem) != Some(&second[0].stem)
    {
        second.splice(..0, first[..first.len() - 1].iter().copied());
    }
}

pub(super) fn key<'a>(tokens: impl IntoIterator<Item = &'a &'a Token>) -> String {
    scope::sorted(tokens.into_iter().map(|token| scope::key(token)))
}
