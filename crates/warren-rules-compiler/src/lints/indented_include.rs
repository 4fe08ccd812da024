//! An include whose indent reaches only the first of its lines.

use std::collections::HashMap;

use super::Sample::File;
use super::line_marks::{after_item_mark, last_line, unindented};
use super::{Check, Class, Family, Lint, WITH_TEMPLATES, report_at, rule};
use crate::diagnostic::Diagnostic;
use crate::select::Bundle;
use crate::syntax::{Head, Statement};
use crate::template::Origin;

pub(super) static FAMILY: Family = Family {
    lints: &[&INDENTED_INCLUDE],
    checks: &[Check::Template(check)],
};

static INDENTED_INCLUDE: Lint = Lint {
    name: "indented-include",
    class: Class::Warning,
    finds: "An `include` is indented, or follows a bullet, and its file gives several lines that are indented less.",
    why: "the later lines do not get the indent, so sub-rules become top-level rules",
    help: "move the tag to the start of a line, and indent the lines in the included file",
    wrong: &[
        WITH_TEMPLATES,
        rule("- When you commit:\n  {% include \"commit.md\" %}\n"),
        File(
            "rules/__shared__/commit.md",
            "- Sign it.\n- Skip slow tests.\n",
        ),
    ],
    right: &[
        WITH_TEMPLATES,
        rule("- When you commit:\n{% include \"commit.md\" %}\n"),
        File(
            "rules/__shared__/commit.md",
            "  - Sign it.\n  - Skip slow tests.\n",
        ),
    ],
};

fn check(bundle: &Bundle, index: usize, found: &mut Vec<Diagnostic>) {
    let includes = &bundle.templates.of(index).includes;
    let mut targets = HashMap::new();
    for (tag, included) in includes {
        let Some((indent, counts_only_items)) = indent_of(bundle, tag) else {
            continue;
        };
        if targets.is_empty() {
            targets.extend(
                includes
                    .iter()
                    .map(|(it, rule)| ((it.rule, it.span.start), *rule)),
            );
        }
        if (Counter {
            bundle,
            targets: &targets,
            indent,
            counts_only_items,
        })
        .file(*included)
            > 1
        {
            let message = "this indent does not reach all lines of the included file".to_owned();
            found.extend(report_at(bundle, &INDENTED_INCLUDE, tag, message));
        }
    }
}

/// The indent that `tag` seems to give, if any, and whether it follows a bullet.
fn indent_of(bundle: &Bundle, tag: &Origin) -> Option<(usize, bool)> {
    const LONGEST: usize = 64;
    let source = bundle.rules[tag.rule].text();
    let before = &source[..tag.span.start];
    let lead = last_line(before, LONGEST)?;
    let above = &before[..before.len() - lead.len()];
    if lead.is_empty() || bundle.text(tag).starts_with("{%-") {
        return None;
    } else if !unindented(lead).is_empty() {
        return unindented(after_item_mark(unindented(lead))?)
            .is_empty()
            .then_some((lead.len(), true));
    }
    // Where `lstrip_blocks` takes it away, an indent may only show how the tags nest.
    let split = &bundle.templates.parsed(tag.rule)?.split;
    let is_sent = split.texts[split.tags_before(tag.span.start)].end == tag.span.start;
    let is_outer = |line: &&str| !line.trim().is_empty() && !line.starts_with(lead);
    let parent = || {
        above
            .lines()
            .rev()
            .take(LONGEST)
            .find(is_outer)
            .map(unindented)
    };
    (is_sent || parent().and_then(after_item_mark).is_some()).then_some((lead.len(), false))
}

/// Counts the most lines that a file gives with less than `indent`.
struct Counter<'a> {
    bundle: &'a Bundle,
    /// The rule that each `include` names, by its own rule and offset.
    targets: &'a HashMap<(usize, usize), usize>,
    indent: usize,
    /// After a bullet, lines of plain text go on with the item.
    counts_only_items: bool,
}

impl Counter<'_> {
    fn file(&self, rule: usize) -> usize {
        let parsed = self.bundle.templates.parsed(rule);
        parsed.map_or(0, |it| self.lines(rule, &it.statements))
    }

    fn lines(&self, rule: usize, statements: &[Statement]) -> usize {
        let count = |statement: &Statement| match statement {
            Statement::Text(span) | Statement::Print(span, _) => {
                let source = self.bundle.rules[rule].text();
                let parsed = self.bundle.templates.parsed(rule);
                let goes_on = parsed.is_some_and(|it| !it.split.starts_line(source, span.start));
                let lines = source[span.clone()]
                    .lines()
                    .enumerate()
                    .skip(goes_on.into());
                let counts = |(number, line): &(usize, &str)| {
                    let words = unindented(line);
                    let is_first = span.start + number == 0;
                    !words.is_empty()
                        && line.len() - words.len() < self.indent
                        && (!self.counts_only_items || is_first || after_item_mark(words).is_some())
                };
                lines.filter(counts).take(2).count()
            }
            Statement::Include(tag, _) => self
                .targets
                .get(&(rule, tag.start))
                .map_or(0, |it| self.file(*it)),
            Statement::Import(_) | Statement::Boundary(_) => 0,
            Statement::Branch(clauses) => {
                let counts = clauses.iter().map(|it| {
                    let runs = if matches!(it.head, Head::For { .. }) {
                        2
                    } else {
                        1
                    };
                    runs * self.lines(rule, &it.body)
                });
                counts.max().unwrap_or(0)
            }
        };
        statements.iter().map(count).sum::<usize>().min(2)
    }
}
