//! Splits text into words, marks and quotations. Markdown's emphasis and link targets vanish.

use super::stem::stem;
use super::{Amount, Token, TokenKind, hash, join};

/// Bounds the search for a closing mark, so that text full of opening marks stays linear.
const LONGEST_QUOTE: usize = 400;

pub(crate) fn lex(text: &str) -> impl Iterator<Item = Token> {
    Lexer {
        text,
        at: 0,
        word: String::new(),
        article: None,
        pending: None,
    }
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    word: String,
    /// Where the article before the next token starts.
    article: Option<usize>,
    /// The "not" of "don't".
    pending: Option<Token>,
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        if self.pending.is_some() {
            return self.pending.take();
        }
        loop {
            let first = self.text[self.at..].chars().next()?;
            if first == ' ' {
                self.at += 1;
            } else if let Some(mut token) = self.step(first) {
                if let Some(start) = self.article.take() {
                    (token.determined, token.start) = (true, start);
                }
                return Some(token);
            }
        }
    }
}

impl Lexer<'_> {
    fn step(&mut self, first: char) -> Option<Token> {
        let start = self.at;
        let (before, rest) = self.text.split_at(start);
        let after = &rest[first.len_utf8()..];
        let after_word = before.ends_with(char::is_alphanumeric);
        let sigil = matches!(first, '#' | '@' | '.') && after.starts_with(char::is_alphabetic);
        if let Some(length) = framing_tags(before, rest) {
            self.at += length;
            None
        } else if first.is_ascii_digit() {
            Some(self.number(rest))
        } else if let Some(name) = bare_name(rest).filter(|_| !after_word && !before.ends_with('-'))
        {
            self.at += name.len();
            Some(self.literal('`', name, start))
        } else if first.is_alphanumeric() || sigil && !after_word {
            self.word(before, rest)
        } else if !after_word && let Some((inner, length)) = quotation(rest, first) {
            self.at += length;
            Some(self.literal(first, inner, start))
        } else if let Some(length) = link_target(rest) {
            self.at += length;
            None
        } else {
            self.at += first.len_utf8();
            let (kind, word) = mark(before, first, after)?;
            self.word.replace_range(.., word);
            let form = stem(&mut self.word);
            let token = Token::new(kind, hash(&self.word), start, self.at);
            Some(Token { form, ..token })
        }
    }

    fn number(&mut self, rest: &str) -> Token {
        let bytes = rest.as_bytes();
        let digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
        let inside = |&at: &usize| match bytes.get(at) {
            Some(b'.' | b':') => digit(at + 1),
            Some(b',') => (1..4).all(|ahead| digit(at + ahead)),
            _ => digit(at),
        };
        let digits = &rest[..(0..).take_while(inside).count()];
        let (start, value) = (self.at, digits.replace(',', "").replace(':', ".").parse());
        self.at += digits.len();
        let kind = value.map_or(TokenKind::Code, |low| {
            let (high, bound) = (low, None);
            TokenKind::Amount(Amount { low, high, bound })
        });
        Token::new(kind, hash(digits), start, self.at)
    }

    fn word(&mut self, before: &str, rest: &str) -> Option<Token> {
        let (start, (word, after)) = (self.at, rest.split_at(word_length(rest)));
        self.at += word.len();
        let (left, right) = (before.strip_suffix('-'), after.strip_prefix('-'));
        let hyphenated = left.is_some_and(|left| left.ends_with(char::is_alphanumeric))
            || right.is_some_and(|right| right.starts_with(char::is_alphanumeric));
        self.word.clear();
        if word.is_ascii() {
            self.word.push_str(word);
            self.word.make_ascii_lowercase();
        } else {
            self.word = word.to_lowercase().replace('’', "'");
        }
        if matches!(&*self.word, "a" | "an" | "the") && after.starts_with(char::is_whitespace) {
            self.article.get_or_insert(start);
            return None;
        }
        let next = after.strip_prefix(char::is_whitespace);
        let ends_clause = next.is_none_or(|it| it.starts_with("per"));
        match &*self.word {
            "us" if word == "US" => self.word.push('a'),
            "twice" => self.word.replace_range(.., "two'time"),
            "once" if ends_clause && !before.is_empty() && !before.ends_with("at ") => {
                self.word.replace_range(.., "one'time")
            }
            _ => {}
        }
        let (length, second) = contraction(&self.word);
        let possessive = length < self.word.len() && second.is_none();
        self.pending = second.map(|word| Token::new(TokenKind::Word, hash(word), self.at, self.at));
        self.word.truncate(length);
        let form = stem(&mut self.word);
        let address = word.contains(['@', '#']) && word.len() > 2 || after.starts_with("/ ");
        let kind = if address {
            TokenKind::Code
        } else {
            TokenKind::Word
        };
        Some(Token {
            form,
            capital: word.starts_with(char::is_uppercase),
            possessive,
            hyphenated,
            ..Token::new(kind, hash(&self.word), start, self.at)
        })
    }

    /// A literal has the id that its words would have as a phrase, so `npm` is npm.
    fn literal(&mut self, opening: char, inner: &str, start: usize) -> Token {
        let mut id = None;
        for word in inner.split(|c: char| !c.is_alphanumeric() && !matches!(c, '.' | '_')) {
            let word = word.trim_end_matches('.');
            if !word.is_empty() {
                self.word.clear();
                self.word.extend(word.chars().flat_map(char::to_lowercase));
                stem(&mut self.word);
                id = Some(id.map_or(hash(&self.word), |id| join(id, hash(&self.word))));
            }
        }
        // American style puts the sentence's comma inside the marks.
        if opening != '`' && inner.len() > 1 && inner.ends_with(',') {
            self.pending = Some(Token::new(TokenKind::Mark(','), 0, self.at, self.at));
        }
        let kind = match opening {
            '`' => TokenKind::Code,
            _ => TokenKind::Quote,
        };
        Token::new(kind, id.unwrap_or(hash(inner)), start, self.at)
    }
}

