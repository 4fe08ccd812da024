//! The values worth trying for a variable: one for each way in which some conditions can see it.

use std::collections::{HashMap, HashSet};

use super::solver::{Need, Solver, Subject};
use crate::config::schema::Shape;
use crate::sort;
use crate::template::{Expr, Node, Operator, Read, Step, Usage};
use crate::value::Value;

/// Stands for any text that no condition names.
const OTHER_TEXT: &str = "…";
/// Enough to put as many integers in any order. More would make no search end.
const MOST_LINKED: usize = 64;
/// The greatest length for which a text is made up.
const LONGEST_TEXT: i128 = 100_000;

/// How some expressions use each variable.
#[derive(Default)]
pub(super) struct Mentions {
    /// In the order of their first use.
    pub(super) variables: Vec<usize>,
    by_variable: HashMap<usize, VariableUses>,
}

#[derive(Default)]
struct VariableUses {
    usages: Vec<Usage>,
    /// What it is compared with.
    named: Vec<Value>,
    is_printed: bool,
    /// The variables that it is compared with.
    links: Vec<usize>,
}

impl Mentions {
    pub(super) fn of_goal(goal: &[Need], solver: &mut Solver) -> Self {
        let mut mentions = Self::default();
        for need in goal {
            solver.is_of_other_items = need.is_of_other_items;
            mentions.add(need.condition, solver);
        }
        mentions
    }

    /// Adds each condition in `nodes`, and each choice that they print.
    pub(super) fn add_nodes(&mut self, nodes: &[Node], solver: &mut Solver) {
        crate::template::visit(nodes, &mut |node| match node {
            Node::Branch(arms) => {
                for arm in arms {
                    self.add(&arm.condition, solver);
                }
            }
            Node::Print(_, Expr::Read(read)) if solver.templates.is_choice(read) => {
                self.read(read, solver).is_printed = true;
            }
            _ => {}
        });
    }

    fn of(&mut self, variable: usize) -> &mut VariableUses {
        self.by_variable.entry(variable).or_insert_with(|| {
            self.variables.push(variable);
            VariableUses::default()
        })
    }

    fn read(&mut self, read: &Read, solver: &mut Solver) -> &mut VariableUses {
        let mention = self.of(solver.variable(read.input));
        if !mention.usages.contains(&read.usage) {
            mention.usages.push(read.usage);
        }
        mention
    }

    pub(super) fn add(&mut self, expr: &Expr, solver: &mut Solver) {
        solver.steps += 1;
        let (operator, operands) = match expr {
            Expr::Known(_) => return,
            Expr::Read(read) => {
                self.read(read, solver);
                return;
            }
            Expr::Apply(operator, operands) => (operator, &operands[..]),
        };
        if let Some(test) = solver.test_variable(expr) {
            if let (Operator::In, [_, Expr::Read(list)]) = (operator, operands) {
                self.read(list, solver);
            }
            self.of(test);
            return;
        }
        let is_comparison = matches!(operator, Operator::Equal | Operator::Order(_));
        match operands {
            [Expr::Read(read), Expr::Known(value)] | [Expr::Known(value), Expr::Read(read)]
                if is_comparison =>
            {
                self.read(read, solver).named.push(value.clone());
            }
            [Expr::Read(left), Expr::Read(right)] if is_comparison && left.usage != Usage::Bool => {
                self.link(left, right, solver);
                self.link(right, left, solver);
            }
            _ => {
                for operand in operands {
                    self.add(operand, solver);
                }
            }
        }
    }

    fn link(&mut self, read: &Read, other: &Read, solver: &mut Solver) {
        let other = solver.variable(other.input);
        self.read(read, solver).links.push(other);
    }

    pub(super) fn candidates(&self, variable: usize, solver: &Solver) -> Vec<Value> {
        let flags = vec![Value::Bool(true), Value::Bool(false)];
        let Subject::Input(input) = solver.subject(variable) else {
            return flags;
        };
        let Some(mention) = self.by_variable.get(&variable) else {
            return flags;
        };
        let mut candidates = if solver.templates.inputs[input].step == Step::Mode {
            mention.choices(&mut solver.modes.iter().copied())
        } else if let Some(Shape::Choice(values)) = solver.templates.shape(input) {
            mention.choices(&mut values.iter().map(String::as_str))
        } else {
            self.texts_and_integers(input, mention, solver)
        };
        if candidates.is_empty() {
            candidates = flags;
        }
        if mention.has(Usage::Presence) {
            candidates.push(Value::Absent);
        }
        candidates
    }

