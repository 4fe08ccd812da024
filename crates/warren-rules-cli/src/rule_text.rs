//! A rule's text as the model gets it, and the way back to its file.

use std::ops::Range;

use warren_rules_compiler::{Place, Rule};

/// The lines of `rule` that reach a block.
pub(crate) fn kept(rule: &Rule) -> String {
    let runs = rule.kept.iter().cloned();
    runs.map(|run| &rule.document.text[run]).collect()
}

/// Where `span` of the [`kept`] text is in the user's file.
pub(crate) fn place(rule: &Rule, span: Range<usize>) -> Place {
    let mut offset = span.start;
    for run in &rule.kept {
        if offset < run.len() {
            let start = run.start + offset;
            return rule.place(start..run.end.min(start + span.len()));
        }
        offset -= run.len();
    }
    Place::Path(rule.document.path.clone())
}

/// The number, in the user's file, of each line of the [`kept`] text.
pub(crate) fn file_lines(rule: &Rule) -> impl Iterator<Item = usize> {
    let line_at = |offset: usize| {
        rule.place(offset..offset)
            .position()
            .map_or(1, |(line, _)| line)
    };
    rule.kept.iter().flat_map(move |run| {
        let (first, last) = (line_at(run.start), line_at(run.end - 1));
        let count = rule.document.text[run.clone()].matches('\n').count();
        // All the lines of a quoted YAML string stand where it starts.
        (first..first + count).map(move |line| line.min(last))
    })
}

/// `path:line`, for a message.
pub(crate) fn location(place: &Place) -> String {
    match place.position() {
        Some((line, _)) => format!("{}:{line}", place.path()),
        None => place.path().to_owned(),
    }
}
