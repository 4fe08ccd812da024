//! Finds where sentences end.

use std::ops::Range;

use super::fold::{alone, fold};
use super::{Token, TokenKind, lex};
use crate::lexicon::{self, Class, Role};

/// Longer sentences are not read. This bounds all work that is more than linear in a sentence.
const MOST_BYTES: usize = 8 * 1024;

pub(crate) struct Sentence {
    pub(crate) span: Range<usize>,
    pub(crate) tokens: Vec<Token>,
    /// The same with no phrase or amount folded.
    pub(crate) words: Vec<Token>,
}

pub(crate) fn sentences(text: &str) -> impl Iterator<Item = Sentence> {
    let mut words = lex(text).peekable();
    let mut run: Vec<Token> = Vec::new();
    std::iter::from_fn(move || {
        while let Some(word) = words.next() {
            let start = run.first().map_or(word.start, |first| first.start);
            let fits = word.end - start <= MOST_BYTES;
            if run.is_empty() && word.role == Role::Stop {
                continue;
            } else if run.is_empty() || fits && !word.is_mark('.') {
                run.push(word);
            }
            if words
                .peek()
                .is_none_or(|next| ends_between(text, &word, next))
            {
                let sentence = fits.then(|| Sentence {
                    span: with_emphasis(text, start..word.end),
                    tokens: fold(text, &run),
                    words: run.iter().map(|&it| alone(it)).collect(),
                });
                run.clear();
                if sentence.is_some() {
                    return sentence;
                }
            }
        }
        None
    })
}

fn ends_between(text: &str, last: &Token, next: &Token) -> bool {
    let capital = || text[next.start..].starts_with(char::is_uppercase);
    let opens = || {
        let sense = lexicon::sense(next.id).unwrap_or(next.sense);
        capital()
            && (next.determined || sense.is(Class::Verb) || sense.role(next.form) != Role::None)
    };
    if last.is_mark('.') || last.is_mark('?') {
        let shortened = ["e.g", "i.e", "vs", "approx", "Dr", "Mr", "Ms", "Mrs"];
        let abbreviated = shortened.iter().any(|short| {
            let before = text[..last.start].strip_suffix(short);
            before.is_some_and(|before| !before.ends_with(char::is_alphabetic))
        });
        return !abbreviated && !next.is_mark(',');
    }
    if last.kind == TokenKind::Quote && capital() {
        let mut quoted = text[..last.end].chars().rev().skip(1);
        if matches!(quoted.next(), Some('.' | '!' | '?')) {
            return true;
        }
    }
    let gap = text.get(last.end..next.start).unwrap_or_default();
    gap != " "
        && gap.split_once('\n').is_some_and(|(_, line)| {
            let bullet = line.trim_start().starts_with(['*', '•']) || next.is_mark('—');
            let numbered = next.is_amount() && text[next.end..].starts_with(['.', ')']);
            bullet && !line.ends_with('*') || numbered || line.contains('\n') || opens()
        })
}

fn with_emphasis(text: &str, span: Range<usize>) -> Range<usize> {
    let start = text[..span.start].trim_end_matches(['*', '_']).len();
    start..text.len() - text[span.end..].trim_start_matches(['*', '_']).len()
}
