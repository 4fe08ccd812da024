//! Tells the readers of the output from people that it is about.

use crate::grammar::{Clause, Part, Role, Verb};
use crate::text::Token;
use crate::vocabulary::Family;

/// Whether `part` names the readers, and not a subject or a condition.
pub(super) fn addresses(clause: &Clause, part: &Part) -> bool {
    let reader = |token: &Token| matches!(token.stem.as_str(), "audienc" | "reader" | "readership");
    let only_demand = clause
        .tokens()
        .filter(|token| token.term.is_some())
        .all(|token| {
            token
                .term
                .is_some_and(|term| term.family == Family::Audience)
        });
    match part.role {
        Role::Reason => {
            (matches!(
                part.lead,
                "for"
                    | "to"
                    | "appropriate"
                    | "suitable"
                    | "suited"
                    | "accessible"
                    | "understandable"
                    | "tailored"
                    | "aimed"
                    | "geared"
            ) || part.has("understand")
                || part.has("follow"))
                && !clause.negated
        }
        Role::Place => {
            matches!(part.lead, "for" | "to" | "at" | "towards" | "toward")
                && only_demand
                && !(part.lead == "to" && clause.verb_is(&["write"]))
                && (matches!(clause.verb, Verb::Shape | Verb::Be) || clause.verb_is(&["explain"]))
        }
        Role::Object => {
            clause.verb_is(&["assume", "target"])
                || matches!(clause.verb, Verb::Be | Verb::Missing) && clause.tokens().any(reader)
        }
        _ => false,
    }
}
