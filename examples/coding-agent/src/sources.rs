//! Shows where each piece of a prompt came from.

use std::io::{self, Write};

use warren_rules_overrides::{Explanation, Span};

/// Writes a line for each span: its source, and then its text in quotes.
pub(crate) fn write(sent: &Explanation, out: &mut impl Write) -> io::Result<()> {
    for span in sent.spans() {
        // A user chooses the text and the names of files. Once escaped, neither can steer a terminal.
        let source = source_of(span).escape_debug().to_string();
        let text = &sent.text()[span.range()];
        writeln!(out, "{source:<32} {text:?}")?;
    }
    Ok(())
}

fn source_of(span: Span) -> String {
    let Some((path, line)) = span.path().zip(span.line()) else {
        return "(no file)".to_owned();
    };
    let mut source = format!("{path}:{line}");
    if span.is_override() {
        source.push_str(" (override)");
    }
    if let Some(input) = span.input() {
        source.push(' ');
        source.push_str(input);
    }
    source
}
