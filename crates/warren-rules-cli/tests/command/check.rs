use serde_json::json;

use crate::project::{BINARY, Project, Run};

const FINE: (&str, &str) = ("__global__/a.md", "1. Cite a source.\n");
const WARNED: (&str, &str) = ("news/b.md", "## A\n#### B\n1. Name the outlet.\n");
const BROKEN: (&str, &str) = ("news/c.md", "1. Quote it.\n\n```\nopen\n");

#[test]
fn warnings_pass_unless_strict() {
    let project = Project::with_rules(&[FINE]);
    let run = project.run(&["check", "--strict"]).exits(0);
    assert_eq!(
        run.stdout,
        "Checked 1 rule and 0 modes in .warren/rules: no problems\n"
    );
    project.rule(WARNED.0, WARNED.1);
    project
        .run(&["check"])
        .exits(0)
        .prints("warning[skipped-level]")
        .prints("1 mode in .warren/rules: 1 warning\n");
    project
        .run(&["check", "--strict"])
        .exits(1)
        .prints("error[skipped-level]");
}

#[test]
fn json_has_every_problem_with_nulls_for_a_whole_file() {
    let project = Project::with_rules(&[FINE, BROKEN, ("news/notes.pdf", "")]);
    let mut found = project.run(&["check", "--format", "json"]).exits(1).json();
    for problem in found["problems"].as_array_mut().unwrap() {
        let message = problem["message"].take();
        project
            .run(&["check"])
            .prints(&format!("]: {}\n", message.as_str().unwrap()));
    }
    let expected = json!({"problems": [
        {"lint": "unclosed-fence", "level": "error", "path": ".warren/rules/news/c.md",
         "line": 3, "column": 1, "message": null},
        {"lint": "ignored-file", "level": "warning", "path": ".warren/rules/news/notes.pdf",
         "line": null, "column": null, "message": null},
    ]});
    assert_eq!(found, expected);
}

#[test]
fn annotations_have_paths_from_the_top_of_the_checkout() {
    let project = Project::new(&[("agent/.warren/rules/a,b 100%/c.md", BROKEN.1)]);
    let mut command = project.command(BINARY, &["check", "--format", "github"]);
    command
        .current_dir(project.path("agent"))
        .env("GITHUB_WORKSPACE", project.path(""));
    let run = Run::of(&mut command).exits(1).prints("%0Ahelp: ");
    let start =
        "::error file=agent/.warren/rules/a%2Cb 100%25/c.md,line=3,col=1,title=unclosed-fence::";
    assert!(run.stdout.starts_with(start), "{run:?}");
    assert_eq!(run.stdout.lines().count(), 1);
}

#[test]
fn the_global_block_is_the_nearest_roots_and_warren_comes_first() {
    let project = Project::new(&[
        (".warren/rules/__global__/a.md", "Outer."),
        (".toolpack/rules/__global__/a.md", "Hidden."),
        ("app/.toolpack/rules/__global__/a.md", "Inner.\n\n##Oops"),
    ]);
    project
        .run_in("docs/deep", &["show"])
        .exits(0)
        .prints("Outer.");
    project
        .run_in("app/src", &["check"])
        .exits(1)
        .prints("--> ../.toolpack/rules/__global__/a.md:3:1");
}

#[test]
fn a_missing_root_is_a_problem_that_names_a_likely_one() {
    let project = Project::new(&[("rules/__global__/a.md", FINE.1)]);
    for arguments in [&["check"][..], &["check", "ruels"]] {
        project
            .run(arguments)
            .exits(1)
            .prints("[missing-root]")
            .prints("did you mean `rules`?");
    }
    project
        .run(&["check", "config.toml"])
        .exits(1)
        .prints("there is no file `config.toml`");
    Project::new(&[])
        .run(&["check"])
        .exits(1)
        .prints("`warren-rules init`");
}

#[test]
fn a_part_of_a_root_is_told_from_a_root() {
    let project = Project::with_rules(&[FINE, ("rules.toml", "")]);
    for part in ["__global__", "__global__/a.md", "rules.toml"] {
        project
            .run(&["check", &format!(".warren/rules/{part}")])
            .exits(1)
            .prints("this is part of `.warren/rules`");
    }
}

#[test]
fn several_roots_of_each_kind_are_checked_once() {
    let project = Project::new(&[
        ("rules/news/c.md", BROKEN.1),
        ("app.toml", "[sandbox_universal]\ndirectives = [\"gone\"]\n"),
        ("app.YML", "directives:\n  - Tone: formal\n"),
    ]);
    let expected = [
        "error unclosed-fence rules/news/c.md:3",
        "error unknown-directive app.toml:2",
        "error bad-config app.YML:2",
    ];
    assert_eq!(
        project.problems(&["rules", "app.toml", "app.YML", "rules", "./rules/"]),
        expected
    );
}

