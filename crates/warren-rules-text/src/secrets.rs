//! API keys and private keys that were pasted into a text.

use std::borrow::Cow;
use std::ops::Range;

/// No key is shorter, so the scan can leap over ordinary words.
const SHORTEST: usize = 20;
/// How far before a key its name or the header of its block may stand.
const LOOK_BACK: usize = 200;

/// What providers start their keys with, and the fewest bytes that follow.
const PREFIXES: &[(&str, usize)] = &[
    ("sk-", 20),
    ("sk_", 24),
    ("rk_live_", 20),
    ("whsec_", 24),
    ("ghp_", 30),
    ("gho_", 30),
    ("ghu_", 30),
    ("ghs_", 30),
    ("ghr_", 30),
    ("github_pat_", 30),
    ("glpat-", 20),
    ("xoxa-", 20),
    ("xoxb-", 20),
    ("xoxp-", 20),
    ("xapp-", 20),
    ("hooks.slack.com/services/", 30),
    ("AIza", 30),
    ("ya29.", 30),
    ("GOCSPX-", 24),
    ("hf_", 30),
    ("gsk_", 30),
    ("xai-", 30),
    ("pplx-", 30),
    ("nvapi-", 30),
    ("tvly-", 24),
    ("r8_", 30),
    ("npm_", 30),
    ("pypi-", 50),
    ("SG.", 50),
    ("shpat_", 30),
    ("dop_v1_", 50),
    ("lin_api_", 30),
    ("ntn_", 30),
    ("AGE-SECRET-KEY-", 50),
    // A signed JSON web token.
    ("eyJ", 80),
];

/// What people call a key that has no prefix.
const NAMES: [&str; 8] = [
    "apikey",
    "accesskey",
    "secretkey",
    "privatekey",
    "secret",
    "token",
    "bearer",
    "password",
];

/// The last is from the token that jwt.io shows.
const PLACEHOLDER_WORDS: [&str; 14] = [
    "example",
    "sample",
    "placeholder",
    "redacted",
    "replace",
    "changeme",
    "dummy",
    "fake",
    "your",
    "here",
    "apikey",
    "xxxxx",
    "...",
    "sflkxwrj",
];

/// One key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Secret {
    /// Its bytes in the text. A private key's go over several lines.
    pub span: Range<usize>,
    /// Whether it is a private key's block, and not an API key.
    pub is_private_key: bool,
}

/// The keys in `text`, in order. Placeholders are none.
pub fn find(text: &str) -> Vec<Secret> {
    let (mut found, mut next) = (Vec::new(), 0);
    while let Some(word) = next_long_word(text.as_bytes(), next) {
        let secret = secret_at(text, next, word.clone());
        next = secret.as_ref().map_or(word.end, |it| it.span.end);
        found.extend(secret);
    }
    found
}

/// `text` without any word that is long enough to be a key or a telling part of one.
///
/// This is for what was made from a line with a key, which may have cut it or changed its case.
pub fn without_long_words(text: &str) -> Cow<'_, str> {
    let (mut clean, mut next) = (String::new(), 0);
    for word in text.split(|c: char| !c.is_ascii() || c == '/' || !is_key_byte(c as u8)) {
        let is_telling = word.len() >= SHORTEST / 2
            && word
                .bytes()
                .skip(1)
                .any(|it| matches!(it, b'0'..=b'9' | b'A'..=b'Z'));
        if is_telling || word.split(['-', '.']).any(|it| it.len() >= SHORTEST) {
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            clean.extend([&text[next..start], "…"]);
            next = start + word.len();
        }
    }
    if next == 0 {
        return text.into();
    }
    (clean + &text[next..]).into()
}

fn is_key_byte(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'-'..=b'9' | b'_' | b'+')
}

/// Looks backwards from where a key would end, and so reads few of the bytes of prose.
fn next_long_word(bytes: &[u8], mut start: usize) -> Option<Range<usize>> {
    let mut known = start;
    while start + SHORTEST <= bytes.len() {
        let mut first = start + SHORTEST;
        while first > known && is_key_byte(bytes[first - 1]) {
            first -= 1;
        }
        if first == known {
            let mut end = start + SHORTEST;
            while end < bytes.len() && is_key_byte(bytes[end]) {
                end += 1;
            }
            return Some(start..end);
        }
        (known, start) = (start + SHORTEST, first);
    }
    None
}

