//! `upper`: text in capital letters.

use core::fmt::{self, Write};

use super::{Argument, Filter, Markup};

/// As `str::to_uppercase`.
pub static FILTER: Filter = Filter {
    names: &["upper"],
    parameters: &[],
    markup: Markup::Kept,
    apply,
};

fn apply(text: &str, _: &[Argument], out: &mut dyn Write) -> fmt::Result {
    let mut capitals = text.chars().flat_map(char::to_uppercase);
    capitals.try_for_each(|capital| out.write_char(capital))
}

#[test]
fn a_letter_may_become_several() {
    let capitals = super::applied(&FILTER, "Straße ŉ ς 1", &[]);
    assert_eq!(capitals, "STRASSE ʼN Σ 1");
}