#[test]
fn a_root_may_follow_the_flag_as_for_the_other_commands() {
    let project = Project::new(&[("a/news/c.md", BROKEN.1), ("b/news/c.md", BROKEN.1)]);
    let both = project.problems(&["a", "b"]);
    assert_eq!(both.len(), 2);
    assert_eq!(project.problems(&["--root", "a"]), both[..1]);
    assert_eq!(project.problems(&["--root", "a", "--root", "b"]), both);
    assert_eq!(project.problems(&["a", "--root", "b", "--root", "a"]), both);
}

#[test]
fn text_stops_at_100_of_a_level_and_counts_the_rest() {
    let project = Project::with_rules(&[FINE]);
    for index in 0..102 {
        project.rule(&format!("a/{index:03}.png"), "");
    }
    project.rule(BROKEN.0, BROKEN.1);
    let run = project
        .run(&["check"])
        .exits(1)
        .prints("error[unclosed-fence]")
        .prints("Not shown: 2 more warnings; `--all` shows them.\nChecked ")
        .prints("1 error, 102 warnings\n");
    assert_eq!(run.stdout.matches("warning[").count(), 100);
    let run = project.run(&["check", "--all"]).never_says("Not shown");
    assert_eq!(run.stdout.matches("warning[").count(), 102);
    assert_eq!(project.problems(&[]).len(), 103);

    let run = project.run(&["check", "--format", "github"]);
    let first = run.stdout.lines().next().unwrap();
    assert!(
        first.starts_with("::notice ") && first.contains("1 error, 102 warnings"),
        "{first}"
    );
    assert_eq!(run.stdout.lines().count(), 104);
}

#[test]
fn staged_reads_only_what_git_would_commit() {
    let project = Project::with_rules(&[FINE]);
    project.git(&["init", "--quiet"]);
    project
        .run(&["check", "--staged"])
        .exits(1)
        .complains("`git add` it first");
    project.rule(WARNED.0, WARNED.1).git(&["add", "--all"]);
    project.rule(WARNED.0, FINE.1).rule(BROKEN.0, BROKEN.1);
    assert_eq!(
        project.problems(&["--staged"]),
        ["warning skipped-level news/b.md:2"]
    );
    assert_eq!(project.problems(&[]), ["error unclosed-fence news/c.md:3"]);
}

#[test]
fn staged_takes_a_config_that_git_ignores_as_it_is() {
    let project = Project::new(&[
        (".gitignore", "c.toml\n"),
        ("c.toml", "sandbox_universal.directives = ['a', 'b']\n"),
        ("directives/a.md", "One.\n"),
    ]);
    project.commit().write("directives/b.md", "Two.\n");
    assert_eq!(
        project.problems(&["--staged", "c.toml"]),
        ["error unknown-directive c.toml:1"]
    );
}

#[test]
fn enum_requires_a_variant_for_each_mode() {
    let project = Project::with_rules(&[("2fa/a.md", FINE.1)]);
    project.run(&["check"]).exits(0);
    project
        .run(&["check", "--enum"])
        .exits(1)
        .prints("[mode-clash]");
}

#[test]
fn inputs_that_rustc_would_refuse_are_refused_in_the_settings() {
    let nested = (0..140).fold("'text'".to_owned(), |inner, _| format!("{{ a = {inner} }}"));
    let half = ["a"; 70].join(".");
    for (inputs, line) in [
        ("'caf\u{E9}' = 'text'\n'cafe\u{301}' = 'text'".to_owned(), 4),
        ("a = ['\u{212B}', '\u{C5}']".to_owned(), 3),
        (
            "a = [{ '\u{212B}' = 'text', '\u{C5}' = 'text' }]".to_owned(),
            3,
        ),
        (format!("a = {nested}"), 3),
        (format!("[inputs.{half}]\n{half} = 'text'"), 4),
    ] {
        let settings = format!("templates = true\n[inputs]\n{inputs}\n");
        let project =
            Project::with_rules(&[("rules.toml", &settings), ("__global__/a.md", "One.\n")]);
        let (problems, wanted) = (
            project.problems(&[]),
            format!("error bad-config rules.toml:{line}"),
        );
        assert!(problems.contains(&wanted), "{inputs}: {problems:?}");
    }
}
