//! Lints on marks that mean something else than their author thinks, outside code.

use warren_rules_text::find_tags;
use warren_rules_text::visible::code_point;

use super::characters::INVISIBLE_CHARACTER;
use super::{Check, Class, Family, Lint, Markdown, rule};
use crate::diagnostic::Diagnostic;

pub(super) static FAMILY: Family = Family {
    lints: &[&HEADING_WITHOUT_SPACE, &WRAPPER_TAG, &MERGE_CONFLICT],
    checks: &[
        Check::Sent(check_line_starts),
        Check::Sent(check_wrapper),
        Check::Item(check_wrapper),
    ],
};

pub(super) static HEADING_WITHOUT_SPACE: Lint = Lint {
    name: "heading-without-space",
    class: Class::Error,
    finds: "Outside code, a line starts with two to six `#` and no space after them; where a title would \
            stand, one `#` too.",
    why: "without the space it is no heading, so its rules join the section before, and a title is not dropped",
    help: "put a space after the `#` marks, or a `\\` before them if this is no heading",
    wrong: &[rule("##Privacy\n1. Keep names out of logs.\n")],
    right: &[rule("## Privacy\n1. Keep names out of logs.\n")],
};

static MERGE_CONFLICT: Lint = Lint {
    name: "merge-conflict",
    class: Class::Error,
    finds: "Outside code, a line starts with `<<<<<<< `, and `SEARCH` does not follow.",
    why: "the model would be given both versions of the rule",
    help: "keep one version, and remove the `<<<<<<<`, `=======` and `>>>>>>>` lines",
    wrong: &[rule(
        "<<<<<<< HEAD\n1. Answer in Dutch.\n=======\n1. Answer in German.\n>>>>>>> topic\n",
    )],
    right: &[rule("1. Answer in Dutch.\n")],
};

fn check_line_starts(file: &Markdown, found: &mut Vec<Diagnostic>) {
    for (start, line) in file.document.lines_from(file.outline.body) {
        let problem = match line.as_bytes() {
            [b'#', ..] if file.rule.is_markdown => mistyped_heading(file, start, line),
            [b'<', ..] => conflict_marker(file, start, line),
            _ => continue,
        };
        found.extend(problem.filter(|_| !file.is_code(start)));
    }
}

fn mistyped_heading(file: &Markdown, start: usize, line: &str) -> Option<Diagnostic> {
    let words = line.trim_start_matches('#');
    let marks = line.len() - words.len();
    let next = words
        .chars()
        .next()
        .filter(|&next| marks <= 6 && next != ' ' && next != '\t')?;
    if next.is_whitespace() {
        // On a Mac, the key held for `#` turns the space after it into a no-break one.
        let message = format!(
            "{} only looks like a space, so this is no heading",
            code_point(next)
        );
        let span = start + marks..start + marks + next.len_utf8();
        let problem = file
            .report(&INVISIBLE_CHARACTER, span, message)
            .with_help("retype it as a plain space");
        return (!next.is_control()).then_some(problem);
    }
    // Further down, one `#` is more likely a hashtag or an issue's number.
    (marks > 1 || start == file.outline.first_line).then(|| {
        file.report(
            &HEADING_WITHOUT_SPACE,
            start..start + marks + next.len_utf8(),
            "no space follows the `#` of this heading",
        )
    })
}

fn conflict_marker(file: &Markdown, start: usize, line: &str) -> Option<Diagnostic> {
    // Coding agents are taught an edit format that borrows the marker.
    line.strip_prefix("<<<<<<< ")
        .filter(|label| !label.starts_with("SEARCH"))?;
    Some(file.report(
        &MERGE_CONFLICT,
        start..start + line.len(),
        "this file has an unresolved merge conflict",
    ))
}

static WRAPPER_TAG: Lint = Lint {
    name: "wrapper-tag",
    class: Class::Error,
    finds: "Outside code, a rule holds the block's own tag, opening or closing.",
    why: "the block is wrapped in this tag already, so the model could take the rules to end here",
    help: "remove the tag or put it in backticks, or choose another wrapper with the `tag` setting",
    wrong: &[rule("<rules>\n1. Keep names out of logs.\n</rules>\n")],
    right: &[rule("1. Keep names out of logs.\n")],
};

fn check_wrapper(file: &Markdown, found: &mut Vec<Diagnostic>) {
    let mut next = file.outline.body;
    while let Some(open) = file.text[next..].find('<') {
        let span = file.document.line_span(next + open);
        next = span.end;
        let (start, line) = (span.start, &file.text[span]);
        if let Some(tag) = find_tags(line, file.tag).find(|tag| !file.is_code(start + tag.start)) {
            let message = format!("`{}` is the tag that wraps the block", file.tag);
            found.push(file.report(&WRAPPER_TAG, start + tag.start..start + tag.end, message));
        }
    }
}
