//! What the code of `#[derive(Render)]` calls to read a user's own types, which have no trait of ours.
//!
//! A [`probe`] of a value dereferences through a chain of levels. Each method is defined on several
//! of them, with bounds, and rustc takes the first whose bounds the value's type meets. This crate
//! cannot name `String`, `Vec` or `Path`, so the bounds describe them.

mod collections;
mod optional;
mod print;
mod scalars;

use core::marker::PhantomData;
use core::ops::Deref;

pub use print::{Comparison, Print};
pub use scalars::Comparable;

/// The last level, which holds the value. `S` is `String`, where there is one.
pub struct L0<'a, T: ?Sized, S> {
    value: &'a T,
    string: PhantomData<S>,
}

/// A level that is tried before `Next`.
pub struct Before<Next>(Next);

type L1<'a, T, S> = Before<L0<'a, T, S>>;
type L2<'a, T, S> = Before<L1<'a, T, S>>;
type L3<'a, T, S> = Before<L2<'a, T, S>>;
type L4<'a, T, S> = Before<L3<'a, T, S>>;
type L5<'a, T, S> = Before<L4<'a, T, S>>;
type L6<'a, T, S> = Before<L5<'a, T, S>>;
/// The first level.
pub type Probe<'a, T, S> = Before<L6<'a, T, S>>;

impl<Next> Deref for Before<Next> {
    type Target = Next;

    #[inline(always)]
    fn deref(&self) -> &Next {
        &self.0
    }
}

/// Starts the search for how to use `value`.
#[inline(always)]
pub fn probe<S, T: ?Sized>(value: &T) -> Probe<'_, T, S> {
    let string = PhantomData;
    Before(Before(Before(Before(Before(Before(Before(L0 {
        value,
        string,
    })))))))
}

/// What a `T` gives to a template, and as `Answer` whether the template may have it.
///
/// Generated code demands [`Yes`] through a trait of its own, whose error names the Markdown.
pub struct Verdict<T: ?Sized, Answer, Value> {
    /// What is given.
    pub value: Value,
    types: PhantomData<(Answer, T)>,
}

/// The type fits.
pub struct Yes;
/// It does not.
pub struct No;

#[inline(always)]
fn verdict<T: ?Sized, Answer, Value>(value: Value) -> Verdict<T, Answer, Value> {
    let types = PhantomData;
    Verdict { value, types }
}

/// `Value` is whatever lets the code around it compile, so that one mistake gives one error.
fn refused<T: ?Sized, Answer, Value>() -> Verdict<T, Answer, Value> {
    unreachable!("a program that has this does not compile")
}

/// What rustc takes a value for whose type an earlier error left open. It can be read in any way,
/// so that no second error follows.
pub enum Untyped {}

/// `Deref::Target`, so many times over.
type D1<T> = <T as Deref>::Target;
type D2<T> = D1<D1<T>>;
type D3<T> = D1<D2<T>>;
type D4<T> = D1<D3<T>>;

/// Defines one method on several levels: each with its generics, its type, and its bounds.
macro_rules! levels {
    ($(#[$doc:meta])* fn $name:ident($value:ident);) => {};
    (
        $(#[$doc:meta])* fn $name:ident($value:ident);
        $level:ident [$($generics:tt)*] $type:ty, [$($bounds:tt)*]
            $(<$free:ident>)? ($($parameter:ty)?) -> $result:ty = $body:expr;
        $($rest:tt)*
    ) => {
        impl<'a, $($generics)* S> $level<'a, $type, S> where $($bounds)* {
            $(#[$doc])*
            #[inline(always)]
            pub fn $name $(<$free>)? (&self $(, _: $parameter)?) -> $result {
                let $value = self.value;
                _ = $value;
                $body
            }
        }
        levels! { $(#[$doc])* fn $name($value); $($rest)* }
    };
}
use levels;

levels! {
    /// What references and smart pointers lead to: `str` for a `String`, and a slice for a `Vec`.
    fn pointee(value);
    L4 [T: ?Sized,] T, [T: Deref<Target: Deref<Target: Deref<Target: Deref>>>] () -> &'a D4<T> = value;
    L3 [T: ?Sized,] T, [T: Deref<Target: Deref<Target: Deref>>] () -> &'a D3<T> = value;
    L2 [T: ?Sized,] T, [T: Deref<Target: Deref>] () -> &'a D2<T> = value;
    L1 [T: ?Sized,] T, [T: Deref] () -> &'a D1<T> = value;
    L0 [T: ?Sized,] T, [] () -> &'a T = value;
}
