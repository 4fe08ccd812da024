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

/// How some expressions use each variable.
#[derive(Default)]
pub(super) struct Mentions {
    /// In the order of their first use.
    pub(super) variables: Vec<usize>,
    by_variable: HashMap<usize, Mention>,
}

#[derive(Default)]
struct Mention {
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
            Node::Branch(arms) => arms.iter().for_each(|it| self.add(&it.condition, solver)),
            Node::Print(_, Expr::Read(read)) if solver.templates.is_choice(read) => {
                self.read(read, solver).is_printed = true;
            }
            _ => {}
        });
    }

    fn of(&mut self, variable: usize) -> &mut Mention {
        self.by_variable.entry(variable).or_insert_with(|| {
            self.variables.push(variable);
            Mention::default()
        })
    }

    fn read(&mut self, read: &Read, solver: &mut Solver) -> &mut Mention {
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
        match (solver.test_variable(expr), operator, operands) {
            (Some(test), ..) => {
                if let (Operator::In, [_, Expr::Read(list)]) = (operator, operands) {
                    self.read(list, solver);
                }
                self.of(test);
            }
            (
                _,
                Operator::Equal | Operator::Order(_),
                [Expr::Read(read), Expr::Known(value)] | [Expr::Known(value), Expr::Read(read)],
            ) => {
                self.read(read, solver).named.push(value.clone());
            }
            (_, Operator::Equal | Operator::Order(_), [Expr::Read(a), Expr::Read(b)])
                if a.usage != Usage::Bool =>
            {
                for (read, other) in [(a, b), (b, a)] {
                    let other = solver.variable(other.input);
                    self.read(read, solver).links.push(other);
                }
            }
            _ => operands.iter().for_each(|it| self.add(it, solver)),
        }
    }

    pub(super) fn candidates(&self, variable: usize, solver: &Solver) -> Vec<Value> {
        let (templates, flags) = (
            solver.templates,
            vec![Value::Bool(true), Value::Bool(false)],
        );
        let (Subject::Input(input), Some(mention)) =
            (solver.subject(variable), self.by_variable.get(&variable))
        else {
            return flags;
        };
        let mut candidates = match templates.shape(input) {
            _ if templates.inputs[input].step == Step::Mode => {
                mention.choices(solver.modes.iter().copied())
            }
            Some(Shape::Choice(values)) => mention.choices(values.iter().map(String::as_str)),
            _ => self.texts_and_integers(input, mention, solver),
        };
        if candidates.is_empty() {
            candidates = flags;
        }
        candidates.extend(
            mention
                .usages
                .contains(&Usage::Presence)
                .then_some(Value::Absent),
        );
        candidates
    }

    /// The variables that a chain of comparisons leads to. If there are any, its own is one.
    fn linked_to(&self, mention: &Mention) -> HashSet<usize> {
        let (mut linked, mut next) = (HashSet::new(), mention.links.clone());
        while let Some(variable) = next.pop() {
            if linked.insert(variable) {
                next.extend(&self.by_variable[&variable].links);
            }
        }
        linked
    }

    fn texts_and_integers(&self, input: usize, mention: &Mention, solver: &Solver) -> Vec<Value> {
        let (mut named, linked) = (mention.named.clone(), self.linked_to(mention));
        let reach = linked.len().clamp(1, MOST_LINKED);
        for other in &linked {
            named.extend_from_slice(&self.by_variable[other].named);
            if let Subject::Input(other) = solver.subject(*other)
                && let Some(Shape::Choice(values)) = solver.templates.shape(other)
            {
                named.extend(values.iter().map(|it| it.as_str().into()));
            }
        }
        let uses = |usages: &[Usage]| mention.usages.iter().any(|it| usages.contains(it));
        let shape = solver.templates.shape(input);
        let is_text = shape == Some(&Shape::Text) || uses(&[Usage::Text, Usage::Comparable]);
        let is_counted = matches!(shape, Some(Shape::List(_)))
            || uses(&[Usage::Length, Usage::Items])
            || (!is_text && solver.templates.inputs[input].is_counted);

        let mut candidates = Vec::new();
        if is_counted || shape == Some(&Shape::Integer) || uses(&[Usage::Integer]) {
            let lowest = match solver.templates.inputs[input].step {
                Step::Index => 1,
                _ if is_counted => i128::from(is_text),
                _ => i64::MIN.into(),
            };
            let integers = named
                .iter()
                .filter(|it| matches!(it, Value::Integer(_)))
                .map(Value::number);
            let has_zero = !linked.is_empty()
                || named.is_empty()
                || uses(&[Usage::Truth, Usage::Items, Usage::Members]);
            for anchor in integers.chain(has_zero.then_some(0)) {
                let around = anchor - reach as i128..=anchor + reach as i128;
                candidates
                    .extend(around.map(|it| Value::Integer(it.clamp(lowest, i64::MAX.into()))));
            }
        }
        if is_text {
            candidates.extend(named.into_iter().filter(|it| matches!(it, Value::Text(_))));
            candidates.extend((0..=reach).map(|count| OTHER_TEXT.repeat(count).as_str().into()));
        }
        sort::distinct(candidates)
    }
}

impl Mention {
    /// Those of `all` that are named, and one other.
    fn choices<'a>(&self, all: impl Iterator<Item = &'a str>) -> Vec<Value> {
        let mut named = Vec::from_iter(self.named.iter().map(Value::text));
        sort::by(&mut named, Ord::cmp);
        let mut has_other = false;
        let is_worth_trying = |value: &&str| {
            self.is_printed
                || !self.links.is_empty()
                || named.binary_search_by(|it| (**it).cmp(value)).is_ok()
                || !std::mem::replace(&mut has_other, true)
        };
        all.filter(is_worth_trying).map(Value::from).collect()
    }
}
