//! An input in braces that are no tag.

use std::cell::{LazyCell, OnceCell};
use std::collections::HashMap;
use std::ops::Range;

use super::Sample::File;
use super::file::is_code;
use super::{Check, Class, Family, Lint, Sample, check_templates, report_at, rule};
use crate::config::schema::Schema;
use crate::diagnostic::Diagnostic;
use crate::identifier::is_identifier;
use crate::select::Bundle;
use crate::template::{Node, Opener, Origin, Step, each_read};

pub(super) static FAMILY: Family = Family {
    lints: &[&UNFILLED_PLACEHOLDER],
    checks: &[Check::Bundle(check)],
};

const PROJECT: Sample = File(
    "rules/rules.toml",
    "templates = true\n\n[constants]\nproject = \"Acme\"\n",
);

static UNFILLED_PLACEHOLDER: Lint = Lint {
    name: "unfilled-placeholder",
    class: Class::Error,
    finds: "Outside `raw`, a template has `{name}`, `${name}` or a formatter's `{ { name } }`, where `name` is \
            an input, a constant, a loop's item or a field of the struct that derives. Any spelling counts, such \
            as `{userName}` or `${USER_NAME}` for `user_name`. Where inputs are not declared, a name is one if \
            the prompt reads it. In code, this is a warning.",
    why: "only `{{ … }}` is filled in, so the model gets the placeholder and not the value",
    help: "if the braces are meant for the model, put them between `{% raw %}` and `{% endraw %}`",
    wrong: &[PROJECT, rule("1. Change only files of {project}.\n")],
    right: &[PROJECT, rule("1. Change only files of {{ project }}.\n")],
};

/// Names, by what all spellings of each have in common.
#[derive(Default)]
struct Names<'a>(HashMap<String, Vec<&'a str>>);

impl<'a> Names<'a> {
    fn add(&mut self, name: &'a str) {
        let spellings = self.0.entry(folded(name)).or_default();
        if !spellings.contains(&name) {
            spellings.push(name);
        }
    }

    /// `written` itself, or else another spelling of it.
    fn find(&self, written: &str) -> Option<&'a str> {
        let spellings = self.0.get(&folded(written))?;
        let exact = spellings.iter().find(|name| **name == written);
        exact.or(spellings.first()).copied()
    }
}

fn folded(name: &str) -> String {
    name.to_lowercase().replace(['_', '-'], "")
}

fn check(bundle: &Bundle, found: &mut Vec<Diagnostic>) {
    let declared = LazyCell::new(|| declared_names(bundle));
    let check_one = |bundle: &Bundle, index: usize, found: &mut Vec<Diagnostic>| {
        if bundle.templates.parsed(index).is_none() {
            return;
        }
        let read = OnceCell::new();
        let input_named = |written: &str| {
            let name = declared
                .find(written)
                .or_else(|| read.get_or_init(|| read_names(bundle, index)).find(written));
            name.map(str::to_owned)
        };
        Reader::read(bundle, index, &input_named, found);
    };
    check_templates(&check_one, bundle, found);
}

/// Finds the placeholders for `fields` in the rule at `index`, whether or not templates are on.
pub(super) fn check_fields(
    bundle: &Bundle,
    index: usize,
    fields: &[&str],
    found: &mut Vec<Diagnostic>,
) {
    let names = LazyCell::new(|| {
        let mut names = Names::default();
        for field in fields {
            names.add(field);
        }
        names
    });
    let field_named = |written: &str| names.find(written).map(str::to_owned);
    Reader::read(bundle, index, &field_named, found);
}

fn declared_names(bundle: &Bundle) -> Names<'_> {
    let schema = &bundle.templates.schema;
    let mut names = Names::default();
    for table in [Schema::INPUTS, Schema::CONSTANTS] {
        for &slot in schema.fields(table) {
            if Some(slot) != bundle.templates.mode {
                names.add(&schema.slots[slot].name);
            }
        }
    }
    names
}

/// What the rule at `index` and the global rules read.
fn read_names(bundle: &Bundle, index: usize) -> Names<'_> {
    let inputs = &bundle.templates.inputs;
    let mut names = Names::default();
    for rule in bundle.global.parts().map(|part| part.rule).chain([index]) {
        each_read(&bundle.templates.of(rule).nodes, &mut |read| match &inputs
            [inputs.way_to(read.input)[0]]
            .step
        {
            Step::Field(name) => names.add(name),
            Step::Mode => names.add("mode"),
            _ => {}
        });
    }
    names
}

/// Braces around something that may be a name.
struct Braces<'a> {
    /// With the `$` before them, if there is one.
    span: Range<usize>,
    name: &'a str,
    /// What follows the name, such as `.title | trim`.
    after_name: &'a str,
    /// Whether they are `{ { … } }`.
    is_doubled: bool,
}