/// The text before `earliest` has been dealt with.
fn secret_at(text: &str, earliest: usize, span: Range<usize>) -> Option<Secret> {
    let word = &text[span.clone()];
    // Paths, addresses and identifiers end here.
    if !has_random_stretch(word) && !word.contains("IA") {
        return None;
    }
    let reach = span.start.saturating_sub(LOOK_BACK);
    let reach = (reach..span.start).find(|&at| text.is_char_boundary(at));
    let before = &text[reach.unwrap_or(span.start)..span.start];
    if let Some(header) = private_key_header(before).filter(|_| is_random(word, 40)) {
        let start = span.start - before.len() + header;
        return Some(Secret {
            span: start.max(earliest)..end_of_block(text, span.end),
            is_private_key: true,
        });
    }
    // After such a name may also stand the name of a function, or an account's address.
    let is_value = || word.matches(char::is_numeric).count() > 1 && !word.starts_with("0x");
    let is_named = || is_random(word, 24) && is_value() && names_a_key(before);
    (has_prefix(word) || is_named()).then_some(Secret {
        span,
        is_private_key: false,
    })
}

fn has_prefix(word: &str) -> bool {
    // A key may stand in a path, an address or a diff's line, but not far into it.
    let later = word.match_indices(['/', '.', '_', '-', '+']).take(8);
    let mut starts = [0].into_iter().chain(later.map(|(at, _)| at + 1));
    starts.any(|start| {
        let key = &word[start..];
        let has = |&(prefix, least): &(&str, usize)| {
            key.strip_prefix(prefix)
                .is_some_and(|rest| is_random(rest, least))
        };
        is_aws_id(key) || PREFIXES.iter().any(has)
    })
}

fn is_aws_id(word: &str) -> bool {
    let rest = word.strip_prefix("AKIA").or(word.strip_prefix("ASIA"));
    rest.map(|it| it.trim_end_matches('.')).is_some_and(|rest| {
        let is_plain = |it: u8| it.is_ascii_uppercase() || it.is_ascii_digit();
        rest.len() == 16 && rest.bytes().all(is_plain) && !is_placeholder(rest)
    })
}

/// Whether `before` ends as `API_KEY = "` or `the token is ` does.
fn names_a_key(before: &str) -> bool {
    let line = before.rsplit('\n').next().unwrap_or_default();
    let letters = line.replace(|c: char| !c.is_ascii_alphabetic(), "");
    let letters = letters.to_ascii_lowercase();
    let name = letters.strip_suffix("is").unwrap_or(&letters);
    NAMES.iter().any(|it| name.ends_with(it))
}

/// Where a block starts in `before` that is still open at its end.
fn private_key_header(before: &str) -> Option<usize> {
    let start = before.rfind("BEGIN ")?;
    let block = &before[start..];
    let header = block.split(['\n', '-']).next()?;
    (header.contains("PRIVATE KEY") && !block.contains("END ")).then_some(start)
}

/// The end of the last line from `start` on that has nothing but a key's bytes.
fn end_of_block(text: &str, start: usize) -> usize {
    let mut lines = text[start..].split('\n');
    let is_part = |line: &&str| {
        let line = line.trim_start_matches([' ', '\t', '>']);
        !line.is_empty() && !line.contains(' ')
    };
    let first = lines.next().map_or(0, str::len);
    let later = lines.take_while(is_part).map(|line| line.len() + 1);
    start + first + later.sum::<usize>()
}

fn is_random(word: &str, least: usize) -> bool {
    word.len() >= least && has_random_stretch(word) && !is_placeholder(word)
}

/// Whether letters and digits somewhere change between small, capital and digit more often than
/// they do in a name, be it in camel case.
fn has_random_stretch(word: &str) -> bool {
    let (mut bytes, mut last) = (word.as_bytes(), b' ');
    let (mut length, mut changes, mut has_digit) = (0, 0, false);
    while let [byte, rest @ ..] = bytes {
        bytes = rest;
        let class = match byte {
            b'a'..=b'z' => b'a',
            b'A'..=b'Z' => b'A',
            b'0'..=b'9' => b'0',
            _ => {
                (length, changes, has_digit) = (0, 0, false);
                continue;
            }
        };
        changes += (length > 0 && class != last) as usize;
        (length, last, has_digit) = (length + 1, class, has_digit || class == b'0');
        let is_mixed = if has_digit {
            length >= 8 && changes >= 5
        } else {
            length >= 24 && changes * 3 >= length
        };
        if is_mixed {
            return true;
        }
    }
    false
}

/// Whether it says so, or mostly repeats or counts, as `0000` and `abcd1234` do.
fn is_placeholder(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    let pairs = word.as_bytes().windows(2);
    let orderly = pairs.filter(|it| it[1].wrapping_sub(it[0]) <= 1).count();
    orderly * 5 > word.len() * 3 || PLACEHOLDER_WORDS.iter().any(|it| word.contains(it))
}
