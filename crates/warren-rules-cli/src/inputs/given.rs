//! The values as the user gave them, not yet held to their types.

use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;

use warren_rules_compiler::Value;
use warren_rules_compiler::template::Type;

use super::parse;
use crate::keys;
use crate::report::Failure;
use crate::root::ends_in;

const MOST_BYTES: u64 = 16 * 1024 * 1024;
/// How many names the path of a `--set` may have. A file of JSON may have as many levels.
const MOST_LEVELS: usize = 127;

/// The keys and values of a table, in their written order.
pub(super) type Entries = Vec<(Arc<str>, Value)>;

/// The table in a TOML or JSON file, or for `-` on standard input.
pub(super) fn file(path: &str) -> Result<Entries, Failure> {
    let unreadable =
        |cause: String| Failure::Problem(format!("cannot read the values in `{path}`: {cause}"));
    let text = read(path).map_err(|error| unreadable(error.to_string()))?;
    keys::note(&text);
    let text = &*warren_rules_text::with_lf(&text);
    // No TOML starts with a brace, and a pipe has no ending.
    let parsed = if ends_in(path, "json") || text.trim_start().starts_with('{') {
        parse::json(text)
    } else {
        parse::toml_document(text)
    };
    match parsed.map_err(unreadable)? {
        Value::Record(entries) => Ok(entries.to_vec()),
        _ => Err(unreadable("expected a map of names to values".to_owned())),
    }
}

fn read(path: &str) -> io::Result<String> {
    let mut bytes = Vec::new();
    let source: Box<dyn Read> = match path {
        "-" => Box::new(io::stdin()),
        _ => Box::new(File::open(path)?),
    };
    source.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(io::Error::other("it is larger than 16 MiB"));
    }
    String::from_utf8(bytes).map_err(|_| io::Error::other("it is not UTF-8"))
}

/// Notes the keys in the arguments of `--set`, and refuses a path with too many names.
pub(super) fn check_assignments(assignments: &[(String, String)]) -> Result<(), Failure> {
    for (path, text) in assignments {
        keys::note(&format!("{path}={text}"));
        if path.split('.').count() > MOST_LEVELS {
            let message = format!("a name in `--set` has more than {MOST_LEVELS} levels");
            return Err(Failure::Usage(message));
        }
    }
    Ok(())
}

/// The value of a `--set`, as one of the `expected` type if it reads as one.
pub(super) fn assigned(text: &str, expected: Option<Type>) -> Value {
    let is_bracketed = text.trim_start().starts_with(['[', '{']);
    match expected {
        Some(Type::Text | Type::Choice) => text.into(),
        Some(Type::Texts | Type::List) if !is_bracketed => {
            let items = text.split_terminator(',').map(str::trim);
            Value::List(items.map(Value::from).collect())
        }
        _ => parse::inline(text).unwrap_or_else(|| text.into()),
    }
}

/// Puts `value` at the dotted `path`. Any other value in the place of a table on the way is replaced.
pub(super) fn set(table: &mut Entries, path: &str, value: Value) {
    let name = path.split('.').next().unwrap_or(path);
    let position = table.iter().position(|(key, _)| **key == *name);
    let position = position.unwrap_or_else(|| {
        table.push((name.into(), Value::Absent));
        table.len() - 1
    });
    let place = &mut table[position].1;
    let Some((_, rest)) = path.split_once('.') else {
        *place = value;
        return;
    };
    let mut inner = match place {
        Value::Record(entries) => entries.to_vec(),
        _ => Vec::new(),
    };
    set(&mut inner, rest, value);
    *place = Value::Record(inner.into());
}

/// How a message names a value that does not fit.
pub(super) fn describe(value: &Value) -> String {
    match value {
        Value::Absent => "null".to_owned(),
        Value::Bool(flag) => flag.to_string(),
        Value::Text(text) => serde_json::Value::from(&**text).to_string(),
        Value::Integer(_) | Value::LargeInteger(_) => value.text().into_owned(),
        Value::Float(printed) => format!("the float {printed}"),
        Value::List(_) => "this list".to_owned(),
        Value::Record(_) => "a table".to_owned(),
    }
}

/// What a user who writes JSON or TOML calls a value of this type.
pub(super) fn noun(kind: Type) -> &'static str {
    match kind {
        Type::Bool => "a bool",
        Type::Integer => "an integer",
        Type::Float => "a float",
        Type::Text | Type::Choice => "a string",
        Type::Texts | Type::List => "a list",
        Type::Map | Type::Record => "a table",
        Type::Absent => "null",
    }
}
