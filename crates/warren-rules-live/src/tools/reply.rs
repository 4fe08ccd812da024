use serde_json::{Value, json};

use crate::{Conflict, Directive, Snapshot, Source};

/// A new directive may conflict with all the others, and the reply goes into a model's context.
const MAX_CONFLICTS: usize = 10;

/// The result of a tool call, to send back to the model.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "the model waits for this reply"]
pub struct Reply {
    text: String,
    is_error: bool,
}

impl Reply {
    /// A JSON object, written for a model to read.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the call was refused, was declined or failed. Some providers take this as a flag.
    pub fn is_error(&self) -> bool {
        self.is_error
    }

    pub(super) fn error(cause: &str) -> Self {
        Self {
            text: json!({ "error": cause }).to_string(),
            is_error: true,
        }
    }

    pub(super) fn list(snapshot: &Snapshot) -> Self {
        Self::success(&json!({ "directives": snapshot.directives() }))
    }

    pub(super) fn done(status: &str, directive: &Directive) -> Self {
        Self::success(&json!({ "status": status, "directive": directive }))
    }

    pub(super) fn existing(directive: &Directive) -> Self {
        let note = "Nothing changed: this directive is already in force.";
        Self::success(&json!({ "status": "exists", "directive": directive, "note": note }))
    }

    /// For a directive that has just come into force. One that was enabled has kept its place, so
    /// it can lose to a later one.
    pub(super) fn in_force(status: &str, directive: &Directive, snapshot: &Snapshot) -> Self {
        let describe = |pair: &Conflict| {
            let other_id = if pair.first == directive.id {
                &pair.second
            } else {
                &pair.first
            };
            let all = snapshot.directives();
            let other = all.iter().find(|other| other.id == *other_id)?;
            let winner = if other.source == Source::Config {
                other_id
            } else {
                &pair.second
            };
            Some(json!({ "with": other, "reason": pair.reason, "winner": winner }))
        };
        let conflicts = snapshot.conflicts_of(&directive.id);
        let named: Vec<_> = conflicts
            .iter()
            .take(MAX_CONFLICTS)
            .filter_map(describe)
            .collect();
        let mut reply = json!({ "status": status, "directive": directive, "conflicts": named });
        if !named.is_empty() {
            reply["note"] = json!(
                "This directive probably conflicts with others. Tell the user which wins, \
                 and ask before you disable or remove any."
            );
        }
        if conflicts.len() > MAX_CONFLICTS {
            reply["more_conflicts"] = json!(conflicts.len() - MAX_CONFLICTS);
        }
        Self::success(&reply)
    }

    fn success(body: &Value) -> Self {
        Self {
            text: body.to_string(),
            is_error: false,
        }
    }
}
