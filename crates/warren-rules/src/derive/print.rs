//! Values as text.

use core::fmt::{self, Display, Write};
use core::ops::Deref;

use warren_rules_runtime::Digits;

use super::{
    D1, D2, D3, L0, L1, L2, L3, L4, L5, L6, No, Probe, Verdict, Yes, levels, refused, verdict,
};

/// A value, ready to be written.
pub trait Print {
    /// Writes it. A `Display` that fails has written what it has.
    fn print(self, out: &mut impl Write);
}

/// Text, which is spared the formatting machinery.
pub struct Text<'a>(&'a str);
/// An integer, likewise.
pub struct Number<T>(T);
/// Anything else with `Display`.
pub struct Shown<'a, T: ?Sized>(&'a T);

impl<T: Display> Print for T {
    #[inline]
    fn print(self, out: &mut impl Write) {
        _ = write!(out, "{self}");
    }
}

impl Print for Text<'_> {
    #[inline]
    fn print(self, out: &mut impl Write) {
        _ = out.write_str(self.0);
    }
}

impl<T: Copy + Display + TryInto<i64>> Print for Number<T> {
    #[inline]
    fn print(self, out: &mut impl Write) {
        match self.0.try_into() {
            Ok(small) => _ = out.write_str(Digits::of(small).text()),
            Err(_) => self.0.print(out),
        }
    }
}

// Generated code calls `display()` on whatever it prints, which for a path is `Path::display`.

impl Text<'_> {
    #[inline(always)]
    pub fn display(self) -> Self {
        self
    }
}

impl<T> Number<T> {
    #[inline(always)]
    pub fn display(self) -> Self {
        self
    }
}

impl<'a, T: ?Sized> Shown<'a, T> {
    #[inline(always)]
    pub fn display(self) -> &'a T {
        self.0
    }
}

/// A type of `core` that is not printed through its `Display`, behind any number of references.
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

            #[inline(always)]
            fn printed(&'a self) -> $printed {
                let $value = self;
                $body
            }
        }
    )*};
}
primitives!(Yes, Text<'a>, |text| Text(text), str);
primitives!(Yes, Number<Self>, |integer| Number(*integer), i8 i16 i32 i64 isize u8 u16 u32 u64 usize);
primitives!(No, Shown<'a, bool>, |flag| Shown(flag), bool);

impl<'a, T: Primitive<'a> + ?Sized> Primitive<'a> for &T {
    type Answer = T::Answer;
    type Printed = T::Printed;

    #[inline(always)]
    fn printed(&'a self) -> T::Printed {
        T::printed(self)
    }
}

/// `Path`: it iterates over what it is itself, and that may be a string.
pub trait IsPath<'a> {}

impl<'a, P: AsRef<O> + ?Sized + 'a, O: ?Sized + 'a> IsPath<'a> for P
where
    &'a P: IntoIterator<Item = &'a O>,
    &'a str: TryFrom<&'a O>,
{
}

levels! {
    /// What prints it, after `display()`.
    fn printable(value);
    Probe [] S, [S: Deref<Target = str>] () -> Verdict<S, Yes, Text<'a>> = verdict(Text(value));
    L6 ['b: 'a,] &'b S, [S: Deref<Target = str>] () -> Verdict<S, Yes, Text<'a>> = verdict(Text(value));
    L5 [T: ?Sized,] T, [T: Primitive<'a>] () -> Verdict<T, T::Answer, T::Printed> = verdict(value.printed());
    L4 [T: ?Sized,] T, [T: Display] () -> Verdict<T, Yes, Shown<'a, T>> = verdict(Shown(value));
    L3 [T: ?Sized,] T, [T: Deref<Target: IsPath<'a>>] () -> Verdict<T, Yes, &'a D1<T>> = verdict(&**value);
    L2 [T: ?Sized,] T, [T: Deref<Target: Deref<Target: IsPath<'a>>>] () -> Verdict<T, Yes, &'a D2<T>> = verdict(&***value);
    L1 [T: ?Sized,] T, [T: Deref<Target: Deref<Target: Deref<Target: IsPath<'a>>>>] () -> Verdict<T, Yes, &'a D3<T>> = verdict(&****value);
    L0 [T: ?Sized,] T, [] () -> Verdict<T, No, Text<'a>> = refused();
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
