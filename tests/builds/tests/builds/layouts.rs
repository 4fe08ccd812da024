//! Wherever the rules and the macro stand.

use test_support::{Consumer, checkout};

use crate::{CHAT, SCRATCH, add_rules, agent};

#[test]
fn the_default_root_is_toolpacks() {
    let agent = Consumer::new(SCRATCH, "default-root");
    add_rules(&agent, ".toolpack/rules");
    agent
        .track(&[".toolpack/rules"])
        .print(r#"warren_rules::rules!().get_or_global("chat")"#);
    assert_eq!(agent.build().output(), CHAT);
}

#[test]
fn rules_above_a_crate_of_a_workspace() {
    let workspace = Consumer::bare(SCRATCH, "above");
    let tables = Consumer::dependencies_in(&checkout().join("crates"), &[]);
    add_rules(&workspace, ".warren/rules");
    workspace
        .write("Cargo.toml", "[workspace]\nresolver = '3'\nmembers = ['crates/*']")
        .write("crates/member/Cargo.toml", format!("[package]\nname = 'member'\nedition = '2024'\n{tables}"))
        .write("crates/member/build.rs", r#"fn main() { warren_rules_build::track("../../.warren/rules") }"#)
        .write(
            "crates/member/src/main.rs",
            r#"fn main() { print!("{}", warren_rules::rules!("../../.warren/rules", mode = "chat")) }"#,
        );
    assert_eq!(workspace.build().output(), CHAT);
    assert!(
        workspace
            .write(".warren/rules/chat/b.md", "Added.")
            .build()
            .output()
            .contains("Added.")
    );
}

#[test]
fn in_a_test_an_example_and_a_doctest() {
    let agent = agent("targets");
    let check = format!(r#"assert_eq!(warren_rules::rules!("rules", mode = "chat"), {CHAT:?});"#);
    agent
        .write(
            "src/lib.rs",
            format!("//! ```\n//! {check}\n//! ```\n#[test] fn unit() {{ {check} }}"),
        )
        .write(
            "tests/outside.rs",
            format!("#[test] fn outside() {{ {check} }}"),
        )
        .write("examples/shown.rs", format!("fn main() {{ {check} }}"));
    assert_eq!(
        agent
            .run(&["test"])
            .unwrap()
            .matches("ok. 1 passed")
            .count(),
        3
    );
    agent.run(&["run", "--example", "shown"]).unwrap();
}

#[test]
fn two_roots_in_one_crate_however_they_are_spelt() {
    let agent = agent("two-roots");
    agent.write("more/règles d'été/chat/a.md", "Other.").track(&["./rules/", "more"]).print(
        r#"[warren_rules::rules!("rules", mode = "chat"), warren_rules::rules!(r"more/règles d'été/", mode = "chat")].concat()"#,
    );
    assert_eq!(
        agent.build().output(),
        format!("{CHAT}<rules>\nOther.\n</rules>")
    );
}

#[test]
fn inside_a_users_own_macro() {
    let agent = agent("wrapped");
    agent.write(
        "src/main.rs",
        r#"macro_rules! modes {
            ($(#[$meta:meta])* $visibility:vis $name:ident, $path:literal, $mode:expr) => {
                warren_rules::rules!($(#[$meta])* $visibility enum $name = $path);
                const BLOCK: &str = warren_rules::rules!($path, mode = $mode);
            };
        }
        modes!(#[cfg(all())] #[repr(u8)] pub(crate) Mode, "rules", "chat");
        fn main() { assert_eq!(Mode::Chat.rules(), BLOCK); print!("{BLOCK}") }"#,
    );
    assert_eq!(agent.build().output(), CHAT);
}
