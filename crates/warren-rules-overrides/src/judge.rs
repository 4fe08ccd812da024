//! Decides, for each block that the overrides touch, whether it may change.

use std::collections::{BTreeSet, HashMap, HashSet};

use warren_rules_compiler::{Diagnostic, Level, Plan, Selection};

use crate::dropped::Dropped;
use crate::layer::Layer;
use crate::lints;
use crate::locks::Locks;
use crate::root;
use crate::texts::Texts;
use crate::uses::{self, Keys};
use crate::version::Version;

/// For each block that the overrides touch, by its mode.
pub(crate) type Verdicts = HashMap<Option<String>, Verdict>;

pub(crate) enum Verdict {
    Accepted {
        keys: Keys,
        files: BlockFiles,
    },
    Refused {
        /// The paths of the files that have a part in the block, or would have had.
        files: BTreeSet<String>,
    },
    /// A root that is followed has this mode no longer.
    Deleted,
}

/// The paths of the files that have a part in a block.
#[derive(Default)]
pub(crate) struct BlockFiles {
    pub(crate) all: BTreeSet<String>,
    /// Those that are overridden.
    pub(crate) changed: Vec<String>,
}

pub(crate) struct Judge<'a> {
    layer: &'a Layer<'a>,
    compiled: Version<'a>,
    overridden: Version<'a>,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(layer: &'a Layer, overridden: Version<'a>) -> Self {
        Self {
            layer,
            compiled: Version::new(&layer.root.plan, &layer.root.bundle),
            overridden,
        }
    }

    /// `problems` are the compiler's. The reasons for any other refusal are added to them.
    /// With `only`, no other mode is judged.
    pub(crate) fn decide(
        &self,
        only: Option<&BTreeSet<Option<String>>>,
        problems: &mut Vec<Diagnostic>,
    ) -> Verdicts {
        let texts = Texts {
            layer: self.layer,
            compiled: &self.compiled,
            overridden: &self.overridden,
        };
        texts.check(problems);
        let errors = problems.iter().filter(|problem| problem.is_error());
        let broken_paths: HashSet<&str> = errors.map(|error| error.place.path()).collect();
        let mut judged_paths = HashSet::from([self.layer.root.name.clone()]);
        judged_paths.extend(self.layer.strings.keys().cloned());
        let mut verdicts = Verdicts::new();
        let mut reasons = Vec::new();
        let modes = match only {
            Some(modes) => modes.iter().map(Option::as_deref).collect(),
            None => self.modes(),
        };
        for mode in modes {
            let mut files = self.compiled.files(mode);
            files.extend(self.overridden.files(mode));
            let changed = self.changed_among(&files);
            let is_in_doubt = self.is_in_doubt(mode, &files);
            if changed.is_empty() && !is_in_doubt {
                continue;
            }
            let paths = self.shown_paths(mode, &changed);
            let has_error = paths.iter().any(|path| broken_paths.contains(&**path));
            judged_paths.extend(paths);
            let mut verdict = None;
            if !is_in_doubt && !has_error {
                match self.check(mode, &changed, problems, &mut reasons) {
                    Ok(found) => verdict = Some(found),
                    Err(found) => reasons.extend(found),
                }
            }
            let verdict = verdict.unwrap_or_else(|| Verdict::Refused {
                files: files.into_iter().map(str::to_owned).collect(),
            });
            verdicts.insert(mode.map(str::to_owned), verdict);
        }
        // An override may well leave an input or a shared file unused, even in a strict root.
        if !self.layer.folder.is_root {
            for problem in problems.iter_mut() {
                if problem.is_error() && !judged_paths.contains(problem.place.path()) {
                    problem.level = Level::Warning;
                }
            }
        }
        problems.append(&mut reasons);
        verdicts
    }

    /// Only a root that is followed can gain a mode.
    fn modes(&self) -> BTreeSet<Option<&'a str>> {
        let mut blocks: Vec<&Selection> = self.compiled.bundle.sendable().collect();
        if self.layer.folder.is_root {
            blocks.extend(&self.overridden.bundle.modes);
        }
        blocks.iter().map(|block| block.mode.as_deref()).collect()
    }

    fn changed_among(&self, files: &BTreeSet<&str>) -> Vec<String> {
        let changed = files.iter().filter(|path| self.layer.has_changed(path));
        changed.map(|path| (*path).to_owned()).collect()
    }

    /// Whether the folder may have something for this block that never reached the compiler.
    fn is_in_doubt(&self, mode: Option<&str>, files: &BTreeSet<&str>) -> bool {
        if files.iter().any(|path| self.layer.contested.contains(path)) {
            return true;
        }
        self.layer.scan.problems.iter().any(|problem| {
            let unreadable = problem.place.path();
            let top = unreadable.split('/').next().unwrap_or(unreadable);
            let is_of_mode = self.compiled.bundle.folder_modes && mode == Some(top);
            let prefix = format!("{unreadable}/");
            let holds_file = files.iter().any(|path| path.starts_with(&prefix));
            top == Plan::GLOBAL || top == Plan::SHARED || is_of_mode || holds_file
        })
    }

    /// The paths at which diagnostics show the problems of the block of `mode`.
    fn shown_paths(&self, mode: Option<&str>, changed: &[String]) -> Vec<String> {
        let bundle = self.overridden.bundle;
        let mut paths = vec![self.layer.root.name.clone()];
        paths.extend(changed.iter().filter_map(|path| self.layer.shown(path)));
        if let Some(block) = root::block(bundle, mode) {
            paths.push(block.place.path().to_owned());
            for rule in self.overridden.rules(mode) {
                paths.push(bundle.rules[rule].document.path.clone());
            }
        }
        paths
    }

    /// Judges a block for which the compiler has reported no error, and adds to its `warnings`.
    fn check(
        &self,
        mode: Option<&str>,
        changed: &[String],
        problems: &[Diagnostic],
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Verdict, Vec<Diagnostic>> {
        let bundle = self.overridden.bundle;
        let Some(block) = root::block(bundle, mode) else {
            return self.check_deletion(mode);
        };
        // A file that two blocks include has its mistakes told for only one of them.
        let mut templates = block.parts().map(|part| bundle.templates.of(part.rule));
        if templates.any(|template| template.has_faults) {
            return Err(Vec::new());
        }
        let files = BlockFiles {
            all: self
                .overridden
                .files(mode)
                .into_iter()
                .map(str::to_owned)
                .collect(),
            changed: changed.to_vec(),
        };
        let overridden = bundle.tree(block);
        let Some(compiled_block) = root::block(self.compiled.bundle, mode) else {
            // The running program has no struct for a new mode, and so no values.
            if overridden.first_read().is_some() {
                return Ok(Verdict::Deleted);
            }
            return Ok(Verdict::Accepted {
                keys: Keys::new(),
                files,
            });
        };
        let compiled = self.compiled.bundle.tree(compiled_block);
        if self.layer.has_locks {
            let locks = Locks {
                layer: self.layer,
                compiled: &self.compiled,
                overridden: &self.overridden,
                changed,
            };
            if let Some(problem) = locks.breach(&compiled, &overridden, problems) {
                return Err(vec![problem]);
            }
        }
        let keys = uses::check(&compiled, &overridden)?;
        // The author of a root that is followed drops a value on purpose.
        if changed.iter().any(|path| self.layer.is_laid_over(path)) {
            let dropped = Dropped {
                layer: self.layer,
                overridden: &self.overridden,
                changed,
            };
            let mut found = dropped.problems(&compiled, &overridden);
            lints::apply_chosen_levels(&self.layer.root.levels, &mut found);
            if found.iter().any(Diagnostic::is_error) {
                return Err(found);
            }
            warnings.append(&mut found);
        }
        Ok(Verdict::Accepted { keys, files })
    }

    /// The running program may still render a mode that has inputs.
    fn check_deletion(&self, mode: Option<&str>) -> Result<Verdict, Vec<Diagnostic>> {
        let bundle = self.compiled.bundle;
        if let Some(block) = root::block(bundle, mode)
            && bundle.tree(block).first_read().is_some()
            && let Err(unknown) = self
                .overridden
                .bundle
                .mode(block.name(), block.place.clone())
        {
            return Err(vec![*unknown]);
        }
        Ok(Verdict::Deleted)
    }
}
