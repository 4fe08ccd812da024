use std::fmt;
use std::time::Instant;

use serde::Serialize;

use super::Reply;
use crate::draft::{Addition, Draft};
use crate::error::Result;
use crate::{Directive, Store, limits};

/// A write that a model asked for, and that has not happened. It displays as the change and the
/// exact text concerned, for the person who decides.
///
/// It is used once, and is never stored: dropping it changes nothing.
#[derive(Debug)]
#[must_use = "nothing happens until it is approved"]
pub struct Proposal {
    store: Store,
    action: Action,
}

/// What a [`Proposal`] would do, for a host that draws its own approval.
///
/// ```
/// use warren_rules_live::tools::{Action, Proposal};
///
/// /// The dialog's title, and the text to show in it.
/// fn dialog(proposal: &Proposal) -> (&str, &str) {
///     let title = match proposal.action() {
///         Action::Add { .. } => "Deze instructie toevoegen?",
///         Action::Disable { .. } => "Deze instructie uitzetten?",
///         Action::Remove { .. } => "Deze instructie verwijderen?",
///         _ => "Deze instructie wijzigen?",
///     };
///     (title, proposal.content())
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "action", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Action {
    /// Add a directive, or enable the disabled one that has this text.
    #[non_exhaustive]
    Add {
        /// The text, as it would be stored.
        content: String,
    },
    /// Take a directive out of the block.
    #[non_exhaustive]
    Disable {
        /// The directive, as it was at the model's call.
        directive: Directive,
    },
    /// Delete a directive.
    #[non_exhaustive]
    Remove {
        /// The directive, as it was at the model's call.
        directive: Directive,
    },
}

impl Proposal {
    pub(super) fn new(store: Store, action: Action) -> Self {
        Self { store, action }
    }

    /// The change, as data.
    pub fn action(&self) -> &Action {
        &self.action
    }

    /// The exact text that would be added, disabled or removed. Show it as text, and all of it.
    pub fn content(&self) -> &str {
        match &self.action {
            Action::Add { content } => content,
            Action::Disable { directive } | Action::Remove { directive } => &directive.content,
        }
    }

    /// Makes the change, and blocks as a write does. If the directive concerned is no longer as it
    /// was when proposed, nothing changes and the reply says so.
    pub fn approve(self) -> Reply {
        self.approve_by(limits::deadline())
    }

    pub(super) fn approve_by(self, deadline: Instant) -> Reply {
        let reply = match &self.action {
            Action::Add { content } => self.add(content, deadline),
            Action::Disable { directive: shown } => {
                self.change(shown, "disabled", deadline, |draft| {
                    draft.update(&shown.id, None, Some(false))
                })
            }
            Action::Remove { directive: shown } => {
                self.change(shown, "removed", deadline, |draft| draft.delete(&shown.id))
            }
        };
        reply.unwrap_or_else(|error| Reply::error(error.plain_cause()))
    }

    /// Changes nothing, and gives the reply that tells the model so.
    pub fn decline(self) -> Reply {
        Reply::error("the user declined this change, so nothing changed: do not try it again")
    }

    fn add(&self, content: &str, deadline: Instant) -> Result<Reply> {
        Ok(
            match self.store.write_by(deadline, |draft| draft.add(content))? {
                Addition::New(new) => Reply::in_force("added", &new, &self.store.snapshot()),
                Addition::Enabled(old) => Reply::in_force("enabled", &old, &self.store.snapshot()),
                Addition::Existing(existing) => Reply::existing(&existing),
            },
        )
    }

    /// Compares under the write lock, so that no edit slips in between the check and the change.
    fn change(
        &self,
        shown: &Directive,
        status: &str,
        deadline: Instant,
        apply: impl Fn(&mut Draft<'_>) -> Result<Directive>,
    ) -> Result<Reply> {
        self.store.write_by(deadline, |draft| {
            Ok(if draft.target(&shown.id)?.is_unchanged_from(shown) {
                Reply::done(status, &apply(draft)?)
            } else {
                Reply::error(
                    "the directive has changed since this call, so nothing was done: \
                     list the directives and ask the user again",
                )
            })
        })
    }
}

impl fmt::Display for Proposal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = match self.action {
            Action::Add { .. } => "Add",
            Action::Disable { .. } => "Disable",
            Action::Remove { .. } => "Remove",
        };
        write!(f, "{verb} this directive:")?;
        // Every line is quoted, so that none can pass for the host's own question.
        self.content()
            .lines()
            .try_for_each(|line| write!(f, "\n> {line}"))
    }
}
