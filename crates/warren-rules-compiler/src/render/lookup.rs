//! Finds keys and items among a user's values. A long list or record is indexed when it is first
//! searched, so that a search in a loop takes linear time in all.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::template::{Type, Usage};
use crate::value::Value;

/// Up to this many entries are searched one by one.
const SHORT: usize = 16;

type Entries = [(Arc<str>, Value)];

/// Lists and records are known by their addresses. A long one is always part of the user's values,
/// which outlive this.
#[derive(Default)]
pub(super) struct Lookup {
    records: RefCell<HashMap<*const Entries, HashMap<Arc<str>, usize>>>,
    /// `None` for a list with an item that cannot be printed.
    lists: RefCell<HashMap<*const [Value], Option<HashSet<String>>>>,
}

impl Lookup {
    pub(super) fn type_of(&self, value: &Value) -> Type {
        match value {
            Value::List(items) if self.are_texts(items) => Type::Texts,
            _ => value.kind(),
        }
    }

    fn are_texts(&self, items: &[Value]) -> bool {
        if items.len() <= SHORT {
            return items.iter().all(prints);
        }
        self.with_texts(items, &|texts| texts.is_some())
    }

    pub(super) fn has_item(&self, items: &[Value], wanted: &str) -> bool {
        if items.len() <= SHORT {
            return items.iter().any(|item| item.text() == wanted);
        }
        self.with_texts(items, &|texts| {
            texts.is_some_and(|texts| texts.contains(wanted))
        })
    }

    fn with_texts(&self, items: &[Value], test: &dyn Fn(Option<&HashSet<String>>) -> bool) -> bool {
        let mut lists = self.lists.borrow_mut();
        let texts = lists.entry(items).or_insert_with(|| {
            let texts = items.iter().map(|item| item.text().into_owned());
            items.iter().all(prints).then(|| texts.collect())
        });
        test(texts.as_ref())
    }

    pub(super) fn field(&self, entries: &Entries, name: &str) -> Option<Value> {
        let position = if entries.len() <= SHORT {
            entries.iter().position(|(key, _)| **key == *name)?
        } else {
            let mut records = self.records.borrow_mut();
            let positions = records.entry(entries).or_insert_with(|| {
                let keys = entries.iter().map(|(key, _)| key.clone());
                keys.zip(0..).collect()
            });
            *positions.get(name)?
        };
        Some(entries[position].1.clone())
    }
}

impl Value {
    /// Its type, with no look at a list's items. Data cannot tell a record from a map.
    pub fn kind(&self) -> Type {
        match self {
            Self::Absent => Type::Absent,
            Self::Bool(_) => Type::Bool,
            Self::Integer(_) | Self::LargeInteger(_) => Type::Integer,
            Self::Float(_) => Type::Float,
            Self::Text(_) => Type::Text,
            Self::List(_) => Type::List,
            Self::Record(_) => Type::Map,
        }
    }
}

pub(super) fn prints(value: &Value) -> bool {
    Usage::Text.allows(value.kind())
}
