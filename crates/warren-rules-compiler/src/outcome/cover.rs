//! The outcomes of one rule that the lints read: all of them if they are few, and otherwise
//! enough to take every arm, and a fixed sample of the rest.

use std::collections::HashSet;

use super::candidates::Mentions;
use super::chooser::{ArmChooser, Preference};
use super::solver::Need;
use super::{Example, Explorer};
use crate::render::Draft;
use crate::template::{Arm, Node};
use crate::value::Value;

/// Up to this many combinations are all tried. Beyond it, this many are sampled.
const FEW: usize = 64;
/// Fewer are tried of a large file, so that its drafts add up to about this much.
const SAMPLE_BYTES: usize = 1 << 20;
/// What taking every arm may cost, beyond [`FEW`] times the file's size.
const COVER_BYTES: usize = 64 << 20;
/// What passing an arm costs, in bytes of text.
const ARM_BYTES: usize = 16;

/// One outcome of a rule.
#[derive(Debug)]
pub struct Outcome<'a> {
    /// Its text, in which each text input shows as its tag, and each loop has run once.
    pub draft: Draft<'a>,
    /// Inputs that give it.
    pub inputs: Example,
    /// Whether it takes an arm that no earlier outcome took.
    pub is_novel: bool,
}

/// The arms from a template's top down to one of them.
type Path<'a> = Vec<(&'a [Arm], usize)>;

impl<'a> Explorer<'a> {
    /// Gives `take` outcomes of `nodes`, which are of the template of `rule`. Returns false if they
    /// have so many arms that exclude each other that some were never taken.
    pub fn each_outcome<'n>(
        &mut self,
        rule: usize,
        nodes: &'n [Node],
        take: &mut dyn FnMut(Outcome<'n>),
    ) -> bool
    where
        'a: 'n,
    {
        if !self.focus(rule) {
            return true;
        }
        let bytes = self.bundle.templates.of(rule).bytes;
        let affordable = (SAMPLE_BYTES / bytes.max(1)).clamp(2, FEW);
        let combinations = self.combinations(nodes, affordable);
        let mut cover = Cover {
            explorer: self,
            nodes,
            bytes,
            taken: HashSet::new(),
            spent: 0,
            take,
        };
        if let Some(combinations) = combinations {
            for values in combinations {
                for (variable, value) in values {
                    cover.explorer.solver.assign(variable, value);
                }
                cover.draft(&[], None);
            }
            return true;
        }
        cover.draft(&[], None);
        let is_complete = cover.take_every_arm(nodes, &mut Vec::new());
        cover.draft(&[], Some(Preference::Last));
        for seed in 2..affordable as u64 {
            cover.draft(&[], Some(Preference::Mixed(seed)));
        }
        is_complete
    }

    /// Each combination of values that can make a difference, unless there are more than `most`.
    fn combinations(&mut self, nodes: &[Node], most: usize) -> Option<Vec<Vec<(usize, Value)>>> {
        let mut mentions = Mentions::default();
        mentions.add_nodes(nodes, &mut self.solver);
        let mut all = vec![Vec::new()];
        for &variable in &mentions.variables {
            let candidates = mentions.candidates(variable, &self.solver);
            if candidates.len() * all.len() > most {
                return None;
            }
            let mut longer = Vec::new();
            for value in candidates {
                for earlier in &all {
                    let mut combination = earlier.clone();
                    combination.push((variable, value.clone()));
                    longer.push(combination);
                }
            }
            all = longer;
        }
        Some(all)
    }
}

struct Cover<'c, 'a, 'n> {
    explorer: &'c mut Explorer<'a>,
    nodes: &'n [Node],
    /// The size of their template.
    bytes: usize,
    /// The ids of the arms taken so far.
    taken: HashSet<usize>,
    spent: usize,
    take: &'c mut dyn FnMut(Outcome<'n>),
}

impl<'a: 'n, 'n> Cover<'_, 'a, 'n> {
    /// Returns false if it had to stop, as it has cost too much.
    fn take_every_arm(&mut self, nodes: &'n [Node], path: &mut Path<'n>) -> bool {
        for node in nodes {
            let is_complete = match node {
                Node::Loop(each) => self.take_every_arm(&each.body, path),
                Node::Include(include) => self.take_every_arm(&include.body, path),
                Node::Branch(arms) => self.take_branch(arms, path),
                Node::Text(_) | Node::Constant(..) | Node::Print(..) | Node::Boundary(_) => true,
            };
            if !is_complete {
                return false;
            }
        }
        true
    }

    fn take_branch(&mut self, arms: &'n [Arm], path: &mut Path<'n>) -> bool {
        for (index, arm) in arms.iter().enumerate() {
            path.push((arms, index));
            let is_taken = self.taken.contains(&arm.id) || self.follow(path);
            if self.spent > COVER_BYTES + FEW * self.bytes {
                return false;
            }
            if is_taken && !self.take_every_arm(&arm.body, path) {
                return false;
            }
            path.pop();
        }
        true
    }

    /// Drafts an outcome that follows `path`, unless no inputs do.
    fn follow(&mut self, path: &Path<'n>) -> bool {
        let mut goal = Vec::new();
        for (arms, index) in path {
            goal.extend(Need::of_arm(arms, *index));
        }
        self.spent += goal.len();
        let is_possible = self.explorer.solver.solve(&goal) != Some(false);
        if is_possible {
            self.draft(path, None);
        }
        is_possible
    }

    /// Without a `preference`, it is for arms that no outcome has taken.
    fn draft(&mut self, path: &[(&'n [Arm], usize)], preference: Option<Preference>) {
        let solver = &mut self.explorer.solver;
        let preference = preference.unwrap_or(Preference::Untaken(&self.taken));
        let decider = &mut ArmChooser {
            solver,
            path,
            preference,
        };
        let draft = Draft::of(self.explorer.bundle, self.nodes, decider);
        let before = self.taken.len();
        for decision in &draft.decisions {
            self.taken.insert(decision.arms[decision.taken].id);
            self.spent += ARM_BYTES * decision.arms.len();
        }
        self.spent += draft.text().len();
        let inputs = Example::of(solver, true);
        solver.forget_since(0);
        (self.take)(Outcome {
            draft,
            inputs,
            is_novel: before == 0 || self.taken.len() > before,
        });
    }
}
