//! Inputs that a user gives as data, any of which may be missing or of the wrong type.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashSet};

use super::Values;
use super::lookup::Lookup;
use super::specialize::BlockTree;
use crate::config::schema::Shape;
use crate::template::{Inputs, Read, Step, Templates, Type, Usage};
use crate::value::Value;

/// How many bytes one rendering may read and make, and how many each step counts as.
const MOST_WORK: usize = 256 << 20;
const WORK_PER_STEP: usize = 16;

/// Values in a record, as from JSON.
///
/// What is missing is filled in so that the block shows as much as it can: a text shows as its tag
/// and counts as set, and a list has one item. An input that is only tested, or that the block
/// allows to be absent, is absent.
pub struct Table<'a> {
    templates: &'a Templates,
    values: &'a Value,
    /// The inputs that count as set if they are missing.
    assumed: HashSet<usize>,
    lookup: Lookup,
    gaps: RefCell<BTreeMap<usize, Gap>>,
    work: Cell<usize>,
}

/// An input whose value did not do.
#[derive(Clone, Debug)]
pub struct Gap {
    /// What was asked of it.
    pub usage: Usage,
    /// `None` if it is missing.
    pub value: Option<Value>,
}

impl<'a> Table<'a> {
    /// For rendering `tree`.
    pub fn new(tree: &BlockTree<'a>, values: &'a Value) -> Self {
        Self {
            templates: &tree.bundle.templates,
            values,
            assumed: assumed_inputs(tree),
            lookup: Lookup::default(),
            gaps: RefCell::default(),
            work: Cell::new(0),
        }
    }

    /// By input, the first gap that rendering has met.
    pub fn gaps(&self) -> BTreeMap<usize, Gap> {
        self.gaps.borrow().clone()
    }

    /// Whether rendering was cut short, as it read and made more than 256 MiB.
    pub fn is_over_limit(&self) -> bool {
        self.work.get() > MOST_WORK
    }

    fn note_gap(&self, input: usize, gap: Gap) {
        self.gaps.borrow_mut().entry(input).or_insert(gap);
    }

    fn whole(&self) -> Items<'_> {
        Items {
            table: self,
            values: std::slice::from_ref(self.values),
        }
    }
}

fn assumed_inputs(tree: &BlockTree) -> HashSet<usize> {
    let templates = &tree.bundle.templates;
    let mut assumed = HashSet::new();
    let mut optional = Vec::new();
    tree.each_read(&mut |read| {
        let input = &templates.inputs[read.input];
        let is_only_tested = match templates.shape(read.input) {
            Some(shape) => *shape == Shape::Bool,
            None => matches!(read.usage, Usage::Truth | Usage::Bool | Usage::Presence),
        };
        if input.slot.is_none() && read.usage == Usage::Presence {
            optional.push(read.input);
        } else if input.step.answer_if_present().is_some() {
            optional.push(input.parent);
        }
        let last = if is_only_tested {
            input.parent
        } else {
            read.input
        };
        assumed.extend(templates.inputs.way_to(last));
    });
    for input in optional {
        assumed.remove(&input);
    }
    assumed
}

/// The items of one list of a table. One that is assumed to be there has no value.
struct Items<'t> {
    table: &'t Table<'t>,
    values: &'t [Value],
}

impl Items<'_> {
    /// The value of `input`, or else the input on the way to it that is missing.
    fn get(&self, position: usize, input: usize) -> Result<Value, usize> {
        let inputs = &self.table.templates.inputs;
        let step = &inputs[input].step;
        if input == Inputs::WHOLE || matches!(step, Step::Item(_)) {
            return self.values.get(position).cloned().ok_or(input);
        }
        let parent = inputs[input].parent;
        let owner = match self.get(position, parent) {
            Ok(owner) => owner,
            // Such a method is no field that a user could give.
            Err(_) if is_known_method(step) => return Err(parent),
            Err(_) => return Err(input),
        };
        let found = match (step, &owner) {
            (Step::Field(name) | Step::Method(name), Value::Record(fields)) => {
                self.table.lookup.field(fields, name)
            }
            (Step::Position(position), Value::List(items)) => items.get(*position).cloned(),
            _ => None,
        };
        match found.or_else(|| call(step, &owner)) {
            Some(value) => Ok(value),
            None if owner == Value::Absent => Ok(Value::Absent),
            None => Err(input),
        }
    }

    /// The value of `read`, if it is there and its type fits. Otherwise the gap is noted.
    fn usable(&self, position: usize, read: &Read) -> Option<Value> {
        let found = self.get(position, read.input);
        let length = match &found {
            Ok(Value::Text(text)) => text.len(),
            _ => 0,
        };
        if !self.table.spend(length) {
            return None;
        }
        let (input, usage, value) = match found {
            Ok(value) if self.fits(&value, read.usage) => return Some(value),
            Ok(value) => (read.input, read.usage, Some(value)),
            Err(missing) if missing == read.input => (missing, read.usage, None),
            Err(owner) => (owner, Usage::Presence, None),
        };
        self.table.note_gap(input, Gap { usage, value });
        None
    }

    fn fits(&self, value: &Value, usage: Usage) -> bool {
        match value {
            // This spares a look at every item.
            Value::List(_) if usage.allows(Type::List) => true,
            _ => usage.allows(self.table.lookup.type_of(value)),
        }
    }

    /// What stands in for a value that did not do.
    fn stand_in(&self, read: &Read) -> Option<Value> {
        let input = &self.table.templates.inputs[read.input];
        let is_assumed = |input: usize| self.table.assumed.contains(&input);
        let truth = match input.step.answer_if_present() {
            Some(answer) => answer == is_assumed(input.parent),
            None => is_assumed(read.input),
        };
        match read.usage {
            Usage::Truth | Usage::Presence | Usage::Bool => Some(Value::Bool(truth)),
            Usage::Length => Some(Value::Integer(1)),
            _ => None,
        }
    }
}

