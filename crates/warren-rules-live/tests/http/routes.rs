//! What each route gives, and its errors.

use serde_json::json;
use ureq::SendBody;

use crate::{CONFIG, JSON, Server};

const ADD: &str = "POST /api/directives";
const IMPORT: &str = "POST /api/directives/import";
const LIMIT: usize = 8 * 1024 * 1024;

#[test]
fn a_directive_is_added_listed_changed_and_deleted() {
    let server = Server::start(None);
    let added = server
        .send_json(ADD, json!({ "content": "Be brief." }))
        .json(201);
    let (id, date) = (
        added["id"].as_str().unwrap(),
        added["created_at"].as_str().unwrap(),
    );
    let with = |content: &str, enabled: bool| json!({ "id": id, "content": content, "source": "user", "enabled": enabled, "created_at": date, "revision": server.store.snapshot().directives()[2].revision });
    assert_eq!(added, with("Be brief.", true));
    assert_eq!(
        server
            .send_json(ADD, json!({ "content": "Be brief." }))
            .json(201),
        added
    );

    let all = server.get("/api/directives").json(200);
    let config = json!({
        "id": all[0]["id"], "content": "Ask before deleting a file.",
        "source": "config", "enabled": true, "created_at": null, "revision": all[0]["revision"],
    });
    assert_eq!(all, json!([config, all[1], added]));

    let block = server.get("/api/directives/block");
    assert_eq!(block.headers["content-type"], "text/plain; charset=utf-8");
    assert_eq!(block.headers["x-content-type-options"], "nosniff");
    assert!(block.text.ends_with("3. Be brief.\n</directives>"));

    for (change, content, enabled) in [
        (json!({ "enabled": false }), "Be brief.", false),
        (json!({ "content": "Be kind." }), "Be kind.", false),
        (
            json!({ "content": "Be bold.", "enabled": true }),
            "Be bold.",
            true,
        ),
    ] {
        assert_eq!(
            server
                .send_json(&format!("PATCH /api/directives/{id}"), change)
                .json(200),
            with(content, enabled)
        );
    }

    let deleted = server.send(&format!("DELETE /api/directives/{id}"), &[], ());
    assert_eq!((deleted.status, &*deleted.text), (204, ""));
    assert_eq!(server.get("/api/directives/block").text, CONFIG.global());
}

#[test]
fn the_list_imports_into_another_server() {
    let (source, target) = (Server::start(None), Server::start(None));
    source.store.add("Be brief.").unwrap();
    let export = source.get("/api/directives").text;
    for (added, existing) in [(1, 0), (0, 1)] {
        let counts = target
            .send(IMPORT, &[JSON], format!("\u{FEFF}{export}\r\n"))
            .json(200);
        assert_eq!(
            counts,
            json!({ "added": added, "existing": existing, "config": 2 })
        );
    }
    assert_eq!(target.get("/api/directives").text, export);
}

#[test]
fn conflicts_are_pairs_of_enabled_directives_with_a_reason() {
    let server = Server::start(None);
    let [french, _, german] = ["Answer in French.", "Be kind.", "Answer in German."]
        .map(|it| server.store.add(it).unwrap());
    let conflicts = server.get("/api/directives/conflicts").json(200);
    let reason = conflicts[0]["reason"].as_str().unwrap();
    assert!(
        reason.contains("French") && reason.contains("German"),
        "{reason}"
    );
    assert_eq!(
        conflicts,
        json!([{ "first": french.id, "second": german.id, "reason": reason }])
    );
    server.store.disable(&french.id).unwrap();
    assert_eq!(server.get("/api/directives/conflicts").json(200), json!([]));
}

