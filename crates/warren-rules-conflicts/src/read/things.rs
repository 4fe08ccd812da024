//! Requiring and forbidding anything that is named: "cite sources", "never mention prices".
//!
//! A ban is filed under all of its words, and a requirement under each more general name too. So
//! "no statistics" meets "use recent statistics", and "no outdated statistics" does not.

use super::scope::{self, Reach, Scope};
use super::sink::{Saying, Sink};
use crate::demand::{Claim, Topic};
use crate::grammar::{Clause, Link, Part, Role, Verb, items};
use crate::text::{Bound, Kind, Token, stem};
use crate::vocabulary::{Family, Term, nouns, verbs, words};

/// The most words of a ban that a longer requirement can match.
const LONGEST_NAME: usize = 4;

type Name<'a> = Vec<&'a Token>;

/// The object of a clause.
struct Object<'a> {
    /// The members of its enumeration.
    names: Vec<Name<'a>>,
    /// The phrases after it that narrow it.
    qualifiers: Vec<Name<'a>>,
    /// Whether it is a subject matter, as in "include a discussion of prices".
    discussed: bool,
    tokens: &'a [Token],
}

pub(super) fn read(clause: &Clause, sink: &mut Sink) {
    if clause.verb_token.is_none() && matches!(clause.verb, Verb::Missing | Verb::Be)
        || scope::is_about_excess(clause)
    {
        return;
    }
    let at = object_position(clause);
    let mut frame = clause.clone();
    frame.parts.retain(|part| {
        part.role == Role::Subject
            || part.role == Role::Place && Scope::of_words(part.tokens).is_whole()
    });
    let scope = sink.scope(&frame, None, Reach::Style);
    let object = object(clause, at);
    let capped = |token: &Token| {
        token.amount().is_some_and(|amount| {
            clause.negated || matches!(amount.bound, Bound::AtMost | Bound::Under)
        })
    };
    if object
        .tokens
        .iter()
        .any(|token| token.kind == Kind::Quote || capped(token))
    {
        return;
    }
    if clause.negated {
        forbid(clause, &object, &scope, sink);
    } else {
        require(clause, &object, &scope, sink);
    }
}

fn object_position(clause: &Clause) -> Option<usize> {
    // In "support your claims with statistics", the statistics are what is included.
    let with = clause.parts.iter().position(|part| part.lead == "with");
    let supplied = with.filter(|_| clause.verb_is(&["support", "back", "illustrate", "infuse"]));
    supplied.or(clause
        .parts
        .iter()
        .position(|part| part.role == Role::Object))
}

fn object<'a>(clause: &Clause<'a>, position: Option<usize>) -> Object<'a> {
    // "Do not name the hero" allows talking about the hero.
    let keeps_anonymous =
        clause.verb_is(&["name"]) && position.is_some_and(|at| clause.parts[at].has("the"));
    let mut discussed = clause.verb == Verb::Mention && !keeps_anonymous;
    // "Focus only on prices" and "use lots of slang" have their object after the preposition.
    let hollow = |at: &usize| {
        clause.parts[*at].head().is_none()
            && clause
                .parts
                .get(at + 1)
                .is_some_and(|next| next.role == Role::Topic)
    };
    let mut at = position.map(|at| at + usize::from(hollow(&at)));
    while let Some(current) = at
        && let Some(kind) = clause.parts[current].head().and_then(carrier)
        && clause
            .parts
            .get(current + 1)
            .is_some_and(|next| next.role == Role::Topic || next.lead == "to" && kind == "mention")
        && !(clause.negated
            && name(clause.parts[current].tokens)
                .iter()
                .any(|token| carrier(token).is_none()))
    {
        discussed |= kind == "mention";
        at = Some(current + 1);
    }
    let tokens = at.map_or(&[][..], |at| clause.parts[at].tokens);
    let narrows = |(index, part): &(usize, &Part)| {
        at.is_none_or(|at| *index > at)
            && match part.role {
                Role::Place => {
                    !Scope::of_words(part.tokens).is_whole()
                        || part.tokens.iter().any(|token| token.term.is_some())
                }
                Role::Topic | Role::Detail => true,
                _ => false,
            }
    };
    let qualifiers = clause
        .parts
        .iter()
        .enumerate()
        .filter(narrows)
        .map(|(_, part)| name(part.tokens));
    let mut names: Vec<_> = items(tokens)
        .map(name)
        .filter(|name| !name.is_empty())
        .collect();
    share_words(&mut names, clause.negated);
    Object {
        names,
        qualifiers: qualifiers.filter(|name| !name.is_empty()).collect(),
        discussed,
        tokens,
    }
}

fn carrier(token: &Token) -> Option<&'static str> {
    nouns::CARRIERS.label(token)
}

fn name(tokens: &[Token]) -> Name<'_> {
    tokens
        .iter()
        .filter(|token| {
            token.is_content()
                && token
                    .amount()
                    .is_none_or(|amount| amount.unit.is_some() || amount.number > 20)
        })
        .collect()
}

fn is_adjective(token: &Token) -> bool {
    token.describes()
        || token.term.is_some_and(|term| term.family == Family::Tone)
        || ["al", "ic"]
            .iter()
            .any(|ending| token.word().ends_with(ending))
}

/// Completes "*negative* or rude language" and, in a ban, "outdated facts or *figures*".
fn share_words(names: &mut [Name], negated: bool) {
    if let [others @ .., last] = names
        && let [_, .., noun] = last[..]
    {
        others
            .iter_mut()
            .filter(|name| name.iter().all(|token| is_adjective(token)))
            .for_each(|name| name.push(noun));
    }
    if negated
        && let [first, second] = names
        && second.len() == 1
        && !second[0].text.contains(' ')
        && first.last().is_some_and(|noun| !nouns::QUALITIES.has(noun))
        && first.len() > 1
        && first.last().map(|noun| &noun.stem) != Some(&second[0].stem)
    {
        second.splice(..0, first[..first.len() - 1].iter().copied());
    }
}

fn key<'a>(tokens: impl IntoIterator<Item = &'a &'a Token>) -> String {
    scope::sorted(tokens.into_iter().map(|token| scope::key(token)))
}

fn deed(verb: &Token) -> &str {
    verbs::SYNONYMS.label(verb).unwrap_or(&verb.stem)
}

/// The element that the verb itself names, as "cite" does.
fn verb_element(clause: &Clause) -> Option<Term> {
    Term::named(verbs::ELEMENTS.label(clause.verb_token?)?)
}

fn forbid(clause: &Clause, object: &Object, scope: &Scope, sink: &mut Sink) {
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

fn require(clause: &Clause, object: &Object, scope: &Scope, sink: &mut Sink) {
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
