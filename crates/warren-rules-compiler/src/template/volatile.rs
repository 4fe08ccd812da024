//! Which inputs differ from one request to the next.

use std::collections::BTreeMap;

use super::{Inputs, Read, Templates, Usage};
use crate::config::Name;
use crate::diagnostic::{Diagnostic, Place};
use crate::fatal::template::UNKNOWN_VOLATILE;
use crate::sort;
use crate::suggest::Suggester;

/// How an input stands to an entry of `volatile`.
#[derive(Clone, Debug)]
pub(super) enum Volatility {
    /// The entry names it, or one of its owners.
    Named(Name),
    /// The entry names a part of it.
    Holds(Name),
}

impl Templates {
    /// Notes which inputs the `names` of `volatile` cover, and reports each name that covers none.
    pub(super) fn mark_volatile(&mut self, names: &[Name], problems: &mut Vec<Diagnostic>) {
        if names.is_empty() {
            return;
        }
        let mut by_path = BTreeMap::new();
        for name in names {
            by_path.insert(bare(&name.text), name);
        }
        let mut paths = Vec::new();
        self.volatile = vec![None; self.inputs.count()];
        // An input stands after its owner.
        for input in Inputs::WHOLE + 1..self.inputs.count() {
            let owner = &self.volatile[self.inputs[input].parent];
            if matches!(owner, Some(Volatility::Named(_))) {
                self.volatile[input] = owner.clone();
            }
            if self.inputs[input].step.is_built_in() {
                continue;
            }
            let path = bare(&self.inputs.path(input));
            if let Some(&name) = by_path.get(&path) {
                self.volatile[input] = Some(Volatility::Named(name.clone()));
            } else if self.volatile[input].is_none() {
                self.volatile[input] = entry_within(&path, &by_path).map(Volatility::Holds);
            }
            paths.push(path);
        }
        // After an error, an input may only seem to be read by nothing.
        if self.has_errors {
            return;
        }
        let paths = sort::distinct(paths);
        let mut suggester = Suggester::default();
        for Name { text, place } in names {
            let path = bare(text);
            if paths.binary_search(&path).is_err() {
                let help = suggester.help(&path, "inputs", paths.iter().map(String::as_str));
                let problem = UNKNOWN_VOLATILE.at(place.clone(), format!("no file reads `{text}`"));
                problems.push(problem.with_help(help));
            }
        }
    }

    /// Whether the settings call any input volatile.
    pub fn has_volatile(&self) -> bool {
        !self.volatile.is_empty()
    }

    /// The entry of `volatile` that the result of `read` may depend on, and its place.
    pub fn volatile_entry(&self, read: &Read) -> Option<(&str, &Place)> {
        let name = match self.volatile.get(read.input)?.as_ref()? {
            Volatility::Named(name) => name,
            Volatility::Holds(name) if reads_parts(read.usage) => name,
            Volatility::Holds(_) => return None,
        };
        Some((&name.text, &name.place))
    }

    /// Whether only a part of `input` is volatile.
    pub(crate) fn holds_volatile(&self, input: usize) -> bool {
        matches!(self.volatile.get(input), Some(Some(Volatility::Holds(_))))
    }
}

/// The first entry that names a part of the input at `path`.
fn entry_within(path: &str, by_path: &BTreeMap<String, &Name>) -> Option<Name> {
    let start = format!("{path}.");
    let (first, &name) = by_path.range(start.clone()..).next()?;
    first.starts_with(&start).then(|| name.clone())
}

/// Whether a use of a whole value may show what its fields are, as its `Display` may.
fn reads_parts(usage: Usage) -> bool {
    !matches!(
        usage,
        Usage::Truth | Usage::Presence | Usage::Length | Usage::Items
    )
}

/// `tools.state` for `tools[].state()` and `tools[0].state`. A method is taken for the field of its
/// name, as it may well give that, and a position for every item, as a loop would reach it too.
fn bare(path: &str) -> String {
    let is_name = |piece: &&str| !piece.chars().all(|c| c.is_ascii_digit());
    let pieces = path.trim().split(['.', '[', ']', '(', ')']);
    Vec::from_iter(pieces.filter(is_name)).join(".")
}
