//! Inputs that nothing declares, taken as a program would dump them.

use serde_json::Value as Json;
use warren_rules_compiler::template::Usage;
use warren_rules_compiler::{BlockTree, Shape, Value};

/// What `--set` reads the value of `path` as, going by what `tree` does with it.
pub(super) fn shape(tree: &BlockTree, path: &str) -> Shape {
    let (inputs, mut usages) = (&tree.bundle.templates.inputs, Vec::new());
    tree.each_read(&mut |read| {
        usages.extend((inputs.path(read.input).replace("()", "") == path).then_some(read.usage));
    });
    let has = |some: &[Usage]| usages.iter().any(|it| some.contains(it));
    match () {
        () if has(&[Usage::Items, Usage::Texts]) => Shape::List(0),
        () if has(&[Usage::Text, Usage::String]) && !has(&[Usage::Integer]) => Shape::Text,
        // Any value that reads as JSON, and otherwise text.
        () => Shape::Invalid,
    }
}

/// Why `value` will not do for the input at `path`.
pub(super) fn mistake(path: &str, usage: Usage, value: Option<&Value>) -> String {
    let takes = match usage {
        Usage::Truth | Usage::Presence => "any value, or null",
        Usage::Text | Usage::Comparable => "a string or a number",
        Usage::String => "a string",
        Usage::Integer => "an integer",
        Usage::Bool => "`true` or `false`",
        Usage::Length | Usage::Members => "a string or a list",
        Usage::Items => "a list or a table",
        Usage::Texts => "a list of strings or numbers",
    };
    let found = match value {
        None => return format!("`{path}` is missing: give it {takes}"),
        Some(Value::Absent) => {
            return format!("`{path}` is null where the template reads it without a test");
        }
        Some(Value::Bool(flag)) => flag.to_string(),
        Some(Value::Text(text)) => Json::from(&**text).to_string(),
        Some(Value::Integer(integer)) => integer.to_string(),
        Some(Value::LargeInteger(integer)) => integer.to_string(),
        Some(Value::List(_)) => "this list".to_owned(),
        Some(Value::Record(_)) => "a table".to_owned(),
    };
    format!("`{path}` takes {takes}, not {found}")
}
