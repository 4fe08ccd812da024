//! Problems as text for people, as JSON, and as GitHub's annotations.

use std::path::Path;
use std::{env, fs};

use anstream::{AutoStream, ColorChoice};
use rayon::prelude::*;
use serde_json::json;
use warren_rules_compiler::{Diagnostic, Level, Style, visible};

use super::Findings;
use crate::escape::{self, workflow_data, workflow_property};
use crate::phrases::counted;
use crate::report::BOLD;

/// How many problems of a level the text shows, as the macros do.
const SHOWN: usize = 100;
/// How many annotations of a level GitHub shows for a step. It drops the others without a word.
const ANNOTATED: usize = 10;
const NOUNS: [(Level, &str); 3] = [
    (Level::Error, "error"),
    (Level::Warning, "warning"),
    (Level::Advice, "hint"),
];

/// How many problems each level has beyond its first `shown`, as in "2 more errors".
fn counts_past(shown: usize, problems: &[Diagnostic]) -> String {
    let count = |(level, noun): (Level, &str)| {
        let of_level = problems.iter().filter(|it| it.level == level);
        let count = of_level.skip(shown).count();
        let more = if shown > 0 { "more " } else { "" };
        (count > 0).then(|| counted(count, &format!("{more}{noun}")))
    };
    Vec::from_iter(NOUNS.into_iter().filter_map(count)).join(", ")
}

pub(super) fn text(findings: &Findings, shows_all: bool) -> String {
    let style = match AutoStream::choice(&std::io::stdout()) {
        ColorChoice::Never => Style::Plain,
        _ => Style::Colored,
    };
    let (most, mut met) = (if shows_all { usize::MAX } else { SHOWN }, [0; NOUNS.len()]);
    let shown = Vec::from_iter(findings.problems.iter().filter(|problem| {
        met[problem.level as usize] += 1;
        met[problem.level as usize] <= most
    }));
    let render = |problem: &Diagnostic| problem.render(style) + "\n\n";
    let mut output: String = shown.into_par_iter().map(render).collect();
    let rest = counts_past(most, &findings.problems);
    if !rest.is_empty() {
        output += &format!("Not shown: {rest}; `--all` shows them.\n");
    }

    let mut verdict = counts_past(0, &findings.problems);
    if verdict.is_empty() {
        verdict += "no problems";
    }
    let checked = findings.checked.join(", ");
    output + &format!("Checked {}: {BOLD}{verdict}{BOLD:#}\n", visible(&checked))
}

pub(super) fn json(problems: &[Diagnostic]) -> String {
    let problems = problems.iter().map(|problem| {
        let (line, column) = problem.place.position().unzip();
        json!({
            "lint": problem.lint.name,
            "level": problem.level.name(),
            "path": problem.place.path(),
            "line": line,
            "column": column,
            "message": &*problem.message,
        })
    });
    escape::json(&json!({ "problems": Vec::from_iter(problems) }))
}

pub(super) fn github(problems: &[Diagnostic]) -> String {
    let workspace = env::var_os("GITHUB_WORKSPACE").and_then(|it| fs::canonicalize(it).ok());
    let annotation = |problem: &Diagnostic| {
        let command = match problem.level {
            Level::Error => "error",
            Level::Warning => "warning",
            Level::Advice => "notice",
        };
        let path = problem.place.path();
        let file = workspace.as_ref().and_then(|top| within(top, path));
        let file = workflow_property(file.as_deref().unwrap_or(path));
        let position = problem.place.position();
        let position = position.map(|(line, column)| format!(",line={line},col={column}"));
        let (position, title) = (position.unwrap_or_default(), problem.lint.name);
        let message = workflow_data(&problem.message);
        let help = Vec::from_iter(problem.help.split('\n').map(workflow_data)).join("%0A");
        format!("::{command} file={file}{position},title={title}::{message}%0Ahelp: {help}\n")
    };
    let (mut output, rest) = (String::new(), counts_past(ANNOTATED, problems));
    if !rest.is_empty() {
        // First, so that it is among the notices that are shown.
        let total = counts_past(0, problems);
        output += &format!(
            "::notice title=warren-rules::GitHub shows only {ANNOTATED} annotations of a level, \
             of {total}; `warren-rules check --all` lists them.\n"
        );
    }
    output.extend(problems.iter().map(annotation));
    output
}

/// GitHub places an annotation only by the file's real path from the top of the checkout.
fn within(workspace: &Path, path: &str) -> Option<String> {
    let real = fs::canonicalize(path).ok()?;
    let inside = real.strip_prefix(workspace).ok()?.to_str()?;
    Some(inside.replace(std::path::MAIN_SEPARATOR, "/"))
}
