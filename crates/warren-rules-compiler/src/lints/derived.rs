//! The checks that need to know the struct that derives `Render`.

use std::collections::HashSet;

use super::outcomes::key;
use super::{Markdown, templates_off, unfilled_placeholder};
use crate::diagnostic::Diagnostic;
use crate::discover::{Plan, Selection};
use crate::select::Bundle;

/// What is wrong with `selection` as the text of a struct with `fields`, each at its level.
///
/// The root's own diagnostics may have the same lint at the same place, at most as serious.
pub fn check_derive(
    plan: &Plan,
    bundle: &Bundle,
    selection: &Selection,
    fields: &[&str],
) -> Vec<Diagnostic> {
    let mut problems = Vec::new();
    for part in selection.parts() {
        let rule = &bundle.rules[part.rule];
        let mut found = Vec::new();
        if let Some(file) = Markdown::of(rule, Some(part.rule), bundle, &plan.settings) {
            templates_off::check_derived(&file, fields, &mut found);
        }
        if !bundle.templates.of(part.rule).has_lost_shape {
            unfilled_placeholder::check_fields(bundle, part.rule, fields, &mut found);
        }
        found.retain(|problem| !rule.allows(problem.lint));
        problems.append(&mut found);
    }
    // A file that several others include has its mistakes told once.
    let mut told = HashSet::new();
    problems.retain(|problem| told.insert(key(problem)));
    plan.settings.levels.apply(&mut problems);
    problems
}
