//! Crates with unusual settings compile without a word.

use test_support::{Consumer, checkout};

use crate::{CHAT, SCRATCH, agent};

/// Every form of every macro, with the crate named `ours`.
const ALL_FORMS: &str = r#"
/// Docs.
pub static RULES: ours::Rules = ours::rules!("rules");
/// Docs.
pub const CHAT: &::core::primitive::str = ours::rules!("rules", mode = "chat", untracked);
ours::rules!(#[doc = "Docs."] pub enum Mode = "rules");
ours::rules!(enum Unused = "rules", default = "chat");
ours::directives!(#[doc = "Docs."] pub enum Workspace = "config.toml");
ours::rules!(#[cfg(any())] pub enum Mode = "rules");
ours::rules!(pub mod system = "typed", untracked);
ours::rules!(mod unused = "rules", default = "chat");
ours::rules!(#[cfg(any())] pub mod system = "rules");
/// Docs.
pub const FIXED: &::core::primitive::str = ours::render!(system::Inputs {
    r#type: system::Type::A, userName: "a", n: 1, s: system::S { string: system::SString::Ok }, rows: &[], gen_: false
});
/// Docs.
pub const SYSTEM: &::core::primitive::str = ours::prompt!(Workspace::ALL[0].rules(), "", Mode::Chat.rules());
/// Docs.
pub const PROMPT: ours::Prompt<'_> = ours::Prompt::new().rules(CHAT);
"#;

const ODD_INPUTS: &str = "templates = true
[inputs]
type = ['a', 'b']
userName = 'text'
n = 'integer'
gen_ = 'bool'
s = { string = ['ok', 'err'] }
rows = [{ match = 'list', option = {} }]";

const EVERY_TAG: &str = "{{ type }} {{ userName }} {{ n }} {{ s.string }}
{% if type == 'a' and not gen_ or n > 1 %}a{% elif userName == 'b' %}b{% else %}c{% endif %}
{% for row in rows %}{{ loop.index }} {{ row.match | join(', ') }}{% if ('a' in row.match) == loop.last %}d{% endif %}.
{% endfor %}";

fn library(name: &str, head: &str) -> Consumer {
    let agent = agent(name);
    agent
        .write("rules/my_API v2/a.md", "An odd name.")
        .write("rules/分析/a.md", "Another script.")
        .write("typed/rules.toml", ODD_INPUTS)
        .write("typed/__global__/a.md", EVERY_TAG)
        .write("config.toml", "workspaces.a.directives = ['a']")
        .write("directives/a.md", "A directive.")
        .write("src/lib.rs", format!("//! Docs.\n{head}\n{ALL_FORMS}"))
        .print(&format!("{}::SYSTEM", name.replace('-', "_")));
    agent
}

#[track_caller]
fn assert_quiet(library: &Consumer) {
    let build = library.build();
    assert_eq!(build.rendered, "");
    assert_eq!(build.output(), format!("A directive.\n\n{CHAT}"));
}

#[test]
fn no_std() {
    assert_quiet(&library("no-std", "#![no_std]\nuse warren_rules as ours;"));
}

#[test]
fn no_prelude_and_shadowed_names() {
    let shadows = "#[allow(dead_code, non_camel_case_types)] struct str; #[allow(dead_code)] struct Result; mod core {}";
    assert_quiet(&library(
        "no-prelude",
        &format!("#![no_implicit_prelude]\nuse ::warren_rules as ours; {shadows}"),
    ));
}

#[test]
fn renamed() {
    let library = library("renamed", "");
    let tables = Consumer::dependencies_in(&checkout().join("crates"), &[]);
    library.manifest(&tables.replace("\nwarren-rules = {", "\nours = { package = 'warren-rules',"));
    assert_quiet(&library);
}

#[test]
fn forbids_unsafe_code_and_all_warnings() {
    let lints = "#![forbid(unsafe_code, warnings, missing_docs, unused, nonstandard_style, rust_2018_idioms)]
        #![forbid(unreachable_pub, unused_qualifications, trivial_casts, unused_results, missing_debug_implementations)]";
    assert_quiet(&library(
        "forbids",
        &format!("{lints}\nuse warren_rules as ours;"),
    ));
}

#[test]
fn older_editions() {
    for edition in ["2018", "2021"] {
        let library = library(&format!("edition-{edition}"), "use warren_rules as ours;");
        let manifest = std::fs::read_to_string(library.path("Cargo.toml")).unwrap();
        assert_quiet(library.write(
            "Cargo.toml",
            manifest.replace("\"2024\"", &format!("\"{edition}\"")),
        ));
    }
}

#[test]
#[ignore = "needs clippy"]
fn pedantic_clippy() {
    let library = library("pedantic", "use warren_rules as ours;");
    let lints = ["-Dwarnings", "-Dclippy::pedantic", "-Dclippy::nursery"];
    library
        .run(&[&["clippy", "--lib", "--"], &lints[..]].concat())
        .unwrap();
}

#[test]
fn nothing_but_the_facade_and_its_runtime_is_linked() {
    let agent = Consumer::new(SCRATCH, "linked-crates");
    let tree = agent
        .print("1")
        .run(&[
            "tree",
            "--quiet",
            "--edges=normal,no-proc-macro",
            "--prefix=none",
        ])
        .unwrap();
    let crates: Vec<&str> = tree
        .lines()
        .filter_map(|line| line.split(' ').next())
        .collect();
    assert_eq!(
        crates,
        ["linked-crates", "warren-rules", "warren-rules-runtime"]
    );
}

#[test]
fn a_prompt_of_several_megabytes_is_joined_at_compile_time() {
    let agent = agent("large-prompt");
    let text = "A rule, in Ελληνικά too.\n".repeat(70_000);
    agent
        .write("rules/chat/a.md", &text)
        .write("persona.txt", &text);
    agent.print(r#"warren_rules::prompt!(include_str!("../persona.txt"), warren_rules::rules!("rules", mode = "chat"))"#);
    let build = agent.build();
    assert_eq!(build.errors, [""; 0]);
    assert!(build.output() == format!("{text}\n\n<rules>\nGlobal rule.\n\n{text}</rules>"));
}
