//! Runs the agent, and so rig, against a server on loopback.

use std::process::Command;

use serde_json::{Value, json};
use test_provider::{Provider, Reply, error_of, isolated, output_of, printed_requests};
use warren_rules::{Rules, rules};

static RULES: Rules = rules!("../../rules");

fn offline() -> Command {
    isolated(env!("CARGO_BIN_EXE_rig-agent-example"))
}

fn agent(provider: &Provider) -> Command {
    let mut command = offline();
    command.env("OPENAI_BASE_URL", format!("{}/v1", provider.url()));
    command
}

/// Each message's role and text. rig sends some texts as a string and some as an array of one part.
fn transcript(body: &Value) -> Vec<(&str, &str)> {
    let messages = body["messages"].as_array().unwrap().iter();
    messages
        .map(|message| {
            let text = match &message["content"] {
                Value::Array(parts) if parts.len() == 1 => &parts[0]["text"],
                text => text,
            };
            (message["role"].as_str().unwrap(), text.as_str().unwrap())
        })
        .collect()
}

#[test]
fn a_switch_of_mode_replaces_the_rules_and_keeps_the_conversation() {
    let provider = Provider::start(["one", "two", "three"].map(Reply::text));
    let turns = [
        "research", "first", "support", "second", "research", "third",
    ];
    let stdout = output_of(agent(&provider).args(turns));
    assert_eq!(stdout, "[research] one\n[support] two\n[research] three\n");

    let research = RULES.get("research").unwrap();
    let support = RULES.get("support").unwrap();
    let support = format!("You answer customers at a software company's help desk.\n\n{support}");
    let conversation = [
        ("user", "first"),
        ("assistant", "one"),
        ("user", "second"),
        ("assistant", "two"),
        ("user", "third"),
    ];
    let bodies = provider.bodies();
    assert_eq!(bodies.len(), 3);
    for (turn, preamble) in [research, &support, research].into_iter().enumerate() {
        let sent = transcript(&bodies[turn]);
        assert_eq!(sent[0], ("system", preamble));
        assert_eq!(sent[1..], conversation[..=2 * turn]);
    }
}

#[test]
fn every_mode_sends_its_own_block_and_no_other() {
    let provider = Provider::start(RULES.modes().iter().map(|_| Reply::text("ok")));
    output_of(agent(&provider).args(RULES.modes().iter().flat_map(|mode| [mode, "Hello"])));

    let bodies = provider.bodies();
    assert_eq!(bodies.len(), RULES.modes().len());
    for (mode, body) in RULES.modes().iter().zip(&bodies) {
        assert!(
            transcript(body)[0].1.ends_with(RULES.get(mode).unwrap()),
            "{mode}"
        );
        assert_eq!(body.to_string().matches("<rules>").count(), 1, "{mode}");
    }
}

#[test]
fn with_no_key_or_url_it_prints_what_it_would_send() {
    let provider = Provider::start(["(the model's reply)"; 2].map(Reply::text));
    output_of(&mut agent(&provider));
    assert_eq!(provider.bodies().len(), 2);
    assert_eq!(printed_requests(&mut offline()), provider.bodies());
}

#[test]
fn the_key_and_the_model_reach_the_server() {
    let provider = Provider::start([Reply::text("ok")]);
    let mut command = agent(&provider);
    command.env("OPENAI_BASE_URL", format!("{}/v1/", provider.url()));
    output_of(
        command
            .env("OPENAI_API_KEY", "sesame\r\n")
            .args(["--model", "local", "research", "Hi"]),
    );

    let request = &provider.requests()[0];
    assert_eq!(request.path, "/v1/chat/completions");
    assert_eq!(request.header("authorization"), Some("Bearer sesame"));
    assert_eq!(request.body["model"], json!("local"));
}

#[test]
fn a_bad_turn_is_refused_before_any_request() {
    let provider = Provider::start([]);
    let error = error_of(agent(&provider).args(["research", "Hi", "suport", "Hi"]));
    assert!(
        error.contains("code-review") && error.contains("support"),
        "{error}"
    );

    for turns in [&["research", "Hi", "support"][..], &["support", " "]] {
        let error = error_of(agent(&provider).args(turns));
        assert!(error.contains("`support` needs a message"), "{error}");
    }
    assert!(provider.requests().is_empty());
}

#[test]
fn a_refused_request_ends_the_run_with_the_reason() {
    let provider = Provider::start([Reply::error(401, "that key has expired")]);
    let error = error_of(&mut agent(&provider));
    assert!(error.contains(&provider.url()), "{error}");
    assert!(error.contains("that key has expired"), "{error}");
    assert_eq!(provider.requests().len(), 1);
}
