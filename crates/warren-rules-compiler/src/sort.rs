//! A stable sort whose callers share one copy of the algorithm.
//!
//! Each call of `slice::sort_by` compiles a copy of its own. Together they would be a tenth of this
//! crate's code, which is in every user's build.

use std::cmp::Ordering;
use std::mem;

pub(crate) fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    for (a, b) in swaps(items.len(), &|a, b| compare(&items[a], &items[b])) {
        items.swap(a, b);
    }
}

/// `items` in order, each once. A `BTreeSet` would compile a tree for each type, and a sort.
pub fn distinct<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    by(&mut items, T::cmp);
    items.dedup();
    items
}

/// The swaps that sort `count` items, which `compare` knows by their positions.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut origins = Vec::from_iter(0..count);
    origins.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    let mut swaps = Vec::new();
    for start in 0..count {
        // Carries the item at `start` around its cycle. A position that is done is its own origin.
        let mut position = start;
        loop {
            let origin = mem::replace(&mut origins[position], position);
            if origin == start {
                break;
            }
            swaps.push((position, origin));
            position = origin;
        }
    }
    swaps
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_order_is_that_of_the_standard_stable_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in 0..200 {
            let mut items = Vec::from_iter((0..count).map(|position| (random.u8(..20), position)));
            let mut expected = items.clone();
            expected.sort_by_key(|(key, _)| *key);
            super::by(&mut items, |a, b| a.0.cmp(&b.0));
            assert_eq!(items, expected);
        }
    }
}
