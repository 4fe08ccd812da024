//! Which roots a command takes when it is given none.

use std::fs;

use crate::project::Project;

const FILES: &str = "layout = \"files\"\ntemplates = true\n";
const BOTH: &str =
    "Checked 1 rule and 1 mode in .warren/rules, 2 prompts in app/prompts: no problems\n";

fn project() -> Project {
    Project::new(&[
        (".warren/rules/news/a.md", "Name the outlet.\n"),
        ("app/prompts/rules.toml", FILES),
        ("app/prompts/worker.md", "Work.\n"),
        ("app/prompts/judge.md", "Judge.\n"),
        ("other/rules.toml", "layout = \"grid\"\n"),
        ("target/copy/rules.toml", FILES),
        ("target/copy/worker.md", "{% if\n"),
        (".gitignore", "target\n"),
    ])
}

#[test]
fn every_root_is_taken_with_or_without_git() {
    let project = project();
    let assert_both = || {
        assert_eq!(project.line("check").exits(0).stdout, BOTH);
        let from_app = project.run_in("app", &["check"]);
        from_app.prints("in ../.warren/rules, 2 prompts in prompts:");
        let sizes = project.line("stats --format json").json();
        assert_eq!(sizes["roots"][1]["root"], "app/prompts");
    };
    assert_both();
    project.git(&["init", "--quiet"]);
    assert_both();
    project.commit();
    assert_both();
    assert_eq!(project.line("check --staged").exits(0).stdout, BOTH);

    project.write("crates/b/.toolpack/rules/__global__/a.md", "```\nopen\n");
    project
        .line("check")
        .exits(1)
        .prints("--> crates/b/.toolpack/rules/__global__/a.md");
    assert_eq!(project.line("check --staged").exits(0).stdout, BOTH);
}

#[test]
fn prompts_alone_need_no_default_folder() {
    let project = Project::new(&[("p/rules.toml", FILES), ("p/a.md", "Work.\n")]);
    project
        .line("check")
        .exits(0)
        .prints("Checked 1 prompt in p: no problems");
    project.commit().write("p/a.md", "Rest.\n");
    project
        .line("diff")
        .exits(0)
        .prints("==> p\n")
        .prints("+Rest.");
    project.run_in("p", &["diff"]).exits(0).prints("+Rest.");
    project.run_in("p", &["show", "a"]).exits(0).prints("Rest.");
}

#[test]
fn a_project_in_an_ignored_folder_stands_alone() {
    let project = project();
    project.commit();
    project.write("target/mine/Cargo.toml", "");
    project.write("target/mine/p/rules.toml", FILES);
    project.write("target/mine/p/a.md", "Work.\n");
    let run = project.run_in("target/mine", &["check"]).exits(0);
    assert_eq!(run.stdout, "Checked 1 prompt in p: no problems\n");
}

#[test]
fn broken_settings_do_not_hide_a_root() {
    let project = project();
    project.commit();
    for settings in [
        "layout = \"files\"\ntemplates = tru\n",
        "layout = files\n",
        "layout =\n",
        "layout = \"file\"\n",
        "layuot = \"files\"\n",
        "[lints]\nlayout = \"files\"\n",
        "\u{FEFF}layout: 'Files'\r\n",
        "<<<<<<< HEAD\nlayout = \"files\"\n=======\n",
    ] {
        project.write("app/prompts/rules.toml", settings);
        project
            .line("check")
            .exits(1)
            .prints("app/prompts/rules.toml");
        project
            .line("show worker")
            .exits(1)
            .complains("app/prompts/rules.toml");
    }
}

#[test]
fn diff_takes_the_roots_of_either_side() {
    let project = project();
    project.commit();
    fs::remove_dir_all(project.path("app")).unwrap();
    project
        .write("new/rules.toml", FILES)
        .write("new/a.md", "Begin.\n");
    project
        .line("diff")
        .exits(0)
        .prints("==> app/prompts\nThe root is gone")
        .prints("-Work.")
        .prints("+Begin.");
}

#[test]
fn show_and_explain_take_the_only_root_that_has_the_mode() {
    let project = project();
    assert_eq!(project.line("show worker").exits(0).stdout, "Work.\n");
    project
        .line("explain news")
        .exits(0)
        .prints("Name the outlet.");
    project
        .line("show wroker")
        .exits(1)
        .complains("did you mean `worker`?");

    project.rule("worker/a.md", "Rest.\n");
    project
        .line("show worker")
        .exits(2)
        .complains("`--root`: `.warren/rules`, `app/prompts`");
    project
        .line("show worker --root app/prompts")
        .exits(0)
        .prints("Work.");
}

#[cfg(unix)]
#[test]
fn git_gets_only_paths_within_the_repository() {
    use std::os::unix::fs::PermissionsExt;

    use crate::project::{BINARY, Run};

    let project = project();
    project.commit().write("c.yaml", "directives:\n  - One.\n");
    let search_path = std::env::var("PATH").unwrap();
    let script =
        format!("#!/bin/sh\necho \"$@\" >> \"$0.log\"\nPATH='{search_path}' exec git \"$@\"\n");
    project.write("../tools/git", script);
    fs::set_permissions(
        project.path("../tools/git"),
        fs::Permissions::from_mode(0o755),
    )
    .unwrap();
    for arguments in [&["diff"][..], &["diff", "--root", "c.yaml"]] {
        let mut command = project.command(BINARY, arguments);
        Run::of(command.env("PATH", project.path("../tools"))).exits(0);
    }
    let log = project.read("../tools/git.log");
    assert!(
        log.contains("-- ./c.yaml") && log.contains(" ./app/prompts"),
        "{log}"
    );
    assert!(!log.contains(" /"), "{log}");
}
