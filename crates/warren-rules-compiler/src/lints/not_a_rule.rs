//! Markdown that came with something else, and was never written for a model.

use super::Sample::File;
use super::sent_files::{report, sent_files, split};
use super::{ANY_RULE, Check, Class, Family, Lint, rule};
use crate::diagnostic::{Diagnostic, Place};
use crate::discover::{Layout, Observation, Plan};
use crate::select::Bundle;

pub(super) static FAMILY: Family = Family {
    lints: &[&NOT_A_RULE],
    checks: &[Check::Bundle(check_licences), Check::Plan(check_packages)],
};

static NOT_A_RULE: Lint = Lint {
    name: "not-a-rule",
    class: Class::Warning,
    finds: "A rule file is named `LICENSE`, `LICENCE` or `COPYING`, in capitals, or a folder `node_modules`. \
            In any other case, `license.md` is a rule about licences.",
    why: "the model is sent every Markdown file, whoever it was written for",
    help: "move it out of the rules folder, or name it in `exclude` in `rules.toml`",
    wrong: &[
        rule(ANY_RULE),
        File("rules/__global__/LICENSE.md", "MIT License\n"),
    ],
    right: &[rule(ANY_RULE), File("LICENSE.md", "MIT License\n")],
};

fn check_licences(bundle: &Bundle, found: &mut Vec<Diagnostic>) {
    for part in sent_files(bundle).filter(|it| it.path.contains('C')) {
        let (folder, name) = split(&part.path);
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        // As in `LICENSE-MIT.md`.
        let is_licence = matches!(
            stem.split('-').next(),
            Some("LICENSE" | "LICENCE" | "COPYING")
        ) && !stem.contains(char::is_lowercase);
        if is_licence && !folder.contains("node_modules/") {
            let message = "this licence is sent as a rule".to_owned();
            found.extend(report(bundle, (part, &part.path), &NOT_A_RULE, message));
        }
    }
}

fn check_packages(plan: &Plan, _: &Layout, found: &mut Vec<Diagnostic>) {
    for observation in &plan.observations {
        if let Observation::Packages(path) = observation {
            let message = "the Markdown of these packages is sent as rules";
            found.push(NOT_A_RULE.at(Place::Path(path.clone()), message));
        }
    }
}
