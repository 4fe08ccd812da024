//! Proves that what stands before a cache boundary is the same in every request.

use std::collections::HashSet;

use super::Sample::File;
use super::outcomes::{Key, key};
use super::{Check, Class, Family, Lint, Sample, rule};
use crate::diagnostic::{Diagnostic, Place};
use crate::fatal::disk::OVER_LIMIT;
use crate::limits;
use crate::render::BlockTree;
use crate::select::Bundle;
use crate::template::{Read, Usage};

pub(super) static FAMILY: Family = Family {
    lints: &[&VOLATILE_BEFORE_BOUNDARY],
    checks: &[Check::Bundle(check)],
};

/// So many are told of one block, as the way to each takes a search.
const MOST_TOLD: usize = 20;

const NOW: Sample = File(
    "rules/rules.toml",
    "templates = true\nvolatile = [\"now\"]\n\n[inputs]\nnow = \"text\"\n",
);

static VOLATILE_BEFORE_BOUNDARY: Lint = Lint {
    name: "volatile-before-boundary",
    class: Class::Fatal,
    finds: "An input that `volatile` names, or a part of one, is printed or tested before the last \
            `{% cache_boundary %}` of a block. It counts in an include, a macro and a nested prompt too, \
            and so does printing a whole record that holds such an input.",
    why: "the provider caches all up to the boundary, and one byte that differs makes each request miss that cache",
    help: "move this after the boundary, or move the boundary before this",
    wrong: &[
        NOW,
        rule("- It is {{ now }}.\n- Be brief.\n{% cache_boundary %}\n"),
    ],
    right: &[
        NOW,
        rule("- Be brief.\n{% cache_boundary %}\n- It is {{ now }}.\n"),
    ],
};

fn check(bundle: &Bundle, found: &mut Vec<Diagnostic>) {
    let mut templates = bundle.templates.with_tags();
    if !templates.any(|(_, template)| template.has_boundary) {
        return;
    }
    // A file that several blocks hold has its mistakes told once.
    let mut told = HashSet::<Key>::new();
    for selection in bundle.sendable() {
        let mut parts = selection.parts();
        if !parts.any(|part| bundle.templates.of(part.rule).has_boundary) {
            continue;
        }
        for problem in problems_of(&bundle.tree(selection)) {
            if told.insert(key(&problem)) {
                found.push(problem);
            }
        }
    }
}

fn problems_of(tree: &BlockTree) -> Vec<Diagnostic> {
    let bundle = tree.bundle;
    let mut problems = Vec::new();
    if let Some(surplus) = tree.boundaries().get(limits::BOUNDARIES) {
        let message = "this is the fifth cache boundary of its block";
        let problem = OVER_LIMIT.at(bundle.place(surplus), message);
        problems.push(problem.with_help("keep at most four, which is what Anthropic allows"));
    }
    // Of a volatile list, the loop is told, and not each use of its items too.
    let mut told_inputs = HashSet::new();
    for node in tree.stable_nodes() {
        node.each_expr(&mut |expr| {
            expr.each_read(&mut |read| {
                let way = bundle.templates.inputs.way_to(read.input);
                if let Some((name, entry)) = bundle.templates.volatile_entry(read)
                    && problems.len() < MOST_TOLD
                    && !way.iter().any(|input| told_inputs.contains(input))
                {
                    problems.push(volatile_read(tree, read, name, entry));
                    if !bundle.templates.holds_volatile(read.input) {
                        told_inputs.insert(read.input);
                    }
                }
            });
        });
    }
    problems
}

/// The error for `read`, which depends on the input `name`. `entry` is where `volatile` has that.
fn volatile_read(tree: &BlockTree, read: &Read, name: &str, entry: &Place) -> Diagnostic {
    let templates = &tree.bundle.templates;
    let message = if templates.holds_volatile(read.input) {
        let whole = templates.inputs.path(read.input);
        format!(
            "`{whole}` holds the volatile `{name}`, and is read as a whole before the cache boundary"
        )
    } else {
        let used = participle(read.usage);
        format!("`{name}` is volatile, and is {used} before the cache boundary")
    };
    before_boundary(tree, read, message).and_help(&format!(
        "if `{name}` stays the same from one request to the next, take it out of `volatile` at {}",
        entry.location()
    ))
}

fn participle(usage: Usage) -> &'static str {
    match usage {
        Usage::Truth | Usage::Presence => "tested",
        Usage::Items => "looped over",
        _ => "read",
    }
}

/// The error for `read`, a use in `tree` of a value that turns out to be a volatile prompt.
pub fn volatile_prompt(tree: &BlockTree, read: &Read) -> Diagnostic {
    let name = tree.bundle.templates.inputs.path(read.input);
    let message = format!(
        "`{name}` is a prompt that reads a volatile input, and is printed before the cache boundary"
    );
    before_boundary(tree, read, message)
}

/// Points at `read` and at the last boundary, and says how the one comes to stand before the other.
fn before_boundary(tree: &BlockTree, read: &Read, message: String) -> Diagnostic {
    let bundle = tree.bundle;
    let mut problem = VOLATILE_BEFORE_BOUNDARY.at(read.place.clone(), message);
    if let Some(last) = tree.boundaries().pop() {
        problem = problem.with_related(bundle.place(last), "all before this is cached");
    }
    for include in tree.includes_around(read) {
        let tag = bundle.place(&include.tag).location();
        problem = problem.and_help(&match &include.called {
            Some(called) => format!(
                "it gets there through the macro `{}`, called at {tag}",
                called.name
            ),
            None => format!("it gets there through the include at {tag}"),
        });
    }
    problem
}
