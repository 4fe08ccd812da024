//! The way in for `warren-rules --overrides`, whose root is on the disk too.

use std::path::Path;

use warren_rules_compiler::{Compilation, Diagnostic, Level, Place, Plan, SavedFile};

use crate::lints::{BAD_OVERRIDE, UNUSED_OVERRIDE};
use crate::root::{Root, Saved};
use crate::snapshot::Folder;
use crate::trial::Trial;

/// A root with a folder over it. Not a stable API.
pub struct Overlaid {
    /// With the root's own problems, and all that a program built with it would report.
    pub compilation: Compilation,
    /// The same files, as if all were in the root. `None` if the folder could not be tried.
    pub merged: Option<Plan>,
}

impl Overlaid {
    /// `plan` is that of the rules folder `name`. If `strict`, an unused file is an error too.
    pub fn new(plan: &Plan, name: &str, strict: bool, folder: &Path) -> Self {
        let (mut compiled, path) = (plan.compile(), folder.to_owned());
        let folder = Folder {
            path,
            is_root: false,
        };
        let trial = match try_folder(plan, &compiled, (name, strict), &folder) {
            Ok(trial) => trial,
            Err(problem) => {
                compiled.diagnostics.push(*problem);
                return Self {
                    compilation: compiled,
                    merged: None,
                };
            }
        };
        let mut compilation = trial.compilation;
        for problem in &mut compilation.diagnostics {
            if strict && *problem.lint == UNUSED_OVERRIDE {
                problem.level = Level::Error;
            }
        }
        compilation.diagnostics.append(&mut compiled.diagnostics);
        Self {
            compilation,
            merged: Some(trial.memory.plan(name, strict)),
        }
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
    // No program is built with a root that has an error.
    let root = (!compiled.has_errors()).then(|| Root::new(&saved, strict));
    let root = root.flatten().ok_or_else(|| {
        let message = "overrides cannot be tried on a root that has errors";
        let problem = BAD_OVERRIDE.at(Place::Path(folder.shown("")), message);
        problem.with_help("mend what `warren-rules check` finds in the root")
    })?;
    Ok(Trial::new(&root, folder, &folder.read(&root.plan)?))
}
