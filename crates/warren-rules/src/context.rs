//! What generated code keeps while it writes one prompt.

use core::cell::Cell;
use core::fmt;

/// The state of one rendering. Conditions and loops share it, so it changes through `&self`.
pub struct Context {
    has_failed: Cell<bool>,
}

impl Context {
    /// For a rendering that starts.
    #[inline]
    #[expect(clippy::new_without_default, reason = "only generated code makes one")]
    pub const fn new() -> Self {
        Self {
            has_failed: Cell::new(false),
        }
    }

    /// What a value's `Display` gave. If it failed, so will the rendering.
    #[inline]
    pub fn check<T: Default>(&self, result: Result<T, fmt::Error>) -> T {
        result.unwrap_or_else(|fmt::Error| {
            self.has_failed.set(true);
            T::default()
        })
    }

    /// Fails if a value's `Display` has.
    #[inline]
    pub fn result(&self) -> fmt::Result {
        if self.has_failed.get() {
            Err(fmt::Error)
        } else {
            Ok(())
        }
    }

    /// Panics if a value's `Display` has failed, as `to_string()` does.
    #[inline]
    pub fn assert_whole(&self) {
        if self.has_failed.get() {
            display_failed();
        }
    }
}

#[cold]
pub(crate) fn display_failed() -> ! {
    panic!("the `Display` of a value in this prompt returned an error")
}
