//! Reads "no more than two hundred words", "3-5" and "twice or less".

use super::Token;
use super::number::number;
use crate::vocabulary::amounts::{BOUNDS_AFTER, BOUNDS_BEFORE, SEVERAL, UNITS};
use crate::vocabulary::words;

/// A story has a few characters, and a tweet many.
const FEWEST_CHARACTERS: u64 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Bound {
    /// Just a number, which the rest of the clause may turn into a limit.
    Bare,
    Exactly,
    About,
    Under,
    AtMost,
    Over,
    AtLeast,
    UpTo(u64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Amount {
    pub(crate) number: u64,
    pub(crate) bound: Bound,
    pub(crate) unit: Option<&'static str>,
}

/// The amount that `tokens` start with, after how many of them it takes.
pub(super) fn starting(tokens: &[Token]) -> Option<(usize, Amount)> {
    let mut at = 0;
    let mut bound = Bound::Bare;
    // The outer bound counts in "no more than about 50".
    for _ in 0..2 {
        if let Some((length, name)) = BOUNDS_BEFORE.starting(&tokens[at..]) {
            at += length;
            if bound == Bound::Bare {
                bound = named(name);
            }
        }
    }
    let is_unit = |at: usize| tokens.get(at).is_some_and(|token| UNITS.has(token));
    if let Some((length, _)) = SEVERAL.starting(tokens)
        && is_unit(length)
    {
        let bound = if tokens[0].word() == "a" {
            Bound::UpTo(5)
        } else {
            Bound::AtLeast
        };
        return Some(finish(tokens, length, 2, bound, None));
    }
    let mut unit = None;
    let (length, number) = match tokens.get(at)?.word() {
        // "Once you know" opens a condition.
        "once"
            if bound == Bound::Bare
                && tokens
                    .get(at + 1)
                    .is_some_and(|next| words::SUBJECT_OPENERS.has(next)) =>
        {
            return None;
        }
        word @ ("once" | "twice" | "thrice") => {
            unit = Some("time");
            (
                1,
                match word {
                    "once" => 1,
                    "twice" => 2,
                    _ => 3,
                },
            )
        }
        "a" | "an" if !matches!(bound, Bound::Bare | Bound::About) && is_unit(at + 1) => (1, 1),
        _ => number(&tokens[at..])?,
    };
    at += length;

    let between = tokens[..at].iter().any(|token| token.word() == "between");
    let link = at + usize::from(between && is_unit(at));
    if let Some(word) = tokens.get(link).map(Token::word)
        && (matches!(word, "to" | "or") || between && word == "and")
        && let Some((length, end)) = upper_end(&tokens[link + 1..])
        && end > number
    {
        at = link + 1 + length;
        return Some(match bound {
            Bound::Under | Bound::AtMost => finish(tokens, at, end, Bound::AtMost, unit),
            Bound::Over | Bound::AtLeast => finish(tokens, at, number, Bound::AtLeast, unit),
            _ => finish(tokens, at, number, Bound::UpTo(end), unit),
        });
    }
    (!between).then(|| finish(tokens, at, number, bound, unit))
}

fn upper_end(tokens: &[Token]) -> Option<(usize, u64)> {
    match tokens.first()?.word() {
        "twice" => Some((1, 2)),
        _ => number(tokens),
    }
}

/// Takes the unit, and a bound on either side of it.
fn finish(
    tokens: &[Token],
    mut at: usize,
    number: u64,
    mut bound: Bound,
    mut unit: Option<&'static str>,
) -> (usize, Amount) {
    let mut take_bound = |at: &mut usize| {
        let Some((length, name)) = BOUNDS_AFTER.starting(&tokens[*at..]) else {
            return;
        };
        // In "two paragraphs at most 50 words long", the bound is the next number's.
        if self::number(&tokens[*at + length..]).is_none() {
            *at += length;
            if matches!(bound, Bound::Bare | Bound::About) {
                bound = named(name);
            }
        }
    };
    take_bound(&mut at);
    let adjectives = tokens[at..].iter().take(4);
    let adjectives = adjectives
        .take_while(|token| token.describes() || token.word() == ",")
        .count();
    // "Three short paragraphs" is a size, and "three technical words" is none.
    if unit.is_none()
        && let Some((length, name)) = UNITS.starting(&tokens[at + adjectives..])
        && (name != "character" || number >= FEWEST_CHARACTERS)
        && (name != "word" || adjectives == 0)
    {
        unit = Some(name);
        at += adjectives + length;
        take_bound(&mut at);
    }
    (
        at,
        Amount {
            number,
            bound,
            unit,
        },
    )
}

fn named(name: &str) -> Bound {
    match name {
        "exactly" => Bound::Exactly,
        "about" => Bound::About,
        "under" => Bound::Under,
        "at most" => Bound::AtMost,
        "over" => Bound::Over,
        "at least" => Bound::AtLeast,
        _ => Bound::Bare,
    }
}
