//! A Markdown link to a file that is not there.

use warren_rules_compiler::lints::Sample::File;
use warren_rules_compiler::lints::{Class, Lint, rule};
use warren_rules_compiler::{Diagnostic, RootKind};

use super::links::{dead_targets, relative_links};
use super::subject::Review;

pub(super) static DEAD_LINK: Lint = Lint {
    name: "dead-link",
    class: Class::Advice,
    finds: "Outside code, a relative link leads to no file, from the rule's folder or from one above it.",
    why: "the model is pointed at something that nobody can read",
    help: "correct the path, or put what the model must know into the rule",
    wrong: &[rule("1. Follow the [style guide](docs/stlye.md).\n")],
    right: &[
        rule("1. Follow the [style guide](docs/style.md).\n"),
        File("docs/style.md", "Use plain words.\n"),
    ],
};

pub(super) fn find(review: &Review, found: &mut Vec<Diagnostic>) {
    let Some(base) = review.base else {
        return;
    };
    // The items of a list are no files.
    if review.bundle.kind == RootKind::DirectiveList {
        return;
    }
    let mut dead = Vec::new();
    for rule in &review.bundle.rules {
        let file = base.join(&rule.document.path);
        dead.push(dead_targets(&file, &rule.document.text));
    }
    if dead.iter().all(|targets| targets.is_empty()) {
        return;
    }
    for file in review.files() {
        // A link is seen only once something ends it.
        let text = file.text().to_owned() + "\n";
        for (start, path) in relative_links(&text) {
            let span = start..start + path.len();
            let rule = file.version.origin(&span).rule;
            if dead[rule].contains(path) && !file.is_code(start) {
                found.extend(file.hint(&DEAD_LINK, &span, "this link leads to no file"));
            }
        }
    }
}
