//! Lints on finished blocks.

use std::cmp::Reverse;

use super::Sample::File;
use super::{ANY_RULE, Class, Lint, rule};
use crate::plan::{Kind, Layout};
use crate::{Block, Bundle, Diagnostic, Place, Source};

pub(super) static NO_RULES: Lint = Lint {
    name: "no-rules",
    class: Class::Fatal,
    finds: "No block has any text, and no other error says why.",
    why: "the model would be told nothing",
    help: "write a rule in a Markdown file in `__global__/`, or in a mode's folder",
    wrong: &[File("rules/__global__/.gitkeep", "")],
    right: &[rule(ANY_RULE)],
};

/// `problems` have their final levels, as only an error can stand in for this one.
pub(crate) fn check_for_text(layout: &Layout, bundle: &Bundle, problems: &mut Vec<Diagnostic>) {
    let has_text = !bundle.global.text.is_empty()
        || bundle.modes.iter().any(|mode| !mode.block.text.is_empty());
    if has_text || problems.iter().any(Diagnostic::is_error) {
        return;
    }
    let place = Place::Path(layout.root.clone());
    problems.extend(match layout.kind {
        Kind::Folder => Some(NO_RULES.at(place, "this folder holds no rules")),
        Kind::NamedDirectives => Some(NO_RULES.at(place, "this config assigns no directive that has text").with_help(
            "add `directives = [\"…\"]` under `[sandbox_universal]`, a workspace, or a profile that a workspace uses",
        )),
        // An empty list is a choice, and the base for directives that are added at run time.
        Kind::DirectiveList => None,
    });
}

pub(super) static OVER_BUDGET: Lint = Lint {
    name: "over-budget",
    class: Class::Error,
    finds: "A block is longer than its `max-bytes`.",
    why: "every request pays for the whole block, and nothing is ever cut to fit",
    help: "shorten or remove rules, or raise `max-bytes`",
    wrong: &[
        File("rules/rules.toml", "max-bytes = 64\n"),
        rule("1. Whenever you give any figure at all, do make sure to cite its source.\n"),
    ],
    right: &[File("rules/rules.toml", "max-bytes = 64\n"), rule(ANY_RULE)],
};

const LARGEST_SHOWN: usize = 3;

pub(crate) fn check(bundle: &Bundle, problems: &mut Vec<Diagnostic>) {
    let largest_global = largest(bundle.global.sources());
    let mut check = |block: &Block, mode: Option<&str>| {
        let length = block.text.len();
        let Some(budget) = block.max_bytes.filter(|&budget| length > budget) else {
            return;
        };
        let subject = mode.map_or("the global block".to_owned(), |mode| {
            format!("the block of the mode `{mode}`")
        });
        let message = format!(
            "{subject} has {length} bytes, {} over its budget of {budget}",
            length - budget
        );
        let sources = largest(largest_global.iter().copied().chain(&block.own_sources));
        let sizes: Vec<String> = sources
            .iter()
            .map(|it| format!("`{}` ({} bytes)", it.path, it.range.len()))
            .collect();
        let help = format!("{}; the largest: {}", OVER_BUDGET.help, sizes.join(", "));
        problems.push(OVER_BUDGET.at(block.place.clone(), message).with_help(help));
    };
    check(&bundle.global, None);
    for mode in &bundle.modes {
        check(&mode.block, Some(&mode.name));
    }
}

fn largest<'a>(sources: impl Iterator<Item = &'a Source>) -> Vec<&'a Source> {
    let mut sources: Vec<&Source> = sources.collect();
    sources.sort_unstable_by_key(|source| (Reverse(source.range.len()), source.range.start));
    sources.truncate(LARGEST_SHOWN);
    sources
}
