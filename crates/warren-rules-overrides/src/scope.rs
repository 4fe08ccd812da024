//! The few blocks that a change to one file can reach, so that only those are compiled again.

use std::collections::BTreeSet;

use crate::judge::Verdict;
use crate::root::CompiledRoot;
use crate::state::{State, block_name};
use crate::trial::Trial;
use crate::version::Version;

#[derive(Default)]
pub(crate) struct Scope {
    pub(crate) modes: BTreeSet<Option<String>>,
    /// The paths of all that those blocks are made of, as compiled or as overridden.
    pub(crate) files: BTreeSet<String>,
}

impl Scope {
    /// That of the file at `path`. `None` if only the whole root can tell which blocks it reaches.
    pub(crate) fn of(root: &CompiledRoot, state: &State, path: &str) -> Option<Self> {
        // What a refused block would be made of is not known.
        if state.outcome().is_err() {
            return None;
        }
        let compiled = Version::new(&root.plan, &root.bundle);
        let mut scope = Self::default();
        for block in root.bundle.sendable() {
            let mode = block.mode.as_deref();
            let mut files = compiled.files(mode);
            if let Some(Some(in_force)) = state.blocks.get(block_name(mode)) {
                files.extend(in_force.files.all.iter().map(String::as_str));
            }
            if files.contains(path) {
                scope.modes.insert(block.mode.clone());
                scope.files.extend(files.into_iter().map(str::to_owned));
            }
        }
        (!scope.modes.is_empty()).then_some(scope)
    }

    /// Whether `trial`, which read only these files, has accepted all and missed none.
    pub(crate) fn suffices_for(&self, trial: &Trial) -> bool {
        let is_whole = |verdict: &Verdict| match verdict {
            Verdict::Accepted { files, .. } => files.all.is_subset(&self.files),
            Verdict::Refused { .. } | Verdict::Deleted => false,
        };
        !trial.compilation.has_errors() && trial.verdicts.values().all(is_whole)
    }

    /// Whether these blocks no longer use a file that the root lacks. Only the whole root can tell
    /// whether any other does.
    pub(crate) fn frees_new_file(&self, root: &CompiledRoot, trial: &Trial) -> bool {
        let is_used = |path: &String| {
            trial.verdicts.values().any(|verdict| match verdict {
                Verdict::Accepted { files, .. } => files.all.contains(path),
                Verdict::Refused { .. } | Verdict::Deleted => false,
            })
        };
        let mut new_files = self.files.iter().filter(|path| !root.memory.has_file(path));
        !new_files.all(is_used)
    }
}
