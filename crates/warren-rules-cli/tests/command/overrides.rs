//! `--overrides`, for `check`, `show`, `explain` and `diff`.

use crate::project::Project;

const SETTINGS: &str =
    "layout = 'files'\ntemplates = true\nmax-bytes = 200\nlocked = ['safety.md']\n";
const WORKER: &str = "Work on {{ project }}.\n{% if notes %}{{ notes }}\n{% endif %}\
                      {% include 'tone.md' %}";

fn project(overrides: &[(&str, &str)]) -> Project {
    let project = Project::with_rules(&[
        ("rules.toml", SETTINGS),
        ("worker.md", WORKER),
        ("tone.md", "Be brief.\n"),
        ("shell.md", "Run a command.\n"),
        ("safety.md", "Never delete data.\n"),
        ("deploy.md", "Deploy.\n{% include 'safety.md' %}"),
        ("release.md", "Release.\n{% include 'deploy.md' %}"),
    ]);
    for (path, text) in overrides {
        project.write(&format!("mine/{path}"), text);
    }
    project
}

#[test]
fn check_refuses_what_a_program_would() {
    let long = "Run. ".repeat(50);
    for (path, text, problem) in [
        (
            "worker.md",
            "\n{{ projcet }}",
            "unknown-input mine/worker.md:2",
        ),
        ("worker.md", "{{ notes }}", "unknown-input mine/worker.md:1"),
        ("shell.md", "{% if", "bad-template mine/shell.md:1"),
        ("shell.md", "", "bad-override mine/shell.md:null"),
        ("shell.md", &long, "over-budget mine/shell.md:null"),
        ("Safety.txt", "Mine.", "locked-file mine/Safety.txt:null"),
        // Once, though two prompts lose the locked text.
        ("deploy.md", "Deploy.", "locked-file mine/deploy.md:null"),
    ] {
        let project = project(&[(path, text)]);
        project.line("check --overrides mine").exits(1);
        let found = project.problems(&["--overrides", "mine"]);
        assert_eq!(found, [format!("error {problem}")]);
    }
}

#[test]
fn check_has_each_format() {
    let project = project(&[("worker.md", "In {{ projcet }}.")]);
    let check = |format| project.line(&format!("check --overrides mine --format {format}"));
    check("text")
        .exits(1)
        .prints("the compiled prompt `worker` does not read `projcet`\n --> mine/worker.md:1:7")
        .prints("did you mean `project`?");
    check("github")
        .exits(1)
        .prints("::error file=mine/worker.md,line=1,col=7,title=unknown-input::");
    project.write("mine/worker.md", "In {{ project }}. {{ super() }}");
    check("text").exits(0).prints("no problems");
}

#[test]
fn each_command_warns_of_what_has_no_effect() {
    let project = project(&[("shel.md", "Mine.")]);
    for (folder, words) in [
        ("mine", "did you mean `shell.md`?"),
        ("nine", "no such folder"),
    ] {
        let run = |command| project.line(&format!("{command} --overrides {folder}"));
        run("check").exits(0).prints(words);
        run("check --strict").exits(1).prints(words);
        let shown = run("show shell").exits(0).complains(words);
        assert_eq!(shown.stdout, "Run a command.\n");
        let nothing = format!("Nothing changes for the model with {folder}.\n");
        assert_eq!(run("diff").exits(0).complains(words).stdout, nothing);
    }
    project
        .line("lints unused-override")
        .exits(0)
        .prints("replaces and joins nothing");
}

#[test]
fn check_finds_a_conflict_that_the_folder_brings() {
    let project = Project::with_rules(&[("code/a.md", "Always use tabs.\n")]);
    project.write("mine/code/b.md", "Never use tabs.\n");
    assert_eq!(
        project.problems(&["--overrides", "mine"]),
        ["warning conflict mine/code/b.md:1"]
    );
}

