//! Which parts of a clause narrow its demand to something less than the whole output.

use super::scope::{Focus, Reach, Scope};
use crate::demand::Output;
use crate::grammar::{Clause, Part, Role, Verb};
use crate::text::Token;
use crate::vocabulary::nouns;

/// Whether the part at `at` says which output is meant.
pub(super) fn narrows(clause: &Clause, at: usize, reach: Reach, so_far: &Scope) -> bool {
    let part = &clause.parts[at];
    let previous = clause.head_before(at);
    let quality = previous.and_then(|head| nouns::QUALITIES.label(head));
    let has_genre = matches!(so_far.output, Output::Genre(_));
    // What follows "write a letter" describes the letter.
    let describes_genre = has_genre
        && so_far.is_whole()
        && clause.verb == Verb::Shape
        && !matches!(part.lead, "in" | "per" | "at");
    let is_form = part
        .tokens
        .iter()
        .any(|token| token.term.is_some_and(|term| term.set == "layout"));
    match part.role {
        _ if part.remark => false,
        Role::Subject => !has_genre || matches!(part.lead, "" | "of"),
        Role::Object => true,
        Role::Place => {
            !(describes_genre
                || is_form && matches!(part.lead, "as" | "into" | "using")
                || part.lead == "between")
        }
        Role::Topic if is_form && clause.verb != Verb::Include => false,
        Role::Topic if reach == Reach::Size && clause.verb == Verb::Include => true,
        Role::Topic => {
            let counted = |head: &Token| {
                head.term.is_some() || head.amount().is_some() && clause.verb != Verb::Shape
            };
            !so_far.is_whole()
                || quality != Some("manner") && (quality.is_some() || previous.is_some_and(counted))
        }
        Role::Detail
            if reach == Reach::Size
                && clause.verb == Verb::Include
                && quality.is_none()
                && previous.is_some_and(|head| head.amount().is_some()) =>
        {
            true
        }
        Role::Detail if reach == Reach::Size && matches!(part.lead, "why" | "how" | "what") => true,
        Role::Detail => {
            quality != Some("manner")
                && (clause.negated || part.lead == "to" && clause.verb == Verb::Use)
        }
        Role::Reason | Role::Example => false,
    }
}

/// Whether the demand is on each of several parts: "explain each in 20 words". In "five
/// paragraphs, each on one day", the "each" comes too late to bear on the five.
pub(super) fn is_distributed(clause: &Clause, focus: Option<Focus>) -> bool {
    clause.parts.iter().enumerate().any(|(at, part)| {
        let Some(each) = part.tokens.iter().position(|token| token.word() == "each") else {
            return false;
        };
        let of_whole = part
            .tokens
            .get(each + 1)
            .is_some_and(|next| nouns::WHOLE.has(next));
        let before_focus = focus.is_some_and(|focus| (at, each) < (focus.part, focus.token));
        !of_whole
            && (before_focus || each == 0 && matches!(part.lead, "about" | "for" | "of" | "on"))
    })
}

/// "Include a poem" asks for a part of the output, and "provide a poem" for all of it.
pub(super) fn is_one_part(clause: &Clause, part: &Part) -> bool {
    clause.verb == Verb::Include
        && part.role == Role::Object
        && (!clause.verb_is(&["give", "provide", "offer"])
            || nouns::GENRES.within(part.tokens) == Some("summary"))
}

/// "Should be a detailed study" and "as an XML document" say what the output is like, not which.
pub(super) fn is_predicate(clause: &Clause, at: usize, focus: Option<Focus>) -> bool {
    let part = &clause.parts[at];
    let after_copula = clause.verb == Verb::Be
        && clause.verb_token.is_none()
        && part.role == Role::Object
        && at > 0;
    let as_genre = part.lead == "as"
        && focus.is_some_and(|focus| focus.part == at)
        && part.head().is_some_and(|head| nouns::GENRES.has(head));
    part.is_indefinite() && (after_copula || as_genre)
}

/// A remark narrows nothing but a size of its own: ", with an introduction of 100 words".
pub(super) fn holds_size(clause: &Clause, at: usize, focus: Option<Focus>, reach: Reach) -> bool {
    let part = &clause.parts[at];
    part.remark
        && part.lead == "with"
        && reach == Reach::Size
        && focus.is_some_and(|focus| focus.part == at + 1)
}
