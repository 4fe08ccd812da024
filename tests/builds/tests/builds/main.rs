//! Each test writes a crate and has cargo build it, so that no feature or setting of this
//! workspace can hide a failure.
//!
//! The ignored ones are slow, or need git or sccache. `.ci/run` runs them too.

mod binaries;
mod caches;
mod consumers;
mod derives;
mod layouts;
#[cfg(unix)]
mod links;
mod messages;
mod modules;
mod overrides;
mod packaging;
mod properties;
mod readme;
mod rebuilds;
mod secrets;
mod values;
#[cfg(unix)]
mod vendoring;

use std::path::Path;

use test_support::Consumer;

/// The command's tests build here too, so our crates are compiled once for all of them.
const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

/// An empty crate in `folder`, which still shares the dependencies that the others have built.
fn elsewhere(folder: impl AsRef<Path>, name: &str) -> Consumer {
    let mut consumer = Consumer::bare(folder, name);
    consumer.target = Path::new(SCRATCH).join("target");
    consumer
}

/// A crate that tracks `rules`, with one global rule and the mode `chat`.
fn agent(name: &str) -> Consumer {
    let consumer = Consumer::new(SCRATCH, name);
    add_rules(&consumer, "rules");
    consumer.track(&["rules"]);
    consumer
}

fn add_rules(consumer: &Consumer, root: &str) {
    consumer
        .write(&format!("{root}/__global__/a.md"), "Global rule.")
        .write(&format!("{root}/chat/a.md"), "Chat rule.");
}

const CHAT: &str = "<rules>\nGlobal rule.\n\nChat rule.\n</rules>";
const PRINT_CHAT: &str = r#"warren_rules::rules!("rules").get_or_global("chat")"#;

/// Prints each mode with the paths and texts of its block.
const PRINT_ALL: &str = r#"{
    let rules = warren_rules::rules!("rules");
    let sources = |mode| rules.block(mode).unwrap().sources().map(|it| format!(" {}={}", it.path(), it.text()));
    rules.modes().iter().map(|mode| format!("[{mode}{}]", sources(mode).collect::<String>())).collect::<String>()
}"#;

/// A change to an [`agent`], and what [`PRINT_ALL`] gives after it and those before.
type Change = (&'static str, fn(&Consumer), &'static str);

const CHANGES: [Change; 8] = [
    (
        "none yet",
        |_| {},
        "[chat __global__/a.md=Global rule. chat/a.md=Chat rule.]",
    ),
    (
        "edit",
        |it| _ = it.write("rules/__global__/a.md", "g"),
        "[chat __global__/a.md=g chat/a.md=Chat rule.]",
    ),
    (
        "add",
        |it| _ = it.write("rules/chat/deep/b.md", "b"),
        "[chat __global__/a.md=g chat/a.md=Chat rule. chat/deep/b.md=b]",
    ),
    (
        "delete",
        |it| it.remove("rules/chat/a.md"),
        "[chat __global__/a.md=g chat/deep/b.md=b]",
    ),
    (
        "rename a file",
        |it| it.rename("rules/chat/deep/b.md", "rules/chat/deep/c.md"),
        "[chat __global__/a.md=g chat/deep/c.md=b]",
    ),
    (
        "rename a mode",
        |it| it.rename("rules/chat", "rules/talk"),
        "[talk __global__/a.md=g talk/deep/c.md=b]",
    ),
    (
        "add an empty mode",
        |it| _ = it.write("rules/idle/.gitkeep", ""),
        "[idle __global__/a.md=g][talk __global__/a.md=g talk/deep/c.md=b]",
    ),
    (
        "add settings",
        |it| {
            _ = it
                .write("rules/__shared__/s.md", "s")
                .write("rules/rules.toml", "modes.idle.include = ['s.md']")
        },
        "[idle __global__/a.md=g __shared__/s.md=s][talk __global__/a.md=g talk/deep/c.md=b]",
    ),
];
