//! `warren-rules lints`, and `docs/lints.md`, which is made of what that prints.
//! `SNAPSHOTS=overwrite` writes the page.

use std::{env, fs};

use test_support::checkout;
use warren_rules_compiler::lints::{self, COMMAND_LINTS};

use crate::project::Project;

const INTRODUCTION: &str = "\
# Lints

<!-- Generated from what `warren-rules lints` prints. To refresh it:
     SNAPSHOTS=overwrite cargo test -p warren-rules-cli lints:: -->

Each message names its lint in brackets. Unless a lint is always an error, `[lints]` in `rules.toml`
sets its level, and `warren-allow` in a file's front matter allows it there: see [Settings](rules.md#settings).
Some errors are only warnings where the lint cannot be sure. A level in `[lints]` holds for those findings too.

With `layout = \"files\"`, `unclosed-fence`, `unclosed-comment`, `heading-without-space` and `empty-heading` are
warnings by default. A `.txt`, `.xml` or `.prompt` file gets none of them, nor any other lint on headings.

The examples are crates that call `rules!(\"rules\")`, or `directives!` where they have a config.
A character that you could not see is shown by its name, as in `<U+202E>`.
";

/// The name and the level of each lint that the command lists.
fn listed() -> Vec<(String, String)> {
    let list = Project::new(&[]).run(&["lints"]).exits(0).stdout;
    let mut all = Vec::new();
    for row in list.lines().skip(1).take_while(|row| !row.is_empty()) {
        let (name, level) = row.split_once(' ').unwrap();
        all.push((name.to_owned(), level.trim().to_owned()));
    }
    all
}

fn explanation(name: &str) -> String {
    Project::new(&[]).run(&["lints", name]).exits(0).stdout
}

/// What `check` finds in the files that part of an explanation shows.
fn problems_in(example: &str) -> Vec<String> {
    let project = Project::new(&[]);
    for file in example.split_terminator("```\n") {
        let (caption, fenced) = file.split_once("`:\n\n```").unwrap();
        let (_, path) = caption.rsplit_once('`').unwrap();
        let (_language, text) = fenced.split_once('\n').unwrap();
        project.write(path, text);
    }
    project.problems(&["--advice", "--strict", "rules"])
}

#[test]
fn the_page_is_current() {
    let all = listed();
    let mut page = format!("{INTRODUCTION}\n| Lint | Level |\n|---|---|\n");
    for (name, level) in &all {
        page += &format!("| [`{name}`](#{name}) | {level} |\n");
    }
    for (name, _) in &all {
        page += "\n";
        page += &explanation(name);
    }
    let file = checkout().join("docs/lints.md");
    if env::var_os("SNAPSHOTS").is_some_and(|value| value == "overwrite") {
        fs::write(&file, &page).unwrap();
    }
    let saved = fs::read_to_string(file).unwrap();
    let difference = similar::udiff::unified_diff(Default::default(), &saved, &page, 2, None);
    assert!(
        saved == page,
        "set SNAPSHOTS=overwrite to accept:\n{difference}"
    );
}

#[test]
fn the_command_lists_just_the_lints_whose_names_a_build_knows() {
    let mut known = Vec::from_iter(lints::all().iter().map(|lint| lint.name));
    known.extend(COMMAND_LINTS);
    let names = Vec::from_iter(listed().into_iter().map(|(name, _)| name));
    assert_eq!(names, known);
}

#[test]
fn each_of_the_commands_own_lints_fires_on_its_wrong_example_alone() {
    for name in COMMAND_LINTS {
        let explanation = explanation(name);
        let (text, examples) = explanation.split_once("**Wrong**").unwrap();
        let (wrong, right) = examples.split_once("**Right**").unwrap();
        let level = if text.contains("Level: advice") {
            "advice"
        } else {
            "warning"
        };
        let found = problems_in(wrong.strip_suffix('\n').unwrap());
        assert_eq!(found.len(), 1, "{name}: {found:?}");
        assert!(
            found[0].starts_with(&format!("{level} {name} ")),
            "{found:?}"
        );
        assert_eq!(problems_in(right), [""; 0], "{name}");
    }
}

#[test]
fn settings_and_front_matter_can_name_the_commands_own_lints() {
    for name in COMMAND_LINTS {
        let project = Project::with_rules(&[
            ("rules.toml", &format!("lints.{name} = 'allow'\n")),
            (
                "__global__/a.md",
                &format!("---\nwarren-allow: {name}\n---\nOne.\n"),
            ),
        ]);
        assert_eq!(project.problems(&[]), [""; 0], "{name}");
    }
}

#[test]
fn a_misspelt_name_gets_a_suggestion() {
    let project = Project::with_rules(&[
        ("rules.toml", "lints.conflcit = 'allow'\n"),
        ("__global__/a.md", "One.\n"),
    ]);
    project
        .run(&["lints", "conflcit"])
        .exits(2)
        .complains("did you mean `conflict`?");
    project.run(&["check"]).exits(1).prints("`conflict`");
}
