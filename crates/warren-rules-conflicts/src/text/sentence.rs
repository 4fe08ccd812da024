//! Finds where sentences end.

use std::ops::Range;

use super::tokenize::tokenize;
use super::{Kind, Token, amount};
use crate::vocabulary::{Term, verbs, words};

/// Longer sentences are not read. This bounds all work that is more than linear in a sentence.
const MOST_TOKENS: usize = 120;
const MOST_BYTES: usize = 2000;

pub(crate) struct Sentence {
    pub(crate) span: Range<usize>,
    pub(crate) tokens: Vec<Token>,
}

pub(crate) fn sentences(text: &str) -> impl Iterator<Item = Sentence> {
    let mut tokens = tokenize(text).peekable();
    let runs = std::iter::from_fn(move || {
        tokens.peek()?;
        let mut run = Vec::new();
        while let Some(token) = tokens.next() {
            let ends = tokens
                .peek()
                .is_none_or(|next| ends_between(text, &token, next));
            // One token past the limit shows that the sentence is too long.
            if run.len() <= MOST_TOKENS && (!run.is_empty() || can_open(&token)) {
                run.push(token);
            }
            if ends {
                break;
            }
        }
        Some(run)
    });
    runs.filter_map(|run| sentence(text, run))
}

fn can_open(token: &Token) -> bool {
    token.kind != Kind::Mark || "❌<>≤≥~".contains(token.word())
}

fn ends_between(text: &str, last: &Token, next: &Token) -> bool {
    let gap = text.get(last.span.end..next.span.start).unwrap_or_default();
    let capital = text[next.span.start..].starts_with(char::is_uppercase);
    let opens = || capital && (verbs::is_command(next) || words::SENTENCE_OPENERS.has(next));
    match (last.kind, last.word()) {
        (Kind::Mark, "." | "?") => {
            let abbreviated = [
                "e.g", "i.e", "vs", "approx", "max", "min", "Dr", "Mr", "Ms", "Mrs",
            ]
            .iter()
            .any(|short| {
                let before = text[..last.span.start].strip_suffix(short);
                before.is_some_and(|before| !before.ends_with(char::is_alphabetic))
            });
            !abbreviated && next.word() != "," || opens()
        }
        (Kind::Quote, _) if last.text.ends_with(['.', '!', '?']) && capital => true,
        _ => gap.split_once('\n').is_some_and(|(_, line)| {
            let bullet =
                line.trim_start().starts_with("* ") || line.contains('•') || next.word() == "—";
            let numbered =
                next.word().parse::<u8>().is_ok() && text[next.span.end..].starts_with(['.', ')']);
            bullet || numbered || line.contains('\n') || opens()
        }),
    }
}

fn sentence(text: &str, mut run: Vec<Token>) -> Option<Sentence> {
    let (start, end) = (run.first()?.span.start, run.last()?.span.end);
    if run.len() > MOST_TOKENS || end - start > MOST_BYTES {
        return None;
    }
    let emphasis = ['*', '_'];
    let start = text[..start].trim_end_matches(emphasis).len();
    let end = text.len() - text[end..].trim_start_matches(emphasis).len();
    run.retain(|token| token.word() != ".");
    Some(Sentence {
        span: start..end,
        tokens: fold(&run),
    })
}

/// Makes one token of each term and amount, so that the "to" of "call to action" and the "no" of
/// "no more than five" are not taken for grammar.
fn fold(mut tokens: &[Token]) -> Vec<Token> {
    let mut folded = Vec::with_capacity(tokens.len());
    while !tokens.is_empty() {
        let (length, token) = fold_first(tokens);
        folded.push(token);
        tokens = &tokens[length..];
    }
    folded
}

/// The first folded token, after how many of `tokens` it takes.
fn fold_first(tokens: &[Token]) -> (usize, Token) {
    let joined = |length| Token::joining(&tokens[..length]);
    // "Non-technical" and "emoji-free" do not ask for what they name.
    let negating = match tokens {
        [a, b, ..] => a.hyphenated && b.hyphenated && (a.word() == "non" || b.word() == "free"),
        _ => false,
    };
    let idiom = words::IDIOMS
        .starting(tokens)
        .map(|(length, _)| length)
        .or(negating.then_some(2));
    if let Some((length, term)) = Term::starting(tokens)
        && Some(length) >= idiom
    {
        (
            length,
            Token {
                term: Some(term),
                ..joined(length)
            },
        )
    } else if let Some(length) = idiom {
        (length, joined(length))
    } else if let Some((length, amount)) = amount::starting(tokens) {
        (
            length,
            Token {
                kind: Kind::Amount(amount),
                ..joined(length)
            },
        )
    } else {
        (1, tokens[0].clone())
    }
}
