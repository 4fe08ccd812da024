//! Resolves a mode's includes against `__shared__/`.

use std::collections::{HashMap, HashSet};

use super::names::SHARED;
use super::walk::Contents;
use super::{Exclusion, Part};
use crate::config::{Name, pieces_within};
use crate::diagnostic::Diagnostic;
use crate::fatal::config::BAD_CONFIG;
use crate::suggest::Suggester;

pub(super) struct Shared<'a> {
    /// The rule files at or under each path within `__shared__/`.
    by_path: HashMap<&'a str, &'a [Part]>,
    /// What the `exclude` at the top has left out.
    excluded: &'a [Exclusion],
    suggester: Suggester,
}

impl<'a> Shared<'a> {
    pub(super) fn new(contents: &'a Contents, excluded: &'a [Exclusion]) -> Self {
        let within = |path: &'a str| path[SHARED.len()..].trim_start_matches('/');
        let mut by_path: HashMap<&str, &[Part]> = HashMap::new();
        for part in &contents.rules {
            by_path.insert(within(&part.path), std::slice::from_ref(part));
        }
        for folder in &contents.folders {
            // A walk goes by pieces in byte order, so a folder's files stand together.
            let depth = folder.split('/').count();
            let side = |part: &Part| part.path.split('/').take(depth).cmp(folder.split('/'));
            let start = contents.rules.partition_point(|part| side(part).is_lt());
            let end = contents.rules.partition_point(|part| side(part).is_le());
            by_path.insert(within(folder), &contents.rules[start..end]);
        }
        Self {
            by_path,
            excluded,
            suggester: Suggester::default(),
        }
    }

    /// The files of each include that exists, in the order listed.
    pub(super) fn resolve(
        &mut self,
        includes: &[Name],
        problems: &mut Vec<Diagnostic>,
    ) -> Vec<&'a [Part]> {
        let (mut found, mut seen) = (Vec::new(), HashSet::new());
        for Name { text, place } in includes {
            let (message, help) = match pieces_within(text).map(|pieces| pieces.join("/")) {
                Ok(path) if self.by_path.contains_key(path.as_str()) => {
                    let parts = self.by_path[path.as_str()];
                    found.extend(seen.insert(path).then_some(parts));
                    continue;
                }
                Ok(path) if self.is_excluded(&path) => (
                    format!("the include `{text}` is excluded"),
                    "remove it from here, or from the `exclude` at the top".to_owned(),
                ),
                Ok(path) => {
                    let known = self.by_path.keys().copied().filter(|path| !path.is_empty());
                    let bare = path.strip_prefix("__shared__/").unwrap_or(&path);
                    let help = self.suggester.help(bare, "shared files and folders", known);
                    (
                        format!("there is no rule file or folder `{text}` in `{SHARED}/`"),
                        help,
                    )
                }
                Err(fault) => (
                    format!("the include `{text}` {fault}"),
                    format!("name a file or folder within `{SHARED}/`"),
                ),
            };
            problems.push(BAD_CONFIG.at(place.clone(), message).with_help(help));
        }
        found
    }

    /// Whether `path` within `__shared__/`, or a folder above it, was left out.
    fn is_excluded(&self, path: &str) -> bool {
        let whole = format!("{SHARED}/{path}/");
        let mut steps = whole.match_indices('/').map(|(end, _)| &whole[..end]);
        steps.any(|step| {
            self.excluded
                .binary_search_by_key(&step, |it| &it.path)
                .is_ok()
        })
    }
}
