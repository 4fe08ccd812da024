//! Values as text, and their lengths. A text comes from the value's own `Display`, unless the
//! value is a prompt.
//!
//! Generated code calls `display()` on what a probe gives here, which for a path is `Path::display`.

use core::fmt::{self, Display, Write};
use core::marker::PhantomData;

use warren_rules_runtime::Digits;

use super::{
    Dynamic, Generated, IsPath, L0, L1, L2, L3, L4, L5, L6, Marker, No, Plain, SomePrompt, Unfit,
    Verdict, Yes, levels, refused, verdict,
};
use crate::Render;
use crate::context::Context;

/// A value, ready to be written.
pub trait Print {
    /// Whether it is a prompt, and which.
    type Nesting;

    /// Writes it. It fails only if a `Display` does. rustc infers the type of `marker` here.
    fn print(
        self,
        out: &mut impl Write,
        context: &Context<'_>,
        marker: Marker<Self::Nesting>,
    ) -> fmt::Result;
}

/// A value, ready to be measured.
pub trait Length {
    /// How many characters or items it has. It fails only if its `Display` does.
    fn length(self) -> Result<usize, fmt::Error>;
}

/// Text, which is spared the formatting machinery.
pub struct Text<'a>(&'a str);
/// An integer, likewise.
pub struct Number<T>(T);
/// Anything else with `Display`.
pub struct Displayed<'a, T: ?Sized>(&'a T);
/// A prompt, whose marker is `N`.
pub struct Nested<'a, T: ?Sized, N>(&'a T, PhantomData<N>);
/// A prompt whose `Display` may be its own.
pub struct NestedOrDisplayed<'a, T: ?Sized>(&'a T);
/// How many items a collection has.
pub struct Count(usize);

impl Text<'_> {
    #[inline]
    pub fn display(self) -> Self {
        self
    }
}

impl<T> Number<T> {
    #[inline]
    pub fn display(self) -> Self {
        self
    }
}

impl<'a, T: ?Sized> Displayed<'a, T> {
    #[inline]
    pub fn display(self) -> &'a T {
        self.0
    }
}

impl<T: ?Sized, N> Nested<'_, T, N> {
    #[inline]
    pub fn display(self) -> Self {
        self
    }
}

impl<T: ?Sized> NestedOrDisplayed<'_, T> {
    #[inline]
    pub fn display(self) -> Self {
        self
    }
}

impl Count {
    #[inline]
    pub fn display(self) -> Self {
        self
    }
}

impl<T: Display> Print for T {
    type Nesting = Plain;

    #[inline]
    fn print(self, out: &mut impl Write, _: &Context<'_>, _: Marker<Plain>) -> fmt::Result {
        write!(out, "{self}")
    }
}

impl Print for Text<'_> {
    type Nesting = Plain;

    #[inline]
    fn print(self, out: &mut impl Write, _: &Context<'_>, _: Marker<Plain>) -> fmt::Result {
        out.write_str(self.0)
    }
}

impl<T: Copy + Display + TryInto<i64>> Print for Number<T> {
    type Nesting = Plain;

    #[inline]
    fn print(self, out: &mut impl Write, _: &Context<'_>, _: Marker<Plain>) -> fmt::Result {
        match self.0.try_into() {
            Ok(small) => out.write_str(Digits::of(small).text()),
            Err(_) => write!(out, "{}", self.0),
        }
    }
}

impl<T: Render + ?Sized, N> Print for Nested<'_, T, N> {
    type Nesting = N;

    #[inline]
    fn print(self, out: &mut impl Write, context: &Context<'_>, _: Marker<N>) -> fmt::Result {
        context.write_nested(self.0, out)
    }
}

impl<T: Render + Display + ?Sized> Print for NestedOrDisplayed<'_, T> {
    type Nesting = SomePrompt;

    #[inline]
    fn print(
        self,
        out: &mut impl Write,
        context: &Context<'_>,
        _: Marker<SomePrompt>,
    ) -> fmt::Result {
        if self.0.__facts().is_some_and(|facts| facts.has_own_display) {
            write!(out, "{}", self.0)
        } else {
            context.write_nested(self.0, out)
        }
    }
}

impl<T: Display> Length for T {
    fn length(self) -> Result<usize, fmt::Error> {
        let mut characters = Count(0);
        write!(characters, "{self}")?;
        Ok(characters.0)
    }
}

impl Length for Count {
    #[inline]
    fn length(self) -> Result<usize, fmt::Error> {
        Ok(self.0)
    }
}

impl Write for Count {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += text.chars().count();
        Ok(())
    }
}

/// A type of the standard library whose `Display` we know, behind any of its pointers.
pub trait Primitive<'a> {
    type Answer;
    type Printed;

    fn printed(&'a self) -> Self::Printed;
}

