//! Talks to the person.

use std::io::{self, BufRead, IsTerminal};

/// The next line, trimmed, or `None` at the end of input.
pub(crate) fn read(prompt: &str) -> Option<String> {
    if io::stdin().is_terminal() {
        eprint!("{prompt}");
    }
    let line = io::stdin().lock().split(b'\n').next()?.ok()?;
    let line = String::from_utf8_lossy(&line);
    Some(line.trim_start_matches('\u{FEFF}').trim().to_owned())
}

/// Anything but a yes, the end of input too, is a no.
pub(crate) fn confirm(change: &str) -> bool {
    say(&format!("{change}\nApprove? [y/N]"));
    read("").is_some_and(|answer| matches!(answer.to_lowercase().as_str(), "y" | "yes"))
}

pub(crate) fn say(text: &str) {
    println!("{}", inert(text));
}

pub(crate) fn complain(text: &str) {
    eprintln!("{}", inert(text));
}

/// With an escape sequence, a model could hide or redraw the change that it asks to have approved.
fn inert(text: &str) -> String {
    let is_command = |c: char| c.is_control() && c != '\n' && c != '\t';
    text.replace("\r\n", "\n").replace(is_command, "\u{FFFD}")
}
