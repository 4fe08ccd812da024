//! Tells a term that is asked for ("in French") from one that only occurs ("the French court").

use super::scope::Focus;
use crate::grammar::{Clause, Part, Role, Verb};
use crate::text::Token;
use crate::vocabulary::{Family, Term, nouns};

pub(super) const USERS_LANGUAGE: &str = "the user's language";

/// What a term describes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Noun {
    /// "be *formal*"
    None,
    /// "a *formal* tone"
    Quality(&'static str),
    /// "a *formal* letter"
    Output,
    /// "a *formal* dress code"
    Other,
}

pub(super) fn is_demanded(clause: &Clause, focus: Focus, term: Term) -> bool {
    let part = &clause.parts[focus.part];
    let token = &part.tokens[focus.token];
    let noun = noun(&part.tokens[focus.token + 1..]);
    let previous = focus
        .part
        .checked_sub(1)
        .and_then(|at| clause.parts[at].head());
    let after_quality = previous.is_some_and(|head| nouns::QUALITIES.has(head));
    if term.family == Family::Audience {
        return (noun != Noun::Other || part.role == Role::Reason) && addresses(clause, part);
    }
    let means = part.role == Role::Place
        && matches!(
            part.lead,
            "" | "in" | "into" | "as" | "with" | "using" | "from" | "through" | "to"
        );
    let relative = part.role == Role::Detail
        && part.lead == "that"
        && (after_quality || previous.is_some_and(|head| nouns::GENRES.has(head)))
        && part
            .tokens
            .first()
            .is_some_and(|first| matches!(first.word(), "is" | "are"));
    let setting = part.role == Role::Topic && part.lead == "of" && after_quality;
    let object = part.role == Role::Object;
    if !(object || means || relative || setting) {
        return false;
    }
    let adverb = token.word().ends_with("ly") && token.word() != "friendly"
        || ["in ", "at ", "as "]
            .iter()
            .any(|start| token.word().starts_with(start));
    let predicate =
        matches!(clause.verb, Verb::Be | Verb::Shape | Verb::Missing) || relative || setting;
    let direct = object && (predicate || matches!(clause.verb, Verb::Use | Verb::Prefer));
    let definite = part.tokens[..focus.token]
        .last()
        .is_some_and(|before| before.word() == "the");
    match (term.family, noun) {
        (Family::Language, Noun::None | Noun::Quality("manner")) => {
            direct || setting || matches!(part.lead, "in" | "into" | "using" | "to")
        }
        (Family::Language, _) => term.name == USERS_LANGUAGE && part.lead == "in",
        (Family::Tone, Noun::Quality("manner")) => true,
        (Family::Tone, Noun::None) => {
            predicate && (!means || part.lead.is_empty() || token.word().contains(' '))
                || adverb
                || direct && clause.verb == Verb::Use
                || means && token.word().contains(' ')
        }
        (Family::Tone, Noun::Output) => {
            object
                && !clause.verb.talks()
                && !definite
                && !clause.verb_is(&["convert", "translate", "rewrite", "break"])
        }
        (Family::Tone, _) => false,
        (Family::Depth, _)
            if token.word() == "long" && clause.tokens().any(|token| token.amount().is_some()) =>
        {
            false
        }
        (Family::Depth, _)
            if term.name == "concision"
                && clause.tokens().any(|token| token.word() == "language") =>
        {
            false
        }
        (Family::Depth, Noun::None) => predicate || adverb || means,
        (Family::Depth, Noun::Quality(_)) => true,
        (Family::Depth, _) => {
            (object && !clause.verb.talks() || noun == Noun::Other && part.lead == "in")
                && !definite
        }
        (Family::Convention, _) => !(object && clause.verb.talks()) || adverb,
        (Family::Syntax, Noun::Other) => false,
        (Family::Syntax, _) => {
            (direct
                || setting
                || matches!(part.lead, "in" | "as" | "using" | "into")
                || object && clause.negated)
                && !definite
        }
        // Elements that are the verb's object are things.
        (Family::Element, Noun::None | Noun::Quality(_)) => {
            let shaped = means
                && !matches!(part.lead, "to" | "from")
                && (term.set == "layout"
                    || part.lead != "in"
                    || matches!(
                        term.name,
                        "bold text"
                            | "italics"
                            | "code blocks"
                            | "rhyme"
                            | "quotation marks"
                            | "parentheses"
                    ));
            let framed = object
                && term.set == "layout"
                && (clause.verb == Verb::Be || clause.verb == Verb::Missing && noun != Noun::None);
            (shaped || framed || setting)
                && (!definite || setting)
                && !(clause.negated && clause.verb == Verb::Use)
        }
        (Family::Element | Family::Audience, _) => false,
    }
}

pub(super) fn noun(after: &[Token]) -> Noun {
    let mut listed = false;
    for (at, token) in after.iter().enumerate() {
        if let Some(quality) = nouns::QUALITIES.label(token) {
            return Noun::Quality(quality);
        } else if token.separates_items() {
            listed = true;
        } else if nouns::WHOLE.has(token) || nouns::GENRES.has(token) {
            return if listed && !after[at - 1].describes() && after[at - 1].term.is_none() {
                Noun::None
            } else {
                Noun::Output
            };
        } else if token.is_content()
            && !listed
            && !token.describes()
            && token.term.is_none_or(|term| term.family == Family::Element)
        {
            let quality = after
                .get(at + 1)
                .and_then(|next| nouns::QUALITIES.label(next));
            return quality
                .filter(|&kind| kind == "manner")
                .map_or(Noun::Other, Noun::Quality);
        }
    }
    Noun::None
}

/// Whether `part` names the readers, and not a subject or a condition.
fn addresses(clause: &Clause, part: &Part) -> bool {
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
