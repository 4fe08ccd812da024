//! Runs each file of `tests/cases` and `tests/renderings`.
//!
//! A case says what it is about, and then lists a crate's entries. After `==> result` stands what
//! they compile to: in `cases` with each message in short, in `renderings` as a user sees it.
//!
//! ```text
//! ==> rules/chat/a.md           the lines up to the next entry are its text
//! ==> rules/chat/b.md -> a.md   a link
//! ==> rules/empty/              a folder
//! ```
//!
//! In names and texts, `<U+202E>` is that character and `<0xE9>` that byte.

use std::fs;
use std::path::Path;

use warren_rules_compiler::{BlockText, Compilation, Diagnostic, Style, visible};

use crate::scratch::{Scratch, assert_snapshot};

const RESULT: &str = "==> result\n";

#[test]
fn cases() {
    run_all("tests/cases", in_short);
}

#[test]
fn renderings() {
    run_all("tests/renderings", |found| {
        found.render(Style::Plain) + "\n\n"
    });
}

fn run_all(folder: &str, show: fn(&Diagnostic) -> String) {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    for path in entries.map(|entry| entry.unwrap().path()) {
        let case = fs::read_to_string(&path).unwrap();
        let input = case.split(RESULT).next().unwrap();
        let Some(scratch) = lay_out(input) else {
            continue;
        };
        let result = scratch.anonymize(&describe(&scratch.compile(), show));
        assert_snapshot(format!("{input}{RESULT}{}\n", result.trim_end()), &path);
    }
}

/// `None` if the case needs what this platform lacks.
fn lay_out(input: &str) -> Option<Scratch> {
    let scratch = Scratch::new();
    for entry in input.split("==> ").skip(1) {
        let (name, text) = entry.split_once('\n').unwrap();
        let name = String::from_utf8(unescape(name)).unwrap();
        match name.split_once(" -> ") {
            Some((path, target)) => scratch.link(path, target).then_some(())?,
            None if name.ends_with('/') => scratch.folder(&name),
            None => _ = scratch.write(&name, unescape(text)),
        }
    }
    Some(scratch)
}

fn unescape(text: &str) -> Vec<u8> {
    let mut pieces = text.split('<');
    let mut bytes = pieces.next().unwrap().as_bytes().to_vec();
    for piece in pieces {
        let number = |prefix| {
            let (digits, rest) = piece.strip_prefix(prefix)?.split_once('>')?;
            Some((u32::from_str_radix(digits, 16).unwrap(), rest))
        };
        if let Some((code, rest)) = number("U+") {
            bytes.extend(format!("{}{rest}", char::from_u32(code).unwrap()).bytes());
        } else if let Some((byte, rest)) = number("0x") {
            bytes.extend([byte as u8].into_iter().chain(rest.bytes()));
        } else {
            bytes.extend(format!("<{piece}").bytes());
        }
    }
    bytes
}

fn describe(compilation: &Compilation, show: fn(&Diagnostic) -> String) -> String {
    let mut result: String = compilation.diagnostics.iter().map(show).collect();
    if let Some(bundle) = compilation
        .bundle
        .as_ref()
        .filter(|_| !compilation.has_errors())
    {
        for (selection, block) in bundle.selections().zip(bundle.blocks()) {
            let name = selection.mode.as_ref().map(|mode| format!("mode {mode}"));
            result += &describe_block(name.as_deref().unwrap_or("global"), &block);
            for it in &selection.excluded {
                result += &format!("  `{}` excludes {}\n", it.pattern, it.path);
            }
        }
    }
    result
}

fn describe_block(name: &str, block: &BlockText) -> String {
    let paths: Vec<&str> = block.sources().map(|source| &*source.path).collect();
    let line = |line| format!("  | {}", visible(line)).trim_end().to_owned() + "\n";
    let text: String = block.text.lines().map(line).collect();
    format!("{} [{}]\n{text}", visible(name), visible(&paths.join(", ")))
}

fn in_short(found: &Diagnostic) -> String {
    let position = found.place.position();
    let position = position.map_or(String::new(), |(line, column)| format!(":{line}:{column}"));
    let (level, path) = (found.level.name(), visible(found.place.path()));
    let mut short = format!(
        "{level}[{}] {path}{position}: {}\n",
        found.lint.name,
        visible(&found.message)
    );
    if found.help != found.lint.help {
        short.extend(
            found
                .help
                .lines()
                .map(|line| format!("    {}\n", visible(line))),
        );
    }
    short
}
