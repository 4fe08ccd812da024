//! A Markdown link to a file that is not there.

use warren_rules_compiler::lints::Sample::File;
use warren_rules_compiler::lints::{Class, Lint, rule};
use warren_rules_compiler::{Diagnostic, relative_links};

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
    let rules = &review.bundle.rules;
    if rules.iter().all(|rule| rule.dead_links.is_empty()) {
        return;
    }
    for file in review.files() {
        // A link is seen only once something ends it.
        let text = file.text().to_owned() + "\n";
        for (start, path) in relative_links(&text) {
            let span = start..start + path.len();
            let dead = &rules[file.version.origin(&span).rule].dead_links;
            if dead.binary_search_by_key(&path, |link| link).is_ok() && !file.is_code(start) {
                found.extend(file.hint(&DEAD_LINK, &span, "this link leads to no file"));
            }
        }
    }
}
