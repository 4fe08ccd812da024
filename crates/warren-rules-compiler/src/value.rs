//! The values that a template reads.

use std::borrow::Cow;
use std::sync::Arc;

/// A constant, or what is given for an input.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Value {
    /// Rust's `None`, and JSON's `null`.
    Absent,
    /// For `"bool"`.
    Bool(bool),
    /// For `"integer"`.
    Integer(i128),
    /// For `"text"`, or one of a choice's values.
    Text(Arc<str>),
    /// For any list, or a pair.
    List(Arc<[Value]>),
    /// For a record or a map, or all inputs together.
    Record(Arc<[(Arc<str>, Value)]>),
}

impl Value {
    /// The field `name`, if this is a record that has it.
    pub fn field(&self, name: &str) -> Option<&Self> {
        let Self::Record(fields) = self else {
            return None;
        };
        let found = fields.iter().find(|(key, _)| **key == *name);
        found.map(|(_, value)| value)
    }

    /// What it is alone in a condition.
    pub fn is_true(&self) -> bool {
        match self {
            Self::Bool(flag) => *flag,
            Self::Text(text) => !text.is_empty(),
            other => other.number() != 0,
        }
    }

    /// An integer itself, and how many characters or items anything else has.
    pub fn number(&self) -> i128 {
        match self {
            Self::Absent | Self::Bool(_) => 0,
            Self::Integer(integer) => *integer,
            Self::Text(text) => text.chars().count() as i128,
            Self::List(items) => items.len() as i128,
            Self::Record(fields) => fields.len() as i128,
        }
    }

    /// How a text or an integer is printed. Nothing else ever is.
    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => Cow::Borrowed(text),
            Self::Integer(integer) => integer.to_string().into(),
            _ => "".into(),
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}
