//! Splits a sentence into clauses.

use super::conditions::{condition, condition_start, opening};
use super::head::Head;
use super::joints::{Joint, boundary, inherit};
use super::parts::parts;
use super::{Clause, Link, Part, Role};
use crate::text::Token;
use crate::vocabulary::words;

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
        || opening
            .first()
            .is_some_and(|first| matches!(first.word(), "for" | "on"));
    if is_condition {
        return (condition(opening), clauses);
    }
    for clause in &mut clauses {
        clause.parts.extend(&opening_parts);
    }
    (String::new(), clauses)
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
