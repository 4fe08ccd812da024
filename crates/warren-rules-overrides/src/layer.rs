//! The compiled files with a folder laid over them: which of its files replace, join, or do neither.

use std::collections::{BTreeMap, HashSet};

use warren_rules_compiler::{Compilation, Diagnostic, FileCopy, Plan, Scan};

use crate::folder::OverrideFolder;
use crate::lints::{self, LOCKED_FILE, MOST_GUESSES, UNUSED_OVERRIDE};
use crate::memory::MemoryRoot;
use crate::names::Names;
use crate::root::CompiledRoot;

pub(crate) struct Layer<'a> {
    pub(crate) root: &'a CompiledRoot,
    pub(crate) folder: &'a OverrideFolder,
    pub(crate) scan: &'a Scan,
    names: Names<'a>,
    /// The files of both, as they are to be compiled.
    pub(crate) merged: MemoryRoot,
    /// The paths at which that differs from the root, and the path that the folder has for each.
    changed: BTreeMap<&'a str, &'a str>,
    /// The locked files that the folder tries to replace.
    pub(crate) contested: HashSet<&'a str>,
    pub(crate) problems: Vec<Diagnostic>,
}

impl<'a> Layer<'a> {
    pub(crate) fn new(root: &'a CompiledRoot, folder: &'a OverrideFolder, scan: &'a Scan) -> Self {
        let mut layer = Self {
            root,
            folder,
            scan,
            names: Names::new(root),
            merged: root.memory.clone(),
            changed: BTreeMap::new(),
            contested: HashSet::new(),
            problems: Vec::new(),
        };
        if folder.is_root {
            layer.replace_all();
        } else {
            for (path, file) in &scan.files {
                layer.lay(path, file);
            }
            for path in &scan.others {
                layer.report_unused(path);
            }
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
        plan.show_files_as(&|path| self.shown(path));
        let compilation = plan.compile();
        (plan, compilation)
    }

    pub(crate) fn has_changed(&self, path: &str) -> bool {
        self.changed.contains_key(path)
    }

    /// The path that diagnostics show for `path`, if the folder has changed that.
    pub(crate) fn shown(&self, path: &str) -> Option<String> {
        let in_folder = self.changed.get(path)?;
        Some(self.folder.shown(in_folder))
    }

    /// Takes out each new file that is not among `used`, and says whether there was one.
    pub(crate) fn drop_unused(&mut self, used: &HashSet<&str>) -> bool {
        let mut unused = self.new_files();
        unused.retain(|path| !used.contains(path));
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
                let problem = lints::namesake(self.folder.place(path), meant);
                self.problems.push(problem);
            }
        }
    }

    fn new_files(&self) -> Vec<&'a str> {
        let mut paths: Vec<&str> = self.changed.keys().copied().collect();
        paths.retain(|path| !self.root.memory.has_file(path));
        paths
    }

    /// Takes the folder for all of the root, apart from its settings.
    fn replace_all(&mut self) {
        self.merged.files.retain(|path, _| path == Plan::SETTINGS);
        self.merged.folders.clear();
        for (path, file) in &self.scan.files {
            self.put(path, path, file);
        }
        for path in &self.scan.folders {
            let has_entries = !self.scan.empty_folders.contains(path);
            self.merged.add_folder(path, has_entries);
        }
        for path in self.root.memory.files.keys() {
            if !self.merged.has_file(path) {
                self.changed.insert(path, path);
            }
        }
    }

    fn lay(&mut self, path: &'a str, file: &FileCopy) {
        let replaced = self.names.replaced_by(path);
        if replaced.is_some_and(|compiled| self.root.has_same_text(compiled, file)) {
            return;
        }
        if let Some(locked) = self.names.locked_like(path) {
            self.contested.insert(locked);
            self.report_locked(path, format!("`{locked}` is locked"));
            return;
        }
        if self.root.plan.locks(path) {
            self.report_locked(path, "`locked` covers this path".to_owned());
            return;
        }
        match replaced {
            Some(compiled) if !self.is_outranked(path, compiled) => self.put(compiled, path, file),
            None if self.names.is_free(path) => self.put(path, path, file),
            _ => self.report_unused(path),
        }
    }

    /// Of `a.md` and `a.MD`, the one that is spelt as the `compiled` file counts, or else the first.
    fn is_outranked(&self, path: &str, compiled: &str) -> bool {
        path != compiled && (self.scan.files.contains_key(compiled) || self.has_changed(compiled))
    }

    fn put(&mut self, in_root: &'a str, in_folder: &'a str, file: &FileCopy) {
        if !self.root.has_same_text(in_root, file) {
            self.changed.insert(in_root, in_folder);
        }
        self.merged.files.insert(in_root.to_owned(), file.clone());
    }

    fn report_locked(&mut self, path: &str, message: String) {
        let problem = LOCKED_FILE.at(self.folder.place(path), message);
        self.problems.push(problem);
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
        let mut problem = UNUSED_OVERRIDE.at(self.folder.place(path), message);
        if self.problems.len() < MOST_GUESSES
            && let Some(meant) = self.names.nearest_file(path)
        {
            problem = problem.with_help(format!("did you mean `{meant}`?"));
        }
        self.problems.push(problem);
    }
}
