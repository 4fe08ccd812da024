//! The inputs for which some nodes give the most text. Branches that share no variable are solved
//! apart, so independent inputs cost linear time.

use std::collections::HashMap;

use super::candidates::Mentions;
use super::chooser::possible_arms;
use super::solver::Solver;
use crate::config::schema::Shape;
use crate::render::{Unknown, holds};
use crate::select::Bundle;
use crate::template::{Arm, Expr, Node, Operator, Read, Usage};
use crate::value::Value;

/// Stands for a value that is not empty, and counts for nothing. No file's text keeps this.
pub(super) const ANY_VALUE: &str = "\r";
const LONGEST_INTEGER: &str = "-9223372036854775808";
/// How many variables that depend on each other are tried together.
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
        let is_integer = |read: &Read| templates.shape(read.input) == Some(&Shape::Integer);
        match value {
            Expr::Read(read) if self.sign > 0 && is_integer(read) => LONGEST_INTEGER,
            Expr::Read(read) if read.usage != Usage::Text || is_integer(read) => "1",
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
        fixed + self.bound(&open, solver)
    }

    /// No values give the `open` nodes more weight than this.
    fn bound(self, open: &[Open], solver: &mut Solver) -> i64 {
        let mut sum = 0;
        for Open { node, .. } in open {
            let mut heaviest = None;
            match node {
                Node::Branch(arms) => {
                    for index in possible_arms(arms, solver) {
                        heaviest = heaviest.max(Some(self.most(&arms[index].body, solver)));
                    }
                }
                Node::Print(_, Expr::Read(read)) => {
                    for choice in solver.templates.values(read) {
                        heaviest = heaviest.max(Some(self.value(choice)));
                    }
                }
                _ => {}
            }
            sum += heaviest.unwrap_or(0);
        }
        sum
    }

    fn value(self, text: &str) -> i64 {
        if text.contains('<') {
            return self.text(&self.bundle.frame.escaped(text));
        }
        self.text(text)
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
                Node::Print(_, Expr::Read(read)) if solver.templates.is_choice(read) => solver
                    .value(read.input)
                    .map(|choice| self.value(&choice.text())),
                Node::Print(_, value) => {
                    Ok(self.text(self.stand_in(value).trim_start_matches(ANY_VALUE)))
                }
                Node::Loop(each) => Ok(self.split(&each.body, solver, open)),
                Node::Boundary(_) => Ok(0),
                Node::Include(include) => Ok(self.split(&include.body, solver, open)),
                Node::Branch(arms) => {
                    taken(arms, solver).map(|body| self.split(body, solver, open))
                }
            };
            match decided {
                Ok(more) => weight += more,
                Err(Unknown(variable)) => open.push(Open { node, variable }),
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

/// A node that the values so far do not decide.
#[derive(Clone, Copy)]
pub(super) struct Open<'n> {
    node: &'n Node,
    /// One that it waits for.
    pub(super) variable: usize,
}

/// The most weight that some nodes can have.
#[derive(Clone, Default)]
pub(super) struct Best {
    pub(super) weight: i64,
    /// The variables and values that give it.
    pub(super) values: Vec<(usize, Value)>,
}

