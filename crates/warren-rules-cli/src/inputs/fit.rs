//! Holds the given values to the declared inputs, and collects every mistake.

use std::collections::{BTreeSet, HashSet};

use serde_json::{Map, Value as Json};
use warren_rules_compiler::template::Usage;
use warren_rules_compiler::{BlockTree, Schema, Shape, Slot, nearest};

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
    /// The slots that the block reads.
    read: HashSet<usize>,
    mistakes: Vec<String>,
    /// The slots that a mistake speaks of, which are not also missing.
    refused: HashSet<usize>,
    missing: BTreeSet<usize>,
}

impl<'a> Fitter<'a> {
    pub(super) fn new(tree: &BlockTree<'a>) -> Self {
        let (templates, mut read) = (&tree.bundle.templates, HashSet::new());
        tree.each_read(&mut |it| read.extend(templates.inputs[it.input].slot));
        let (mistakes, refused, missing) = Default::default();
        Self {
            schema: &templates.schema,
            mode: templates.mode,
            read,
            mistakes,
            refused,
            missing,
        }
    }

    /// The input at a dotted path.
    pub(super) fn slot(&mut self, path: &str) -> Option<usize> {
        path.split('.')
            .try_fold(Schema::INPUTS, |record, name| self.field(record, name))
    }

    fn field(&mut self, record: usize, name: &str) -> Option<usize> {
        let (schema, fields) = (self.schema, self.schema.fields(record));
        let found = schema.member(record, name).filter(|_| !fields.is_empty());
        if found.is_some() || self.mistakes.len() >= MOST_MISTAKES {
            return found;
        }
        let names = fields.iter().map(|it| schema.slots[*it].name.as_str());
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
        self.mistakes.push(match is_top {
            true => format!("there is no input `{name}`; {advice}"),
            false => format!("`{}` has no field `{name}`; {advice}", schema.path(record)),
        });
        None
    }

    pub(super) fn record(&mut self, record: usize, given: &Map<String, Json>) {
        for (name, value) in given {
            if let Some(slot) = self.field(record, name) {
                self.value(slot, value);
            }
        }
        for &slot in self.schema.fields(record) {
            let Slot { name, shape, .. } = &self.schema.slots[slot];
            match shape {
                _ if given.contains_key(name) || self.mode == Some(slot) => {}
                Shape::Bool | Shape::Choice(_) if self.read.contains(&slot) => self.miss(slot),
                Shape::Record(_) => self.record(slot, &Map::new()),
                _ => {}
            }
        }
    }

    fn value(&mut self, slot: usize, given: &Json) {
        let fits = match (&self.schema.slots[slot].shape, given) {
            (Shape::List(item), Json::Array(items)) => {
                return items.iter().for_each(|it| self.value(*item, it));
            }
            (Shape::Record(_), Json::Object(fields)) => return self.record(slot, fields),
            (Shape::Invalid, _) | (Shape::Bool, Json::Bool(_)) | (Shape::Text, Json::String(_)) => {
                true
            }
            (Shape::Integer, _) => given.is_i64(),
            (Shape::Choice(_), Json::String(name)) => self.schema.member(slot, name).is_some(),
            _ => false,
        };
        if !fits && self.refused.insert(slot) {
            let found = match given {
                Json::Array(_) => "a list".to_owned(),
                Json::Object(_) => "a table".to_owned(),
                scalar => scalar.to_string(),
            };
            let (path, takes) = (self.schema.path(slot), self.takes(slot));
            self.mistakes
                .push(format!("`{path}` takes {takes}, not {found}"));
        }
    }

    fn takes(&self, slot: usize) -> String {
        match &self.schema.slots[slot].shape {
            Shape::Bool => one_of(["true", "false"]),
            Shape::Choice(values) => one_of(values.iter().map(String::as_str)),
            Shape::Integer => "an integer of 64 bits".to_owned(),
            Shape::List(_) => "a list".to_owned(),
            Shape::Record(_) => "a table".to_owned(),
            Shape::Text | Shape::Constant(_) | Shape::Invalid => "a string".to_owned(),
        }
    }

    /// Notes that the block cannot be told without `slot`.
    pub(super) fn miss(&mut self, slot: usize) {
        self.missing.insert(slot);
    }

    pub(super) fn finish(mut self) -> Vec<String> {
        for &slot in self.missing.iter().filter(|it| !self.refused.contains(it)) {
            let (path, takes) = (self.schema.path(slot), self.takes(slot));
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
