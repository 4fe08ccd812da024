//! What Jinja, Tera and askama have and rules do not, and what to write in its place.

use super::fault::{Fault, IN_RUST};
use super::tokens::Tokens;
use crate::fatal::template::{CALL_HELP, OPTIONAL_VALUES};
use crate::identifier::starts_identifier;

/// The advice for the statement `keyword`, if it is one of theirs.
pub(super) fn statement_help(keyword: &str) -> Option<&'static [&'static str]> {
    Some(match keyword {
        "set" | "set_global" | "let" | "with" => &[
            "write the value where it is used, make it a macro's parameter, or put it in `[constants]`",
            "if it must be computed, do that in Rust and pass the result as an input",
        ],
        "extends" | "block" => &[
            "put each common passage in a file and `{% include \"…\" %}` it; where passages differ in a few words, write a macro",
        ],
        "call" => &[CALL_HELP],
        "filter" => &["put the filter on each value, as in `{{ name | upper }}`"],
        "autoescape" => {
            &["remove it: nothing is escaped unasked, and `{{ name | escape }}` escapes one value"]
        }
        "break" | "continue" => &[
            "choose the items in the loop's own tag, as in `{% for tool in tools if tool.is_on %}`",
        ],
        "match" | "when" => &["write `{% if … %}` and `{% elif … %}`", OPTIONAL_VALUES],
        "trans" => &["remove it, and keep a file for each language"],
        "do" => &[IN_RUST],
        _ => return None,
    })
}

impl Tokens<'_> {
    /// The fault of the construct that the next token starts in place of `wanted`, if it is known.
    pub(super) fn foreign(&self, wanted: &str) -> Option<Fault> {
        let token = self.peek();
        let mut ahead = self.clone();
        ahead.advance();
        let starts_value = wanted == "a value";
        let lacking = |help: &str| {
            self.fault(&format!("templates have no `{token}`"))
                .help(help)
        };
        let unsupported = |construct: &str| Fault::unsupported(self.next.clone(), construct);
        Some(match token {
            "|" | "||" if starts_value => unsupported("a closure"),
            "&" | "*" if starts_value => unsupported(&format!("`{token}` before a value"))
                .help("remove it: nothing is moved, and each argument is given by itself"),
            "*" if wanted == "a name" => unsupported("`*` in place of a name")
                .help("write each name, with commas between them"),
            "{" if starts_value => unsupported("a dict")
                .help("pass a record as an input, or put a table in `[constants]`"),
            "." if starts_value => self
                .fault("a name has no dot before it")
                .help("remove the dot"),
            "!" if !starts_value && matches!(ahead.peek(), "(" | "[" | "{") => {
                unsupported("a macro of Rust's")
            }
            ".." | ":" if wanted == "`]`" => Fault::slice(self.next.clone()),
            ".." => Fault::range(self.next.clone()),
            "&&" => lacking("write `and`"),
            "||" => lacking("write `or`"),
            "!" => lacking("write `not`"),
            "=" => lacking("write `==`"),
            "‘" | "’" | "“" | "”" | "„" => lacking("write `\"`"),
            "?" => lacking(
                "to choose, write `a if condition else b`; handle a `Result` in Rust, and test an `Option` with `if`",
            ),
            "::" => lacking(&self.in_place_of_path()),
            ":" => lacking(
                "a filter's arguments go in brackets, as in `join(\", \")`, and a named one has `=`",
            )
            .and_help(
                "to send braces as they are, put them between `{% raw %}` and `{% endraw %}`",
            ),
            "+" | "-" | "*" | "/" | "%" | "&" | "^" => unsupported("arithmetic"),
            "~" => unsupported("joining with `~`")
                .help("print the pieces one after another, as in `{{ first }} {{ last }}`"),
            "as" if wanted != "`import`" => unsupported("`as` after a value")
                .help("remove it: integers of all types can be printed and compared"),
            "recursive" => unsupported("a recursive loop").help(
                "flatten the data in Rust, or give each level a struct with `#[derive(Render)]` and print that",
            ),
            "(" => unsupported("a call of anything but a name"),
            "none" | "None" => self
                .fault("`none` is a value only as a macro's default or argument")
                .help("to test for it, write `… is none` or `… is not none`"),
            "==" | "!=" | "<" | "<=" | ">" | ">=" if wanted == "nothing more" => {
                unsupported("a chain of comparisons").help("join two comparisons with `and`")
            }
            _ => return None,
        })
    }

    /// What to write for the path whose first `::` is next.
    fn in_place_of_path(&self) -> String {
        let before = &self.source[..self.passed];
        let owner = &before[before
            .trim_end_matches(unicode_ident::is_xid_continue)
            .len()..];
        let mut ahead = self.clone();
        ahead.advance();
        let name = ahead.advance();
        let is_call = ahead.peek() == "(";
        let is_capital = |word: &str| word.starts_with(char::is_uppercase);
        if !name.starts_with(starts_identifier) || matches!(owner, "crate" | "super" | "std") {
            return IN_RUST.to_owned();
        }
        if owner == "self" && is_call {
            return format!("write `{name}(…)`, without `self::`");
        }
        if is_call && !is_capital(owner) {
            return format!("call an imported macro with a dot: write `{owner}.{name}(…)`");
        }
        if !is_call && is_capital(name) && name.contains(char::is_lowercase) {
            return format!(
                "compare an enum's value with the text that it prints, as in `… == \"{name}\"`"
            );
        }
        IN_RUST.to_owned()
    }
}
