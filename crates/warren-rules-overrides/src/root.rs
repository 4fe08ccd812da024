//! The root that a program was built with, compiled again from its own copy of the files.

use std::collections::BTreeSet;

use warren_rules_compiler::{Bundle, Diagnostic, Plan, Selection};
use warren_rules_text::with_lf;

use crate::memory::{Content, File, Memory};

pub(crate) struct Root {
    /// Its path, as diagnostics show it.
    pub(crate) name: String,
    pub(crate) strict: bool,
    pub(crate) memory: Memory,
    pub(crate) plan: Plan,
    pub(crate) bundle: Bundle,
    /// What is said of it without any override.
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// The files that `locked` covers, and those that they include.
    pub(crate) locked: BTreeSet<String>,
}

/// What a module's `FILES` holds.
pub(crate) struct Saved<'a> {
    pub(crate) name: &'a str,
    pub(crate) settings: Option<&'a str>,
    /// Paths and texts.
    pub(crate) files: Vec<(&'a str, &'a str)>,
    pub(crate) links: &'a [(usize, usize)],
    pub(crate) folders: &'a [&'a str],
}

impl Root {
    pub(crate) fn new(saved: &Saved, strict: bool) -> Option<Self> {
        let mut memory = Memory::default();
        let settings = saved.settings.map(|text| (Plan::SETTINGS, text));
        for (path, text) in saved.files.iter().copied().chain(settings) {
            let (content, identity) = (Content::Bytes(text.into()), path.into());
            memory.files.insert(path.into(), File { content, identity });
        }
        for (link, first) in saved.links {
            memory.files.get_mut(saved.files[*link].0)?.identity = saved.files[*first].0.into();
        }
        for folder in saved.folders {
            memory.add_folder(folder, true);
        }

        let plan = memory.plan(saved.name, strict);
        let compilation = plan.compile();
        let bundle = compilation.bundle?;
        Some(Self {
            name: saved.name.to_owned(),
            locked: locked_files(&plan, &bundle),
            diagnostics: compilation.diagnostics,
            strict,
            memory,
            plan,
            bundle,
        })
    }

    /// Whether `content` is the file at `path`, however an editor has saved it.
    pub(crate) fn has(&self, path: &str, content: &Content) -> bool {
        match (self.memory.files.get(path).map(|it| &it.content), content) {
            (Some(Content::Bytes(own)), Content::Bytes(other)) => {
                str::from_utf8(other).is_ok_and(|it| with_lf(it).as_bytes() == own)
            }
            _ => false,
        }
    }
}

/// The block of `mode`, or with `None` the global one.
pub(crate) fn block<'a>(bundle: &'a Bundle, mode: Option<&str>) -> Option<&'a Selection> {
    let Some(name) = mode else {
        return Some(&bundle.global);
    };
    let found = bundle.modes.binary_search_by(|it| it.name().cmp(name));
    bundle.modes.get(found.ok()?)
}

/// The files that `locked` covers, and those that they include.
fn locked_files(plan: &Plan, bundle: &Bundle) -> BTreeSet<String> {
    let covered = bundle.files.iter().filter(|it| plan.locks(&it.path));
    let mut rules = BTreeSet::from_iter(covered.map(|it| it.rule));
    // Only a file that a block holds has a tree, so an include's own includes are found in those.
    let includes = (0..bundle.rules.len()).flat_map(|it| &bundle.templates.of(it).includes);
    let includes = BTreeSet::from_iter(includes.map(|(tag, included)| (tag.rule, *included)));
    let mut pending = Vec::from_iter(rules.iter().copied());
    while let Some(rule) = pending.pop() {
        let included = includes.range((rule, 0)..(rule + 1, 0)).map(|it| it.1);
        pending.extend(included.filter(|it| rules.insert(*it)));
    }
    let locked = bundle.files.iter().filter(|it| rules.contains(&it.rule));
    locked.map(|it| it.path.to_string()).collect()
}
