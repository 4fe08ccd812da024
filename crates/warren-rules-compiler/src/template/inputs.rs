//! All that a root's templates read, each path once.

use std::collections::HashMap;
use std::ops::Index;
use std::sync::Arc;

/// The inputs that are read, their fields, and the items of loops over them.
#[derive(Debug)]
pub struct Inputs {
    all: Vec<Input>,
    by_path: HashMap<(usize, Step), usize>,
}

/// A value that a program gives.
#[derive(Debug)]
pub struct Input {
    /// The input that holds it.
    pub parent: usize,
    /// The way to it from there.
    pub step: Step,
    /// Its slot in the schema, if it is declared.
    pub slot: Option<usize>,
    /// The loop whose item it is part of, counted from 1 for the outermost, or 0 for none.
    pub depth: usize,
    /// As a template first wrote it.
    pub label: String,
    /// Whether a template asks for its items, or for its length.
    pub is_counted: bool,
    /// Whether a template prints it or reads a part of it, as none can with a bool.
    pub(crate) is_no_bool: bool,
}

/// The way from one input to another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// `.name`
    Field(Arc<str>),
    /// `.name()`
    Method(Arc<str>),
    /// `[0]`
    Position(usize),
    /// The item of a list, in a loop at this depth.
    Item(usize),
    /// An item's `loop.index`.
    Index,
    /// An item's `loop.last`.
    IsLast,
    /// The built-in `mode`.
    Mode,
}

impl Default for Inputs {
    fn default() -> Self {
        let whole = Input {
            parent: Self::WHOLE,
            step: Step::Field("".into()),
            slot: None,
            depth: 0,
            label: String::new(),
            is_counted: false,
            is_no_bool: true,
        };
        Self {
            all: vec![whole],
            by_path: HashMap::new(),
        }
    }
}

impl Inputs {
    /// The struct or table that holds all others.
    pub const WHOLE: usize = 0;

    pub(super) fn add(
        &mut self,
        parent: usize,
        step: Step,
        slot: Option<usize>,
        label: &str,
    ) -> usize {
        *self
            .by_path
            .entry((parent, step))
            .or_insert_with_key(|(_, step)| {
                let depth = match step {
                    Step::Item(depth) => *depth,
                    _ => self.all[parent].depth,
                };
                self.all[parent].is_no_bool = true;
                let (step, label) = (step.clone(), label.to_owned());
                self.all.push(Input {
                    parent,
                    step,
                    slot,
                    depth,
                    label,
                    is_counted: false,
                    is_no_bool: false,
                });
                self.all.len() - 1
            })
    }

    pub(super) fn note(&mut self, input: usize, usage: super::Usage) {
        use super::Usage::{Items, Length, Members, String, Text, Texts};
        self.all[input].is_counted |= matches!(usage, Items | Length | Members);
        self.all[input].is_no_bool |= matches!(usage, Text | String | Texts);
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// The input that `step` leads to from `parent`, if a template reads it.
    pub fn find(&self, parent: usize, step: Step) -> Option<usize> {
        self.by_path.get(&(parent, step)).copied()
    }

    /// The inputs on the way from [`WHOLE`](Self::WHOLE) to `input`, which is the last of them.
    pub fn way_to(&self, mut input: usize) -> Vec<usize> {
        let mut way = Vec::new();
        while input != Self::WHOLE {
            way.push(input);
            input = self.all[input].parent;
        }
        way.reverse();
        way
    }

    /// A number for what `read` asks of which input, the same in any root and at any depth of loops.
    pub fn reading(&self, read: &super::Read) -> u64 {
        warren_rules_text::fingerprint(&format!("{} {:?}", self.path(read.input), read.usage))
    }

    /// `input` whatever its loops call their items, such as `issue.state` or `tools[].name`.
    pub fn path(&self, input: usize) -> String {
        let step = |input: usize| match &self.all[input].step {
            Step::Field(name) => format!(".{name}"),
            Step::Method(name) => format!(".{name}()"),
            Step::Position(position) => format!("[{position}]"),
            Step::Item(_) => "[]".to_owned(),
            Step::Index => ".loop.index".to_owned(),
            Step::IsLast => ".loop.last".to_owned(),
            Step::Mode => ".mode".to_owned(),
        };
        let path = String::from_iter(self.way_to(input).into_iter().map(step));
        path.trim_start_matches('.').to_owned()
    }
}

impl Index<usize> for Inputs {
    type Output = Input;

    fn index(&self, input: usize) -> &Input {
        &self.all[input]
    }
}
