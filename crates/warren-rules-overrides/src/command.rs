//! The way in for `warren-rules --overrides`, whose root is on the disk too.

use std::collections::BTreeSet;
use std::path::Path;

use warren_rules_compiler::lints::Lint;
use warren_rules_compiler::{
    Compilation, Diagnostic, Level, Plan, SavedFile, Scan, override_lints,
};

use crate::folder::OverrideFolder;
use crate::judge::Verdict;
use crate::layer::Overlay;
use crate::lints::{self, BAD_OVERRIDE, UNUSED_OVERRIDE};
use crate::root::{CompiledRoot, SavedRoot};
use crate::strings::Strings;
use crate::trial::Trial;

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
    pub const LINTS: [&Lint; 5] = override_lints::ALL;

    /// `plan` is that of the rules folder `name`. If `strict`, its warnings are errors too.
    pub fn new(plan: &Plan, name: &str, strict: bool, folder: &Path) -> Self {
        let folder = OverrideFolder {
            path: folder.to_owned(),
            is_root: false,
        };
        let compiled = plan.compile();
        // No program is built with a root that has an error.
        if !compiled.has_errors()
            && let Some(root) = as_in_a_program(plan, name, strict)
        {
            return match try_folder(&root, &folder) {
                Ok(trial) => Self::tried(&root, compiled, trial),
                Err(problem) => Self::untried(compiled, *problem),
            };
        }
        let message = "overrides cannot be tried on a root that has errors";
        let help = "mend what `warren-rules check` finds in the root";
        let problem = BAD_OVERRIDE.at(folder.place(""), message).with_help(help);
        Self::untried(compiled, problem)
    }

    /// Whether `problem` says that a file of the folder, or all of it, has no effect.
    pub fn is_unused(problem: &Diagnostic) -> bool {
        *problem.lint == UNUSED_OVERRIDE
    }

    fn tried(root: &CompiledRoot, compiled: Compilation, trial: Trial) -> Self {
        let mut compilation = trial.compilation;
        for problem in &mut compilation.diagnostics {
            let is_chosen = compiled.levels.is_chosen(problem.lint);
            if root.strict && !is_chosen && Self::LINTS.contains(&problem.lint) {
                problem.level = Level::Error;
            }
        }
        compilation.diagnostics.extend(compiled.diagnostics);
        let mut merged = None;
        if compilation.bundle.is_some() {
            merged = Some(trial.merged.plan(&root.name, root.strict));
        }
        let mut refused = BTreeSet::new();
        for (mode, verdict) in trial.verdicts {
            if matches!(verdict, Verdict::Refused { .. }) {
                refused.insert(mode);
            }
        }
        Self {
            compilation,
            merged,
            refused,
        }
    }

    fn untried(mut compilation: Compilation, reason: Diagnostic) -> Self {
        compilation.diagnostics.push(reason);
        Self {
            compilation,
            merged: None,
            refused: BTreeSet::new(),
        }
    }
}

/// Compiles the root again from only what a program would keep of it.
fn as_in_a_program(plan: &Plan, name: &str, strict: bool) -> Option<CompiledRoot> {
    let files = plan.saved_files();
    let saved = SavedRoot {
        name,
        settings: plan.saved_settings().map(|(_, text)| text),
        files: files.iter().map(|file| (file.path, &*file.text)).collect(),
        links: &SavedFile::links(&files),
        folders: &plan.folders(),
    };
    CompiledRoot::new(&saved, strict)
}

fn try_folder(root: &CompiledRoot, folder: &OverrideFolder) -> Result<Trial, Box<Diagnostic>> {
    if !folder.is_missing() {
        let scan = folder.scan(&root.plan)?;
        return Ok(try_scan(root, folder, &scan));
    }
    // A program passes over it in silence, but on a command line it is most likely a slip.
    let message = "there is no such folder, so nothing is overridden";
    let help = "check the path after `--overrides`";
    let problem = UNUSED_OVERRIDE.at(folder.place(""), message);
    let mut trial = try_scan(root, folder, &Scan::default());
    let compilation = &mut trial.compilation;
    compilation.diagnostics.push(problem.with_help(help));
    lints::apply_chosen_levels(&compilation.levels, &mut compilation.diagnostics);
    Ok(trial)
}

fn try_scan(root: &CompiledRoot, folder: &OverrideFolder, scan: &Scan) -> Trial {
    let strings = &Strings::new();
    let overlay = Overlay {
        folder,
        scan,
        strings,
        has_locks: true,
    };
    Trial::new(root, overlay)
}
