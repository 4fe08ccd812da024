//! The names by which a span tells of a bundle's rules and inputs.

use std::sync::{Arc, OnceLock};

use warren_rules_compiler::Bundle;

/// One compilation of the root, which all of its blocks share.
pub(crate) struct Legend {
    pub(crate) bundle: Arc<Bundle>,
    /// The paths at which an override stands in it.
    overridden: Vec<String>,
    /// Only a host that asks for spans needs them.
    tables: OnceLock<Tables>,
}

struct Tables {
    rules: Vec<RuleEntry>,
    inputs: Vec<String>,
}

#[derive(Default)]
pub(crate) struct RuleEntry {
    pub(crate) path: Arc<str>,
    pub(crate) is_override: bool,
    /// The offsets in its text at which lines of the file are left out.
    pub(crate) gaps: Vec<usize>,
}

impl Legend {
    /// `overridden` is sorted.
    pub(crate) fn new(bundle: Arc<Bundle>, overridden: Vec<String>) -> Arc<Self> {
        Arc::new(Self {
            bundle,
            overridden,
            tables: OnceLock::new(),
        })
    }

    pub(crate) fn rule(&self, rule: usize) -> &RuleEntry {
        &self.tables().rules[rule]
    }

    /// Such as `tools.name`, for the `name` of an item of `tools`.
    pub(crate) fn input(&self, input: usize) -> &str {
        &self.tables().inputs[input]
    }

    fn tables(&self) -> &Tables {
        self.tables.get_or_init(|| Tables {
            rules: self.rule_entries(),
            inputs: self.input_names(),
        })
    }

    fn rule_entries(&self) -> Vec<RuleEntry> {
        let mut entries = Vec::new();
        for rule in &self.bundle.rules {
            entries.push(RuleEntry {
                gaps: rule.gaps(),
                ..RuleEntry::default()
            });
        }
        // Of the paths that links make one file, the first counts.
        for file in self.bundle.files.iter().rev() {
            let found = self
                .overridden
                .binary_search_by(|path| path.as_str().cmp(&file.path));
            entries[file.rule].path = file.path.clone();
            entries[file.rule].is_override = found.is_ok();
            if let Some(replaced) = self.bundle.rules[file.rule].replaced {
                entries[replaced].path = file.path.clone();
            }
        }
        entries
    }

    fn input_names(&self) -> Vec<String> {
        let inputs = &self.bundle.templates.inputs;
        let name = |input: usize| inputs.path(input).replace("[]", "");
        (0..inputs.count()).map(name).collect()
    }
}
