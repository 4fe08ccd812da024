//! A pattern of `exclude` that leaves nothing out.

use std::path::is_separator;

use super::Sample::File;
use super::sent_files::steps;
use super::{ANY_RULE, Check, Class, Family, Lint, rule};
use crate::config::pattern::Pattern;
use crate::diagnostic::Diagnostic;
use crate::discover::{Layout, Observation, Plan};

pub(super) static FAMILY: Family = Family {
    lints: &[&UNUSED_EXCLUDE],
    checks: &[Check::Plan(check)],
};

static UNUSED_EXCLUDE: Lint = Lint {
    name: "unused-exclude",
    class: Class::Error,
    finds: "A pattern of `exclude` matches nothing in the root or, under a mode, nothing that the mode would get. \
            It is an error if the pattern nearly matches a rule that is sent, and otherwise only a warning.",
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

fn check(plan: &Plan, layout: &Layout, found: &mut Vec<Diagnostic>) {
    for observation in &plan.observations {
        if let Observation::IdlePattern { pattern, mode } = observation {
            let mut message = match mode {
                Some(mode) => format!("this pattern matches no rule of the mode `{mode}`"),
                None => "this pattern matches nothing".to_owned(),
            };
            let near = nearly_matched(pattern, mode.as_deref(), layout);
            if let Some(path) = near {
                message += &format!(", so `{path}` is still sent");
            }
            let problem = UNUSED_EXCLUDE.at(pattern.name.place.clone(), message);
            found.push(problem.error_only_if(near.is_some()));
        }
    }
}

/// A file or folder that `pattern` seems meant for, in the block of `mode` or else in any block.
fn nearly_matched<'a>(
    pattern: &Pattern,
    mode: Option<&str>,
    layout: &'a Layout,
) -> Option<&'a str> {
    let root = layout
        .root
        .rsplit(is_separator)
        .find(|name| !name.is_empty());
    let parts = match mode {
        Some(mode) => {
            let block = layout.modes.iter().find(|block| block.name() == mode)?;
            Vec::from_iter(block.parts())
        }
        None => {
            let own = layout.modes.iter().flat_map(|block| &block.own);
            Vec::from_iter(layout.global.parts().chain(own))
        }
    };
    let mut paths = parts.into_iter().flat_map(|part| steps(&part.path));
    paths.find(|path| pattern.nearly_matches(path, root.unwrap_or_default()))
}
