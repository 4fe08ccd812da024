//! **Internal to `warren-rules`.** Any release may change any item.
//!
//! How pieces of text become a block. Generated code and the compiler's interpreter both write
//! through this crate, so they cannot disagree.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(test)]
extern crate std;

mod digits;
pub mod filters;
#[cfg(feature = "alloc")]
mod marked;
mod output;
mod sinks;
mod wrapper;
mod writer;

pub use digits::Digits;
#[cfg(feature = "alloc")]
pub use marked::MarkedText;
pub use output::{Bare, Output};
pub use sinks::{Bytes, Sink, Stream};
pub use wrapper::{Wrapper, split_first};
pub use writer::{Frame, Writer};

/// How many cache boundaries a block may have.
pub const MOST_BOUNDARIES: usize = 4;

/// `bytes`, which were joined from whole strings, as text.
#[inline]
pub const fn as_text(bytes: &[u8]) -> &str {
    match str::from_utf8(bytes) {
        Ok(text) => text,
        Err(_) => panic!("strings joined whole are UTF-8"),
    }
}

/// Copies `text` into `buffer` at `start`, and returns where it ends.
pub const fn copy(buffer: &mut [u8], start: usize, text: &str) -> usize {
    let room = buffer.split_at_mut(start).1.split_at_mut(text.len()).0;
    room.copy_from_slice(text.as_bytes());
    start + text.len()
}
