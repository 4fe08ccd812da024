//! What discovery hands to the later stages.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use warren_rules_text::{Document, with_lf};

use crate::config::near_miss::NearMiss;
use crate::config::pattern::Pattern;
use crate::config::settings::Settings;
use crate::config::{Item, RootKind};
use crate::diagnostic::{Diagnostic, Place};

/// All that compiling a root depends on, down to each file's bytes: equal plans compile alike.
#[derive(Debug, PartialEq)]
pub struct Plan {
    /// `None` if a problem stopped discovery.
    pub(crate) layout: Option<Layout>,
    pub(crate) settings: Settings,
    /// The settings file and the config, where they were read.
    pub(crate) configs: Vec<Arc<Document>>,
    pub(crate) problems: Vec<Diagnostic>,
    pub(crate) observations: Vec<Observation>,
    /// The root or the folder of directives, and each link in it that was followed.
    pub(crate) entrances: Vec<String>,
}

/// What only discovery can see, for a lint to report. Paths are as diagnostics show them.
#[derive(Debug, PartialEq)]
pub(crate) enum Observation {
    /// One that is no mode's.
    EmptyFolder(String),
    /// A file that holds only the path of a rule file or of a folder.
    LinkAsText {
        path: String,
        target: String,
    },
    /// A sync tool's stub for the entry `name`.
    Placeholder {
        path: String,
        name: String,
    },
    /// An outermost `node_modules`.
    Packages(String),
    NearMiss(NearMiss),
    /// One of `exclude` that matches nothing, and the mode whose list has it.
    IdlePattern {
        pattern: Pattern,
        mode: Option<String>,
    },
}

impl Plan {
    /// The folder whose files are in every block.
    pub const GLOBAL: &str = super::names::GLOBAL;

    /// Paths, relative to the request's base, whose ways take in every link that was followed.
    pub fn routes(&self) -> impl Iterator<Item = &str> {
        let configs = self.configs.iter().map(|it| &it.path);
        configs.chain(&self.entrances).map(String::as_str)
    }

    /// The files that were read, with paths relative to the request's base.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        let sources = self.layout.iter().flat_map(|layout| &layout.sources);
        let rule_files = sources.filter_map(|source| match source {
            RuleSource::File(file) => Some(file.path.as_str()),
            RuleSource::Item(_) => None,
        });
        self.configs
            .iter()
            .map(|it| it.path.as_str())
            .chain(rule_files)
    }
}

/// A file of a rules folder as it was written, with LF for its line ends.
#[derive(Debug)]
pub struct SavedFile<'a> {
    /// The path within the root, with `/`.
    pub path: &'a str,
    /// Its index among the rules.
    pub rule: usize,
    /// All of it.
    pub text: Cow<'a, str>,
}

impl SavedFile<'_> {
    /// Each of `files` that links make the same file as an earlier one, and that one, by position.
    pub fn links(files: &[Self]) -> Vec<(usize, usize)> {
        let (mut firsts, mut links) = (HashMap::new(), Vec::new());
        for (position, file) in files.iter().enumerate() {
            let first = *firsts.entry(file.rule).or_insert(position);
            links.extend((first != position).then_some((position, first)));
        }
        links
    }
}

impl Plan {
    /// Each rule file of a rules folder, whether or not a block holds it.
    pub fn saved_files(&self) -> Vec<SavedFile<'_>> {
        let Some(layout) = &self.layout else {
            return Vec::new();
        };
        let mut files = Vec::new();
        for Part { rule, path } in &layout.files {
            if let RuleSource::File(RuleFile {
                bytes: Some(bytes), ..
            }) = &layout.sources[*rule]
                && let Ok(text) = str::from_utf8(bytes)
            {
                files.push(SavedFile {
                    path,
                    rule: *rule,
                    text: with_lf(text),
                });
            }
        }
        files
    }

    /// The names of a rules folder's modes that hold no file.
    pub fn folders(&self) -> Vec<&str> {
        let modes = self
            .layout
            .iter()
            .filter(|_| self.settings.folder_modes)
            .flat_map(|it| &it.modes);
        let lacks_files = |name: &&str| {
            let files = self.layout.as_ref().map_or(&[][..], |it| &it.files);
            let later = &files[files.partition_point(|it| *it.path < **name)..];
            let mut paths = later.iter().map_while(|it| it.path.strip_prefix(*name));
            !paths.any(|rest| {
                rest.starts_with('/') || (self.settings.file_modes && rest.starts_with('.'))
            })
        };
        modes.map(Selection::name).filter(lacks_files).collect()
    }

    /// The path and the text of a rules folder's `rules.toml`, if it has one.
    pub fn saved_settings(&self) -> Option<(&str, &str)> {
        let is_folder = self.layout.as_ref()?.kind == RootKind::Folder;
        let settings = self.configs.first().filter(|_| is_folder)?;
        Some((&settings.path, &settings.text))
    }
}

