//! All that a root's templates read, each path once.

use std::collections::HashMap;
use std::ops::Index;
use std::sync::Arc;

use super::Usage;

/// The inputs that are read, their fields, and the items of loops over them.
#[derive(Debug)]
pub struct Inputs {
    all: Vec<Input>,
    by_step: HashMap<(usize, Step), usize>,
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

impl Step {
    /// For `is_some()` and `is_none()`, the answer which shows that their owner is there.
    pub fn answer_if_present(&self) -> Option<bool> {
        match self {
            Self::Method(name) if &**name == "is_some" => Some(true),
            Self::Method(name) if &**name == "is_none" => Some(false),
            _ => None,
        }
    }

    /// Whether it leads to something that we know, and that no program gives.
    pub fn is_built_in(&self) -> bool {
        matches!(self, Self::Index | Self::IsLast | Self::Mode)
    }

    /// Adds it to `path`, whatever a loop calls its item.
    pub fn extend(&self, path: &mut String) {
        let dot = if path.is_empty() { "" } else { "." };
        *path += &match self {
            Self::Field(name) => format!("{dot}{name}"),
            Self::Method(name) => format!("{dot}{name}()"),
            Self::Position(position) => format!("[{position}]"),
            Self::Item(_) => "[]".to_owned(),
            Self::Index => ".loop.index".to_owned(),
            Self::IsLast => ".loop.last".to_owned(),
            Self::Mode => "mode".to_owned(),
        };
    }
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
            by_step: HashMap::new(),
        }
    }
}

impl Inputs {
    /// The struct or table that holds all others.
    pub const WHOLE: usize = 0;

    /// The input that `step` leads to from `parent`, which is added if it is new.
    pub(super) fn add(
        &mut self,
        parent: usize,
        step: Step,
        slot: Option<usize>,
        label: &str,
    ) -> usize {
        if let Some(known) = self.find(parent, step.clone()) {
            return known;
        }
        let input = self.all.len();
        let depth = match step {
            Step::Item(depth) => depth,
            _ => self.all[parent].depth,
        };
        self.all[parent].is_no_bool = true;
        self.by_step.insert((parent, step.clone()), input);
        self.all.push(Input {
            parent,
            step,
            slot,
            depth,
            label: label.to_owned(),
            is_counted: false,
            is_no_bool: false,
        });
        input
    }

    pub(super) fn note(&mut self, input: usize, usage: Usage) {
        match usage {
            Usage::Items | Usage::Length | Usage::Members => self.all[input].is_counted = true,
            Usage::Text | Usage::String | Usage::Texts => self.all[input].is_no_bool = true,
            _ => {}
        }
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// The input that `step` leads to from `parent`, if a template reads it.
    pub fn find(&self, parent: usize, step: Step) -> Option<usize> {
        self.by_step.get(&(parent, step)).copied()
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

    /// `input` whatever its loops call their items, such as `issue.state` or `tools[].name`.
    pub fn path(&self, input: usize) -> String {
        let mut path = String::new();
        for stop in self.way_to(input) {
            self.all[stop].step.extend(&mut path);
        }
        path
    }
}

impl Index<usize> for Inputs {
    type Output = Input;

    fn index(&self, input: usize) -> &Input {
        &self.all[input]
    }
}
