//! The inputs for which some nodes give the most text. Branches that share no variable are solved
//! apart, so independent inputs cost linear time.

use std::collections::HashMap;

use super::candidates::Mentions;
use super::solver::Solver;
use super::steer::possible;
use crate::config::schema::Shape;
use crate::render::{Unknown, holds};
use crate::select::Bundle;
use crate::template::{Arm, Expr, Node, Operator, Usage};
use crate::value::Value;

/// Stands for a value that is not empty, and counts for nothing. No file's text keeps this.
pub(super) const ANY_VALUE: &str = "\r";
/// Of variables that depend on each other.
const MOST_DEPTH: usize = 200;

/// How text is counted, but for the frame and the trimming of line ends.
#[derive(Clone, Copy)]
pub(super) struct Scale<'a> {
    pub(super) bundle: &'a Bundle,
    /// 1 for the most text, and -1 for the least.
    pub(super) sign: i64,
    /// Whether a text input is taken to have some text.
    pub(super) is_wide: bool,
}

impl<'a> Scale<'a> {
    /// What a value counts as.
    pub(super) fn stand_in(self, value: &Expr) -> &'a str {
        let templates = &self.bundle.templates;
        match value {
            Expr::Read(read)
                if self.sign > 0 && templates.shape(read.input) == Some(&Shape::Integer) =>
            {
                "-9223372036854775808"
            }
            Expr::Read(read)
                if read.usage != Usage::Text
                    || templates.shape(read.input) == Some(&Shape::Integer) =>
            {
                "1"
            }
            Expr::Apply(Operator::Length | Operator::Predecessor, _) => "1",
            _ if self.is_wide => value
                .longest_choice(&templates.inputs, &templates.schema)
                .unwrap_or(ANY_VALUE),
            _ => "",
        }
    }

    /// Never less than it adds to a block, so for the least text its line ends count for nothing.
    fn text(self, text: &str) -> i64 {
        let may_be_dropped = self.sign < 0 && self.bundle.frame.trims_line_ends;
        let line_ends = if may_be_dropped {
            text.matches('\n').count()
        } else {
            0
        };
        self.sign * (text.len() - line_ends) as i64
    }

    /// The weight of `nodes`, where each branch that is still open goes its heaviest way.
    pub(super) fn most(self, nodes: &[Node], solver: &mut Solver) -> i64 {
        let mut open = Vec::new();
        let fixed = self.split(nodes, solver, &mut open);
        fixed
            + open
                .iter()
                .map(|it| self.most_of(it.0, solver))
                .sum::<i64>()
    }

    fn most_of(self, node: &Node, solver: &mut Solver) -> i64 {
        let weights = match node {
            Node::Branch(arms) => possible(arms, solver)
                .into_iter()
                .map(|it| self.most(&arms[it].body, solver))
                .max(),
            Node::Print(_, Expr::Read(read)) => solver
                .templates
                .values(read)
                .iter()
                .map(|it| self.value(it))
                .max(),
            _ => None,
        };
        weights.unwrap_or(0)
    }

    fn value(self, text: &str) -> i64 {
        match text.contains('<') {
            true => self.text(&self.bundle.frame.escaped(text)),
            false => self.text(text),
        }
    }

    /// The weight of all that the values so far decide. The rest goes to `open`.
    pub(super) fn split<'n>(
        self,
        nodes: &'n [Node],
        solver: &mut Solver,
        open: &mut Vec<Open<'n>>,
    ) -> i64 {
        let mut weight = 0;
        for node in nodes {
            solver.steps += 1;
            let decided = match node {
                Node::Text(origin) => Ok(self.text(self.bundle.text(origin))),
                Node::Constant(_, text) => Ok(self.text(text)),
                Node::Print(_, Expr::Read(read)) if solver.templates.is_choice(read) => {
                    solver.value(read.input).map(|it| self.value(&it.text()))
                }
                Node::Print(_, value) => {
                    Ok(self.text(self.stand_in(value).trim_start_matches(ANY_VALUE)))
                }
                Node::Loop(each) => Ok(self.split(&each.body, solver, open)),
                Node::Include(include) => Ok(self.split(&include.body, solver, open)),
                Node::Branch(arms) => taken(arms, solver).map(|it| self.split(it, solver, open)),
            };
            match decided {
                Ok(more) => weight += more,
                Err(Unknown(variable)) => open.push((node, variable)),
            }
        }
        weight
    }
}

fn taken<'n>(arms: &'n [Arm], solver: &mut Solver) -> Result<&'n [Node], Unknown> {
    for arm in arms {
        if holds(&arm.condition, solver)? {
            return Ok(&arm.body);
        }
    }
    Ok(&[])
}

