//! A shallow grammar of commands: who must or must not do what, where and when.

mod asides;
mod bare_words;
mod conditions;
mod head;
mod joints;
mod parts;
mod split;

pub(crate) use asides::without_asides;
pub(crate) use bare_words::quote_bare_words;
pub(crate) use conditions::condition;
pub(crate) use joints::opens_clause;
pub(crate) use parts::{Part, Role, items};
pub(crate) use split::clauses;

use crate::text::Token;
use crate::vocabulary::verbs;

/// The classes of [`verbs::CLASSES`], with bans folded into [`Clause::negated`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verb {
    Use,
    Include,
    Mention,
    Tell,
    Shape,
    Be,
    Open,
    Close,
    Prefer,
    Other,
    /// A fragment such as "Formal tone only".
    Missing,
}

impl Verb {
    fn of(token: &Token) -> Self {
        Self::labelled(verbs::CLASSES.label(token).unwrap_or_default())
    }

    fn labelled(label: &str) -> Self {
        match label {
            "use" | "avoid" => Self::Use,
            "include" | "omit" => Self::Include,
            "mention" => Self::Mention,
            "tell" => Self::Tell,
            "shape" => Self::Shape,
            "be" => Self::Be,
            "open" => Self::Open,
            "close" => Self::Close,
            "prefer" => Self::Prefer,
            _ => Self::Other,
        }
    }

    /// Whether the object is a subject matter.
    pub(crate) fn talks(self) -> bool {
        matches!(self, Self::Mention | Self::Tell)
    }
}

/// How a clause hangs on the one before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Link {
    Independent,
    /// "without jargon", "using short words": about the same object.
    Subordinate,
    /// "instead of tabs".
    Rival,
}

/// One command. A passive one is turned around, so that its subject is the object.
#[derive(Clone, Debug)]
pub(crate) struct Clause<'a> {
    pub(crate) negated: bool,
    pub(crate) verb: Verb,
    pub(crate) verb_token: Option<&'a Token>,
    pub(crate) link: Link,
    pub(crate) parts: Vec<Part<'a>>,
    /// Empty where the command always applies.
    pub(crate) condition: String,
}

impl<'a> Clause<'a> {
    pub(crate) fn tokens(&self) -> impl Iterator<Item = &'a Token> {
        self.parts.iter().flat_map(|part| part.tokens)
    }

    /// The noun that the part at `at` hangs on.
    pub(crate) fn head_before(&self, at: usize) -> Option<&Token> {
        self.parts[at.checked_sub(1)?].head()
    }

    pub(crate) fn verb_is(&self, words: &[&str]) -> bool {
        let stem = self.verb_token.map(|token| &token.stem);
        words
            .iter()
            .any(|word| stem == Some(&crate::text::stem(word)))
    }
}
