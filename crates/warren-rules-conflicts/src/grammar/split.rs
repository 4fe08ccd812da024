//! Splits a sentence into clauses, and gives each its condition.

use super::head::Head;
use super::parts::parts;
use super::{Clause, Link, Part, Role, Verb};
use crate::text::Token;
use crate::vocabulary::{nouns, verbs, words};

/// The commands of a sentence, and the condition that opens it.
pub(crate) fn clauses(tokens: &[Token]) -> (String, Vec<Clause<'_>>) {
    // "Use it for:" is finished by the list that follows.
    if let [.., last, colon] = tokens
        && colon.word() == ":"
        && (words::LINKS.label(last) == Some("place") && last.word() != "as"
            || words::CONDITIONS.has(last))
    {
        return (String::new(), Vec::new());
    }
    if tokens.last().is_some_and(|last| last.word() == "?")
        && !matches!(tokens[0].word(), "can" | "could")
    {
        return (String::new(), Vec::new());
    }
    let (opening, tokens) = opening(tokens);
    let mut clauses = Vec::new();
    for run in tokens.split(|token| matches!(token.word(), ";" | "—")) {
        clauses.extend(coordinated(run));
    }
    let opening_parts = parts(opening, Role::Place);
    let is_condition = words::CONDITIONS.starting(opening).is_some()
        || opening.first().is_some_and(|first| first.word() == "for");
    if is_condition {
        return (condition(opening), clauses);
    }
    for clause in &mut clauses {
        clause.parts.extend(&opening_parts);
    }
    (String::new(), clauses)
}

/// Takes off "When asked," or "In the title,".
fn opening(mut tokens: &[Token]) -> (&[Token], &[Token]) {
    while tokens
        .first()
        .is_some_and(|first| matches!(first.word(), "but" | "and" | "however" | "also" | ","))
    {
        tokens = &tokens[1..];
    }
    let conditional = words::CONDITIONS.starting(tokens).is_some();
    if tokens.first().is_some_and(|first| first.word() == "using") {
        return (&[], tokens);
    }
    if !conditional && words::LINKS.starting(tokens).is_none()
        || words::PREAMBLES
            .starting(tokens)
            .is_some_and(|(length, _)| length > 1)
    {
        return (&[], tokens);
    }
    let is_break = |at: usize| matches!(tokens[at - 1].word(), "," | ":" | "—" | "then");
    let command = |at: usize| is_break(at) && opens_clause(&tokens[at..]);
    let bare = |at: usize| matches!(tokens[at].word(), "always" | "never" | "use" | "please");
    let places = 1..tokens.len();
    let end = places
        .clone()
        .find(|&at| command(at))
        .or(places.clone().find(|&at| is_break(at) || bare(at)));
    tokens.split_at(end.unwrap_or(if conditional { tokens.len() } else { 0 }))
}

/// A key that is equal for the same condition, and empty for "when you answer".
pub(crate) fn condition(tokens: &[Token]) -> String {
    let (length, kind) = words::CONDITIONS.starting(tokens).unwrap_or((0, "when"));
    let telling = |token: &&Token| {
        token.is_content()
            && !nouns::WHOLE.has(token)
            && !nouns::GENRES.has(token)
            && token.word() != "possible"
    };
    let stems: Vec<_> = tokens[length..]
        .iter()
        .filter(telling)
        .map(|token| token.stem.as_str())
        .collect();
    if stems.is_empty() && kind == "when" {
        String::new()
    } else {
        format!("{kind} {};", stems.join(" "))
    }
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
fn boundary(tokens: &[Token], negated: bool) -> Option<(usize, usize, Joint)> {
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

#[derive(Clone, Copy, PartialEq)]
enum Joint {
    Start,
    And,
    Or,
    Participle,
    Absence,
    Rival,
}

/// The clauses between two semicolons, which share a subject and their conditions.
fn coordinated(mut tokens: &[Token]) -> Vec<Clause<'_>> {
    let mut clauses: Vec<Clause> = Vec::new();
    let mut conditions = String::new();
    let mut previous: Option<Head> = None;
    let mut joint = Joint::Start;
    loop {
        let framed =
            joint == Joint::And && previous.as_ref().is_some_and(|previous| previous.framed);
        let mut head = Head::read(tokens, joint != Joint::Start && joint != Joint::And, framed);
        if let Some(previous) = &previous {
            inherit(&mut head, previous, joint);
        }
        let mut own = String::new();
        let next = boundary(head.rest, head.negated);
        let mut body = &head.rest[..next.map_or(head.rest.len(), |(end, ..)| end)];
        if let Some(at) = condition_start(body, &head) {
            // That of ", using lists where they help" does not reach back.
            let reach = if joint == Joint::Participle {
                &mut own
            } else {
                &mut conditions
            };
            *reach += &condition(&body[at..]);
            body = &body[..at];
        }
        head.idle |= words::HEDGES
            .within(&tokens[..tokens.len() - head.rest.len() + body.len()])
            .is_some();
        match next {
            // "Never delete without asking" forbids neither.
            Some((end, _, Joint::Absence)) if head.negated => {
                conditions += &condition(&head.rest[end..])
            }
            Some((.., Joint::Or)) if !head.negated => head.idle = true,
            _ => {}
        }
        if !head.idle {
            clauses.push(clause(&head, body, joint, own));
        }
        let Some((_, start, next_joint)) = next else {
            break;
        };
        (tokens, joint) = (&head.rest[start..], next_joint);
        previous = Some(head);
    }
    for clause in &mut clauses {
        clause.condition += &conditions;
    }
    clauses
}

fn inherit<'a>(head: &mut Head<'a>, previous: &Head<'a>, joint: Joint) {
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

fn condition_start(body: &[Token], head: &Head) -> Option<usize> {
    let at = (0..body.len()).find(|&at| {
        !body[at].hyphenated
            && body[at].amount().is_none()
            && words::CONDITIONS.starting(&body[at..]).is_some()
    })?;
    // In "describe life during the war" and "so it holds when quoted", nothing is conditional.
    let plain = matches!(
        body[at].word(),
        "if" | "when" | "whenever" | "unless" | "only if" | "only when" | "except" | "other than"
    );
    let narrative =
        head.verb.talks() && !head.negated || at > 0 && nouns::GENRES.has(&body[at - 1]);
    let elaborates = parts(&body[..at], Role::Object)
        .last()
        .is_some_and(|part| part.remark || part.role == Role::Reason);
    (plain || !narrative && !elaborates).then_some(at)
}

fn clause<'a>(head: &Head<'a>, body: &'a [Token], joint: Joint, condition: String) -> Clause<'a> {
    let subject = match head.subject {
        [no, rest @ ..] if no.word() == "no" => rest,
        subject => subject,
    };
    let mut all = parts(
        subject,
        if head.passive {
            Role::Object
        } else {
            Role::Subject
        },
    );
    if !head.passive {
        // "The length of the title" is one subject.
        let within_subject = |part: &&mut Part| !matches!(part.role, Role::Example | Role::Reason);
        all.iter_mut()
            .filter(within_subject)
            .for_each(|part| part.role = Role::Subject);
    }
    all.extend(parts(
        body,
        if head.passive {
            Role::Place
        } else {
            Role::Object
        },
    ));
    Clause {
        negated: head.negated,
        verb: head.verb,
        verb_token: head.verb_token,
        link: match joint {
            Joint::Participle | Joint::Absence => Link::Subordinate,
            Joint::Rival => Link::Rival,
            _ => Link::Independent,
        },
        parts: all,
        condition,
    }
}
