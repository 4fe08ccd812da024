//! Numbered names that do not sort as their numbers do.

use std::collections::HashSet;

use super::Sample::File;
use super::sent_files::{report, sent_files, split};
use super::{ANY_RULE, Check, Class, Family, Lint};
use crate::diagnostic::Diagnostic;
use crate::discover::GLOBAL;
use crate::select::Bundle;

pub(super) static FAMILY: Family = Family {
    lints: &[&UNPADDED_NUMBER],
    checks: &[Check::Bundle(check)],
};

static UNPADDED_NUMBER: Lint = Lint {
    name: "unpadded-number",
    class: Class::Warning,
    finds: "In one folder, a name with a higher number goes before one with a lower, as `10-c.md` does \
            before `2-b.md`.",
    why: "names are sorted character by character, so the model reads the rules in another order than \
          a file manager shows",
    help: "give all the numbers in the folder the same width, with zeros in front",
    wrong: &[
        File("rules/chat/2-sources.md", ANY_RULE),
        File("rules/chat/10-tone.md", "1. Use plain words.\n"),
    ],
    right: &[
        File("rules/chat/02-sources.md", ANY_RULE),
        File("rules/chat/10-tone.md", "1. Use plain words.\n"),
    ],
};

fn check(bundle: &Bundle, found: &mut Vec<Diagnostic>) {
    let (mut earlier, mut reported) = ("", HashSet::new());
    for part in sent_files(bundle) {
        let Some((start, [first, second])) = differing_numbers(earlier, &part.path) else {
            // A name such as `2fa.md` may stand between two numbered ones.
            let name = split(&part.path).1.as_bytes();
            if !matches!(name, [b'0'..=b'9', b'a'..=b'z', ..]) {
                earlier = &part.path;
            }
            continue;
        };
        let ends = |path: &str| path[start..].find('/').map_or(path.len(), |it| start + it);
        let (before, path) = (&earlier[..ends(earlier)], &part.path[..ends(&part.path)]);
        let (folder, name) = split(path);
        earlier = &part.path;
        // The modes have no order, and a list of includes has its own.
        let is_joined = bundle.folder_modes || folder.split('/').next() == Some(GLOBAL);
        let is_sorted_by_name = is_joined && !folder.is_empty() && before < path;
        let is_higher = first.parse::<u16>().ok() > second.parse().ok();
        if !is_sorted_by_name || !is_higher || !reported.insert(folder) {
            continue;
        }
        let message = format!("`{}` goes before `{name}`", split(before).1);
        let width = first.len().max(second.len());
        let padded = |path: &str, number: &str| {
            let zeros = "0".repeat(width - number.len());
            [&path[folder.len()..start], &zeros, &path[start..]].concat()
        };
        let (old, new) = if second.len() < width {
            (name, padded(path, second))
        } else {
            (split(before).1, padded(before, first))
        };
        let help = format!("rename `{old}` to `{new}`, and pad the folder's other numbers alike");
        let problem = report(bundle, (part, path), &UNPADDED_NUMBER, message);
        found.extend(problem.map(|it| it.with_help(help)));
    }
}

/// If two paths first differ in a number that counts them: where it starts, and both numbers.
fn differing_numbers<'a>(a: &'a str, b: &'a str) -> Option<(usize, [&'a str; 2])> {
    let (mut left, mut right, mut start) = (a.as_bytes(), b.as_bytes(), 0);
    while let ([x, left_rest @ ..], [y, right_rest @ ..]) = (left, right)
        && *x == *y
    {
        (left, right) = (left_rest, right_rest);
        if !x.is_ascii_digit() {
            start = a.len() - left.len();
        }
    }
    let number = |path: &'a str| {
        let rest = path.get(start..)?;
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        // Years and longer ones count nothing, and one before a letter is part of a word.
        let is_count = match rest.len() - after.len() {
            4 => rest.starts_with(['0', '1']) && !rest.starts_with("19"),
            digits => (1..=3).contains(&digits),
        };
        (is_count && !after.starts_with(|c: char| c.is_ascii_lowercase()))
            .then(|| &rest[..rest.len() - after.len()])
    };
    Some((start, [number(a)?, number(b)?]))
}
