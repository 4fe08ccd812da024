//! Lints on how a loop's second item stands to its first. Outcomes run a loop once, so they cannot
//! tell.

use super::Sample::File;
use super::glued_lines::reports_between_items;
use super::line_marks::{after_item_mark, unindented};
use super::{Check, Class, Family, Lint, Sample, rule};
use crate::diagnostic::Diagnostic;
use crate::render::{Evaluated, Facts, Unknown, holds};
use crate::select::Bundle;
use crate::template::{Arm, Expr, Inputs, Loop, Node, Operator, Read, Step, Usage};
use crate::value::Value;

pub(super) static FAMILY: Family = Family {
    lints: &[&GLUED_ITEMS, &DRIFTING_ITEMS],
    checks: &[Check::Template(check)],
};

const TOOLS: Sample = File(
    "rules/rules.toml",
    "templates = true\n\n[inputs]\ntools = \"list\"\n",
);
const ONE_IN_EACH_LINE: &[Sample] = &[
    TOOLS,
    rule("Your tools:\n{% for tool in tools %}\n- {{ tool }}\n{% endfor %}\n"),
];

static GLUED_ITEMS: Lint = Lint {
    name: "glued-items",
    class: Class::Warning,
    finds: "A loop's items begin with a bullet or a number, and the second starts in the middle of the first \
            one's line. A list in one line is fine if a comma or the like parts its items.",
    why: "the model gets the whole list as one item",
    help: "end each item with a line end: put `{% endfor %}` on a line of its own, with no `-`",
    wrong: &[
        TOOLS,
        rule("Your tools:\n{% for tool in tools %}- {{ tool }}{% endfor %}\n"),
    ],
    right: ONE_IN_EACH_LINE,
};

static DRIFTING_ITEMS: Lint = Lint {
    name: "drifting-items",
    class: Class::Warning,
    finds: "A loop's second item is indented further than its first.",
    why: "the model may read the later items as parts of the first",
    help: "remove the spaces before `{% endfor %}`, which go before the next item",
    wrong: &[
        TOOLS,
        rule("Your tools:\n{% for tool in tools %}- {{ tool }}\n  {% endfor %}That is all.\n"),
    ],
    right: ONE_IN_EACH_LINE,
};

/// Stands for a value.
const WORDS: &str = "…";

fn check(bundle: &Bundle, index: usize, found: &mut Vec<Diagnostic>) {
    let template = bundle.templates.of(index);
    if !template.is_verbatim && !template.has_faults {
        find_loops(bundle, &template.nodes, Some(0), found);
    }
}

/// `indent` is that of the line so far, if it is sure to be blank. Gives the same for after `nodes`.
fn find_loops(
    bundle: &Bundle,
    nodes: &[Node],
    mut indent: Option<usize>,
    found: &mut Vec<Diagnostic>,
) -> Option<usize> {
    for node in nodes {
        indent = match node {
            Node::Text(origin) => indent_after(indent, bundle.text(origin)),
            Node::Constant(_, text) => indent_after(indent, text),
            Node::Print(..) => None,
            Node::Boundary(_) => indent,
            Node::Loop(each) => find_loops(bundle, &each.body, indent, found),
            Node::Include(include) => find_loops(bundle, &include.body, indent, found),
            Node::Branch(arms) => {
                let after_arms = arms.iter().map(|arm| {
                    if let [Node::Loop(each)] = &arm.body[..] {
                        found.extend(check_loop(bundle, arm, each, indent));
                    }
                    find_loops(bundle, &arm.body, indent, found)
                });
                after_arms
                    .reduce(|one, other| if one == other { one } else { None })
                    .flatten()
            }
        };
    }
    indent
}

fn indent_after(indent: Option<usize>, text: &str) -> Option<usize> {
    let before_spaces = text.trim_end_matches([' ', '\t']);
    let spaces = text.len() - before_spaces.len();
    if before_spaces.is_empty() {
        Some(indent? + spaces)
    } else {
        before_spaces.ends_with('\n').then_some(spaces)
    }
}

fn check_loop(
    bundle: &Bundle,
    arm: &Arm,
    each: &Loop,
    indent: Option<usize>,
) -> Option<Diagnostic> {
    let (lint, message) = [true, false].into_iter().find_map(|tests_hold| {
        let first = Sketch::of_item(bundle, each, 1, tests_hold);
        let second = Sketch::of_item(bundle, each, 2, tests_hold);
        compare(indent, &first, &second)
    })?;
    let is_told = lint == &GLUED_ITEMS && reports_between_items(bundle, &each.body);
    (!is_told && !bundle.rules[arm.rule].allows(lint)).then(|| lint.at(arm.place.clone(), message))
}

