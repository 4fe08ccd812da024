//! Exact words and phrases: which must occur, which must not, and how often.

use super::range::range;
use super::scope::{self, Reach, Scope};
use super::sink::{Saying, Sink};
use crate::demand::{Claim, Topic};
use crate::grammar::{Clause, Part, Role, Verb, items};
use crate::text::{Kind, Token, stem};
use crate::vocabulary::{Term, nouns, words};

/// The most words of a ban that are looked for inside a longer required phrase.
const LONGEST_RUN: usize = 5;

pub(super) fn read(clause: &Clause, sink: &mut Sink) {
    let announced = clause.tokens().any(|token| nouns::WORDINGS.has(token));
    let is_wording = |token: &Token| {
        token.kind == Kind::Quote
            || announced && token.kind == Kind::Code
            || token.word().starts_with('#')
    };
    let times = clause
        .tokens()
        .find_map(|token| token.amount().filter(|amount| amount.unit == Some("time")));
    let scope = scope(clause, sink);
    let replaces = clause.verb_is(&["replace", "change", "convert"]);
    for (at, part) in clause.parts.iter().enumerate() {
        let illustrates = part.role == Role::Example
            && !(clause.negated
                || clause.parts[..at]
                    .iter()
                    .rfind(|part| part.role != Role::Example)
                    .and_then(|part| part.head())
                    .is_some_and(|head| {
                        nouns::WORDINGS.label(head) == Some("word") || head.stem == "phras"
                    }));
        if illustrates
            || part.role == Role::Reason
            || narrows(part)
            || part.has("or") && !clause.negated
        {
            continue;
        }
        for item in items(part.tokens) {
            let Some(index) = item.iter().position(is_wording) else {
                continue;
            };
            let literal = &item[index].text;
            let words = words_of(literal);
            // "Avoid 'magic' numbers" is about numbers.
            let modifies = item[index + 1..].iter().any(|token| {
                token.is_content()
                    && token.amount().is_none()
                    && !token.describes()
                    && !nouns::WORDINGS.has(token)
            });
            if words.is_empty() || modifies && clause.negated {
                continue;
            }
            let topic = Topic::Wording(words.join(" "));
            if let Some(range) = times.and_then(|amount| range(clause, amount)) {
                let mut saying = sink.saying(
                    &scope,
                    &format!("asks for \"{literal}\" {}", range.of("time")),
                );
                saying.claim(topic.clone(), Claim::Between(range.least, range.most));
                if range.least > 0 {
                    saying.at_least(topic, range.least);
                    require(literal, &words, &mut saying);
                }
            } else if replaces && part.role == Role::Object {
                if !clause.negated {
                    sink.saying(&scope, &format!("forbids \"{literal}\""))
                        .claim(topic, Claim::FORBIDDEN);
                }
            } else if !clause.negated {
                if clause.verb != Verb::Missing
                    && (clause.verb != Verb::Other
                        || announced
                        || clause.verb_is(&["call", "greet"]))
                {
                    require(
                        literal,
                        &words,
                        &mut sink.saying(&scope, &format!("requires \"{literal}\"")),
                    );
                }
            } else if times.is_none() && bans_outright(clause) {
                sink.saying(&scope, &format!("forbids \"{literal}\""))
                    .claim(topic, Claim::FORBIDDEN);
            }
        }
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
    verb && !qualified && !limited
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

pub(super) fn words_of(literal: &str) -> Vec<String> {
    let words =
        literal.split(|c: char| !c.is_alphanumeric() && !matches!(c, '\'' | '’' | '.' | '_'));
    let words = words
        .map(|word| word.trim_matches(['\'', '’', '.', '_']))
        .filter(|word| !word.is_empty());
    words
        .map(|word| word.to_lowercase().replace('’', "'"))
        .collect()
}

/// A required phrase brings its words, its subjects and its punctuation with it.
fn require(literal: &str, words: &[String], saying: &mut Saying) {
    saying.at_least(Topic::Wording(words.join(" ")), 1);
    let stems: Vec<_> = words.iter().map(|word| stem(word)).collect();
    for length in 1..=LONGEST_RUN {
        for run in words.windows(length).filter(|run| run.len() < words.len()) {
            saying.at_least(Topic::Wording(run.join(" ")), 1);
        }
        for run in stems.windows(length).filter(|_| length <= 3) {
            saying.at_least(
                Topic::Mention(scope::sorted(run.iter().map(String::as_str))),
                1,
            );
        }
    }
    let contracted = |word: &String| {
        ["n't", "'re", "'ll", "'ve", "'m"]
            .iter()
            .any(|ending| word.ends_with(ending))
            || matches!(word.as_str(), "it's" | "let's" | "that's")
    };
    let has = |pronouns: &[&str]| {
        words.len() > 1 && words.iter().any(|word| pronouns.contains(&word.as_str()))
    };
    let features = [
        ("commas", literal.contains(", ")),
        ("exclamation marks", literal.contains('!')),
        ("questions", literal.contains('?')),
        ("hashtags", literal.starts_with('#')),
        ("slang", has(&nouns::SLANG)),
        ("contractions", words.iter().any(contracted)),
        (
            "the first person",
            has(&["i", "my", "me", "we", "our", "i'm"]),
        ),
        ("the second person", has(&["you", "your"])),
    ];
    for term in features
        .into_iter()
        .filter(|(_, present)| *present)
        .filter_map(|(name, _)| Term::named(name))
    {
        saying.at_least(Topic::Presence(term.name.into()), 1);
    }
}
