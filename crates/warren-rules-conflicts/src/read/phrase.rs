//! What comes with a required phrase.

use super::saying::Saying;
use super::scope;
use crate::demand::Topic;
use crate::text::stem;
use crate::vocabulary::{Term, nouns};

/// The most words of a ban that are looked for inside a longer required phrase.
const LONGEST_RUN: usize = 5;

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
pub(super) fn require(literal: &str, words: &[String], saying: &mut Saying) {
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
    let ends_sentence = |mark| {
        literal
            .split(' ')
            .any(|word| word.len() > 1 && word.ends_with(mark))
    };
    let features = [
        ("commas", literal.contains(", ")),
        ("exclamation marks", ends_sentence('!')),
        ("questions", ends_sentence('?')),
        ("hashtags", literal.starts_with('#')),
        (
            "greetings",
            words.len() > 1 && matches!(words[0].as_str(), "dear" | "hi" | "hello"),
        ),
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
