//! How much memory a prompt's `String` starts with.

use core::sync::atomic::AtomicUsize;
use core::sync::atomic::Ordering::Relaxed;

/// A little more than the prompt lately took. To count first would call each `Display` twice.
pub struct SizeHint(AtomicUsize);

impl SizeHint {
    /// `bytes` is the length of the prompt's own text.
    pub const fn new(bytes: usize) -> Self {
        Self(AtomicUsize::new(bytes + bytes / 2))
    }

    /// For the next one.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.0.load(Relaxed)
    }

    /// It changes only for a great difference, so that threads seldom write to it.
    #[inline]
    pub fn learn(&self, length: usize) {
        if length > self.bytes() || length < self.bytes() / 4 {
            self.0.store(length + length / 4, Relaxed);
        }
    }
}
