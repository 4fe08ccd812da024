//! A YAML comment that was probably meant as the end of a directive.

use super::Sample::File;
use super::{Check, Class, Family, Lint};
use crate::diagnostic::{Diagnostic, Place};
use crate::discover::{Layout, Plan, RuleSource};
use crate::sort;

pub(super) static FAMILY: Family = Family {
    lints: &[&CUT_DIRECTIVE],
    checks: &[Check::Plan(check)],
};

static CUT_DIRECTIVE: Lint = Lint {
    name: "cut-directive",
    class: Class::Error,
    finds: "A YAML directive without quotes goes on with a word such as `#general` or `#1`.",
    why: "to YAML, a space and `#` start a comment, so the model is not told the rest",
    help: "put the whole directive in quotes; if this is a comment, put a space after the `#`",
    wrong: &[File(
        "config.yaml",
        "directives:\n  - Never post in #general.\n",
    )],
    right: &[File(
        "config.yaml",
        "directives:\n  - \"Never post in #general.\"\n",
    )],
};

/// Finds each `#word` that ends an item without quotes.
fn check(plan: &Plan, layout: &Layout, found: &mut Vec<Diagnostic>) {
    let plain = layout.sources.iter().filter_map(|input| match input {
        RuleSource::Item(item) if item.is_plain => Some((item.line, item.text.as_str())),
        _ => None,
    });
    let mut unquoted = Vec::from_iter(plain);
    sort::by(&mut unquoted, |(a, _), (b, _)| a.cmp(b));
    let Some(config) = plan.configs.last().filter(|_| !unquoted.is_empty()) else {
        return;
    };
    let cut = |(number, line): (usize, &str)| {
        let mut marks = line.match_indices('#').map(|(offset, _)| offset);
        let mark = marks.find(|&offset| line[..offset].ends_with([' ', '\t']))?;
        let (before, comment) = (line[..mark].trim(), &line[mark + 1..]);
        let begun = unquoted.partition_point(|&(first_line, _)| first_line <= number);
        let &(first_line, item) = unquoted[..begun].last()?;
        let ends_item = if first_line == number {
            before.ends_with(item)
        } else {
            !before.is_empty() && item.ends_with(before)
        };
        (ends_item && comment.starts_with(char::is_alphanumeric))
            .then(|| (number, line[..mark].chars().count() + 1))
    };
    for (line, column) in (1..).zip(config.text.lines()).filter_map(cut) {
        let path = config.path.clone();
        let place = Place::Position { path, line, column };
        found.push(CUT_DIRECTIVE.at(place, "this directive ends at the `#`"));
    }
}
