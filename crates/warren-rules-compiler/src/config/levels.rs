//! The level of each lint.

use super::Name;
use crate::diagnostic::{Class, Diagnostic, Level, Lint};

/// How serious each lint is in one root.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Levels {
    pub(crate) strict: bool,
    /// By the names that the settings give, which a lint checks.
    pub(crate) chosen: Vec<(Name, Option<Level>)>,
}

impl Levels {
    /// The level of `lint`, or `None` if it is allowed.
    pub fn of(&self, lint: &'static Lint) -> Option<Level> {
        let chosen = self.chosen.iter().find(|(name, _)| name.text == lint.name);
        match (chosen, lint.class) {
            (_, Class::Fatal) => Some(Level::Error),
            (Some((_, level)), Class::Advice) => level.and(Some(Level::Advice)),
            (Some((_, level)), _) => *level,
            (None, Class::Warning) if self.strict => Some(Level::Error),
            (None, class) => Some(class.level()),
        }
    }

    /// Whether `[lints]` sets the level of `lint`.
    pub fn is_chosen(&self, lint: &Lint) -> bool {
        self.chosen.iter().any(|(name, _)| name.text == lint.name)
    }

    /// Gives each diagnostic its level, and drops the allowed ones.
    pub fn apply(&self, diagnostics: &mut Vec<Diagnostic>) {
        diagnostics.retain_mut(|found| {
            let level = self.of(found.lint);
            let is_capped = found.is_tentative && !self.strict && !self.is_chosen(found.lint);
            found.level = level.filter(|_| !is_capped).unwrap_or(Level::Warning);
            level.is_some()
        });
    }
}
