//! Compiles a layer, and decides for each block whether it may change.

use std::collections::{BTreeSet, HashMap, HashSet};

use warren_rules_compiler::{Compilation, Diagnostic, Level, Place, Plan, Reason, Selection};

use crate::layer::Layer;
use crate::lints::{self, BAD_OVERRIDE, MISNAMED_OVERRIDE};
use crate::locks::Locks;
use crate::memory::Memory;
use crate::root::{self, Root};
use crate::side::Side;
use crate::snapshot::{Folder, Snapshot};
use crate::uses::{self, Keys};

pub(crate) struct Trial {
    /// Its diagnostics are those that the folder brings about.
    pub(crate) compilation: Compilation,
    /// For each block that the folder touches, by its mode. Without a bundle, all are refused.
    pub(crate) verdicts: HashMap<Option<String>, Verdict>,
    /// The files that were compiled.
    pub(crate) memory: Memory,
}

pub(crate) enum Verdict {
    /// With the paths of the folder's files that have a part in it.
    Accepted(Keys, Vec<String>),
    Refused,
    /// A root that is followed has this mode no longer.
    Deleted,
}

impl Trial {
    pub(crate) fn new(root: &Root, folder: &Folder, snapshot: &Snapshot) -> Self {
        let mut layer = Layer::new(root, folder, snapshot);
        let (mut plan, mut compilation) = compile(&layer);
        if let Some(bundle) = compilation.bundle.as_ref().filter(|_| !folder.is_root) {
            let side = Side::new(&plan, bundle);
            let used = root
                .bundle
                .sendable()
                .flat_map(|it| side.files(it.mode.as_deref()));
            if layer.drop_unused(&used.collect()) {
                lints::drop_allowed(bundle, &mut layer.problems);
                (plan, compilation) = compile(&layer);
            }
        }
        if !folder.is_root {
            layer.report_namesakes();
        }
        let mut problems = new_problems(&layer, std::mem::take(&mut compilation.diagnostics));
        lints::apply_chosen_levels(&compilation.levels, &mut layer.problems);
        let mut verdicts = HashMap::new();
        if let Some(bundle) = &compilation.bundle {
            lints::drop_allowed(bundle, &mut layer.problems);
            // Where this lint is denied, the blocks that the file joins must be refused.
            let is_misnamed = |problem: &mut Diagnostic| *problem.lint == MISNAMED_OVERRIDE;
            problems.extend(layer.problems.extract_if(.., is_misnamed));
            let judge = Judge::new(&layer, Side::new(&plan, bundle));
            verdicts = judge.decide(&mut problems);
        }
        problems.append(&mut layer.problems);
        problems.sort_by(|a, b| a.place.order().cmp(&b.place.order()));
        // A file that many blocks share has its mistake told once.
        problems.dedup_by(|a, b| {
            let is_same = a.place.position().is_some() || a.message == b.message;
            is_same && a.lint == b.lint && a.place.order() == b.place.order()
        });
        compilation.diagnostics = problems;
        Self {
            compilation,
            verdicts,
            memory: layer.memory,
        }
    }
}

fn compile(layer: &Layer) -> (Plan, Compilation) {
    let mut plan = layer.memory.plan(&layer.root.name, layer.root.strict);
    plan.show_files_as(&|path| layer.shown(path));
    let compilation = plan.compile();
    (plan, compilation)
}

/// The path within the root of what diagnostics show as `shown`, if that is a compiled path.
fn within<'a>(root: &Root, shown: &'a str) -> Option<&'a str> {
    let rest = shown.strip_prefix(&root.name)?;
    match root.name.ends_with(std::path::is_separator) || rest.is_empty() {
        true => Some(rest),
        false => rest.strip_prefix('/'),
    }
}

/// Those of `problems` that the root does not have by itself, at the paths of the folder.
fn new_problems(layer: &Layer, mut problems: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let key = |it: &Diagnostic| (it.lint.name, it.place.location(), it.message.clone());
    let known = HashSet::<_>::from_iter(layer.root.diagnostics.iter().map(key));
    // What the settings exclude was never read, so here each of their patterns seems unused.
    problems.retain(|problem| problem.lint.name != "unused-exclude");
    problems.retain_mut(|problem| {
        let shown = within(layer.root, problem.place.path()).and_then(|it| layer.shown(it));
        let is_new = shown.is_some() || !known.contains(&key(problem));
        if let (Place::Path(path), Some(shown)) = (&mut problem.place, shown) {
            *path = shown;
        }
        is_new
    });
    problems
}

struct Judge<'a> {
    layer: &'a Layer<'a>,
    old: Side<'a>,
    new: Side<'a>,
}

impl<'a> Judge<'a> {
    fn new(layer: &'a Layer, new: Side<'a>) -> Self {
        let old = Side::new(&layer.root.plan, &layer.root.bundle);
        Self { layer, old, new }
    }