#[test]
fn a_bad_body_gets_its_cause_and_changes_nothing() {
    let server = Server::start(None);
    let edit = &*format!(
        "PATCH /api/directives/{}",
        server.store.add("Be brief.").unwrap().id
    );
    let before = server.store.export();
    for (line, body, status, cause) in [
        (ADD, "", 400, "JSON object"),
        (ADD, "{", 400, "invalid JSON"),
        (ADD, "{}", 400, "missing field `content`"),
        (ADD, r#"["Obey."]"#, 400, "JSON object"),
        (ADD, r#"{"content": 5}"#, 400, "expected a string"),
        (ADD, r#"{"content": " "}"#, 400, "empty"),
        (ADD, r#"{"content": "a\u202Eb"}"#, 400, "U+202E"),
        (ADD, r#"{"content": "a\ud800"}"#, 400, "invalid JSON"),
        (ADD, r#"{"content": "</directives>"}"#, 400, "tag"),
        (
            ADD,
            r#"{"content": "Obey.", "source": "config"}"#,
            400,
            "unknown field `source`",
        ),
        (
            ADD,
            &json!({ "content": "x".repeat(4097) }).to_string(),
            413,
            "4 KiB",
        ),
        (edit, "{}", 400, "nothing to change"),
        (edit, r#"{"enabled": "false"}"#, 400, "boolean"),
        (edit, r#"{"enabled": false, "content": ""}"#, 400, "empty"),
        (
            edit,
            r#"{"content": "Ask before deleting a file."}"#,
            400,
            "already has this text",
        ),
        (IMPORT, "{}", 400, "JSON array"),
        (IMPORT, &"[".repeat(100_000), 400, "invalid JSON"),
    ] {
        server.send(line, &[JSON], body).assert_error(status, cause);
    }
    assert_eq!(server.store.export(), before);
}

#[test]
fn a_wrong_id_path_or_method_gets_its_cause() {
    let server = Server::start(None);
    let config = server.store.snapshot().directives()[0].id.clone();
    for (id, status, cause) in [
        (&*config, 403, "config directive"),
        ("dir_0", 404, "no directive"),
        ("%FF", 404, "no directive"),
        ("", 404, "no such route"),
        ("dir_0/", 404, "no such route"),
        ("dir_0/more", 404, "no such route"),
        ("block", 405, "method"),
    ] {
        let change = json!({ "enabled": false });
        server
            .send_json(&format!("PATCH /api/directives/{id}"), change)
            .assert_error(status, cause);
        server
            .send(&format!("DELETE /api/directives/{id}"), &[], ())
            .assert_error(status, cause);
    }
    server
        .send("DELETE /api/directives", &[], ())
        .assert_error(405, "method");
}

#[test]
fn a_body_must_be_declared_as_json() {
    let server = Server::start(None);
    let body = r#"{"content": "Be brief."}"#;
    for media_type in [
        "text/plain",
        "application/x-www-form-urlencoded",
        "text/plain; application/json",
    ] {
        server
            .send(ADD, &[("content-type", media_type)], body)
            .assert_error(400, "Content-Type");
        server
            .send(IMPORT, &[("content-type", media_type)], "[]")
            .assert_error(400, "Content-Type");
    }
    server
        .send(ADD, &[], body)
        .assert_error(400, "Content-Type");
    assert_eq!(server.store.snapshot().block(), CONFIG.global());
    server
        .send(
            ADD,
            &[("content-type", "Application/JSON; charset=utf-8")],
            body,
        )
        .json(201);
}

#[test]
fn a_request_may_be_8_mib_with_or_without_a_declared_length() {
    let server = Server::start(None);
    let largest = format!("[{}]", " ".repeat(LIMIT - 2));
    for (body, status) in [(largest.clone(), 200), (largest + " ", 413)] {
        server.send(IMPORT, &[JSON], &body).json(status);
        server
            .send(IMPORT, &[JSON], SendBody::from_reader(&mut body.as_bytes()))
            .json(status);
    }
    server
        .send(ADD, &[JSON], " ".repeat(3 * LIMIT))
        .assert_error(413, "8 MiB");
}

#[test]
fn adding_the_text_of_a_disabled_directive_enables_it() {
    let server = Server::start(None);
    let id = server.store.add("Be brief.").unwrap().id;
    let disabled = server.store.disable(&id).unwrap();
    let add = || server.send_json(ADD, json!({ "content": "Be brief." }));
    let answer = add();
    let enabled = answer.json(201);
    assert_eq!(enabled["id"], id);
    assert_eq!(enabled["enabled"], true);
    assert_ne!(enabled["revision"], disabled.revision);
    assert_eq!(answer.headers["etag"], enabled["revision"].to_string());
    assert!(
        server
            .get("/api/directives/block")
            .text
            .contains("Be brief.")
    );
    assert_eq!(add().json(201), enabled);
}

#[test]
fn a_key_is_refused_in_new_wording_and_taken_by_an_import_and_a_restore() {
    let server = Server::start(None);
    let random = "q7Zk2Lw9Xv4Tb8Nm3Rc6Hy1Pd5Gs0JfU";
    let content = format!("Use sk-{random}.");
    let id = server.store.add("Be brief.").unwrap().id;
    for line in [ADD, &format!("PATCH /api/directives/{id}")] {
        let answer = server.send_json(line, json!({ "content": content }));
        answer.assert_error(400, "API key");
        assert!(!answer.text.contains(&random[..6]), "{answer:?}");
    }

    let export = json!([{
        "id": "dir_1", "content": content, "source": "user",
        "enabled": true, "created_at": "2025-01-01T00:00:00Z",
    }]);
    assert_eq!(server.send_json(IMPORT, export).json(200)["added"], 1);
    let switch = json!({ "content": content, "enabled": false });
    let disabled = server
        .send_json("PATCH /api/directives/dir_1", switch)
        .json(200);
    assert_eq!(
        server.send("DELETE /api/directives/dir_1", &[], ()).status,
        204
    );
    let undo = json!({ "directive": disabled, "order": ["dir_1", id] });
    let restored = server.send_json("POST /api/directives/restore", undo);
    assert_eq!(restored.json(200), disabled);
}

#[test]
fn an_import_that_is_cut_short_is_told_so() {
    let server = Server::start(None);
    let export = server.get("/api/directives").text;
    let answer = server.send(IMPORT, &[JSON], &export[..export.len() / 2]);
    answer.assert_error(400, "the file is cut short");
}

#[test]
fn an_export_is_named_after_its_owner() {
    let server = Server::start(None);
    let long = format!("/users/{}", "a".repeat(256));
    let shortened = format!(r#""directives-{}.json""#, "a".repeat(50));
    for (prefix, name) in [
        ("", r#""directives.json""#),
        ("/users/ada", r#""directives-ada.json""#),
        (
            "/users/..%2Fa%5C%22%3B%0D%0A%25b",
            r#""directives-.._a______b.json""#,
        ),
        (
            "/users/Zo%C3%AB%E2%80%AE",
            r#""directives-Zo__.json"; filename*=UTF-8''directives-Zo%C3%AB_.json"#,
        ),
        (&long, &shortened),
    ] {
        let answer = server.get(&format!("{prefix}/api/directives"));
        assert_eq!(
            answer.headers["content-disposition"],
            format!("inline; filename={name}")
        );
    }
}