macro_rules! primitives {
    ($answer:ty, $printed:ty, |$value:ident| $body:expr, $($type:ty)*) => {$(
        impl<'a> Primitive<'a> for $type {
            type Answer = $answer;
            type Printed = $printed;

            #[inline]
            fn printed(&'a self) -> $printed {
                let $value = self;
                $body
            }
        }
    )*};
}
primitives!(Yes, Text<'a>, |text| Text(text), str);
#[cfg(feature = "alloc")]
primitives!(Yes, Text<'a>, |text| Text(text), alloc::string::String);
primitives!(Yes, Number<Self>, |integer| Number(*integer), i8 i16 i32 i64 isize u8 u16 u32 u64 usize);
primitives!(No, Displayed<'a, bool>, |flag| Displayed(flag), bool);

macro_rules! pointers {
    ($($pointer:ty),*) => {$(
        impl<'a, T: Primitive<'a> + ?Sized> Primitive<'a> for $pointer {
            type Answer = T::Answer;
            type Printed = T::Printed;

            #[inline]
            fn printed(&'a self) -> T::Printed {
                T::printed(self)
            }
        }
    )*};
}
pointers!(&T, &mut T);
#[cfg(feature = "alloc")]
pointers!(alloc::boxed::Box<T>, alloc::rc::Rc<T>);
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
pointers!(alloc::sync::Arc<T>);

levels! {
    /// What prints it.
    fn printable(probe);
    L6<T, P> for [T: Primitive<'a> + ?Sized, P: ?Sized]
        () -> Verdict<T, T::Answer, T::Printed> = verdict(probe.value.printed());
    L5<T, P> for [T: Generated + ?Sized, P: ?Sized]
        () -> Verdict<T, Yes, Nested<'a, T, T::Nesting>> = verdict(Nested(probe.value, PhantomData));
    L4<T, P> for [T: Render + Display + ?Sized, P: ?Sized]
        () -> Verdict<T, Yes, NestedOrDisplayed<'a, T>> = verdict(NestedOrDisplayed(probe.value));
    L3<T, P> for [T: Render + ?Sized, P: ?Sized]
        () -> Verdict<T, Yes, Nested<'a, T, SomePrompt>> = verdict(Nested(probe.value, PhantomData));
    L2<T, P> for [T: ?Sized, P: Dynamic]
        () -> Verdict<T, No, Text<'a>> = refused();
    L1<T, P> for [T: Display + ?Sized, P: ?Sized]
        () -> Verdict<T, Yes, Displayed<'a, T>> = verdict(Displayed(probe.value));
    L0<T, P> for [T: ?Sized, P: IsPath<'a> + ?Sized]
        () -> Verdict<T, Yes, &'a P> = verdict(probe.pointee);
}

impl<T: ?Sized> Unfit<T> {
    /// Nothing prints it.
    pub fn printable(&self) -> Verdict<T, No, Text<'static>> {
        refused()
    }
}

levels! {
    /// What prints it, if it is a string.
    fn string(probe);
    L1<T, str> for [T: Display + ?Sized]
        () -> Verdict<T, Yes, Displayed<'a, T>> = verdict(Displayed(probe.value));
    L0<T, P> for [T: ?Sized, P: ?Sized]
        () -> Verdict<T, No, Text<'a>> = refused();
}

levels! {
    /// What measures it: the characters that it prints, or its items.
    fn measurable(probe);
    L6<T, str> for [T: Display + ?Sized]
        () -> Verdict<T, Yes, Displayed<'a, T>> = verdict(Displayed(probe.value));
    L5<T, P> for [T: Display + ?Sized, P: IsPath<'a> + ?Sized]
        () -> Verdict<T, Yes, Displayed<'a, T>> = verdict(Displayed(probe.value));
    L4<T, P> for [T: ?Sized, P: IsPath<'a> + ?Sized]
        () -> Verdict<T, Yes, &'a P> = verdict(probe.pointee);
    L3<T, Option<U>> for [T: ?Sized, U]
        () -> Verdict<T, No, Count> = refused();
    L2<T, P> for [T: ?Sized, P: ?Sized] where [&'a P: IntoIterator]
        () -> Verdict<T, Yes, Count> = verdict(Count(probe.pointee.into_iter().count()));
    L1<T, P> for [T: ?Sized, P: DoubleEndedIterator + Clone]
        () -> Verdict<T, Yes, Count> = verdict(Count(probe.pointee.clone().count()));
    L0<T, P> for [T: ?Sized, P: ?Sized]
        () -> Verdict<T, No, Count> = refused();
}

/// Compares what is written to it with a text.
pub struct Comparison<'a>(Option<&'a str>);

impl<'a> Comparison<'a> {
    /// Has been written nothing.
    #[inline]
    pub fn with(text: &'a str) -> Self {
        Self(Some(text))
    }

    /// Whether just that text was written.
    #[inline]
    pub fn is_equal(&self) -> bool {
        self.0 == Some("")
    }
}

impl Write for Comparison<'_> {
    #[inline]
    fn write_str(&mut self, part: &str) -> fmt::Result {
        self.0 = self.0.and_then(|rest| rest.strip_prefix(part));
        Ok(())
    }
}
