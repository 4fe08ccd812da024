//! What generated code keeps while it writes one prompt.

use core::cell::Cell;
use core::fmt;

use crate::Render;

/// Writes nested prompts in their own stead. This is how overrides reach them.
pub trait Host {
    /// Writes `prompt`. `context` is the one to write it with.
    fn write(
        &self,
        prompt: &dyn Render,
        out: &mut dyn fmt::Write,
        context: &Context<'_>,
    ) -> fmt::Result;

    /// The fingerprint of the wording that [`write`](Self::write) uses, without nested prompts.
    fn wording(&self, prompt: &dyn Render) -> u64;
}

/// The state of one rendering. Conditions and loops share it, so it changes through `&self`.
pub struct Context<'a> {
    has_failed: Cell<bool>,
    /// How many cache boundaries of the outermost prompt are still to come.
    boundaries_ahead: Cell<u8>,
    is_nested: bool,
    host: Option<&'a dyn Host>,
}

impl<'a> Context<'a> {
    /// For a rendering that starts.
    #[inline]
    #[expect(clippy::new_without_default, reason = "only generated code makes one")]
    pub const fn new() -> Self {
        Self {
            has_failed: Cell::new(false),
            boundaries_ahead: Cell::new(0),
            is_nested: false,
            host: None,
        }
    }

    /// The same, with `host` to write the nested prompts.
    #[inline]
    pub const fn with_host(host: &'a dyn Host) -> Self {
        Self {
            host: Some(host),
            ..Self::new()
        }
    }

    /// Hears that a prompt with `count` boundaries starts. Those of a nested one do not count.
    #[inline]
    pub fn expect_boundaries(&self, count: u8) {
        if !self.is_nested {
            self.boundaries_ahead.set(count);
        }
    }

    /// Hears that one of them is behind.
    #[inline]
    pub fn pass_boundary(&self) {
        self.expect_boundaries(self.boundaries_ahead().saturating_sub(1));
    }

    /// How many boundaries follow what is being written.
    #[inline]
    pub fn boundaries_ahead(&self) -> u8 {
        self.boundaries_ahead.get()
    }

    /// Writes `prompt` as a value of the one that is being written.
    pub(crate) fn write_nested<P: Render + ?Sized>(
        &self,
        prompt: &P,
        out: &mut dyn fmt::Write,
    ) -> fmt::Result {
        let inner = Self {
            has_failed: Cell::new(false),
            boundaries_ahead: self.boundaries_ahead.clone(),
            is_nested: true,
            host: self.host,
        };
        if let Some(host) = self.host {
            return host.write(&prompt, out, &inner);
        }
        debug_assert!(
            self.boundaries_ahead() == 0
                || prompt.__facts().is_none_or(|facts| !facts.reads_volatile),
            "[volatile-before-boundary] the prompt `{}` reads a volatile input, and is printed before a cache boundary",
            prompt.prompt_name()
        );
        prompt.__write_in(out, &inner)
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