/// Whether `step` calls one of the methods of Rust's own types that the command knows.
fn is_known_method(step: &Step) -> bool {
    call(step, &Value::from("")).is_some()
}

/// What such a method gives.
fn call(step: &Step, owner: &Value) -> Option<Value> {
    if let Some(answer) = step.answer_if_present() {
        return Some(Value::Bool(answer == (*owner != Value::Absent)));
    }
    let length = match owner {
        Value::Text(text) => text.len(),
        Value::List(items) => items.len(),
        Value::Record(entries) => entries.len(),
        _ => return None,
    };
    match step {
        Step::Method(name) if &**name == "len" => Some(Value::Integer(length as i128)),
        Step::Method(name) if &**name == "is_empty" => Some(Value::Bool(length == 0)),
        _ => None,
    }
}

impl Values for Items<'_> {
    fn read(&self, position: usize, read: &Read) -> Option<Value> {
        match self.usable(position, read) {
            Some(value) => Some(read.usage.of(&value)),
            None => self.stand_in(read),
        }
    }

    fn items(&self, position: usize, list: &Read, walk: &mut dyn FnMut(usize, &dyn Values)) {
        let table = self.table;
        match self.usable(position, list) {
            Some(Value::List(values)) => walk(
                values.len(),
                &Items {
                    table,
                    values: &values,
                },
            ),
            Some(Value::Record(entries)) => {
                let mut pairs = Vec::new();
                for (key, value) in &*entries {
                    pairs.push(Value::List(
                        [Value::Text(key.clone()), value.clone()].into(),
                    ));
                }
                walk(
                    pairs.len(),
                    &Items {
                        table,
                        values: &pairs,
                    },
                );
            }
            None if table.assumed.contains(&list.input) => walk(1, &Items { table, values: &[] }),
            _ => {}
        }
    }

    fn join(&self, position: usize, list: &Read, separator: &str) -> Option<Value> {
        let Value::List(items) = self.usable(position, list)? else {
            return None;
        };
        let mut joined = String::new();
        for (index, item) in items.iter().enumerate() {
            let text = item.text();
            if !self.table.spend(separator.len() + text.len()) {
                return None;
            }
            if index > 0 {
                joined += separator;
            }
            joined += &text;
        }
        Some(joined.as_str().into())
    }

    fn contains(&self, position: usize, members: &Read, wanted: &str) -> Option<bool> {
        Some(match self.usable(position, members)? {
            Value::List(items) => self.table.lookup.has_item(&items, wanted),
            Value::Record(entries) => self.table.lookup.field(&entries, wanted).is_some(),
            text => text.text().contains(wanted),
        })
    }
}

impl Values for Table<'_> {
    fn read(&self, position: usize, read: &Read) -> Option<Value> {
        self.whole().read(position, read)
    }

    fn items(&self, position: usize, list: &Read, walk: &mut dyn FnMut(usize, &dyn Values)) {
        self.whole().items(position, list, walk);
    }

    fn join(&self, position: usize, list: &Read, separator: &str) -> Option<Value> {
        self.whole().join(position, list, separator)
    }

    fn contains(&self, position: usize, members: &Read, wanted: &str) -> Option<bool> {
        self.whole().contains(position, members, wanted)
    }

    fn note_mismatch(&self, read: &Read, usage: Usage, value: Value) {
        let value = Some(value);
        self.note_gap(read.input, Gap { usage, value });
    }

    fn spend(&self, bytes: usize) -> bool {
        self.work.set(self.work.get() + bytes + WORK_PER_STEP);
        !self.is_over_limit()
    }
}
