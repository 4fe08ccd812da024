//! The lints that only `warren-rules check` runs, as they would slow every build.
//!
//! A build knows only their names, from the compiler's `lints::COMMAND_LINTS`.

mod changing_date;
mod conflict;
mod dead_link;
mod links;
mod possible_text;
mod python_method;
mod repeats;
mod shape;
mod subject;
mod together;
mod vague_rule;

use std::collections::HashSet;
use std::path::Path;

use warren_rules_compiler::lints::{Class, Lint};
use warren_rules_compiler::{Compilation, Diagnostic, Place};

pub(crate) use conflict::CONFLICT;
pub(crate) use possible_text::PossibleText;
use subject::Review;
pub(crate) use together::inputs_for_both;

/// One pass, and the lints that it reports.
struct Check {
    lints: &'static [&'static Lint],
    find: fn(&Review, &mut Vec<Diagnostic>),
}

/// In the order of the reference.
static CHECKS: &[Check] = &[
    Check {
        lints: &[&CONFLICT],
        find: conflict::find,
    },
    Check {
        lints: &[&python_method::PYTHON_METHOD],
        find: python_method::find,
    },
    Check {
        lints: &[&shape::UNGROUPED_RULES, &shape::UNNUMBERED_LIST],
        find: shape::find,
    },
    Check {
        lints: &[&vague_rule::VAGUE_RULE],
        find: vague_rule::find,
    },
    Check {
        lints: &[&repeats::DUPLICATE_RULE, &repeats::RULE_IN_EVERY_MODE],
        find: repeats::find,
    },
    Check {
        lints: &[&changing_date::CHANGING_DATE],
        find: changing_date::find,
    },
    Check {
        lints: &[&dead_link::DEAD_LINK],
        find: dead_link::find,
    },
];

pub(crate) fn lints() -> impl Iterator<Item = &'static Lint> {
    CHECKS.iter().flat_map(|check| check.lints).copied()
}

/// Adds the findings of the lints that the root does not allow. Advice must be asked for.
/// `base` is the folder that the rules' paths start from, if they were read from the disk.
pub(crate) fn add_findings(compilation: &mut Compilation, base: Option<&Path>, with_advice: bool) {
    let Some(bundle) = &compilation.bundle else {
        return;
    };
    let is_on = |lint: &&'static Lint| {
        let is_asked_for = with_advice || lint.class != Class::Advice;
        is_asked_for && compilation.levels.of(lint).is_some()
    };
    let versions = PossibleText::all(bundle);
    let review = Review::new(bundle, base, &versions);
    let mut found = Vec::new();
    for check in CHECKS {
        if check.lints.iter().any(is_on) {
            (check.find)(&review, &mut found);
        }
    }
    if versions.iter().any(|version| version.draft.is_some()) {
        drop_repeats(&mut found);
    }
    compilation.add(found);
}

/// Several outcomes of a template hold the same line.
fn drop_repeats(found: &mut Vec<Diagnostic>) {
    let key = |place: &Place| (place.path().to_owned(), place.order().2);
    let mut told = HashSet::new();
    found.retain(|problem| {
        let related = problem.related.as_ref().map(|related| key(&related.0));
        told.insert((problem.lint.name, key(&problem.place), related))
    });
}
