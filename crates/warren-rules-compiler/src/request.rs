//! What a front door asks the compiler for.

use std::path::PathBuf;

/// A root to compile, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// The folder that the root's paths are relative to.
    pub base: PathBuf,
    /// What to compile.
    pub root: Root,
    /// Acts as `strict = true` in the settings.
    pub strict: bool,
}

/// Where rules come from. Paths are as the user typed them, and diagnostics show them so.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Root {
    /// A rules folder.
    Folder(String),
    /// An application's config that assigns or lists directives.
    Config {
        /// The TOML or YAML file.
        path: String,
        /// The folder of named directives, if not `directives/` beside the config.
        dir: Option<String>,
        /// A file with the settings of a `rules.toml`.
        settings: Option<String>,
    },
}
