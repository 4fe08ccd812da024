use std::process::Command;

#[test]
fn a_mode_gets_its_own_rules_and_any_other_name_the_global_ones() {
    for (mode, has_refunds) in [("support", true), ("small-talk", false)] {
        let output = Command::new(env!("CARGO_BIN_EXE_quickstart"))
            .arg(mode)
            .output();
        let block = String::from_utf8(output.unwrap().stdout).unwrap();
        assert!(block.starts_with("<rules>\n## Privacy\n"));
        assert_eq!(block.contains("## Refunds"), has_refunds);
    }
}
