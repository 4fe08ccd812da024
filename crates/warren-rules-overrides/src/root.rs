//! The root that a program was built with, compiled again from its own copy of the files.

use std::collections::BTreeSet;
use std::sync::Arc;

use warren_rules_compiler::{Bundle, Diagnostic, FileCopy, Levels, Plan, Selection, super_tags};
use warren_rules_text::with_lf;

use crate::memory::MemoryRoot;

pub(crate) struct CompiledRoot {
    /// Its path, as diagnostics show it.
    pub(crate) name: String,
    pub(crate) strict: bool,
    pub(crate) memory: MemoryRoot,
    pub(crate) plan: Plan,
    pub(crate) bundle: Arc<Bundle>,
    pub(crate) levels: Levels,
    /// At most how much it takes of the limits on a root.
    pub(crate) share_of_limits: f64,
    /// What is said of it without any override.
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// The files that `locked` covers, and those that they include.
    pub(crate) locked: BTreeSet<String>,
}

/// What a module's `FILES` holds.
pub(crate) struct SavedRoot<'a> {
    pub(crate) name: &'a str,
    pub(crate) settings: Option<&'a str>,
    /// Paths and texts.
    pub(crate) files: Vec<(&'a str, &'a str)>,
    /// Each file that is a link to an earlier one, and that one, by their positions.
    pub(crate) links: &'a [(usize, usize)],
    /// The folders of the modes that have no file.
    pub(crate) folders: &'a [&'a str],
}

impl SavedRoot<'_> {
    fn in_memory(&self) -> MemoryRoot {
        let mut memory = MemoryRoot::default();
        let mut add_file = |path: &str, identity: &str, text: &str| {
            let file = FileCopy {
                identity: identity.into(),
                content: Ok(text.into()),
            };
            memory.files.insert(path.to_owned(), file);
        };
        if let Some(text) = self.settings {
            add_file(Plan::SETTINGS, Plan::SETTINGS, text);
        }
        for (path, text) in &self.files {
            add_file(path, path, text);
        }
        for (link, first) in self.links {
            let (path, text) = self.files[*link];
            let (identity, _) = self.files[*first];
            add_file(path, identity, text);
        }
        for folder in self.folders {
            memory.add_folder(folder, true);
        }
        memory
    }
}

impl CompiledRoot {
    pub(crate) fn new(saved: &SavedRoot, strict: bool) -> Option<Self> {
        let memory = saved.in_memory();
        let plan = memory.plan(saved.name, strict);
        let compilation = plan.compile();
        let bundle = compilation.bundle?;
        Some(Self {
            name: saved.name.to_owned(),
            locked: locked_files(&plan, &bundle),
            diagnostics: compilation.diagnostics,
            levels: compilation.levels,
            share_of_limits: bundle
                .selections()
                .map(|block| bundle.share_of_limits(block))
                .sum(),
            strict,
            memory,
            plan,
            bundle: Arc::new(bundle),
        })
    }

    /// Whether `other` has the text of the file at `path`, however an editor has saved it.
    pub(crate) fn has_same_text(&self, path: &str, other: &FileCopy) -> bool {
        if let Some(own) = self.memory.files.get(path)
            && let Ok(own_bytes) = &own.content
            && let Ok(other_bytes) = &other.content
            && let Ok(other_text) = str::from_utf8(other_bytes)
        {
            return with_lf(other_text).as_bytes() == own_bytes;
        }
        false
    }

    /// Whether `other` is the file at `path` in that way, or nothing but `{{ super() }}`. The line end
    /// that an editor puts after that tag is no change.
    pub(crate) fn is_restated_by(&self, path: &str, other: &FileCopy) -> bool {
        let text = with_lf(text_of(other));
        let text = text.trim_end_matches('\n');
        let is_only_super = super_tags(text).first() == Some(&(0..text.len()));
        is_only_super || self.has_same_text(path, other)
    }

    /// The path within the root of what diagnostics show as `shown`, if that is in the root.
    pub(crate) fn path_within<'a>(&self, shown: &'a str) -> Option<&'a str> {
        let rest = shown.strip_prefix(&self.name)?;
        if rest.is_empty() || self.name.ends_with(std::path::is_separator) {
            Some(rest)
        } else {
            rest.strip_prefix('/')
        }
    }
}

/// That of a file which cannot be read, or is no UTF-8, is empty.
pub(crate) fn text_of(file: &FileCopy) -> &str {
    let bytes = file.content.as_deref().unwrap_or_default();
    str::from_utf8(bytes).unwrap_or_default()
}

/// The block of `mode`, or with `None` the global one.
pub(crate) fn block<'a>(bundle: &'a Bundle, mode: Option<&str>) -> Option<&'a Selection> {
    let Some(name) = mode else {
        return Some(&bundle.global);
    };
    let found = bundle.modes.binary_search_by_key(&name, Selection::name);
    bundle.modes.get(found.ok()?)
}

/// The files that `locked` covers, and those that they include.
fn locked_files(plan: &Plan, bundle: &Bundle) -> BTreeSet<String> {
    // Only a file that a block holds has a tree, so an include's own includes are found in those.
    let mut included_by = vec![BTreeSet::new(); bundle.rules.len()];
    for rule in 0..bundle.rules.len() {
        for (tag, included) in &bundle.templates.of(rule).includes {
            included_by[tag.rule].insert(*included);
        }
    }
    let covered = bundle.files.iter().filter(|file| plan.locks(&file.path));
    let mut pending: Vec<usize> = covered.map(|file| file.rule).collect();
    let mut rules = BTreeSet::new();
    while let Some(rule) = pending.pop() {
        if rules.insert(rule) {
            pending.extend(&included_by[rule]);
        }
    }
    let mut paths = BTreeSet::new();
    for file in &bundle.files {
        if rules.contains(&file.rule) {
            paths.insert(file.path.to_string());
        }
    }
    paths
}
