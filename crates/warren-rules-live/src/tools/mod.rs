//! Tools with which a model adds, lists, disables and removes user directives.
//!
//! Offer [`definitions`] to the model, and pass each of its calls to [`Tools::call`]. Text that a
//! model has read could plant a lasting directive or remove a safeguard, so an agent that reads
//! mail, pages or files should choose [`Approval::Required`].
//!
//! ```
//! # let file = tempfile::NamedTempFile::new()?;
//! # let store = warren_rules_live::Store::open(&file, None)?;
//! # let person_agrees = |_: &str| true;
//! use warren_rules_live::tools::{Approval, Outcome, Tools};
//!
//! let tools = Tools::new(store.clone(), Approval::Required);
//! let reply = match tools.call("add_directive", r#"{"content": "Answer in Dutch."}"#) {
//!     Some(Outcome::Done(reply)) => reply,
//!     Some(Outcome::Pending(change)) if person_agrees(&change.to_string()) => change.approve(),
//!     Some(Outcome::Pending(change)) => change.decline(),
//!     None => unreachable!("one of the host's own tools"),
//! };
//! assert!(!reply.is_error()); // Send `reply.text()` to the model as the tool's result.
//! assert!(store.snapshot().contains("Answer in Dutch."));
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

mod definition;
mod proposal;
mod reply;

use std::time::Instant;

use serde::Deserialize;

use crate::draft::Addition;
use crate::error::Result;
use crate::{Directive, Store, json, limits};

pub use definition::{Definition, definitions};
pub use proposal::{Action, Proposal};
pub use reply::Reply;

/// Carries out a model's calls of the [`definitions`] on a store.
#[derive(Clone, Debug)]
pub struct Tools {
    store: Store,
    approval: Approval,
}

/// Whether a person has to approve each of the model's writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Approval {
    /// A write comes back as [`Outcome::Pending`], and has no effect until it is approved.
    Required,
    /// A write takes effect at once.
    NotRequired,
}

/// What came of a call.
#[derive(Debug)]
#[must_use = "the model waits for a reply"]
pub enum Outcome {
    /// The call was carried out or refused.
    Done(Reply),
    /// The call is a write that waits for a person's decision.
    Pending(Proposal),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ByContent {
    content: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ById {
    id: String,
}

impl Tools {
    /// Tools that act on `store`.
    pub fn new(store: Store, approval: Approval) -> Self {
        Self { store, approval }
    }

    /// Handles one call, whose `arguments` are JSON text. Returns `None` if `name` is not one of
    /// these tools. A bad call gives a [`Reply`] that tells the model why. Blocks as a write does.
    #[must_use = "the model waits for a reply"]
    pub fn call(&self, name: &str, arguments: &str) -> Option<Outcome> {
        let deadline = limits::deadline();
        let outcome = match name {
            definition::LIST => Ok(Outcome::Done(Reply::list(&self.store.snapshot()))),
            definition::ADD => self.add(arguments, deadline),
            definition::DISABLE => self.disable(arguments, deadline),
            definition::REMOVE => self.remove(arguments, deadline),
            _ => return None,
        };
        Some(outcome.unwrap_or_else(|error| Outcome::Done(Reply::error(error.plain_cause()))))
    }

    fn add(&self, arguments: &str, deadline: Instant) -> Result<Outcome> {
        let ByContent { content } = json::object(arguments.as_bytes())?;
        let addition = self.store.rehearse(deadline, |draft| draft.add(&content))?;
        Ok(match addition {
            Addition::New(directive) | Addition::Enabled(directive) => {
                let content = directive.content;
                self.propose(deadline, Action::Add { content })
            }
            Addition::Existing(existing) => Outcome::Done(Reply::existing(&existing)),
        })
    }

    fn disable(&self, arguments: &str, deadline: Instant) -> Result<Outcome> {
        let target = self.target(arguments, deadline)?;
        Ok(if target.enabled {
            self.propose(deadline, Action::Disable { directive: target })
        } else {
            Outcome::Done(Reply::done("disabled", &target))
        })
    }

    fn remove(&self, arguments: &str, deadline: Instant) -> Result<Outcome> {
        let directive = self.target(arguments, deadline)?;
        Ok(self.propose(deadline, Action::Remove { directive }))
    }

    fn target(&self, arguments: &str, deadline: Instant) -> Result<Directive> {
        let ById { id } = json::object(arguments.as_bytes())?;
        self.store
            .rehearse(deadline, |draft| draft.target(&id).cloned())
    }

    /// The only way from a call to a write.
    fn propose(&self, deadline: Instant, action: Action) -> Outcome {
        let proposal = Proposal::new(self.store.clone(), action);
        match self.approval {
            Approval::Required => Outcome::Pending(proposal),
            Approval::NotRequired => Outcome::Done(proposal.approve_by(deadline)),
        }
    }
}
