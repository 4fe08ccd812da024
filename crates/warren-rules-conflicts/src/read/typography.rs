//! Indentation and capitals, which are asked for with a verb of their own.

use super::scope::Reach;
use super::sink::Sink;
use crate::demand::{Claim, Topic};
use crate::grammar::{Clause, Part, Role};
use crate::text::Token;
use crate::vocabulary::nouns;

pub(super) fn read(clause: &Clause, sink: &mut Sink) {
    indentation(clause, sink);
    capitals(clause, sink);
}

fn indentation(clause: &Clause, sink: &mut Sink) {
    let indents = |token: &Token| token.stem.starts_with("indent");
    let unit = |token: &Token| matches!(token.word(), "tab" | "tabs" | "space" | "spaces");
    if clause.negated
        || !clause
            .verb_token
            .into_iter()
            .chain(clause.tokens())
            .any(indents)
    {
        return;
    }
    let mut scope = sink.scope(clause, None, Reach::Style);
    scope.words.retain(|(stem, _)| {
        !(stem.starts_with("indent")
            || stem == "tab"
            || stem == "spac"
            || stem.parse::<u8>().is_ok()
            || matches!(stem.as_str(), "two" | "four" | "cod"))
    });
    for token in clause.tokens().filter(|token| unit(token)) {
        let name = if token.stem == "tab" {
            "tabs"
        } else {
            "spaces"
        };
        sink.saying(&scope, &format!("indents with {name}"))
            .claim(Topic::Choice("indentation"), Claim::Is(name.into()));
    }
}

/// "Do not capitalize anything".
fn capitals(clause: &Clause, sink: &mut Sink) {
    let mut objects = clause
        .parts
        .iter()
        .filter(|part| part.role == Role::Object)
        .filter_map(Part::head);
    let everything = objects.any(|head| matches!(head.stem.as_str(), "letter" | "word" | "anyth"));
    if clause.negated && clause.verb_is(&["capitalize"]) && everything {
        let mut frame = clause.clone();
        frame
            .parts
            .iter_mut()
            .filter(|part| part.role == Role::Object)
            .for_each(|part| {
                part.tokens = &part.tokens[..part
                    .tokens
                    .iter()
                    .take_while(|token| !nouns::QUALITIES.has(token) && token.word() != "anything")
                    .count()];
            });
        let scope = sink.scope(&frame, None, Reach::Style);
        sink.saying(&scope, "forbids capital letters")
            .forbid("capital letters");
    }
}
