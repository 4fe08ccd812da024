//! Inputs that a user gives as data, any of which may be missing or of the wrong type.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::Values;
use super::specialize::BlockTree;
use crate::config::schema::Shape;
use crate::template::{Read, Step, Templates, Usage};
use crate::value::Value;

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
    /// For each input whose value did not do, what was asked of it, and the value if it has one.
    pub gaps: HashMap<usize, (Usage, Option<Value>)>,
}

impl<'a> Table<'a> {
    /// For rendering `tree`.
    pub fn new(tree: &BlockTree<'a>, values: &'a Value) -> Self {
        let (templates, mut assumed, mut optional) =
            (&tree.bundle.templates, HashSet::new(), Vec::new());
        tree.each_read(&mut |read| {
            let is_declared = templates.shape(read.input).is_some();
            let mut way = templates.inputs.way_to(read.input);
            match read.usage {
                _ if templates.shape(read.input) == Some(&Shape::Bool) => _ = way.pop(),
                Usage::Presence if !is_declared => optional.extend(way.pop()),
                Usage::Truth | Usage::Bool if !is_declared => _ = way.pop(),
                _ => {}
            }
            assumed.extend(way);
        });
        optional.iter().for_each(|it| _ = assumed.remove(it));
        let gaps = HashMap::new();
        Self {
            templates,
            values,
            assumed,
            gaps,
        }
    }

    fn get(&self, input: usize, positions: &[usize]) -> Option<Cow<'a, Value>> {
        if input == crate::template::Inputs::WHOLE {
            return Some(Cow::Borrowed(self.values));
        }
        let input = &self.templates.inputs[input];
        let owner = self.get(input.parent, positions)?;
        Some(Cow::Owned(match (&input.step, &*owner) {
            (_, Value::Absent) => Value::Absent,
            (Step::Field(name) | Step::Method(name), _) => owner.field(name)?.clone(),
            (Step::Position(position), Value::List(items)) => items.get(*position)?.clone(),
            (Step::Item(depth), Value::List(items)) => items.get(positions[depth - 1])?.clone(),
            (Step::Item(depth), Value::Record(entries)) => {
                let (key, value) = entries.get(positions[depth - 1])?.clone();
                Value::List([Value::Text(key), value].into())
            }
            _ => return None,
        }))
    }
}

impl Values for Table<'_> {
    fn read(&mut self, read: &Read, positions: &[usize]) -> Option<Value> {
        let value = self.get(read.input, positions);
        match value.as_deref() {
            Some(Value::Record(entries)) if read.usage == Usage::Members => {
                return Some(Value::List(
                    entries.iter().map(|it| Value::Text(it.0.clone())).collect(),
                ));
            }
            Some(value) if fits(value, read.usage) => return Some(read.usage.of(value)),
            _ => {}
        }
        self.gaps
            .entry(read.input)
            .or_insert((read.usage, value.map(Cow::into_owned)));
        match read.usage {
            Usage::Truth | Usage::Presence | Usage::Bool => {
                Some(Value::Bool(self.assumed.contains(&read.input)))
            }
            Usage::Items => Some(Value::Integer(self.assumed.contains(&read.input).into())),
            Usage::Length => Some(Value::Integer(1)),
            _ => None,
        }
    }
}

fn fits(value: &Value, usage: Usage) -> bool {
    let prints = |value: &Value| matches!(value, Value::Text(_) | Value::Integer(_));
    match (usage, value) {
        (Usage::Truth | Usage::Presence, _) => true,
        (Usage::Bool | Usage::Comparable, Value::Bool(_)) => true,
        (Usage::Text | Usage::Comparable, _) => prints(value),
        (Usage::Integer, Value::Integer(_)) => true,
        (Usage::String | Usage::Length | Usage::Members, Value::Text(_)) => true,
        (Usage::Length | Usage::Items, Value::List(_) | Value::Record(_)) => true,
        (Usage::Texts | Usage::Members, Value::List(items)) => items.iter().all(prints),
        (Usage::Items, Value::Absent) => true,
        _ => false,
    }
}
