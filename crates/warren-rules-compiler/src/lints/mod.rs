//! The checks, which stand above the stages and read what each gives.
//!
//! A file here holds a lint's text, examples and check, or those of a few lints that share a pass.

mod accidental_comment;
mod blocks;
mod boundaries;
mod calls;
mod characters;
mod commented_rule;
mod content;
mod cut_directive;
mod decomposed_name;
mod derived;
mod file;
mod front_matter_signs;
mod glued_lines;
mod headings;
mod ignored_key;
mod indented_include;
mod layout;
mod leaked_front_matter;
mod leftover_copy;
mod line_marks;
mod lint_names;
mod listed_names;
mod loop_items;
mod markers;
mod misspelt_when;
mod not_a_rule;
mod outcomes;
mod pasted_key;
mod prose;
mod sent_files;
mod skipped_step;
mod stand_ins;
mod stripped_tag;
mod swallowed_text;
mod templates_off;
mod unclear_switch;
mod unclosed;
mod unexpanded_import;
mod unfilled_placeholder;
mod unguarded_choice;
mod unmatched_tag;
mod unpadded_number;
mod unreached;
mod untracked_link;
mod unused_exclude;
mod wrong_code_page;

pub use crate::diagnostic::{ANY_RULE, Class, Lint, Sample, rule};
pub use crate::fatal::disk::untracked_root;
pub use crate::fatal::template::{needs_inputs, unknown_field};
pub use boundaries::volatile_prompt;
pub use derived::check_derive;
pub use lint_names::COMMAND_LINTS;
pub use untracked_link::untracked_link;

use std::collections::HashSet;

use crate::config::settings::Settings;
use crate::diagnostic::Diagnostic;
use crate::discover::{Layout, Plan};
use crate::fatal;
use crate::parallel;
use crate::parse::Rule;
use crate::select::Bundle;
use crate::sort;
use crate::template::Origin;
use file::Markdown;

/// In the order of the reference, within each class.
static FAMILIES: &[&Family] = &[
    &lint_names::FAMILY,
    &layout::FAMILY,
    &unclosed::FAMILY,
    &markers::FAMILY,
    &characters::FAMILY,
    &blocks::FAMILY,
    &boundaries::FAMILY,
    &headings::FAMILY,
    &content::FAMILY,
    &swallowed_text::FAMILY,
    &leaked_front_matter::FAMILY,
    &unclear_switch::FAMILY,
    &pasted_key::FAMILY,
    &stand_ins::FAMILY,
    &leftover_copy::FAMILY,
    &unpadded_number::FAMILY,
    &not_a_rule::FAMILY,
    &decomposed_name::FAMILY,
    &unexpanded_import::FAMILY,
    &wrong_code_page::FAMILY,
    &ignored_key::FAMILY,
    &unused_exclude::FAMILY,
    &untracked_link::FAMILY,
    &unreached::FAMILY,
    &unguarded_choice::FAMILY,
    &accidental_comment::FAMILY,
    &commented_rule::FAMILY,
    &glued_lines::FAMILY,
    &loop_items::FAMILY,
    &skipped_step::FAMILY,
    &unfilled_placeholder::FAMILY,
    &stripped_tag::FAMILY,
    &misspelt_when::FAMILY,
    &indented_include::FAMILY,
    &templates_off::FAMILY,
    &unmatched_tag::FAMILY,
    &cut_directive::FAMILY,
];

/// The settings of an example.
const WITH_SHELL: Sample = Sample::File(
    "rules/rules.toml",
    "templates = true\n\n[inputs]\nshell = \"bool\"\n",
);
const WITH_TEMPLATES: Sample = Sample::File("rules/rules.toml", "templates = true\n");

/// The lints of one file, and what checks them.
struct Family {
    lints: &'static [&'static Lint],
    checks: &'static [Check],
}

/// A check, by what it reads.
enum Check {
    /// What discovery found.
    Plan(fn(&Plan, &Layout, &mut Vec<Diagnostic>)),
    /// Each file that is not switched off, whether or not a block holds it.
    Rule(fn(&Rule, &mut Vec<Diagnostic>)),
    /// Each file of a block.
    File(fn(&Markdown, &mut Vec<Diagnostic>)),
    /// The same, and each constant of the templates.
    Characters(fn(&Markdown, &mut Vec<Diagnostic>)),
    /// Each file of a block or, where that is a template, its outcomes.
    Sent(fn(&Markdown, &mut Vec<Diagnostic>)),
    /// The same, if the file is Markdown.
    Structure(fn(&Markdown, &mut Vec<Diagnostic>)),
    /// The template of each rule of a block, by the rule's index, with its includes in place.
    Template(fn(&Bundle, usize, &mut Vec<Diagnostic>)),
    /// Each item of a YAML list.
    Item(fn(&Markdown, &mut Vec<Diagnostic>)),
    /// The blocks.
    Bundle(fn(&Bundle, &mut Vec<Diagnostic>)),
}

