//! Which compiled file a path in the folder of overrides stands for, or was perhaps meant to.

use std::collections::{HashMap, HashSet};

use warren_rules_compiler::{Plan, nearest};

use crate::root::CompiledRoot;

/// The compiled files and modes, by each name that could be taken for them.
pub(crate) struct Names<'a> {
    root: &'a CompiledRoot,
    by_folded_ending: HashMap<String, &'a str>,
    by_folded_stem: HashMap<String, &'a str>,
    locked_by_folded_stem: HashMap<String, &'a str>,
    folded_modes: HashSet<String>,
}

impl<'a> Names<'a> {
    pub(crate) fn new(root: &'a CompiledRoot) -> Self {
        let mut by_folded_ending = HashMap::new();
        let mut by_folded_stem = HashMap::new();
        for file in &root.bundle.files {
            let path = &*file.path;
            by_folded_ending.insert(folded_ending(&root.plan, path), path);
            by_folded_stem.insert(folded_stem(&root.plan, path), path);
        }
        let mut locked_by_folded_stem = HashMap::new();
        for path in &root.locked {
            let stem = folded_stem(&root.plan, path);
            // An include looks in the shared folder first.
            if root.bundle.includes_from_root {
                let shared_stem = format!("{}/{stem}", Plan::SHARED);
                locked_by_folded_stem.insert(shared_stem, path.as_str());
            }
            locked_by_folded_stem.insert(stem, path.as_str());
        }
        let modes = root.bundle.modes.iter();
        Self {
            root,
            by_folded_ending,
            by_folded_stem,
            locked_by_folded_stem,
            folded_modes: modes.map(|mode| mode.name().to_lowercase()).collect(),
        }
    }

    /// The file that one at `path` replaces. The letter case of the ending does not count.
    pub(crate) fn replaced_by(&self, path: &str) -> Option<&'a str> {
        if let Some((exact, _)) = self.root.memory.files.get_key_value(path) {
            return Some(exact);
        }
        let folded = folded_ending(&self.root.plan, path);
        self.by_folded_ending.get(&folded).copied()
    }

    /// The file whose path differs from `path` only in letter case or in its ending.
    pub(crate) fn namesake_of(&self, path: &str) -> Option<&'a str> {
        let folded = folded_stem(&self.root.plan, path);
        self.by_folded_stem.get(&folded).copied()
    }

    /// The locked file that one at `path` would replace, or stand in for.
    pub(crate) fn locked_like(&self, path: &str) -> Option<&'a str> {
        if let Some(replaced) = self.replaced_by(path) {
            return self.root.locked.contains(replaced).then_some(replaced);
        }
        let folded = folded_stem(&self.root.plan, path);
        self.locked_by_folded_stem.get(&folded).copied()
    }

    /// Whether a new file can be at `path` without taking the place of a file, a folder or a mode.
    pub(crate) fn is_free(&self, path: &str) -> bool {
        let memory = &self.root.memory;
        let mut folders = path.match_indices('/').map(|(end, _)| &path[..end]);
        if memory.has_folder(path) || folders.any(|folder| memory.has_file(folder)) {
            return false;
        }
        if self.root.bundle.folder_modes {
            let (top, _) = path.split_once('/').unwrap_or_default();
            top == Plan::GLOBAL || top == Plan::SHARED || memory.has_folder(top)
        } else {
            let mode = folded_stem(&self.root.plan, path);
            !self.folded_modes.contains(&mode)
        }
    }

    /// The file that is spelt most like `path`. The mistake may be in its folder, too.
    pub(crate) fn nearest_file(&self, path: &str) -> Option<&'a str> {
        self.nearest_by(path, without_endings)
            .or_else(|| self.nearest_by(path, bare_name))
    }

    fn nearest_by(&self, path: &str, key: fn(&str) -> &str) -> Option<&'a str> {
        let files = self.root.bundle.files.iter().map(|file| &*file.path);
        let nearest_key = nearest(key(path), files.clone().map(key))?;
        let candidates = files.filter(|file| key(file) == nearest_key);
        nearest(path, candidates.clone()).or(candidates.min())
    }
}

/// `tools/shell` for `Tools/Shell.md`.
fn folded_stem(plan: &Plan, path: &str) -> String {
    plan.stem(path).unwrap_or(path).to_lowercase()
}

/// `Tools/Shell.md` for `Tools/Shell.MD`.
fn folded_ending(plan: &Plan, path: &str) -> String {
    let stem = plan.stem(path).unwrap_or(path);
    let ending = path[stem.len()..].to_ascii_lowercase();
    format!("{stem}{ending}")
}

/// `tools/shell` for `tools/shell.tar.gz`.
fn without_endings(path: &str) -> &str {
    let name_start = path.rfind('/').map_or(0, |slash| slash + 1);
    match path[name_start..].find('.') {
        Some(dot) => &path[..name_start + dot],
        None => path,
    }
}

/// `shell` for `tools/shell.md`.
fn bare_name(path: &str) -> &str {
    without_endings(path).rsplit('/').next().unwrap_or(path)
}