#[test]
fn show_gives_an_accepted_block_and_nothing_of_a_refused_one() {
    let project = project(&[
        ("tone.md", "\u{FEFF}Be warm.\r\n"),
        ("shell.md", "{{ os }}"),
    ]);
    let worker = "worker --overrides mine --set project=Acme --set notes=";
    let shown = project.line(&format!("show {worker}")).exits(0);
    assert_eq!(
        (&*shown.stdout, &*shown.stderr),
        ("Work on Acme.\nBe warm.\n", "")
    );
    let explained = project.line(&format!("explain {worker}")).exits(0);
    explained
        .prints("│ Be warm.")
        .prints("No file was left out.");

    let refused = project.line("show shell --overrides mine --set os=Linux");
    assert_eq!(refused.exits(1).complains("does not read `os`").stdout, "");
}

#[test]
fn diff_needs_no_repository_and_leaves_out_refused_blocks() {
    let project = project(&[("tone.md", "Be warm.\n")]);
    let hunk = "--- a/tone.md\n+++ b/tone.md\n@@ -1,1 +1,1 @@\n-Be brief.\n+Be warm.\n";
    project
        .line("diff --overrides mine")
        .exits(0)
        .prints("In tone, worker:\n")
        .prints(hunk);

    project.write("mine/worker.md", "On {{ os }}. {% include 'tone.md' %}");
    let run = project
        .line("diff --overrides mine --format markdown")
        .exits(1);
    assert!(!run.stdout.contains("worker"), "{}", run.stdout);
    run.complains("does not read `os`")
        .prints("### What changes for the model with `mine`\n\nErrors keep 1 block as compiled.")
        .prints(hunk);
}

#[test]
fn diff_with_a_revision_has_both_the_edits_and_the_folder() {
    let project = project(&[("tone.md", "Be warm.\n")]);
    project.commit().rule("shell.md", "Run it.\n");
    project
        .line("diff --overrides mine")
        .exits(0)
        .prints("+Be warm.")
        .never_says("Run it.");
    let both = project.line("diff HEAD --overrides mine").exits(0);
    both.prints("+Be warm.")
        .prints("+Run it.")
        .never_says("Changed, but");

    project.write("mine/shell.md", "{{ os }}");
    let refused = project.line("diff HEAD --overrides mine").exits(1);
    assert_eq!(refused.complains("does not read `os`").stdout, "");
}

#[test]
fn the_root_must_be_one_sound_folder() {
    let project = project(&[("tone.md", "Be warm.\n")]);
    project
        .write("other/chat/a.md", "Chat.")
        .write("agent.toml", "");
    for wrong in [
        "check .warren/rules other",
        "check --staged",
        "show --root agent.toml",
        "diff --root .warren/rules --root other",
    ] {
        let run = project.line(&format!("{wrong} --overrides mine"));
        run.exits(2).complains("--overrides");
    }
    project.rule("shell.md", "{% if");
    for command in ["check", "show tone", "diff"] {
        let run = project
            .line(&format!("{command} --overrides mine"))
            .exits(1);
        assert!((run.stdout + &run.stderr).contains("on a root that has errors"));
    }
}

#[test]
fn each_command_reads_super_as_the_compiled_file() {
    let with_templates = project(&[("tone.md", "{{ super() }}Be warm.\n")]);
    let without = Project::with_rules(&[("tone/a.md", "Be brief.\n")]);
    without.write("mine/tone/a.md", "{{ super() }}\nBe warm.\n");
    for project in [with_templates, without] {
        let run = |command| project.line(&format!("{command} --overrides mine"));
        run("check --strict").exits(0).prints("no problems");
        run("show tone").exits(0).prints("Be brief.\nBe warm.\n");
        run("explain tone")
            .exits(0)
            .prints("│ Be brief.")
            .prints("│ Be warm.")
            .prints("No file was left out.");
        run("diff")
            .exits(0)
            .prints("+Be warm.")
            .never_says("-Be brief.");
    }
}

