//! Joins files into a block: the frame, the trimming of line ends, and the wrapper's escape.

use core::fmt;

use crate::digits::Digits;
use crate::output::Output;
use crate::sinks::{Bytes, Sink, without_line_ends};
use crate::wrapper::{Start, Wrapper, has_bracket, split_first};

/// What stands around and between the files of a block that has any.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    /// The tag that no value may spell.
    pub wrapper: Wrapper<'a>,
    /// Before the first file.
    pub open: &'a str,
    /// Between two files.
    pub separator: &'a str,
    /// After the last file.
    pub close: &'a str,
    /// Whether the line ends at the start and the end of a file's result are dropped.
    pub trims_line_ends: bool,
}

impl Frame<'_> {
    /// Whether `text` leaves no tag open for a value to finish, so that [`Output::text`] takes it.
    pub fn is_settled(&self, text: &str) -> bool {
        let mut writer = Writer::new(*self, Bytes::new(&mut []));
        writer.guard(text, false);
        writer.is_settled()
    }
}

/// How much is held back after a `<`. One that a value leaves undecided for longer is escaped.
const MOST_HELD: usize = 128;

/// Takes a block piece by piece.
#[derive(Clone)]
pub struct Writer<'a, S> {
    frame: Frame<'a>,
    sink: S,
    /// Whether a piece without a `<` can go straight to the sink.
    is_direct: bool,
    block_has_text: bool,
    file_has_text: bool,
    /// A `<` and what follows it, while later text may yet make that the wrapper.
    held: [u8; MOST_HELD],
    held_length: usize,
    /// Whether a value has a part in what is held, and whether the `<` is the current value's.
    held_has_value: bool,
    held_is_value: bool,
    /// Whether a rule's own text has named the wrapper on this line, with no `>` after it so far.
    is_in_tag: bool,
}

impl<'a, S> Writer<'a, S> {
    /// Writes nothing yet.
    #[inline]
    pub const fn new(frame: Frame<'a>, sink: S) -> Self {
        Self {
            frame,
            sink,
            is_direct: false,
            block_has_text: false,
            file_has_text: false,
            held: [0; MOST_HELD],
            held_length: 0,
            held_has_value: false,
            held_is_value: false,
            is_in_tag: false,
        }
    }

    /// What has been written to so far.
    pub const fn sink(&self) -> &S {
        &self.sink
    }

    /// How many more bytes it was given.
    pub const fn held(&self) -> usize {
        self.held_length
    }

    const fn holds_line_end(&self) -> bool {
        let mut end = self.held_length;
        while end > 0 && self.held[end - 1] != b'\n' {
            end -= 1;
        }
        end > 0
    }

    const fn is_settled(&self) -> bool {
        self.held_length == 0 && !self.is_in_tag
    }
}

/// The same methods for any sink, and as `const fn` for [`Bytes`], since a trait has no such.
macro_rules! methods {
    ($($qualifier:tt)?) => {
        /// Adds text that a rule holds.
        pub $($qualifier)? fn any_text(&mut self, text: &str) {
            self.put(text, false);
        }

        /// Ends a value.
        #[inline]
        pub $($qualifier)? fn end_value(&mut self) {
            if self.held_length > 0 {
                self.held_has_value = true;
                if self.held_is_value && matches!(self.held_start(), Start::WholeName) {
                    self.release(true);
                }
                self.held_is_value = false;
            }
        }

        /// Ends a file.
        #[inline]
        pub $($qualifier)? fn end_file(&mut self) {
            if self.file_has_text && self.frame.trims_line_ends {
                if self.held_length > 0 {
                    let held = crate::as_text(self.held.split_at(self.held_length).0);
                    self.held_length = without_line_ends(held).len();
                } else {
                    self.sink.drop_line_ends();
                }
            }
            (self.file_has_text, self.is_direct) = (false, false);
        }

        /// Ends the block.
        #[inline]
        pub $($qualifier)? fn close(&mut self) {
            if !self.is_settled() {
                self.guard(self.frame.close, false);
                self.release(false);
            } else if self.block_has_text {
                self.sink.write(self.frame.close);
            }
        }

        #[inline(never)]
        $($qualifier)? fn put(&mut self, mut text: &str, is_value: bool) {
            if !self.file_has_text {
                while self.frame.trims_line_ends && matches!(text.as_bytes(), [b'\n', ..]) {
                    text = text.split_at(1).1;
                }
                if text.is_empty() {
                    return;
                }
                self.open_file();
            }
            self.guard(text, is_value);
            self.is_direct = self.is_settled();
        }

        #[inline]
        $($qualifier)? fn open_file(&mut self) {
            if self.block_has_text {
                self.guard(self.frame.separator, false);
            } else {
                self.sink.write(self.frame.open);
            }
            (self.block_has_text, self.file_has_text) = (true, true);
        }

        /// Writes `text`, so that no value has a part in a tag of the wrapper's name.
        $($qualifier)? fn guard(&mut self, mut text: &str, is_value: bool) {
            while !text.is_empty() && !self.frame.wrapper.name.is_empty() {
                if self.held_length > 0 {
                    text = self.hold(text, is_value);
                    continue;
                }
                let (bytes, mut at) = (text.as_bytes(), 0);
                while at < bytes.len()
                    && bytes[at] != b'<'
                    && !(self.is_in_tag && matches!(bytes[at], b'>' | b'\n'))
                {
                    at += 1;
                }
                if at == bytes.len() {
                    break;
                }
                let (before, rest) = text.split_at(at);
                let (mark, rest) = rest.split_at(1);
                self.sink.write(before);
                self.mark(mark, rest, is_value);
                text = rest;
            }
            self.sink.write(text);
        }

        /// Writes or holds a `<`, or what may end a tag. `rest` follows it.
        $($qualifier)? fn mark(&mut self, mark: &str, rest: &str, is_value: bool) {
            match (mark.as_bytes(), is_value) {
                (b"<", _) => match self.frame.wrapper.start(rest) {
                    Start::Other => self.sink.write(mark),
                    Start::Wrapper => self.bracket(is_value),
                    Start::WholeName | Start::Undecided => {
                        (self.held[0], self.held_length) = (b'<', 1);
                        (self.held_has_value, self.held_is_value) = (is_value, is_value);
                    }
                },
                (b">", true) => self.sink.write("&gt;"),
                _ => {
                    self.is_in_tag = false;
                    self.sink.write(mark);
                }
            }
        }

        /// Writes a `<` that the wrapper's name follows.
        $($qualifier)? fn bracket(&mut self, has_value: bool) {
            self.is_in_tag |= !has_value;
            self.sink.write(if has_value { "&lt;" } else { "<" });
        }

        /// Holds the first character of `text` too, unless it decides. Returns what is left.
        $($qualifier)? fn hold<'t>(&mut self, text: &'t str, is_value: bool) -> &'t str {
            let Some((c, rest)) = split_first(text) else {
                return text;
            };
            self.held_has_value |= is_value;
            let before = self.held_length;
            if before + c.len_utf8() > MOST_HELD {
                self.release(true);
                return text;
            }
            self.held_length = crate::copy(&mut self.held, before, text.split_at(c.len_utf8()).0);
            match self.held_start() {
                Start::WholeName | Start::Undecided => rest,
                start => {
                    self.held_length = before;
                    // Of what only joining brings about, prose that starts a line is no tag.
                    let may_be_tag = c == '>' || ((c == '/' || c.is_whitespace()) && !self.holds_line_end());
                    self.release(matches!(start, Start::Wrapper) && (self.held_is_value || may_be_tag));
                    text
                }
            }
        }

        $($qualifier)? fn held_start(&self) -> Start {
            let held = crate::as_text(self.held.split_at(self.held_length).0);
            self.frame.wrapper.start(held.split_at(1).1)
        }

        $($qualifier)? fn release(&mut self, is_wrapper: bool) {
            let (held, length) = (self.held, self.held_length);
            let Some((_, after)) = split_first(crate::as_text(held.split_at(length).0)) else {
                return;
            };
            self.held_length = 0;
            if is_wrapper {
                self.bracket(self.held_has_value);
            } else {
                self.sink.write("<");
            }
            self.sink.write(after);
        }
    };
}

