//! `trim`: text without the whitespace at its ends.

use core::fmt::{self, Write};

use super::{Argument, Filter, Markup};

/// As `str::trim`.
pub static FILTER: Filter = Filter {
    names: &["trim"],
    parameters: &[],
    markup: Markup::Kept,
    apply,
};

fn apply(text: &str, _: &[Argument], out: &mut dyn Write) -> fmt::Result {
    out.write_str(text.trim())
}

#[test]
fn only_the_ends_are_trimmed() {
    assert_eq!(super::applied(&FILTER, "\n\u{A0}a b \t", &[]), "a b");
}