#[test]
fn diff_takes_any_whitespace_that_the_dashes_of_super_remove() {
    let project = Project::with_rules(&[("tone/a.md", "Be brief.\n")]);
    project.write("mine/tone/a.md", "Go:\u{3000}{{- super() -}}\u{3000}Now.\n");
    project
        .line("diff --overrides mine")
        .exits(0)
        .prints("+Go:");
}

#[test]
fn super_alone_changes_nothing() {
    for text in ["{{ super() }}\n", "{# Mine. #}{{ super() }}"] {
        let project = project(&[("worker.md", text)]);
        let run = |command| project.line(&format!("{command} --overrides mine"));
        run("check --strict").exits(0).prints("no problems");
        run("diff").exits(0).prints("Nothing changes for the model");
    }
}

#[test]
fn super_is_an_error_in_the_root_itself() {
    let project = project(&[]);
    project.rule("shell.md", "{{ super() }} More.");
    project
        .line("check")
        .exits(1)
        .prints("this file replaces none");
}

#[test]
fn what_the_compiled_file_is_warned_of_is_told_once() {
    let project = Project::with_rules(&[
        ("chat/a.md", "Be brief.\n\n{% if x %}\nGo.\n{% endif %}\n"),
        ("chat/b.md", "Be kind.\n"),
    ]);
    let own = project.problems(&[]);
    assert_eq!(own.len(), 1);
    project.write("mine/chat/a.md", "{{ super() }}\n\nBe warm.\n");
    assert_eq!(project.problems(&["--overrides", "mine"]), own);
}

#[test]
fn what_super_repeats_counts_towards_the_limit_on_all_blocks() {
    let project = Project::with_rules(&[("rules.toml", "locked = []\n")]);
    project.rule("__global__/a.md", "Take care. ".repeat(1000));
    for mode in 0..300 {
        project.rule(&format!("mode{mode}/a.md"), format!("Do job {mode}."));
    }
    project.write("mine/__global__/a.md", "{{ super() }}".repeat(100));
    project
        .line("show mode0 --overrides mine")
        .exits(1)
        .complains("add up to more than 256 MiB");
}

#[test]
fn check_tells_of_what_an_override_loses() {
    for (path, text, problem) in [
        (
            "worker.md",
            "Work on {{ project }}.",
            "warning dropped-value mine/worker.md:null",
        ),
        (
            "worker.md",
            "Work on {project}.{% if notes %}{{ notes }}{% endif %}",
            "error unfilled-placeholder mine/worker.md:1",
        ),
        (
            "shell.md",
            "<!-- Later. -->\n",
            "error bad-override mine/shell.md:null",
        ),
    ] {
        let project = project(&[(path, text)]);
        assert_eq!(project.problems(&["--overrides", "mine"]), [problem]);
        project.line("check --strict --overrides mine").exits(1);
    }
}

#[test]
fn the_global_rules_are_locked_unless_the_root_says_otherwise() {
    let project = Project::with_rules(&[
        ("__global__/a.md", "Never repeat a key.\n"),
        ("chat/a.md", "Be brief.\n"),
    ]);
    project.write("mine/__global__/a.md", "Never repeat a password.\n");
    assert_eq!(
        project.problems(&["--overrides", "mine"]),
        ["error locked-file mine/__global__/a.md:null"]
    );
    project.rule("rules.toml", "locked = []\n");
    project
        .line("show chat --overrides mine")
        .exits(0)
        .prints("a password.");
}

#[test]
fn super_hides_no_mistake_in_a_root_without_templates() {
    for (text, lint) in [
        ("{{ super() }}\n\n<!-- Later.\n", "unclosed-comment"),
        ("{{ super() }}\n\n```\nCode.\n", "unclosed-fence"),
    ] {
        let project = Project::with_rules(&[("chat/a.md", "Be brief.\n")]);
        project.write("mine/chat/a.md", text);
        let found = project.problems(&["--overrides", "mine"]);
        assert_eq!(found, [format!("error {lint} mine/chat/a.md:3")]);
    }
}
