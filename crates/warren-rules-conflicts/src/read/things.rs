//! Requiring and forbidding anything that is named: "cite sources", "never mention prices".
//!
//! A ban is filed under all of its words, and a requirement under each more general name too. So
//! "no statistics" meets "use recent statistics", and "no outdated statistics" does not.

use super::scope::{self, Focus, Reach, Scope};
use super::sink::{Saying, Sink};
use crate::demand::{Claim, Topic};
use crate::grammar::{Clause, Part, Role, Verb, items};
use crate::text::{Bound, Kind, Token};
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
    if matches!(clause.verb, Verb::Missing | Verb::Be) || scope::is_about_excess(clause) {
        return;
    }
    let at = object_position(clause);
    let mut frame = clause.clone();
    frame.parts.retain(|part| {
        part.role == Role::Subject
            || part.role == Role::Place && Scope::of_words(part.tokens).is_whole()
    });
    let scope = sink.scope(&frame, None::<Focus>, Reach::Style);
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
    let mut discussed = clause.verb == Verb::Mention;
    let mut at = position;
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

/// Completes "*negative* or rude language" and, in a ban, "outdated facts or *figures*".
fn share_words(names: &mut [Name], negated: bool) {
    let is_adjective = |token: &Token| {
        token.describes()
            || token.term.is_some_and(|term| term.family == Family::Tone)
            || token.word().ends_with("al")
    };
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
        && first.len() > 1
        && first.last().map(|noun| &noun.stem) != Some(&second[0].stem)
    {
        second.splice(..0, first[..first.len() - 1].iter().copied());
    }
}

fn key<'a>(tokens: impl IntoIterator<Item = &'a &'a Token>) -> String {
    scope::sorted(tokens.into_iter().map(|token| scope::key(token)))
}

fn says(verb: &str, tokens: &[&Token]) -> String {
    let words: Vec<_> = tokens.iter().map(|token| token.text.as_str()).collect();
    format!("{verb} \"{}\"", words.join(" "))
}

/// The element that the verb itself names, as "cite" does.
fn verb_element(clause: &Clause) -> Option<Term> {
    Term::named(verbs::ELEMENTS.label(clause.verb_token?)?)
}

fn forbid(clause: &Clause, object: &Object, scope: &Scope, sink: &mut Sink) {
    let verb = clause.verb_token.map_or("", |token| token.stem.as_str());
    if object.names.is_empty() {
        if object.tokens.is_empty()
            && object.qualifiers.is_empty()
            && let Some(token) = clause.verb_token.filter(|_| clause.verb == Verb::Other)
        {
            let mut saying = sink.saying(scope, &says("says not to", &[token]));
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
            nouns::WHOLE.has(token) || words::PRONOUNS.has(token) || nouns::QUALITIES.has(token)
        }) {
            continue;
        }
        let key = key(&name);
        let includes = matches!(clause.verb, Verb::Use | Verb::Include)
            && !clause.verb_is(&["repeat", "follow", "put", "place"]);
        if object.discussed {
            sink.saying(scope, &says("forbids mentioning", &name))
                .claim(Topic::Mention(key), Claim::FORBIDDEN);
        } else if includes
            || clause.verb_is(&["make", "write"])
                && matches!(name[..], [only] if only.term.is_some())
        {
            let mut saying = sink.saying(scope, &says("forbids", &name));
            saying.forbid(&key);
            if clause.verb == Verb::Include && name.len() > 1 {
                saying.claim(Topic::Mention(key), Claim::FORBIDDEN);
            }
        } else if let Some(token) = clause.verb_token {
            name.insert(0, token);
            sink.saying(scope, &says("says not to", &name))
                .claim(Topic::Action(verb.into(), key), Claim::FORBIDDEN);
        }
    }
}

fn require(clause: &Clause, object: &Object, scope: &Scope, sink: &mut Sink) {
    let Some(verb) = clause
        .verb_token
        .map(|token| token.stem.as_str())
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
    let mut saying = sink.saying(scope, &says("says to", &all));
    if let Some(term) = verb_element(clause) {
        saying.require(term);
    }
    if clause.verb == Verb::Other {
        saying.at_least(Topic::Action(verb.into(), String::new()), 1);
    }
    let includes = matches!(clause.verb, Verb::Use | Verb::Include | Verb::Prefer);
    for name in &object.names {
        let noun = name.iter().rfind(|token| !nouns::QUALITIES.has(token));
        let definite = object
            .tokens
            .first()
            .is_some_and(|first| matches!(first.word(), "the" | "all" | "each" | "every"));
        let creates = clause.verb_is(&["write", "make", "create", "generate", "list"]) && !definite;
        if let Some(term) = noun
            .and_then(|noun| noun.term)
            .filter(|term| term.family == Family::Element && (includes || creates))
        {
            saying.require(term);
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
            if clause.verb == Verb::Include && clause.verb_is(&["repeat", "put", "place"]) {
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
    if words.len() > LONGEST_NAME {
        saying.at_least(Topic::Mention(key(words)), 1);
    }
}