impl<'a> Braces<'a> {
    /// Those that open at `start` of `text`.
    fn at(text: &'a str, start: usize) -> Option<Self> {
        let before = &text[..start];
        let after = text[start + 1..].trim_start_matches(' ');
        let doubled = after.strip_prefix('{');
        let inner = doubled.unwrap_or(after).trim_start_matches(' ');
        let length = match doubled {
            Some(_) => inner.find(['{', '}', '\n', ':']),
            None => inner.find(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '-' | '.')),
        }?;
        let mut rest = inner[length..].trim_start_matches(' ').strip_prefix('}')?;
        if doubled.is_some() {
            rest = rest.trim_start_matches(' ').strip_prefix('}')?;
        } else if ends_in_latex_command(before) || before.trim_end_matches(' ').ends_with('{') {
            return None;
        }
        let value = inner[..length].trim_end();
        let name = value.split(['.', ' ', '|', '[']).next()?;
        if name.is_empty() || name.starts_with('-') {
            return None;
        }
        Some(Self {
            span: start - usize::from(before.ends_with('$'))..text.len() - rest.len(),
            name,
            after_name: &value[name.len()..],
            is_doubled: doubled.is_some(),
        })
    }
}

/// As before the argument in `\text{name}`.
fn ends_in_latex_command(text: &str) -> bool {
    let before_word = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    before_word.len() < text.len() && before_word.ends_with('\\')
}

/// Whether braces after `text` may be those of `x^{n}`, or the second in `\frac{a}{b}`.
fn may_be_latex(text: &str) -> bool {
    let follows_argument = text.ends_with('}')
        && text
            .rfind('{')
            .is_some_and(|start| ends_in_latex_command(&text[..start]));
    follows_argument || text.ends_with('^')
}

struct Reader<'a> {
    bundle: &'a Bundle,
    /// The proper spelling of a name, if it is an input's.
    input_named: &'a dyn Fn(&str) -> Option<String>,
    /// What the open loops call their items.
    items: Vec<&'a str>,
    found: &'a mut Vec<Diagnostic>,
}

impl<'a> Reader<'a> {
    fn read(
        bundle: &'a Bundle,
        index: usize,
        input_named: &'a dyn Fn(&str) -> Option<String>,
        found: &'a mut Vec<Diagnostic>,
    ) {
        let mut reader = Self {
            bundle,
            input_named,
            items: Vec::new(),
            found,
        };
        reader.nodes(&bundle.templates.of(index).nodes);
    }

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
                Node::Include(include) => self.nodes(&include.body),
                Node::Branch(arms) => {
                    for arm in arms {
                        let outer = self.items.len();
                        if arm.opener == Opener::For {
                            let words = arm
                                .wording
                                .split([' ', ',', ')', '\n'])
                                .filter(|word| !word.is_empty());
                            self.items.extend(words.take_while(|word| *word != "in"));
                        }
                        self.nodes(&arm.body);
                        self.items.truncate(outer);
                    }
                }
                Node::Constant(..) | Node::Print(..) | Node::Boundary(_) => {}
            }
        }
    }

    fn brace(&self, text: &Origin, start: usize) -> Option<Diagnostic> {
        let rule = &self.bundle.rules[text.rule];
        let source = rule.text();
        let braces = Braces::at(&source[..text.span.end], start)?;
        let parsed = self.bundle.templates.parsed(text.rule);
        let is_text = match parsed {
            Some(parsed) => parsed.split.is_raw(source, start),
            // With templates off, `templates-off` speaks of a whole tag.
            None => source[start..].starts_with("{{"),
        };
        let is_in_code = is_code(rule, rule.kept.in_document(start..start).start);
        // As in JavaScript's `import { name }`.
        let is_list = is_in_code && !braces.is_doubled && source[start..].starts_with("{ ");
        if is_text || is_list {
            return None;
        }
        let name = self.proper_name(&braces)?;
        let origin = Origin {
            rule: text.rule,
            span: braces.span,
        };
        let message = format!("`{}` is not filled in here", braces.name);
        let mut problem = report_at(self.bundle, &UNFILLED_PLACEHOLDER, &origin, message)?;
        problem.is_tentative = is_in_code || may_be_latex(&source[..start]);
        let advice = if parsed.is_none() {
            "and put `templates = true` in `rules.toml`"
        } else if braces.is_doubled {
            "a formatter may have split the braces: keep it off this file"
        } else {
            UNFILLED_PLACEHOLDER.help
        };
        let tag = format!("write `{{{{ {name}{} }}}}`", braces.after_name);
        Some(problem.with_help(tag).and_help(advice))
    }

    /// The name that a tag would need, if `braces` hold one that it could read.
    fn proper_name(&self, braces: &Braces) -> Option<String> {
        let written = folded(braces.name);
        if let Some(item) = self.items.iter().rfind(|item| folded(item) == written) {
            return Some((*item).to_owned());
        }
        let is_split_tag = braces.is_doubled
            && self.bundle.templates.has_open_inputs
            && is_identifier(braces.name);
        (self.input_named)(braces.name).or_else(|| is_split_tag.then(|| braces.name.to_owned()))
    }
}
