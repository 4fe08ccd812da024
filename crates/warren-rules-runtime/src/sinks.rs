//! Where a block's bytes go.

use core::fmt;

/// Takes text, and can take back the line ends that it was last given.
pub trait Sink {
    /// Appends `text`.
    fn write(&mut self, text: &str);

    /// Removes the line ends at the end.
    fn drop_line_ends(&mut self);

    /// Notes a cache boundary: here or, if they `may_be_dropped`, before the line ends at the end.
    #[inline]
    fn mark(&mut self, _may_be_dropped: bool) {}
}

#[cfg(feature = "alloc")]
impl Sink for alloc::string::String {
    #[inline]
    fn write(&mut self, text: &str) {
        self.push_str(text);
    }

    #[inline]
    fn drop_line_ends(&mut self) {
        self.truncate(without_line_ends(self).len());
    }
}

/// Any writer. It keeps the first error, and writes nothing after it.
pub struct Stream<'a> {
    out: &'a mut dyn fmt::Write,
    /// Those that are written only if more follows them.
    line_ends: usize,
    result: fmt::Result,
}

impl<'a> Stream<'a> {
    /// Writes nothing yet.
    pub fn new(out: &'a mut dyn fmt::Write) -> Self {
        Self {
            out,
            line_ends: 0,
            result: Ok(()),
        }
    }

    /// Writes what was held back.
    pub fn finish(mut self) -> fmt::Result {
        self.pass("");
        self.result
    }

    fn pass(&mut self, text: &str) {
        let held = core::iter::repeat_n("\n", core::mem::take(&mut self.line_ends));
        let mut pieces = held.chain([text]).filter(|it| !it.is_empty());
        if self.result.is_ok() {
            self.result = pieces.try_for_each(|it| self.out.write_str(it));
        }
    }
}

impl Sink for Stream<'_> {
    fn write(&mut self, text: &str) {
        let solid = without_line_ends(text);
        if !solid.is_empty() {
            self.pass(solid);
        }
        self.line_ends += text.len() - solid.len();
    }

    fn drop_line_ends(&mut self) {
        self.line_ends = 0;
    }
}

/// A sink that works in a constant. It fills a buffer as far as that goes, and counts the rest.
pub struct Bytes<'a> {
    buffer: &'a mut [u8],
    length: usize,
    line_ends: usize,
}

impl<'a> Bytes<'a> {
    /// Starts at the start of `buffer`.
    pub const fn new(buffer: &'a mut [u8]) -> Self {
        Self {
            buffer,
            length: 0,
            line_ends: 0,
        }
    }

    /// How many bytes it was given.
    pub const fn length(&self) -> usize {
        self.length
    }

    pub(crate) const fn write(&mut self, text: &str) {
        let solid = without_line_ends(text).len();
        // Only line ends that will be dropped can pass the end of a buffer of the block's size.
        let room = self.buffer.len().saturating_sub(self.length);
        let fitting = if text.len() < room { text.len() } else { room };
        if fitting > 0 && fitting >= solid {
            crate::copy(self.buffer, self.length, text.split_at(fitting).0);
        }
        self.line_ends = if solid == 0 { self.line_ends } else { 0 } + text.len() - solid;
        self.length += text.len();
    }

    pub(crate) const fn drop_line_ends(&mut self) {
        (self.length, self.line_ends) = (self.length - self.line_ends, 0);
    }
}

#[inline]
pub(crate) const fn without_line_ends(text: &str) -> &str {
    let mut bytes = text.as_bytes();
    while let [rest @ .., b'\n'] = bytes {
        bytes = rest;
    }
    text.split_at(bytes.len()).0
}
