//! Prints the system prompt of the mode on the command line, and logs where its rules came from.

use std::process::ExitCode;

use warren_rules::{Prompt, rules};

rules!(
    /// What the agent is doing.
    enum Mode = "../../rules"
);

/// A new folder in `rules/` fails the compile here, until it has a persona.
const fn persona(mode: Mode) -> &'static str {
    match mode {
        Mode::CodeReview => "You review changes to a Rust code base.",
        Mode::Research => "You research questions for a product team.",
        Mode::Support => "You answer the customers of an online shop.",
    }
}

fn main() -> ExitCode {
    let mode = match std::env::args()
        .nth(1)
        .map_or(Ok(Mode::Support), |name| name.parse())
    {
        Ok(mode) => mode,
        Err(unknown) => {
            eprintln!("{unknown}");
            return ExitCode::from(2);
        }
    };
    let block = mode.block();
    eprintln!("mode {mode}, rules {:016x}", block.fingerprint());
    for source in block.sources() {
        eprintln!("  {} ({} bytes)", source.path(), source.text().len());
    }
    println!(
        "{}",
        Prompt::new().persona(persona(mode)).rules(block.text())
    );
    ExitCode::SUCCESS
}
