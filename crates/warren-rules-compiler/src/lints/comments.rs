//! A YAML comment that was probably meant as the end of a directive.

use super::Sample::File;
use super::{Class, Lint};

pub(crate) static CUT_DIRECTIVE: Lint = Lint {
    name: "cut-directive",
    class: Class::Warning,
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

/// The line and column of each `#word` that ends one of the `unquoted` items, which are given by
/// their first lines.
#[cfg(feature = "yaml")]
pub(crate) fn cuts(
    lines: &[&str],
    unquoted: &std::collections::BTreeMap<usize, &str>,
) -> Vec<(usize, usize)> {
    let cut = |(number, line): (usize, &&str)| {
        let mut marks = line.match_indices('#').map(|(offset, _)| offset);
        let mark = marks.find(|&offset| line[..offset].ends_with([' ', '\t']))?;
        let (before, comment) = (line[..mark].trim(), &line[mark + 1..]);
        let (&first_line, item) = unquoted.range(..=number).next_back()?;
        let ends_item = if first_line == number {
            before.ends_with(item)
        } else {
            !before.is_empty() && item.ends_with(before)
        };
        (ends_item && comment.starts_with(char::is_alphanumeric))
            .then(|| (number, line[..mark].chars().count() + 1))
    };
    (1..).zip(lines).filter_map(cut).collect()
}
