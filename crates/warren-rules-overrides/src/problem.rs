//! What a host is told of a folder.

use std::fmt;
use std::sync::Arc;

use warren_rules_compiler::{Diagnostic, Style};

/// So many errors are shown in full.
const MOST_SHOWN: usize = 20;

/// An error or a warning. It displays as a build would show it, with the line and what to do.
#[derive(Clone)]
pub struct Problem(pub(crate) Diagnostic);

impl Problem {
    /// The name of its lint, such as `unknown-input`.
    #[must_use]
    pub fn lint(&self) -> &'static str {
        self.0.lint.name
    }

    /// The file or folder that it is in.
    #[must_use]
    pub fn path(&self) -> &str {
        self.0.place.path()
    }

    /// Its line, counted from 1, unless it is of a whole file or folder.
    #[must_use]
    pub fn line(&self) -> Option<usize> {
        self.0.place.position().map(|(line, _)| line)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.render(Style::Plain))
    }
}

impl fmt::Debug for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// Some overrides were refused. Their blocks keep their last good text, and the others have changed.
#[derive(Clone)]
pub struct Error(pub(crate) Arc<[Problem]>);

impl Error {
    pub(crate) fn new(errors: Vec<Diagnostic>) -> Self {
        Self(errors.into_iter().map(Problem).collect())
    }

    /// Each error, in the order of paths and lines.
    #[must_use]
    pub fn problems(&self) -> &[Problem] {
        &self.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, problem) in self.0.iter().take(MOST_SHOWN).enumerate() {
            if index > 0 {
                formatter.write_str("\n\n")?;
            }
            write!(formatter, "{problem}")?;
        }
        if self.0.len() > MOST_SHOWN {
            write!(formatter, "\n\nand {} more", self.0.len() - MOST_SHOWN)?;
        }
        Ok(())
    }
}

/// As `Display`, since that is what a `main` which returns it prints.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Error {}
