//! The way in for `warren-rules --overrides`, whose root is on the disk too.

use std::collections::BTreeSet;
use std::path::Path;

use warren_rules_compiler::lints::Lint;
use warren_rules_compiler::{
    Compilation, Diagnostic, Level, Place, Plan, SavedFile, override_lints,
};

use crate::lints::{self, BAD_OVERRIDE, UNUSED_OVERRIDE};
use crate::root::{Root, Saved};
use crate::snapshot::Folder;
use crate::trial::{Trial, Verdict};

/// A root with a folder over it. Not a stable API.
pub struct Overlaid {
    /// With the root's own problems, and all that a program built with it would report.
    pub compilation: Compilation,
    /// The same files, as if all were in the root. `None` if the folder could not be tried.
    pub merged: Option<Plan>,
    /// The modes whose blocks would stay as compiled, and `None` for the global one.
    pub refused: BTreeSet<Option<String>>,
}

impl Overlaid {
    /// The lints that no build has.
    pub const LINTS: [&Lint; 4] = override_lints::ALL;

    /// `plan` is that of the rules folder `name`. If `strict`, its warnings are errors too.
    pub fn new(plan: &Plan, name: &str, strict: bool, folder: &Path) -> Self {
        let (mut compiled, path) = (plan.compile(), folder.to_owned());
        let folder = Folder {
            path,
            is_root: false,
        };
        let mut trial = match try_folder(plan, &compiled, (name, strict), &folder) {
            Ok(trial) => trial,
            Err(problem) => {
                compiled.diagnostics.push(*problem);
                return Self {
                    compilation: compiled,
                    merged: None,
                    refused: BTreeSet::new(),
                };
            }
        };
        for problem in &mut trial.compilation.diagnostics {
            let is_chosen = compiled.levels.is_chosen(problem.lint);
            if strict && !is_chosen && Self::LINTS.contains(&problem.lint) {
                problem.level = Level::Error;
            }
        }
        let (mut compilation, verdicts) = (trial.compilation, trial.verdicts.into_iter());
        compilation.diagnostics.append(&mut compiled.diagnostics);
        let refused = verdicts.filter(|it| matches!(it.1, Verdict::Refused));
        Self {
            merged: (compilation.bundle.is_some()).then(|| trial.memory.plan(name, strict)),
            refused: refused.map(|it| it.0).collect(),
            compilation,
        }
    }

    /// Whether `problem` says that a file of the folder, or all of it, has no effect.
    pub fn is_unused(problem: &Diagnostic) -> bool {
        *problem.lint == UNUSED_OVERRIDE
    }
}

fn try_folder(
    plan: &Plan,
    compiled: &Compilation,
    (name, strict): (&str, bool),
    folder: &Folder,
) -> Result<Trial, Box<Diagnostic>> {
    let files = plan.saved_files();
    let saved = Saved {
        name,
        settings: plan.saved_settings().map(|it| it.1),
        files: files.iter().map(|it| (it.path, &*it.text)).collect(),
        links: &SavedFile::links(&files),
        folders: &plan.folders(),
    };
    let place = Place::Path(folder.shown(""));
    // No program is built with a root that has an error.
    let root = (!compiled.has_errors()).then(|| Root::new(&saved, strict));
    let root = root.flatten().ok_or_else(|| {
        let message = "overrides cannot be tried on a root that has errors";
        let problem = BAD_OVERRIDE.at(place.clone(), message);
        problem.with_help("mend what `warren-rules check` finds in the root")
    })?;
    if !folder.is_missing() {
        return Ok(Trial::new(&root, folder, &folder.read(&root.plan)?));
    }
    // A program passes over it in silence, but on a command line it is most likely a slip.
    let mut trial = Trial::new(&root, folder, &Vec::new());
    let problem = UNUSED_OVERRIDE.at(place, "there is no such folder, so nothing is overridden");
    let problems = &mut trial.compilation.diagnostics;
    problems.push(problem.with_help("check the path after `--overrides`"));
    lints::apply_chosen_levels(&compiled.levels, problems);
    Ok(trial)
}
