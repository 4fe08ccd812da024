//! `tojson`: text as a JSON string.

use core::fmt::{self, Write};

use super::{Argument, Filter, Markup};

/// As in Jinja, the result holds none of `<`, `>`, `&` and `'`.
pub static FILTER: Filter = Filter {
    names: &["tojson"],
    parameters: &[],
    markup: Markup::Safe,
    apply,
};

fn apply(text: &str, _: &[Argument], out: &mut dyn Write) -> fmt::Result {
    out.write_char('"')?;
    text.chars().try_for_each(|c| match c {
        '"' | '\\' => write!(out, "\\{c}"),
        '\n' => out.write_str("\\n"),
        '\r' => out.write_str("\\r"),
        '\t' => out.write_str("\\t"),
        '\u{8}' => out.write_str("\\b"),
        '\u{C}' => out.write_str("\\f"),
        ..' ' | '<' | '>' | '&' | '\'' => write!(out, "\\u{:04x}", u32::from(c)),
        _ => out.write_char(c),
    })?;
    out.write_char('"')
}

#[test]
fn quotes_controls_and_markup_are_escaped() {
    let json = super::applied(&FILTER, "é\"\\\n\u{1}<", &[]);
    assert_eq!(json, r#""é\"\\\n\u0001\u003c""#);
}
