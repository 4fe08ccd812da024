//! `changing-date`

use std::sync::LazyLock;

use regex::Regex;
use warren_rules_compiler::Diagnostic;
use warren_rules_compiler::lints::review::CHANGING_DATE;

use super::{File, pattern};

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

pub(super) fn find(file: &File) -> impl Iterator<Item = Diagnostic> {
    file.text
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
            if file.prose.is_code(span.start) || EXAMPLE.is_match(&line[..date.start()]) {
                return None;
            }
            file.hint(
                &CHANGING_DATE,
                &span,
                "this date looks as if it changes often",
            )
        })
}
