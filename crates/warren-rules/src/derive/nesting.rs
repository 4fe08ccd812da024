//! What rustc can tell of the prompts that a prompt prints.
//!
//! Only rustc knows the type of a printed value. So each such value has a marker type, and the
//! function that writes a prompt returns the markers of all, as a tree of pairs.

use core::marker::PhantomData;

use warren_rules_runtime::{Bare, Stream};

use crate::Render;
use crate::context::Context;

/// A marker, or a pair of trees of them.
///
/// A prompt may hold its own type, and a constant cannot depend on itself. So there is a constant
/// for each depth, and what lies deeper is left to the assertion at run time.
pub trait Nesting {
    /// Whether any of the values is a prompt.
    const HAS_PROMPT: bool = true;
    /// Whether one of those prompts reads a volatile input itself.
    const IS_VOLATILE: bool = false;
    /// The same, or one that it prints does.
    const IS_VOLATILE_ONE_DOWN: bool = Self::IS_VOLATILE;
    /// The same, or one that those print does.
    const IS_VOLATILE_TWO_DOWN: bool = Self::IS_VOLATILE_ONE_DOWN;
    /// How many values it stands for.
    const COUNT: usize = 1;
    /// The position of the first value that is known to be volatile, or else `COUNT`.
    const FIRST_VOLATILE: usize = if Self::IS_VOLATILE_TWO_DOWN { 0 } else { 1 };
}

/// A value that is no prompt.
pub struct Plain;
/// A prompt that is not known to be volatile.
pub struct SomePrompt;
/// A prompt that reads a volatile input.
pub struct VolatilePrompt;

impl Nesting for Plain {
    const HAS_PROMPT: bool = false;
}

impl Nesting for SomePrompt {}

impl Nesting for VolatilePrompt {
    const IS_VOLATILE: bool = true;
}

impl<A: Nesting, B: Nesting> Nesting for (A, B) {
    const HAS_PROMPT: bool = A::HAS_PROMPT || B::HAS_PROMPT;
    const IS_VOLATILE: bool = A::IS_VOLATILE || B::IS_VOLATILE;
    const IS_VOLATILE_ONE_DOWN: bool = A::IS_VOLATILE_ONE_DOWN || B::IS_VOLATILE_ONE_DOWN;
    const COUNT: usize = A::COUNT + B::COUNT;
    const FIRST_VOLATILE: usize = if A::FIRST_VOLATILE < A::COUNT {
        A::FIRST_VOLATILE
    } else {
        A::COUNT + B::FIRST_VOLATILE
    };
}

impl<N: Nesting> Nesting for Marker<N> {
    const HAS_PROMPT: bool = N::HAS_PROMPT;
    const IS_VOLATILE: bool = N::IS_VOLATILE;
    const IS_VOLATILE_ONE_DOWN: bool = N::IS_VOLATILE_ONE_DOWN;
    const IS_VOLATILE_TWO_DOWN: bool = N::IS_VOLATILE_TWO_DOWN;
}

/// Stands for a `Nesting`, which rustc infers.
pub struct Marker<N>(PhantomData<N>);

impl<N: Nesting> Marker<N> {
    /// One whose `N` is still open.
    pub const NEW: Self = Self(PhantomData);

    /// The one that the function `write` returns. It is not called.
    pub const fn returned_by<'a, P: ?Sized + 'a>(
        _write: &impl Fn(&'a P, &'a mut Bare<Stream<'a>>, &'a Context<'a>) -> N,
    ) -> Self {
        Self::NEW
    }

    /// [`Nesting::HAS_PROMPT`]
    pub const fn has_prompt(self) -> bool {
        N::HAS_PROMPT
    }

    /// [`Nesting::IS_VOLATILE`]
    pub const fn is_volatile(self) -> bool {
        N::IS_VOLATILE
    }

    /// [`Nesting::IS_VOLATILE_ONE_DOWN`]
    pub const fn is_volatile_one_down(self) -> bool {
        N::IS_VOLATILE_ONE_DOWN
    }

    /// [`Nesting::FIRST_VOLATILE`]
    pub const fn first_volatile(self) -> usize {
        N::FIRST_VOLATILE
    }
}

impl<N> Clone for Marker<N> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<N> Copy for Marker<N> {}

/// A generated prompt whose `Display` is ours too.
pub trait Generated: Render {
    /// Its marker, which has none of its lifetimes.
    type Nesting: Nesting + 'static;
}
