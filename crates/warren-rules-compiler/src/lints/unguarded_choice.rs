//! A prompt that names a tool which may be switched off.

use std::collections::HashSet;

use super::Sample::File;
use super::calls::{Calls, with_call};
use super::file::code_from;
use super::listed_names::ListedNames;
use super::{Check, Class, Family, Lint, Sample, report_at, rule};
use crate::diagnostic::Diagnostic;
use crate::outcome::{Explorer, List, Mention};
use crate::select::Bundle;
use crate::template::{Node, Origin};

pub(super) static FAMILY: Family = Family {
    lints: &[&UNGUARDED_CHOICE],
    checks: &[Check::Bundle(check)],
};

const TOOLS: Sample = File(
    "rules/rules.toml",
    "templates = true\n\n[inputs]\ntools = [[\"search\", \"edit\"]]\n",
);

static UNGUARDED_CHOICE: Lint = Lint {
    name: "unguarded-choice",
    class: Class::Warning,
    finds: "A code span is a value of a list of choices, or a call such as `search(…)`, and the conditions \
            around it do not prove that the list holds that value. A mode named after the value may name it. \
            If a list is not declared, its values are the names that the prompt tests it for, as in `\"search\" in tools`.",
    why: "the model may be told to use a tool that it does not have",
    help: "put it under a test that the list holds it",
    wrong: &[
        TOOLS,
        rule("{% if \"edit\" in tools %}\n1. Call `search` before `edit`.\n{% endif %}\n"),
    ],
    right: &[
        TOOLS,
        rule(
            "{% if \"edit\" in tools and \"search\" in tools %}\n1. Call `search` before `edit`.\n{% endif %}\n",
        ),
    ],
};

fn check(bundle: &Bundle, found: &mut Vec<Diagnostic>) {
    let names = ListedNames::of(bundle);
    if names.is_empty() {
        return;
    }
    // A tool's own description is sent only with the tool.
    let mut described = vec![""; bundle.rules.len()];
    for mode in bundle.modes.iter().filter(|_| bundle.separate_prompts) {
        if let Some(part) = mode.own.last() {
            described[part.rule] = mode.name().rsplit('/').next().unwrap_or_default();
        }
    }
    let mut explorer = Explorer::new(bundle);
    let mut told = HashSet::new();
    for (index, rule) in bundle.rules.iter().enumerate() {
        if bundle.templates.of(index).has_faults || rule.allows(&UNGUARDED_CHOICE) {
            continue;
        }
        let calls = Calls::of(&bundle.templates.of(index).nodes);
        for mention in explorer.unguarded(index, &|node| mentions(bundle, &names, index, node)) {
            let value = mention.value;
            let origin = origin_of(&mention);
            if value == described[index] || !told.insert((origin.rule, origin.span.start, value)) {
                continue;
            }
            let list = match mention.lists[0] {
                List::Declared(slot) => bundle.templates.schema.path(slot),
                List::Open(input) => bundle.templates.inputs.path(input),
            };
            let message = format!("`{list}` may lack `{value}` here");
            found.extend(
                report_at(bundle, &UNGUARDED_CHOICE, &origin, message).map(|problem| {
                    let problem = with_call(problem, bundle, calls.around(mention.node));
                    problem.with_help(format!(
                        "put this between `{{% if \"{value}\" in {list} %}}` and `{{% endif %}}`"
                    ))
                    .and_help("if the text does not ask the model to use it, drop the backticks")
                }),
            );
        }
    }
}

fn origin_of(mention: &Mention) -> Origin {
    let mut origin = mention.node.origin().cloned().unwrap_or_default();
    if let Node::Text(_) = mention.node {
        let start = origin.span.start + mention.offset;
        origin.span = start..start + mention.value.len();
    }
    origin
}

/// Whether the tag at `origin` is all of a code span, or the name in one such as `` `search(query)` ``.
fn is_in_backticks(bundle: &Bundle, origin: &Origin) -> bool {
    let text = bundle.rules[origin.rule].text();
    let before = &text[..origin.span.start];
    before.ends_with('`')
        && !before.ends_with("```")
        && text[origin.span.end..].starts_with(['`', '('])
}

/// The mentions in `node`, which is part of the template of `rule`.
fn mentions<'a>(
    bundle: &'a Bundle,
    names: &ListedNames,
    rule: usize,
    node: &'a Node,
) -> Vec<Mention<'a>> {
    let text = match node {
        Node::Text(origin) => bundle.text(origin),
        Node::Constant(origin, text) if is_in_backticks(bundle, origin) => {
            let lists = names.lists(text, rule);
            let mention = Mention {
                node,
                offset: 0,
                value: text,
                lists,
            };
            return Vec::from_iter((!mention.lists.is_empty()).then_some(mention));
        }
        Node::Constant(_, text) => text,
        _ => return Vec::new(),
    };
    let mention = |(tick, _): (usize, &str)| {
        let offset = tick + 1;
        let rest = &text[offset..];
        let end = rest.find(['`', '(', '\n'])?;
        let value = &rest[..end];
        let lists = names.lists(value, rule);
        if lists.is_empty() {
            return None;
        }
        // The first of these would close a span, and the second open a fence.
        if text[..tick].ends_with(|c: char| c.is_ascii_alphanumeric())
            || rest[end..].starts_with('\n')
        {
            return None;
        }
        let mention = Mention {
            node,
            offset,
            value,
            lists,
        };
        let Origin { rule, span } = origin_of(&mention);
        let rule = &bundle.rules[rule];
        let code = code_from(rule, rule.kept.in_document(span).start);
        (!code.starts_with("```") && !code.starts_with("~~~")).then_some(mention)
    };
    text.match_indices('`').filter_map(mention).collect()
}
