//! No output but that of `show` holds a key.

use crate::project::{Project, Run};

const ALLOWED: &str = "[lints]\npasted-key = \"allow\"\n";
const JUDGE: &str = "cat >> ../asked; echo '{\"conflicts\": []}'";

fn random(length: usize, seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    String::from_iter((0..length).map(|_| random.alphanumeric()))
}

/// Fails if `text` has 12 characters in a row of `secret`, in any case.
#[track_caller]
fn assert_lacks(text: &str, secret: &str) {
    let lower = text.to_lowercase();
    for line in secret.to_lowercase().lines() {
        for start in 0..=line.len() - 12 {
            assert!(!lower.contains(&line[start..start + 12]), "{text}");
        }
    }
}

/// Returns all that the commands printed.
#[track_caller]
fn assert_nothing_tells(project: &Project, secret: &str) -> String {
    let mut all = String::new();
    for arguments in [
        &["diff"][..],
        &["diff", "--format", "markdown"],
        &["explain"],
        &["explain", "--set", "flag=false"],
        &["stats"],
        &["stats", "--format", "json"],
        &["check", "--advice", "--judge", JUDGE],
        &["check", "--advice", "--format", "json"],
        &["check", "--advice", "--format", "github"],
    ] {
        let run = project.run(arguments);
        assert_ne!(run.status, Some(101), "{run:?}");
        if arguments.contains(&"json") && !run.stdout.is_empty() {
            run.json();
        }
        all.extend([run.stdout, run.stderr]);
    }
    let mut coloured = project.with_tools("warren-rules", &["diff"]);
    all += &Run::of(coloured.env("CLICOLOR_FORCE", "1")).stdout;
    assert_lacks(&all, secret);
    let asked = std::fs::read_to_string(project.path("../asked"));
    assert_lacks(&asked.unwrap_or_default(), secret);
    all
}

#[test]
fn a_key_is_hidden_when_it_comes_and_when_it_goes() {
    let secret = random(40, 1);
    let project = Project::with_rules(&[("__global__/a.md", "1. Search.\n")]);
    project.commit();
    project.rule("__global__/a.md", format!("sk-{secret} is for search.\n"));
    assert!(assert_nothing_tells(&project, &secret).contains("\n+<hidden key> is for search.\n"));

    project.commit().rule("__global__/a.md", "1. Search.\n");
    assert!(assert_nothing_tells(&project, &secret).contains("\n-<hidden key> is for search.\n"));
}

#[test]
fn with_the_lint_allowed_only_show_prints_it() {
    let secret = random(40, 2);
    let project = Project::with_rules(&[("rules.toml", ALLOWED)]);
    let text = format!(
        "## ghp_{secret}\r\n\r\n1. Always use ghp_{secret}.\r\n2. Never use ghp_{secret}.\r\n"
    );
    project.commit().rule("__global__/a.md", text);
    assert_nothing_tells(&project, &secret);
    assert!(
        project
            .read("../asked")
            .contains("Always use <hidden key>.")
    );
    project.line("show").exits(0).prints(&secret);
}

#[test]
fn a_key_in_a_file_that_is_off_or_in_front_matter_is_hidden() {
    let secret = random(40, 3);
    let text = |switch: bool| {
        format!("---\nenabled: {switch}\nnote: hf_{secret}\n---\nUse hf_{secret}.\n")
    };
    let project = Project::with_rules(&[("__global__/a.md", "Be brief.\n")]);
    project.rule("__global__/b.md", text(true)).commit();
    project.rule("__global__/b.md", text(false));
    assert!(assert_nothing_tells(&project, &secret).contains("-Use <hidden key>."));
}

#[test]
fn a_constant_is_hidden_where_its_name_no_longer_shows_what_it_is() {
    let secrets = [random(32, 4), random(32, 5)];
    let settings =
        |secret: &str| format!("templates = true\n[constants]\napi_key = \"{secret}\"\n{ALLOWED}");
    let project = Project::with_rules(&[("__global__/a.md", "Send {{ api_key }} along.\n")]);
    project.rule("rules.toml", settings(&secrets[0])).commit();
    project.rule("rules.toml", settings(&secrets[1]));
    let all = assert_nothing_tells(&project, &secrets.join("\n"));
    assert!(all.contains("+Send <hidden key> along."), "{all}");
}

#[test]
fn a_private_key_is_hidden_in_a_hunk_that_lacks_its_header() {
    let body = Vec::from_iter((10..30).map(|seed| random(64, seed))).join("\n");
    let kind = "PRIVATE KEY";
    let block = format!("-----BEGIN {kind}-----\n{body}\n-----END {kind}-----\n");
    let project = Project::with_rules(&[("rules.toml", ALLOWED)]);
    project
        .rule("__global__/a.md", format!("{block}Sign with it.\n"))
        .commit();
    project.rule("__global__/a.md", format!("{block}Sign all with it.\n"));
    assert!(assert_nothing_tells(&project, &body).contains("+Sign all with it."));
}

#[test]
fn a_key_is_hidden_where_explain_cuts_it_short() {
    let secret = random(40, 6);
    let settings = format!("templates = true\ninputs.flag = \"bool\"\n{ALLOWED}");
    let text =
        format!("Be brief.\n{{% if flag %}}\nAlways search with sk-{secret}.\n{{% endif %}}\n");
    let project = Project::with_rules(&[("rules.toml", &settings), ("__global__/a.md", &text)]);
    let all = assert_nothing_tells(project.commit(), &secret);
    assert!(all.contains("Always search with <hidden key>..."), "{all}");
}

#[test]
fn a_key_in_a_value_or_an_override_is_hidden() {
    let secret = random(32, 7);
    let project = Project::with_rules(&[
        (
            "rules.toml",
            &format!("templates = true\ninputs.token = \"text\"\n{ALLOWED}"),
        ),
        ("__global__/a.md", "Send {{ token }} along.\n"),
    ]);
    project.write("values.json", format!("{{\"token\": \"{secret}\"}}"));
    for given in [&format!("--set token={secret}"), "--values values.json"] {
        let run = project.line(&format!("explain {given}"));
        run.exits(0).prints("Send <hidden key> along.");
    }
    project.write(
        "over/__global__/a.md",
        format!("Send gsk_{secret} along.\n"),
    );
    for command in ["diff", "explain", "check"] {
        let run = project.line(&format!("{command} --overrides over"));
        assert_lacks(&(run.stdout + &run.stderr), &secret);
    }
}

#[test]
fn a_key_that_a_failing_judge_repeats_is_hidden() {
    let secret = random(40, 8);
    let project = Project::with_rules(&[("__global__/a.md", "Be brief.\n")]);
    let judge = format!("echo 'Refused: sk-{secret}' >&2; exit 1");
    let run = project.run(&["check", "--format", "json", "--judge", &judge]);
    run.json();
    run.exits(1).prints("Refused: <hidden key>");
}
