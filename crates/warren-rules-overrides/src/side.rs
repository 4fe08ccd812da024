//! A root with or without the layer, and which files each of its blocks is made of.

use std::collections::BTreeSet;

use warren_rules_compiler::{Bundle, Plan, Rule};

use crate::root;

pub(crate) struct Side<'a> {
    plan: &'a Plan,
    pub(crate) bundle: &'a Bundle,
    /// By the index of each rule, its paths within the root.
    pub(crate) paths: Vec<Vec<&'a str>>,
}

impl<'a> Side<'a> {
    pub(crate) fn new(plan: &'a Plan, bundle: &'a Bundle) -> Self {
        let mut paths = vec![Vec::new(); bundle.rules.len()];
        for file in &bundle.files {
            paths[file.rule].push(&*file.path);
        }
        Self {
            plan,
            bundle,
            paths,
        }
    }

    /// Each rule that is meant for the block of `mode`, or included in it.
    pub(crate) fn rules(&self, mode: Option<&str>) -> BTreeSet<usize> {
        let held = root::block(self.bundle, mode).map(|it| self.bundle.rules_of(it));
        let meant = self.plan.rules_meant_for(mode).into_iter();
        meant.chain(held.unwrap_or_default()).collect()
    }

    /// The paths of those.
    pub(crate) fn files(&self, mode: Option<&str>) -> BTreeSet<&'a str> {
        let rules = self.rules(mode).into_iter();
        rules
            .flat_map(|it| self.paths[it].iter().copied())
            .collect()
    }

    pub(crate) fn rule_at(&self, path: &str) -> Option<&'a Rule> {
        Some(&self.bundle.rules[self.index_at(path)?])
    }

    /// Whether there is a file at `path`, with nothing but whitespace and a template's comments.
    pub(crate) fn is_blank(&self, path: &str) -> bool {
        self.index_at(path).is_some_and(|rule| {
            let mut rest = self.bundle.rules[rule].text().trim_start();
            while !self.bundle.templates.of(rule).is_verbatim
                && let Some((_, after)) = rest.strip_prefix("{#").and_then(|it| it.split_once("#}"))
            {
                rest = after.trim_start();
            }
            rest.is_empty()
        })
    }

    fn index_at(&self, path: &str) -> Option<usize> {
        let files = &self.bundle.files;
        let found = files.binary_search_by(|it| (*it.path).cmp(path));
        Some(files[found.ok()?].rule)
    }
}
