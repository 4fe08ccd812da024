//! The only stage that reads the disk: what is in a root, and which blocks it goes into.

mod catalog;
mod directives;
mod files;
mod folder;
pub(crate) mod limits;
mod names;
mod nearby;
mod shared;
mod walk;

use std::path::Path;
use std::sync::Arc;

use crate::config::settings::Settings;
use crate::plan::Kind;
use crate::{Diagnostic, Document, Plan, Request, Root};

/// A problem after which nothing more can be said about the root.
pub(crate) type Fatal = Box<Diagnostic>;

/// Reads all that the request's root depends on.
pub fn discover(request: &Request) -> Plan {
    let mut context = Context {
        base: &request.base,
        settings: Settings::default_for(Kind::Folder),
        configs: Vec::new(),
        problems: Vec::new(),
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
    }
}

struct Context<'a> {
    base: &'a Path,
    settings: Settings,
    configs: Vec<String>,
    problems: Vec<Diagnostic>,
}

impl Context<'_> {
    fn read_config(&mut self, path: &str, quotable: bool) -> Result<Arc<Document>, Fatal> {
        self.configs.push(path.to_owned());
        files::read_config(self.base, path, quotable)
    }

    fn read_settings(&mut self, path: &str, kind: Kind) {
        match self.read_config(path, true) {
            Ok(document) => self.settings.read(&document, kind, &mut self.problems),
            Err(problem) => self.problems.push(*problem),
        }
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
