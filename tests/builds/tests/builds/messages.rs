//! How errors and warnings arrive through cargo. `tests/ui` has their exact text.

use test_support::{Consumer, checkout};
use warren_rules_compiler::lints::{self, Sample};

use crate::{CHAT, PRINT_CHAT, SCRATCH, agent};

const UNTRACKED: [&str; 1] = ["[untracked-root] no build script tracks this folder"];

#[test]
fn the_examples_of_untracked_root_are_true() {
    let lint = lints::named("untracked-root").unwrap();
    for (samples, errors) in [(lint.wrong, &UNTRACKED[..]), (lint.right, &[])] {
        let agent = Consumer::new(SCRATCH, "lint-example");
        for sample in samples {
            let Sample::File(path, text) = sample else {
                panic!("{sample:?}")
            };
            agent.write(path, text);
        }
        assert_eq!(agent.print(PRINT_CHAT).build().headlines(), errors);
    }
}

#[test]
fn tracking_some_other_folder_is_not_enough() {
    let agent = agent("tracks-another");
    agent
        .print(PRINT_CHAT)
        .write("rule/a.md", "")
        .track(&["rule", "rules/chat"]);
    assert_eq!(agent.build().headlines(), UNTRACKED);
}

#[test]
fn a_warning_is_replayed_on_a_fresh_build_and_fails_only_where_denied() {
    let agent = agent("warns");
    agent.print(PRINT_CHAT).write("rules/chat/notes.pdf", "");
    for is_fresh in [false, true] {
        let build = agent.build();
        assert_eq!((build.fresh, build.output()), (is_fresh, CHAT.to_owned()));
        assert!(
            matches!(&build.warnings[..], [only] if only.contains("[ignored-file]")),
            "{}",
            build.rendered
        );
    }
    let with = |level: &str| {
        agent
            .write(
                "src/main.rs",
                format!("#![{level}] fn main() {{ let _ = {PRINT_CHAT}; }}"),
            )
            .build()
    };
    assert_eq!(with("deny(warnings)").errors.len(), 1);
    assert_eq!(with("allow(deprecated)").rendered, "");
}

#[test]
fn a_hundred_of_each_level_are_shown_and_the_rest_counted() {
    let agent = agent("many");
    agent.print(PRINT_CHAT).write(
        "rules/chat/a.md",
        "a\u{202E}\n".repeat(150) + &"b\u{AD}\n".repeat(101),
    );
    let build = agent.build();
    assert_eq!((build.errors.len(), build.warnings.len()), (101, 101));
    assert!(build.errors[100].starts_with("and 50 more errors;"));
    assert!(build.warnings[100].contains("and 1 more warning;"));
    assert!(!build.rendered.contains(['\u{202E}', '\u{AD}']));
}

#[test]
fn yaml_without_its_feature_says_which_to_turn_on() {
    let agent = Consumer::new(SCRATCH, "no-yaml");
    agent
        .write("config.yaml", "directives: [a]")
        .print(r#"warren_rules::directives!("config.yaml").global()"#);
    let errors = agent.build().errors;
    assert!(
        matches!(&errors[..], [only] if only.contains(r#"features = ["yaml"]"#)),
        "{errors:?}"
    );
    agent.manifest(&Consumer::dependencies_in(
        &checkout().join("crates"),
        &["yaml"],
    ));
    assert!(agent.build().output().ends_with("1. a\n</directives>"));
}
