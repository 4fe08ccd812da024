//! Tests and comparisons.

use super::{Dynamic, L0, L1, L2, L3, L4, L5, No, Verdict, Yes, levels, refused, verdict};
use crate::lend::{Answer, Lend};

/// A type that is true unless it is empty or 0.
pub trait Truth {
    fn is_true(&self) -> bool;
}

/// The value of any of Rust's integers, in an order that they all share.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Integer {
    /// The value, or the largest that this type has.
    pub signed: i128,
    /// How far a `u128` is above that.
    pub excess: u128,
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Truth for $type {
            #[inline]
            fn is_true(&self) -> bool {
                *self != 0
            }
        }

        impl From<$type> for Integer {
            #[inline]
            fn from(integer: $type) -> Self {
                match i128::try_from(integer) {
                    Ok(signed) => Self { signed, excess: 0 },
                    Err(_) => Self {
                        signed: i128::MAX,
                        excess: integer as u128 - i128::MAX as u128,
                    },
                }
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

levels! {
    /// What it is alone in a condition. The argument says whether a record counts as true.
    fn truth(probe);
    L5<T, P> for [T: ?Sized, P: Truth + ?Sized]
        <A> (A) -> Verdict<T, Yes, bool> = verdict(probe.pointee.is_true());
    L4<T, Option<U>> for [T: ?Sized, U]
        <A> (A) -> Verdict<T, No, bool> = refused();
    L3<T, P> for [T: ?Sized, P: Dynamic]
        <A> (A) -> Verdict<T, No, bool> = refused();
    L2<T, P> for [T: ?Sized, P: ?Sized] where [&'a P: IntoIterator]
        <A> (A) -> Verdict<T, Yes, bool> = verdict(probe.pointee.into_iter().next().is_some());
    L1<T, P> for [T: ?Sized, P: DoubleEndedIterator + Clone]
        <A> (A) -> Verdict<T, Yes, bool> = verdict(probe.pointee.clone().next().is_some());
    L0<T, P> for [T: ?Sized, P: ?Sized]
        <A> (A) -> Verdict<T, A, bool> = verdict(true);
}

levels! {
    /// Its value as an integer.
    fn integer(probe);
    L1<T, P> for [T: ?Sized, P: Copy] where [Integer: From<P>]
        () -> Verdict<T, Yes, Integer> = verdict(Integer::from(*probe.pointee));
    L0<T, P> for [T: ?Sized, P: ?Sized]
        () -> Verdict<T, No, Integer> = refused();
}

levels! {
    /// Its value as a bool.
    fn flag(probe);
    L1<T, bool> for [T: ?Sized]
        () -> Verdict<T, Yes, bool> = verdict(*probe.pointee);
    L0<T, P> for [T: ?Sized, P: ?Sized]
        () -> Verdict<T, No, bool> = refused();
}

levels! {
    /// Its value, to compare with another input's.
    fn comparable(probe);
    L3<T, str> for [T: ?Sized]
        () -> Verdict<T, Yes, &'a str> = verdict(probe.pointee);
    L2<T, P> for [T: ?Sized, P: Copy] where [Integer: From<P>]
        () -> Verdict<T, Yes, Integer> = verdict(Integer::from(*probe.pointee));
    L1<T, bool> for [T: ?Sized]
        () -> Verdict<T, Yes, bool> = verdict(*probe.pointee);
    L0<T, P> for [T: ?Sized, P: ?Sized]
        <V> () -> Verdict<T, No, V> = refused();
}

levels! {
    /// Whether a pair of those is equal.
    fn is_equal(probe);
    L1<T, (V, V)> for [T: ?Sized, V: Lend + PartialEq]
        () -> Verdict<T, Yes, bool> = verdict(probe.pointee.0 == probe.pointee.1);
    L0<T, P> for [T: ?Sized, P: ?Sized]
        () -> Verdict<T, No, bool> = refused();
}

impl Lend for &str {
    fn lend(&self, answer: &mut dyn Answer) {
        _ = answer.write_str(self);
    }
}

impl Lend for Integer {
    fn lend(&self, answer: &mut dyn Answer) {
        answer.integer(*self);
    }
}

impl Lend for bool {
    fn lend(&self, answer: &mut dyn Answer) {
        answer.flag(*self);
    }
}
