//! The files that configure a root: `rules.toml`, and an application's TOML or YAML config.

mod declarations;
pub(crate) mod levels;
pub(crate) mod near_miss;
pub(crate) mod pattern;
pub(crate) mod schema;
pub(crate) mod settings;
pub(crate) mod tiers;
mod toml_file;
#[cfg(feature = "yaml")]
pub(crate) mod yaml_list;
#[cfg(feature = "yaml")]
mod yaml_tree;

use crate::diagnostic::Place;

/// Where a root's rules come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RootKind {
    /// A folder of modes.
    Folder,
    /// Files that a TOML config assigns.
    NamedDirectives,
    /// The strings of a YAML list.
    DirectiveList,
}

/// One string of a YAML list.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Item {
    pub(crate) text: String,
    pub(crate) line: usize,
    pub(crate) column: usize,
    /// Whether each line of the text is a line of the config, as after `|`.
    pub(crate) keeps_lines: bool,
    /// Whether it has no quotes, so that a `#` can end it.
    pub(crate) is_plain: bool,
}

/// A name that a config refers to, and where it does.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Name {
    pub(crate) text: String,
    pub(crate) place: Place,
}

/// The pieces of a path that stays inside its folder on every platform.
pub(crate) fn pieces_within(path: &str) -> Result<Vec<&str>, &'static str> {
    let pieces: Vec<&str> = path
        .split('/')
        .filter(|piece| !matches!(*piece, "" | "."))
        .collect();
    let has_drive = path.as_bytes().get(1..3) == Some(b":/");
    if path.contains('\\') {
        Err("has a backslash, where only `/` separates folders")
    } else if path.starts_with('/') || has_drive || pieces.contains(&"..") {
        Err("leaves its folder")
    } else if path.is_empty() {
        Err("is empty")
    } else {
        Ok(pieces)
    }
}
