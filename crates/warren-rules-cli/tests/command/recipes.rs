//! Runs the hook and the workflow steps of docs/cli.md as they are printed there.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use test_support::fenced_blocks;
use yaml_rust2::{Yaml, YamlLoader};

use crate::project::{Project, Run};

const BROKEN: &str = "```\nopen\n";

fn recipe(start: &str) -> String {
    let mut blocks = fenced_blocks("docs/cli.md").into_iter();
    blocks.find(|block| block.starts_with(start)).unwrap()
}

fn yaml(start: &str) -> Yaml {
    YamlLoader::load_from_str(&recipe(start)).unwrap().remove(0)
}

fn committed() -> Project {
    let project = Project::with_rules(&[("__global__/a.md", "1. Reply in French.\n")]);
    project.commit();
    project
}

/// What the hook that is installed in `project` must do.
fn commits_are_checked(project: &Project) {
    let commit = |flags: &[&str]| {
        let mut git = project.with_tools("git", &["commit", "--message", "Edit"]);
        Run::of(
            git.args(flags)
                .env("PRE_COMMIT_HOME", project.path("../home")),
        )
    };
    project
        .rule("news/b.md", "1. Reply in German.\n")
        .git(&["add", "--all"]);
    project.rule("news/draft.md", BROKEN);
    commit(&[]).exits(0).complains("warning[conflict]");

    project.rule("news/b.md", BROKEN);
    commit(&["--all"])
        .exits(1)
        .complains("news/b.md:1:1")
        .never_says("draft.md");
}

#[test]
fn the_hooks_command_sees_what_git_commits() {
    let (project, config) = (committed(), yaml("repos:"));
    let entry = config["repos"][0]["hooks"][0]["entry"].as_str().unwrap();
    project.write(".git/hooks/pre-commit", format!("#!/bin/sh\n{entry}\n"));
    let executable = fs::Permissions::from_mode(0o755);
    fs::set_permissions(project.path(".git/hooks/pre-commit"), executable).unwrap();
    commits_are_checked(&project);
}

#[test]
#[ignore = "needs pre-commit"]
fn pre_commit_shows_conflicts_and_passes_over_drafts() {
    let project = committed();
    project.write(".pre-commit-config.yaml", recipe("repos:"));
    let mut install = project.command("pre-commit", &["install"]);
    Run::of(install.env("PRE_COMMIT_HOME", project.path("../home"))).exits(0);
    commits_are_checked(&project);
}

#[test]
#[ignore = "needs pre-commit"]
fn pre_commit_by_hand_checks_the_files_that_it_is_asked_about() {
    let project = committed();
    project.write(".pre-commit-config.yaml", recipe("repos:"));
    project.commit().rule("news/draft.md", BROKEN);
    let run = |arguments: &[&str]| {
        let status = project.git(&["status", "--short"]);
        let mut pre_commit = project.with_tools("pre-commit", arguments);
        let run = Run::of(pre_commit.env("PRE_COMMIT_HOME", project.path("../home")));
        assert_eq!(project.git(&["status", "--short"]), status);
        run.never_says("draft.md")
    };
    let rule = ".warren/rules/__global__/a.md";
    run(&["run", "--all-files"]).exits(0);

    project.write(rule, BROKEN);
    run(&["run", "--all-files"]).exits(1).prints("a.md:1:1");
    run(&["run", "--files", rule]).exits(1).prints("a.md:1:1");
    run(&["run"]).exits(0);

    project.git(&["add", rule]);
    project.write(rule, "1. Mended.\n");
    run(&["run", "--all-files"]).exits(0);
    run(&["run"]).exits(1).prints("a.md:1:1");
}

