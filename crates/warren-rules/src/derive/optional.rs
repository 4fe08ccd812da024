//! `Option`, which a template reads only where a test shows it to be there.

use core::ops::Deref;

use super::{L0, L1, L2, L3, No, Untyped, Verdict, Yes, levels, refused, verdict};

levels! {
    /// What it holds, and whether it is an `Option` at all.
    fn opened(value);
    L3 [U,] Option<U>, [] () -> (Option<&'a U>, Yes) = (value.as_ref(), Yes);
    L2 [U: 'a, T,] T, [T: Deref<Target = Option<U>>] () -> (Option<&'a U>, Yes) = (value.as_ref(), Yes);
    L1 [U: 'a, T,] T, [T: Deref<Target: Deref<Target = Option<U>>>] () -> (Option<&'a U>, Yes) = (value.as_ref(), Yes);
    L0 [T: ?Sized,] T, [] () -> (Option<&'a T>, No) = (Some(value), No);
}

levels! {
    /// Whether it is there, for a type that may be generic, and so an `Option` in disguise.
    fn is_some(value);
    L2 [U,] Option<U>, [] () -> Verdict<Option<U>, Yes, bool> = verdict(value.is_some());
    L0 [T: ?Sized,] T, [] () -> Verdict<T, No, bool> = refused();
}

levels! {
    /// Itself, to read a field of.
    fn owner(value);
    L3 [] Untyped, [] <V> () -> Verdict<Untyped, Yes, &'a V> = refused();
    L2 [U,] Option<U>, [] () -> Verdict<Option<U>, No, &'a U> = refused();
    L1 [U: 'a, T,] T, [T: Deref<Target = Option<U>>] () -> Verdict<T, No, &'a U> = refused();
    L0 [T: ?Sized,] T, [] () -> Verdict<T, Yes, &'a T> = verdict(value);
}
