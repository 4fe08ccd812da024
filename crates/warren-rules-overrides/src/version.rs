//! A root with or without its overrides, and which files each of its blocks is made of.

use std::collections::BTreeSet;

use warren_rules_compiler::{Bundle, Plan, Rule};

use crate::root;

pub(crate) struct Version<'a> {
    plan: &'a Plan,
    pub(crate) bundle: &'a Bundle,
    /// By the index of each rule, its paths within the root.
    pub(crate) paths: Vec<Vec<&'a str>>,
}

impl<'a> Version<'a> {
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
        let mut rules = BTreeSet::from_iter(self.plan.rules_meant_for(mode));
        if let Some(block) = root::block(self.bundle, mode) {
            rules.extend(self.bundle.rules_of(block));
        }
        rules
    }

    /// The paths of those rules.
    pub(crate) fn files(&self, mode: Option<&str>) -> BTreeSet<&'a str> {
        let mut files = BTreeSet::new();
        for rule in self.rules(mode) {
            files.extend(&self.paths[rule]);
        }
        files
    }

    pub(crate) fn rule_at(&self, path: &str) -> Option<&'a Rule> {
        Some(&self.bundle.rules[self.index_at(path)?])
    }

    /// Whether there is a file at `path`, with nothing but whitespace and a template's comments.
    pub(crate) fn is_blank(&self, path: &str) -> bool {
        let Some(rule) = self.index_at(path) else {
            return false;
        };
        let text = self.bundle.rules[rule].text();
        self.bundle.templates.is_blank(rule, text)
    }

    fn index_at(&self, path: &str) -> Option<usize> {
        let files = &self.bundle.files;
        let found = files.binary_search_by_key(&path, |file| &file.path);
        Some(files[found.ok()?].rule)
    }
}
