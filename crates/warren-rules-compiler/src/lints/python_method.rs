//! A call of one of Python's methods, where only the compiler of Rust knows the value's type.

use super::Sample::File;
use super::{Class, Family, Lint, Sample};

pub(super) static FAMILY: Family = Family {
    lints: &[&PYTHON_METHOD],
    checks: &[
        #[cfg(feature = "review")]
        super::Check::Review(check::find),
    ],
};

const FILES: Sample = File("rules/rules.toml", "layout = \"files\"\ntemplates = true\n");

static PYTHON_METHOD: Lint = Lint {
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

#[cfg(feature = "review")]
mod check {
    use super::PYTHON_METHOD;
    use crate::diagnostic::Diagnostic;
    use crate::lints::review::Review;
    use crate::syntax::methods::{ONLY_PYTHONS, help};
    use crate::template::{Inputs, Step, each_read};

    pub(super) fn find(review: &Review, found: &mut Vec<Diagnostic>) {
        let (bundle, inputs) = (review.bundle, &review.bundle.templates.inputs);
        let templates = bundle.templates.with_tags();
        for (_, template) in templates.filter(|it| !bundle.rules[it.0].allows(&PYTHON_METHOD)) {
            each_read(&template.nodes, &mut |read| {
                for input in inputs.way_to(read.input).into_iter().map(|it| &inputs[it]) {
                    if let Step::Method(name) = &input.step
                        && input.parent != Inputs::WHOLE
                        && ONLY_PYTHONS.contains(&&**name)
                    {
                        let problem = PYTHON_METHOD.at(
                            read.place.clone(),
                            format!("`{name}` is a method of Python's"),
                        );
                        found.push(match help(&inputs[input.parent].label, name) {
                            Some(help) => problem
                                .with_help(help)
                                .and_help("if the method is your own, allow this lint"),
                            None => problem,
                        });
                    }
                }
            });
        }
    }
}
