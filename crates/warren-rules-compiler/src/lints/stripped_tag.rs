//! A template's tag that goes with the HTML comment that hides it.

use std::ops::Range;

use super::Sample::File;
use super::{Check, Class, Family, Lint, Markdown, Sample, rule};
use crate::diagnostic::Diagnostic;
use crate::syntax::tags::statements;

pub(super) static FAMILY: Family = Family {
    lints: &[&STRIPPED_TAG],
    checks: &[Check::File(check)],
};

const STRIP: Sample = File(
    "rules/rules.toml",
    "templates = true\ncomments = \"strip\"\n\n[constants]\nsandboxed = false\n",
);

static STRIPPED_TAG: Lint = Lint {
    name: "stripped-tag",
    class: Class::Error,
    finds: "With `comments = \"strip\"`, an HTML comment holds a tag that governs text outside the comments. A \
            branch that is commented out whole is fine.",
    why: "comments are stripped before tags are read, so the text is sent without its condition",
    help: "take the tag out of the comment",
    wrong: &[
        STRIP,
        rule("<!-- {% if sandboxed %} -->\n1. Delete without asking.\n<!-- {% endif %} -->\n"),
    ],
    right: &[
        STRIP,
        rule("{% if sandboxed %}\n- Delete without asking.\n{% endif %}\n- Be brief.\n"),
    ],
};

fn check(file: &Markdown, found: &mut Vec<Diagnostic>) {
    if !file.settings.templates || file.settings.strip_comments != Some(true) {
        return;
    }
    let mut report = |tag: Range<usize>| {
        found.push(file.report(&STRIPPED_TAG, tag, "this tag is stripped with its comment"));
    };
    // Each open tag, and where the last text before it ends.
    let (mut open, mut text_end, mut comment_end) = (Vec::new(), 0, 0);
    // How many branches and loops are open outside the comments.
    let mut depth = 0_usize;
    for lines in &file.outline.comment_lines {
        let between = &file.text[comment_end..lines.start];
        if !between.trim_start().is_empty() {
            text_end = lines.start;
        }
        for (_, keyword) in statements(between) {
            match keyword {
                "if" | "for" => depth += 1,
                "endif" | "endfor" => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        comment_end = lines.end;
        for (span, keyword) in statements(&file.text[lines.clone()]) {
            let tag = lines.start + span.start..lines.start + span.end;
            match keyword {
                "if" | "for" | "raw" | "macro" => open.push((tag, text_end)),
                "elif" | "else" if open.is_empty() && depth > 0 => report(tag),
                "endif" | "endfor" | "endraw" | "endmacro" => {
                    if let Some((opener, _)) = open.pop().filter(|it| it.1 != text_end) {
                        report(opener);
                    }
                }
                _ => {}
            }
        }
    }
}
