//! Runs the example.

use std::process::Command;

fn run(mode: &str) -> (Option<i32>, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_modes"))
        .arg(mode)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code(),
        text(output.stdout),
        text(output.stderr),
    )
}

#[test]
fn a_mode_prints_its_prompt_and_logs_its_sources() {
    let (status, prompt, log) = run("research");
    let block = warren_rules::rules!("../../rules", mode = "research");
    assert_eq!(status, Some(0));
    assert_eq!(
        prompt,
        format!("You research questions for a product team.\n\n{block}\n")
    );
    assert!(log.contains("__shared__/citations.md"));
}

#[test]
fn an_unknown_mode_lists_the_modes() {
    let (status, prompt, log) = run("reserach");
    assert_eq!((status, prompt.as_str()), (Some(2), ""));
    assert!(log.contains("code-review, research, support"));
}
