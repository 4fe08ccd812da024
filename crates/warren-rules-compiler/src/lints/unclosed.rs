//! Lints on what is opened and never closed.

use warren_rules_text::markdown::COMMENT_OPEN;

use super::{Check, Class, Family, Lint, Markdown, rule};
use crate::diagnostic::Diagnostic;

pub(super) static FAMILY: Family = Family {
    lints: &[&UNCLOSED_FENCE, &UNCLOSED_COMMENT, &UNCLOSED_FRONT_MATTER],
    checks: &[Check::File(check_front_matter), Check::Structure(check)],
};

pub(super) static UNCLOSED_FENCE: Lint = Lint {
    name: "unclosed-fence",
    class: Class::Error,
    finds: "A code fence outside any list or quote is still open at the end of the file, or of the branch \
            or loop that opens it.",
    why: "the model would read all that follows, the next files too, as code",
    help: "end the code with a fence of the same marks; around code that holds a fence, use a longer one",
    wrong: &[rule(
        "1. Report an error like this:\n\n```json\n{\"error\": \"…\"}\n",
    )],
    right: &[rule(
        "1. Report an error like this:\n\n```json\n{\"error\": \"…\"}\n```\n",
    )],
};

pub(super) static UNCLOSED_COMMENT: Lint = Lint {
    name: "unclosed-comment",
    class: Class::Error,
    finds: "A line opens an HTML comment with `<!--`, and no `-->` follows in the file, or in the branch \
            or loop that opens it.",
    why: "a preview hides the rules after it, and the model may take them for a comment",
    help: "end the comment with `-->`",
    wrong: &[rule("<!-- owner: legal\n\n1. Give no tax advice.\n")],
    right: &[rule("<!-- owner: legal -->\n\n1. Give no tax advice.\n")],
};

static UNCLOSED_FRONT_MATTER: Lint = Lint {
    name: "unclosed-front-matter",
    class: Class::Error,
    finds: "`---` and a `key:` line start the file, and no `---` ends them.",
    why: "its keys would have no effect, and would reach the model as text",
    help: "add a line `---` after the last key",
    wrong: &[rule("---\nowner: legal\n\n1. Give no tax advice.\n")],
    right: &[rule("---\nowner: legal\n---\n\n1. Give no tax advice.\n")],
};

fn check_front_matter(file: &Markdown, found: &mut Vec<Diagnostic>) {
    if let Some(opening) = file.front_matter.unclosed.clone() {
        found.push(file.report(
            &UNCLOSED_FRONT_MATTER,
            opening,
            "this front matter is never closed",
        ));
    }
}

fn check(file: &Markdown, found: &mut Vec<Diagnostic>) {
    for &start in &file.outline.unclosed_comments {
        found.push(file.report(
            &UNCLOSED_COMMENT,
            start..start + COMMENT_OPEN.len(),
            "this comment is never closed",
        ));
    }
    if let Some(start) = file.outline.unclosed_fence {
        found.push(file.report(
            &UNCLOSED_FENCE,
            start..file.document.line_span(start).end,
            "this code fence is never closed",
        ));
    }
}

/// `problem`, if it is of these lints, as one that an empty value brings about.
pub(super) fn if_a_value_is_empty(mut problem: Diagnostic) -> Option<Diagnostic> {
    *problem.message.to_mut() += " if a value is empty";
    problem.is_tentative = true;
    FAMILY.lints.contains(&problem.lint).then_some(problem)
}

/// The fence or comment at `start` is closed, but only after the end of the branch that opens it.
pub(super) fn in_branch(file: &Markdown, start: usize) -> Diagnostic {
    let (lint, noun, end) = if file.text[start..].starts_with(COMMENT_OPEN) {
        (&UNCLOSED_COMMENT, "comment", start + COMMENT_OPEN.len())
    } else {
        (
            &UNCLOSED_FENCE,
            "code fence",
            file.document.line_span(start).end,
        )
    };
    let message = format!("this {noun} is not closed in the branch or loop that opens it");
    file.report(lint, start..end, message)
        .with_help("close it there, or open it before the tag")
}
