//! Chooses inputs as a template asks for them.

use std::collections::HashSet;

use super::solver::{Need, Solver};
use super::weight::Scale;
use crate::render::{Decider, holds};
use crate::template::{Arm, Expr, Loop, Step};
use crate::value::Value;

/// Which arm to take where the inputs so far leave it open.
#[derive(Clone, Copy)]
pub(super) enum Preference<'s> {
    /// One whose id is not among these, or else the first.
    Untaken(&'s HashSet<usize>),
    /// The last, which is most often the empty one.
    Last,
    /// By these bits, which are stirred for each branch.
    Mixed(u64),
    /// The heaviest. Values that are not known then print as the scale counts them.
    Weight(Scale<'s>),
}

/// Decides each branch by a preference, and gives the solver the values that go that way.
/// Each loop runs once.
pub(super) struct ArmChooser<'s, 'a> {
    pub(super) solver: &'s mut Solver<'a>,
    /// Arms that are taken whatever the solver says, as it may have given up on them.
    pub(super) path: &'s [(&'s [Arm], usize)],
    pub(super) preference: Preference<'s>,
}

impl ArmChooser<'_, '_> {
    /// A position below `count`. A third of the samples lean to the first, and a third to the last.
    fn pick(&mut self, count: usize) -> usize {
        let bits = match &mut self.preference {
            Preference::Mixed(bits) => bits,
            Preference::Last => return count - 1,
            _ => return 0,
        };
        let lean = *bits % 3;
        let stirred = (*bits + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 24;
        *bits = stirred * 3 + lean;
        let follows_lean = (stirred >> 30) % 4 != 0;
        match lean {
            0 if follows_lean => 0,
            1 if follows_lean => count - 1,
            _ => (stirred >> 8) as usize % count,
        }
    }

    /// The position among the `open` arms of the one to try first.
    fn preferred(&mut self, arms: &[Arm], open: &[usize]) -> usize {
        match self.preference {
            Preference::Untaken(taken) => {
                let is_untaken = |index: &usize| !taken.contains(&arms[*index].id);
                open.iter().position(is_untaken).unwrap_or(0)
            }
            Preference::Weight(scale) => {
                let mut heaviest = 0;
                let mut most = i64::MIN;
                for (position, index) in open.iter().enumerate() {
                    let weight = scale.most(&arms[*index].body, self.solver);
                    if weight >= most {
                        heaviest = position;
                        most = weight;
                    }
                }
                heaviest
            }
            Preference::Last | Preference::Mixed(_) => self.pick(open.len()),
        }
    }
}

/// The positions of the arms that the values so far leave possible.
pub(super) fn possible_arms(arms: &[Arm], solver: &mut Solver) -> Vec<usize> {
    let mut open = Vec::new();
    for (index, arm) in arms.iter().enumerate() {
        let truth = holds(&arm.condition, solver);
        if truth != Ok(false) {
            open.push(index);
        }
        if truth == Ok(true) {
            break;
        }
    }
    open
}

impl Decider for ArmChooser<'_, '_> {
    fn choose(&mut self, arms: &[Arm]) -> usize {
        for (branch, index) in self.path {
            if branch[0].id == arms[0].id {
                return *index;
            }
        }
        let mut open = possible_arms(arms, self.solver);
        if open.len() == 1 {
            return open[0];
        }
        let first = self.preferred(arms, &open);
        open.rotate_left(first);
        for &index in &open {
            let goal = Vec::from_iter(Need::of_arm(arms, index));
            if self.solver.solve(&goal) != Some(false) {
                return index;
            }
        }
        open[0]
    }

    fn each_item(&mut self, _: &Loop, body: &mut dyn FnMut(&mut dyn Decider)) -> bool {
        body(self);
        true
    }

    fn print(&mut self, value: &Expr) -> Option<Value> {
        let templates = self.solver.templates;
        let read = match (value, self.preference) {
            (Expr::Read(read), _) if templates.is_choice(read) => read,
            (_, Preference::Weight(scale)) => return Some(scale.stand_in(value).into()),
            _ => return None,
        };
        if self.solver.value(read.input).is_err() {
            let name = if templates.inputs[read.input].step == Step::Mode {
                let position = self.pick(self.solver.modes.len());
                self.solver.modes[position]
            } else {
                let values = templates.values(read);
                &values[self.pick(values.len())]
            };
            self.solver.assign(read.input, name.into());
        }
        self.solver.value(read.input).ok().cloned()
    }
}
