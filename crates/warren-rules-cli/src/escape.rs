//! Keeps a user's text text, wherever it is printed.

use serde::Serialize;
use warren_rules_compiler::visible;

/// `value` as JSON that is safe in a terminal, and still decodes to the exact strings.
pub(crate) fn json(value: &impl Serialize) -> String {
    let plain = serde_json::to_string_pretty(value).expect("our reports have only string keys");
    let mut safe = String::with_capacity(plain.len() + 1);
    for c in plain.chars() {
        let mut buffer = [0; 4];
        let character: &str = c.encode_utf8(&mut buffer);
        // serde_json has escaped every character below DEL that needs it.
        if c < '\x7F' || visible(character) == character {
            safe.push(c);
        } else {
            safe.extend(character.encode_utf16().map(|it| format!("\\u{it:04x}")));
        }
    }
    safe + "\n"
}

/// One line of the message of a GitHub Actions workflow command.
pub(crate) fn workflow_data(text: &str) -> String {
    visible(text).replace('%', "%25")
}

/// The value of a workflow command's property.
pub(crate) fn workflow_property(text: &str) -> String {
    workflow_data(text).replace(':', "%3A").replace(',', "%2C")
}
