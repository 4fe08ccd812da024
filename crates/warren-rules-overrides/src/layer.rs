//! The compiled files with overrides laid over them: which of those replace, join, or do neither.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use warren_rules_compiler::{Compilation, Diagnostic, FileCopy, Place, Plan, Scan, super_tags};

use crate::folder::OverrideFolder;
use crate::lints::{self, LOCKED_FILE, MOST_GUESSES, UNUSED_OVERRIDE};
use crate::memory::MemoryRoot;
use crate::names::Names;
use crate::root::{CompiledRoot, text_of};
use crate::strings::{self, Strings};

/// All that is laid over a root.
#[derive(Clone, Copy)]
pub(crate) struct Overlay<'a> {
    pub(crate) folder: &'a OverrideFolder,
    pub(crate) scan: &'a Scan,
    /// Each outranks the folder's file of its path.
    pub(crate) strings: &'a Strings,
    /// False where the root is followed, even before it is read.
    pub(crate) has_locks: bool,
}

pub(crate) struct Layer<'a> {
    pub(crate) root: &'a CompiledRoot,
    pub(crate) folder: &'a OverrideFolder,
    pub(crate) scan: &'a Scan,
    pub(crate) strings: &'a Strings,
    pub(crate) has_locks: bool,
    only: Option<&'a BTreeSet<String>>,
    names: Names<'a>,
    /// The files of both, as they are to be compiled.
    pub(crate) merged: MemoryRoot,
    /// The paths at which that differs from the root, and the override of each as diagnostics show it.
    changed: BTreeMap<&'a str, String>,
    /// The locked files that an override tries to replace.
    pub(crate) contested: HashSet<&'a str>,
    pub(crate) problems: Vec<Diagnostic>,
    /// A problem for each string that has no effect, whatever level its lint has.
    pub(crate) unused_strings: Vec<Diagnostic>,
}

impl<'a> Layer<'a> {
    /// With `only`, no file at another path is read.
    pub(crate) fn new(
        root: &'a CompiledRoot,
        overlay: Overlay<'a>,
        only: Option<&'a BTreeSet<String>>,
    ) -> Self {
        let Overlay {
            folder,
            scan,
            strings,
            has_locks,
        } = overlay;
        let mut layer = Self {
            root,
            folder,
            scan,
            strings,
            has_locks,
            unused_strings: Vec::new(),
            only,
            names: Names::new(root),
            merged: root.memory.clone(),
            changed: BTreeMap::new(),
            contested: HashSet::new(),
            problems: Vec::new(),
        };
        layer.merged.extended = Some(BTreeMap::new());
        if folder.is_root {
            layer.replace_all();
        } else {
            for (path, file) in &scan.files {
                let in_root = layer.names.replaced_by(path).unwrap_or(path);
                if !strings.contains_key(in_root) {
                    layer.lay(path, file);
                }
            }
            for path in &scan.others {
                layer.report_unused(path);
            }
        }
        for (path, file) in strings {
            layer.lay(path, file);
        }
        for problem in &scan.problems {
            layer.problems.push(folder.folder_problem(problem));
        }
        if scan.has_other_settings {
            layer.report_settings();
        }
        layer
    }

    pub(crate) fn compile(&self) -> (Plan, Compilation) {
        let mut plan = self.merged.plan(&self.root.name, self.root.strict);
        if let Some(paths) = self.only {
            plan.read_only(&|path| paths.contains(path));
        }
        plan.show_files_as(&|path| self.shown(path));
        let compilation = plan.compile();
        (plan, compilation)
    }

    pub(crate) fn has_changed(&self, path: &str) -> bool {
        self.changed.contains_key(path)
    }

    /// The path that diagnostics show for `path`, if that is overridden.
    pub(crate) fn shown(&self, path: &str) -> Option<String> {
        self.changed.get(path).cloned()
    }

    /// The paths that are overridden, sorted.
    pub(crate) fn changed_paths(&self) -> Vec<String> {
        self.changed.keys().map(|path| (*path).to_owned()).collect()
    }

    /// The override that is given as `path`, as diagnostics show it.
    fn shown_as_given(&self, path: &str) -> String {
        if self.strings.contains_key(path) {
            path.to_owned()
        } else {
            self.folder.shown(path)
        }
    }

    fn place(&self, path: &str) -> Place {
        Place::Path(self.shown_as_given(path))
    }

    /// Takes out each new file that is not among `used`, and says whether there was one.
    pub(crate) fn drop_unused(&mut self, used: &HashSet<&str>) -> bool {
        let mut unused = self.new_files();
        unused.retain(|path| !used.contains(path));
        if self.folder.is_root {
            unused.retain(|path| {
                self.strings.contains_key(*path) && !self.scan.files.contains_key(*path)
            });
        }
        for path in &unused {
            self.changed.remove(path);
            self.merged.files.remove(*path);
            self.report_unused(path);
        }
        !unused.is_empty()
    }

