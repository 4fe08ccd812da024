//! Files a requirement under its own name, and under each more general one.

use super::object::{Name, Object, key};
use super::{LONGEST_NAME, deed, mentions, verb_element};
use crate::demand::{Claim, Topic};
use crate::grammar::{Clause, Role, Verb};
use crate::read::saying::Saying;
use crate::read::scope::Scope;
use crate::read::sink::Sink;
use crate::text::{Token, stem};
use crate::vocabulary::{Family, List, Term, nouns, verbs, words};

pub(super) fn require(clause: &Clause, object: &Object, scope: &Scope, sink: &mut Sink) {
    if clause.verb_token.is_none() && clause.verb != Verb::Include || object.has("or") {
        return;
    }
    let said = clause
        .parts
        .iter()
        .filter(|part| !matches!(part.role, Role::Subject | Role::Reason));
    let said = said
        .flat_map(|part| part.tokens)
        .filter(|token| token.is_content());
    let said: Name = clause.verb_token.into_iter().chain(said).collect();
    let mut saying = sink.quoting(scope, "says", &said);
    require_deed(clause, &mut saying);
    for name in &object.names {
        require_thing(clause, object, name, &mut saying);
    }
    mentions::require(clause, &mut saying);
}

/// What the verb alone asks for: "to compare" is to give a comparison.
fn require_deed(clause: &Clause, saying: &mut Saying) {
    let Some(verb) = clause.verb_token else {
        return;
    };
    if let Some(term) = verb_element(clause) {
        saying.require(term);
    }
    if clause.verb == Verb::Other {
        saying.at_least(Topic::Action(deed(verb).into(), String::new()), 1);
    }
    if let Some(product) = verbs::PRODUCTS.label(verb) {
        saying.at_least(Topic::Presence(stem(product)), 1);
    }
}

fn require_thing(clause: &Clause, object: &Object, name: &[&Token], saying: &mut Saying) {
    let verb = clause.verb_token.map_or("", deed);
    let verb_is = |list: &List| clause.verb_token.is_some_and(|verb| list.has(verb));
    let includes = is_included(clause, object);
    let creates = verb_is(&verbs::CREATING) && !object.is_definite();
    let noun = name.iter().rfind(|token| !nouns::QUALITIES.has(token));
    if let Some(term) = noun.and_then(|noun| noun.term)
        && term.family == Family::Element
        && (includes || creates)
    {
        saying.require(term);
    }

    // "Show your reasoning step by step" is about the reasoning.
    let last = name
        .iter()
        .rposition(|token| !token.describes() || token.term.is_some());
    let name = &name[..last.map_or(name.len(), |at| at + 1)];
    // "Function/const names" picks no functions.
    if includes && object.qualifiers.is_empty() && !object.has("/") {
        saying.claim(Topic::Pick(key(name)), Claim::REQUIRED);
    }
    for key in generalizations(name, &object.qualifiers) {
        // Other readers know when a tone or a language is asked for.
        if Term::named(&key).is_some_and(|term| term.family != Family::Element) {
            continue;
        }
        if includes {
            saying.at_least(Topic::Presence(key.clone()), 1);
        }
        if clause.verb == Verb::Include
            || clause.verb == Verb::Mention && verb != "discuss"
            || object.has("specific")
        {
            saying.at_least(Topic::Naming(key.clone()), 1);
        }
        if includes && object.discussed {
            saying.at_least(Topic::Action("discuss".into(), key), 1);
        } else if !includes || verb_is(&verbs::SPECIFIC) || verb_is(&verbs::PRESUPPOSING) {
            saying.at_least(Topic::Action(verb.into(), key), 1);
        }
    }
}

/// Whether the object ends up in the output, as opposed to being read or worked on.
fn is_included(clause: &Clause, object: &Object) -> bool {
    let has_term = object
        .names
        .iter()
        .flatten()
        .any(|token| token.term.is_some());
    let is_input = object.is_definite()
        && has_term
        && (clause.verb_is(&["follow"]) || words::GIVEN.within(object.tokens).is_some());
    match clause.verb {
        Verb::Use => !is_input,
        Verb::Include | Verb::Prefer => true,
        Verb::Shape => clause.verb_is(&["make"]) && !object.is_definite() && !has_term,
        _ => false,
    }
}

/// The keys of "recent statistics on jobs", "statistics on jobs", "statistics" and so on.
fn generalizations(name: &[&Token], qualifiers: &[Name]) -> Vec<String> {
    let mut keys = Vec::new();
    let starts = (0..name.len()).filter(|start| *start == 0 || name.len() - start <= LONGEST_NAME);
    for start in starts {
        let mut words = name[start..].to_vec();
        keys.push(key(&words));
        for qualifier in qualifiers.iter().take(LONGEST_NAME) {
            words.extend(qualifier);
            keys.push(key(&words));
        }
    }
    keys
}
