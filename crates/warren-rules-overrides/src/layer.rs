//! The compiled files with a folder laid over them: which of its files replace, join, or do neither.

use std::collections::{BTreeSet, HashMap, HashSet};

use warren_rules_compiler::{Diagnostic, Place, Plan, nearest};

use crate::lints::{self, LOCKED_FILE, UNUSED_OVERRIDE};
use crate::memory::{File, Memory};
use crate::root::Root;
use crate::snapshot::{Entry, Folder, Snapshot};

/// For so many unused files the nearest name is sought, as each search reads every name.
const MOST_GUESSES: usize = 100;

pub(crate) struct Layer<'a> {
    pub(crate) root: &'a Root,
    pub(crate) folder: &'a Folder,
    pub(crate) memory: Memory,
    /// The paths at which it differs from the root, and the name that the folder has for each.
    pub(crate) changed: HashMap<String, &'a str>,
    /// The locked files that the folder tries to replace.
    pub(crate) refused: HashSet<&'a str>,
    /// The folders in which anything may be.
    pub(crate) lost: Vec<&'a str>,
    pub(crate) problems: Vec<Diagnostic>,
}

impl<'a> Layer<'a> {
    pub(crate) fn new(root: &'a Root, folder: &'a Folder, snapshot: &'a Snapshot) -> Self {
        let mut layer = Self {
            root,
            folder,
            memory: root.memory.clone(),
            changed: HashMap::new(),
            refused: HashSet::new(),
            lost: Vec::new(),
            problems: Vec::new(),
        };
        if folder.is_root {
            layer.memory.files.retain(|path, _| path == Plan::SETTINGS);
            layer.memory.folders.clear();
        }
        let names = Names::new(root);
        for (path, entry) in snapshot {
            match entry {
                Entry::File(file) if path == Plan::SETTINGS => layer.check_settings(file),
                Entry::File(file) if folder.is_root => layer.put(path, path, file),
                Entry::File(file) => layer.lay(path, file, &names, snapshot),
                Entry::Folder { has_entries } if folder.is_root => {
                    layer.memory.add_folder(path, *has_entries)
                }
                Entry::Other if !folder.is_root => layer.report_unused(path),
                Entry::Folder { .. } | Entry::Other => {}
                Entry::Lost(reason) => {
                    layer.lost.push(path);
                    let problem = lints::unreadable(folder.shown(path), reason);
                    layer.problems.push(problem);
                }
            }
        }
        let deleted = root.memory.files.keys();
        let deleted = deleted.filter(|it| !layer.memory.files.contains_key(*it));
        layer.changed.extend(deleted.map(|it| (it.clone(), &**it)));
        layer
    }

    /// The path that diagnostics show for `path`, if the folder has changed that.
    pub(crate) fn shown(&self, path: &str) -> Option<String> {
        self.changed.get(path).map(|it| self.folder.shown(it))
    }

    /// Takes out each new file that is not among `used`, and says whether there was one.
    pub(crate) fn drop_unused(&mut self, used: &HashSet<&str>) -> bool {
        let is_new = |path: &&String| !self.root.memory.files.contains_key(*path);
        let new = self.changed.keys().filter(is_new);
        let unused = BTreeSet::from_iter(new.filter(|it| !used.contains(it.as_str())).cloned());
        for path in &unused {
            self.changed.remove(path);
            self.memory.files.remove(path);
            self.report_unused(path);
        }
        !unused.is_empty()
    }

    /// Warns of each new file that joins a block, though its name says that it was meant to replace.
    pub(crate) fn report_namesakes(&mut self) {
        let (plan, compiled) = (&self.root.plan, &self.root.memory.files);
        let by_stem =
            HashMap::<_, _>::from_iter(compiled.keys().map(|it| (folded_stem(plan, it), it)));
        for path in self.changed.keys().filter(|it| !compiled.contains_key(*it)) {
            if let Some(meant) = by_stem.get(&folded_stem(plan, path)) {
                let problem = lints::namesake(self.folder.shown(path), meant);
                self.problems.push(problem);
            }
        }
    }

    fn put(&mut self, path: &str, own_name: &'a str, file: &File) {
        if !self.root.has(path, &file.content) {
            self.changed.insert(path.to_owned(), own_name);
        }
        self.memory.files.insert(path.to_owned(), file.clone());
    }

    fn lay(&mut self, path: &'a str, file: &File, names: &Names<'a>, snapshot: &Snapshot) {
        let is_in_folder = |path: &str| snapshot.binary_search_by(|it| (*it.0).cmp(path)).is_ok();
        let replaced = names.replaced_by(path);
        // Of `a.md` and `a.MD`, the one that is spelt as the compiled file counts, or else the first.
        let is_taken = |it: &str| is_in_folder(it) || self.changed.contains_key(it);
        let is_twin = replaced.is_some_and(|it| it != path && is_taken(it));
        if replaced.is_some_and(|it| self.root.has(it, &file.content)) {
            return;
        }
        if let Some(locked) = names.locked_like(path) {
            self.refused.insert(locked);
            self.refuse(path, format!("`{locked}` is locked"));
        } else if self.root.plan.locks(path) {
            self.refuse(path, "`locked` covers this path".to_owned());
        } else if let Some(replaced) = replaced.filter(|_| !is_twin) {
            self.put(replaced, path, file);
        } else if !is_twin && names.has_room_for(path) {
            self.put(path, path, file);
        } else {
            self.report_unused(path);
        }
    }

