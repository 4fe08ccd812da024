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
pub fn parts(mut marked: MarkedText) -> Vec<Part> {
    let mut first = core::mem::take(&mut marked.text);
    let boundaries = marked.boundaries();
    let mut parts = Vec::with_capacity(boundaries.len() + 1);
    let mut is_stable = false;
    // From the end, so that the first part, which is mostly the longest, is not copied.
    for &start in boundaries.iter().rev() {
        if !is_blank(&first[start..]) {
            let text = String::from(&first[start..]);
            parts.push(Part { text, is_stable });
        }
        first.truncate(start);
        is_stable = true;
    }
    if !is_blank(&first) {
        parts.push(Part {
            text: first,
            is_stable,
        });
    }
    parts.reverse();
    parts
}