fn compare(
    indent: Option<usize>,
    first: &str,
    second: &str,
) -> Option<(&'static Lint, &'static str)> {
    let first_words = first.trim_start();
    let second_words = second.trim_start();
    if first_words.is_empty() || second_words.is_empty() {
        return None;
    }
    let second_lead = &second[..second.len() - second_words.len()];
    let first_indent = indent_after(indent, &first[..first.len() - first_words.len()]);
    let second_indent = indent_after(indent_after(indent, first), second_lead);
    if let Some(second_indent) = second_indent {
        let message = "this loop's second item is indented further than its first";
        return (second_indent > first_indent?).then_some((&DRIFTING_ITEMS, message));
    }
    let has_separator = first.trim_end().ends_with([',', ';', '|', '/', '>', '→']);
    // A list within a sentence needs only spaces.
    let is_spaced = first.ends_with([' ', '\t']) || !second_lead.is_empty();
    let is_meant = has_separator || (first_indent.is_none() && is_spaced);
    let message = "this loop's second item starts in the line of its first";
    (is_marked(first_words) && is_marked(second_words) && !is_meant)
        .then_some((&GLUED_ITEMS, message))
}

/// Whether `item` begins with a bullet, or with a number as in `1.`, `1:` and `[1]`.
fn is_marked(item: &str) -> bool {
    let number = item.trim_start_matches(['[', '(', '#', '*']);
    after_item_mark(item).is_some()
        || item.starts_with('•')
        || unindented(number).starts_with(|first: char| first.is_ascii_digit())
}

/// Writes one item of a loop that has two. Each loop within it runs once.
struct Sketch<'a> {
    bundle: &'a Bundle,
    /// The input that stands for the loop's item.
    item: usize,
    /// Its `loop.index`.
    index: i128,
    /// What each test of an input comes to. Trying both ways is cheap, and takes most arms.
    tests_hold: bool,
    text: String,
}

impl<'a> Sketch<'a> {
    fn of_item(bundle: &'a Bundle, each: &Loop, index: i128, tests_hold: bool) -> String {
        let mut sketch = Self {
            bundle,
            item: each.item,
            index,
            tests_hold,
            text: String::new(),
        };
        sketch.write(&each.body);
        sketch.text
    }

    fn inputs(&self) -> &'a Inputs {
        &self.bundle.templates.inputs
    }

    fn write(&mut self, nodes: &[Node]) {
        for node in nodes {
            match node {
                Node::Text(origin) => self.text += self.bundle.text(origin),
                Node::Constant(_, text) => self.text += text,
                Node::Print(_, value) => {
                    let mut is_index = false;
                    value.each_read(&mut |read| {
                        is_index |= self.inputs()[read.input].step == Step::Index;
                    });
                    self.text += if is_index { "1" } else { WORDS };
                }
                Node::Loop(each) => self.write(&each.body),
                Node::Boundary(_) => {}
                Node::Include(include) => self.write(&include.body),
                Node::Branch(arms) => {
                    let is_taken = |arm: &&Arm| holds(&arm.condition, self) == Ok(true);
                    if let Some(arm) = arms.iter().find(is_taken) {
                        self.write(&arm.body);
                    }
                }
            }
        }
    }
}

impl Facts for Sketch<'_> {
    fn read(&mut self, read: &Read) -> Evaluated {
        let input = &self.inputs()[read.input];
        let is_own = input.parent == self.item;
        match (&input.step, read.usage) {
            (Step::Index, _) => Ok(Value::Integer(if is_own { self.index } else { 1 })),
            (Step::IsLast, _) => Ok(Value::Bool(!is_own || self.index == 2)),
            (_, Usage::Truth | Usage::Presence | Usage::Bool) => Ok(Value::Bool(self.tests_hold)),
            _ => Err(Unknown(read.input)),
        }
    }

    fn assume(&mut self, expr: &Expr) -> Option<Evaluated> {
        let is_loop = matches!(expr, Expr::Apply(Operator::HasItem(_), _));
        is_loop.then_some(Ok(Value::Bool(self.tests_hold)))
    }

    fn undecided(&mut self, _: Unknown) -> Evaluated<bool> {
        Ok(self.tests_hold)
    }
}
