//! `indent`: spaces before each line but the first.

use core::fmt::{self, Write};

use super::Argument::{self, Flag, Width};
use super::{Filter, Markup, Parameter};

/// As minijinja's, it drops a line end at the end of its text, and another at that of its result.
pub static FILTER: Filter = Filter {
    names: &["indent"],
    parameters: &[
        Parameter::optional("width", Width(4)),
        Parameter::optional("first", Flag(false)),
        Parameter::optional("blank", Flag(false)),
    ],
    markup: Markup::Kept,
    apply,
};

fn apply(text: &str, arguments: &[Argument], out: &mut dyn Write) -> fmt::Result {
    let &[Width(width), Flag(first), Flag(blank)] = arguments else {
        return Err(fmt::Error);
    };
    let text = text.strip_suffix('\n').unwrap_or(text);
    let text = text.strip_suffix('\r').unwrap_or(text);
    let mut lines = text.split('\n').enumerate().peekable();
    while let Some((index, line)) = lines.next() {
        if (index > 0 || first) && (blank || !line.is_empty()) {
            write!(out, "{:1$}", "", usize::from(width))?;
        }
        match lines.peek() {
            Some(_) => writeln!(out, "{line}")?,
            None => out.write_str(line.strip_suffix('\r').unwrap_or(line))?,
        }
    }
    Ok(())
}

#[test]
fn the_first_line_and_empty_ones_are_indented_only_on_request() {
    let indent =
        |first, blank| super::applied(&FILTER, "a\n\nb\n", &[Width(2), Flag(first), Flag(blank)]);
    assert_eq!(indent(false, false), "a\n\n  b");
    assert_eq!(indent(true, true), "  a\n  \n  b");
}
