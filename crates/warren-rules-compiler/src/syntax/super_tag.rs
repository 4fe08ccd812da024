//! `{{ super() }}`, which is the only tag that an override has in a root without templates.

use std::ops::Range;

/// Where each such tag stands in `text`, with the whitespace that its dashes remove.
pub fn super_tags(text: &str) -> Vec<Range<usize>> {
    let mut tags = Vec::<Range<usize>>::new();
    for (word, _) in text.match_indices("super") {
        let earliest = tags.last().map_or(0, |tag| tag.end);
        if let Some(before) = before_opening(&text[earliest..word])
            && let Some(after) = after_closing(&text[word + "super".len()..])
        {
            tags.push(earliest + before.len()..text.len() - after.len());
        }
    }
    tags
}

/// What stands before the `{{` that `text` ends in.
fn before_opening(text: &str) -> Option<&str> {
    let text = text.trim_end();
    match text.strip_suffix("{{-") {
        Some(before) => Some(before.trim_end()),
        None => text.strip_suffix("{{+").or(text.strip_suffix("{{")),
    }
}

/// What stands after the `() }}` that `text` starts with.
fn after_closing(text: &str) -> Option<&str> {
    let text = text.trim_start().strip_prefix('(')?;
    let text = text.trim_start().strip_prefix(')')?.trim_start();
    match text.strip_prefix("-}}") {
        Some(after) => Some(after.trim_start()),
        None => text.strip_prefix("+}}").or(text.strip_prefix("}}")),
    }
}
