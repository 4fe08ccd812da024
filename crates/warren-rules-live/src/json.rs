//! JSON from outside: an import, a request's body, a tool's arguments.

use std::error::Error as _;

use serde::de::DeserializeOwned;
use warren_rules_text::characters::is_blank;
use warren_rules_text::secrets;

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
    // A line break after a string that was cut short would pass for the fault.
    serde_json::from_slice(json.trim_ascii_end()).map_err(invalid)
}

/// Whether the JSON was in order as far as it went.
pub(crate) fn is_cut_short(error: &Error) -> bool {
    let cause = error.source().and_then(|cause| cause.downcast_ref());
    cause.is_some_and(serde_json::Error::is_eof)
}

fn invalid(cause: serde_json::Error) -> Error {
    let refusal = |words: &str| Error::malformed(&format!("invalid JSON: {}", presentable(words)));
    let words = cause.to_string();
    if secrets::find(&words).is_empty() {
        refusal(&words).caused_by(cause)
    } else {
        refusal(&secrets::without_long_words(&words))
    }
}

/// serde quotes an unknown field or value as it came, and the message may reach a terminal. What
/// was expected, and where, stands at the end.
fn presentable(cause: &str) -> String {
    const HEAD: usize = 60;
    const TAIL: usize = 90;
    let length = cause.chars().count();
    let mut kept: String = cause.chars().take(HEAD).collect();
    if length > HEAD + TAIL {
        kept.push('…');
    }
    kept.extend(cause.chars().skip(HEAD.max(length.saturating_sub(TAIL))));
    kept.replace(
        |c: char| c.is_control() || (c != ' ' && is_blank(c)),
        "\u{FFFD}",
    )
}
