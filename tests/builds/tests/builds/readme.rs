//! The code of the README, the guide and the pages on prompt files does what they say.

use std::fs;

use test_support::{Consumer, checkout, copy_checkout, fenced_blocks};

use crate::{SCRATCH, elsewhere};

#[test]
fn a_reader_who_follows_it_sees_what_it_shows() {
    let quickstart = checkout().join("examples/quickstart");
    let [manifest, build_script, main, _commands, block, ..] = &fenced_blocks("README.md")[..]
    else {
        panic!("the README's code blocks have changed");
    };
    for (shown, path) in [(build_script, "build.rs"), (main, "src/main.rs")] {
        assert_eq!(
            *shown,
            format!(
                "// {path}\n{}",
                fs::read_to_string(quickstart.join(path)).unwrap()
            )
        );
    }

    let agent = elsewhere(format!("{SCRATCH}/readme"), "reader");
    copy_checkout(&agent.path("../warren-rules"));
    agent
        .manifest(manifest)
        .write("build.rs", build_script)
        .write("src/main.rs", main);
    for rule in [
        ".warren/rules/__global__/privacy.md",
        ".warren/rules/support/refunds.md",
    ] {
        agent.write(rule, fs::read(quickstart.join(rule)).unwrap());
    }
    assert_eq!(agent.run(&["run", "--quiet", "support"]).unwrap(), *block);
}

#[test]
fn its_derive_renders_passes_the_proof_of_a_move_and_fails_as_shown() {
    let [.., settings, template, main, error] = &fenced_blocks("README.md")[..] else {
        panic!("the README's code blocks have changed");
    };
    let [moved_settings, proof] = &fenced_blocks("docs/moving.md")[..] else {
        panic!("the page's code blocks have changed");
    };
    let agent = Consumer::new(SCRATCH, "readme-derive");
    agent
        .track(&["prompts"])
        .write("prompts/rules.toml", settings)
        .write("prompts/worker.md", template)
        .write("src/main.rs", main);
    assert_eq!(
        agent.build().output(),
        "You work in /srv.\n\nYour tools: grep, edit.\n"
    );

    let old_prompt = r#"#[cfg(test)] fn old_prompt(it: &Worker) -> String {
        let notes = it.notes.as_ref().map_or(String::new(), |notes| format!("Keep in mind: {notes}"));
        format!("You work in {}.\n{notes}\nYour tools: {}.\n", it.workspace.display(), it.tools.join(", "))
    }"#;
    agent
        .write("prompts/rules.toml", moved_settings)
        .write("src/main.rs", [main, proof, old_prompt].concat());
    assert!(agent.run(&["test"]).unwrap().contains("1 passed"));

    agent
        .write("prompts/review.md", "# Review  \n\nQuote the line.\n\n")
        .print(r#"warren_rules::rules!("prompts", mode = "review") == include_str!("../prompts/review.md")"#);
    assert_eq!(agent.build().output(), "true");

    agent.write("src/main.rs", main);
    let misspelt = template.replace("workspace", "worksapce");
    let rendered = agent.write("prompts/worker.md", misspelt).build().rendered;
    assert!(rendered.starts_with(error), "{rendered}");
}

#[test]
fn a_prompt_follows_the_tools() {
    let [settings, rule] = &fenced_blocks("docs/files.md")[..] else {
        panic!("the page's code blocks have changed");
    };
    let agent = Consumer::new(SCRATCH, "follows-tools");
    agent
        .track(&["rules"])
        .write("rules/rules.toml", settings)
        .write("rules/__global__/tools.md", rule)
        .print(
            r#"{
                warren_rules::rules!(mod system = "rules");
                let render = |tool| system::Inputs { tools: &[tool] }.render();
                [system::ToolsItem::Search, system::ToolsItem::Edit].map(render).join("|")
            }"#,
        );
    assert_eq!(
        agent.build().output(),
        "<rules>\n- Call `search` before you answer.\n</rules>|"
    );

    let renamed = settings.replace("search", "find");
    let rendered = agent.write("rules/rules.toml", renamed).build().rendered;
    assert!(
        rendered.contains("[unknown-input] `tools` never holds `search`"),
        "{rendered}"
    );
}

#[test]
fn the_guides_module_fits_its_root() {
    let blocks = fenced_blocks("docs/guide.md");
    let main = blocks.iter().find(|it| it.contains("fn main")).unwrap();
    let agent = Consumer::new(SCRATCH, "guide");
    agent
        .track(&[".warren/rules"])
        .write(
            ".warren/rules/rules.toml",
            "templates = true\ninputs.plan = ['free', 'pro']",
        )
        .write(
            ".warren/rules/support/a.md",
            "You are on the {{ plan }} plan.",
        )
        .write("src/main.rs", main);
    assert_eq!(
        agent.build().output(),
        "<rules>\nYou are on the free plan.\n</rules>\n"
    );
}
