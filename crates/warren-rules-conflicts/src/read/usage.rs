//! Tells a term that is asked for ("in French") from one that only occurs ("the French court").

use super::audience::addresses;
use super::scope::Focus;
use crate::grammar::{Clause, Part, Role, Verb};
use crate::text::Token;
use crate::vocabulary::{Family, List, Term, nouns};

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

/// A term in its clause.
struct Usage<'a> {
    clause: &'a Clause<'a>,
    part: &'a Part<'a>,
    token: &'a Token,
    noun: Noun,
    position: Position,
    /// Whether "the" stands before it, which makes it input: "translate the formal letter".
    definite: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Position {
    /// "use *French*"
    Object,
    /// "in *French*", "as a *table*"
    Means,
    /// "a tone that is *formal*"
    Relative,
    /// "in the form of a *table*"
    Setting,
}

pub(super) fn is_demanded(clause: &Clause, focus: Focus, term: Term) -> bool {
    let part = &clause.parts[focus.part];
    let noun = noun(&part.tokens[focus.token + 1..]);
    let usage = position(clause, focus.part).map(|position| Usage {
        clause,
        part,
        token: &part.tokens[focus.token],
        noun,
        position,
        definite: part.tokens[..focus.token]
            .last()
            .is_some_and(|before| before.word() == "the"),
    });
    match (term.family, usage) {
        (Family::Audience, _) => {
            (noun != Noun::Other || part.role == Role::Reason) && addresses(clause, part)
        }
        (_, None) => false,
        (Family::Language, Some(usage)) => usage.asks_for_language(term),
        (Family::Tone, Some(usage)) => usage.asks_for_tone(),
        (Family::Depth, Some(usage)) => usage.asks_for_depth(),
        (Family::Convention, Some(usage)) => !usage.is_subject_matter() || usage.is_adverb(),
        (Family::Syntax, Some(usage)) => usage.asks_for_syntax(),
        (Family::Element, Some(usage)) => usage.asks_for_element(term),
    }
}

fn position(clause: &Clause, at: usize) -> Option<Position> {
    let part = &clause.parts[at];
    let after = |list: &List| clause.head_before(at).is_some_and(|head| list.has(head));
    let copula = matches!(part.tokens[0].word(), "is" | "are");
    match (part.role, part.lead) {
        (Role::Object, _) => Some(Position::Object),
        (Role::Place, "" | "in" | "into" | "as" | "with" | "using" | "from" | "through" | "to") => {
            Some(Position::Means)
        }
        (Role::Detail, "that") if copula && (after(&nouns::QUALITIES) || after(&nouns::GENRES)) => {
            Some(Position::Relative)
        }
        (Role::Topic, "of") if after(&nouns::QUALITIES) => Some(Position::Setting),
        _ => None,
    }
}

impl Usage<'_> {
    fn asks_for_language(&self, term: Term) -> bool {
        match self.noun {
            Noun::None | Noun::Quality("manner") => {
                self.is_direct()
                    || self.position == Position::Setting
                    || matches!(self.part.lead, "in" | "into" | "using" | "to")
            }
            _ => term.name == USERS_LANGUAGE && self.part.lead == "in",
        }
    }

    fn asks_for_tone(&self) -> bool {
        match self.noun {
            Noun::Quality("manner") => true,
            Noun::None if self.is_adverb() => true,
            // "In plain English" is a tone, and "in the dark" is none.
            Noun::None if self.position == Position::Means => {
                self.token.word().contains(' ') || self.is_predicate() && self.part.lead.is_empty()
            }
            Noun::None => self.is_predicate() || self.is_direct() && self.clause.verb == Verb::Use,
            Noun::Output => {
                self.is_product()
                    && !self
                        .clause
                        .verb_is(&["convert", "translate", "rewrite", "break"])
            }
            _ => false,
        }
    }

    fn asks_for_depth(&self) -> bool {
        // "200 words long" is not long.
        if self.token.word() == "long" && self.clause.tokens().any(|token| token.amount().is_some())
        {
            return false;
        }
        match self.noun {
            Noun::None => {
                self.is_predicate() || self.is_adverb() || self.position == Position::Means
            }
            Noun::Quality(_) => true,
            Noun::Output => self.is_product(),
            Noun::Other => self.is_product() || self.part.lead == "in" && !self.definite,
        }
    }

    fn asks_for_syntax(&self) -> bool {
        let placed = self.is_direct()
            || self.position == Position::Setting
            || matches!(self.part.lead, "in" | "as" | "using" | "into")
            || self.position == Position::Object && self.clause.negated;
        placed && self.noun != Noun::Other && !self.definite
    }

    /// Only as a form of the output. An element that is the verb's object is read as a thing.
    fn asks_for_element(&self, term: Term) -> bool {
        let Self { clause, part, .. } = self;
        let is_layout = term.set == "layout";
        let as_form = match self.position {
            Position::Setting => true,
            Position::Relative => false,
            _ if self.definite => false,
            Position::Means if part.lead == "in" => {
                is_layout
                    || matches!(
                        term.name,
                        "bold text"
                            | "italics"
                            | "code blocks"
                            | "rhyme"
                            | "quotation marks"
                            | "parentheses"
                    )
            }
            Position::Means => !matches!(part.lead, "to" | "from"),
            Position::Object if clause.verb == Verb::Be => {
                is_layout || self.token.word().ends_with("ed")
            }
            Position::Object if clause.verb == Verb::Use => {
                is_layout && self.noun == Noun::Quality("form") && self.part.has("format")
            }
            Position::Object => {
                is_layout && clause.verb == Verb::Missing && self.noun != Noun::None
            }
        };
        as_form
            && matches!(self.noun, Noun::None | Noun::Quality(_))
            && !(clause.negated && clause.verb == Verb::Use)
    }

    fn is_adverb(&self) -> bool {
        let word = self.token.word();
        word.ends_with("ly") && word != "friendly"
            || ["in ", "at ", "as "]
                .iter()
                .any(|start| word.starts_with(start))
    }

    fn is_predicate(&self) -> bool {
        matches!(self.clause.verb, Verb::Be | Verb::Shape | Verb::Missing)
            || matches!(self.position, Position::Relative | Position::Setting)
    }

    fn is_direct(&self) -> bool {
        self.position == Position::Object
            && (self.is_predicate() || matches!(self.clause.verb, Verb::Use | Verb::Prefer))
    }

    fn is_subject_matter(&self) -> bool {
        self.position == Position::Object && self.clause.verb.talks()
    }

    /// Whether the term describes something to be made: "write a *formal* letter".
    fn is_product(&self) -> bool {
        self.position == Position::Object && !self.is_subject_matter() && !self.definite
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