/// Every lint of a build, the most serious first.
pub fn all() -> Vec<&'static Lint> {
    let checked = FAMILIES.iter().flat_map(|family| family.lints);
    let mut all = Vec::from_iter(fatal::ALL.iter().chain(checked).copied());
    sort::by(&mut all, |a, b| a.class.cmp(&b.class));
    all
}

/// The lint of a build that is called `name`.
pub fn named(name: &str) -> Option<&'static Lint> {
    let checked = FAMILIES.iter().flat_map(|family| family.lints);
    fatal::ALL
        .iter()
        .chain(checked)
        .copied()
        .find(|lint| lint.name == name)
}

/// Runs the checks of every build, and gives each of `problems` its level.
pub(crate) fn check(plan: &Plan, layout: &Layout, bundle: &Bundle, problems: &mut Vec<Diagnostic>) {
    let checks = Vec::from_iter(FAMILIES.iter().flat_map(|family| family.checks));
    let indices = Vec::from_iter(0..bundle.rules.len());
    parallel::map(&indices, problems, |&index, problems| {
        let (rule, mut found) = (&bundle.rules[index], Vec::new());
        check_rule(&checks, index, bundle, &plan.settings, &mut found);
        problems.extend(found.into_iter().filter(|it| !rule.allows(it.lint)));
    });
    outcomes::check(&checks, bundle, &plan.settings, problems);
    for check in checks {
        match check {
            Check::Plan(check) => check(plan, layout, problems),
            Check::Bundle(check) => check(bundle, problems),
            Check::Template(check) if plan.settings.templates => {
                check_templates(check, bundle, problems)
            }
            _ => {}
        }
    }
    if plan.settings.lenient_markdown {
        soften_markdown_errors(problems);
    }
    plan.settings.levels.apply(problems);
    blocks::check_for_text(layout, bundle, problems);
}

/// A prompt is sent as its author wrote it, and may well end in an open fence.
fn soften_markdown_errors(problems: &mut [Diagnostic]) {
    let on_markdown = [
        &unclosed::UNCLOSED_FENCE,
        &unclosed::UNCLOSED_COMMENT,
        &markers::HEADING_WITHOUT_SPACE,
        &headings::EMPTY_HEADING,
    ];
    for problem in problems {
        problem.is_tentative |= on_markdown.contains(&problem.lint);
    }
}

fn check_templates(
    check: &dyn Fn(&Bundle, usize, &mut Vec<Diagnostic>),
    bundle: &Bundle,
    problems: &mut Vec<Diagnostic>,
) {
    let (mut found, mut told) = (Vec::new(), HashSet::new());
    for (index, rule) in bundle.rules.iter().enumerate() {
        if !bundle.templates.of(index).has_lost_shape {
            check(bundle, index, &mut found);
        }
        // A file that several others include has its mistakes told once.
        let is_new = |it: &Diagnostic| !rule.allows(it.lint) && told.insert(outcomes::key(it));
        problems.extend(found.drain(..).filter(is_new));
    }
}

/// A finding at `origin`, unless the file that it is in allows it.
fn report_at(
    bundle: &Bundle,
    lint: &'static Lint,
    origin: &Origin,
    message: String,
) -> Option<Diagnostic> {
    (!bundle.rules[origin.rule].allows(lint)).then(|| lint.at(bundle.place(origin), message))
}

fn check_rule(
    checks: &[&Check],
    index: usize,
    bundle: &Bundle,
    settings: &Settings,
    found: &mut Vec<Diagnostic>,
) {
    let rule = &bundle.rules[index];
    let is_whole = rule.item.is_none() && bundle.templates.of(index).is_verbatim;
    let file = Markdown::of(rule, Some(index), bundle, settings);
    for check in checks {
        match (check, &file) {
            (Check::Rule(check), _) => check(rule, found),
            (Check::File(check) | Check::Characters(check), Some(file)) if rule.item.is_none() => {
                check(file, found)
            }
            (Check::Structure(check), Some(file)) if is_whole && rule.is_markdown => {
                check(file, found)
            }
            (Check::Sent(check), Some(file)) if is_whole => check(file, found),
            (Check::Item(check), Some(item)) if rule.item.is_some() => check(item, found),
            _ => {}
        }
    }
}