/// The results for groups of nodes that other blocks may hold too, by the sign and their addresses.
pub(super) type Cache = HashMap<(i64, Vec<*const Node>), Best>;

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
    pub(super) fn is_out_of_steps(&self) -> bool {
        self.solver.steps > self.last_step
    }

    /// `cache` is only for nodes that read no variable with a value.
    pub(super) fn best(
        &mut self,
        open: &[Open],
        depth: usize,
        mut cache: Option<&mut Cache>,
    ) -> Best {
        let mut best = Best::default();
        for group in self.groups(open) {
            let mut found = match &mut cache {
                Some(cache) => self.cached_best_of_group(&group, depth, cache),
                None => self.best_of_group(&group, depth),
            };
            best.weight += found.weight;
            best.values.append(&mut found.values);
        }
        best
    }

    fn cached_best_of_group(&mut self, group: &[Open], depth: usize, cache: &mut Cache) -> Best {
        let mut addresses = Vec::new();
        for open in group {
            addresses.push(std::ptr::from_ref(open.node));
        }
        let key = (self.scale.sign, addresses);
        if let Some(known) = cache.get(&key) {
            return known.clone();
        }
        let found = self.best_of_group(group, depth);
        if !self.has_given_up {
            cache.insert(key, found.clone());
        }
        found
    }

    /// Settles for a bound on the weight of `group`.
    fn give_up(&mut self, group: &[Open], values: Vec<(usize, Value)>) -> Best {
        self.has_given_up = true;
        let weight = self.scale.bound(group, self.solver);
        Best { weight, values }
    }

    fn best_of_group(&mut self, group: &[Open], depth: usize) -> Best {
        if depth > MOST_DEPTH || self.is_out_of_steps() {
            return self.give_up(group, Vec::new());
        }
        let variable = splitting_variable(group);
        let mut best = Best {
            weight: i64::MIN,
            values: Vec::new(),
        };
        for value in self.mentions.candidates(variable, self.solver) {
            if self.is_out_of_steps() {
                return self.give_up(group, best.values);
            }
            let mark = self.solver.mark();
            self.solver.assign(variable, value.clone());
            let mut still_open = Vec::new();
            let mut fixed = 0;
            for open in group {
                let nodes = std::slice::from_ref(open.node);
                fixed += self.scale.split(nodes, self.solver, &mut still_open);
            }
            let is_first = best.values.is_empty();
            if is_first || fixed + self.scale.bound(&still_open, self.solver) > best.weight {
                let mut found = self.best(&still_open, depth + 1, None);
                found.weight += fixed;
                found.values.push((variable, value));
                if found.weight > best.weight {
                    best = found;
                }
            }
            self.solver.forget_since(mark);
        }
        best
    }

    /// `open`, in groups that share no variable which is still without a value.
    fn groups<'n>(&mut self, open: &[Open<'n>]) -> Vec<Vec<Open<'n>>> {
        if let [only] = open {
            return vec![vec![*only]];
        }
        // Each node leads to an earlier one of its group, and the first to itself.
        let mut leads_to = Vec::from_iter(0..open.len());
        let mut first_user = HashMap::new();
        for (index, Open { node, .. }) in open.iter().enumerate() {
            let mut mentions = Mentions::default();
            mentions.add_nodes(std::slice::from_ref(node), self.solver);
            for variable in mentions.variables {
                if !self.solver.is_open(variable) {
                    continue;
                }
                let user = *first_user.entry(variable).or_insert(index);
                let own = first_of(&mut leads_to, index);
                let other = first_of(&mut leads_to, user);
                leads_to[own.max(other)] = own.min(other);
            }
        }
        let mut groups = vec![Vec::new(); open.len()];
        for (index, node) in open.iter().enumerate() {
            groups[first_of(&mut leads_to, index)].push(*node);
        }
        groups.retain(|group| !group.is_empty());
        groups
    }
}

/// The variable that most nodes wait for splits the most, and one in the middle cuts a chain in two.
fn splitting_variable(group: &[Open]) -> usize {
    let mut waiting = HashMap::<usize, usize>::new();
    for open in group {
        *waiting.entry(open.variable).or_default() += 1;
    }
    let mut chosen = group[0].variable;
    let mut best_rank = (0, 0);
    for (index, open) in group.iter().enumerate() {
        let distance_from_ends = index.min(group.len() - index);
        let rank = (waiting[&open.variable], distance_from_ends);
        if rank >= best_rank {
            chosen = open.variable;
            best_rank = rank;
        }
    }
    chosen
}

/// The first node of the group that the one at `index` is in.
fn first_of(leads_to: &mut [usize], mut index: usize) -> usize {
    while leads_to[index] != index {
        leads_to[index] = leads_to[leads_to[index]];
        index = leads_to[index];
    }
    index
}
