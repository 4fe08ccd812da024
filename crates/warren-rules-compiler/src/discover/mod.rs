//! The only stage that reads a [`Tree`]: what is in a root, and which blocks it goes into.

mod blocks;
mod catalog;
mod directives;
mod exclude;
mod files;
mod folder;
mod link_as_text;
mod missing_root;
mod names;
#[cfg(feature = "overlay")]
mod overlay;
mod plan;
#[cfg(feature = "overlay")]
mod scan;
mod shared;
mod walk;

use std::path::Path;
use std::sync::Arc;

use warren_rules_text::Document;

pub(crate) use names::{GLOBAL, SETTINGS, SHARED, endings_for, is_markdown};
pub use plan::{Exclusion, LeftOut, Part, Plan, Reason, SavedFile, Selection};
pub(crate) use plan::{Layout, Observation, RuleFile, RuleSource};
#[cfg(feature = "overlay")]
pub use scan::{FileCopy, Scan};

use crate::config::RootKind;
use crate::config::settings::Settings;
use crate::diagnostic::Diagnostic;
use crate::fatal::Fatal;
use crate::request::{Request, Root};
use crate::tree::{Node, Tree};

/// Reads all that the request's root depends on.
pub fn discover(tree: &dyn Tree, request: &Request) -> Plan {
    let mut context = Context {
        tree,
        base: &request.base,
        settings: Settings::default_for(RootKind::Folder),
        configs: Vec::new(),
        problems: Vec::new(),
        observations: Vec::new(),
        entrances: Vec::new(),
    };
    let layout = match &request.root {
        Root::Folder(path) => folder::discover(&mut context, path).map(Some),
        Root::Config {
            path,
            dir,
            settings,
        } => directives::discover(&mut context, path, dir.as_deref(), settings.as_deref()),
    };
    let Context {
        mut settings,
        configs,
        mut problems,
        observations,
        entrances,
        ..
    } = context;
    settings.levels.strict |= request.strict;
    let layout = layout.unwrap_or_else(|fatal| {
        problems.push(*fatal);
        None
    });
    Plan {
        layout,
        settings,
        configs,
        problems,
        observations,
        entrances,
    }
}

struct Context<'a> {
    tree: &'a dyn Tree,
    base: &'a Path,
    settings: Settings,
    configs: Vec<Arc<Document>>,
    problems: Vec<Diagnostic>,
    observations: Vec<Observation>,
    entrances: Vec<String>,
}

impl Context<'_> {
    /// What the user's `path` leads to, if anything.
    fn node(&self, path: &str) -> Option<Node> {
        Some(self.tree.follow(&self.base.join(path)).ok()?.1)
    }

    fn read_config(&mut self, path: &str, quotable: bool) -> Result<Arc<Document>, Fatal> {
        let config = files::read_config(self.tree, self.base, path, quotable)?;
        self.configs.push(config.clone());
        Ok(config)
    }

    fn read_settings(&mut self, path: &str, kind: RootKind) {
        let earlier = self.problems.len();
        match self.read_config(path, true) {
            Ok(document) => self.settings.read(&document, kind, &mut self.problems),
            Err(problem) => self.problems.push(*problem),
        }
        self.settings.is_valid = !self.problems[earlier..].iter().any(Diagnostic::is_error);
    }
}

/// `name` inside `folder`, for showing to the user.
fn joined(folder: &str, name: &str) -> String {
    let separator = if folder.is_empty() || folder.ends_with(std::path::is_separator) {
        ""
    } else {
        "/"
    };
    [folder, separator, name].concat()
}
