//! Files a ban under all of its words.

use super::object::{Name, Object, carrier, key};
use super::{deed, verb_element};
use crate::demand::{Claim, Topic};
use crate::grammar::{Clause, Link, Verb};
use crate::read::scope::Scope;
use crate::read::sink::Sink;
use crate::text::{Token, stem};
use crate::vocabulary::{List, nouns, verbs, words};

pub(super) fn forbid(clause: &Clause, object: &Object, scope: &Scope, sink: &mut Sink) {
    if object.tokens.is_empty() && object.qualifiers.is_empty() {
        return forbid_deed(clause, scope, sink);
    }
    for name in &object.names {
        let qualifiers = object.qualifiers.iter().flatten();
        let mut name: Name = name.iter().chain(qualifiers).copied().collect();
        // "Bold formatting" is bold, and "political topics" are politics.
        if let [first, last] = name[..]
            && (first.term.is_some() && nouns::QUALITIES.has(last)
                || carrier(last) == Some("mention"))
        {
            name.pop();
        }
        if !name.iter().all(|token| is_vague(token)) {
            forbid_thing(clause, object, name, scope, sink);
        }
    }
}

/// "Do not speculate".
fn forbid_deed(clause: &Clause, scope: &Scope, sink: &mut Sink) {
    let Some(verb) = clause.verb_token else {
        return;
    };
    let mut saying = sink.quoting(scope, "forbids", &[verb]);
    if let Some(product) = verbs::PRODUCTS.label(verb) {
        saying.forbid(&stem(product));
    }
    if clause.verb == Verb::Other {
        saying.claim(
            Topic::Action(deed(verb).into(), String::new()),
            Claim::FORBIDDEN,
        );
        if let Some(term) = verb_element(clause) {
            saying.forbid(term.name);
        }
    }
}

fn forbid_thing<'a>(
    clause: &Clause<'a>,
    object: &Object,
    mut name: Name<'a>,
    scope: &Scope,
    sink: &mut Sink,
) {
    let key = key(&name);
    let element = matches!(name[..], [only] if only.term.is_some());
    let verb_is = |list: &List| clause.verb_token.is_some_and(|verb| list.has(verb));
    let includes = matches!(clause.verb, Verb::Use | Verb::Include)
        && !verb_is(&verbs::PRESUPPOSING)
        && (element || !verb_is(&verbs::SPECIFIC));
    let creates = clause.verb == Verb::Shape && clause.verb_is(&["make"])
        || element && clause.verb_is(&["write", "ask", "express"]);
    let by_name = object
        .tokens
        .iter()
        .any(|token| matches!(token.word(), "specific" | "particular"));

    if clause.link == Link::Rival && !element && clause.verb == Verb::Use {
        // "Constants instead of functions" is no ban on every function.
        sink.quoting(scope, "rejects", &name)
            .claim(Topic::Pick(key), Claim::FORBIDDEN);
    } else if object.discussed && by_name {
        sink.quoting(scope, "forbids naming", &name)
            .claim(Topic::Naming(key), Claim::FORBIDDEN);
    } else if object.discussed {
        sink.quoting(scope, "forbids mentioning", &name)
            .claim(Topic::Mention(key), Claim::FORBIDDEN);
    } else if includes || creates {
        let mut saying = sink.quoting(scope, "forbids", &name);
        saying.forbid(&key);
        let is_matter = name.len() > 1 || name[0].term.is_some_and(|term| term.set == "side");
        if clause.verb == Verb::Include && is_matter {
            saying.claim(Topic::Mention(key), Claim::FORBIDDEN);
        }
    } else if let Some(verb) = clause.verb_token {
        name.insert(0, verb);
        sink.quoting(scope, "forbids", &name)
            .claim(Topic::Action(deed(verb).into(), key), Claim::FORBIDDEN);
    }
}

/// Whether the word could stand for any output, as "content" or "it" can.
fn is_vague(token: &Token) -> bool {
    nouns::WHOLE.has(token) && token.stem != "explanation"
        || words::PRONOUNS.has(token)
        || nouns::QUALITIES.has(token)
}
