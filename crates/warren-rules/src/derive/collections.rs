//! Loops and `in`.

use core::iter::{Empty, empty};

use super::{
    IsPath, L0, L1, L2, L3, L4, L5, L6, No, Untyped, Verdict, Yes, levels, refused, verdict,
};

type Iter<'a, P> = <&'a P as IntoIterator>::IntoIter;

levels! {
    /// Its items, if they have a fixed order. Only an iterator over such can run backwards.
    fn items(probe);
    L6<Untyped, P> for [P: ?Sized]
        <V> () -> Verdict<Untyped, Yes, Empty<V>> = refused();
    L5<T, Option<U>> for [T: ?Sized, U]
        <V> () -> Verdict<T, No, Empty<V>> = refused();
    L4<T, P> for [T: ?Sized, P: IsPath<'a> + ?Sized]
        <V> () -> Verdict<T, No, Empty<V>> = refused();
    L3<T, P> for [T: ?Sized, P: ?Sized] where [&'a P: IntoIterator<IntoIter: DoubleEndedIterator>]
        () -> Verdict<T, Yes, Iter<'a, P>> = verdict(probe.pointee.into_iter());
    L2<T, P> for [T: ?Sized, P: DoubleEndedIterator + Clone]
        () -> Verdict<T, Yes, P> = verdict(probe.pointee.clone());
    L1<T, P> for [T: ?Sized, P: ?Sized] where [&'a P: IntoIterator]
        () -> Verdict<T, No, Iter<'a, P>> = refused();
    L0<T, P> for [T: ?Sized, P: ?Sized]
        <V> () -> Verdict<T, No, Empty<V>> = refused();
}

/// A text, or else items.
type Members<'a, I = Empty<&'a str>> = (Option<&'a str>, I);

levels! {
    /// What `in` searches: a text, or else items in any order. Of a map, those are its keys.
    fn members(probe);
    L6<T, str> for [T: ?Sized]
        () -> Verdict<T, Yes, Members<'a>> = verdict((Some(probe.pointee), empty()));
    L5<T, Option<U>> for [T: ?Sized, U]
        () -> Verdict<T, No, Members<'a>> = refused();
    L4<T, P> for [T: ?Sized, P: IsPath<'a> + ?Sized]
        () -> Verdict<T, No, Members<'a>> = refused();
    L3<T, P> for [T: ?Sized, P: ?Sized, K: 'a, V: 'a] where [&'a P: IntoIterator<Item = (&'a K, &'a V)>]
        () -> Verdict<T, Yes, Members<'a, impl Iterator<Item = &'a K> + use<'a, T, P, K, V>>>
        = verdict((None, probe.pointee.into_iter().map(|(key, _)| key)));
    L2<T, P> for [T: ?Sized, P: ?Sized] where [&'a P: IntoIterator]
        () -> Verdict<T, Yes, Members<'a, Iter<'a, P>>> = verdict((None, probe.pointee.into_iter()));
    L1<T, P> for [T: ?Sized, P: DoubleEndedIterator + Clone]
        () -> Verdict<T, Yes, Members<'a, P>> = verdict((None, probe.pointee.clone()));
    L0<T, P> for [T: ?Sized, P: ?Sized]
        () -> Verdict<T, No, Members<'a>> = refused();
}
