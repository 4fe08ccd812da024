//! What a root's templates can give, worked out without trying every combination of inputs.

mod candidates;
mod chooser;
mod cover;
mod example;
mod lacking;
mod reach;
mod size;
mod solver;
mod together;
mod weight;
mod widen;

pub use cover::Outcome;
pub use example::Example;
pub(crate) use lacking::{List, Mention};
pub use size::Size;
pub use together::{Goal, InputSearch};

use std::collections::HashMap;
use std::rc::Rc;

use solver::Solver;

use crate::select::Bundle;
use crate::template::Node;

/// Answers questions about the outcomes of one bundle.
pub struct Explorer<'a> {
    bundle: &'a Bundle,
    solver: Solver<'a>,
    /// For each template, the modes that hold it, in order. Just one, if it reads no `mode`.
    holders: Vec<Vec<&'a str>>,
    /// What the search for sizes keeps from one block for the next.
    widened: HashMap<usize, Rc<[Node]>>,
    weighed: weight::Cache,
}

impl<'a> Explorer<'a> {
    /// One serves any number of questions.
    pub fn new(bundle: &'a Bundle) -> Self {
        let mut holders = vec![Vec::new(); bundle.rules.len()];
        if bundle.templates.with_tags().next().is_some() {
            for selection in bundle.sendable() {
                for part in selection.parts() {
                    let modes = &mut holders[part.rule];
                    if bundle.templates.of(part.rule).reads_mode || modes.is_empty() {
                        modes.push(selection.name());
                    }
                }
            }
        }
        Self {
            bundle,
            solver: Solver::new(&bundle.templates),
            holders,
            widened: HashMap::new(),
            weighed: HashMap::new(),
        }
    }

    /// Limits `mode` to the blocks that hold `rule`, and says whether there are any.
    fn focus(&mut self, rule: usize) -> bool {
        self.solver.modes.clone_from(&self.holders[rule]);
        !self.solver.modes.is_empty()
    }
}
