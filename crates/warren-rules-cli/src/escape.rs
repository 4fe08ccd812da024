//! Keeps a user's text text, wherever it is printed.

use serde::Serialize;
use warren_rules_compiler::visible;

/// A line of a rule for a terminal, with its tabs.
pub(crate) fn line(text: &str) -> String {
    Vec::from_iter(text.split('\t').map(visible)).join("\t")
}

/// A Markdown code span, inside which no link, mention or HTML takes effect.
pub(crate) fn code_span(text: &str) -> String {
    let ticks = "`".repeat(longest_backticks(text) + 1);
    let space = if text.contains('`') { " " } else { "" };
    format!("{ticks}{space}{}{space}{ticks}", visible(text))
}

/// A code span for a Markdown table, where even code must escape `|`.
pub(crate) fn code_cell(text: &str) -> String {
    // Renderers disagree on whether a backslash before the escape undoes it.
    code_span(&text.replace("\\|", "<U+005C>|")).replace('|', "\\|")
}

/// A Markdown code block that no line of `lines` can close.
pub(crate) fn fenced(language: &str, lines: &str) -> String {
    let fence = "`".repeat(longest_backticks(lines).max(2) + 1);
    format!("{fence}{language}\n{lines}{fence}\n")
}

fn longest_backticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).fold(0, Ord::max)
}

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
