//! Splits text into words, marks and quotations. Markdown's emphasis and link targets vanish.

use std::ops::Range;

use super::{Kind, Token};

/// Bounds the search for a closing mark, so that text full of opening marks stays linear.
const LONGEST_QUOTE: usize = 400;

pub(super) fn tokenize(text: &str) -> impl Iterator<Item = Token> {
    let mut at = 0;
    let steps = std::iter::from_fn(move || {
        let (length, tokens) = step(text, at)?;
        at += length;
        Some(tokens)
    });
    steps.flatten().flatten()
}

/// How many bytes were read, and the tokens that they make: "don't" makes two, and a space none.
type Step = (usize, [Option<Token>; 2]);

fn step(text: &str, at: usize) -> Option<Step> {
    let (before, rest) = text.split_at(at);
    let first = rest.chars().next()?;
    let after_word = before.ends_with(char::is_alphanumeric);
    let tag = matches!(first, '#' | '@') && rest[1..].starts_with(char::is_alphabetic);
    Some(if first.is_alphanumeric() || tag && !after_word {
        word(before, rest)
    } else if !after_word
        && !before.ends_with('=')
        && let Some((inner, length)) = quotation(rest, first)
    {
        let kind = if first == '`' {
            Kind::Code
        } else {
            Kind::Quote
        };
        literal(kind, inner.trim(), at..at + length)
    } else if let Some(length) = link_target(rest) {
        (length, [None, None])
    } else {
        let length = first.len_utf8();
        let mark = mark(before, first, &rest[length..]);
        (
            length,
            [
                mark.map(|(kind, mark)| Token::new(kind, mark, at..at + length)),
                None,
            ],
        )
    })
}

fn word(before: &str, rest: &str) -> Step {
    let length = word_length(rest);
    let hyphenated = before
        .strip_suffix('-')
        .is_some_and(|left| left.ends_with(char::is_alphanumeric))
        || rest[length..]
            .strip_prefix('-')
            .is_some_and(|right| right.starts_with(char::is_alphanumeric));
    let word = rest[..length].to_lowercase().replace('’', "'");
    let token = |word| Token {
        hyphenated,
        ..Token::new(Kind::Word, word, before.len()..before.len() + length)
    };
    (length, expand(&word).map(|word| word.map(token)))
}

fn literal(kind: Kind, inner: &str, span: Range<usize>) -> Step {
    // American style puts the sentence's comma inside the marks.
    let bare = inner
        .strip_suffix(',')
        .filter(|bare| kind == Kind::Quote && !bare.is_empty());
    let comma = bare.map(|_| Token::new(Kind::Mark, ",", span.end..span.end));
    (
        span.len(),
        [Some(Token::new(kind, bare.unwrap_or(inner), span)), comma],
    )
}

fn word_length(text: &str) -> usize {
    let mut characters = text.char_indices().peekable();
    let mut previous = characters.next().map_or(' ', |(_, first)| first);
    while let Some((at, character)) = characters.next() {
        let next = characters.peek().map_or(' ', |&(_, next)| next);
        let inside = match character {
            '\'' | '’' | '_' => next.is_alphanumeric(),
            // "Node.js" and "P.S" are words, but "done.Next" lacks a space.
            '.' => next.is_alphanumeric() && !(previous.is_lowercase() && next.is_uppercase()),
            ',' => previous.is_ascii_digit() && next.is_ascii_digit(),
            '+' | '#' => matches!(previous, 'C' | 'F' | '+'),
            _ => character.is_alphanumeric(),
        };
        if !inside {
            return at;
        }
        previous = character;
    }
    text.len()
}

/// Spells contractions out and drops the possessive.
fn expand(word: &str) -> [Option<&str>; 2] {
    match (word, word.split_once('\'')) {
        ("cannot" | "can't", _) => [Some("can"), Some("not")],
        ("won't", _) => [Some("will"), Some("not")],
        ("dont", _) => [Some("do"), Some("not")],
        (_, Some((verb, "t"))) => [verb.strip_suffix('n'), Some("not")],
        (_, Some((subject @ ("it" | "that" | "there"), "s"))) => [Some(subject), Some("is")],
        (_, Some((owner, "s"))) => [Some(owner), None],
        (_, Some((subject, "re"))) => [Some(subject), Some("are")],
        (_, Some((subject, "d"))) => [Some(subject), Some("would")],
        (_, Some((subject, "ll"))) => [Some(subject), Some("will")],
        _ => [Some(word), None],
    }
}

/// The quoted text that `text` starts with, and its length with the marks.
fn quotation(text: &str, opening: char) -> Option<(&str, usize)> {
    let closing: &[char] = match opening {
        '"' | '“' | '„' => &['"', '”', '“'],
        '\'' | '‘' => &['\'', '’'],
        '«' => &['»'],
        '`' => &['`'],
        _ => return None,
    };
    let ticks = text
        .bytes()
        .take(4)
        .take_while(|&byte| byte == b'`')
        .count();
    let start = ticks.max(opening.len_utf8());
    let body = &text[start..];
    let mut characters = body.char_indices().take(LONGEST_QUOTE);
    characters.find_map(|(at, character)| {
        let end = at + character.len_utf8();
        let closes = closing.contains(&character)
            && match opening {
                '`' => body[at..].starts_with(&text[..start]),
                '\'' | '‘' => !body[end..].starts_with(char::is_alphanumeric),
                _ => true,
            };
        closes.then(|| (&body[..at], start + end + ticks.saturating_sub(1)))
    })
}

fn link_target(text: &str) -> Option<usize> {
    let target = text.strip_prefix("](")?.bytes();
    Some(target.take(LONGEST_QUOTE).position(|byte| byte == b')')? + 3)
}

fn mark(before: &str, character: char, after: &str) -> Option<(Kind, &'static str)> {
    let mark = match character {
        '-' | '–' | '—' | '‑' => {
            let digit = |c: char| c.is_ascii_digit();
            let left = before.strip_suffix(' ').unwrap_or(before);
            let right = after.strip_prefix(' ').unwrap_or(after);
            if left.ends_with(digit) && right.starts_with(digit) {
                return Some((Kind::Word, "to"));
            }
            let joins = character != '—' && !after.starts_with(char::is_whitespace);
            if joins { return None } else { "—" }
        }
        '&' => return Some((Kind::Word, "and")),
        '%' => return Some((Kind::Word, "percent")),
        '>' if before.ends_with('\n') => return None,
        '<' | '>' | '≤' | '≥' | '~' => {
            let right = after.strip_prefix('=').unwrap_or(after);
            if !right
                .strip_prefix(' ')
                .unwrap_or(right)
                .starts_with(|c: char| c.is_ascii_digit())
            {
                return None;
            }
            match (character, after.starts_with('=')) {
                ('<', false) => "<",
                ('>', false) => ">",
                ('<' | '≤', _) => "≤",
                ('>' | '≥', _) => "≥",
                _ => "~",
            }
        }
        '.' | '!' | '。' => ".",
        '?' => "?",
        ',' => ",",
        ';' => ";",
        ':' => ":",
        '(' => "(",
        ')' => ")",
        '/' => "/",
        '+' => "+",
        '→' => "→",
        '❌' | '✗' | '✘' | '🚫' | '⛔' => "❌",
        _ => return None,
    };
    Some((Kind::Mark, mark))
}
