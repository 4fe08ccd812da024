//! What overrides ask of the root that they lie over.

use super::names::{self, Endings};
use super::{Plan, RuleFile, RuleSource, Selection};

impl Plan {
    /// The name of a root's settings.
    pub const SETTINGS: &str = names::SETTINGS;
    /// The folder whose files are there to be included.
    pub const SHARED: &str = names::SHARED;

    /// `path` without its endings, if those make it a rule's.
    pub fn stem<'a>(&self, path: &'a str) -> Option<&'a str> {
        Endings::of(&self.settings).stem(path)
    }

    /// Whether `locked` covers the file at `path`.
    pub fn locks(&self, path: &str) -> bool {
        let patterns = &self.settings.locked;
        patterns.iter().any(|pattern| pattern.covers(path))
    }

    /// The rules meant for the block of `mode`, even those that turn out to give no text.
    pub fn rules_meant_for(&self, mode: Option<&str>) -> Vec<usize> {
        match self.block(mode) {
            Some(block) => block.parts().map(|part| part.rule).collect(),
            None => Vec::new(),
        }
    }

    fn block(&self, mode: Option<&str>) -> Option<&Selection> {
        let layout = self.layout.as_ref()?;
        let Some(name) = mode else {
            return Some(&layout.global);
        };
        let found = layout.modes.binary_search_by_key(&name, Selection::name);
        layout.modes.get(found.ok()?)
    }

    /// Says that overrides lie over the files. `extended` are the paths of those that have
    /// `{{ super() }}`, each with the bytes of the compiled file.
    pub fn mark_overridden<'a>(&mut self, extended: impl Iterator<Item = (&'a str, &'a [u8])>) {
        let Some(layout) = &mut self.layout else {
            return;
        };
        layout.is_overridden = true;
        for (path, bytes) in extended {
            let next = layout.sources.len();
            let found = layout.files.binary_search_by(|file| (*file.path).cmp(path));
            if let Ok(position) = found
                && let RuleSource::File(file) = &mut layout.sources[layout.files[position].rule]
            {
                file.replaced = Some(next);
                let compiled = RuleFile {
                    path: file.path.clone(),
                    unselected: None,
                    bytes: Some(bytes.to_vec()),
                    replaced: None,
                };
                layout.sources.push(RuleSource::File(compiled));
            }
        }
    }

    /// Whether its files are templates.
    pub fn has_templates(&self) -> bool {
        self.settings.templates
    }

    /// Has all files but those at the `wanted` paths count as unreadable, which no lint reports.
    pub fn read_only(&mut self, wanted: &dyn Fn(&str) -> bool) {
        let Some(layout) = &mut self.layout else {
            return;
        };
        let mut is_wanted = vec![false; layout.sources.len()];
        for part in layout.files.iter().filter(|part| wanted(&part.path)) {
            is_wanted[part.rule] = true;
            if let RuleSource::File(file) = &layout.sources[part.rule]
                && let Some(replaced) = file.replaced
            {
                is_wanted[replaced] = true;
            }
        }
        for (source, is_wanted) in layout.sources.iter_mut().zip(is_wanted) {
            if let RuleSource::File(file) = source
                && !is_wanted
            {
                file.bytes = None;
            }
        }
    }

    /// Has diagnostics show each file as `shown` says, given its path within the root.
    pub fn show_files_as(&mut self, shown: &dyn Fn(&str) -> Option<String>) {
        let Some(layout) = &mut self.layout else {
            return;
        };
        for part in layout.files.iter().rev() {
            if let RuleSource::File(file) = &mut layout.sources[part.rule]
                && let Some(path) = shown(&part.path)
            {
                file.path = path;
            }
        }
    }
}
