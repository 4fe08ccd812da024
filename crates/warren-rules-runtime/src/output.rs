//! What generated code writes to at run time.

use core::fmt;

use crate::digits::Digits;
use crate::sinks::Sink;

/// Takes a block piece by piece.
pub trait Output {
    /// Adds text that a rule holds, and that [is settled](crate::Frame::is_settled).
    fn text(&mut self, text: &str);

    /// Adds any text that a rule holds.
    fn any_text(&mut self, text: &str);

    /// Adds a part of a value.
    fn value_part(&mut self, value: &str);

    /// Ends a value.
    fn end_value(&mut self);

    /// Ends a file.
    fn end_file(&mut self);

    /// Ends a part that the provider may cache. What is still held back goes to the next one.
    fn boundary(&mut self);

    /// Adds a value.
    #[inline]
    fn value(&mut self, value: &str) {
        self.value_part(value);
        self.end_value();
    }

    /// Adds an integer, in decimal.
    #[inline]
    fn integer(&mut self, integer: i64) {
        self.value(Digits::of(integer).text());
    }

    /// Adds a file of settled text. Inlined, its code would be larger than many a mode's text.
    #[inline(never)]
    fn file(&mut self, text: &str) {
        self.text(text);
        self.end_file();
    }
}

/// What a [`Writer`](crate::Writer) comes to for one file, with no wrapper and no trimming.
pub struct Bare<S>(pub S);

impl<S> Bare<S> {
    /// Ends the block.
    #[inline]
    pub fn finish(self) -> S {
        self.0
    }
}

#[cfg(feature = "alloc")]
impl Bare<alloc::string::String> {
    /// Ends the block, and drops the line ends at its start and its end.
    #[inline]
    pub fn finish_trimmed(self) -> alloc::string::String {
        let mut text = self.0;
        text.drop_line_ends();
        if text.starts_with('\n') {
            let line_ends = text.len() - text.trim_start_matches('\n').len();
            text.drain(..line_ends);
        }
        text
    }
}

impl<S: Sink> Output for Bare<S> {
    #[inline]
    fn text(&mut self, text: &str) {
        self.0.write(text);
    }

    #[inline]
    fn any_text(&mut self, text: &str) {
        self.0.write(text);
    }

    #[inline]
    fn value_part(&mut self, value: &str) {
        self.0.write(value);
    }

    #[inline]
    fn end_value(&mut self) {}

    #[inline]
    fn end_file(&mut self) {}

    #[inline]
    fn boundary(&mut self) {
        self.0.mark(false);
    }
}

impl<S: Sink> fmt::Write for Bare<S> {
    #[inline]
    fn write_str(&mut self, value: &str) -> fmt::Result {
        self.0.write(value);
        Ok(())
    }
}
