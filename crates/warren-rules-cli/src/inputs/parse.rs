//! Reads JSON and TOML as values. Tables keep their written order, and no number is rounded.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use warren_rules_compiler::Value;

const TOO_LARGE: &str = "an integer has more than 128 bits; give it as a string";

pub(super) fn json(text: &str) -> Result<Value, String> {
    let mut deserializer = serde_json::Deserializer::from_str(text);
    let mut reader = JsonReader { rest: text };
    let value = reader
        .deserialize(&mut deserializer)
        .and_then(|value| deserializer.end().map(|()| value));
    value.map_err(|error| {
        let message = error.to_string();
        message.replace("recursion limit exceeded", "it has more than 127 levels")
    })
}

pub(super) fn toml_document(text: &str) -> Result<Value, String> {
    let table = match DeTable::parse(text) {
        Ok(table) => toml_table(table.get_ref()),
        Err(error) => Err(TomlError {
            message: error.message().to_owned(),
            offset: error.span().map_or(0, |span| span.start),
        }),
    };
    table.map_err(|error| {
        let before = text.get(..error.offset).unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        format!("{} at line {line}", error.message)
    })
}

/// One value in JSON or else in TOML, if `text` is one.
pub(super) fn inline(text: &str) -> Option<Value> {
    if let Ok(value) = json(text) {
        return Some(value);
    }
    toml_value(&DeValue::parse(text).ok()?).ok()
}

fn integer(digits: &str, radix: u32) -> Option<Value> {
    match i128::from_str_radix(digits, radix) {
        Ok(integer) => Some(Value::Integer(integer)),
        Err(_) => u128::from_str_radix(digits, radix).ok().map(Value::from),
    }
}

fn float(digits: &str) -> Option<Value> {
    let number: f64 = digits.parse().ok()?;
    Some(Value::Float(number.to_string().into()))
}

struct TomlError {
    message: String,
    offset: usize,
}

fn toml_table(table: &DeTable) -> Result<Value, TomlError> {
    let mut written = Vec::from_iter(table);
    written.sort_by_key(|(key, _)| key.span().start);
    let mut entries = Vec::new();
    for (key, value) in written {
        entries.push((Arc::from(&**key.get_ref()), toml_value(value)?));
    }
    Ok(Value::Record(entries.into()))
}

fn toml_value(value: &Spanned<DeValue>) -> Result<Value, TomlError> {
    let error = |message: &str| TomlError {
        message: message.to_owned(),
        offset: value.span().start,
    };
    match value.get_ref() {
        DeValue::String(text) => Ok(Value::from(&**text)),
        DeValue::Boolean(flag) => Ok(Value::Bool(*flag)),
        DeValue::Datetime(date) => Ok(date.to_string().as_str().into()),
        DeValue::Integer(number) => {
            integer(number.as_str(), number.radix()).ok_or_else(|| error(TOO_LARGE))
        }
        DeValue::Float(number) => float(number.as_str()).ok_or_else(|| error("invalid float")),
        DeValue::Table(table) => toml_table(table),
        DeValue::Array(items) => {
            let mut values = Vec::new();
            for item in items.iter() {
                values.push(toml_value(item)?);
            }
            Ok(Value::List(values.into()))
        }
    }
}

/// `serde_json` rounds large numbers. So each time it meets one, this takes the digits from the text.
struct JsonReader<'t> {
    /// What follows the last number. It starts outside any string.
    rest: &'t str,
}

impl<'t> JsonReader<'t> {
    fn next_digits(&mut self) -> &'t str {
        let mut bytes = self.rest.bytes().enumerate();
        let mut is_in_string = false;
        while let Some((offset, byte)) = bytes.next() {
            match byte {
                b'"' => is_in_string = !is_in_string,
                b'\\' => _ = bytes.next(),
                b'-' | b'0'..=b'9' if !is_in_string => {
                    let number = &self.rest[offset..];
                    self.rest = number.trim_start_matches(|c| "0123456789+-.eE".contains(c));
                    return &number[..number.len() - self.rest.len()];
                }
                _ => {}
            }
        }
        ""
    }

    fn next_number<E: de::Error>(&mut self) -> Result<Value, E> {
        let digits = self.next_digits();
        if digits.contains(['.', 'e', 'E']) {
            float(digits).ok_or_else(|| E::custom("invalid number"))
        } else {
            integer(digits, 10).ok_or_else(|| E::custom(TOO_LARGE))
        }
    }
}

impl<'de> DeserializeSeed<'de> for &mut JsonReader<'_> {
    type Value = Value;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut JsonReader<'_> {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Absent)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Bool(flag))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_i64<E: de::Error>(self, _: i64) -> Result<Value, E> {
        self.next_number()
    }

    fn visit_u64<E: de::Error>(self, _: u64) -> Result<Value, E> {
        self.next_number()
    }

    fn visit_f64<E: de::Error>(self, _: f64) -> Result<Value, E> {
        self.next_number()
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(&mut *self)? {
            items.push(item);
        }
        Ok(Value::List(items.into()))
    }

    /// A key that comes again keeps its place, and takes the later value.
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let mut entries = Vec::new();
        let mut positions = HashMap::new();
        while let Some(key) = map.next_key::<String>()? {
            let key = Arc::<str>::from(key);
            let value = map.next_value_seed(&mut *self)?;
            let position = *positions.entry(key.clone()).or_insert(entries.len());
            if position == entries.len() {
                entries.push((key, value));
            } else {
                entries[position] = (key, value);
            }
        }
        Ok(Value::Record(entries.into()))
    }
}