    /// Warns of each new file that joins a block, though its name says that it was meant to replace.
    pub(crate) fn report_namesakes(&mut self) {
        for path in self.new_files() {
            if let Some(meant) = self.names.namesake_of(path) {
                let problem = lints::namesake(self.place(path), meant);
                self.problems.push(problem);
            }
        }
    }

    /// Whether an override stands at `path`, and not a file of a root that is followed.
    pub(crate) fn is_laid_over(&self, path: &str) -> bool {
        !self.folder.is_root || self.strings.contains_key(path)
    }

    /// Whether the compiled file at `path` is kept for the `{{ super() }}` of its override.
    pub(crate) fn is_extended(&self, path: &str) -> bool {
        let extended = self.merged.extended.as_ref();
        extended.is_some_and(|files| files.contains_key(path))
    }

    pub(crate) fn new_files(&self) -> Vec<&'a str> {
        let mut paths: Vec<&str> = self.changed.keys().copied().collect();
        paths.retain(|path| !self.root.memory.has_file(path));
        paths
    }

    /// Takes the folder for all of the root, apart from its settings.
    fn replace_all(&mut self) {
        self.merged.files.retain(|path, _| path == Plan::SETTINGS);
        self.merged.folders.clear();
        for (path, file) in &self.scan.files {
            if !self.strings.contains_key(path) {
                self.put(path, path, file);
            }
        }
        for path in &self.scan.folders {
            let has_entries = !self.scan.empty_folders.contains(path);
            self.merged.add_folder(path, has_entries);
        }
        for path in self.root.memory.files.keys() {
            if !self.merged.has_file(path) && !self.strings.contains_key(path) {
                self.changed.insert(path, self.folder.shown(path));
            }
        }
    }

    fn lay(&mut self, path: &'a str, file: &FileCopy) {
        let replaced = self.names.replaced_by(path);
        if let (Some(compiled), Some(only)) = (replaced, self.only)
            && !only.contains(compiled)
        {
            return;
        }
        if let Some(compiled) = replaced
            && self.root.is_restated_by(compiled, file)
        {
            // A root that is followed may have lost the file.
            if !self.merged.has_file(compiled) {
                self.put(compiled, path, &self.root.memory.files[compiled]);
            }
            return;
        }
        if self.has_locks && self.refuse_if_locked(path) {
            return;
        }
        match replaced {
            Some(compiled) if !self.is_outranked(path, compiled) => {
                self.put(compiled, path, file);
                self.keep_if_extended(compiled, file);
            }
            None if self.names.is_free(path) => self.put(path, path, file),
            _ => self.report_unused(path),
        }
    }

    /// Says whether `path` is locked.
    fn refuse_if_locked(&mut self, path: &str) -> bool {
        let message = match self.names.locked_like(path) {
            Some(locked) => {
                self.contested.insert(locked);
                format!("`{locked}` is locked")
            }
            None if self.root.plan.locks(path) => "`locked` covers this path".to_owned(),
            None => return false,
        };
        self.problems
            .push(LOCKED_FILE.at(self.place(path), message));
        true
    }

    /// Keeps the `compiled` file for the `{{ super() }}` of its override, if `file` has that tag.
    fn keep_if_extended(&mut self, compiled: &str, file: &FileCopy) {
        if super_tags(text_of(file)).is_empty() {
            return;
        }
        let bytes = text_of(&self.root.memory.files[compiled]).into();
        let extended = self.merged.extended.get_or_insert_default();
        extended.insert(compiled.to_owned(), bytes);
        // Links to one such file each extend another, so they are no longer the same rule.
        let unlinked = strings::as_file(compiled, text_of(file));
        self.merged.files.insert(compiled.to_owned(), unlinked);
    }

    /// Of `a.md` and `a.MD`, the one that is spelt as the `compiled` file counts, or else the first.
    fn is_outranked(&self, path: &str, compiled: &str) -> bool {
        path != compiled && (self.scan.files.contains_key(compiled) || self.has_changed(compiled))
    }

    fn put(&mut self, in_root: &'a str, given: &str, file: &FileCopy) {
        if !self.root.has_same_text(in_root, file) {
            self.changed.insert(in_root, self.shown_as_given(given));
        }
        self.merged.files.insert(in_root.to_owned(), file.clone());
    }

    fn report_settings(&mut self) {
        let help = if self.folder.is_root {
            "build the program again"
        } else {
            "remove this file"
        };
        let place = self.folder.place(Plan::SETTINGS);
        let problem = UNUSED_OVERRIDE.at(place, "the program keeps its own `rules.toml`");
        self.problems.push(problem.with_help(help));
    }

    fn report_unused(&mut self, path: &str) {
        let message = "this replaces no compiled file, and joins no block";
        let mut problem = UNUSED_OVERRIDE.at(self.place(path), message);
        if self.problems.len() < MOST_GUESSES
            && let Some(meant) = self.names.nearest_file(path)
        {
            problem = problem.with_help(format!("did you mean `{meant}`?"));
        }
        if self.strings.contains_key(path) {
            self.unused_strings.push(problem.clone());
        }
        self.problems.push(problem);
    }
}
