//! A `{#` that was not meant to open a comment, or not one so long.

use super::{Check, Class, Family, Lint, Markdown, WITH_TEMPLATES, rule};
use crate::diagnostic::Diagnostic;
use crate::syntax::tags::TagKind;

pub(super) static FAMILY: Family = Family {
    lints: &[&ACCIDENTAL_COMMENT],
    checks: &[Check::File(check)],
};

static ACCIDENTAL_COMMENT: Lint = Lint {
    name: "accidental-comment",
    class: Class::Error,
    finds: "In a template, `${#a[@]}`, `{#anchor}` or a comment that lacks its end opens a comment, which a \
            later `#}` closes.",
    why: "all from `{#` to the next `#}` is a comment, which the model never sees",
    help: "to send it as it is, put it between `{% raw %}` and `{% endraw %}`; if it is a comment, end it with `#}`",
    wrong: &[
        WITH_TEMPLATES,
        rule("1. Count with `${#a[@]}`.\n2. Never push.\n{# reviewed #}\n"),
    ],
    right: &[
        WITH_TEMPLATES,
        rule("1. Count with `{% raw %}${#a[@]}{% endraw %}`.\n2. Never push.\n{# reviewed #}\n"),
    ],
};

fn check(file: &Markdown, found: &mut Vec<Diagnostic>) {
    let Some(parsed) = file.index.and_then(|it| file.bundle.templates.parsed(it)) else {
        return;
    };
    let (rule, source) = (file.rule, file.rule.text());
    for tag in parsed
        .split
        .tags
        .iter()
        .filter(|it| it.kind == TagKind::Silent)
    {
        let (start, end) = (tag.span.start, tag.span.end);
        if source[start..].starts_with("{#") && runs_on(&source[tag.inner.clone()]) {
            let message = "this opens a comment, which hides the text after it";
            let problem = ACCIDENTAL_COMMENT.at(rule.place_of_text(start..start + 2), message);
            found.push(problem.with_related(rule.place_of_text(end - 2..end), "it ends only here"));
        }
    }
}

fn runs_on(comment: &str) -> bool {
    let (first, later) = comment.split_once('\n').unwrap_or((comment, ""));
    let mut depth = 0;
    let own_end = first.bytes().position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth < 0
    });
    match own_end.map(|end| &comment[end + 1..]) {
        Some(rest) if comment.starts_with(char::is_whitespace) => rest.contains("{#"),
        Some(rest) => !rest.trim().is_empty(),
        // Comments do not nest, so the end is that of the later one.
        None => later.contains("{# ") || later.contains("{#-"),
    }
}
