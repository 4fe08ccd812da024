//! Runs the program under test.

use std::process::Command;

use serde_json::{Deserializer, Value};

/// A command with an empty environment, so that no key, base URL or proxy of the developer's reaches it.
pub fn isolated(program: &str) -> Command {
    let mut command = Command::new(program);
    command.env_clear();
    // Windows cannot open a socket without this one.
    command.envs(std::env::var_os("SystemRoot").map(|root| ("SystemRoot", root)));
    command
}

/// The standard output of a command that must succeed.
#[track_caller]
pub fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

/// The standard error of a command that must fail by returning an error, not by a panic.
#[track_caller]
pub fn error_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{stderr}");
    stderr
}

/// The JSON values that a command prints, which must be all that it prints.
#[track_caller]
pub fn printed_requests(command: &mut Command) -> Vec<Value> {
    let stdout = output_of(command);
    Deserializer::from_str(&stdout)
        .into_iter()
        .map(Result::unwrap)
        .collect()
}
