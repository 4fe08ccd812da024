//! A pattern of `exclude` that leaves nothing out.

use super::Sample::File;
use super::{ANY_RULE, Check, Class, Family, Lint, rule};
use crate::diagnostic::Diagnostic;
use crate::discover::{Layout, Observation, Plan};

pub(super) static FAMILY: Family = Family {
    lints: &[&UNUSED_EXCLUDE],
    checks: &[Check::Plan(check)],
};

static UNUSED_EXCLUDE: Lint = Lint {
    name: "unused-exclude",
    class: Class::Warning,
    finds: "A pattern of `exclude` matches nothing in the root or, under a mode, nothing that the mode would get.",
    why: "if it is mistyped, or its file was renamed, the model gets what it was meant to keep out",
    help: "correct or remove it; a pattern with a `/` in it counts from the root unless it starts with \
           `**/`, and only `*`, `?` and `**` stand for other text",
    wrong: &[
        File("rules/rules.toml", "exclude = [\"drafts/**\"]\n"),
        rule(ANY_RULE),
        File("rules/__global__/drafts/tone.md", "1. Make jokes.\n"),
    ],
    right: &[
        File("rules/rules.toml", "exclude = [\"**/drafts/**\"]\n"),
        rule(ANY_RULE),
        File("rules/__global__/drafts/tone.md", "1. Make jokes.\n"),
    ],
};

fn check(plan: &Plan, _: &Layout, found: &mut Vec<Diagnostic>) {
    for observation in &plan.observations {
        if let Observation::IdlePattern { pattern, mode } = observation {
            let message = match mode {
                Some(mode) => format!("this pattern matches no rule of the mode `{mode}`"),
                None => "this pattern matches nothing".to_owned(),
            };
            found.push(UNUSED_EXCLUDE.at(pattern.place.clone(), message));
        }
    }
}
