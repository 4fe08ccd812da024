use test_support::{Consumer, checkout};

use crate::project::{BINARY, Project, Run, command};

const MANIFEST: &str = "[package]\nname = \"agent\"\n";

#[test]
fn the_starter_passes_the_strictest_check() {
    let project = Project::new(&[]);
    project
        .run(&["init"])
        .exits(0)
        .prints("Created .warren/rules/rules.toml")
        .never_says("cargo add");
    project
        .run(&["check", "--strict", "--advice", "--enum"])
        .exits(0)
        .prints("2 modes in .warren/rules: no problems");
    assert!(!project.path("build.rs").exists());
}

#[test]
fn the_starter_of_prompts_passes_too_and_a_folder_of_them_is_told_its_settings() {
    let project = Project::new(&[("prompts/a.md", "Mine.\n")]);
    project.line("init --layout files").exits(0);
    project
        .line("check --strict --advice")
        .exits(0)
        .prints("2 prompts in .warren/rules: no problems");
    project
        .line("init --layout files --root prompts")
        .exits(0)
        .prints("Write prompts/rules.toml:\n    layout = \"files\"\n")
        .never_says("Created");
}

/// A crate after `init` and its `cargo` steps, and the Rust that `init` says to add.
fn following_the_steps(layout: &str) -> (Consumer, String) {
    let consumer = Consumer::bare(env!("CARGO_TARGET_TMPDIR"), &format!("from-init-{layout}"));
    consumer.manifest("").print("0");
    let steps = run(&consumer, &["init", "--layout", layout]).stdout;
    let cargo_steps = steps.lines().filter_map(|it| it.strip_prefix("    cargo "));
    for step in cargo_steps {
        let clone = checkout().display().to_string();
        let words = Vec::from_iter(step.split(' ').map(|it| it.replace("CLONE", &clone)));
        let words = Vec::from_iter(words.iter().map(String::as_str));
        consumer.run(&words).unwrap();
    }
    run(&consumer, &["init"]).never_says("cargo add");
    let step = steps.rsplit("\n\n").nth(1).unwrap();
    (consumer, step.split_once('\n').unwrap().1.to_owned())
}

fn run(consumer: &Consumer, arguments: &[&str]) -> Run {
    Run::of(&mut command(&consumer.root, BINARY, arguments)).exits(0)
}

#[test]
fn following_its_steps_gives_an_agent_that_compiles() {
    let (consumer, code) = following_the_steps("folders");
    consumer.print(&format!("{{ {code} RULES.get(\"support\").unwrap() }}"));
    let build = consumer.build();
    assert_eq!(build.output(), run(&consumer, &["show", "support"]).stdout);
    assert_eq!(build.warnings, [""; 0]);
}

#[test]
fn following_its_steps_for_prompts_gives_the_commands_bytes_and_fingerprint() {
    let (consumer, code) = following_the_steps("files");
    consumer.print(&format!(
        r#"{{ {code}
        let worker = Worker {{ project: "P".into(), notes: None, tools: vec!["grep".into()] }};
        format!("{{}}{{:016x}}", worker.render(), worker.fingerprint()) }}"#
    ));
    let build = consumer.build();
    let show = "show worker --set project=P --set notes= --set tools=grep".split(' ');
    let text = run(&consumer, &Vec::from_iter(show)).stdout;
    let stats = run(&consumer, &["stats", "--format", "json"]).json();
    assert_eq!(
        build.output(),
        text + stats["modes"][1]["fingerprint"].as_str().unwrap()
    );
    assert_eq!(build.warnings, [""; 0]);
}

#[test]
fn nothing_is_overwritten_or_added_to_existing_rules() {
    let files = [
        ("Cargo.toml", MANIFEST),
        ("build.rs", "fn main() {} // mine\n"),
        (".toolpack/rules/mine/a.md", "Mine.\n"),
    ];
    let project = Project::new(&files);
    project
        .commit()
        .run(&["init"])
        .exits(0)
        .prints("Kept .toolpack/rules")
        .prints("Add to `main` in build.rs:\n    warren_rules_build::track(\".toolpack/rules\");");
    assert_eq!(project.git(&["status", "--porcelain"]), "");
    project.run(&["init", "--root", "build.rs"]).exits(2);
    project
        .run(&["init", "--root", "build.rs/rules"])
        .exits(1)
        .complains("cannot create");
}

#[test]
fn a_second_run_has_nothing_to_write() {
    let project = Project::new(&[("Cargo.toml", MANIFEST)]);
    project.run(&["init"]).exits(0).prints("Created build.rs");
    project
        .run(&["init"])
        .exits(0)
        .never_says("Created")
        .never_says("Add to `main`");
}

#[test]
fn the_build_script_goes_to_the_innermost_crate_with_a_path_from_there() {
    let cases = [
        ("", "agent/my rules", "my rules"),
        ("agent/src", "../rules/", "rules"),
        ("agent", "../rules", "../rules"),
    ];
    for (folder, root, tracked) in cases {
        let project = Project::new(&[
            ("Cargo.toml", "[workspace]\n"),
            ("agent/Cargo.toml", MANIFEST),
        ]);
        project
            .run_in(folder, &["init", "--root", root])
            .exits(0)
            .prints(&format!("rules!({tracked:?})"));
        assert!(
            project
                .read("agent/build.rs")
                .contains(&format!("track({tracked:?})"))
        );
    }
    let workspace = Project::new(&[("Cargo.toml", "[workspace]\n")]);
    workspace
        .run(&["init", "--root", "my rules"])
        .exits(0)
        .prints("check 'my rules'")
        .never_says("build.rs");
}

#[test]
fn the_manifest_says_where_the_build_script_is_and_what_is_added() {
    let manifest = |rest: &str| {
        Project::new(&[
            ("Cargo.toml", &format!("\u{FEFF}{MANIFEST}{rest}")),
            ("make.rs", ""),
        ])
    };
    let renamed = "build = 'make.rs'\r\n[dependencies]\r\nwr = { package = 'warren-rules' }\r\n";
    manifest(renamed)
        .run(&["init"])
        .exits(0)
        .prints("in make.rs")
        .prints("= wr::rules!(")
        .never_says("build.rs")
        .never_says("crates/warren-rules\n");
    manifest("build = false\n")
        .run(&["init"])
        .exits(0)
        .prints(", untracked)")
        .never_says("build");
    manifest("[oops")
        .run(&["init"])
        .exits(1)
        .complains("`Cargo.toml` cannot be read");
}
