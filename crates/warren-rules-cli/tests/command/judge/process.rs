//! A judge that fails, hangs or is interrupted.

use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;
use std::{fs, io};

use rustix::process::{Pid, Signal, kill_process};

use super::{CLEAN, FOUND, JUDGE, project};
use crate::project::{BINARY, Project, Run};

#[test]
fn a_failure_is_an_error_in_every_format_and_ends_the_judging() {
    let project = project();
    project.rule("support/notes.pdf", "").write("answer", CLEAN);
    let failing = format!("{JUDGE}; printf '\\033[2KNo key.\\n' >&2; exit 3");
    for format in ["text", "json", "github"] {
        project
            .run(&["check", "--format", format, "--judge", &failing])
            .exits(1)
            .prints("judge-failed")
            .prints("on the global block: it ended with exit status: 3; its last words: No key.")
            .prints("ignored-file");
        assert_eq!(project.questions(), 1);
    }
    project
        .judge("./no-such-judge")
        .exits(1)
        .prints("no-such-judge");
    project
        .judge("yes")
        .exits(1)
        .prints("far more than an answer");
    project
        .run(&["lints", "judge-failed"])
        .exits(0)
        .prints("--judge");
}

#[test]
fn a_failure_shows_the_end_of_what_the_judge_printed_on_either_stream() {
    let project = project();
    for (judge, message) in [
        ("echo No credit.; exit 1", "1; its last output: No credit."),
        ("seq 999; echo No credit.; exit 1", "998 999 No credit."),
        (
            "echo No credit.; seq 999 >&2; exit 1",
            "998 999; its last output: No credit.",
        ),
        ("echo No credit.", "with `conflicts`: No credit."),
        ("echo No key. >&2", "no answer; its last words: No key."),
    ] {
        project.judge(judge).exits(1).prints(message);
    }
}

/// Hangs in a child of its own, which holds the FIFO `alive` open for as long as it lives.
const HANGING: &str = "(echo; exec sleep 600) > alive & wait";

/// Starts `check` with that judge, and gives the FIFO once the judge is running.
fn hanging(project: &Project, seconds: &str) -> (std::process::Child, fs::File) {
    Run::of(&mut project.command("mkfifo", &["alive"])).exits(0);
    let mut check = project.command(
        BINARY,
        &["check", "--judge", HANGING, "--judge-timeout", seconds],
    );
    let check = check
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    (check, fs::File::open(project.path("alive")).unwrap())
}

#[test]
fn a_judge_that_hangs_is_ended_with_all_that_it_started() {
    let project = project();
    let (check, alive) = hanging(&project, "1");
    let output = check.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        String::from_utf8(output.stdout)
            .unwrap()
            .contains("no answer within 1 s")
    );
    assert_eq!(io::read_to_string(alive).unwrap(), "\n");
}

#[test]
fn an_interrupt_ends_the_judge_too() {
    let project = project();
    let (mut check, alive) = hanging(&project, "600");
    kill_process(Pid::from_child(&check), Signal::INT).unwrap();
    assert_eq!(check.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
    io::read_to_string(alive).unwrap();
}

#[test]
fn a_judge_need_not_read_a_long_prompt() {
    let project = project();
    project.rule("support/c.md", format!("{}\n", "x".repeat(200_000)));
    assert_eq!(project.problems(&["--judge", "cat answer"]), [FOUND]);
}