/// Runs a step's script as GitHub does, and gives its summary too.
fn step(project: &Project, index: usize) -> (Run, String) {
    let steps = yaml("- name: Check the rules");
    let script = steps[index]["run"].as_str().unwrap();
    project.write("../summary", "");
    let mut bash = project.with_tools("bash", &["-e", "-c", script]);
    bash.env("GITHUB_BASE_REF", "main")
        .env("GITHUB_STEP_SUMMARY", project.path("../summary"))
        .env("RUNNER_TEMP", project.path(".."));
    (Run::of(&mut bash), project.read("../summary"))
}

fn pull_request(text: &str) -> Project {
    let project = committed();
    project.git(&["update-ref", "refs/remotes/origin/main", "HEAD"]);
    project.rule("news/b.md", text).commit();
    project
}

#[test]
fn a_workflow_shows_the_changes_of_rules_that_fail() {
    let project = pull_request(BROKEN);
    step(&project, 0)
        .0
        .exits(1)
        .prints("::error file=")
        .prints("--> .warren/rules/news/b.md:1:1");
    assert!(step(&project, 1).1.contains("\n+open\n"));

    let project = pull_request("1. Reply in German.\n");
    step(&project, 0).0.exits(0).prints("::warning file=");
    step(&project, 1).0.exits(0);
}

#[test]
fn a_workflow_shows_only_the_pull_requests_changes_once_the_base_has_moved() {
    let project = pull_request("1. Mine.\n");
    project.git(&["tag", "proposal"]);
    let move_base = |name: &str| {
        project.git(&["checkout", "--detach", "origin/main"]);
        project.rule(name, "1. Theirs.\n").commit();
        project.git(&["update-ref", "refs/remotes/origin/main", "HEAD"]);
    };
    move_base("news/earlier.md");
    // GitHub checks out a merge with the base as it was when the run was first started.
    project.git(&["merge", "--no-edit", "proposal"]);
    project.git(&["tag", "merge"]);
    move_base("news/later.md");
    for checkout in ["merge", "proposal"] {
        project.git(&["checkout", checkout]);
        let (run, summary) = step(&project, 1);
        run.exits(0);
        assert!(
            summary.contains("\n+1. Mine.\n") && !summary.contains("Theirs"),
            "{checkout}: {summary}"
        );
    }
}

#[test]
fn a_workflows_summary_stays_within_a_mebibyte() {
    let line = format!("{}\n", "word ".repeat(200).trim_end());
    let project = pull_request(&line.repeat(1100));
    project.write("prompts/rules.toml", "layout = \"files\"\n");
    project.write("prompts/worker.md", "Work.\n");
    let (run, summary) = step(&project, 1);
    run.exits(0);
    assert!(summary.contains("| `worker` | new |"), "{summary}");
    assert!(summary.len() < 1024, "{}", summary.len());
    assert!(
        summary.contains("| `news` | new |") && summary.contains("too long"),
        "{summary}"
    );
}

#[test]
fn both_recipes_fail_on_a_broken_folder_of_prompts() {
    let hook = yaml("repos:");
    let entry = hook["repos"][0]["hooks"][0]["entry"].as_str().unwrap();
    for (path, text) in [
        ("prompts/worker.md", "{% if notes %}\nWork.\n"),
        (
            "prompts/rules.toml",
            "layout = \"files\"\ntemplates = tru\n",
        ),
    ] {
        let project = pull_request("1. Mine.\n");
        project.write(
            "prompts/rules.toml",
            "layout = \"files\"\ntemplates = true\n",
        );
        project.write("prompts/worker.md", "Work.\n");
        project.write(path, text).git(&["add", "--all"]);
        Run::of(&mut project.with_tools("sh", &["-c", entry]))
            .exits(1)
            .prints(path);

        project.commit();
        step(&project, 0)
            .0
            .exits(1)
            .prints(&format!("::error file={path}"));
        let (run, summary) = step(&project, 1);
        run.exits(1);
        assert!(
            summary.contains("in `prompts`") && summary.contains("The root does not compile ("),
            "{summary}"
        );
    }
}
