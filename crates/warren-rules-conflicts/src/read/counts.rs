//! How many of a thing, which is named by the words after the number: "three examples".

use super::range::Range;
use super::scope::{self, Focus, Reach, Scope};
use super::sink::Sink;
use crate::demand::{Claim, Topic};
use crate::grammar::{Clause, Role, Verb};
use crate::text::Token;
use crate::vocabulary::words;

pub(super) fn read(clause: &Clause, focus: Focus, range: Range, sink: &mut Sink) {
    let (before, after) = clause.parts[focus.part].tokens.split_at(focus.token);
    // "Python 3 features" counts nothing.
    let is_version = before
        .last()
        .is_some_and(|last| last.is_content() && last.word() != "top");
    let item = after[1..]
        .split(Token::separates_items)
        .next()
        .unwrap_or_default();
    let name: Vec<_> = item
        .iter()
        .filter(|token| token.is_content() && !words::ENUMERATING.has(token))
        .collect();
    let Some(noun) = name
        .last()
        .filter(|_| !is_version && clause.verb != Verb::Missing)
    else {
        return;
    };

    let scope = scope(clause, focus, sink);
    let words: Vec<_> = name.iter().map(|token| token.text.as_str()).collect();
    let mut saying = sink.saying(
        &scope,
        &format!("asks for {} {}", range.wording, words.join(" ")),
    );
    let topic = Topic::Count(scope::sorted(name.iter().map(|token| scope::key(token))));
    saying.claim(topic, Claim::Between(range.least, range.most));
    if range.least > 0 && (noun.term.is_some() || clause.verb != Verb::Use) {
        saying.at_least(Topic::Count(scope::key(noun).into()), range.least);
    }
}

/// All of the clause but the counted thing itself, and the "list of" that may introduce it.
fn scope(clause: &Clause, focus: Focus, sink: &Sink) -> Scope {
    let tokens = clause.parts[focus.part].tokens;
    let length = tokens[focus.token + 1..]
        .iter()
        .take_while(|token| !token.separates_items())
        .count();
    let mut frame = clause.clone();
    frame.verb = Verb::Include;
    frame.parts[focus.part].tokens = &tokens[focus.token + length..][..1];
    for part in &mut frame.parts[..focus.part] {
        part.remark |= part.has("list");
    }
    let mut scope = sink.scope(&frame, Some(Focus { token: 0, ..focus }), Reach::Size);
    for part in &clause.parts[focus.part + 1..] {
        if part.role == Role::Detail {
            scope.words.extend(Scope::of_words(part.tokens).words);
        }
    }
    scope
}
