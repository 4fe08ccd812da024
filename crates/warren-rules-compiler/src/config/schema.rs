//! The names that a root's templates can use: its inputs and its constants, as one tree.

use std::collections::HashMap;

use crate::diagnostic::Place;
use crate::value::Value;

/// What `[inputs]` and `[constants]` declare. Indices refer to [`slots`](Self::slots).
#[derive(Clone, Debug, PartialEq)]
pub struct Schema {
    /// A slot stands after its parent.
    pub slots: Vec<Slot>,
    /// Each record's fields, and the positions of each choice's values.
    members: HashMap<(usize, String), usize>,
}

/// An input, a constant, a field of either, or the item of a list.
#[derive(Clone, Debug, PartialEq)]
pub struct Slot {
    /// Empty for the item of a list, and for the two roots.
    pub name: String,
    /// The record or list that holds it.
    pub parent: usize,
    /// What it holds.
    pub shape: Shape,
    /// The name of its struct or enum, if it has one.
    pub type_name: String,
    /// Where it is declared.
    pub place: Place,
}

/// What a slot holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// `"bool"`.
    Bool,
    /// `"text"`.
    Text,
    /// `"integer"`.
    Integer,
    /// One of these values.
    Choice(Vec<String>),
    /// Any number of this slot, which is text, a choice or a record.
    List(usize),
    /// These fields, in the order declared.
    Record(Vec<usize>),
    /// A constant that is no table.
    Constant(Value),
    /// An error says why.
    Invalid,
}

impl Default for Schema {
    fn default() -> Self {
        let root = |parent, type_name: &str| Slot {
            name: String::new(),
            parent,
            shape: Shape::Record(Vec::new()),
            type_name: type_name.to_owned(),
            place: Place::Path(String::new()),
        };
        Self {
            slots: vec![root(Self::INPUTS, "Inputs"), root(Self::CONSTANTS, "")],
            members: HashMap::new(),
        }
    }
}

impl Schema {
    /// The record of all inputs.
    pub const INPUTS: usize = 0;
    /// The record of all constants.
    pub const CONSTANTS: usize = 1;

    /// The fields of `record`, and none for any other shape.
    pub fn fields(&self, record: usize) -> &[usize] {
        match &self.slots[record].shape {
            Shape::Record(fields) => fields,
            _ => &[],
        }
    }

    /// The values of `choice`, and none for any other shape.
    pub fn values(&self, choice: usize) -> &[String] {
        match &self.slots[choice].shape {
            Shape::Choice(values) => values,
            _ => &[],
        }
    }

    /// The field of a record, or the position of a choice's value.
    pub fn member(&self, slot: usize, name: &str) -> Option<usize> {
        self.members.get(&(slot, name.to_owned())).copied()
    }

    /// How many records and lists hold `slot`.
    pub(crate) fn depth(&self, slot: usize) -> usize {
        let holder = |slot: &usize| (*slot > Self::CONSTANTS).then(|| self.slots[*slot].parent);
        std::iter::successors(holder(&slot), holder).count()
    }

    /// `slot` for a message, such as `issue.state` or `tools[].name`.
    pub fn path(&self, slot: usize) -> String {
        match &self.slots[slot] {
            Slot { name, parent, .. } if *parent <= Self::CONSTANTS => name.clone(),
            Slot { name, parent, .. } if name.is_empty() => self.path(*parent) + "[]",
            Slot { name, parent, .. } => format!("{}.{name}", self.path(*parent)),
        }
    }

    /// A field of the record `parent`, or the item of the list `parent` if it has no name.
    pub(crate) fn add(&mut self, parent: usize, name: &str, place: Place) -> usize {
        let slot = self.slots.len();
        match &mut self.slots[parent].shape {
            Shape::Record(fields) => fields.push(slot),
            list => *list = Shape::List(slot),
        }
        self.members.insert((parent, name.to_owned()), slot);
        self.slots.push(Slot {
            name: name.to_owned(),
            parent,
            shape: Shape::Invalid,
            type_name: String::new(),
            place,
        });
        slot
    }

    pub(crate) fn make_choice(&mut self, slot: usize, values: Vec<String>) {
        for (position, value) in values.iter().enumerate() {
            self.members.insert((slot, value.clone()), position);
        }
        self.slots[slot].shape = Shape::Choice(values);
    }
}