    /// The variables that a chain of comparisons leads to. If there are any, its own is one.
    fn linked_to(&self, mention: &VariableUses) -> HashSet<usize> {
        let mut linked = HashSet::new();
        let mut next = mention.links.clone();
        while let Some(variable) = next.pop() {
            if linked.insert(variable) {
                next.extend(&self.by_variable[&variable].links);
            }
        }
        linked
    }

    fn texts_and_integers(
        &self,
        input: usize,
        mention: &VariableUses,
        solver: &Solver,
    ) -> Vec<Value> {
        let mut named = mention.named.clone();
        let linked = self.linked_to(mention);
        let reach = linked.len().clamp(1, MOST_LINKED);
        for other in &linked {
            named.extend_from_slice(&self.by_variable[other].named);
            if let Subject::Input(other) = solver.subject(*other)
                && let Some(Shape::Choice(values)) = solver.templates.shape(other)
            {
                for value in values {
                    named.push(value.as_str().into());
                }
            }
        }
        let shape = solver.templates.shape(input);
        let input = &solver.templates.inputs[input];
        let is_text = shape == Some(&Shape::Text)
            || mention.has(Usage::Text)
            || mention.has(Usage::Comparable);
        let is_counted = matches!(shape, Some(Shape::List(_)))
            || mention.has(Usage::Length)
            || mention.has(Usage::Items)
            || (!is_text && input.is_counted);

        let mut candidates = Vec::new();
        if is_counted || shape == Some(&Shape::Integer) || mention.has(Usage::Integer) {
            // The empty text is tried as a text, so a text's length starts at 1.
            let lowest = if input.step == Step::Index || (is_counted && is_text) {
                1
            } else if is_counted {
                0
            } else {
                i64::MIN.into()
            };
            let mut anchors = Vec::new();
            for value in &named {
                if let Value::Integer(integer) = value {
                    anchors.push(*integer);
                }
            }
            let is_tested_for_zero = mention.has(Usage::Truth)
                || mention.has(Usage::Items)
                || mention.has(Usage::Members);
            if is_tested_for_zero || !linked.is_empty() || named.is_empty() {
                anchors.push(0);
            }
            for anchor in anchors {
                for integer in anchor - reach as i128..=anchor + reach as i128 {
                    candidates.push(Value::Integer(integer.clamp(lowest, i64::MAX.into())));
                }
            }
        }
        if is_text {
            for value in named {
                match value {
                    Value::Text(_) => candidates.push(value),
                    // A bare length equals no text, so texts that are compared need real ones.
                    Value::Integer(length @ 0..=LONGEST_TEXT) if !linked.is_empty() => {
                        let length = length as usize;
                        for count in length.saturating_sub(1)..=length + 1 {
                            candidates.push(OTHER_TEXT.repeat(count).as_str().into());
                        }
                    }
                    _ => {}
                }
            }
            for count in 0..=reach {
                candidates.push(OTHER_TEXT.repeat(count).as_str().into());
            }
        }
        sort::distinct(candidates)
    }
}

impl VariableUses {
    fn has(&self, usage: Usage) -> bool {
        self.usages.contains(&usage)
    }

    /// Those of `all` that are named, and one other. If each makes a difference, all of them.
    fn choices(&self, all: &mut dyn Iterator<Item = &str>) -> Vec<Value> {
        let mut named = Vec::from_iter(self.named.iter().map(Value::text));
        sort::by(&mut named, Ord::cmp);
        let takes_all = self.is_printed || !self.links.is_empty();
        let mut has_other = false;
        let mut choices = Vec::new();
        for choice in all {
            if takes_all || named.binary_search_by(|name| (**name).cmp(choice)).is_ok() {
                choices.push(choice.into());
            } else if !has_other {
                has_other = true;
                choices.push(choice.into());
            }
        }
        choices
    }
}
