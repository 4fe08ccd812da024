//! Exact words and phrases: which must occur, which must not, and how often.

use super::phrase::{self, words_of};
use super::range::range;
use super::scope::{Reach, Scope};
use super::sink::Sink;
use crate::demand::{Claim, Topic};
use crate::grammar::{Clause, Part, Role, Verb, items};
use crate::text::{Kind, Token};
use crate::vocabulary::{Family, nouns, verbs, words};

pub(super) fn read(clause: &Clause, sink: &mut Sink) {
    let announced = is_announced(clause);
    let is_wording = |token: &Token| {
        token.kind == Kind::Quote
            || announced && token.kind == Kind::Code
            || token.word().starts_with('#')
    };
    let scope = scope(clause, sink);
    for (at, part) in clause.parts.iter().enumerate() {
        if !states_wordings(clause, at) {
            continue;
        }
        for item in items(part.tokens) {
            let Some(index) = item.iter().position(is_wording) else {
                continue;
            };
            // "Avoid 'magic' numbers" is about numbers.
            let modifies = item[index + 1..].iter().any(|token| {
                token.is_content()
                    && token.amount().is_none()
                    && !token.describes()
                    && !nouns::WORDINGS.has(token)
            });
            if !(modifies && clause.negated) {
                demand(clause, part, &item[index].text, &scope, sink);
            }
        }
    }
}

/// Whether the clause says "the word", "the phrase" or the like.
fn is_announced(clause: &Clause) -> bool {
    clause.tokens().any(|token| nouns::WORDINGS.has(token))
}

/// Whether the quotations of the part at `at` are demanded, and not just shown or offered.
fn states_wordings(clause: &Clause, at: usize) -> bool {
    let part = &clause.parts[at];
    let illustrated = clause.parts[..at]
        .iter()
        .rfind(|part| part.role != Role::Example);
    let lists_words = illustrated
        .and_then(Part::head)
        .is_some_and(|head| nouns::WORDINGS.label(head) == Some("word") || head.stem == "phras");
    match part.role {
        Role::Reason => false,
        Role::Example if !clause.negated && !lists_words => false,
        _ => !narrows(part) && (clause.negated || !part.has("or")),
    }
}

fn demand(clause: &Clause, part: &Part, literal: &str, scope: &Scope, sink: &mut Sink) {
    let words = words_of(literal);
    if words.is_empty() {
        return;
    }
    let topic = Topic::Wording(words.join(" "));
    let times = clause
        .tokens()
        .find_map(|token| token.amount().filter(|amount| amount.unit == Some("time")));
    if let Some(range) = times.and_then(|amount| range(clause, amount)) {
        let mut saying = sink.saying(
            scope,
            &format!("asks for \"{literal}\" {}", range.of("time")),
        );
        saying.claim(topic.clone(), Claim::Between(range.least, range.most));
        if range.least > 0 {
            saying.at_least(topic, range.least);
            phrase::require(literal, &words, &mut saying);
        }
        return;
    }
    let replaced = clause.verb_is(&["replace", "change", "convert"])
        && matches!(part.role, Role::Object | Role::Topic);
    let (forbidden, required) = match (replaced, clause.negated) {
        (true, negated) => (!negated, false),
        (false, true) => (times.is_none() && bans_outright(clause), false),
        (false, false) => (false, requires_outright(clause)),
    };
    if forbidden {
        sink.saying(scope, &format!("forbids \"{literal}\""))
            .claim(topic, Claim::FORBIDDEN);
    } else if required {
        let mut saying = sink.saying(scope, &format!("requires \"{literal}\""));
        phrase::require(literal, &words, &mut saying);
        // 'The disclaimer "…"' is a disclaimer too, but one technical term is no jargon.
        let announcer = part
            .tokens
            .windows(2)
            .find(|pair| pair[1].text == literal)
            .and_then(|pair| pair[0].term);
        if let Some(term) =
            announcer.filter(|term| term.family == Family::Element && term.name != "jargon")
        {
            saying.require(term);
        }
    }
}

fn requires_outright(clause: &Clause) -> bool {
    match clause.verb {
        Verb::Missing => false,
        Verb::Other => is_announced(clause) || clause.verb_is(&["call", "greet"]),
        _ => true,
    }
}

/// "Phrases that contain X" is just X, and "X to describe a person" is less.
fn narrows(part: &Part) -> bool {
    let contains = part.lead == "that"
        && part
            .tokens
            .first()
            .is_some_and(|verb| matches!(verb.stem.as_str(), "includ" | "contain" | "mention"));
    part.role == Role::Detail && !contains
}

fn bans_outright(clause: &Clause) -> bool {
    let verb = matches!(clause.verb, Verb::Use | Verb::Include | Verb::Mention)
        || clause.verb_is(&["write"]);
    let qualified = clause.parts.iter().any(|part| {
        narrows(part)
            || part.role == Role::Place && part.tokens.iter().any(|token| token.term.is_some())
    });
    let limited = clause
        .tokens()
        .any(|token| words::EXCESS.has(token) && token.word() != "other");
    let presupposed = clause
        .verb_token
        .is_some_and(|verb| verbs::PRESUPPOSING.has(verb));
    verb && !qualified && !limited && !presupposed
}

/// The subject and the places of a clause, without the parts that hold its quotations.
fn scope(clause: &Clause, sink: &Sink) -> Scope {
    let mut frame = clause.clone();
    frame.parts.retain(|part| {
        let variants = part.head().is_some_and(|head| {
            matches!(
                head.stem.as_str(),
                "variation" | "synonym" | "variant" | "derivativ"
            )
        });
        matches!(part.role, Role::Subject | Role::Place)
            && !variants
            && !part.tokens.iter().any(Token::is_literal)
    });
    sink.scope(&frame, None, Reach::Size)
}
