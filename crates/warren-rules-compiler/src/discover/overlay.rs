//! What overrides ask of the root that they lie over.

use super::names::{self, Endings};
use super::{Plan, RuleSource, Selection};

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
