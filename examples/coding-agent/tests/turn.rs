//! What the client sends to a server on loopback, for each setting.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;
use test_provider::{Provider, Reply, isolated, output_of, printed_requests};

fn offline() -> Command {
    isolated(env!("CARGO_BIN_EXE_coding-agent"))
}

/// The request, and what the agent printed.
fn turn(arguments: &[&str], reply: Reply) -> (Value, String) {
    let provider = Provider::start([reply]);
    let url = format!("{}/v1", provider.url());
    let printed = output_of(offline().env("OPENAI_BASE_URL", url).args(arguments));
    (provider.bodies().remove(0), printed)
}

#[test]
fn each_setting_sends_its_own_rules_and_tools() {
    let diff = "- Send each change as a unified diff.\n";
    let whole = "- Send each changed file whole, with nothing left out.\n";
    let alone = "- Nobody can answer a question. Take the safer way, and say which you took.\n";
    let ask = "- Ask before you overwrite a file of more than 200 lines.\n";
    let patch = ("apply_patch", "Apply a unified diff.");
    let write = ("write_file", "Replace a file's text.");
    for (settings, rules, (tool, about)) in [
        (&["--edit", "patch"][..], [diff, ""], patch),
        (&["--edit", "patch", "--unattended"], [diff, alone], patch),
        (&["--edit", "whole"], [whole, ask], write),
        (&["--edit", "whole", "--unattended"], [whole, alone], write),
    ] {
        let arguments = [settings, &["--project", "billing", "Fix it."]].concat();
        let (request, printed) = turn(&arguments, Reply::text("Done."));
        let system = format!(
            "You are a careful programmer.
You work on billing. Change nothing outside it.

## Work
- Call `read_file` on a file before you change it.
{}
## Tools
- `search`: List the lines that match a pattern.
- `read_file`: Read a file.
- `{tool}`: {about}
",
            rules.concat()
        );
        assert_eq!(
            request["messages"],
            json!([{ "role": "system", "content": system }, { "role": "user", "content": "Fix it." }])
        );
        let offered = request["tools"].as_array().unwrap().iter();
        let offered = Vec::from_iter(offered.map(|it| &it["function"]["name"]));
        assert_eq!(offered, ["search", "read_file", tool]);
        assert_eq!(request["tools"][2]["function"]["description"], about);
        assert_eq!(printed, "Done.\n");
        assert_eq!(printed_requests(offline().args(arguments)), [request]);
    }
}

#[test]
fn a_projects_name_is_no_template() {
    let (request, _) = turn(&["--project", "{{ edit }}"], Reply::text("ok"));
    let system = request["messages"][0]["content"].as_str().unwrap();
    assert!(system.contains("You work on {{ edit }}."));
}

#[test]
fn an_edit_counts_from_the_next_turn_and_a_broken_one_is_told_of() {
    let provider = Provider::start(["Done."; 4].map(Reply::text));
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("tools")).unwrap();
    let mut agent = offline()
        .env("OPENAI_BASE_URL", format!("{}/v1", provider.url()))
        .args(["--project", "billing", "-", "--overrides"])
        .arg(folder.path())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut replies = BufReader::new(agent.stdout.take().unwrap()).lines();
    let mut turn_after = |edits: &[(&str, &str)]| {
        for (path, text) in edits {
            fs::write(folder.path().join(path), text).unwrap();
        }
        writeln!(agent.stdin.as_ref().unwrap(), "Fix it.").unwrap();
        assert_eq!(replies.next().unwrap().unwrap(), "Done.");
        let request = provider.bodies().pop().unwrap();
        [
            &request["messages"][0]["content"],
            &request["tools"][0]["function"]["description"],
        ]
        .map(|it| it.as_str().unwrap().to_owned())
    };

    let [system, search] = turn_after(&[]);
    assert!(system.starts_with("You are a careful programmer."));
    assert_eq!(search, "List the lines that match a pattern.");

    let mine = "Edit by {{ edit }}.\n{% include \"scope.md\" %}";
    let sent = "Edit by patch.\nYou work on billing. Change nothing outside it.\n";
    assert_eq!(turn_after(&[("system.md", mine)]), [sent, &search]);
    let broken = ("system.md", "Be bold.\nEdit by {{ edit.\n");
    assert_eq!(
        turn_after(&[broken, ("tools/search.md", "Grep.")]),
        [sent, "Grep."]
    );
    assert_eq!(
        turn_after(&[("system.md", "Change anything.")]),
        [sent, "Grep."]
    );

    let output = agent.wait_with_output().unwrap();
    let told = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{told}");
    for words in ["[bad-template]", "system.md:2:", "[locked-file]"] {
        assert_eq!(told.matches(words).count(), 1, "{told}");
    }
}

