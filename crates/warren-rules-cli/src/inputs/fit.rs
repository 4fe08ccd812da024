//! Holds the given values to the declared inputs, and collects every mistake.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use warren_rules_compiler::template::{Type, Usage};
use warren_rules_compiler::{BlockTree, Schema, Shape, Value, nearest};

use super::given;

/// A long list may have the same mistake in every item.
const MOST_MISTAKES: usize = 100;

/// Whether no stand-in will do for a missing input of `shape`, since it decides which text is sent.
pub(super) fn decides(shape: &Shape, usage: Usage) -> bool {
    matches!(shape, Shape::Bool | Shape::Choice(_))
        || (*shape == Shape::Integer && usage != Usage::Text)
}

pub(super) struct Fitter<'a> {
    schema: &'a Schema,
    /// The slot of `mode`, which names the block and is no value.
    mode: Option<usize>,
    /// Whether there may be inputs beside the declared ones.
    has_open_inputs: bool,
    /// The slots that the block reads.
    read: HashSet<usize>,
    mistakes: Vec<String>,
    /// The slots that a mistake speaks of, which are not also missing.
    refused: HashSet<usize>,
    missing: BTreeSet<usize>,
}

impl<'a> Fitter<'a> {
    pub(super) fn new(tree: &BlockTree<'a>) -> Self {
        let templates = &tree.bundle.templates;
        let mut slots = HashSet::new();
        tree.each_read(&mut |read| slots.extend(templates.inputs[read.input].slot));
        Self {
            schema: &templates.schema,
            mode: templates.mode,
            has_open_inputs: templates.has_open_inputs,
            read: slots,
            mistakes: Vec::new(),
            refused: HashSet::new(),
            missing: BTreeSet::new(),
        }
    }

    /// Whether the dotted `path` starts at an input that needs no declaration, and has none.
    pub(super) fn is_open(&self, path: &str) -> bool {
        let name = path.split('.').next().unwrap_or(path);
        let slot = self.schema.member(Schema::INPUTS, name);
        self.has_open_inputs && (slot.is_none() || slot == self.mode)
    }

    /// The value of `--set path=text`, if an input is declared at that dotted path.
    pub(super) fn assigned(&mut self, path: &str, text: &str) -> Option<Value> {
        let mut slot = Schema::INPUTS;
        for name in path.split('.') {
            slot = self.field(slot, name)?;
        }
        let declared = Type::of_slot(self.schema, slot);
        Some(given::assigned(text, Some(declared)))
    }

    fn field(&mut self, record: usize, name: &str) -> Option<usize> {
        let schema = self.schema;
        let fields = schema.fields(record);
        let found = schema.member(record, name).filter(|_| !fields.is_empty());
        if found.is_some() || self.mistakes.len() >= MOST_MISTAKES {
            return found;
        }
        let names = fields
            .iter()
            .map(|field| schema.slots[*field].name.as_str());
        let is_top = record == Schema::INPUTS;
        let advice = match nearest(name, names.clone()) {
            _ if is_top && schema.member(Schema::CONSTANTS, name).is_some() => {
                "it is a constant, which only the settings give".to_owned()
            }
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None if !fields.is_empty() => format!("it can be {}", one_of(names)),
            None if is_top => "this root declares none".to_owned(),
            None => format!("it takes {}", self.takes(record)),
        };
        let mistake = if is_top {
            format!("there is no input `{name}`; {advice}")
        } else {
            format!("`{}` has no field `{name}`; {advice}", schema.path(record))
        };
        self.mistakes.push(mistake);
        None
    }

    pub(super) fn record(&mut self, record: usize, entries: &[(Arc<str>, Value)]) {
        let mut given_slots = HashSet::new();
        for (name, value) in entries {
            if record == Schema::INPUTS && self.is_open(name) {
                continue;
            }
            if let Some(slot) = self.field(record, name) {
                given_slots.insert(slot);
                self.value(slot, value);
            }
        }
        for &slot in self.schema.fields(record) {
            if given_slots.contains(&slot) || self.mode == Some(slot) {
                continue;
            }
            match self.schema.slots[slot].shape {
                Shape::Bool | Shape::Choice(_) if self.read.contains(&slot) => self.miss(slot),
                Shape::Record(_) => self.record(slot, &[]),
                _ => {}
            }
        }
    }

    fn value(&mut self, slot: usize, value: &Value) {
        let fits = match (&self.schema.slots[slot].shape, value) {
            (Shape::List(item_slot), Value::List(items)) => {
                for item in &**items {
                    self.value(*item_slot, item);
                }
                true
            }
            (Shape::Record(_), Value::Record(entries)) => {
                self.record(slot, entries);
                true
            }
            (Shape::Choice(_), Value::Text(name)) => self.schema.member(slot, name).is_some(),
            (Shape::Choice(_), _) | (Shape::Integer, Value::LargeInteger(_)) => false,
            (Shape::Integer, Value::Integer(integer)) => i64::try_from(*integer).is_ok(),
            (Shape::Invalid, _) => true,
            _ => value.kind() == Type::of_slot(self.schema, slot),
        };
        if !fits && self.refused.insert(slot) {
            let path = self.schema.path(slot);
            let takes = self.takes(slot);
            let found = given::describe(value);
            self.mistakes
                .push(format!("`{path}` takes {takes}, not {found}"));
        }
    }

    fn takes(&self, slot: usize) -> String {
        match &self.schema.slots[slot].shape {
            Shape::Bool => one_of(["true", "false"]),
            Shape::Choice(values) => one_of(values.iter().map(String::as_str)),
            Shape::Integer => "an integer of 64 bits".to_owned(),
            _ => given::noun(Type::of_slot(self.schema, slot)).to_owned(),
        }
    }

    /// Notes that the block cannot be told without `slot`.
    pub(super) fn miss(&mut self, slot: usize) {
        self.missing.insert(slot);
    }

    pub(super) fn finish(mut self) -> Vec<String> {
        for &slot in &self.missing {
            if self.refused.contains(&slot) {
                continue;
            }
            let path = self.schema.path(slot);
            let takes = self.takes(slot);
            self.mistakes.push(match path.split_once("[]") {
                _ if self.mode == Some(slot) => {
                    format!("a root with inputs has no global block: name the mode, {takes}")
                }
                Some((list, _)) => {
                    format!("`{path}` is missing: give `{list}`, with {takes} for it in each item")
                }
                None => format!("`{path}` is missing: add `--set {path}=VALUE`, with {takes}"),
            });
        }
        self.mistakes.dedup();
        self.mistakes
    }
}

/// "`a`, `b` or `c`".
fn one_of<'n>(names: impl IntoIterator<Item = &'n str>) -> String {
    let names = Vec::from_iter(names);
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("`{}` or `{last}`", others.join("`, `")),
        _ => format!("`{}`", names.concat()),
    }
}
