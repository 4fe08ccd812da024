//! Loops, `length` and `in`. Each method here is called on a pointee.

use core::iter::{Empty, empty};

use super::{L0, L1, L2, L3, L4, L5, No, Untyped, Verdict, Yes, levels, refused, verdict};

type Iter<'a, T> = <&'a T as IntoIterator>::IntoIter;

levels! {
    /// Its items, if they have a fixed order. Only an iterator over such can run backwards.
    fn items(value);
    L5 [] Untyped, [] <V> () -> Verdict<Untyped, Yes, Empty<V>> = refused();
    L4 [U,] Option<U>, [] <V> () -> Verdict<Option<U>, No, Empty<V>> = refused();
    L3 [T: ?Sized,] T, [&'a T: IntoIterator<IntoIter: DoubleEndedIterator>] () -> Verdict<T, Yes, Iter<'a, T>> = verdict(value.into_iter());
    L2 [T,] T, [T: DoubleEndedIterator + Clone] () -> Verdict<T, Yes, T> = verdict(value.clone());
    L1 [T: ?Sized,] T, [&'a T: IntoIterator] () -> Verdict<T, No, Iter<'a, T>> = refused();
    L0 [T: ?Sized,] T, [] <V> () -> Verdict<T, No, Empty<V>> = refused();
}

levels! {
    /// How many characters or items it has.
    fn length(value);
    L3 [] str, [] () -> Verdict<str, Yes, i128> = verdict(value.chars().count() as i128);
    L2 [U,] Option<U>, [] () -> Verdict<Option<U>, No, i128> = refused();
    L1 [T: ?Sized,] T, [&'a T: IntoIterator] () -> Verdict<T, Yes, i128> = verdict(value.into_iter().count() as i128);
    L0 [T: ?Sized,] T, [] () -> Verdict<T, No, i128> = refused();
}

type Members<'a, I> = (Option<&'a str>, I);

levels! {
    /// What `in` searches: a text, or else items in any order. Of a map, those are its keys.
    fn members(value);
    L4 [] str, [] () -> Verdict<str, Yes, Members<'a, Empty<&'a str>>> = verdict((Some(value), empty()));
    L3 [U,] Option<U>, [] () -> Verdict<Option<U>, No, Members<'a, Empty<&'a str>>> = refused();
    L2 [T: ?Sized, K: 'a, V: 'a,] T, [&'a T: IntoIterator<Item = (&'a K, &'a V)>] () -> Verdict<T, Yes, Members<'a, impl Iterator<Item = &'a K> + use<'a, T, K, V, S>>>
        = verdict((None, value.into_iter().map(|(key, _)| key)));
    L1 [T: ?Sized,] T, [&'a T: IntoIterator] () -> Verdict<T, Yes, Members<'a, Iter<'a, T>>> = verdict((None, value.into_iter()));
    L0 [T: ?Sized,] T, [] () -> Verdict<T, No, Members<'a, Empty<&'a str>>> = refused();
}
