//! The inputs and the constants that a root declares, and how they changed.

use std::collections::{BTreeMap, BTreeSet};

use warren_rules_compiler::{Bundle, Schema, Shape, Value, visible};

use super::hunks::Line;

/// By its dotted path, the type or value of each under [`Schema::INPUTS`] or [`Schema::CONSTANTS`].
pub(super) fn declared(bundle: &Bundle, top: usize) -> BTreeMap<String, String> {
    let (schema, mut declared) = (&bundle.templates.schema, BTreeMap::new());
    let mut pending = vec![top];
    while let Some(slot) = pending.pop() {
        let written = match &schema.slots[slot].shape {
            _ if bundle.templates.mode == Some(slot) => continue,
            Shape::List(item) if schema.slots[*item].shape == Shape::Text => "\"list\"".to_owned(),
            Shape::List(item) => {
                pending.push(*item);
                continue;
            }
            Shape::Record(fields) => {
                pending.extend(fields);
                continue;
            }
            Shape::Bool => "\"bool\"".to_owned(),
            Shape::Text => "\"text\"".to_owned(),
            Shape::Integer => "\"integer\"".to_owned(),
            Shape::Choice(values) => format!("{values:?}"),
            Shape::Constant(Value::Bool(flag)) => flag.to_string(),
            Shape::Constant(Value::Integer(integer)) => integer.to_string(),
            Shape::Constant(Value::Text(text)) => serde_json::Value::from(&**text).to_string(),
            Shape::Constant(_) | Shape::Invalid => continue,
        };
        declared.insert(schema.path(slot), written);
    }
    declared
}

/// Under its title, each kind of declaration that changed, with lines that are safe to print.
pub(super) fn changes(bundles: [Option<&Bundle>; 2]) -> Vec<(&'static str, Vec<(Line, String)>)> {
    let mut changes = Vec::new();
    for (title, top) in [("Inputs", Schema::INPUTS), ("Constants", Schema::CONSTANTS)] {
        let [old, new] = bundles.map(|side| side.map(|it| declared(it, top)).unwrap_or_default());
        let paths = BTreeSet::from_iter(old.keys().chain(new.keys()));
        let mut lines = Vec::new();
        for path in paths.into_iter().filter(|it| old.get(*it) != new.get(*it)) {
            for (side, kind, mark) in [(&old, Line::Removed, '-'), (&new, Line::Added, '+')] {
                let line = |written| visible(&format!("{mark}{path} = {written}")).into_owned();
                lines.extend(side.get(path).map(|it| (kind, line(it))));
            }
        }
        changes.extend((!lines.is_empty()).then_some((title, lines)));
    }
    changes
}
