//! Finds the values that the compiled prompt prints, and that an override no longer does.

use std::collections::BTreeMap;

use warren_rules_compiler::template::{Node, Origin, Read, visit};
use warren_rules_compiler::{BlockTree, Diagnostic, Place, lints};

use crate::layer::Layer;
use crate::lints::DROPPED_VALUE;
use crate::version::Version;

/// So many names stand in one message.
const MOST_NAMED: usize = 8;

/// The checks on one block.
pub(crate) struct Dropped<'a> {
    pub(crate) layer: &'a Layer<'a>,
    pub(crate) overridden: &'a Version<'a>,
    /// The paths of the block's files that are overridden. There is at least one.
    pub(crate) changed: &'a [String],
}

impl Dropped<'_> {
    pub(crate) fn problems(&self, compiled: &BlockTree, overridden: &BlockTree) -> Vec<Diagnostic> {
        let mut lost = printed(compiled);
        for path in printed(overridden).keys() {
            lost.remove(path);
        }
        let mut problems = Vec::new();
        let mut names_by_file = BTreeMap::<&str, Vec<String>>::new();
        for (path, read) in &lost {
            let as_written = &compiled.bundle.templates.inputs[read.input].label;
            let name = path.replace("[]", "");
            match self.in_single_braces(overridden, as_written) {
                Some(problem) => problems.push(problem),
                None => names_by_file
                    .entry(self.culprit(read))
                    .or_default()
                    .push(format!("`{name}`")),
            }
        }
        for (path, mut names) in names_by_file {
            let is_allowed = self
                .overridden
                .rule_at(path)
                .is_some_and(|rule| rule.allows(&DROPPED_VALUE));
            if is_allowed {
                continue;
            }
            if names.len() > MOST_NAMED {
                let more = names.len() - MOST_NAMED;
                names.truncate(MOST_NAMED);
                names.push(format!("and {more} more"));
            }
            let message = format!(
                "this no longer sends {}, which the compiled prompt prints",
                names.join(", ")
            );
            let place = Place::Path(self.layer.shown(path).unwrap_or_default());
            problems.push(DROPPED_VALUE.at(place, message));
        }
        problems
    }

    /// The override of the file that has `read`, or else the first one.
    fn culprit(&self, read: &Read) -> &str {
        let path = self.layer.root.path_within(read.place.path());
        let own = self
            .changed
            .iter()
            .find(|changed| Some(changed.as_str()) == path);
        own.unwrap_or(&self.changed[0])
    }

    /// The problem of `{name}` in an override's text, which is how `format!` and Python spell it.
    fn in_single_braces(&self, tree: &BlockTree, name: &str) -> Option<Diagnostic> {
        let lint = lints::named("unfilled-placeholder")?;
        let mut found = None;
        for (_, nodes) in &tree.files {
            visit(nodes, &mut |node| {
                if let Node::Text(origin) = node
                    && found.is_none()
                    && self.overridden.paths[origin.rule]
                        .iter()
                        .any(|path| self.layer.has_changed(path))
                    && !tree.bundle.rules[origin.rule].allows(lint)
                {
                    found = braced(tree.bundle.text(origin), origin, name);
                }
            });
        }
        let message = format!("`{{{name}}}` is sent as it stands, and not the value of `{name}`");
        let problem = lint.at(tree.bundle.place(&found?), message);
        Some(problem.with_help(format!("write `{{{{ {name} }}}}`")))
    }
}

/// A read of each input that has a share in a printed value, by the input's path.
fn printed<'t>(tree: &'t BlockTree) -> BTreeMap<String, &'t Read> {
    let inputs = &tree.bundle.templates.inputs;
    let mut printed = BTreeMap::new();
    for (_, nodes) in &tree.files {
        visit(nodes, &mut |node| {
            let Node::Print(_, value) = node else {
                return;
            };
            value.each_read(&mut |read| {
                if !inputs[read.input].step.is_built_in() {
                    // To join a list sends what a loop over it does.
                    let path = inputs.path(read.input);
                    printed
                        .entry(path.trim_end_matches("[]").to_owned())
                        .or_insert(read);
                }
            });
        });
    }
    printed
}

/// Where `text`, which stands at `origin`, first has `name` between single braces.
fn braced(text: &str, origin: &Origin, name: &str) -> Option<Origin> {
    for (start, _) in text.match_indices(name) {
        let before = text[..start].trim_end_matches(' ').strip_suffix('{');
        let after = text[start + name.len()..]
            .trim_start_matches(' ')
            .strip_prefix('}');
        // Double braces in fixed text stand in `{% raw %}`, and are meant.
        if let (Some(before), Some(after)) = (before, after)
            && !before.ends_with('{')
        {
            let span = origin.span.start + before.len()..origin.span.end - after.len();
            return Some(Origin {
                rule: origin.rule,
                span,
            });
        }
    }
    None
}