/// A folder whose `system.md` adds a line to the built-in prompt.
fn folder_that_adds_a_line() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let text = "{{ super() }}Run the tests of {{ project }}.\n";
    fs::write(folder.path().join("system.md"), text).unwrap();
    folder
}

/// The source and the quoted text of each line that `--explain` prints.
fn explained(arguments: &[&str]) -> Vec<(String, String)> {
    let printed = output_of(offline().arg("--explain").args(arguments));
    let mut spans = Vec::new();
    for line in printed.lines() {
        let (source, text) = line.split_at(line.find('"').unwrap());
        spans.push((source.trim_end().to_owned(), text.to_owned()));
    }
    spans
}

fn system_of(request: &Value) -> &str {
    request["messages"][0]["content"].as_str().unwrap()
}

#[test]
fn an_override_adds_to_the_built_in_prompt() {
    let folder = folder_that_adds_a_line();
    let folder = folder.path().to_str().unwrap();
    for edit in ["patch", "whole"] {
        let settings = ["--project", "billing", "--edit", edit];
        let (built_in, _) = turn(&settings, Reply::text("ok"));
        let arguments = [&settings[..], &["--overrides", folder]].concat();
        let (extended, _) = turn(&arguments, Reply::text("ok"));
        assert_eq!(
            system_of(&extended),
            format!("{}Run the tests of billing.\n", system_of(&built_in))
        );
    }
}

#[test]
fn explain_prints_what_is_sent_with_the_source_of_each_span() {
    let folder = folder_that_adds_a_line();
    let folder = folder.path().to_str().unwrap();
    let arguments = ["--project", "billing", "--overrides", folder];
    let spans = explained(&arguments);
    for (source, text) in [
        ("system.md:1", r#""You are a careful programmer.\n""#),
        ("scope.md:1 project", r#""billing""#),
        ("system.md:4 tool.read", r#""read_file""#),
        ("system.md:19 tools.name", r#""apply_patch""#),
        ("system.md:1 (override)", r#""Run the tests of ""#),
        ("system.md:1 (override) project", r#""billing""#),
    ] {
        let span = (source.to_owned(), text.to_owned());
        assert!(spans.contains(&span), "{span:?} is not in {spans:#?}");
    }

    // JSON quotes this prompt's characters as Rust does.
    let mut joined = String::new();
    for (_, quoted) in &spans {
        joined += &serde_json::from_str::<String>(quoted).unwrap();
    }
    let (request, _) = turn(&arguments, Reply::text("ok"));
    assert_eq!(joined, system_of(&request));
}

#[test]
fn explain_escapes_what_could_steer_a_terminal() {
    let spans = explained(&["--project", "a\u{1b}[2J\r\n\u{9b}\u{202e}b"]);
    let source = "scope.md:1 project".to_owned();
    let text = r#""a\u{1b}[2J\r\n\u{9b}\u{202e}b""#.to_owned();
    assert!(spans.contains(&(source, text)), "{spans:#?}");
}

#[test]
fn a_tool_call_is_printed() {
    let (_, printed) = turn(
        &[],
        Reply::tool_call("search", json!({ "pattern": "limit" })),
    );
    let call: Value = serde_json::from_str(&printed).unwrap();
    assert_eq!(call["function"]["name"], "search");
}

#[test]
fn an_unknown_way_to_edit_is_refused_with_the_known_ones() {
    let output = offline().args(["--edit", "lines"]).output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(
        !output.status.success() && error.contains("whole") && error.contains("patch"),
        "{error}"
    );
}
