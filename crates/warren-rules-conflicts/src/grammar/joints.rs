//! Where one clause ends and the next begins, and what the next takes over from it.

use super::Verb;
use super::head::Head;
use crate::text::Token;
use crate::vocabulary::{nouns, verbs, words};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Joint {
    Start,
    And,
    Or,
    Participle,
    Absence,
    Rival,
}

/// Whether `tokens` start with a command, or with a subject and its "must".
pub(crate) fn opens_clause(tokens: &[Token]) -> bool {
    let mut rest = tokens;
    while let Some((length, kind)) = words::PREAMBLES
        .starting(rest)
        .filter(|_| !rest[0].hyphenated)
    {
        if kind != "filler" {
            return true;
        }
        rest = &rest[length..];
    }
    let [first, next, ..] = rest else {
        return false;
    };
    if verbs::is_command(first) {
        // "tone and style of the text", "names, quotes or links"
        let noun = nouns::QUALITIES.has(first) || first.term.is_some();
        return next.word() != "of"
            && !next.separates_items()
            && (!noun || words::SUBJECT_OPENERS.has(next));
    }
    let mut subject = rest
        .iter()
        .take(8)
        .take_while(|token| !token.separates_items() && words::LINKS.label(token) != Some("detail"))
        .enumerate();
    first.word() == "no" && !first.hyphenated
        || subject.any(|(at, _)| {
            (at == 0 || words::SUBJECT_OPENERS.has(first) || at <= 2)
                && words::MODALS.starting(&rest[at..]).is_some()
        })
}

/// Where the next clause starts within `tokens`: the end of this one, the start of the next and
/// how it is joined.
pub(super) fn boundary(tokens: &[Token], negated: bool) -> Option<(usize, usize, Joint)> {
    (0..tokens.len())
        .filter(|&at| !tokens[at].hyphenated)
        .find_map(|at| {
            let (word, after) = (tokens[at].word(), &tokens[at + 1..]);
            if let Some((length, kind)) = words::EXCLUSIONS.starting(&tokens[at..]) {
                let joint = if kind == "rival" {
                    Joint::Rival
                } else {
                    Joint::Absence
                };
                return Some((at, at + length, joint));
            }
            let next = after.first()?;
            let participle = next.is_gerund()
                && next.term.is_none()
                && next.word() != "including"
                && after.len() > 1
                && (verbs::CLASSES.has(next) || words::PREAMBLES.starting(after).is_some());
            let joint = match word {
                // "Close by saying …" is one command.
                "by" if matches!(next.word(), "saying" | "stating") => return None,
                "," | "and" | "but"
                    if next.word() == "not"
                        && after.get(1).is_none_or(|next| {
                            next.amount().is_none() && !verbs::is_command(next)
                        }) =>
                {
                    return Some((at, at + 2, Joint::Rival));
                }
                "or" | "nor" if opens_clause(after) || participle && negated => Joint::Or,
                "," | "and" | "but" | "then" | ":" if opens_clause(after) => Joint::And,
                "," | "by" | "and" if participle && !negated && next.word() != "using" => {
                    Joint::Participle
                }
                "," | "by" if next.word() == "using" && !negated => Joint::Participle,
                "while"
                    if participle
                        && (matches!(Verb::of(next), Verb::Use | Verb::Be | Verb::Other)
                            || next.stem == "keep") =>
                {
                    Joint::Participle
                }
                "while" if matches!(next.word(), "still" | "also") => {
                    return Some((at, at + 2, Joint::Participle));
                }
                "while" if participle && at > 0 && tokens[at - 1].word() == "," => {
                    Joint::Participle
                }
                _ => return None,
            };
            Some((at, at + 1, joint))
        })
}

pub(super) fn inherit<'a>(head: &mut Head<'a>, previous: &Head<'a>, joint: Joint) {
    let own_subject = !head.subject.is_empty();
    if !own_subject && matches!(joint, Joint::And | Joint::Or) {
        head.subject = previous.subject;
    }
    match joint {
        Joint::Absence | Joint::Rival => {
            head.negated = !head.negated;
            head.idle |= previous.negated || previous.idle;
            if head.verb == Verb::Missing && joint == Joint::Rival {
                (head.verb, head.verb_token) = (previous.verb, previous.verb_token);
            } else if head.verb == Verb::Missing {
                head.verb = Verb::Include;
            }
        }
        Joint::Or if !head.marked => {
            head.negated = previous.negated;
            head.idle |= !previous.negated || previous.idle;
        }
        // Whether "not" reaches over "and" is anyone's guess, unless the second clause gives the cure.
        Joint::And if !head.marked => {
            let cure = head.negated
                || matches!(head.verb, Verb::Use | Verb::Be | Verb::Shape | Verb::Tell);
            let listed = head.rest.iter().any(|token| token.word() == "or");
            head.idle |= previous.idle && !head.negated
                || previous.negated && (!cure || listed && !head.negated);
        }
        Joint::Participle => head.idle |= previous.idle,
        _ => {}
    }
}