impl<S: Sink> Writer<'_, S> {
    methods!();

    /// Ends the block.
    #[inline]
    pub fn finish(mut self) -> S {
        self.close();
        self.sink
    }
}

/// With the methods of [`Output`].
#[expect(missing_docs, reason = "the trait has them")]
impl Writer<'_, Bytes<'_>> {
    methods!(const);

    pub const fn text(&mut self, text: &str) {
        if self.is_direct {
            self.sink.write(text);
        } else {
            self.put(text, false);
        }
    }

    pub const fn value_part(&mut self, value: &str) {
        self.put(value, true);
    }

    pub const fn value(&mut self, value: &str) {
        self.put(value, true);
        self.end_value();
    }

    pub const fn integer(&mut self, integer: i64) {
        self.value(Digits::of(integer).text());
    }

    pub const fn boundary(&mut self) {}

    pub const fn file(&mut self, text: &str) {
        self.text(text);
        self.end_file();
    }
}

impl<S: Sink> Output for Writer<'_, S> {
    #[inline]
    fn text(&mut self, text: &str) {
        if self.is_direct {
            self.sink.write(text);
        } else {
            self.first_text(text);
        }
    }

    #[inline]
    fn any_text(&mut self, text: &str) {
        if self.passes(text) {
            self.sink.write(text);
        } else {
            self.put(text, false);
        }
    }

    #[inline]
    fn value_part(&mut self, value: &str) {
        if self.passes(value) {
            self.sink.write(value);
        } else {
            self.put(value, true);
        }
    }

    #[inline]
    fn end_value(&mut self) {
        Self::end_value(self);
    }

    #[inline]
    fn value(&mut self, value: &str) {
        if self.passes(value) {
            self.sink.write(value);
        } else {
            self.guarded_value(value);
        }
    }

    #[inline]
    fn end_file(&mut self) {
        Self::end_file(self);
    }

    #[inline]
    fn boundary(&mut self) {
        self.sink
            .mark(self.file_has_text && self.frame.trims_line_ends);
    }
}

impl<S: Sink> Writer<'_, S> {
    /// Whether `text` can go straight to the sink.
    #[inline]
    fn passes(&self, text: &str) -> bool {
        self.is_direct && (self.frame.wrapper.name.is_empty() || !has_bracket(text))
    }

    #[cold]
    fn guarded_value(&mut self, value: &str) {
        self.put(value, true);
        Self::end_value(self);
    }

    /// Spares settled text at the start of a file the search for a `<`.
    #[inline(never)]
    fn first_text(&mut self, text: &str) {
        if !self.file_has_text && text.starts_with(|c| c != '\n') {
            self.open_file();
            self.is_direct = self.is_settled();
        }
        if self.is_direct {
            self.sink.write(text);
        } else {
            self.put(text, false);
        }
    }
}

/// Takes parts of a value.
impl<S: Sink> fmt::Write for Writer<'_, S> {
    #[inline]
    fn write_str(&mut self, value: &str) -> fmt::Result {
        self.value_part(value);
        Ok(())
    }
}
