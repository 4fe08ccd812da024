//! A date that looks as if it changes often.

use std::sync::LazyLock;

use regex::Regex;
use warren_rules_compiler::Diagnostic;
use warren_rules_compiler::lints::{Class, Lint, rule};

use super::subject::{Review, ReviewedText, pattern};

pub(super) static CHANGING_DATE: Lint = Lint {
    name: "changing-date",
    class: Class::Advice,
    finds: "Outside code, a date is marked as today's or as that of the last edit, or a line holds a timestamp.",
    why: "each change to it makes a provider's cache miss from there on, and a compiled date goes stale",
    help: "move it to the front matter or, if the model needs it, to the prompt's volatile part",
    wrong: &[rule(
        "Last updated: 2026-03-14\n\n1. Cite a source for each figure.\n",
    )],
    right: &[rule(
        "---\nupdated: 2026-03-14\n---\n1. Cite a source for each figure.\n",
    )],
};

const MONTH: &str = r"(jan(uary)? | feb(ruary)? | mar(ch)? | apr(il)? | may | june? | july? | aug(ust)?
| sep(t|tember)? | oct(ober)? | nov(ember)? | dec(ember)?) \.?";

/// A date after words that tie it to the present, or a date with a time of day.
static CHANGING: LazyLock<Regex> = LazyLock::new(|| {
    let day = format!(
        r"( \d{{4}} [-/.] \d\d? [-/.] \d\d? | \d\d? [-/.] \d\d? [-/.] \d{{4}}
      | (\d\d? (st|nd|rd|th)? \s {MONTH} | {MONTH} \s \d\d? (st|nd|rd|th)?) ,? \s \d{{4}} )"
    );
    pattern(&format!(
        r"(?xi-u)
      ( \b today('s \s date)? | \b current \s (date|time)(\s and \s time)? | \b now
      | \b updated | \b last \s (update|modified|edited|reviewed|revised|verified|synced) | \b generated
      | \b the \s date \s is | ^ [\s*_>-]* date )
      ( \s (is|on|at) )? [\s*_:=,(-]{{1,8}} ([a-z]+day ,? \s)? (?<marked> {day} | {MONTH} \s \d{{4}} )
      # With a month alone, this dates a fact that stays true.
    | \b as \s of \s (?<dated> {day} )
    | \b (?<stamp> \d{{4}}-\d\d-\d\d [T\s] \d\d:\d\d (:\d\d)? )"
    ))
});
/// What shows a date to be an example or a quoted value.
static EXAMPLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"(?i-u)\b(e\.g|example|such as|like\b|format|iso[ -]?8601|rfc[ -]?3339)|["']$"#)
});

pub(super) fn find(review: &Review, found: &mut Vec<Diagnostic>) {
    found.extend(review.files().iter().flat_map(in_file));
}

fn in_file(file: &ReviewedText) -> impl Iterator<Item = Diagnostic> {
    file.text()
        .split_inclusive('\n')
        .scan(0, |next, line| {
            let start = std::mem::replace(next, *next + line.len());
            Some((start, line))
        })
        .filter_map(|(start, line)| {
            let found = CHANGING.captures(line)?;
            let date = ["marked", "dated", "stamp"]
                .into_iter()
                .find_map(|group| found.name(group))?;
            let span = start + date.start()..start + date.end();
            if file.is_code(span.start) || EXAMPLE.is_match(&line[..date.start()]) {
                return None;
            }
            file.hint(
                &CHANGING_DATE,
                &span,
                "this date looks as if it changes often",
            )
        })
}
