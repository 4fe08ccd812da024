//! Lints on finished blocks.

use super::Sample::File;
use super::{ANY_RULE, Check, Class, Family, Lint, rule};
use crate::config::RootKind;
use crate::diagnostic::{Diagnostic, Place};
use crate::discover::{Layout, Selection};
use crate::outcome::Explorer;
use crate::select::Bundle;
use crate::sort;

pub(super) static FAMILY: Family = Family {
    lints: &[&NO_RULES, &OVER_BUDGET],
    checks: &[Check::Bundle(check)],
};

static NO_RULES: Lint = Lint {
    name: "no-rules",
    class: Class::Fatal,
    finds: "No block has any text, and no other error says why.",
    why: "the model would be told nothing",
    help: "write a rule in a Markdown file in `__global__/`, or in a mode's folder; for a folder of \
           prompts, put `layout = \"files\"` in `rules.toml`",
    wrong: &[File("rules/__global__/.gitkeep", "")],
    right: &[rule(ANY_RULE)],
};

/// `problems` have their final levels, as only an error can stand in for this one.
pub(super) fn check_for_text(layout: &Layout, bundle: &Bundle, problems: &mut Vec<Diagnostic>) {
    let has_text = bundle.selections().any(|it| it.parts().next().is_some());
    if has_text || problems.iter().any(Diagnostic::is_error) {
        return;
    }
    let place = Place::Path(layout.root.clone());
    problems.extend(match layout.kind {
        RootKind::Folder if bundle.separate_prompts => Some(NO_RULES.at(place, "this folder holds no prompts").with_help("write one in a Markdown file")),
        RootKind::Folder => Some(NO_RULES.at(place, "this folder holds no rules")),
        RootKind::NamedDirectives => Some(NO_RULES.at(place, "this config assigns no directive that has text").with_help(
            "add `directives = [\"…\"]` under `[sandbox_universal]`, a workspace, or a profile that a workspace uses",
        )),
        // An empty list is a choice, and the base for directives that are added at run time.
        RootKind::DirectiveList => None,
    });
}

static OVER_BUDGET: Lint = Lint {
    name: "over-budget",
    class: Class::Error,
    finds: "A block, or the largest outcome of its templates, is longer than its `max-bytes`. It is only a \
            warning if that takes several items of a list, or a value that is not empty, unless \
            `[lints]` denies it.",
    why: "every request pays for the whole block, and nothing is ever cut to fit",
    help: "shorten or remove rules, or raise `max-bytes`",
    wrong: &[
        File("rules/rules.toml", "max-bytes = 64\n"),
        rule("1. Whenever you give any figure at all, do make sure to cite its source.\n"),
    ],
    right: &[File("rules/rules.toml", "max-bytes = 64\n"), rule(ANY_RULE)],
};

const LARGEST_SHOWN: usize = 3;

fn check(bundle: &Bundle, problems: &mut Vec<Diagnostic>) {
    if bundle.selections().all(|it| it.max_bytes.is_none()) {
        return;
    }
    let mut explorer = Explorer::new(bundle);
    for selection in bundle.sendable().filter(|it| it.max_bytes.is_some()) {
        let mut templates = selection.parts().map(|it| bundle.templates.of(it.rule));
        if templates.clone().any(|it| it.has_faults) {
            continue;
        }
        let largest = explorer.largest(selection, selection.max_bytes);
        let is_wide = largest.is_none() && templates.any(|it| !it.is_verbatim);
        let Some(size) =
            largest.or_else(|| is_wide.then(|| explorer.widest(selection, selection.max_bytes))?)
        else {
            continue;
        };
        let parts = size
            .parts
            .iter()
            .map(String::len)
            .zip(selection.parts().map(|it| &*it.path));
        let mut problem = over_budget(selection, size.bytes, parts.filter(|it| it.0 > 0).collect());
        problem.is_tentative = is_wide || size.inputs.is_none();
        *problem.message.to_mut() += &match size.inputs {
            Some(inputs) if is_wide => format!(
                ", once all that its values and loops can bring is sent{}",
                inputs.clause()
            ),
            Some(inputs) => inputs.clause(),
            None => ", at most: too many of its inputs depend on each other to tell".to_owned(),
        };
        problems.push(problem);
    }
}

/// `parts` are the sizes and paths of the block's rules.
fn over_budget(selection: &Selection, length: usize, mut parts: Vec<(usize, &str)>) -> Diagnostic {
    let budget = selection.max_bytes.unwrap_or_default();
    let subject = selection
        .mode
        .as_ref()
        .map_or("the global block".to_owned(), |mode| {
            format!("the block of the mode `{mode}`")
        });
    let message = format!(
        "{subject} has {length} bytes, {} over its budget of {budget}",
        length - budget
    );
    sort::by(&mut parts, |(a, _), (b, _)| b.cmp(a));
    parts.truncate(LARGEST_SHOWN);
    let sizes = Vec::from_iter(
        parts
            .iter()
            .map(|(bytes, path)| format!("`{path}` ({bytes} bytes)")),
    );
    let help = format!("{}; the largest: {}", OVER_BUDGET.help, sizes.join(", "));
    OVER_BUDGET
        .at(selection.place.clone(), message)
        .with_help(help)
}