/// A name such as "us-east-1" or "--no-verify".
fn bare_name(text: &str) -> Option<&str> {
    let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'-';
    let name = &text[..text.bytes().take(32).take_while(is_part).count()];
    let is_numbered = name.ends_with(|c: char| c.is_ascii_digit()) && !name.starts_with('-');
    let is_flag = name.starts_with("--") && name[2..].starts_with(char::is_lowercase);
    (is_flag || is_numbered && name.matches('-').count() > 1).then_some(name)
}

fn word_length(text: &str) -> usize {
    let mut characters = text.char_indices();
    let mut previous = characters.next().map_or(' ', |(_, first)| first);
    while let Some((at, character)) = characters.next() {
        let next = || characters.clone().next().map_or(' ', |(_, next)| next);
        let inside = match character {
            'a'..='z' => true,
            '\'' | '’' | '_' | '@' => next().is_alphanumeric(),
            // "Node.js" and "P.S" are words, but "done.Next" lacks a space.
            '.' => next().is_alphanumeric() && !(previous.is_lowercase() && next().is_uppercase()),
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

/// The length of a word without its "n't" or "'s", and the word that this ending stands for.
fn contraction(word: &str) -> (usize, Option<&'static str>) {
    match (word, word.split_once('\'')) {
        ("cannot" | "can't", _) => (3, Some("not")),
        ("dont" | "won't", _) => (2, Some("not")),
        (_, Some((verb, "t"))) if verb.ends_with('n') => (verb.len() - 1, Some("not")),
        (_, Some((subject @ ("it" | "that" | "there"), "s") | (subject, "re" | "m"))) => {
            (subject.len(), Some("is"))
        }
        (_, Some((subject, "d" | "ll"))) => (subject.len(), Some("will")),
        (_, Some((number, "time"))) => (number.len(), Some("time")),
        (_, Some((owner, "s"))) => (owner.len(), None),
        _ => (word.len(), None),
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
    let ticks = text.bytes().take(4).take_while(|&byte| byte == b'`');
    let ticks = ticks.count();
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

/// A mark, or the word that a sign stands for.
fn mark(before: &str, character: char, after: &str) -> Option<(TokenKind, &'static str)> {
    let is_digit = |c: char| c.is_ascii_digit();
    let after_number = before
        .strip_suffix(' ')
        .unwrap_or(before)
        .ends_with(is_digit);
    let right = after.strip_prefix('=').unwrap_or(after);
    let before_number = right
        .strip_prefix(' ')
        .unwrap_or(right)
        .starts_with(is_digit);
    let mark = |mark| Some((TokenKind::Mark(mark), ""));
    let word = match character {
        '-' | '–' | '—' if after_number && before_number => "to",
        '-' | '–' if after.starts_with(char::is_whitespace) => return mark('—'),
        '&' => "and",
        '%' => "percent",
        '$' => "dollars",
        '€' => "euros",
        '£' => "gbp",
        '+' if after_number => "minimum",
        '>' if before.ends_with('\n') => return None,
        '<' | '≤' if before_number && (character == '≤' || after.starts_with('=')) => "maximum",
        '>' | '≥' if before_number && (character == '≥' || after.starts_with('=')) => "minimum",
        '<' if before_number => "under",
        '>' if before_number => "above",
        '~' if before_number => "roughly",
        '.' | '!' | '。' => return mark('.'),
        '❌' | '✗' | '✘' | '🚫' | '⛔' => return mark('❌'),
        '?' | ',' | ';' | ':' | '(' | ')' | '/' | '→' | '—' => return mark(character),
        _ => return None,
    };
    Some((TokenKind::Word, word))
}

/// The length of the XML tags at the start of `rest` that stand between sentences and say nothing.
/// A tag within a sentence is one of its words, and one that opens a sentence may set out a case.
fn framing_tags(before: &str, rest: &str) -> Option<usize> {
    tag_length(rest)?;
    let before = before.trim_end_matches([' ', '\t']);
    let unquoted = before.trim_end_matches(['"', '”', '\'', '’', ')', '*', '_']);
    let starts_line = before.is_empty() || before.ends_with(['\n', '\r']);
    if !starts_line && !unquoted.ends_with(['.', '!', '?']) {
        return None;
    }
    let mut after = rest;
    let mut closed = None;
    while let Some(length) = tag_length(after) {
        let closes = after.starts_with("</") || after[..length].ends_with("/>");
        after = after[length..].trim_start_matches([' ', '\t']);
        if closes || after.is_empty() || after.starts_with(['\n', '\r']) {
            closed = Some(rest.len() - after.len());
        }
    }
    // "</think> ends your notes" is about the tag.
    closed.filter(|&length| !rest[length..].starts_with(char::is_lowercase))
}

fn tag_length(text: &str) -> Option<usize> {
    let inside = text.strip_prefix('<')?;
    let name = inside.strip_prefix('/').unwrap_or(inside);
    if !name.starts_with(char::is_alphabetic) {
        return None;
    }
    let mut bytes = inside.bytes().take(LONGEST_QUOTE);
    let end = bytes.position(|byte| b"<>\n".contains(&byte))?;
    inside[end..].starts_with('>').then_some(end + "<>".len())
}
