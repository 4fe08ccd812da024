//! Compiles a root with a folder over it, and gathers what the folder brings about.

use std::collections::{BTreeSet, HashSet};

use warren_rules_compiler::{Bundle, Compilation, Diagnostic, Place, Plan};

use crate::judge::{Judge, Verdict, Verdicts};
use crate::layer::{Layer, Overlay};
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
    /// The paths at which those are overridden, sorted.
    pub(crate) changed: Vec<String>,
    /// A problem for each string that has no effect.
    pub(crate) unused_strings: Vec<Diagnostic>,
}

impl Trial {
    pub(crate) fn new(root: &CompiledRoot, overlay: Overlay) -> Self {
        let mut layer = Layer::new(root, overlay, None);
        let (mut plan, mut compilation) = layer.compile();
        // Only a compilation tells which new files are included.
        if let Some(bundle) = &compilation.bundle
            && layer.drop_unused(&used_files(&layer, &plan, bundle))
        {
            lints::drop_allowed(bundle, &mut layer.problems);
            (plan, compilation) = layer.compile();
        }
        if !overlay.folder.is_root {
            layer.report_namesakes();
        }
        Self::judged(layer, &plan, compilation, None)
    }

    /// That of only the blocks of `modes`, with no files read but those at `paths`.
    pub(crate) fn within(
        root: &CompiledRoot,
        overlay: Overlay,
        modes: &BTreeSet<Option<String>>,
        paths: &BTreeSet<String>,
    ) -> Self {
        let layer = Layer::new(root, overlay, Some(paths));
        let (plan, compilation) = layer.compile();
        Self::judged(layer, &plan, compilation, Some(modes))
    }

    /// Whether a block in which the file at `path` has a part is refused.
    pub(crate) fn holds_back(&self, path: &str) -> bool {
        let is_refused = |verdict: &Verdict| match verdict {
            Verdict::Refused { files } => files.contains(path),
            Verdict::Accepted { .. } | Verdict::Deleted => false,
        };
        self.compilation.bundle.is_none() || self.verdicts.values().any(is_refused)
    }

    fn judged(
        mut layer: Layer,
        plan: &Plan,
        mut compilation: Compilation,
        only: Option<&BTreeSet<Option<String>>>,
    ) -> Self {
        let mut problems = new_problems(&layer, std::mem::take(&mut compilation.diagnostics));
        lints::apply_chosen_levels(&compilation.levels, &mut layer.problems);
        let mut verdicts = Verdicts::new();
        if let Some(bundle) = &compilation.bundle {
            lints::drop_allowed(bundle, &mut layer.problems);
            // Where this lint is denied, the blocks that the file joins must be refused.
            let is_misnamed = |problem: &mut Diagnostic| *problem.lint == MISNAMED_OVERRIDE;
            problems.extend(layer.problems.extract_if(.., is_misnamed));
            let judge = Judge::new(&layer, Version::new(plan, bundle));
            verdicts = judge.decide(only, &mut problems);
        }
        problems.append(&mut layer.problems);
        problems.sort_by(|first, second| first.place.order().cmp(&second.place.order()));
        problems.dedup_by(|later, first| is_same_mistake(later, first));
        compilation.diagnostics = problems;
        Self {
            compilation,
            verdicts,
            changed: layer.changed_paths(),
            unused_strings: layer.unused_strings,
            merged: layer.merged,
        }
    }
}

/// The files of `plan` that have a part in a block which the compiled root has too, and the shared
/// strings, which a later one may include.
fn used_files<'a>(layer: &Layer, plan: &'a Plan, bundle: &'a Bundle) -> HashSet<&'a str> {
    let version = Version::new(plan, bundle);
    let mut used = HashSet::new();
    for block in layer.root.bundle.sendable() {
        used.extend(version.files(block.mode.as_deref()));
    }
    for file in &bundle.files {
        let is_shared = file.path.split('/').next() == Some(Plan::SHARED);
        if is_shared && layer.strings.contains_key(&*file.path) {
            used.insert(&file.path);
        }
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
        // A shared string waits for a later one to include it, and whoever replaces a prompt need not
        // keep its includes.
        if problem.lint.name == "unused-shared" && !layer.folder.is_root {
            continue;
        }
        // A line at a compiled file's own path is one that `{{ super() }}` stands for.
        if let Some(path) = layer.root.path_within(problem.place.path())
            && let Some(shown) = layer.shown(path)
            && (problem.place.position().is_none() || !layer.is_laid_over(path))
            && !(layer.is_extended(path) && known.contains(&key(&problem)))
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
pub(crate) fn is_same_mistake(one: &Diagnostic, other: &Diagnostic) -> bool {
    if one.lint != other.lint || one.place.order() != other.place.order() {
        return false;
    }
    one.place.position().is_some() || one.message == other.message
}
