//! What a struct with `#[derive(Render)]` and a module's `Inputs` have in common.

#[cfg(feature = "alloc")]
use alloc::{string::String, vec::Vec};
use core::fmt;

#[cfg(feature = "alloc")]
use warren_rules_runtime::MarkedText;

use crate::context::Context;
use crate::derive::Generated;
use crate::lend::{Answer, Question};
#[cfg(feature = "alloc")]
use crate::part::{Part, parts};

/// What the macro knows of a prompt.
pub struct Facts {
    /// Its mode.
    pub name: &'static str,
    /// Its fingerprint, without the prompts that it prints.
    pub wording: u64,
    /// One of the identities in [`Folder::blocks`](crate::__private::Folder::blocks).
    pub identity: u64,
    /// Whether it has `display = false`.
    pub has_own_display: bool,
    /// Whether its own template reads a volatile input.
    pub reads_volatile: bool,
    /// Whether it may print another prompt.
    pub nests: bool,
}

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
    /// `warren-rules stats` prints the same number, unless the prompt prints other prompts. Then
    /// it also covers each distinct wording that is sent, in order, and costs about one rendering.
    fn fingerprint(&self) -> u64;

    /// The mode, such as `"tools/shell"`, for logs and traces.
    ///
    /// A root with no modes gives `"__global__"`. If you implement this trait yourself, the default
    /// is the name of your type.
    fn prompt_name(&self) -> &'static str {
        match self.__facts() {
            Some(facts) => facts.name,
            None => core::any::type_name::<Self>(),
        }
    }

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

    /// The prompt, cut at each `{% cache_boundary %}`. It needs the cargo feature `alloc`.
    ///
    /// Joined, the parts are [`render`](Self::render), except that a part of only whitespace is
    /// left out, as providers refuse it. With no boundary there is one part, which is not stable.
    ///
    /// ```
    /// fn cached_bytes(prompt: &dyn warren_rules::Render) -> usize {
    ///     let stable = prompt.render_parts().into_iter().filter(|part| part.is_stable);
    ///     stable.map(|part| part.text.len()).sum()
    /// }
    /// ```
    ///
    /// # Panics
    ///
    /// If the `Display` of one of the values fails. In a debug build, also if a nested prompt
    /// before a boundary reads a volatile input, and its type was hidden from the compile.
    #[cfg(feature = "alloc")]
    #[must_use]
    fn render_parts(&self) -> Vec<Part> {
        parts(self.render().into())
    }

    #[doc(hidden)]
    fn __imported(&self) {}

    /// `None` for an implementation that is not generated.
    #[doc(hidden)]
    fn __facts(&self) -> Option<&'static Facts> {
        None
    }

    /// `write_to`, with the `context` that nested prompts are written in.
    #[doc(hidden)]
    fn __write_in(&self, out: &mut dyn fmt::Write, _context: &Context<'_>) -> fmt::Result {
        self.write_to(out)
    }

    /// `render`, likewise, and with the places of the boundaries.
    #[cfg(feature = "alloc")]
    #[doc(hidden)]
    fn __marked(&self, context: &Context<'_>) -> MarkedText {
        let mut text = String::new();
        if self.__write_in(&mut text, context).is_err() {
            crate::context::display_failed();
        }
        text.into()
    }

    #[doc(hidden)]
    fn __lend(&self, _question: Question<'_>, _answer: &mut dyn Answer) {}
}

macro_rules! through_pointers {
    ($($pointer:ty $(where T: $bound:path)?),*) => {$(
        impl<T: Generated + ?Sized $(+ $bound)?> Generated for $pointer {
            type Nesting = T::Nesting;
        }

        impl<T: Render + ?Sized $(+ $bound)?> Render for $pointer {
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

            fn prompt_name(&self) -> &'static str {
                T::prompt_name(self)
            }

            #[cfg(feature = "alloc")]
            fn render_parts(&self) -> Vec<Part> {
                T::render_parts(self)
            }

            fn __facts(&self) -> Option<&'static Facts> {
                T::__facts(self)
            }

            fn __write_in(&self, out: &mut dyn fmt::Write, context: &Context<'_>) -> fmt::Result {
                T::__write_in(self, out, context)
            }

            #[cfg(feature = "alloc")]
            fn __marked(&self, context: &Context<'_>) -> MarkedText {
                T::__marked(self, context)
            }

            fn __lend(&self, question: Question<'_>, answer: &mut dyn Answer) {
                T::__lend(self, question, answer);
            }
        }
    )*};
}
through_pointers!(&T, &mut T);
#[cfg(feature = "alloc")]
through_pointers!(
    alloc::boxed::Box<T>,
    alloc::rc::Rc<T>,
    alloc::borrow::Cow<'_, T> where T: alloc::borrow::ToOwned
);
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
