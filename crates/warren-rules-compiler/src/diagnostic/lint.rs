//! What a lint is: its name, its level and its text.

use std::borrow::Cow;

use super::{Diagnostic, Level, Place};

/// One of our checks.
#[derive(Debug)]
pub struct Lint {
    /// The name that messages and settings use.
    pub name: &'static str,
    /// Its default level, and whether that can change.
    pub class: Class,
    /// What it finds, as a sentence.
    pub finds: &'static str,
    /// Why that matters, as a diagnostic's note.
    pub why: &'static str,
    /// What to do, as a diagnostic's help, unless it has something more exact to say.
    pub help: &'static str,
    /// A crate in which it fires. The root is its config if it has one, else `rules`.
    pub wrong: &'static [Sample],
    /// That crate, put right.
    pub right: &'static [Sample],
}

impl PartialEq for Lint {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Lint {
    /// Whether settings and front matter can change its level.
    pub(crate) fn is_adjustable(&self) -> bool {
        self.class != Class::Fatal
    }

    /// A finding of this lint, at its default level.
    pub fn at(&'static self, place: Place, message: impl Into<Cow<'static, str>>) -> Diagnostic {
        let (level, help) = (self.class.level(), self.help.into());
        Diagnostic {
            lint: self,
            level,
            is_tentative: false,
            message: place.without_secrets(message.into()),
            place,
            related: None,
            help,
        }
    }
}

/// A lint's default level, and whether that can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    /// Always an error.
    Fatal,
    /// An error by default.
    Error,
    /// A warning by default, which `strict` raises.
    Warning,
    /// A warning that only `warren-rules check` gives, and `strict` does not raise.
    Review,
    /// A hint that only `warren-rules check --advice` gives, and never an error.
    Advice,
}

impl Class {
    pub(crate) fn level(self) -> Level {
        match self {
            Self::Fatal | Self::Error => Level::Error,
            Self::Warning | Self::Review => Level::Warning,
            Self::Advice => Level::Advice,
        }
    }
}

/// One entry of an example, at a path within the crate.
#[derive(Clone, Copy, Debug)]
pub enum Sample {
    /// A file and its text.
    File(&'static str, &'static str),
    /// A file and its text, saved as Latin-1.
    Latin1(&'static str, &'static str),
    /// A file and its text, in which `<KEY>` stands for an API key.
    WithKey(&'static str, &'static str),
    /// A file of so many MiB.
    Large(&'static str, usize),
    /// A symbolic link and its target.
    Link(&'static str, &'static str),
    /// An empty folder.
    Folder(&'static str),
}

/// The one rule file of an example.
pub const fn rule(text: &'static str) -> Sample {
    Sample::File("rules/__global__/example.md", text)
}

/// A rule's text for an example in which the text is not the point.
pub const ANY_RULE: &str = "1. Cite a source for each figure.\n";