/// The sources, each once, and the blocks that they go into.
#[derive(Debug, PartialEq)]
pub(crate) struct Layout {
    pub(crate) kind: RootKind,
    pub(crate) root: String,
    pub(crate) sources: Vec<RuleSource>,
    pub(crate) global: Selection,
    /// In the byte order of their names.
    pub(crate) modes: Vec<Selection>,
    /// Each path of a rules folder that leads to a rule file, in byte order.
    pub(crate) files: Vec<Part>,
    pub(crate) left_out: Vec<LeftOut>,
    /// The paths of the modes' folders that are empty.
    pub(crate) empty_folders: Vec<String>,
    /// Whether overrides lie over the files.
    pub(crate) is_overridden: bool,
}

#[derive(Debug, PartialEq)]
pub(crate) enum RuleSource {
    File(RuleFile),
    #[cfg_attr(not(feature = "yaml"), expect(dead_code))]
    Item(Item),
}

#[derive(Debug, PartialEq)]
pub(crate) struct RuleFile {
    pub(crate) path: String,
    /// Why no block holds it, if none does.
    pub(crate) unselected: Option<Reason>,
    /// `None` if discovery has reported why it could not read them.
    pub(crate) bytes: Option<Vec<u8>>,
    /// For an override that has `{{ super() }}`, the index of the compiled file among the sources.
    pub(crate) replaced: Option<usize>,
}

/// What one block holds, in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Selection {
    /// The name of its folder or workspace. `None` for the global block.
    pub mode: Option<String>,
    /// Its folder, or its place in the config.
    pub place: Place,
    /// The global rules. Blocks that have the same ones share them.
    pub global: Arc<[Part]>,
    /// The rules that follow those.
    pub own: Vec<Part>,
    /// Its budget.
    pub max_bytes: Option<usize>,
    /// What a mode's own `exclude` leaves out. The global block has what the `exclude` at the top
    /// leaves out of every block.
    pub excluded: Vec<Exclusion>,
}

/// A file or a whole folder that `exclude` leaves out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exclusion {
    /// The path within the root, with `/`.
    pub path: String,
    /// The first pattern that matches it, as written.
    pub pattern: String,
}

impl Selection {
    /// The mode's name, which is empty for the global block.
    pub fn name(&self) -> &str {
        self.mode.as_deref().unwrap_or_default()
    }

    /// All of its rules.
    pub fn parts(&self) -> impl Iterator<Item = &Part> + Clone {
        self.global.iter().chain(&self.own)
    }
}

/// A rule, and how a block reached it.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// Its index among the root's sources, and so among its rules.
    pub rule: usize,
    /// The path within the root, with `/`.
    pub path: Arc<str>,
}

/// An entry of the root that reaches no block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeftOut {
    /// Its path, as diagnostics show it.
    pub path: String,
    /// Why.
    pub reason: Reason,
}

/// Why an entry reaches no block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// Its name starts with `.`.
    Hidden,
    /// It is a backup, a sample, or an editor's or system's own file.
    Clutter,
    /// It is a `README.md` or a `LICENSE`.
    ForPeople,
    /// Its name has no Markdown ending.
    NotMarkdown,
    /// It lies directly in the root.
    Stray,
    /// It is in `__shared__/`, and no mode includes it.
    NotIncluded,
    /// It is in the folder of directives, and the config does not name it.
    NotAssigned,
    /// Each mode that would get it excludes it.
    Excluded,
    /// Its front matter says `enabled: false`.
    Disabled,
    /// It gives no text.
    Empty,
    /// An error says why it could not be read.
    Unreadable,
}
