//! One use of one value, with all that generated code needs in order to reach it.

use super::{Inputs, Read, Step, Usage};
use crate::diagnostic::Place;

/// A [`Read`] that stands alone, so that it means the same in any root.
#[derive(Clone, Debug)]
pub struct ValueUse {
    /// From the struct to the value.
    pub way: Vec<Stop>,
    /// What is asked of the value.
    pub usage: Usage,
    /// Where it is named.
    pub place: Place,
}

/// One value on the way to another.
#[derive(Clone, Debug)]
pub struct Stop {
    /// What leads to it.
    pub step: Step,
    /// Whether it may be an `Option`, of which what it holds is meant.
    pub is_opened: bool,
}

impl ValueUse {
    /// What `read` asks.
    pub fn of(inputs: &Inputs, read: &Read) -> Self {
        let mut way = Vec::<Stop>::new();
        for input in inputs.way_to(read.input) {
            let step = inputs[input].step.clone();
            // `is_some()` is the method of the `Option` itself.
            if let Some(owner) = way.last_mut()
                && step.answer_if_present().is_some()
            {
                owner.is_opened = false;
            }
            let is_taken_whole = input == read.input && read.usage.takes_option();
            let is_opened = read.present.contains(&input) && !is_taken_whole;
            way.push(Stop { step, is_opened });
        }
        Self {
            way,
            usage: read.usage,
            place: read.place.clone(),
        }
    }

    /// The last step of the way.
    pub fn step(&self) -> &Step {
        &self.way[self.way.len() - 1].step
    }

    /// The position on the way of the last loop's item, if there is one.
    pub fn last_item(&self) -> Option<usize> {
        let is_item = |stop: &Stop| matches!(stop.step, Step::Item(_));
        self.way.iter().rposition(is_item)
    }

    /// The path of the first `length` stops, such as `tools[].name`.
    pub fn path_to(&self, length: usize) -> String {
        let mut path = String::new();
        for stop in &self.way[..length] {
            stop.step.extend(&mut path);
        }
        path
    }

    /// The value's own path.
    pub fn path(&self) -> String {
        self.path_to(self.way.len())
    }
}
