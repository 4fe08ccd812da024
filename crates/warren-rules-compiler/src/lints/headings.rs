//! Lints on a file's headings.

use std::ops::Range;

use warren_rules_text::markdown::{Heading, skip_blank_lines};

use super::{Check, Class, Family, Lint, Markdown, rule};
use crate::diagnostic::Diagnostic;
use crate::sort;

pub(super) static FAMILY: Family = Family {
    lints: &[
        &EMPTY_HEADING,
        &MISPLACED_TITLE,
        &SKIPPED_LEVEL,
        &EMPTY_SECTION,
        &DUPLICATE_HEADING,
    ],
    checks: &[Check::Structure(check)],
};

pub(super) static EMPTY_HEADING: Lint = Lint {
    name: "empty-heading",
    class: Class::Error,
    finds: "A heading has no text. With `layout = \"files\"` it is only a warning, and four or more `#` are a divider.",
    why: "it starts a section without telling the model what about",
    help: "write the section's name after the `#` marks, or remove the line",
    wrong: &[rule("##\n1. Keep names out of logs.\n")],
    right: &[rule("## Privacy\n1. Keep names out of logs.\n")],
};

static MISPLACED_TITLE: Lint = Lint {
    name: "misplaced-title",
    class: Class::Warning,
    finds: "A level-1 heading is not the file's title.",
    why: "only a title that opens the file is dropped; this one stays, and seems to head the next files too",
    help: "make it a `##` heading, or move it to the top of the file",
    wrong: &[rule(
        "You review code.\n\n# Style\n1. Quote the line you mean.\n",
    )],
    right: &[rule(
        "You review code.\n\n## Style\n1. Quote the line you mean.\n",
    )],
};

static SKIPPED_LEVEL: Lint = Lint {
    name: "skipped-level",
    class: Class::Warning,
    finds: "A heading is more than one level below the heading before it.",
    why: "the gap leaves unclear which section this one belongs to",
    help: "go down one level at a time",
    wrong: &[rule(
        "## Privacy\n\n#### Logs\n1. Keep names out of logs.\n",
    )],
    right: &[rule("## Privacy\n\n### Logs\n1. Keep names out of logs.\n")],
};

static EMPTY_SECTION: Lint = Lint {
    name: "empty-section",
    class: Class::Warning,
    finds: "A heading of level 2 or deeper has nothing before the next of its level or higher, or the end. \
            With `layout = \"files\"`, a `---` or `===` under a line is a divider, and makes no heading.",
    why: "its rules may have been lost or never written",
    help: "write the section's rules, or remove the heading",
    wrong: &[rule("## Privacy\n\n## Tone\n1. Use plain words.\n")],
    right: &[rule(
        "## Privacy\n1. Keep names out of logs.\n\n## Tone\n1. Use plain words.\n",
    )],
};

static DUPLICATE_HEADING: Lint = Lint {
    name: "duplicate-heading",
    class: Class::Warning,
    finds: "In one file, two headings of one level and text stand under the same parent.",
    why: "whoever edits one of the sections may miss the other, and contradict it",
    help: "merge the two sections, or rename one",
    wrong: &[rule(
        "## Tone\n1. Use plain words.\n\n## Tone\n1. Make no jokes.\n",
    )],
    right: &[rule("## Tone\n1. Use plain words.\n2. Make no jokes.\n")],
};

fn check(file: &Markdown, found: &mut Vec<Diagnostic>) {
    // In a prompt, a row of `-`, `=` or `#` fences off a value more often than it makes a heading.
    let is_divider = |it: &&Heading| {
        let lines = &file.text[span(it)];
        file.settings.lenient_markdown
            && (lines.contains('\n') || (it.level > 3 && it.text(file.text).is_empty()))
    };
    let headings = Vec::from_iter(file.outline.headings.iter().filter(|it| !is_divider(it)));
    for (index, &heading) in headings.iter().enumerate() {
        let level = heading.level;
        if level == 1 && !file.titles_stay && file.title != Some(heading) {
            found.push(file.report(
                &MISPLACED_TITLE,
                span(heading),
                "this level-1 heading does not open the file",
            ));
        }
        if let Some(before) = headings[..index]
            .last()
            .filter(|before| level > before.level + 1)
        {
            let message = format!(
                "this heading jumps from level {} to level {level}",
                before.level
            );
            let help = format!("start it with `{}`", "#".repeat(before.level + 1));
            found.push(
                file.report(&SKIPPED_LEVEL, span(heading), message)
                    .with_help(help),
            );
        }
        let content = skip_blank_lines(file.text, heading.lines.end);
        let ends_section = |next: &&Heading| next.lines.start == content && next.level <= level;
        if level > 1
            && (content == file.text.len() || headings.get(index + 1).is_some_and(ends_section))
        {
            found.push(file.report(&EMPTY_SECTION, span(heading), "this section is empty"));
        }
    }
    check_texts(file, &headings, found);
}

fn check_texts(file: &Markdown, headings: &[&Heading], found: &mut Vec<Diagnostic>) {
    let mut ancestors: Vec<&Heading> = Vec::new();
    let mut names = Vec::with_capacity(headings.len());
    for (index, heading) in headings.iter().enumerate() {
        while ancestors
            .pop_if(|ancestor| ancestor.level >= heading.level)
            .is_some()
        {}
        let parent = ancestors.last().map(|parent| parent.lines.start);
        ancestors.push(heading);
        match heading.text(file.text) {
            "" => {
                found.push(file.report(&EMPTY_HEADING, span(heading), "this heading has no text"))
            }
            text => names.push(((parent, heading.level, text), index)),
        }
    }

    // Macros run unoptimized, where sorting a few names is much faster than hashing them.
    sort::by(&mut names, Ord::cmp);
    for same in names.chunk_by(|a, b| a.0 == b.0) {
        for &(_, repeat) in &same[1..] {
            let first = file.place(span(headings[same[0].1]));
            let problem = file.report(
                &DUPLICATE_HEADING,
                span(headings[repeat]),
                "this heading stands twice",
            );
            found.push(problem.with_related(first, "first here"));
        }
    }
}

fn span(heading: &Heading) -> Range<usize> {
    heading.lines.start..heading.lines.end - 1
}
