//! What the code of `#[derive(Render)]` calls to read a user's own types, which have no trait of ours.
//!
//! A [`probe`] of a value dereferences through a chain of levels. Each method is defined on several
//! of them, with bounds, and rustc takes the first whose bounds the value's type meets. This crate
//! cannot name `Path`, `HashMap` or `serde_json::Value`, so the bounds describe them.

mod collections;
mod members;
mod nesting;
mod print;
mod scalars;

use core::marker::PhantomData;
use core::ops::{Deref, Index};

pub use nesting::{Generated, Marker, Nesting, Plain, SomePrompt, VolatilePrompt};
pub use print::{Comparison, Length, Print};
pub use scalars::Integer;

/// The last level. It holds the value, and what references and smart pointers lead to from there:
/// `str` for a `String`, and a slice for a `Vec`.
pub struct L0<'a, T: ?Sized, P: ?Sized> {
    value: &'a T,
    pointee: &'a P,
    unfit: Unfit<T>,
}

/// What is left of a `T` that no level fits.
pub struct Unfit<T: ?Sized>(PhantomData<T>);

impl<T: ?Sized, P: ?Sized> Deref for L0<'_, T, P> {
    type Target = Unfit<T>;

    fn deref(&self) -> &Unfit<T> {
        &self.unfit
    }
}

/// A level that is tried before `Next`.
pub struct Before<Next>(Next);

type L1<'a, T, P> = Before<L0<'a, T, P>>;
type L2<'a, T, P> = Before<L1<'a, T, P>>;
type L3<'a, T, P> = Before<L2<'a, T, P>>;
type L4<'a, T, P> = Before<L3<'a, T, P>>;
type L5<'a, T, P> = Before<L4<'a, T, P>>;
type L6<'a, T, P> = Before<L5<'a, T, P>>;

impl<Next> Deref for Before<Next> {
    type Target = Next;

    #[inline]
    fn deref(&self) -> &Next {
        &self.0
    }
}

/// Starts the search for how to use `value`. Call `followed()` next.
#[inline]
pub fn probe<T: ?Sized>(value: &T) -> L4<'_, T, ()> {
    let last = L0 {
        value,
        pointee: &(),
        unfit: Unfit(PhantomData),
    };
    Before(Before(Before(Before(last))))
}

#[inline]
fn with_pointee<'a, T: ?Sized, P: ?Sized>(value: &'a T, pointee: &'a P) -> L6<'a, T, P> {
    let last = L0 {
        value,
        pointee,
        unfit: Unfit(PhantomData),
    };
    Before(Before(Before(Before(Before(Before(last))))))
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

#[inline]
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

impl Deref for Untyped {
    type Target = Self;

    fn deref(&self) -> &Self {
        self
    }
}

/// A value whose type only the run time knows, such as `serde_json::Value` or `toml::Value`. It
/// prints strings in quotes and may be null, so it has no one meaning, and is refused.
pub trait Dynamic {}

impl<T> Dynamic for T where T: Index<usize, Output = T> + Index<&'static str, Output = T> {}

/// `Path`: it iterates over what it is itself, and that may be a string.
pub trait IsPath<'a> {}

impl<'a, P: AsRef<O> + ?Sized + 'a, O: ?Sized + 'a> IsPath<'a> for P
where
    &'a P: IntoIterator<Item = &'a O>,
    &'a str: TryFrom<&'a O>,
{
}

/// Defines one method on several levels, from the first that is tried to the last.
///
/// Each is `LEVEL<VALUE, POINTEE> for [GENERICS] where [BOUNDS]`, then the method's own generics,
/// its parameter and its result, and its body. That reads the probe by the name in `fn`'s brackets.
macro_rules! levels {
    ($(#[$doc:meta])* fn $name:ident($probe:ident);) => {};
    (
        $(#[$doc:meta])* fn $name:ident($probe:ident);
        $level:ident<$value:ty, $pointee:ty> for [$($generics:tt)*] $(where [$($bounds:tt)*])?
            $(<$free:ident>)? ($($parameter:ty)?) -> $result:ty = $body:expr;
        $($rest:tt)*
    ) => {
        impl<'a, $($generics)*> $level<'a, $value, $pointee> $(where $($bounds)*)? {
            $(#[$doc])*
            #[inline]
            pub fn $name $(<$free>)? (&self $(, _: $parameter)?) -> $result {
                let $probe = self;
                _ = $probe;
                $body
            }
        }
        levels! { $(#[$doc])* fn $name($probe); $($rest)* }
    };
}
use levels;

/// `Deref::Target`, so many times over.
type D1<T> = <T as Deref>::Target;
type D2<T> = D1<D1<T>>;
type D3<T> = D1<D2<T>>;
type D4<T> = D1<D3<T>>;

levels! {
    /// The probe that also holds the value's pointee. Every other method is called on that.
    fn followed(probe);
    L4<T, ()> for [T: ?Sized] where [T: Deref<Target: Deref<Target: Deref<Target: Deref>>>]
        () -> L6<'a, T, D4<T>> = with_pointee(probe.value, &*****probe.value);
    L3<T, ()> for [T: ?Sized] where [T: Deref<Target: Deref<Target: Deref>>]
        () -> L6<'a, T, D3<T>> = with_pointee(probe.value, &****probe.value);
    L2<T, ()> for [T: ?Sized] where [T: Deref<Target: Deref>]
        () -> L6<'a, T, D2<T>> = with_pointee(probe.value, &***probe.value);
    L1<T, ()> for [T: ?Sized] where [T: Deref]
        () -> L6<'a, T, D1<T>> = with_pointee(probe.value, &**probe.value);
    L0<T, ()> for [T: ?Sized]
        () -> L6<'a, T, T> = with_pointee(probe.value, probe.value);
}
