//! A prompt, cut at its cache boundaries.

use alloc::string::String;
use alloc::vec::Vec;

use warren_rules_runtime::MarkedText;

use crate::join::is_blank;

/// What a prompt has between two cache boundaries, from [`render_parts`](crate::Render::render_parts).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    /// Its text, which is never only whitespace.
    pub text: String,
    /// Whether a boundary follows it. Then no volatile input has a share in it, so mark it for the
    /// provider's cache.
    pub is_stable: bool,
}

/// The parts of `marked` that are not blank.
#[inline]
pub fn parts(mut marked: MarkedText) -> Vec<Part> {
    let mut first = core::mem::take(&mut marked.text);
    let boundaries = marked.boundaries();
    let mut parts = Vec::with_capacity(boundaries.len() + 1);
    let first_end = boundaries.first().copied().unwrap_or(first.len());
    let has_first = has_text(&first[..first_end]);
    if has_first {
        parts.push(Part {
            text: String::new(),
            is_stable: !boundaries.is_empty(),
        });
    }
    for (position, &start) in boundaries.iter().enumerate() {
        let next = boundaries.get(position + 1);
        let text = &first[start..next.copied().unwrap_or(first.len())];
        if has_text(text) {
            parts.push(Part {
                text: text.into(),
                is_stable: next.is_some(),
            });
        }
    }
    // The first part is mostly the longest, so it keeps the memory and is not copied.
    if has_first {
        first.truncate(first_end);
        parts[0].text = first;
    }
    parts
}

/// The first byte mostly tells.
#[inline]
fn has_text(part: &str) -> bool {
    part.as_bytes().first().is_some_and(u8::is_ascii_graphic) || !is_blank(part)
}
