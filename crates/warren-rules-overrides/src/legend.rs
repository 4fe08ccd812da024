//! The names by which a span tells of a bundle's rules and inputs.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use warren_rules_compiler::{Bundle, Rule};
use warren_rules_text::with_lf;

use crate::memory::MemoryRoot;
use crate::root::text_of;

/// One compilation of the root, which all of its blocks share.
pub(crate) struct Legend {
    pub(crate) bundle: Arc<Bundle>,
    /// The paths at which an override stands in it.
    overridden: Vec<String>,
    /// By the index of each rule that may have lost spaces at the ends of its lines, its file.
    untrimmed: HashMap<usize, String>,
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
    /// The offsets in its text at which lines of the file, or the spaces that end one, are left out.
    pub(crate) gaps: Vec<usize>,
}

impl Legend {
    /// `files` are those that were compiled. `overridden` is sorted.
    pub(crate) fn new(
        bundle: Arc<Bundle>,
        files: &MemoryRoot,
        overridden: Vec<String>,
    ) -> Arc<Self> {
        Arc::new(Self {
            untrimmed: untrimmed_files(&bundle, files),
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
        for (&rule, saved) in &self.untrimmed {
            let gaps = &mut entries[rule].gaps;
            gaps.extend(trimmed_ends(&self.bundle.rules[rule], saved));
            gaps.sort_unstable();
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

fn untrimmed_files(bundle: &Bundle, files: &MemoryRoot) -> HashMap<usize, String> {
    let mut untrimmed = HashMap::new();
    let mut keep = |rule: usize, saved: &str| {
        let ends_in_space = |line: &str| line.ends_with(char::is_whitespace);
        if saved.lines().any(ends_in_space) {
            untrimmed.insert(rule, with_lf(saved).into_owned());
        }
    };
    for file in &bundle.files {
        let rule = &bundle.rules[file.rule];
        if !rule.text().is_empty()
            && let Some(saved) = files.files.get(&*file.path)
        {
            keep(file.rule, text_of(saved));
        }
        if let Some(replaced) = rule.replaced
            && let Some(extended) = &files.extended
            && let Some(saved) = extended.get(&*file.path)
        {
            keep(replaced, str::from_utf8(saved).unwrap_or_default());
        }
    }
    untrimmed
}

/// The offset in the text of `rule` of the end of each line that is longer in the `saved` file.
fn trimmed_ends(rule: &Rule, saved: &str) -> Vec<usize> {
    let saved_lines = Vec::from_iter(saved.split('\n'));
    let mut ends = Vec::new();
    let mut start = 0;
    for (line, number) in rule.text().split('\n').zip(rule.file_lines()) {
        let end = start + line.len();
        let saved_line = saved_lines.get(number.saturating_sub(1));
        if saved_line.is_some_and(|saved_line| saved_line.len() > line.len()) {
            ends.push(end);
        }
        start = end + 1;
    }
    ends
}
