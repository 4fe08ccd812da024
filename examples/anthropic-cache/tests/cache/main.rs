//! Runs the example, and so rig's Anthropic client, against a server on loopback.

mod excerpts;

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use test_provider::{Provider, Reply, error_of, isolated, output_of, printed_requests};

// Spelt out, so that these tests check every step from the Markdown to the wire.
const INSTRUCTIONS: &str = "You help the engineer who is on call for an online shop. \
They may have just woken up, so give one step at a time.

- Restore the service first, and look for the cause afterwards.
- Prefer a step that can be undone, and say how to undo it.
- Propose each command that changes production, and wait for a yes before you go on.
- Give every time in UTC, as in \"03:15 UTC\".";

fn offline() -> Command {
    isolated(env!("CARGO_BIN_EXE_anthropic-cache"))
}

fn example(provider: &Provider) -> Command {
    let mut command = offline();
    command.env("ANTHROPIC_BASE_URL", provider.url());
    command
}

fn cached(text: &str) -> Value {
    json!({ "type": "text", "text": text, "cache_control": { "type": "ephemeral" } })
}

fn uncached(text: &str) -> Value {
    json!({ "type": "text", "text": text })
}

#[test]
fn the_marked_block_is_the_same_in_turns_whose_memories_differ() {
    let provider = Provider::start(["one", "two", "three"].map(Reply::text));
    let stdout = output_of(example(&provider).args(["Checkout is slow.", "The disk?", "Thanks."]));
    assert_eq!(stdout, "one\ntwo\nthree\n");

    let stable = cached(INSTRUCTIONS);
    let checkout =
        uncached("\n\nYou remember: The last slow checkout came from a full connection pool.");
    let disk =
        uncached("\n\nYou remember: The database's disk fills up when the nightly backup fails.");
    let bodies = provider.bodies();
    let systems: Vec<_> = bodies.iter().map(|body| body["system"].clone()).collect();
    assert_eq!(
        systems,
        [
            json!([stable, checkout]),
            json!([stable, disk]),
            json!([stable])
        ]
    );
    for body in &bodies {
        assert_eq!(body.to_string().matches("cache_control").count(), 1);
    }
}

#[test]
fn the_conversation_holds_no_rules_or_memories() {
    let provider = Provider::start(["one", "two"].map(Reply::text));
    output_of(example(&provider).args(["The disk?", "Thanks."]));
    let expected = [
        ("user", "The disk?"),
        ("assistant", "one"),
        ("user", "Thanks."),
    ]
    .map(|(role, text)| json!({ "role": role, "content": [uncached(text)] }));
    assert_eq!(provider.bodies()[1]["messages"], json!(expected));
}

#[test]
fn a_notice_follows_the_memories() {
    let provider = Provider::start([Reply::text("ok")]);
    output_of(example(&provider).args(["--notice", "Deploys are frozen.", "The disk?"]));
    let volatile = "\n\nYou remember: The database's disk fills up when the nightly backup fails.\n\nDeploys are frozen.";
    let expected = [cached(INSTRUCTIONS), uncached(volatile)];
    assert_eq!(provider.bodies()[0]["system"], json!(expected));
}

#[test]
fn a_project_file_is_cached_however_it_was_saved() {
    let expected = json!([cached(&format!("{INSTRUCTIONS}\n\n# Shop\n\nUse `just`."))]);
    let file = tempfile::NamedTempFile::new().unwrap();
    for text in [
        "# Shop\n\nUse `just`.\n",
        "\u{feff}\r\n# Shop\r\n\r\nUse `just`.\r\n\r\n",
    ] {
        fs::write(&file, text).unwrap();
        let provider = Provider::start([Reply::text("ok")]);
        output_of(
            example(&provider)
                .arg("--project")
                .arg(file.path())
                .arg("Hi"),
        );
        assert_eq!(provider.bodies()[0]["system"], expected);
    }
}

#[test]
fn with_no_key_or_url_it_prints_what_it_would_send() {
    let provider = Provider::start(["(the model's reply)"; 2].map(Reply::text));
    output_of(&mut example(&provider));
    assert_eq!(provider.bodies().len(), 2);
    assert_eq!(printed_requests(&mut offline()), provider.bodies());
}

#[test]
fn the_key_and_the_model_reach_the_server() {
    let provider = Provider::start([Reply::text("ok")]);
    output_of(
        example(&provider)
            .env("ANTHROPIC_API_KEY", "sesame\r\n")
            .args(["--model", "local", "Hi"]),
    );

    let request = &provider.requests()[0];
    assert_eq!(request.path, "/v1/messages");
    assert_eq!(request.header("x-api-key"), Some("sesame"));
    assert_eq!(request.body["model"], json!("local"));
}

#[test]
fn it_reports_what_the_server_says_of_its_cache() {
    let usage = json!({
        "input_tokens": 9, "output_tokens": 1, "cache_creation_input_tokens": 30, "cache_read_input_tokens": 1200,
    });
    let body = json!({
        "id": "a", "type": "message", "role": "assistant", "model": "m",
        "content": [uncached("ok")], "stop_reason": "end_turn", "usage": usage,
    });
    let provider = Provider::start([Reply::raw(200, body)]);
    let output = example(&provider).arg("Hi").output().unwrap();
    assert_eq!(
        String::from_utf8_lossy(&output.stderr),
        "cache: 30 tokens written, 1200 read\n"
    );
}

#[test]
fn bad_input_is_named_before_any_request() {
    let provider = Provider::start([]);
    let error = error_of(example(&provider).args(["--project", "MISSING.md"]));
    assert!(error.contains("cannot read MISSING.md"), "{error}");
    let error = error_of(example(&provider).args(["Hi", " "]));
    assert!(error.contains("a message is blank"), "{error}");
    assert!(provider.requests().is_empty());
}

#[test]
fn a_failed_turn_ends_the_run_with_the_reason() {
    for (reply, reason) in [
        (
            Reply::error(400, "your credit has run out"),
            "your credit has run out",
        ),
        (Reply::tool_call("clock", json!({})), "reply has no text"),
    ] {
        let provider = Provider::start([reply]);
        let error = error_of(&mut example(&provider));
        assert!(error.contains(reason), "{error}");
        assert_eq!(provider.requests().len(), 1);
    }
}
