//! Turns an amount into the numbers that its clause allows.

use crate::grammar::{Clause, Role};
use crate::text::{Amount, Bound};
use crate::vocabulary::amounts::LIMITERS;

/// An inclusive range, and how a reason words it.
pub(super) struct Range {
    pub(super) least: u64,
    pub(super) most: u64,
    pub(super) wording: String,
}

impl Range {
    /// "at most 200 words"
    pub(super) fn of(&self, unit: &str) -> String {
        let plural = if self.wording.rsplit(' ').next() == Some("1") {
            ""
        } else {
            "s"
        };
        format!("{} {unit}{plural}", self.wording)
    }
}

pub(super) fn range(clause: &Clause, amount: Amount) -> Option<Range> {
    let Amount {
        number,
        mut bound,
        unit,
    } = amount;
    let own = clause
        .parts
        .iter()
        .filter(|part| !matches!(part.role, Role::Reason | Role::Example | Role::Detail));
    let mut around = clause
        .verb_token
        .into_iter()
        .chain(own.flat_map(|part| part.tokens));
    if around.clone().any(|token| token.stem == "averag") {
        return None;
    } else if bound == Bound::Bare || bound == Bound::About {
        match around.find_map(|token| LIMITERS.label(token)) {
            Some("at most") if bound == Bound::About => {
                return Some(Range {
                    least: 0,
                    most: number.saturating_add(number / 5),
                    wording: format!("at most about {number}"),
                });
            }
            Some("at most") => bound = Bound::AtMost,
            Some("at least") => bound = Bound::AtLeast,
            Some("about") => bound = Bound::About,
            _ => {}
        }
    }
    if clause.negated {
        bound = match bound {
            Bound::Over => Bound::AtMost,
            Bound::Under => Bound::AtLeast,
            _ => return None,
        };
    }
    // Nobody who asks for 500 words means exactly that.
    let loose = matches!(unit, Some("word" | "character" | "token")) && number >= 20;
    let slack = |share: u64| {
        if bound == Bound::About {
            (number / share).max(1)
        } else if loose {
            number / 10
        } else {
            0
        }
    };
    let (least, most, wording) = match bound {
        Bound::Exactly => (number, number, "exactly "),
        Bound::Bare => (number - slack(1), number.saturating_add(slack(1)), ""),
        Bound::About => (
            number.saturating_sub(slack(6)),
            number.saturating_add(slack(6)),
            "about ",
        ),
        Bound::Under => (0, number.checked_sub(1)?, "fewer than "),
        Bound::AtMost => (0, number, "at most "),
        Bound::Over => (number.checked_add(1)?, u64::MAX, "more than "),
        Bound::AtLeast => (number, u64::MAX, "at least "),
        Bound::UpTo(end) => {
            return Some(Range {
                least: number,
                most: end,
                wording: format!("{number} to {end}"),
            });
        }
    };
    Some(Range {
        least,
        most,
        wording: format!("{wording}{number}"),
    })
}
