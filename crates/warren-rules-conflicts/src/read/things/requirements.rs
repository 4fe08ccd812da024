//! Files a requirement under its own name, and under each more general one.

use super::object::{Name, Object, is_adjective, key, name};
use super::{deed, verb_element};
use crate::demand::{Claim, Topic};
use crate::grammar::{Clause, Part, Role, Verb};
use crate::read::scope::Scope;
use crate::read::sink::{Saying, Sink};
use crate::text::{Token, stem};
use crate::vocabulary::{Family, Term, nouns, verbs};

/// The most words of a ban that a longer requirement can match.
const LONGEST_NAME: usize = 4;

pub(super) fn require(clause: &Clause, object: &Object, scope: &Scope, sink: &mut Sink) {
    let Some(verb) = clause
        .verb_token
        .map(deed)
        .or((clause.verb == Verb::Include).then_some(""))
    else {
        return;
    };
    if object.tokens.iter().any(|token| token.word() == "or") {
        return;
    }
    let all: Name = clause
        .verb_token
        .into_iter()
        .chain(
            clause
                .parts
                .iter()
                .filter(|part| !matches!(part.role, Role::Subject | Role::Reason))
                .flat_map(|part| part.tokens)
                .filter(|token| token.is_content()),
        )
        .collect();
    let mut saying = sink.quoting(scope, "says", &all);
    if let Some(term) = verb_element(clause) {
        saying.require(term);
    }
    if clause.verb == Verb::Other {
        saying.at_least(Topic::Action(verb.into(), String::new()), 1);
    }
    if let Some(product) = clause
        .verb_token
        .and_then(|verb| verbs::PRODUCTS.label(verb))
    {
        saying.at_least(Topic::Presence(stem(product)), 1);
    }
    let indefinite = !object.tokens.first().is_some_and(|first| {
        matches!(
            first.word(),
            "the" | "all" | "each" | "every" | "your" | "it"
        )
    });
    let includes = matches!(clause.verb, Verb::Use | Verb::Include | Verb::Prefer)
        || clause.verb_is(&["make"])
            && indefinite
            && object
                .names
                .iter()
                .flatten()
                .all(|token| token.term.is_none());
    for name in &object.names {
        let noun = name.iter().rfind(|token| !nouns::QUALITIES.has(token));
        // "Show your reasoning step by step" is about the reasoning.
        let name = &name[..name
            .iter()
            .rposition(|token| !token.describes() || token.term.is_some())
            .map_or(name.len(), |at| at + 1)];
        let creates =
            clause.verb_is(&["write", "make", "create", "generate", "list", "ask"]) && indefinite;
        if let Some(term) = noun
            .and_then(|noun| noun.term)
            .filter(|term| term.family == Family::Element && (includes || creates))
        {
            saying.require(term);
        }
        if includes && object.qualifiers.is_empty() {
            saying.claim(Topic::Pick(key(name)), Claim::REQUIRED);
        }
        for key in generalizations(name, &object.qualifiers) {
            let topic = if includes {
                Topic::Presence(key.clone())
            } else {
                Topic::Action(verb.into(), key.clone())
            };
            // Other readers know when a tone or a language is asked for.
            if Term::named(&key).is_none_or(|term| term.family == Family::Element) {
                saying.at_least(topic, 1);
            }
            if includes && object.discussed {
                saying.at_least(Topic::Action("discuss".into(), key), 1);
            } else if includes
                && clause
                    .verb_token
                    .is_some_and(|verb| verbs::SPECIFIC.has(verb))
            {
                saying.at_least(Topic::Action(verb.into(), key), 1);
            }
        }
    }
    let about = |part: &Part| part.role == Role::Topic && part.lead != "of";
    if clause.verb.talks() || clause.verb == Verb::Include {
        let spoken_of = |part: &&Part| {
            part.role != Role::Subject
                && part.role != Role::Reason
                && !(part.role == Role::Place && part.lead == "in")
                && !part.has("or")
        };
        let words: Name = clause
            .parts
            .iter()
            .filter(spoken_of)
            .flat_map(|part| name(part.tokens))
            .collect();
        mentions(&words, &mut saying);
    } else if clause.verb == Verb::Shape {
        clause
            .parts
            .iter()
            .filter(|part| about(part))
            .for_each(|part| mentions(&name(part.tokens), &mut saying));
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

fn mentions(words: &[&Token], saying: &mut Saying) {
    for length in 1..=LONGEST_NAME {
        words
            .windows(length)
            .for_each(|run| saying.at_least(Topic::Mention(key(run)), 1));
    }
    // "Economic and social impacts" has "economic impacts".
    for run in (3..=LONGEST_NAME).flat_map(|length| words.windows(length)) {
        if is_adjective(run[0]) && is_adjective(run[1]) {
            saying.at_least(Topic::Mention(key(run[..1].iter().chain(&run[2..]))), 1);
        }
    }
    if words.len() > LONGEST_NAME {
        saying.at_least(Topic::Mention(key(words)), 1);
    }
}
