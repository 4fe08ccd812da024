//! Decides, for each block that the overrides touch, whether it may change.

use std::collections::{BTreeSet, HashMap, HashSet};

use warren_rules_compiler::{Diagnostic, Level, Place, Plan, Reason, Selection};

use crate::layer::Layer;
use crate::lints::BAD_OVERRIDE;
use crate::locks::Locks;
use crate::root;
use crate::uses::{self, Keys};
use crate::version::Version;

/// For each block that the overrides touch, by its mode.
pub(crate) type Verdicts = HashMap<Option<String>, Verdict>;

pub(crate) enum Verdict {
    Accepted {
        keys: Keys,
        /// The paths of the folder's files that have a part in the block.
        files: Vec<String>,
    },
    Refused,
    /// A root that is followed has this mode no longer.
    Deleted,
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
    pub(crate) fn decide(&self, problems: &mut Vec<Diagnostic>) -> Verdicts {
        self.refuse_blank_files(problems);
        let errors = problems.iter().filter(|problem| problem.is_error());
        let broken_paths: HashSet<&str> = errors.map(|error| error.place.path()).collect();
        let mut judged_paths = HashSet::from([self.layer.root.name.clone()]);
        let mut verdicts = Verdicts::new();
        let mut reasons = Vec::new();
        for mode in self.modes() {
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
            let mut verdict = Verdict::Refused;
            if !is_in_doubt && !has_error {
                match self.check(mode, changed, problems) {
                    Ok(found) => verdict = found,
                    Err(found) => reasons.extend(found),
                }
            }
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

    /// An editor empties a file before it writes it, and may have got no further than a comment.
    fn refuse_blank_files(&self, problems: &mut Vec<Diagnostic>) {
        for file in &self.overridden.bundle.files {
            let rule = &self.overridden.bundle.rules[file.rule];
            let is_in_use = matches!(rule.left_out, None | Some(Reason::Empty));
            let has_become_blank = self.layer.has_changed(&file.path)
                && self.overridden.is_blank(&file.path)
                && !self.compiled.is_blank(&file.path);
            if !is_in_use || !has_become_blank {
                continue;
            }
            let path = &rule.document.path;
            problems.retain(|other| other.place.path() != path || other.lint.name != "empty-rule");
            let problem = BAD_OVERRIDE.at(Place::Path(path.clone()), "this file has no text");
            let help = "write some or remove the file; \
                        to send nothing, put `enabled: false` in its front matter";
            problems.push(problem.with_help(help));
        }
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

    /// Judges a block for which the compiler has reported no error.
    fn check(
        &self,
        mode: Option<&str>,
        changed: Vec<String>,
        problems: &[Diagnostic],
    ) -> Result<Verdict, Vec<Diagnostic>> {
        let bundle = self.overridden.bundle;
        let Some(block) = root::block(bundle, mode) else {
            return self.check_deletion(mode);
        };
        // A file that two blocks include has its mistakes told for only one of them.
        let mut templates = block.parts().map(|part| bundle.templates.of(part.rule));
        if templates.any(|template| template.has_faults) {
            return Ok(Verdict::Refused);
        }
        let overridden = bundle.tree(block);
        let Some(compiled_block) = root::block(self.compiled.bundle, mode) else {
            // The running program has no struct for a new mode, and so no values.
            if overridden.first_read().is_some() {
                return Ok(Verdict::Deleted);
            }
            return Ok(Verdict::Accepted {
                keys: Keys::new(),
                files: changed,
            });
        };
        let compiled = self.compiled.bundle.tree(compiled_block);
        if !self.layer.folder.is_root {
            let locks = Locks {
                layer: self.layer,
                compiled: &self.compiled,
                overridden: &self.overridden,
                changed: &changed,
            };
            if let Some(problem) = locks.breach(&compiled, &overridden, problems) {
                return Err(vec![problem]);
            }
        }
        Ok(Verdict::Accepted {
            keys: uses::check(&compiled, &overridden)?,
            files: changed,
        })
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
