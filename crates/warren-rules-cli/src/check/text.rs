//! A rule's text as the model gets it, and the way back to its file.

use std::ops::Range;

use warren_rules_compiler::{Place, Rule};

/// The lines of `rule` that reach a block.
pub(super) fn kept(rule: &Rule) -> String {
    let runs = rule.kept.iter().cloned();
    runs.map(|run| &rule.document.text[run]).collect()
}

/// Where `span` of the [`kept`] text is in the user's file.
pub(super) fn place(rule: &Rule, span: Range<usize>) -> Place {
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

/// `path:line`, for a message.
pub(super) fn location(place: &Place) -> String {
    match place.position() {
        Some((line, _)) => format!("{}:{line}", place.path()),
        None => place.path().to_owned(),
    }
}
