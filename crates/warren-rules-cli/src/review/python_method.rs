//! A call of one of Python's methods, where only the compiler of Rust knows the value's type.

use warren_rules_compiler::lints::Sample::File;
use warren_rules_compiler::lints::{Class, Lint, Sample};
use warren_rules_compiler::template::{Input, Inputs, Read, Step, each_read};
use warren_rules_compiler::{Diagnostic, method_help};

use super::subject::Review;

const FILES: Sample = File("rules/rules.toml", "layout = \"files\"\ntemplates = true\n");

pub(super) static PYTHON_METHOD: Lint = Lint {
    name: "python-method",
    class: Class::Review,
    finds: "An input that is not declared has a call such as `.strip()`, `.lower()` or `.upper()`.",
    why: "a call is that of a Rust method, and Rust's strings have none of this name",
    help: "compute it in Rust; if the method is your own, allow this lint",
    wrong: &[
        FILES,
        File("rules/task.md", "Work on {{ task.strip() }}.\n"),
    ],
    right: &[FILES, File("rules/task.md", "Work on {{ task | trim }}.\n")],
};

/// Python's methods on text that no type of Rust's library has, and that few of a user's would.
const ONLY_PYTHONS: [&str; 7] = [
    "strip",
    "lstrip",
    "rstrip",
    "lower",
    "upper",
    "capitalize",
    "splitlines",
];

pub(super) fn find(review: &Review, found: &mut Vec<Diagnostic>) {
    let bundle = review.bundle;
    let inputs = &bundle.templates.inputs;
    for (rule, template) in bundle.templates.with_tags() {
        if bundle.rules[rule].allows(&PYTHON_METHOD) {
            continue;
        }
        each_read(&template.nodes, &mut |read| {
            for stop in inputs.way_to(read.input) {
                found.extend(python_call(inputs, &inputs[stop], read));
            }
        });
    }
}

/// The finding, if `input` is what one of those methods returns.
fn python_call(inputs: &Inputs, input: &Input, read: &Read) -> Option<Diagnostic> {
    let Step::Method(name) = &input.step else {
        return None;
    };
    if input.parent == Inputs::WHOLE || !ONLY_PYTHONS.contains(&&**name) {
        return None;
    }
    let message = format!("`{name}` is a method of Python's");
    let problem = PYTHON_METHOD.at(read.place.clone(), message);
    let Some(help) = method_help(&inputs[input.parent].label, name) else {
        return Some(problem);
    };
    Some(
        problem
            .with_help(help)
            .and_help("if the method is your own, allow this lint"),
    )
}
