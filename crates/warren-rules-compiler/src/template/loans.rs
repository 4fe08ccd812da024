//! What a compiled prompt lends to an override: each use that it makes of a value, and each that
//! the value's type must then allow too.
//!
//! The macro generates code for just these, and an override may make no other.

use std::collections::{BTreeMap, BTreeSet};

use warren_rules_text::fingerprint;

use super::{Inputs, Node, Step, Stop, Usage, ValueUse, each_read};

/// The loans of one prompt, by the value's path and its use.
#[derive(Debug, Default)]
pub struct Loans(BTreeMap<String, BTreeMap<Usage, Loan>>);

/// One use that an override may make.
#[derive(Debug)]
pub struct Loan {
    /// How generated code reaches the value.
    pub value_use: ValueUse,
    /// Sets of paths. An override must have shown all of one set to be there.
    pub conditions: BTreeSet<Vec<String>>,
}

impl ValueUse {
    /// The number by which an override asks for it.
    pub fn key(&self) -> u64 {
        fingerprint(&format!("{} {}", self.path(), self.usage as u8))
    }

    /// The paths on the way that a test shows to be there.
    pub fn tested_paths(&self) -> Vec<String> {
        let mut paths = Vec::new();
        for (index, stop) in self.way.iter().enumerate() {
            if stop.is_opened {
                paths.push(self.path_to(index + 1));
            }
        }
        paths
    }

    /// Another use of the first `length` stops.
    fn shortened(&self, length: usize, usage: Usage) -> Self {
        let mut way = self.way[..length].to_vec();
        if usage.takes_option() {
            way[length - 1].is_opened = false;
        }
        let place = self.place.clone();
        Self { way, usage, place }
    }
}

impl Loans {
    /// Adds what a prompt lends that has these `nodes`.
    pub fn add_nodes(&mut self, inputs: &Inputs, nodes: &[Node]) {
        each_read(nodes, &mut |read| {
            if !inputs[read.input].step.is_built_in() {
                self.add_with_implied(&ValueUse::of(inputs, read));
            }
        });
    }

    fn add_with_implied(&mut self, own: &ValueUse) {
        let length = own.way.len();
        for owners in 1..length {
            self.add(own.shortened(owners, Usage::Presence), false);
        }
        for usage in Usage::ALL {
            if own.usage.implies(usage) {
                let is_whole = own.usage.takes_option() && !usage.takes_option();
                self.add(own.shortened(length, usage), is_whole);
            }
        }
        // To join a list is to loop over it and print each item, and the other way round.
        if own.usage == Usage::Texts {
            let mut item = own.shortened(length, Usage::Text);
            item.way.push(Stop {
                step: Step::Item(1),
                is_opened: false,
            });
            self.add(item, false);
        }
        let is_item = own.last_item() == Some(length - 1);
        if own.usage == Usage::Text && is_item && !own.way[length - 1].is_opened {
            for usage in [Usage::Texts, Usage::Members] {
                let mut list = own.shortened(length - 1, usage);
                list.way[length - 2].is_opened = false;
                self.add(list, true);
            }
        }
    }

    /// With `may_be_none`, the value is a list that the prompt takes for empty if it is `None`.
    fn add(&mut self, mut value_use: ValueUse, may_be_none: bool) {
        let condition = value_use.tested_paths();
        if let Some(last) = value_use.way.last_mut() {
            last.is_opened |= may_be_none;
        }
        let uses = self.0.entry(value_use.path()).or_default();
        let loan = uses.entry(value_use.usage).or_insert(Loan {
            value_use,
            conditions: BTreeSet::new(),
        });
        loan.conditions.insert(condition);
    }

    /// The loan of this use of the value at `path`.
    pub fn get(&self, path: &str, usage: Usage) -> Option<&Loan> {
        self.0.get(path)?.get(&usage)
    }

    /// All of them, in the order of their paths.
    pub fn iter(&self) -> impl Iterator<Item = &Loan> {
        self.0.values().flat_map(BTreeMap::values)
    }

    /// What follows `path` in each path that is lent at or under it.
    pub fn under<'a>(&'a self, path: &'a str) -> impl Iterator<Item = &'a str> {
        let later = self.0.range(path.to_owned()..);
        let rests = later.map_while(move |(other, _)| other.strip_prefix(path));
        rests.filter(move |rest| path.is_empty() || rest.is_empty() || rest.starts_with(['.', '[']))
    }
}
