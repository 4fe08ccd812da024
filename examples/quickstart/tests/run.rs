use std::process::{Command, Output};

fn run(mode: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quickstart"));
    command.arg(mode).output().unwrap()
}

#[test]
fn a_mode_gets_the_global_rules_and_its_own() {
    let block = String::from_utf8(run("support").stdout).unwrap();
    assert!(block.starts_with("<rules>\n## Privacy\n"));
    assert!(block.contains("## Refunds"));
}

#[test]
fn an_unknown_mode_is_refused() {
    let output = run("suport");
    assert_eq!(output.status.code(), Some(2));
    assert!(output.stdout.is_empty());
    assert_eq!(
        String::from_utf8(output.stderr).unwrap(),
        "The mode \"suport\" is not one of [\"support\"].\n"
    );
}
