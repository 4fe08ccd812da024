//! Which inputs differ from one request to the next.

use std::collections::HashMap;

use super::{Inputs, Read, Templates};
use crate::config::Name;
use crate::diagnostic::{Diagnostic, Place};
use crate::fatal::template::UNKNOWN_VOLATILE;
use crate::sort;
use crate::suggest::Suggester;

impl Templates {
    /// Notes which inputs the `names` of `volatile` cover, and reports each name that covers none.
    pub(super) fn mark_volatile(&mut self, names: &[Name], problems: &mut Vec<Diagnostic>) {
        if names.is_empty() {
            return;
        }
        let mut by_path = HashMap::new();
        for (position, name) in names.iter().enumerate() {
            by_path.insert(bare(&name.text), position);
        }
        let mut paths = Vec::new();
        self.volatile = vec![None; self.inputs.count()];
        // An input stands after its owner.
        for input in Inputs::WHOLE + 1..self.inputs.count() {
            self.volatile[input] = self.volatile[self.inputs[input].parent].clone();
            if self.inputs[input].step.is_built_in() {
                continue;
            }
            let path = bare(&self.inputs.path(input));
            if let Some(&position) = by_path.get(&path) {
                self.volatile[input] = Some(names[position].clone());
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

    /// The entry of `volatile` that covers what `read` reads, and its place.
    pub fn volatile_entry(&self, read: &Read) -> Option<(&str, &Place)> {
        let name = self.volatile.get(read.input)?.as_ref()?;
        Some((&name.text, &name.place))
    }
}

/// `tools.state` for `tools[].state()`. A method is taken for the field of its name, as it may well
/// give that.
fn bare(path: &str) -> String {
    path.trim().replace("[]", "").replace("()", "")
}
