//! What a struct with `#[derive(Render)]` and a module's `Inputs` have in common.

#[cfg(feature = "alloc")]
use alloc::string::String;
use core::fmt;

use crate::lend::{Answer, Question};

/// The inputs of one prompt. [Derive it](derive@crate::Render), or take a module's `Inputs`.
///
/// Both also have a method `render()` of their own, which needs no import.
pub trait Render {
    /// Writes the prompt.
    ///
    /// # Errors
    ///
    /// If `out` fails, or the `Display` of one of the values does.
    fn write_to(&self, out: &mut dyn fmt::Write) -> fmt::Result;

    /// Which wording this is, whatever the values.
    ///
    /// It changes whenever the model could see a difference, and not for a comment.
    /// `warren-rules stats` prints the same number.
    fn fingerprint(&self) -> u64;

    /// The prompt. It needs the default cargo feature `alloc`.
    ///
    /// ```
    /// fn system_message(prompt: &dyn warren_rules::Render) -> String {
    ///     prompt.render()
    /// }
    /// ```
    ///
    /// # Panics
    ///
    /// If the `Display` of one of the values fails, as `to_string()` does.
    #[cfg(feature = "alloc")]
    #[must_use]
    fn render(&self) -> String {
        let mut text = String::new();
        if self.write_to(&mut text).is_err() {
            crate::context::display_failed();
        }
        text
    }

    #[doc(hidden)]
    fn __imported(&self) {}

    /// One of the identities in [`Folder::blocks`](crate::__private::Folder::blocks).
    #[doc(hidden)]
    fn __identity(&self) -> Option<u64> {
        None
    }

    #[doc(hidden)]
    fn __lend(&self, _question: Question<'_>, _answer: &mut dyn Answer) {}
}

macro_rules! through_pointers {
    ($($pointer:ty),*) => {$(
        impl<T: Render + ?Sized> Render for $pointer {
            fn write_to(&self, out: &mut dyn fmt::Write) -> fmt::Result {
                T::write_to(self, out)
            }

            fn fingerprint(&self) -> u64 {
                T::fingerprint(self)
            }

            #[cfg(feature = "alloc")]
            fn render(&self) -> String {
                T::render(self)
            }

            fn __identity(&self) -> Option<u64> {
                T::__identity(self)
            }

            fn __lend(&self, question: Question<'_>, answer: &mut dyn Answer) {
                T::__lend(self, question, answer);
            }
        }
    )*};
}
through_pointers!(&T);
#[cfg(feature = "alloc")]
through_pointers!(alloc::boxed::Box<T>, alloc::rc::Rc<T>);
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
through_pointers!(alloc::sync::Arc<T>);

/// Users import [`Render`] to call `render()`, and rustc would call that import unused, as the
/// struct's own method takes the call. So generated code calls `__imported()`, which is `Render`'s
/// where that is in scope, and otherwise this one.
pub trait NotImported {
    /// Does nothing.
    fn __imported(&self) {}
}

impl<T> NotImported for &T {}

/// The first group of items with the feature `alloc`, and the second without. A procedural macro
/// cannot tell, as its features are the host's.
#[cfg(feature = "alloc")]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_alloc {
    ({ $($with:tt)* } $(else { $($without:tt)* })?) => { $($with)* };
}

/// The same, without the feature.
#[cfg(not(feature = "alloc"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_alloc {
    ({ $($with:tt)* } $(else { $($without:tt)* })?) => { $($($without)*)? };
}