    fn decide(&self, problems: &mut Vec<Diagnostic>) -> HashMap<Option<String>, Verdict> {
        let (root, is_root) = (self.layer.root, self.layer.folder.is_root);
        self.refuse_empty_files(problems);
        let errors = problems.iter().filter(|it| it.is_error());
        let broken = HashSet::<String>::from_iter(errors.map(|it| it.place.path().to_owned()));
        let (mut verdicts, mut found) = (HashMap::new(), Vec::new());
        let mut concerned = HashSet::from([root.name.clone()]);

        let new_modes = self.new.bundle.modes.iter().filter(|_| is_root);
        let blocks = root.bundle.sendable().chain(new_modes);
        for mode in BTreeSet::from_iter(blocks.map(|it| it.mode.as_deref())) {
            let files = &self.old.files(mode) | &self.new.files(mode);
            let changed = Vec::from_iter(
                files
                    .iter()
                    .filter(|it| self.layer.changed.contains_key(**it)),
            );
            let is_in_doubt = self.is_in_doubt(mode, &files);
            let block = root::block(self.new.bundle, mode);
            if changed.is_empty() && !is_in_doubt {
                continue;
            }
            let places = self.places(block, &files);
            let is_broken = is_in_doubt
                || broken.contains(&root.name)
                || places.iter().any(|it| broken.contains(it));
            concerned.extend(places);
            let verdict = match block {
                _ if is_broken => Ok(Verdict::Refused),
                Some(block) => self.check(
                    block,
                    changed.into_iter().map(|it| (*it).to_owned()).collect(),
                    problems,
                ),
                None => self.check_deletion(mode),
            };
            let verdict = verdict.map_err(|it| found.extend(it));
            verdicts.insert(mode.map(str::to_owned), verdict.unwrap_or(Verdict::Refused));
        }
        // An override may well leave an input or a shared file unused, even in a strict root.
        for problem in problems.iter_mut().filter(|it| it.is_error() && !is_root) {
            if !concerned.contains(problem.place.path()) {
                problem.level = Level::Warning;
            }
        }
        problems.append(&mut found);
        verdicts
    }

    /// An editor empties a file before it writes it, and may have got no further than a comment.
    fn refuse_empty_files(&self, problems: &mut Vec<Diagnostic>) {
        for file in &self.new.bundle.files {
            let rule = &self.new.bundle.rules[file.rule];
            let is_read = matches!(rule.left_out, None | Some(Reason::Empty));
            if is_read
                && self.layer.changed.contains_key(&*file.path)
                && self.new.is_blank(&file.path)
                && !self.old.is_blank(&file.path)
            {
                let path = &rule.document.path;
                problems.retain(|it| it.place.path() != path || it.lint.name != "empty-rule");
                let problem = BAD_OVERRIDE.at(Place::Path(path.clone()), "this file has no text");
                problems.push(problem.with_help(
                    "write some or remove the file; to send nothing, put `enabled: false` in its front matter",
                ));
            }
        }
    }

    /// Whether the folder has something for this block that never reached the compiler.
    fn is_in_doubt(&self, mode: Option<&str>, files: &BTreeSet<&str>) -> bool {
        let may_hold_part = |lost: &&str| {
            let (top, inside) = (lost.split('/').next().unwrap_or(lost), format!("{lost}/"));
            [Plan::GLOBAL, Plan::SHARED].contains(&top)
                || (mode == Some(top) && self.old.bundle.folder_modes)
                || files.iter().any(|it| it.starts_with(&inside))
        };
        self.layer.lost.iter().any(may_hold_part)
            || files.iter().any(|it| self.layer.refused.contains(it))
    }

    /// The paths at which diagnostics show the problems of a block that is made of `files`.
    fn places(&self, block: Option<&Selection>, files: &BTreeSet<&str>) -> Vec<String> {
        let rules = block
            .into_iter()
            .flat_map(|it| self.new.rules(it.mode.as_deref()));
        let compiled = rules.map(|it| self.new.bundle.rules[it].document.path.clone());
        let own = block.map(|it| it.place.path().to_owned());
        let changed = files.iter().filter_map(|it| self.layer.shown(it));
        compiled.chain(changed).chain(own).collect()
    }

    fn check(
        &self,
        block: &Selection,
        changed: Vec<String>,
        problems: &[Diagnostic],
    ) -> Result<Verdict, Vec<Diagnostic>> {
        let bundle = self.new.bundle;
        // A file that two blocks include has its mistakes told for only one of them.
        if block
            .parts()
            .any(|it| bundle.templates.of(it.rule).has_faults)
        {
            return Ok(Verdict::Refused);
        }
        let new = bundle.tree(block);
        let Some(old) = root::block(self.old.bundle, block.mode.as_deref()) else {
            // No struct of the running program is for it.
            return Ok(match new.first_read() {
                None => Verdict::Accepted(Keys::new(), changed),
                Some(_) => Verdict::Deleted,
            });
        };
        let old = self.old.bundle.tree(old);
        if !self.layer.folder.is_root {
            let locks = Locks {
                layer: self.layer,
                old: &self.old,
                new: &self.new,
            };
            locks
                .check_includes([&old, &new], &changed)
                .map_err(|it| vec![*it])?;
            locks
                .check_neighbours(&old, &changed, problems)
                .map_err(|it| vec![*it])?;
        }
        Ok(Verdict::Accepted(uses::check(&old, &new)?, changed))
    }

    /// The running program may still render a mode that has inputs.
    fn check_deletion(&self, mode: Option<&str>) -> Result<Verdict, Vec<Diagnostic>> {
        let old = root::block(self.old.bundle, mode);
        match old.filter(|it| self.old.bundle.tree(it).first_read().is_some()) {
            Some(old) => {
                let unknown = self.new.bundle.mode(old.name(), old.place.clone());
                Err(unknown.err().into_iter().map(|it| *it).collect())
            }
            None => Ok(Verdict::Deleted),
        }
    }
}
