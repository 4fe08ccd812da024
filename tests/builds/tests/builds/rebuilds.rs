//! A change on disk reaches the binary, and no change costs nothing.

use test_support::Consumer;

use crate::{CHANGES, CHAT, PRINT_ALL, PRINT_CHAT, SCRATCH, add_rules, agent};

#[test]
fn every_change_arrives_and_then_the_build_is_fresh() {
    let agent = agent("changes");
    agent.print(PRINT_ALL);
    for (name, change, expected) in CHANGES {
        change(&agent);
        assert_eq!(agent.build().output(), expected, "{name}");
        assert!(agent.build().fresh, "{name}");
    }
}

#[test]
fn a_rule_that_breaks_fails_the_next_build_until_it_is_mended() {
    let agent = agent("breaks");
    assert_eq!(agent.print(PRINT_CHAT).build().output(), CHAT);
    agent.write("rules/chat/b.md", "```");
    assert_eq!(
        agent.build().headlines(),
        ["[unclosed-fence] this code fence is never closed"]
    );
    agent.remove("rules/chat/b.md");
    assert_eq!(agent.build().output(), CHAT);
}

#[test]
#[cfg(unix)]
fn a_change_behind_a_link_arrives() {
    let agent = agent("linked");
    agent
        .print(PRINT_CHAT)
        .write("store/file.md", "1")
        .write("store/folder/a.md", "2");
    agent.link("rules/chat/b.md", "../../store/file.md");
    agent.link("rules/chat/c", "../../store/folder");
    assert!(agent.build().output().ends_with("1\n\n2\n</rules>"));
    assert!(
        agent
            .write("store/file.md", "3")
            .build()
            .output()
            .ends_with("3\n\n2\n</rules>")
    );
    assert!(
        agent
            .write("store/folder/b.md", "4")
            .build()
            .output()
            .ends_with("2\n\n4\n</rules>")
    );
}

#[test]
fn without_a_build_script_an_edit_still_arrives() {
    let agent = Consumer::new(SCRATCH, "untracked");
    add_rules(&agent, "rules");
    agent.print(r#"warren_rules::rules!("rules", mode = "chat", untracked)"#);
    assert_eq!(agent.build().output(), CHAT);
    assert!(agent.build().fresh);
    assert!(
        agent
            .write("rules/chat/a.md", "Edited.")
            .build()
            .output()
            .contains("Edited.")
    );
}

#[test]
fn an_edit_of_a_config_its_settings_or_a_named_file_arrives() {
    let agent = Consumer::with_features(SCRATCH, "configs", &["yaml"]);
    agent
        .print(
            r#"[
                warren_rules::directives!("app/config.toml", settings = "settings.toml").global(),
                warren_rules::directives!("config.yaml").global().lines().nth(3).unwrap(),
            ].join("|")"#,
        )
        .write("app/config.toml", "sandbox_universal.directives = ['a']")
        .write("app/directives/a.md", "a")
        .write("app/directives/b.md", "b")
        .write("settings.toml", "")
        .write("config.yaml", "directives: [first]");
    assert_eq!(agent.build().output(), "a|1. first");
    for (path, text, expected) in [
        ("app/directives/a.md", "edited", "edited|1. first"),
        (
            "app/config.toml",
            "sandbox_universal.directives = ['b']",
            "b|1. first",
        ),
        ("settings.toml", "tag = 't'", "<t>\nb\n</t>|1. first"),
        (
            "config.yaml",
            "directives: [second]",
            "<t>\nb\n</t>|1. second",
        ),
    ] {
        assert_eq!(agent.write(path, text).build().output(), expected);
        assert!(agent.build().fresh);
    }
}
