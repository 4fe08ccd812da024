//! Tests and comparisons. Each method here is called on a pointee.

use super::{L0, L1, L2, L3, No, Verdict, Yes, levels, refused, verdict};
use crate::render::Reply;

/// A type that is true unless it is empty or 0.
pub trait Truth {
    fn is_true(&self) -> bool;
}

/// Any of Rust's integers.
pub trait Integer: Copy {
    /// No integer in a template is anywhere near the largest.
    fn widened(self) -> i128;
}

/// What two inputs can be compared as.
pub trait Comparable: PartialEq {
    /// Hands it to an override.
    fn reply(&self, reply: &mut dyn Reply);
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Truth for $type {
            #[inline]
            fn is_true(&self) -> bool {
                *self != 0
            }
        }

        impl Integer for $type {
            #[inline]
            fn widened(self) -> i128 {
                i128::try_from(self).unwrap_or(i128::MAX)
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

macro_rules! truths {
    ($($type:ty: $false:expr),*) => {$(
        impl Truth for $type {
            #[inline]
            fn is_true(&self) -> bool {
                *self != $false
            }
        }
    )*};
}
truths!(bool: false, f32: 0.0, f64: 0.0, str: *"");

impl Comparable for &str {
    fn reply(&self, reply: &mut dyn Reply) {
        _ = reply.write_str(self);
    }
}

impl Comparable for i128 {
    fn reply(&self, reply: &mut dyn Reply) {
        reply.integer(*self);
    }
}

impl Comparable for bool {
    fn reply(&self, reply: &mut dyn Reply) {
        reply.flag(*self);
    }
}

levels! {
    /// What it is alone in a condition. The argument says whether a record counts as true.
    fn truth(value);
    L3 [T: ?Sized,] T, [T: Truth] <A> (A) -> Verdict<T, Yes, bool> = verdict(value.is_true());
    L2 [U,] Option<U>, [] <A> (A) -> Verdict<Option<U>, No, bool> = refused();
    L1 [T: ?Sized,] T, [&'a T: IntoIterator] <A> (A) -> Verdict<T, Yes, bool> = verdict(value.into_iter().next().is_some());
    L0 [T: ?Sized,] T, [] <A> (A) -> Verdict<T, A, bool> = verdict(true);
}

levels! {
    /// Its value as an integer.
    fn integer(value);
    L1 [T,] T, [T: Integer] () -> Verdict<T, Yes, i128> = verdict(value.widened());
    L0 [T: ?Sized,] T, [] () -> Verdict<T, No, i128> = refused();
}

levels! {
    /// Its value as a bool.
    fn flag(value);
    L1 [] bool, [] () -> Verdict<bool, Yes, bool> = verdict(*value);
    L0 [T: ?Sized,] T, [] () -> Verdict<T, No, bool> = refused();
}

levels! {
    /// Its value as a string.
    fn string(value);
    L1 [] str, [] () -> Verdict<str, Yes, &'a str> = verdict(value);
    L0 [T: ?Sized,] T, [] () -> Verdict<T, No, &'a str> = refused();
}

levels! {
    /// Its value, to compare with another input's.
    fn comparable(value);
    L3 [] str, [] () -> Verdict<str, Yes, &'a str> = verdict(value);
    L2 [T,] T, [T: Integer] () -> Verdict<T, Yes, i128> = verdict(value.widened());
    L1 [] bool, [] () -> Verdict<bool, Yes, bool> = verdict(*value);
    L0 [T: ?Sized,] T, [] <V> () -> Verdict<T, No, V> = refused();
}

levels! {
    /// Whether a pair of those is equal.
    fn is_equal(value);
    L1 [T,] (T, T), [T: Comparable] () -> Verdict<(T, T), Yes, bool> = verdict(value.0 == value.1);
    L0 [T,] T, [] () -> Verdict<T, No, bool> = refused();
}
