//! The way to a value: through fields and methods, and into an `Option` that is known to be there.

use super::{Dynamic, L0, L1, L2, No, Untyped, Verdict, Yes, levels, refused, verdict};

levels! {
    /// What it holds, and whether it is an `Option` at all.
    fn opened(probe);
    L1<T, Option<U>> for [T: ?Sized, U]
        () -> (Option<&'a U>, Yes) = (probe.pointee.as_ref(), Yes);
    L0<T, P> for [T: ?Sized, P: ?Sized]
        () -> (Option<&'a T>, No) = (Some(probe.value), No);
}

levels! {
    /// Whether it is there. The argument says whether a type that is no `Option` will do: a generic
    /// one may be an `Option` in disguise.
    fn presence(probe);
    L2<T, Option<U>> for [T: ?Sized, U]
        <A> (A) -> Verdict<T, Yes, bool> = verdict(probe.pointee.is_some());
    L1<T, P> for [T: ?Sized, P: Dynamic]
        <A> (A) -> Verdict<T, No, bool> = verdict(true);
    L0<T, P> for [T: ?Sized, P: ?Sized]
        <A> (A) -> Verdict<T, A, bool> = verdict(true);
}

levels! {
    /// Itself, to read a member of.
    fn owner(probe);
    L2<Untyped, P> for [P: ?Sized]
        <V> () -> Verdict<Untyped, Yes, &'a V> = refused();
    L1<T, Option<U>> for [T: ?Sized, U]
        () -> Verdict<T, No, &'a U> = refused();
    L0<T, P> for [T: ?Sized, P: ?Sized]
        () -> Verdict<T, Yes, &'a T> = verdict(probe.value);
}
