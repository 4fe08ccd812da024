//! Of a config, only its directives reach a build product or a message.

use std::fs;
use std::path::Path;

use test_support::{Consumer, holds};

use crate::SCRATCH;

const SECRET: &str = "sk-never-to-be-seen";

fn agent(name: &str) -> Consumer {
    let agent = Consumer::with_features(SCRATCH, name, &["yaml"]);
    agent
        .write("config.toml", format!("# {SECRET}\nworkspaces.a = {{ key = '{SECRET}', directives = ['a'] }}"))
        .write("directives/a.md", "From TOML.")
        .write("config.yaml", format!("{{key: {SECRET}, directives: [From YAML.]}}"))
        .write(
            "src/lib.rs",
            r#"warren_rules::directives!(pub enum Workspace = "config.toml");
            pub const LIST: warren_rules::Rules = warren_rules::directives!("config.yaml");
            #[inline] pub fn one() -> &'static str { warren_rules::directives!("config.toml", mode = "a") }"#,
        )
        .print(&format!("[{name}::Workspace::A.rules(), {name}::LIST.global(), {name}::one()].concat()"));
    agent
}

fn assert_products_are_clean(name: &str, profile: &[&str]) {
    let build = agent(name).build_with(profile);
    let deps = build.binary().with_file_name("deps");
    let is_ours = |path: &Path| {
        path.file_name()
            .unwrap()
            .to_str()
            .unwrap()
            .starts_with(&format!("lib{name}-"))
    };
    let libraries: Vec<_> = fs::read_dir(deps)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| is_ours(path))
        .collect();
    assert!(libraries.len() >= 2, "an rlib and its metadata");
    for product in libraries.iter().chain([build.binary()]) {
        let bytes = fs::read(product).unwrap();
        assert!(holds(&bytes, "From TOML."), "{product:?} can be searched");
        assert!(!holds(&bytes, SECRET), "{product:?}");
    }
}

#[test]
fn no_debug_product_holds_a_secret() {
    assert_products_are_clean("secret_debug", &[]);
}

#[test]
#[ignore = "slow: a release build"]
fn no_release_product_holds_a_secret() {
    assert_products_are_clean("secret_release", &["--release"]);
}

#[test]
fn no_message_holds_a_secret() {
    let agent = agent("secret_messages");
    for (toml, yaml) in [
        ("key = SECRET", "key: \"SECRET\\q\""),
        ("key = 'SECRET\nb = 1", "key: SECRET: a"),
        (
            "workspaces.a = { key = 'SECRET', directives = ['b'] }",
            "{key: SECRET, directives: [1]}",
        ),
        (
            "workspaces.a = { directives = { key = 'SECRET' } }",
            "directives: [{key: SECRET}]",
        ),
        (
            "workspaces = 'SECRET'",
            "{key: SECRET, directives: ['</directives>']}",
        ),
        ("key = 'SECRET'\nkey = 'SECRET'", "key: @SECRET"),
        ("key = 'SECRET\0'", "key: *SECRET"),
    ] {
        agent
            .write("config.toml", toml.replace("SECRET", SECRET))
            .write("config.yaml", yaml.replace("SECRET", SECRET));
        let messages = agent.build().rendered;
        assert!(
            messages.contains("--> config.toml:") && messages.contains("--> config.yaml:"),
            "{messages}"
        );
        assert!(!messages.contains(SECRET), "{messages}");
    }
}
