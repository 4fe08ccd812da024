//! A copy that a sync tool, a file manager or a merge left beside the original.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::iter::successors;

use super::Sample::File;
use super::sent_files::{report, sent_files, split, steps};
use super::{Check, Class, Family, Lint};
use crate::diagnostic::Diagnostic;
use crate::select::Bundle;

pub(super) static FAMILY: Family = Family {
    lints: &[&LEFTOVER_COPY],
    checks: &[Check::Bundle(check)],
};

static LEFTOVER_COPY: Lint = Lint {
    name: "leftover-copy",
    class: Class::Error,
    finds: "A file or folder is named as a copy of one beside it: `a 2.md`, `a (1).md`, `a - Copy.md`, \
            `a (conflicted copy …).md`, `a.sync-conflict-….md`, `a-DESKTOP-….md` and the like. It is an \
            error if the name is one that a sync tool or a merge gives after a conflict, and otherwise only a warning.",
    why: "both are compiled, so the model may get an old and a new version of the same rule",
    help: "keep the right version under the first name and delete the other; if both are meant, rename one",
    wrong: &[
        File("rules/chat/refunds.md", "1. Refund up to 50 euros.\n"),
        File(
            "rules/chat/refunds (conflicted copy).md",
            "1. Refund up to 90 euros.\n",
        ),
    ],
    right: &[File("rules/chat/refunds.md", "1. Refund up to 90 euros.\n")],
};

/// What file managers call a copy, in the languages that they are most used in.
const COPY: [&str; 13] = [
    "copy",
    "kopie",
    "copie",
    "copia",
    "cópia",
    "kopia",
    "kopi",
    "kopya",
    "копия",
    "副本",
    "複製",
    "コピー",
    "복사본",
];

/// What tools put before a date, a machine's name or a number.
const MARKS: [&str; 15] = [
    ".sync-conflict-",
    "_conflict-",
    "-conflict-20",
    "-conflicted-copy",
    ".conflict",
    "-safeBackup-",
    "-Copy",
    "-DESKTOP-",
    "-LAPTOP-",
    "_BACKUP_",
    "_BASE_",
    "_LOCAL_",
    "_REMOTE_",
    "のコピー",
    "的副本",
];

fn check(bundle: &Bundle, found: &mut Vec<Diagnostic>) {
    let all = LazyCell::new(|| -> HashSet<&str> {
        sent_files(bundle).flat_map(|it| steps(&it.path)).collect()
    });
    let mut judged = HashSet::new();
    for part in sent_files(bundle).filter(|it| may_hold_copy(&it.path)) {
        for path in steps(&part.path).filter(|&it| judged.insert(it)) {
            let (folder, name) = split(path);
            let dot = name.rfind('.').filter(|_| *path == *part.path);
            let (stem, ending) = name.split_at(dot.unwrap_or(name.len()));
            let has = |stem: &str| all.contains(&*[folder, stem, ending].concat());
            if let Some(original) = original(stem, &has) {
                let message = format!("this looks like a copy of `{original}{ending}`");
                let is_sure = tells_of_conflict(&stem.replacen(original, "", 1));
                let problem = report(bundle, (part, path), &LEFTOVER_COPY, message);
                found.extend(problem.map(|problem| problem.error_only_if(is_sure)));
            }
        }
    }
}

/// Whether a tool wrote `added`, the part of a copy's name that the original's lacks. A person may
/// write `git.conflicts.md` or `setup-MacBook.md`, so a bare word is not enough.
fn tells_of_conflict(added: &str) -> bool {
    const PHRASES: [&str; 7] = [
        "conflicted",
        "sync-conflict",
        "case conflict",
        "-safebackup-",
        "-desktop-",
        "-laptop-",
        "s-macbook",
    ];
    const BEFORE_A_NUMBER: [&str; 7] = [
        "conflict", "conflit", "konflikt", "_backup_", "_base_", "_local_", "_remote_",
    ];
    let added = added.to_lowercase();
    let has_any = |words: &[&str]| words.iter().any(|word| added.contains(word));
    let has_number = added.contains(|character: char| character.is_ascii_digit());
    has_any(&PHRASES) || (has_number && has_any(&BEFORE_A_NUMBER))
}

/// Most paths have none of these, and are spared the rest.
fn may_hold_copy(path: &str) -> bool {
    let mut bytes = path.as_bytes();
    while let [first, rest @ ..] = bytes {
        match (first, rest) {
            (b' ' | b'(' | b'A'..=b'Z' | 0x80.., _) | (b'.', [_, _, _, ..]) => return true,
            (b'_' | b'-', [b'c', b'o', b'n' | b'p', ..]) => return true,
            _ => bytes = rest,
        }
    }
    false
}

/// The stem that `stem` is a copy of, if the folder `has` that.
fn original<'a>(stem: &'a str, has: &dyn Fn(&str) -> bool) -> Option<&'a str> {
    let unnumbered = without_number(stem).filter(|&base| {
        // `tier 1` and `tier 2` are a series, and `python 3` is a name.
        let has_number = |number: u8| has(&format!("{base} {number}"));
        match &stem[base.len()..] {
            " 1" => !has_number(2),
            _ => has_number(2) && !has_number(1),
        }
    });
    let marked = MARKS.iter().find_map(|it| Some(stem.split_once(it)?.0));
    // OneDrive adds the name of the computer, which on a Mac starts with its owner's.
    let macs = ["MacBook", "iMac"].iter().find_map(|it| stem.find(it));
    let hosts = stem[..macs.unwrap_or(0)].rmatch_indices('-');
    // Synology Drive adds the computer and the time.
    let drives = if stem.ends_with("Conflict") { stem } else { "" }.rmatch_indices('_');
    let backups = [".orig", ".bak", ".old", ".backup", ".copy", "_copy"];
    [unnumbered, marked, without_remark(stem)]
        .into_iter()
        .chain(successors(without_word(stem), |it| without_word(it)).map(Some))
        .chain(backups.map(|it| stem.strip_suffix(it)))
        .flatten()
        .chain(hosts.chain(drives).map(|(end, _)| &stem[..end]))
        .find(|base| has(base))
}

fn without_number(stem: &str) -> Option<&str> {
    let (base, number) = stem.rsplit_once(' ')?;
    is_count(number).then_some(base)
}

/// As in `a copy`, `a - Kopie (2)` and `Copy of a`.
fn without_word(stem: &str) -> Option<&str> {
    let bare = without_number(stem).or(without_remark(stem));
    let last = bare.unwrap_or(stem).rsplit_once(' ');
    let last = last.filter(|(_, word)| COPY.contains(&&*word.to_lowercase()));
    let base = last.map(|(base, _)| base.trim_end_matches([' ', '-', '–', '—']));
    base.or(stem.strip_prefix("Copy of "))
}

/// As in `a (1)`, `a (another copy)` and `a (Ann's conflicted copy 2026-03-14)`.
fn without_remark(stem: &str) -> Option<&str> {
    let (base, remark) = stem.strip_suffix([')', ']'])?.rsplit_once(['(', '['])?;
    let remark = remark.to_lowercase();
    let is_telling = |word: &str| {
        let is_conflict = word.starts_with("conflicted") || word.ends_with("conflict");
        COPY.contains(&word) || is_conflict || matches!(word, "konflikt" | "conflit" | "conflicto")
    };
    (is_count(&remark) || remark.split(' ').any(is_telling)).then(|| base.trim_end())
}

fn is_count(text: &str) -> bool {
    matches!(text.as_bytes(), [b'1'..=b'9'] | [b'1'..=b'9', b'0'..=b'9'])
}