    fn refuse(&mut self, path: &str, message: String) {
        let place = Place::Path(self.folder.shown(path));
        self.problems.push(LOCKED_FILE.at(place, message));
    }

    fn check_settings(&mut self, file: &File) {
        if !self.root.has(Plan::SETTINGS, &file.content) {
            let place = Place::Path(self.folder.shown(Plan::SETTINGS));
            let problem = UNUSED_OVERRIDE.at(place, "the program keeps its own `rules.toml`");
            self.problems
                .push(problem.with_help(match self.folder.is_root {
                    true => "build the program again",
                    false => "remove this file",
                }));
        }
    }

    fn report_unused(&mut self, path: &str) {
        let place = Place::Path(self.folder.shown(path));
        let problem =
            UNUSED_OVERRIDE.at(place, "this replaces no compiled file, and joins no block");
        let meant = (self.problems.len() < MOST_GUESSES).then(|| self.nearest_file(path));
        self.problems.push(match meant.flatten() {
            Some(meant) => problem.with_help(format!("did you mean `{meant}`?")),
            None => problem,
        });
    }

    /// By the whole path without its endings or else, as the folder may be the mistake, by the name.
    fn nearest_file(&self, path: &str) -> Option<&'a str> {
        fn whole(path: &str) -> &str {
            let name = path.rsplit('/').next().unwrap_or(path);
            let endings = name.find('.').map_or(0, |dot| name.len() - dot);
            &path[..path.len() - endings]
        }
        fn name(path: &str) -> &str {
            whole(path).rsplit('/').next().unwrap_or(path)
        }
        let files = self.root.bundle.files.iter().map(|it| &*it.path);
        [whole, name].into_iter().find_map(|key| {
            let near = nearest(key(path), files.clone().map(key))?;
            let alike = files.clone().filter(|it| key(it) == near);
            nearest(path, alike.clone()).or(alike.min())
        })
    }
}

/// The compiled files and modes, by each name that could be taken for them.
struct Names<'a> {
    root: &'a Root,
    by_ending: HashMap<String, &'a str>,
    locked: HashMap<String, &'a str>,
    modes: HashSet<String>,
}

impl<'a> Names<'a> {
    fn new(root: &'a Root) -> Self {
        let files = root.bundle.files.iter().map(|it| &*it.path);
        let mut locked = HashMap::new();
        for path in &root.locked {
            let stem = folded_stem(&root.plan, path);
            // An include looks in the shared folder first.
            if root.bundle.includes_from_root {
                locked.insert(format!("{}/{stem}", Plan::SHARED), &**path);
            }
            locked.insert(stem, path);
        }
        let modes = root.bundle.modes.iter().map(|it| it.name().to_lowercase());
        Self {
            by_ending: files
                .map(|it| (folded_ending(&root.plan, it), it))
                .collect(),
            modes: modes.collect(),
            locked,
            root,
        }
    }

    fn replaced_by(&self, path: &str) -> Option<&'a str> {
        let exact = self.root.memory.files.get_key_value(path);
        let alike = || self.by_ending.get(&folded_ending(&self.root.plan, path));
        exact.map(|it| &**it.0).or_else(|| alike().copied())
    }

    /// The locked file that one at `path` would replace, or stand in for.
    fn locked_like(&self, path: &str) -> Option<&'a str> {
        match self.replaced_by(path) {
            Some(replaced) => self.root.locked.contains(replaced).then_some(replaced),
            None => self
                .locked
                .get(&folded_stem(&self.root.plan, path))
                .copied(),
        }
    }

    /// Whether a new file can be at `path` without taking the place of a file, a folder or a mode.
    fn has_room_for(&self, path: &str) -> bool {
        let Root { memory, bundle, .. } = self.root;
        let mut folders = path.match_indices('/').map(|(end, _)| &path[..end]);
        let top = folders.clone().next().unwrap_or_default();
        let is_in_place = match !bundle.folder_modes {
            true => !self.modes.contains(&folded_stem(&self.root.plan, path)),
            false => [Plan::GLOBAL, Plan::SHARED].contains(&top) || memory.has_folder(top),
        };
        is_in_place && !memory.has_folder(path) && !folders.any(|it| memory.files.contains_key(it))
    }
}

fn folded_stem(plan: &Plan, path: &str) -> String {
    plan.stem(path).unwrap_or(path).to_lowercase()
}

fn folded_ending(plan: &Plan, path: &str) -> String {
    let stem = plan.stem(path).unwrap_or(path);
    stem.to_owned() + &path[stem.len()..].to_ascii_lowercase()
}
