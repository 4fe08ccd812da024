//! The values as the user gave them, not yet held to their types.

use std::fs::File;
use std::io::{self, Read};

use serde::Deserialize;
use serde_json::{Map, Value as Json};
use warren_rules_compiler::{Shape, Value};

use crate::keys;
use crate::report::Failure;
use crate::root::ends_in;

const MOST_BYTES: u64 = 16 * 1024 * 1024;

/// The table in a TOML or JSON file, or for `-` on standard input.
pub(super) fn file(path: &str) -> Result<Map<String, Json>, Failure> {
    let unreadable =
        |cause: String| Failure::Problem(format!("cannot read the values in `{path}`: {cause}"));
    let text = read(path).map_err(|error| unreadable(error.to_string()))?;
    keys::note(&text);
    let text = &*warren_rules_text::with_lf(&text);
    // No TOML starts with a brace, and a pipe has no ending.
    if ends_in(path, "json") || text.trim_start().starts_with('{') {
        return serde_json::from_str(text).map_err(|error| unreadable(error.to_string()));
    }
    let mut table: Map<String, Json> = toml::from_str(text).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start));
        let line = before.unwrap_or_default().matches('\n').count() + 1;
        unreadable(format!("{} at line {line}", error.message()))
    })?;
    table.values_mut().for_each(make_dates_text);
    Ok(table)
}

/// Through serde, TOML hands a date over as a table with one key of its own.
fn make_dates_text(value: &mut Json) {
    match value {
        Json::Array(items) => items.iter_mut().for_each(make_dates_text),
        Json::Object(fields) => match fields.remove("$__toml_private_datetime") {
            Some(date) => *value = date,
            None => fields.values_mut().for_each(make_dates_text),
        },
        _ => {}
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

/// Puts `text` at the dotted `path`, as the kind of value that `shape` takes if it reads as one.
pub(super) fn set(mut table: &mut Map<String, Json>, path: &str, text: &str, shape: &Shape) {
    keys::note(&format!("{path}={text}"));
    let value = match shape {
        Shape::Text | Shape::Choice(_) => None,
        Shape::List(_) if !text.trim_start().starts_with('[') => {
            Some(text.split_terminator(',').map(str::trim).collect())
        }
        _ => serde_json::from_str(text)
            .ok()
            .or_else(|| Json::deserialize(toml::de::ValueDeserializer::parse(text).ok()?).ok()),
    };
    let mut value = value.unwrap_or(text.into());
    make_dates_text(&mut value);
    let mut names = path.split('.');
    let last = names.next_back().unwrap_or(path);
    for name in names {
        let inner = table.entry(name).or_insert(Map::new().into());
        // What the file has in place of a table is refused later.
        let Json::Object(inner) = inner else { return };
        table = inner;
    }
    table.insert(last.to_owned(), value);
}

pub(super) fn value(json: &Json) -> Value {
    match json {
        Json::Null => Value::Absent,
        Json::Bool(flag) => Value::Bool(*flag),
        Json::String(text) => text.as_str().into(),
        // As Rust prints it, so `1.0` is `1`.
        Json::Number(number) => {
            let float = number.as_f64().filter(|_| number.is_f64());
            let text = float.map_or(number.to_string(), |it| it.to_string());
            text.parse().map_or(text.as_str().into(), Value::Integer)
        }
        Json::Array(items) => Value::List(items.iter().map(value).collect()),
        Json::Object(fields) => {
            let field = |(name, it): (&String, _)| (name.as_str().into(), value(it));
            Value::Record(fields.iter().map(field).collect())
        }
    }
}
