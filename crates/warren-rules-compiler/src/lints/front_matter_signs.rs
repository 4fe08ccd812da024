//! What front matter looks like to a person, which is more than what is read as such.

use crate::parse::Rule;
use crate::parse::front_matter::split_key;

/// Each line that seems to be a key and a value, and no part of another key's, with its offset.
pub(super) fn outer_pairs(rule: &Rule) -> impl Iterator<Item = (usize, &str, (&str, &str))> {
    let mut is_nested = false;
    rule.front_matter
        .lines(&rule.document)
        .filter_map(move |(start, line)| {
            let (key, value) = split_key(line.trim_start())?;
            let is_indented = line.starts_with(char::is_whitespace);
            if !is_indented {
                is_nested = value.is_empty() || value.starts_with(['|', '>', '{', '[', '&', '#']);
            }
            (!(is_indented && is_nested)).then_some((start, line, (key, value)))
        })
}

/// Whether `line` is a `---`, or what a formatter, an autocorrection or a slip makes of one.
pub(super) fn is_like_fence(line: &str) -> bool {
    let (mut bytes, mut marks) = (line.as_bytes(), 0);
    loop {
        (bytes, marks) = match bytes {
            [] => return marks > 1,
            b"yaml" | [b' ', b'#', ..] => return marks == 3 && line.starts_with("---"),
            [b'-' | b'*' | b'_' | b'+' | b'.', rest @ ..] => (rest, marks + 1),
            // The en and the em dash.
            [0xE2, 0x80, 0x93 | 0x94, rest @ ..] => (rest, marks + 2),
            // A backslash, and what cannot be seen: U+00A0, U+200B and U+FEFF too.
            [b'\\' | b' ' | b'\t', rest @ ..]
            | [0xC2, 0xA0, rest @ ..]
            | [0xE2, 0x80, 0x8B, rest @ ..]
            | [0xEF, 0xBB, 0xBF, rest @ ..] => (rest, marks),
            _ => return false,
        }
    }
}

/// Whether `key` is one by which we or other tools are told about a rule.
pub(super) fn is_tools_key(key: &str) -> bool {
    matches!(
        key,
        "enabled" | "warren-allow" | "description" | "globs" | "alwaysApply" | "applyTo"
    ) || matches!(key, "paths" | "inclusion" | "trigger" | "when")
}

/// Whether `key`, in any letter case, is common in front matter.
pub(super) fn is_usual_key(key: &str) -> bool {
    const FOR_PEOPLE: &str = "name title summary purpose about scope owner author authors maintainer \
        reviewer tags category version date created updated status license copyright source id";
    let key = key.to_ascii_lowercase();
    is_tools_key(&key) || FOR_PEOPLE.split(' ').any(|it| it == key)
}
