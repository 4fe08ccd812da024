//! An input in braces that are no tag.

use std::cell::OnceCell;
use std::collections::HashSet;

use super::Sample::File;
use super::file::code_from;
use super::{Check, Class, Family, Lint, Sample, report_at, rule};
use crate::config::schema::Schema;
use crate::diagnostic::Diagnostic;
use crate::identifier::is_identifier;
use crate::select::Bundle;
use crate::template::{Node, Opener, Origin, Step, each_read};

pub(super) static FAMILY: Family = Family {
    lints: &[&UNFILLED_PLACEHOLDER],
    checks: &[Check::Template(check)],
};

const PROJECT: Sample = File(
    "rules/rules.toml",
    "templates = true\n\n[constants]\nproject = \"Acme\"\n",
);

static UNFILLED_PLACEHOLDER: Lint = Lint {
    name: "unfilled-placeholder",
    class: Class::Warning,
    finds: "Outside `raw`, a template has `{name}`, `${name}` or a formatter's `{ { name } }`, where `name` is \
            an input, a constant or a loop's item. Where inputs are not declared, it is one if the prompt reads it.",
    why: "only `{{ … }}` is filled in, so the model gets the placeholder and not the value",
    help: "if the braces are meant for the model, put them between `{% raw %}` and `{% endraw %}`",
    wrong: &[PROJECT, rule("1. Change only files of {project}.\n")],
    right: &[PROJECT, rule("1. Change only files of {{ project }}.\n")],
};

struct Reader<'a, 'f> {
    bundle: &'a Bundle,
    index: usize,
    /// What the open loops call their items.
    items: Vec<&'a str>,
    read: OnceCell<HashSet<&'a str>>,
    found: &'f mut Vec<Diagnostic>,
}

fn check(bundle: &Bundle, index: usize, found: &mut Vec<Diagnostic>) {
    let (items, read) = Default::default();
    Reader {
        bundle,
        index,
        items,
        read,
        found,
    }
    .nodes(&bundle.templates.of(index).nodes);
}

impl<'a> Reader<'a, '_> {
    fn nodes(&mut self, nodes: &'a [Node]) {
        for node in nodes {
            match node {
                Node::Text(origin) => {
                    for (offset, _) in self.bundle.text(origin).match_indices('{') {
                        let problem = self.brace(origin, origin.span.start + offset);
                        self.found.extend(problem);
                    }
                }
                Node::Loop(each) => self.nodes(&each.body),
                Node::Branch(arms) => {
                    for arm in arms {
                        let outer = self.items.len();
                        if arm.opener == Opener::For {
                            let words = arm
                                .wording
                                .split([' ', ',', ')', '\n'])
                                .filter(|it| !it.is_empty());
                            self.items.extend(words.take_while(|it| *it != "in"));
                        }
                        self.nodes(&arm.body);
                        self.items.truncate(outer);
                    }
                }
                Node::Constant(..) | Node::Print(..) => {}
            }
        }
    }

    fn brace(&self, text: &Origin, start: usize) -> Option<Diagnostic> {
        let rule = &self.bundle.rules[text.rule];
        let (before, after) = (
            &rule.text()[..start],
            &rule.text()[start + 1..text.span.end],
        );
        let doubled = after.trim_start_matches(' ').strip_prefix('{');
        let inner = doubled.unwrap_or(after).trim_start_matches(' ');
        let length = match doubled {
            Some(_) => inner.find(['{', '}', '\n', ':']),
            None => inner.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '.'),
        }?;
        let value = inner[..length].trim_end();
        let name = value.split(['.', ' ', '|', '[']).next()?;
        let mut rest = inner[length..].trim_start_matches(' ').strip_prefix('}')?;
        let is_input = if doubled.is_some() {
            rest = rest.trim_start_matches(' ').strip_prefix('}')?;
            let is_name = is_identifier(name) && self.bundle.templates.has_open_inputs;
            is_name || self.is_input(name)
        } else {
            // As in JavaScript's `import { name }`, and LaTeX's `\text{name}`.
            let is_list = || {
                after.starts_with(' ')
                    && !code_from(rule, rule.kept.in_document(start..start).start).is_empty()
            };
            let word = before.trim_end_matches(|c: char| c.is_ascii_alphabetic());
            let is_argument = word.len() < before.len() && word.ends_with('\\');
            let is_inner = before.trim_end_matches(' ').ends_with('{');
            !is_argument && !is_inner && self.is_input(name) && !is_list()
        };
        if !is_input
            || self
                .bundle
                .templates
                .parsed(text.rule)?
                .split
                .is_raw(rule.text(), start)
        {
            return None;
        }
        let span = start - usize::from(before.ends_with('$'))..text.span.end - rest.len();
        let message = format!("`{name}` is not filled in here");
        let problem = report_at(
            self.bundle,
            &UNFILLED_PLACEHOLDER,
            &Origin {
                rule: text.rule,
                span,
            },
            message,
        )?;
        let problem = problem.with_help(format!("write `{{{{ {value} }}}}`"));
        Some(problem.and_help(match doubled {
            Some(_) => "a formatter may have split the braces: keep it off this file",
            None => UNFILLED_PLACEHOLDER.help,
        }))
    }

    fn is_input(&self, name: &str) -> bool {
        let (bundle, templates) = (self.bundle, &self.bundle.templates);
        let declared =
            [Schema::INPUTS, Schema::CONSTANTS].map(|it| templates.schema.member(it, name));
        let read = || {
            let mut names = HashSet::new();
            for rule in bundle.global.parts().map(|it| it.rule).chain([self.index]) {
                each_read(&templates.of(rule).nodes, &mut |read| {
                    match &templates.inputs[templates.inputs.way_to(read.input)[0]].step {
                        Step::Field(name) => names.insert(&**name),
                        step => *step == Step::Mode && names.insert("mode"),
                    };
                });
            }
            names
        };
        self.items.contains(&name)
            || declared
                .iter()
                .any(|it| it.is_some() && *it != templates.mode)
            || ((templates.has_open_inputs || name == "mode")
                && self.read.get_or_init(read).contains(name))
    }
}
