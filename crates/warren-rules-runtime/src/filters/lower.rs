//! `lower`: text in small letters.

use core::fmt::{self, Write};

use super::{Argument, Filter, Markup};

/// As `str::to_lowercase`.
pub static FILTER: Filter = Filter {
    names: &["lower"],
    parameters: &[],
    markup: Markup::Kept,
    apply,
};

fn apply(text: &str, _: &[Argument], out: &mut dyn Write) -> fmt::Result {
    // The whole text is needed, as a sigma has another form at the end of a word.
    out.write_str(&text.to_lowercase())
}

#[test]
fn a_sigma_that_ends_a_word_has_its_final_form() {
    let small = super::applied(&FILTER, "ΣΟΦΟΣ. Σ İ A1", &[]);
    assert_eq!(small, "σοφο\u{3C2}. \u{3C3} i\u{307} a1");
}
