//! What a statement asks for, in a form that can be compared.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

/// Two demands conflict when they share a [`Key`] and their claims have nothing in common.
#[derive(Clone, Debug)]
pub(crate) struct Demand {
    pub(crate) key: Key,
    pub(crate) output: Output,
    pub(crate) claim: Claim,
    /// For the reason: "asks for at most 200 words".
    pub(crate) says: Arc<str>,
}

/// Which output a demand is about. Two may be the same unless they differ in genre, or in matter.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Output {
    #[default]
    Any,
    /// "The letter".
    Genre(&'static str),
    /// "Describe the villain".
    Matter(Arc<str>),
}

/// A hash of what a demand is about. One sentence can make hundreds of demands, so the words
/// themselves are not kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key(u64);

impl Key {
    /// `object` is such as "commit message", or "" for the whole output. `condition` is a hash of
    /// the conditions, which lead-ins can nest to any depth.
    pub(crate) fn new(topic: &Topic, object: &str, condition: u64) -> Self {
        let mut hasher = DefaultHasher::new();
        (topic, object, condition).hash(&mut hasher);
        Self(hasher.finish())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Topic {
    /// How many words, sentences or other units.
    Size(&'static str),
    /// How many of a thing.
    Count(String),
    /// Whether a thing or a quality is in the output.
    Presence(String),
    /// Whether exactly this thing is chosen over its rivals.
    Pick(String),
    /// Whether a subject is talked about.
    Mention(String),
    /// Whether members of a kind are named: "specific brands".
    Naming(String),
    /// Whether a verb is done to an object.
    Action(String, String),
    /// How often these exact words occur.
    Wording(String),
    /// Which member of a set.
    Choice(&'static str),
    /// Which word stands this far from one end.
    WordAt(End, usize),
    /// Whether the output has these exact words at one end.
    EdgeWords(End, String),
    /// Whether the output has such a thing at one end.
    Edge(End, String),
    /// Which of two things comes first.
    Preference(String, String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum End {
    Opening,
    Closing,
}

impl End {
    pub(crate) fn verb(self) -> &'static str {
        match self {
            Self::Opening => "open",
            Self::Closing => "close",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Claim {
    /// From the first number to the second, inclusive.
    Between(u64, u64),
    Is(String),
}

impl Claim {
    pub(crate) const REQUIRED: Self = Self::Between(1, u64::MAX);
    pub(crate) const FORBIDDEN: Self = Self::Between(0, 0);
}
