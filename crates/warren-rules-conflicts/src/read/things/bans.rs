//! Files a ban under all of its words.

use super::object::{Name, Object, carrier, key};
use super::{deed, verb_element};
use crate::demand::{Claim, Topic};
use crate::grammar::{Clause, Link, Verb};
use crate::read::scope::Scope;
use crate::read::sink::Sink;
use crate::text::stem;
use crate::vocabulary::{nouns, verbs, words};

pub(super) fn forbid(clause: &Clause, object: &Object, scope: &Scope, sink: &mut Sink) {
    let verb = clause.verb_token.map_or("", |token| deed(token));
    if object.names.is_empty() {
        if let Some(token) = clause
            .verb_token
            .filter(|_| object.tokens.is_empty() && object.qualifiers.is_empty())
            && let Some(product) = verbs::PRODUCTS.label(token)
        {
            sink.quoting(scope, "forbids", &[token])
                .forbid(&stem(product));
        }
        if object.tokens.is_empty()
            && object.qualifiers.is_empty()
            && let Some(token) = clause.verb_token.filter(|_| clause.verb == Verb::Other)
        {
            let mut saying = sink.quoting(scope, "forbids", &[token]);
            saying.claim(Topic::Action(verb.into(), String::new()), Claim::FORBIDDEN);
            verb_element(clause).inspect(|term| saying.forbid(term.name));
        }
        return;
    }
    for name in &object.names {
        let mut name: Name = name
            .iter()
            .chain(object.qualifiers.iter().flatten())
            .copied()
            .collect();
        // "Bold formatting" is bold, and "political topics" are politics.
        if let [first, last] = name[..]
            && (first.term.is_some() && nouns::QUALITIES.has(last)
                || carrier(last) == Some("mention"))
        {
            name.pop();
        }
        if name.iter().all(|token| {
            nouns::WHOLE.has(token) && token.stem != "explanation"
                || words::PRONOUNS.has(token)
                || nouns::QUALITIES.has(token)
        }) {
            continue;
        }
        let key = key(&name);
        let element = matches!(name[..], [only] if only.term.is_some());
        let includes = matches!(clause.verb, Verb::Use | Verb::Include)
            && (!clause
                .verb_token
                .is_some_and(|verb| verbs::SPECIFIC.has(verb))
                || element);
        if clause.link == Link::Rival && !element && clause.verb == Verb::Use {
            // "Constants instead of functions" is no ban on every function.
            sink.quoting(scope, "rejects", &name)
                .claim(Topic::Pick(key), Claim::FORBIDDEN);
        } else if object.discussed {
            sink.quoting(scope, "forbids mentioning", &name)
                .claim(Topic::Mention(key), Claim::FORBIDDEN);
        } else if includes
            || clause.verb_is(&["make"])
            || clause.verb_is(&["write", "ask"]) && element
        {
            let mut saying = sink.quoting(scope, "forbids", &name);
            saying.forbid(&key);
            if clause.verb == Verb::Include && name.len() > 1 {
                saying.claim(Topic::Mention(key), Claim::FORBIDDEN);
            }
        } else if let Some(token) = clause.verb_token {
            name.insert(0, token);
            sink.quoting(scope, "forbids", &name)
                .claim(Topic::Action(verb.into(), key), Claim::FORBIDDEN);
        }
    }
}
