//! Flags, the first line, and reasons not to start.

use std::fs;

use test_provider::error_of;

use crate::{Assistant, command, database};

#[test]
fn the_first_line_is_the_url_of_the_panel() {
    let (_folder, path) = database();
    let assistant = Assistant::start(&path, &[]);
    let port = assistant.api.url.strip_prefix("http://127.0.0.1:").unwrap();
    assert_ne!(port.parse::<u16>().unwrap(), 0);
    assert!(
        assistant
            .api
            .get("/")
            .unwrap()
            .contains("<title>Directives</title>")
    );
    assert!(
        assistant
            .api
            .get("/api/directives/block")
            .unwrap()
            .contains("\n1. Ask before you send")
    );
    assert_eq!(
        assistant.api.get("/api/directives/conflicts").unwrap(),
        "[]"
    );
}

#[test]
fn it_listens_on_localhost_by_name() {
    let (_folder, path) = database();
    let assistant = Assistant::spawn(&mut command(&path, "localhost:0"));
    assert!(assistant.api.user_directives().is_empty());
}

#[test]
fn it_does_not_start_on_another_address_without_a_token() {
    let (_folder, path) = database();
    let error = error_of(&mut command(&path, "0.0.0.0:0"));
    assert!(
        error.contains("needs a bearer token") && error.contains("ASSISTANT_TOKEN"),
        "{error}"
    );
    assert!(!path.exists());
}

#[test]
fn the_token_comes_from_the_environment() {
    let (_folder, path) = database();
    let assistant =
        Assistant::spawn(command(&path, "127.0.0.1:0").env("ASSISTANT_TOKEN", "for-tests"));
    let api = &assistant.api;
    assert!(matches!(
        api.get("/api/directives"),
        Err(ureq::Error::StatusCode(401))
    ));
    let request = api.agent.get(format!("{}/api/directives", api.url));
    assert_eq!(
        request
            .header("authorization", "Bearer for-tests")
            .call()
            .unwrap()
            .status(),
        200
    );
}

#[test]
fn a_bad_file_address_or_base_url_is_named() {
    let (_folder, path) = database();
    let running = Assistant::start(&path, &[]);
    let taken = running.api.url.trim_start_matches("http://");
    assert!(error_of(&mut command(&path, taken)).contains("cannot listen on"));
    assert!(
        error_of(command(&path, "127.0.0.1:0").args(["--base-url", "localhost:1/v1"]))
            .contains("http://")
    );

    let notes = path.with_file_name("notes.txt");
    fs::write(&notes, "Buy milk.").unwrap();
    assert!(error_of(&mut command(&notes, "127.0.0.1:0")).contains("notes.txt: not a store"));
    assert_eq!(fs::read_to_string(notes).unwrap(), "Buy milk.");
}
