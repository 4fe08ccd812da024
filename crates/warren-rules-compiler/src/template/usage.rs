//! The one table of which type fits which use.
//!
//! The type checker, the command's values, the derive's errors and the overrides all ask it.

use crate::config::schema::{Schema, Shape};

/// What a value is, as far as a template can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// `true` or `false`.
    Bool,
    /// A whole number.
    Integer,
    /// Any other number.
    Float,
    /// A string.
    Text,
    /// A value that prints as a name, such as one of an enum.
    Choice,
    /// A list whose items can be printed.
    Texts,
    /// Any other list.
    List,
    /// Keys, each with a value.
    Map,
    /// Named fields.
    Record,
    /// Rust's `None`, and JSON's `null`.
    Absent,
}

/// What a template does with an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Usage {
    /// It stands alone in a condition.
    Truth,
    /// It is tested for being there.
    Presence,
    /// It is printed, or compared with a text.
    Text,
    /// It is printed as a JSON string.
    String,
    /// It is compared with an integer.
    Integer,
    /// It is compared with a bool.
    Bool,
    /// It is compared with another input.
    Comparable,
    /// Its characters or items are counted.
    Length,
    /// A loop walks it.
    Items,
    /// Its items are joined.
    Texts,
    /// It is searched with `in`.
    Members,
}

impl Type {
    /// Every type.
    pub const ALL: [Self; 10] = [
        Self::Bool,
        Self::Integer,
        Self::Float,
        Self::Text,
        Self::Choice,
        Self::Texts,
        Self::List,
        Self::Map,
        Self::Record,
        Self::Absent,
    ];

    /// The type of a declared input.
    pub fn of_slot(schema: &Schema, slot: usize) -> Self {
        match schema.slots[slot].shape {
            Shape::Bool => Self::Bool,
            Shape::Integer => Self::Integer,
            Shape::Text => Self::Text,
            Shape::Choice(_) => Self::Choice,
            Shape::List(item) if Usage::Text.allows(Self::of_slot(schema, item)) => Self::Texts,
            Shape::List(_) => Self::List,
            Shape::Record(_) | Shape::Constant(_) | Shape::Invalid => Self::Record,
        }
    }

    /// What a message calls a value of this type.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Bool => "a bool",
            Self::Integer => "an integer",
            Self::Float => "a float",
            Self::Text => "text",
            Self::Choice => "a choice",
            Self::Texts | Self::List => "a list",
            Self::Map => "a map",
            Self::Record => "a record",
            Self::Absent => "an absent value",
        }
    }
}

impl Usage {
    /// Every use.
    pub const ALL: [Self; 11] = [
        Self::Truth,
        Self::Presence,
        Self::Text,
        Self::String,
        Self::Integer,
        Self::Bool,
        Self::Comparable,
        Self::Length,
        Self::Items,
        Self::Texts,
        Self::Members,
    ];

    /// The types that can be used in this way.
    pub fn types(self) -> &'static [Type] {
        use Type::{Absent, Bool, Choice, Float, Integer, List, Map, Text, Texts};
        match self {
            Self::Truth => &[Bool, Integer, Float, Text, Texts, List, Map, Absent],
            Self::Presence => &Type::ALL,
            Self::Text => &[Integer, Float, Text, Choice],
            Self::String => &[Text],
            Self::Integer => &[Integer],
            Self::Bool => &[Bool],
            Self::Comparable => &[Bool, Integer, Text],
            Self::Length => &[Text, Texts, List, Map],
            Self::Items => &[Texts, List, Map, Absent],
            Self::Texts => &[Texts],
            Self::Members => &[Text, Texts, Map],
        }
    }

    /// Whether a value of this type can be used in this way.
    pub fn allows(self, kind: Type) -> bool {
        self.types().contains(&kind)
    }

    /// Whether an `Option` can be used so with no test around it.
    pub fn takes_option(self) -> bool {
        self.allows(Type::Absent)
    }

    /// Whether any value that is there, and that can be used in this way, can be used as `other`.
    pub fn implies(self, other: Self) -> bool {
        let mut present = self.types().iter().filter(|kind| **kind != Type::Absent);
        present.all(|kind| other.allows(*kind))
    }

    /// Completes "it cannot be …".
    pub fn participle(self) -> &'static str {
        match self {
            Self::Truth => "a condition",
            Self::Presence => "tested for being there",
            Self::Text => "printed or compared with text",
            Self::String => "given to `tojson`",
            Self::Integer => "compared with an integer",
            Self::Bool => "compared with a bool",
            Self::Comparable => "compared with another input",
            Self::Length => "given to `length`",
            Self::Items => "looped over",
            Self::Texts => "joined",
            Self::Members => "searched with `in`",
        }
    }

    /// The types that fit, as in "a, b or c". `name` gives the word for each, or leaves it out.
    pub fn list_types(self, name: fn(Type) -> Option<&'static str>) -> String {
        let mut names = Vec::new();
        for kind in self.types() {
            if let Some(name) = name(*kind)
                && !names.contains(&name)
            {
                names.push(name);
            }
        }
        match names.split_last() {
            Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
            _ => names.concat(),
        }
    }
}
