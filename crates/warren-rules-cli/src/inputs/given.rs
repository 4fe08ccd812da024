//! The values as the user gave them, not yet held to their types.

use std::fs::File;
use std::io::{self, Read};

use serde::Deserialize;
use serde_json::{Map, Value as Json};
use warren_rules_compiler::Shape;

use crate::report::Failure;
use crate::root::ends_in;

const MOST_BYTES: u64 = 16 * 1024 * 1024;

/// The table in a TOML or JSON file, or for `-` on standard input.
pub(super) fn file(path: &str) -> Result<Map<String, Json>, Failure> {
    let refusal =
        |cause: String| Failure::Problem(format!("cannot read the values in `{path}`: {cause}"));
    let text = read(path).map_err(|error| refusal(error.to_string()))?;
    let text = &*warren_rules_text::with_lf(&text);
    // No TOML starts with a brace, and a pipe has no ending.
    if ends_in(path, "json") || text.trim_start().starts_with('{') {
        return serde_json::from_str(text).map_err(|error| refusal(error.to_string()));
    }
    toml::from_str(text)
        .map(with_dates_as_text)
        .map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start));
            let line = before.unwrap_or_default().matches('\n').count() + 1;
            refusal(format!("{} at line {line}", error.message()))
        })
}

/// Through serde, TOML hands a date over as a table with one key of its own.
fn with_dates_as_text(mut table: Map<String, Json>) -> Map<String, Json> {
    let mut pending = Vec::from_iter(table.values_mut());
    while let Some(value) = pending.pop() {
        match value.get_mut("$__toml_private_datetime").map(Json::take) {
            Some(date) => *value = date,
            None => match value {
                Json::Array(items) => pending.extend(items),
                Json::Object(fields) => pending.extend(fields.values_mut()),
                _ => {}
            },
        }
    }
    table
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
    let value = match shape {
        Shape::Text | Shape::Choice(_) => None,
        Shape::List(_) if !text.trim_start().starts_with('[') => {
            Some(text.split_terminator(',').map(str::trim).collect())
        }
        _ => serde_json::from_str(text)
            .ok()
            .or_else(|| Json::deserialize(toml::de::ValueDeserializer::parse(text).ok()?).ok()),
    };
    let mut names = path.split('.');
    let last = names.next_back().unwrap_or(path);
    for name in names {
        let inner = table.entry(name).or_insert(Map::new().into());
        // What the file has in place of a table is refused later.
        let Json::Object(inner) = inner else { return };
        table = inner;
    }
    table.insert(last.to_owned(), value.unwrap_or(text.into()));
}
