//! A block's text, with the places of its cache boundaries.

use alloc::string::String;

use crate::MOST_BOUNDARIES;
use crate::sinks::{Sink, without_line_ends};

/// A sink that notes where each boundary falls.
#[derive(Clone, Debug, Default)]
pub struct MarkedText {
    /// What was written.
    pub text: String,
    boundaries: [usize; MOST_BOUNDARIES],
    count: usize,
}

impl MarkedText {
    /// Where each part that a boundary follows ends in the text.
    #[inline]
    pub fn boundaries(&self) -> &[usize] {
        &self.boundaries[..self.count]
    }

    /// Forgets the last `count` boundaries.
    pub fn drop_boundaries(&mut self, count: usize) {
        self.count = self.count.saturating_sub(count);
    }
}

impl From<String> for MarkedText {
    #[inline]
    fn from(text: String) -> Self {
        Self {
            text,
            boundaries: [0; MOST_BOUNDARIES],
            count: 0,
        }
    }
}

impl Sink for MarkedText {
    #[inline]
    fn write(&mut self, text: &str) {
        self.text.write(text);
    }

    #[inline]
    fn drop_line_ends(&mut self) {
        self.text.drop_line_ends();
    }

    #[inline]
    fn mark(&mut self, may_be_dropped: bool) {
        let settled = if may_be_dropped {
            without_line_ends(&self.text)
        } else {
            &self.text
        };
        // A block with more has an error.
        if let Some(boundary) = self.boundaries.get_mut(self.count) {
            *boundary = settled.len();
            self.count += 1;
        }
    }
}
