use std::fmt;

use super::Reply;
use crate::draft::{Addition, Draft};
use crate::error::Result;
use crate::{Directive, Store};

/// A write that a model asked for, and that has not happened. It displays as the change and the
/// exact text concerned, for the person who decides.
///
/// It is used once, and is never stored: dropping it changes nothing.
///
/// ```
/// # let file = tempfile::NamedTempFile::new()?;
/// # let store = warren_rules_live::Store::open(&file, None)?;
/// # use warren_rules_live::tools::{Approval, Outcome, Tools};
/// let tools = Tools::new(store, Approval::Required);
/// let outcome = tools.call("add_directive", r#"{"content": "Be brief."}"#);
/// let Some(Outcome::Pending(proposal)) = outcome else { unreachable!() };
/// assert_eq!(proposal.to_string(), "Add this directive:\n> Be brief.");
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use = "nothing happens until it is approved"]
pub struct Proposal {
    store: Store,
    action: Action,
}

#[derive(Debug)]
pub(super) enum Action {
    Add(String),
    Disable(Directive),
    Remove(Directive),
}

impl Proposal {
    pub(super) fn new(store: Store, action: Action) -> Self {
        Self { store, action }
    }

    /// Makes the change, and blocks as a write does. If the directive concerned is no longer as it
    /// was when proposed, nothing changes and the reply says so.
    ///
    /// ```
    /// # let file = tempfile::NamedTempFile::new()?;
    /// # let store = warren_rules_live::Store::open(&file, None)?;
    /// # use warren_rules_live::tools::{Approval, Outcome, Tools};
    /// # let tools = Tools::new(store.clone(), Approval::Required);
    /// # let outcome = tools.call("add_directive", r#"{"content": "Be brief."}"#);
    /// # let Some(Outcome::Pending(proposal)) = outcome else { unreachable!() };
    /// assert!(!proposal.approve().is_error());
    /// assert!(store.snapshot().contains("Be brief."));
    /// # Ok::<_, Box<dyn std::error::Error>>(())
    /// ```
    pub fn approve(self) -> Reply {
        let reply = match &self.action {
            Action::Add(content) => self.add(content),
            Action::Disable(shown) => self.change(shown, "disabled", |draft| {
                draft.update(&shown.id, None, Some(false))
            }),
            Action::Remove(shown) => self.change(shown, "removed", |draft| draft.delete(&shown.id)),
        };
        reply.unwrap_or_else(Reply::error)
    }

    /// Changes nothing, and gives the reply that tells the model so.
    ///
    /// ```
    /// # let file = tempfile::NamedTempFile::new()?;
    /// # let store = warren_rules_live::Store::open(&file, None)?;
    /// # use warren_rules_live::tools::{Approval, Outcome, Tools};
    /// # let tools = Tools::new(store.clone(), Approval::Required);
    /// # let outcome = tools.call("add_directive", r#"{"content": "Be brief."}"#);
    /// # let Some(Outcome::Pending(proposal)) = outcome else { unreachable!() };
    /// assert!(proposal.decline().is_error());
    /// assert!(store.snapshot().is_empty());
    /// # Ok::<_, Box<dyn std::error::Error>>(())
    /// ```
    pub fn decline(self) -> Reply {
        Reply::error("the user declined this change, so nothing changed: do not try it again")
    }

    fn add(&self, content: &str) -> Result<Reply> {
        Ok(match self.store.write(|draft| draft.add(content))? {
            Addition::New(new) => Reply::added(&new, &self.store.snapshot()),
            Addition::Existing(existing) => Reply::existing(&existing),
        })
    }

    /// Compares under the write lock, so that no edit slips in between the check and the change.
    fn change(
        &self,
        shown: &Directive,
        status: &str,
        apply: impl FnOnce(&mut Draft<'_>) -> Result<Directive>,
    ) -> Result<Reply> {
        self.store.write(|draft| {
            Ok(if draft.target(&shown.id)? == shown {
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
        let (verb, content) = match &self.action {
            Action::Add(content) => ("Add", content),
            Action::Disable(target) => ("Disable", &target.content),
            Action::Remove(target) => ("Remove", &target.content),
        };
        write!(f, "{verb} this directive:")?;
        // Every line is quoted, so that none can pass for the host's own question.
        content.lines().try_for_each(|line| write!(f, "\n> {line}"))
    }
}
