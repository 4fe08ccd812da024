//! Runs the judge's command once, within limits of time and output.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::process::{Child, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use anstream::adapter::strip_str;

use super::LONGEST_WORDS;
use super::shell::{self, Interrupts};
use crate::keys;
use crate::phrases::one_line;

const MIB: u64 = 1024 * 1024;
/// A spinner writes to standard error for as long as the model thinks.
const MOST_ERRORS: u64 = 16 * MIB;
const POLL: Duration = Duration::from_millis(5);

/// What `command` prints when it gets `prompt` on standard input, or why it failed.
pub(super) fn run(command: &str, prompt: &str, patience: Duration) -> Result<String, String> {
    attempt(command, prompt, patience)
        .unwrap_or_else(|error| Err(format!("it cannot be run: {error}")))
}

fn attempt(command: &str, prompt: &str, patience: Duration) -> io::Result<Result<String, String>> {
    // Files and not pipes, so that neither a judge that does not read nor a server that it leaves
    // running can hold us up.
    let (mut input, output, errors) = (
        tempfile::tempfile()?,
        tempfile::tempfile()?,
        tempfile::tempfile()?,
    );
    input.write_all(prompt.as_bytes())?;
    input.rewind()?;
    let mut shell = shell::command(command);
    shell
        .stdin(input)
        .stdout(output.try_clone()?)
        .stderr(errors.try_clone()?);

    let interrupts = Interrupts::hold()?;
    let (mut judge, start) = (shell.spawn()?, Instant::now());
    let ended = wait(&mut judge, || {
        Ok(
            if output.metadata()?.len() > MIB || errors.metadata()?.len() > MOST_ERRORS {
                Some("it printed far more than an answer".to_owned())
            } else if start.elapsed() > patience {
                let seconds = patience.as_secs();
                Some(format!(
                    "it gave no answer within {seconds} s, which `--judge-timeout` sets"
                ))
            } else {
                interrupts.came().then(|| "it was interrupted".to_owned())
            },
        )
    });
    if !matches!(ended, Ok(Ok(_))) {
        shell::kill(&mut judge);
    }
    drop(interrupts);

    let (output, errors) = (last(MIB, output)?, last(MIB, errors)?);
    // A client may repeat the key that its service refused.
    keys::note(&output);
    keys::note(&errors);
    let mut cause = match ended? {
        Ok(status) if !status.success() => format!("it ended with {status}"),
        Ok(_) if output.trim().is_empty() => "it printed no answer".to_owned(),
        Ok(_) => return Ok(Ok(output)),
        Err(cause) => cause,
    };
    // Clients differ in where they say what went wrong.
    for (name, text) in [("words", errors), ("output", output)] {
        let text = one_line(&strip_str(&text).to_string());
        let start = text.char_indices().rev().take(LONGEST_WORDS).last();
        cause.extend(start.map(|(start, _)| format!("; its last {name}: {}", &text[start..])));
    }
    Ok(Err(cause))
}

/// Until `judge` ends, or there is an `objection`.
fn wait(
    judge: &mut Child,
    objection: impl Fn() -> io::Result<Option<String>>,
) -> io::Result<Result<ExitStatus, String>> {
    loop {
        let status = judge.try_wait()?;
        match (objection()?, status) {
            (Some(objection), _) => return Ok(Err(objection)),
            (None, Some(status)) => return Ok(Ok(status)),
            (None, None) => thread::sleep(POLL),
        }
    }
}

fn last(bytes: u64, mut file: File) -> io::Result<String> {
    file.seek(SeekFrom::Start(
        file.metadata()?.len().saturating_sub(bytes),
    ))?;
    let mut tail = Vec::new();
    file.take(bytes).read_to_end(&mut tail)?;
    Ok(String::from_utf8_lossy(&tail).into_owned())
}
