//! Reads "no more than two hundred words", "3-5" and "twice or less".

use super::Token;
use crate::vocabulary::amounts::{BOUNDS_AFTER, BOUNDS_BEFORE, NUMBERS, SEVERAL, UNITS};
use crate::vocabulary::words;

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

/// The amount that `tokens` start with, and how many of them it takes.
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
        word @ ("once" | "twice" | "thrice") => {
            // "Once you know" opens a condition.
            if bound == Bound::Bare
                && tokens
                    .get(at + 1)
                    .is_some_and(|next| words::SUBJECT_OPENERS.has(next))
            {
                return None;
            }
            unit = Some("time");
            (
                1,
                if word == "once" {
                    1
                } else if word == "twice" {
                    2
                } else {
                    3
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
    if unit.is_none()
        && let Some((length, name)) = UNITS.starting(&tokens[at + adjectives..])
 // A story has a few characters, and a tweet many.
 && (name != "character" || number >= 20)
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

fn number(tokens: &[Token]) -> Option<(usize, u64)> {
    let first = tokens.first()?.word();
    if first.starts_with(|c: char| c.is_ascii_digit()) {
        let (digits, scale) = first
            .strip_suffix('k')
            .map_or((first, 1), |digits| (digits, 1000));
        let grouped = digits.split(',').skip(1).all(|group| group.len() == 3);
        let number: u64 = digits.replace(',', "").parse().ok().filter(|_| grouped)?;
        return Some((1, number.checked_mul(scale)?));
    }
    let value = |at: usize| NUMBERS.label(tokens.get(at)?)?.parse::<u64>().ok();
    let mut at = 0;
    if matches!(first, "a" | "one") && tokens.get(1).is_some_and(|next| next.word() == "single") {
        return Some((2, 1));
    } else if first == "a" && value(1).is_some_and(|value| value >= 12) {
        at = 1;
    }
    let (mut thousands, mut rest, mut last) = (0, 0, None);
    loop {
        let and = last >= Some(100) && tokens.get(at).is_some_and(|token| token.word() == "and");
        // "One hundred and two hundred" is two numbers.
        let skip = usize::from(and && value(at + 2) != last);
        let Some(value) = value(at + skip) else { break };
        match value {
            1000 if thousands == 0 => (thousands, rest) = (rest.max(1) * 1000, 0),
            100 if rest < 100 => rest = rest.max(1) * 100,
            _ if last.is_none_or(|last| last >= 100 && value < 100 || last >= 20 && value < 10) => {
                rest += value
            }
            _ => break,
        }
        last = Some(value);
        at += skip + 1;
    }
    last.map(|_| (at, thousands + rest))
}
