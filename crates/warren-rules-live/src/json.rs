//! JSON from outside: an import, a request's body, a tool's arguments.

use serde::de::DeserializeOwned;

use crate::error::{Error, ErrorKind, Result};

pub(crate) const MAX_BYTES: usize = 8 * 1024 * 1024;

pub(crate) fn too_large() -> Error {
    let cause = format!("the JSON is over the limit of {MAX_BYTES} bytes (8 MiB)");
    Error::new(ErrorKind::TooLarge, cause)
}

pub(crate) fn object<T: DeserializeOwned>(json: &[u8]) -> Result<T> {
    parse(json, b'{', "a JSON object")
}

pub(crate) fn array<T: DeserializeOwned>(json: &[u8]) -> Result<Vec<T>> {
    parse(json, b'[', "a JSON array")
}

fn parse<T: DeserializeOwned>(json: &[u8], opener: u8, form: &str) -> Result<T> {
    if json.len() > MAX_BYTES {
        return Err(too_large());
    }
    let json = json.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(json);
    // serde would also fill a struct from an array.
    if json.trim_ascii_start().first() != Some(&opener) {
        let cause = format!("expected {form}, in UTF-8");
        return Err(Error::new(ErrorKind::Malformed, cause));
    }
    serde_json::from_slice(json).map_err(|cause| {
        // serde quotes an unknown field or value as it came, and the message may reach a terminal.
        let cause = cause.to_string().replace(char::is_control, "\u{FFFD}");
        Error::new(ErrorKind::Malformed, format!("invalid JSON: {cause}"))
    })
}
