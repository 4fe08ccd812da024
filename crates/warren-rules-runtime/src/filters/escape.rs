//! `escape`, or `e`: text that is safe in XML and its attributes.

use core::fmt::{self, Write};

use super::{Argument, Filter, Markup};

/// Unlike minijinja's, it leaves `/` alone: prompts are full of paths.
pub static FILTER: Filter = Filter {
    names: &["escape", "e"],
    parameters: &[],
    markup: Markup::Escapes,
    apply,
};

fn apply(text: &str, _: &[Argument], out: &mut dyn Write) -> fmt::Result {
    text.chars().try_for_each(|c| match c {
        '<' => out.write_str("&lt;"),
        '>' => out.write_str("&gt;"),
        '&' => out.write_str("&amp;"),
        '"' => out.write_str("&quot;"),
        '\'' => out.write_str("&#x27;"),
        _ => out.write_char(c),
    })
}

#[test]
fn marks_are_escaped_and_slashes_stay() {
    let escaped = super::applied(&FILTER, "</a b=\"é\" c='&'>", &[]);
    assert_eq!(escaped, "&lt;/a b=&quot;é&quot; c=&#x27;&amp;&#x27;&gt;");
}
