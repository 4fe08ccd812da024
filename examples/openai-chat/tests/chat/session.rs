//! Whole runs: turns, settings and failures.

use serde_json::json;
use test_provider::{Provider, Reply, error_of, output_of, printed_requests};

use crate::{RULES, chat, file, message, offline};

#[test]
fn every_turn_carries_the_rules_once() {
    let provider = Provider::start(["one", "two", "three"].map(Reply::text));
    let typed = file("second\r\n\r\nthird");
    let mut command = chat(&provider);
    command.args(["--system", "Be brief.", "--interactive", "first"]);
    assert_eq!(
        output_of(command.stdin(typed.reopen().unwrap())),
        "one\ntwo\nthree\n"
    );

    let conversation = [
        message("system", format!("Be brief.\n\n{RULES}")),
        message("user", "first"),
        message("assistant", "one"),
        message("user", "second"),
        message("assistant", "two"),
        message("user", "third"),
    ];
    let sent: Vec<_> = provider
        .bodies()
        .iter()
        .map(|body| body["messages"].clone())
        .collect();
    assert_eq!(sent, [2, 4, 6].map(|length| json!(conversation[..length])));
}

#[test]
fn a_retried_request_is_the_same_request() {
    let provider = Provider::start([Reply::error(503, "busy"), Reply::text("ok")]);
    assert_eq!(output_of(chat(&provider).arg("Hi")), "ok\n");
    let bodies = provider.bodies();
    assert_eq!(
        bodies[0]["messages"],
        json!([message("system", RULES), message("user", "Hi")])
    );
    assert_eq!(bodies[1], bodies[0]);
}

#[test]
fn with_no_key_or_url_it_prints_what_it_would_send() {
    for (messages, turns) in [(&[][..], 1), (&["first", "second"], 2)] {
        let provider = Provider::start(["(the model's reply)"; 2].map(Reply::text));
        output_of(chat(&provider).args(messages));
        assert_eq!(provider.bodies().len(), turns);
        assert_eq!(
            printed_requests(offline().args(messages)),
            provider.bodies()
        );
    }
}

#[test]
fn the_key_and_the_model_reach_the_server() {
    let provider = Provider::start([Reply::text("ok")]);
    let mut command = chat(&provider);
    command.env("OPENAI_BASE_URL", format!("{}/gateway/v1/", provider.url()));
    output_of(
        command
            .env("OPENAI_API_KEY", "sesame\r\n")
            .args(["--model", "local"]),
    );

    let request = &provider.requests()[0];
    assert_eq!(request.path, "/gateway/v1/chat/completions");
    assert_eq!(request.header("authorization"), Some("Bearer sesame"));
    assert_eq!(request.body["model"], json!("local"));
}

#[test]
fn a_history_saved_on_windows_is_continued() {
    let history = file("\u{feff}[\r\n{\"role\": \"user\", \"content\": \"first\"}\r\n]\r\n");
    let printed = printed_requests(offline().arg("--history").arg(history.path()).arg("second"));
    let expected = [
        message("system", RULES),
        message("user", "first"),
        message("user", "second"),
    ];
    assert_eq!(printed[0]["messages"], json!(expected));
}

#[test]
fn bad_input_is_named_before_any_request() {
    let provider = Provider::start([]);
    let history = file(r#"[{"role": "narrator", "content": "Hi"}]"#);
    let error = error_of(chat(&provider).arg("--history").arg(history.path()));
    assert!(
        error.contains(history.path().to_str().unwrap()) && error.contains("narrator"),
        "{error}"
    );

    for name in ["OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"] {
        let error = error_of(chat(&provider).env(name, "open\nsesame"));
        assert!(error.contains(name) && !error.contains("sesame"), "{error}");
    }

    let error = error_of(offline().env("OPENAI_BASE_URL", provider.url().replace("http://", "")));
    assert!(error.contains("OPENAI_BASE_URL is not a URL"), "{error}");
    assert!(provider.requests().is_empty());
}

#[test]
fn a_failed_turn_ends_the_run_with_the_reason() {
    let no_choices = json!({ "id": "a", "object": "chat.completion", "created": 0, "model": "m", "choices": [] });
    for (reply, reason) in [
        (
            Reply::error(401, "that key has expired"),
            "that key has expired",
        ),
        (Reply::raw(200, no_choices), "reply has no text"),
    ] {
        let provider = Provider::start([reply]);
        let error = error_of(chat(&provider).args(["first", "second"]));
        assert!(error.contains(reason), "{error}");
        assert_eq!(provider.requests().len(), 1);
    }
}
