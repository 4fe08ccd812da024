//! Finds inputs that meet several goals together. The command asks this about pairs of passages.

use super::chooser::{ArmChooser, Preference};
use super::solver::Need;
use super::{Example, Explorer};
use crate::discover::Selection;
use crate::render::{Decision, Draft};
use crate::template::Expr;

/// Conditions that must all hold.
#[derive(Default)]
pub struct Goal<'e> {
    needs: Vec<Need<'e>>,
}

impl<'e> Goal<'e> {
    /// Adds `condition`. With `is_of_other_items`, it speaks of other items of its loops than the
    /// conditions without that do.
    pub fn require(&mut self, condition: &'e Expr, is_of_other_items: bool) {
        self.add(Need::new(condition, true), is_of_other_items);
    }

    /// Adds what must hold for a branch to go as it did in `decision`.
    pub fn require_arm(&mut self, decision: &Decision<'e>, is_of_other_items: bool) {
        for need in Need::of_arm(decision.arms, decision.taken) {
            self.add(need, is_of_other_items);
        }
    }

    fn add(&mut self, mut need: Need<'e>, is_of_other_items: bool) {
        need.is_of_other_items = is_of_other_items;
        self.needs.push(need);
    }
}

/// A search for the inputs of one block. It keeps the values that it finds until it is dropped.
pub struct InputSearch<'s, 'a> {
    explorer: &'s mut Explorer<'a>,
}

impl<'a> Explorer<'a> {
    /// Starts a search in which `mode` is that of `selection`.
    pub fn search_in(&mut self, selection: &Selection) -> InputSearch<'_, 'a> {
        let modes = &self.bundle.modes;
        let name = match modes.binary_search_by(|mode| mode.mode.cmp(&selection.mode)) {
            Ok(position) => modes[position].name(),
            Err(_) => "",
        };
        self.solver.modes = vec![name];
        InputSearch { explorer: self }
    }
}

impl<'a> InputSearch<'_, 'a> {
    /// Whether `goal` can be met along with the goals met so far, or that is too hard to tell.
    pub fn may_meet(&mut self, goal: &Goal) -> bool {
        self.explorer.solver.solve(&goal.needs) != Some(false)
    }

    /// The values found so far.
    pub fn inputs(&self) -> Example {
        Example::of(&self.explorer.solver, true)
    }

    /// What `rule` gives for those values, except that the branches of `forced` go as they did.
    pub fn draft(&mut self, rule: usize, forced: &[&Decision<'a>]) -> Draft<'a> {
        let bundle = self.explorer.bundle;
        let path = Vec::from_iter(
            forced
                .iter()
                .map(|decision| (decision.arms, decision.taken)),
        );
        let mut decider = ArmChooser {
            solver: &mut self.explorer.solver,
            path: &path,
            preference: Preference::Last,
        };
        Draft::of(bundle, &bundle.templates.of(rule).nodes, &mut decider)
    }
}

impl Drop for InputSearch<'_, '_> {
    fn drop(&mut self) {
        self.explorer.solver.forget_since(0);
    }
}
