//! Finds the demands that cannot both hold, without looking at those that can.
//!
//! Every claim is an interval: a ban is 0..=0, a requirement 1.., a choice one point. Under each
//! key the intervals are sorted by either end, so those that miss a given one come first.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::Conflict;
use crate::demand::{Claim, Demand, Key, Output};

/// A thousand "in French" and a thousand "in German" make a million pairs. Pairing each demand
/// with this many still names every statement involved.
const MOST_PARTNERS: usize = 16;

#[derive(Clone, Copy)]
struct Entry<'a> {
    statement: usize,
    /// The demand's rank in its statement. Readers give the most telling demand first.
    rank: usize,
    low: u64,
    high: u64,
    demand: &'a Demand,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Shelf<'a> {
    Exactly(&'a Output),
    AllButGenres,
    AllButMatters,
    All,
}

impl<'a> Shelf<'a> {
    fn holding(output: &'a Output) -> Vec<Self> {
        match output {
            Output::Any => vec![Self::All, Self::AllButGenres, Self::AllButMatters],
            Output::Genre(_) => vec![Self::All, Self::AllButMatters, Self::Exactly(output)],
            Output::Matter(_) => vec![Self::All, Self::AllButGenres, Self::Exactly(output)],
        }
    }

    fn relevant_to(output: &'a Output) -> Vec<Self> {
        match output {
            Output::Any => vec![Self::All],
            Output::Genre(_) => vec![Self::Exactly(output), Self::AllButGenres],
            Output::Matter(_) => vec![Self::Exactly(output), Self::AllButMatters],
        }
    }
}

struct Sorted<'a> {
    by_high: Vec<Entry<'a>>,
    by_low: Vec<Entry<'a>>,
}

impl<'a> Sorted<'a> {
    fn new(mut by_high: Vec<Entry<'a>>) -> Self {
        let mut by_low = by_high.clone();
        by_high.sort_by_key(|entry| entry.high);
        by_low.sort_by_key(|entry| std::cmp::Reverse(entry.low));
        Self { by_high, by_low }
    }

    fn opposed(&self, to: Entry) -> impl Iterator<Item = &Entry<'a>> {
        let below = self
            .by_high
            .iter()
            .take_while(move |entry| entry.high < to.low);
        let above = self
            .by_low
            .iter()
            .take_while(move |entry| entry.low > to.high);
        below.chain(above)
    }
}

pub(crate) fn conflicts<'a>(statements: impl Iterator<Item = &'a [Demand]>) -> Vec<Conflict> {
    let mut best = BTreeMap::new();
    for_each_clash(statements, |ours, theirs| {
        let (first, second) = if ours.statement < theirs.statement {
            (ours, theirs)
        } else {
            (theirs, ours)
        };
        if first.statement != second.statement {
            let clash = (
                first.rank + second.rank,
                &*first.demand.says,
                &*second.demand.says,
            );
            let kept = best
                .entry((first.statement, second.statement))
                .or_insert(clash);
            *kept = clash.min(*kept);
        }
    });
    let conflict = |((first, second), (_, ours, theirs))| Conflict {
        first,
        second,
        reason: format!("one {ours}, the other {theirs}"),
    };
    best.into_iter().map(conflict).collect()
}

/// Removes the demands that contradict others among them. Whoever writes "concise but thorough"
/// asks for a balance, and a sentence that seems to contradict itself has been misread.
pub(crate) fn drop_inconsistent(demands: &mut Vec<Demand>) {
    let mut doubtful = HashSet::new();
    for_each_clash(demands.chunks(1), |ours, _| {
        doubtful.insert(ours.demand.says.clone());
    });
    demands.retain(|demand| !doubtful.contains(&demand.says));
}

fn for_each_clash<'a>(
    statements: impl Iterator<Item = &'a [Demand]>,
    mut report: impl FnMut(Entry<'a>, Entry<'a>),
) {
    for mut entries in index(statements).into_values() {
        let highest_low = entries.iter().map(|entry| entry.low).max();
        if highest_low <= entries.iter().map(|entry| entry.high).min() {
            continue;
        }
        let mut seen = HashSet::new();
        entries.retain(|entry| {
            seen.insert((entry.statement, entry.low, entry.high, &entry.demand.output))
        });
        let mut shelves: HashMap<_, Vec<_>> = HashMap::new();
        for &entry in &entries {
            for shelf in Shelf::holding(&entry.demand.output) {
                shelves.entry(shelf).or_default().push(entry);
            }
        }
        let shelves: HashMap<_, _> = shelves
            .into_iter()
            .map(|(shelf, entries)| (shelf, Sorted::new(entries)))
            .collect();
        for &ours in &entries {
            let relevant = Shelf::relevant_to(&ours.demand.output);
            let opposed = relevant
                .iter()
                .filter_map(|shelf| shelves.get(shelf))
                .flat_map(|sorted| sorted.opposed(ours));
            opposed
                .take(MOST_PARTNERS)
                .for_each(|&theirs| report(ours, theirs));
        }
    }
}

fn index<'a>(statements: impl Iterator<Item = &'a [Demand]>) -> HashMap<Key, Vec<Entry<'a>>> {
    let mut index: HashMap<_, Vec<_>> = HashMap::new();
    let mut points = HashMap::new();
    for (statement, demands) in statements.enumerate() {
        for (rank, demand) in demands.iter().enumerate() {
            let (low, high) = match &demand.claim {
                &Claim::Between(low, high) => (low, high),
                Claim::Is(value) => {
                    let unused = points.len() as u64;
                    let point = *points.entry(value).or_insert(unused);
                    (point, point)
                }
            };
            let entry = Entry {
                statement,
                rank,
                low,
                high,
                demand,
            };
            index.entry(demand.key).or_default().push(entry);
        }
    }
    index
}