/// A node, and a variable that it waits for.
pub(super) type Open<'n> = (&'n Node, usize);
/// A weight, and the values that give it.
type Best = (i64, Vec<(usize, Value)>);
/// The results for groups of nodes that other blocks may hold too, by the sign and their addresses.
pub(super) type Memory = HashMap<(i64, Vec<*const Node>), Best>;

pub(super) struct Search<'s, 'a> {
    pub(super) scale: Scale<'a>,
    pub(super) solver: &'s mut Solver<'a>,
    /// Of all the nodes.
    pub(super) mentions: Mentions,
    pub(super) last_step: usize,
    /// Whether it ran out of steps, so that a weight may be more than any values give.
    pub(super) has_given_up: bool,
}

impl Search<'_, '_> {
    /// `memory` is only for nodes that read no variable with a value.
    pub(super) fn best(
        &mut self,
        open: &[Open],
        depth: usize,
        mut memory: Option<&mut Memory>,
    ) -> Best {
        let mut best = Best::default();
        for group in self.groups(open) {
            let key = || {
                (
                    self.scale.sign,
                    group.iter().map(|it| std::ptr::from_ref(it.0)).collect(),
                )
            };
            let key = memory.is_some().then(key);
            let known = memory
                .as_ref()
                .zip(key.as_ref())
                .and_then(|(all, key)| all.get(key).cloned());
            let found = known.unwrap_or_else(|| self.best_of_group(&group, depth));
            if let (Some(all), Some(key), false) = (&mut memory, key, self.has_given_up) {
                all.insert(key, found.clone());
            }
            best.0 += found.0;
            best.1.extend(found.1);
        }
        best
    }

    /// No values give `open` more weight than this.
    fn bound(&mut self, open: &[Open]) -> i64 {
        let most = |it: &Open| self.scale.most_of(it.0, self.solver);
        open.iter().map(most).sum()
    }

    fn best_of_group(&mut self, group: &[Open], depth: usize) -> Best {
        if depth > MOST_DEPTH || self.solver.steps > self.last_step {
            self.has_given_up = true;
            return (self.bound(group), Vec::new());
        }
        // The one in the middle cuts a chain in two, and one that most wait for splits the most.
        let mut waiting = HashMap::<usize, usize>::new();
        group
            .iter()
            .for_each(|it| *waiting.entry(it.1).or_default() += 1);
        let rank = |index: &usize| (waiting[&group[*index].1], (*index).min(group.len() - index));
        let variable = group[(0..group.len()).max_by_key(rank).unwrap_or(0)].1;

        let mut best = (i64::MIN, Vec::new());
        for value in self.mentions.candidates(variable, self.solver) {
            if self.solver.steps > self.last_step {
                let (most, _) = self.best_of_group(group, depth);
                return (most, best.1);
            }
            let (mark, mut open) = (self.solver.mark(), Vec::new());
            self.solver.assign(variable, value.clone());
            let split = |it: &_| {
                self.scale
                    .split(std::slice::from_ref(*it), self.solver, &mut open)
            };
            let fixed: i64 = group.iter().map(|it| &it.0).map(split).sum();
            if best.1.is_empty() || fixed + self.bound(&open) > best.0 {
                let (weight, mut values) = self.best(&open, depth + 1, None);
                if fixed + weight > best.0 {
                    values.push((variable, value));
                    best = (fixed + weight, values);
                }
            }
            self.solver.forget_since(mark);
        }
        best
    }

    /// `open`, in groups that share no variable which is still without a value.
    fn groups<'n>(&mut self, open: &[Open<'n>]) -> Vec<Vec<Open<'n>>> {
        if open.len() < 2 {
            return open.iter().map(|it| vec![*it]).collect();
        }
        // Each node leads to an earlier one of its group, and the first to itself.
        let (mut leads_to, mut first_user) = (Vec::from_iter(0..open.len()), HashMap::new());
        for (index, (node, _)) in open.iter().enumerate() {
            let mut mentions = Mentions::default();
            mentions.add_nodes(std::slice::from_ref(node), self.solver);
            for variable in mentions
                .variables
                .into_iter()
                .filter(|it| self.solver.is_open(*it))
            {
                let other = *first_user.entry(variable).or_insert(index);
                let [a, b] = [index, other].map(|it| first_of(&mut leads_to, it));
                leads_to[a.max(b)] = a.min(b);
            }
        }
        let mut groups = vec![Vec::new(); open.len()];
        for (index, node) in open.iter().enumerate() {
            groups[first_of(&mut leads_to, index)].push(*node);
        }
        groups.retain(|it| !it.is_empty());
        groups
    }
}

fn first_of(leads_to: &mut [usize], mut index: usize) -> usize {
    while leads_to[index] != index {
        leads_to[index] = leads_to[leads_to[index]];
        index = leads_to[index];
    }
    index
}
