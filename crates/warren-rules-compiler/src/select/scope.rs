//! The share of a root that one block is made of.

use std::collections::HashSet;

use super::Bundle;
use crate::diagnostic::Diagnostic;
use crate::discover::{GLOBAL, SETTINGS, Selection};
use crate::fatal::template::UNKNOWN_VOLATILE;
use crate::sort::distinct;

impl Bundle {
    /// The index of each rule that `selection` holds or includes, in order.
    pub fn rules_of(&self, selection: &Selection) -> Vec<usize> {
        let held = selection.parts().map(|it| it.rule);
        let included = held.clone().flat_map(|it| &self.templates.of(it).includes);
        distinct(held.chain(included.map(|it| it.1)).collect())
    }

    /// At most how much `selection` takes of the limits on a whole root. At 1, it takes all.
    #[cfg(feature = "overlay")]
    pub fn share_of_limits(&self, selection: &Selection) -> f64 {
        let mut share = 0.0;
        for part in selection.parts() {
            let template = self.templates.of(part.rule);
            share += crate::limits::share_of_totals(template.bytes, template.tags);
        }
        share
    }

    /// Tells the problems of `selection` from those of other blocks' files. Only where each file is
    /// a mode can they be told apart.
    pub fn concerns<'a>(&'a self, selection: &'a Selection) -> impl Fn(&Diagnostic) -> bool + 'a {
        let rules = self.rules_of(selection).into_iter();
        let paths = HashSet::<&str>::from_iter(rules.map(|it| &*self.rules[it].document.path));
        let root = self.global.place.path().trim_end_matches(GLOBAL);
        move |problem| {
            // It speaks of all prompts together.
            if self.separate_prompts && problem.lint == &UNKNOWN_VOLATILE {
                return false;
            }
            let path = problem.place.path();
            let within = path.strip_prefix(root).unwrap_or_default();
            // A broken file is in no block, so those that a mode asks for count by their folder.
            let is_common =
                ["", SETTINGS, GLOBAL].contains(&within.split('/').next().unwrap_or_default());
            let is_lost = problem.lint.class == crate::diagnostic::Class::Fatal
                && self.is_lost_include(within);
            !self.separate_prompts
                || is_common
                || is_lost
                || paths.contains(path)
                || path == selection.place.path()
        }
    }

    fn is_lost_include(&self, path: &str) -> bool {
        let found = self.files.binary_search_by(|it| (*it.path).cmp(path));
        path.starts_with(crate::discover::SHARED)
            && found.is_ok_and(|it| self.rules[self.files[it].rule].left_out.is_some())
    }
}
