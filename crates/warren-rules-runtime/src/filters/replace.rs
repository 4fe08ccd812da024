//! `replace`: one string for each occurrence of another.

use core::fmt::{self, Write};

use super::Argument::{self, Text};
use super::{Filter, Markup, Parameter};

/// As `str::replace`.
pub static FILTER: Filter = Filter {
    names: &["replace"],
    parameters: &[required("old"), required("new")],
    markup: Markup::Lost,
    apply,
};

const fn required(name: &'static str) -> Parameter {
    Parameter {
        is_required: true,
        ..Parameter::optional(name, Text(""))
    }
}

fn apply(text: &str, arguments: &[Argument], out: &mut dyn Write) -> fmt::Result {
    let &[Text(old), Text(new)] = arguments else {
        return Err(fmt::Error);
    };
    let mut pieces = text.split(old);
    out.write_str(pieces.next().unwrap_or_default())?;
    pieces.try_for_each(|piece| write!(out, "{new}{piece}"))
}

#[test]
fn it_is_the_standard_replace() {
    for (text, old) in [("aßßa", "ß"), ("ab", ""), ("", ""), ("aaa", "aa")] {
        let replaced = super::applied(&FILTER, text, &[Text(old), Text("-")]);
        assert_eq!(replaced, text.replace(old, "-"));
    }
}
