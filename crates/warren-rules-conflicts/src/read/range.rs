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
    fn new(least: u64, most: u64, wording: String) -> Self {
        Self {
            least,
            most,
            wording,
        }
    }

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
    let number = amount.number;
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
    }
    let limiter = around.find_map(|token| LIMITERS.label(token));
    let bound = match (amount.bound, limiter) {
        (Bound::Over, _) if clause.negated => Bound::AtMost,
        (Bound::Under, _) if clause.negated => Bound::AtLeast,
        _ if clause.negated => return None,
        (Bound::About, Some("at most")) => {
            return Some(Range::new(
                0,
                number.saturating_add(number / 5),
                format!("at most about {number}"),
            ));
        }
        (Bound::Bare, Some("at most")) => Bound::AtMost,
        (Bound::Bare | Bound::About, Some("at least")) => Bound::AtLeast,
        (Bound::Bare, Some("about")) => Bound::About,
        (bound, _) => bound,
    };
    // Nobody who asks for 500 words means exactly that.
    let loose = matches!(amount.unit, Some("word" | "character" | "token")) && number >= 20;
    let within = |slack: u64, wording| {
        Range::new(
            number.saturating_sub(slack),
            number.saturating_add(slack),
            wording,
        )
    };
    Some(match bound {
        Bound::Exactly => within(0, format!("exactly {number}")),
        Bound::Bare => within(if loose { number / 10 } else { 0 }, number.to_string()),
        Bound::About => within((number / 6).max(1), format!("about {number}")),
        Bound::Under => Range::new(0, number.checked_sub(1)?, format!("fewer than {number}")),
        Bound::AtMost => Range::new(0, number, format!("at most {number}")),
        Bound::Over => Range::new(
            number.checked_add(1)?,
            u64::MAX,
            format!("more than {number}"),
        ),
        Bound::AtLeast => Range::new(number, u64::MAX, format!("at least {number}")),
        Bound::UpTo(end) => Range::new(number, end, format!("{number} to {end}")),
    })
}
