//! Decides templates by the values that a program or a user gives.

use super::evaluate::{Evaluated, Facts, Unknown, evaluate, holds, passes};
use super::interpret::Decider;
use crate::template::{Arm, Expr, Inputs, Loop, Read, Step};
use crate::value::Value;

/// A source of the inputs' values.
pub trait Values {
    /// What `read` asks for, with the item of each open loop at its one of `positions`, from the
    /// outermost. With `None`, a printed value shows as its tag, and a comparison fails.
    fn read(&mut self, read: &Read, positions: &[usize]) -> Option<Value>;

    /// The text of that, if it can be had without an allocation.
    fn lend(&mut self, _read: &Read, _positions: &[usize]) -> Option<&str> {
        None
    }
}

/// For a block that reads none.
pub(super) struct NoValues;

impl Values for NoValues {
    fn read(&mut self, _: &Read, _: &[usize]) -> Option<Value> {
        None
    }
}

pub(super) struct ByValues<'a> {
    inputs: &'a Inputs,
    /// Empty in the global block.
    mode: &'a str,
    values: &'a mut dyn Values,
    /// For each open loop, its item's position in the list, and its `loop.index` and `loop.last`.
    positions: Vec<usize>,
    counters: Vec<(usize, bool)>,
}

impl<'a> ByValues<'a> {
    pub(super) fn new(inputs: &'a Inputs, mode: &'a str, values: &'a mut dyn Values) -> Self {
        let (positions, counters) = Default::default();
        Self {
            inputs,
            mode,
            values,
            positions,
            counters,
        }
    }
}

impl Facts for ByValues<'_> {
    fn read(&mut self, read: &Read) -> Evaluated {
        let input = &self.inputs[read.input];
        let counter = || self.counters[input.depth - 1];
        match input.step {
            Step::Mode => Ok(read.usage.of(&self.mode.into())),
            Step::Index => Ok(Value::Integer(counter().0 as i128)),
            Step::IsLast => Ok(Value::Bool(counter().1)),
            _ => self
                .values
                .read(read, &self.positions)
                .ok_or(Unknown(read.input)),
        }
    }

    fn undecided(&mut self, _: Unknown) -> Evaluated<bool> {
        Ok(false)
    }

    fn enter(&mut self, item: usize, position: usize) {
        self.positions.truncate(self.inputs[item].depth - 1);
        self.positions.push(position);
    }
}

impl Decider for ByValues<'_> {
    fn choose(&mut self, arms: &[Arm]) -> usize {
        let taken = arms
            .iter()
            .position(|arm| holds(&arm.condition, self) == Ok(true));
        taken.unwrap_or(arms.len() - 1)
    }

    fn print(&mut self, value: &Expr) -> Option<Value> {
        evaluate(value, self).ok()
    }

    fn lend(&mut self, read: &Read) -> Option<&str> {
        self.values.lend(read, &self.positions)
    }

    fn positions(&mut self, each: &Loop) -> Vec<usize> {
        let count = self.read(&each.list).map_or(0, |it| it.number() as usize);
        let counts =
            |position: &usize| passes(each.item, *position, each.filter.as_ref(), self) == Ok(true);
        (0..count).filter(counts).collect()
    }

    fn begin_item(&mut self, each: &Loop, positions: &[usize], index: usize) {
        self.enter(each.item, positions[index]);
        self.counters.truncate(self.positions.len() - 1);
        self.counters
            .push((index + 1, index + 1 == positions.len()));
    }
}
