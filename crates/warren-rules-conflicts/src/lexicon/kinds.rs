//! The labels of `grammar.txt` and `classes.txt`, where each is explained beside its words.

use std::ops::BitOr;

macro_rules! labels {
    ($(#[$doc:meta])* $name:ident: $($label:ident)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $name { $($label),* }

        impl $name {
            pub(super) fn named(label: &str) -> Option<Self> {
                match label {
                    $(stringify!($label) => Some(Self::$label),)*
                    _ => None,
                }
            }
        }
    };
}

labels! {
    /// What a word does in a sentence. It has one role at most.
    Role: None Must Always Ensure May Not Banned Needless Hedge Only Be Defer
    And Or Comma Stop Then If When Unless Before After Without Instead Reason Like That
    With In To From For Of About Over
}

labels! {
    /// What a word makes of a number.
    Bound: Exactly Roughly Under AtMost Capped Above AtLeast Between
}

labels! {
    /// What is known of a word's meaning. It can be in many classes.
    Class: Verb Stative Unchanging Uses Makes Tells Runs Keeps Sends Neutral Denies Halts Prefers
    Picks Settles Builds Tolerates Places Stows Routes Targets Names Moves Holds Covers Opens Closes Checks Alters
    Idle Itself Filler Noun Husk Tag Kit Adjective Adverb Determiner Pronoun Pointer Nominal Every Later
    Default Untouched Hidden Person Actor Overseer Consent Approval Oversight Seeks Unasked
    Reply Genre Measure Limit Size Currency Numbered Wording Term Slot Place Branch Command
    Marked Exceptional Vague Platform Subject Stage Rubric Example
}

/// Any of some classes: `Class::Reply | Class::Genre`.
#[derive(Clone, Copy)]
pub(crate) struct Classes(pub(super) u128);

impl From<Class> for Classes {
    fn from(class: Class) -> Self {
        Self(1 << class as u8)
    }
}

impl<T: Into<Classes>> BitOr<T> for Classes {
    type Output = Self;

    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl BitOr for Class {
    type Output = Classes;

    fn bitor(self, other: Self) -> Classes {
        Classes::from(self) | other
    }
}
