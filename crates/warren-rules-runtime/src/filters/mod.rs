//! The filters that make a text of a text. Each is one file, and one entry in [`ALL`].

pub mod escape;
pub mod indent;
#[cfg(feature = "alloc")]
pub mod lower;
pub mod replace;
pub mod tojson;
pub mod trim;
pub mod upper;

use core::fmt;

/// Every filter.
pub static ALL: &[&Filter] = &[
    &escape::FILTER,
    &indent::FILTER,
    #[cfg(feature = "alloc")]
    &lower::FILTER,
    &replace::FILTER,
    &tojson::FILTER,
    &trim::FILTER,
    &upper::FILTER,
];

/// What a filter takes, and what it does.
#[derive(Debug)]
pub struct Filter {
    /// Its module's name, and then any other spellings.
    pub names: &'static [&'static str],
    /// In order.
    pub parameters: &'static [Parameter],
    /// What it means for a later `escape`.
    pub markup: Markup,
    /// Writes the result. There is an argument of the right type for each parameter.
    pub apply: fn(&str, &[Argument], &mut dyn fmt::Write) -> fmt::Result,
}

/// What stands in a filter's brackets, by position or by name.
#[derive(Debug)]
pub struct Parameter {
    /// As Jinja names it.
    pub name: &'static str,
    /// Its default, or just an example of its type if it is required.
    pub default: Argument<'static>,
    /// Whether it must be given.
    pub is_required: bool,
}

/// The value of a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument<'a> {
    /// A string.
    Text(&'a str),
    /// A number of columns.
    Width(u8),
    /// A bool.
    Flag(bool),
}

/// Jinja escapes no text twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Markup {
    /// It escapes, unless its text is safe already.
    Escapes,
    /// Its result is safe.
    Safe,
    /// Its result is safe if its text is.
    Kept,
    /// Its result is not safe.
    Lost,
}

impl Parameter {
    const fn optional(name: &'static str, default: Argument<'static>) -> Self {
        Self {
            name,
            default,
            is_required: false,
        }
    }
}

#[cfg(test)]
fn applied(filter: &Filter, text: &str, arguments: &[Argument]) -> std::string::String {
    let mut result = std::string::String::new();
    (filter.apply)(text, arguments, &mut result).unwrap();
    result
}
