//! Compiles a root with a folder over it, and gathers what the folder brings about.

use std::collections::HashSet;

use warren_rules_compiler::{Bundle, Compilation, Diagnostic, Place, Plan, Scan};

use crate::folder::OverrideFolder;
use crate::judge::{Judge, Verdicts};
use crate::layer::Layer;
use crate::lints::{self, MISNAMED_OVERRIDE};
use crate::memory::MemoryRoot;
use crate::root::CompiledRoot;
use crate::version::Version;

pub(crate) struct Trial {
    /// Its diagnostics are those that the folder brings about.
    pub(crate) compilation: Compilation,
    /// Without a bundle there are none, and all blocks are refused.
    pub(crate) verdicts: Verdicts,
    /// The files that were compiled.
    pub(crate) merged: MemoryRoot,
}

impl Trial {
    pub(crate) fn new(root: &CompiledRoot, folder: &OverrideFolder, scan: &Scan) -> Self {
        let mut layer = Layer::new(root, folder, scan);
        let (mut plan, mut compilation) = layer.compile();
        if !folder.is_root {
            // Only a compilation tells which new files are included.
            if let Some(bundle) = &compilation.bundle
                && layer.drop_unused(&used_files(root, &plan, bundle))
            {
                lints::drop_allowed(bundle, &mut layer.problems);
                (plan, compilation) = layer.compile();
            }
            layer.report_namesakes();
        }
        let mut problems = new_problems(&layer, std::mem::take(&mut compilation.diagnostics));
        lints::apply_chosen_levels(&compilation.levels, &mut layer.problems);
        let mut verdicts = Verdicts::new();
        if let Some(bundle) = &compilation.bundle {
            lints::drop_allowed(bundle, &mut layer.problems);
            // Where this lint is denied, the blocks that the file joins must be refused.
            let is_misnamed = |problem: &mut Diagnostic| *problem.lint == MISNAMED_OVERRIDE;
            problems.extend(layer.problems.extract_if(.., is_misnamed));
            let judge = Judge::new(&layer, Version::new(&plan, bundle));
            verdicts = judge.decide(&mut problems);
        }
        problems.append(&mut layer.problems);
        problems.sort_by(|first, second| first.place.order().cmp(&second.place.order()));
        problems.dedup_by(|later, first| is_same_mistake(later, first));
        compilation.diagnostics = problems;
        Self {
            compilation,
            verdicts,
            merged: layer.merged,
        }
    }
}

/// The files of `plan` that have a part in a block which the compiled `root` has too.
fn used_files<'a>(root: &CompiledRoot, plan: &'a Plan, bundle: &'a Bundle) -> HashSet<&'a str> {
    let version = Version::new(plan, bundle);
    let mut used = HashSet::new();
    for block in root.bundle.sendable() {
        used.extend(version.files(block.mode.as_deref()));
    }
    used
}

/// Those of `problems` that the root does not have by itself, at the paths of the folder.
fn new_problems(layer: &Layer, problems: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let key = |problem: &Diagnostic| {
        let location = problem.place.location();
        (problem.lint.name, location, problem.message.clone())
    };
    let known: HashSet<_> = layer.root.diagnostics.iter().map(key).collect();
    let mut found = Vec::new();
    for mut problem in problems {
        // What the settings exclude was never copied, so here each of their patterns seems unused.
        if problem.lint.name == "unused-exclude" {
            continue;
        }
        if let Some(path) = layer.root.path_within(problem.place.path())
            && let Some(shown) = layer.shown(path)
        {
            // Only the scan knows why a file could not be copied.
            if lints::is_unreadable(&problem)
                && let Some(file) = layer.merged.files.get(path)
                && let Err(reason) = &file.content
            {
                problem = Diagnostic::clone(reason);
            }
            if let Place::Path(path) = &mut problem.place {
                *path = shown;
            }
            found.push(problem);
        } else if !known.contains(&key(&problem)) {
            found.push(problem);
        }
    }
    found
}

/// A file that many blocks share has its mistake found for each, in words that name the block.
fn is_same_mistake(one: &Diagnostic, other: &Diagnostic) -> bool {
    if one.lint != other.lint || one.place.order() != other.place.order() {
        return false;
    }
    one.place.position().is_some() || one.message == other.message
}
