//! A table or key of an application's config that nearly matches one of ours.

use super::Sample::File;
use super::{ANY_RULE, Check, Class, Family, Lint};
use crate::config::near_miss::NearMiss;
use crate::diagnostic::Diagnostic;
use crate::discover::{Layout, Observation, Plan};

pub(super) static FAMILY: Family = Family {
    lints: &[&IGNORED_KEY],
    checks: &[Check::Plan(check)],
};

static IGNORED_KEY: Lint = Lint {
    name: "ignored-key",
    class: Class::Error,
    finds: "A config has directives under a table or key that nearly matches ours: in another case, with a \
            dash, misspelt, or under a name with a dot that is not in quotes.",
    why: "keys that are not spelt as ours are left to the application, so the model goes without these directives",
    help: "spell it as the manual does",
    wrong: &[
        File(
            "config.toml",
            "[sandbox_universal]\ndirectives = [\"base\"]\n\n[workspaces.eu.prod]\ndirectives = [\"base\"]\n",
        ),
        File("directives/base.md", ANY_RULE),
    ],
    right: &[
        File(
            "config.toml",
            "[sandbox_universal]\ndirectives = [\"base\"]\n\n[workspaces.\"eu.prod\"]\ndirectives = [\"base\"]\n",
        ),
        File("directives/base.md", ANY_RULE),
    ],
};

fn check(plan: &Plan, _: &Layout, found: &mut Vec<Diagnostic>) {
    for observation in &plan.observations {
        if let Observation::NearMiss(NearMiss { name, meant }) = observation {
            let message = format!("`{}` has no effect as it is written", name.text);
            let problem = IGNORED_KEY.at(name.place.clone(), message);
            found.push(problem.with_help(format!("did you mean `{meant}`?")));
        }
    }
}
