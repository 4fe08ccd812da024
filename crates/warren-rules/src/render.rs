//! What a struct with `#[derive(Render)]` and a module's `Inputs` have in common.

use core::any::Any;
use core::fmt;
use core::sync::atomic::AtomicUsize;
use core::sync::atomic::Ordering::Relaxed;

/// The inputs of one prompt. [Derive it](derive@crate::Render), or take a module's `Inputs`.
///
/// Both also have a method `render()` of their own, which gives a `String` and needs no import.
pub trait Render {
    /// Writes the prompt. It fails only if `out` does.
    fn write_to(&self, out: &mut dyn fmt::Write) -> fmt::Result;

    /// Which wording this is, whatever the values.
    ///
    /// It changes whenever the model could see a difference, and not for a comment.
    /// `warren-rules stats` prints the same number.
    fn fingerprint(&self) -> u64;

    /// The prompt as a `String`, in generic code.
    ///
    /// The caller names that type, as this crate links no allocator into a program that has none.
    ///
    /// ```
    /// fn system_message(prompt: &impl warren_rules::Render) -> String {
    ///     prompt.render()
    /// }
    /// ```
    #[must_use]
    fn render<S: Default + fmt::Write>(&self) -> S
    where
        Self: Sized,
    {
        let mut text = S::default();
        _ = self.write_to(&mut text);
        text
    }

    #[doc(hidden)]
    fn __imported(&self) {}

    #[doc(hidden)]
    fn __origin(&self) -> Option<Origin> {
        None
    }

    /// If `text` is a `String`, sets it by the prompt's own `render()`, which is the fastest way.
    #[doc(hidden)]
    fn __render(&self, _text: &mut dyn Any) -> bool {
        false
    }

    /// Answers one of the readings that the compiled prompt has. `positions` are those of the items
    /// on the way to its input.
    #[doc(hidden)]
    fn __read(&self, _reading: u64, _positions: &[usize], _reply: &mut dyn Reply) {}
}

impl<T: Render + ?Sized> Render for &T {
    fn write_to(&self, out: &mut dyn fmt::Write) -> fmt::Result {
        T::write_to(self, out)
    }

    fn fingerprint(&self) -> u64 {
        T::fingerprint(self)
    }

    fn __origin(&self) -> Option<Origin> {
        T::__origin(self)
    }

    fn __render(&self, text: &mut dyn Any) -> bool {
        T::__render(self, text)
    }

    fn __read(&self, reading: u64, positions: &[usize], reply: &mut dyn Reply) {
        T::__read(self, reading, positions, reply);
    }
}

/// Users import [`Render`] to call `render()`, and rustc would call that import unused, as the
/// struct's own method takes the call. So generated code calls `__imported()`, which is `Render`'s
/// where that is in scope, and otherwise this one.
pub trait NotImported {
    /// Does nothing.
    fn __imported(&self) {}
}

impl<T> NotImported for &T {}

/// Which block a prompt is.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    /// The [digest](crate::__private::Folder::digest) of its root.
    pub root: u64,
    /// The position of its mode, or 0 in a root that has none.
    pub mode: usize,
}

/// Takes a value. What is written to it is a text, or the latest item of a list.
pub trait Reply: fmt::Write {
    /// The value is a bool.
    fn flag(&mut self, flag: bool);

    /// The value is an integer.
    fn integer(&mut self, integer: i128);

    /// The value is a list.
    fn list(&mut self);

    /// Starts an item of that.
    fn item(&mut self);
}

/// How much room a prompt's `String` starts with: a little more than it lately took.
pub struct Room(AtomicUsize);

impl Room {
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

/// Whatever needs a `String`, which only a crate that expands this links.
#[cfg(feature = "alloc")]
#[doc(hidden)]
#[macro_export]
macro_rules! __alloc {
    (items $($items:tt)*) => { $($items)* };
    (text) => { extern crate alloc; type __Text = alloc::string::String; };
    (needed $message:literal) => {};
}

/// Without the feature `alloc` there is no `String`.
#[cfg(not(feature = "alloc"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __alloc {
    (items $($items:tt)*) => {};
    (text) => {
        type __Text = &'static ::core::primitive::str;
    };
    (needed $message:literal) => {
        ::core::compile_error!($message);
    };
}
