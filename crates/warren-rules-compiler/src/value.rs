//! The values that a template reads.

use std::borrow::Cow;
use std::cmp::Ordering;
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
    /// An integer above all of those, which only a `u128` holds.
    LargeInteger(u128),
    /// A float among a user's values, as Rust prints it.
    Float(Arc<str>),
    /// For `"text"`, or one of a choice's values.
    Text(Arc<str>),
    /// For any list, or a pair.
    List(Arc<[Value]>),
    /// For a record or a map, or all inputs together.
    Record(Arc<[(Arc<str>, Value)]>),
}

impl Value {
    /// What it is alone in a condition.
    pub fn is_true(&self) -> bool {
        match self {
            Self::Bool(flag) => *flag,
            Self::Text(text) => !text.is_empty(),
            Self::Float(printed) => !matches!(&**printed, "0" | "-0"),
            other => other.number() != 0,
        }
    }

    /// An integer itself, and how many characters or items anything else has.
    pub fn number(&self) -> i128 {
        match self {
            Self::Absent | Self::Bool(_) | Self::Float(_) => 0,
            Self::Integer(integer) => *integer,
            Self::LargeInteger(_) => i128::MAX,
            Self::Text(text) => text.chars().count() as i128,
            Self::List(items) => items.len() as i128,
            Self::Record(fields) => fields.len() as i128,
        }
    }

    /// How two integers compare.
    pub(crate) fn order(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::LargeInteger(own), Self::LargeInteger(other)) => own.cmp(other),
            (Self::LargeInteger(_), _) => Ordering::Greater,
            (_, Self::LargeInteger(_)) => Ordering::Less,
            _ => self.number().cmp(&other.number()),
        }
    }

    /// How a text or a number is printed. Nothing else ever is.
    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) | Self::Float(text) => Cow::Borrowed(text),
            Self::Integer(integer) => integer.to_string().into(),
            Self::LargeInteger(integer) => integer.to_string().into(),
            _ => "".into(),
        }
    }
}

impl From<u128> for Value {
    fn from(integer: u128) -> Self {
        match integer.try_into() {
            Ok(integer) => Self::Integer(integer),
            Err(_) => Self::LargeInteger(integer),
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}
