//! Applies one `exclude` list, and notes what it left out and which of its patterns did nothing.

use super::{Exclusion, Observation, Part};
use crate::config::pattern::Pattern;
use crate::sort;

#[derive(Default)]
pub(super) struct Excluder<'a> {
    /// Each pattern, and whether it has matched.
    patterns: Vec<(&'a Pattern, bool)>,
    excluded: Vec<Exclusion>,
}

impl<'a> Excluder<'a> {
    pub(super) fn new(patterns: &'a [Pattern]) -> Self {
        Self {
            patterns: patterns.iter().map(|it| (it, false)).collect(),
            excluded: Vec::new(),
        }
    }

    /// Whether an entry that a walk has come to is left out, with all that is in it.
    pub(super) fn takes_entry(&mut self, path: &str, is_folder: &dyn Fn() -> bool) -> bool {
        self.takes(path, &|it| {
            it.matches(path) && (!it.is_for_folders || is_folder())
        })
    }

    /// The parts that stay. The others go to `dropped`.
    pub(super) fn keep<'p>(
        &mut self,
        parts: &mut dyn Iterator<Item = &'p Part>,
        dropped: &mut Vec<&'p Part>,
    ) -> Vec<&'p Part> {
        let stays = |part: &&Part| !self.takes(&part.path, &|it| it.covers(&part.path));
        let (kept, others): (Vec<_>, Vec<_>) = parts.partition(stays);
        dropped.extend(others);
        kept
    }

    fn takes(&mut self, path: &str, applies: &dyn Fn(&Pattern) -> bool) -> bool {
        let mut first = None;
        for (pattern, has_matched) in &mut self.patterns {
            if applies(pattern) {
                *has_matched = true;
                first = first.or(Some(*pattern));
            }
        }
        self.excluded.extend(first.map(|it| Exclusion {
            path: path.to_owned(),
            pattern: it.name.text.clone(),
        }));
        first.is_some()
    }

    /// What was left out, in the order of the paths. `mode` is the one whose list this is.
    pub(super) fn finish(
        mut self,
        mode: Option<&str>,
        observations: &mut Vec<Observation>,
    ) -> Vec<Exclusion> {
        let idle = self.patterns.iter().filter(|(_, has_matched)| !has_matched);
        observations.extend(idle.map(|(pattern, _)| Observation::IdlePattern {
            pattern: (*pattern).clone(),
            mode: mode.map(str::to_owned),
        }));
        sort::by(&mut self.excluded, |a, b| a.path.cmp(&b.path));
        self.excluded.dedup();
        self.excluded
    }
}
