//! What it takes to lay another folder over a rules folder, by that root's own settings.

use super::names::{self, Endings};
use super::{Plan, RuleSource};
use crate::diagnostic::Diagnostic;
use crate::limits;

impl Plan {
    /// The size past which a file is refused unread.
    pub const FILE_BYTES: u64 = limits::FILE_BYTES;
    /// The name of a root's settings.
    pub const SETTINGS: &str = names::SETTINGS;
    /// The folder whose files are in every block.
    pub const GLOBAL: &str = names::GLOBAL;
    /// The folder whose files are there to be included.
    pub const SHARED: &str = names::SHARED;

    /// `path` without its endings, if those make it a rule's.
    pub fn stem<'a>(&self, path: &'a str) -> Option<&'a str> {
        let endings = Endings {
            plain: self.settings.plain_endings,
            jinja: self.settings.templates,
        };
        endings.stem(path)
    }

    /// Whether an entry of this name is passed over in silence.
    pub fn passes_over(name: &str, in_root: bool) -> bool {
        names::passed_over(name, in_root).is_some()
    }

    /// The name of the entry that a sync tool's stub called `name` stands in for.
    pub fn evicted(name: &str) -> Option<&str> {
        names::evicted(name)
    }

    /// Whether the `exclude` at the top leaves out the entry at `path`, whatever is above it.
    pub fn excludes(&self, path: &str, is_folder: bool) -> bool {
        let mut patterns = self.settings.exclude.iter();
        patterns.any(|it| (is_folder || !it.is_for_folders) && it.matches(path))
    }

    /// Whether `locked` covers the file at `path`.
    pub fn locks(&self, path: &str) -> bool {
        self.settings.locked.iter().any(|it| it.covers(path))
    }

    /// Whether a walk of `root` may go on, having met so many entries and bytes.
    pub fn check_walk(root: &str, entries: usize, bytes: u64) -> Result<(), Box<Diagnostic>> {
        limits::check_entries(entries, root)?;
        limits::check_total(bytes, root)
    }

    /// Whether a walk may enter the folder at `path`, which is so many levels down.
    pub fn check_level(path: &str, level: usize) -> Result<(), Box<Diagnostic>> {
        limits::check_level(level, path)
    }

    /// The rules meant for the block of `mode`, even those that turn out to give no text.
    pub fn rules_meant_for(&self, mode: Option<&str>) -> Vec<usize> {
        let block = self.layout.as_ref().and_then(|layout| match mode {
            Some(name) => {
                let found = layout.modes.binary_search_by(|it| it.name().cmp(name));
                layout.modes.get(found.ok()?)
            }
            None => Some(&layout.global),
        });
        let parts = block.into_iter().flat_map(|it| it.parts());
        parts.map(|it| it.rule).collect()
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
