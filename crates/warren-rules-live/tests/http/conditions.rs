//! `ETag`, `If-Match` and `If-None-Match`, against section 13 of RFC 9110.

use serde_json::json;

use crate::{Answer, JSON, Server};

fn etag(answer: &Answer) -> &str {
    answer.headers["etag"].to_str().unwrap()
}

#[test]
fn each_answer_with_a_directive_has_its_revision_as_etag_and_says_where_it_is() {
    let server = Server::start(None);
    let base = "/users/ada/api";
    let added = server.send_json(
        &format!("POST {base}/directives"),
        json!({ "content": "One." }),
    );
    let path = format!("{base}/{}", added.headers["location"].to_str().unwrap());
    assert_eq!(etag(&added), added.json(201)["revision"].to_string());
    let read = server.get(&path);
    assert_eq!(
        (etag(&read), read.json(200)),
        (etag(&added), added.json(201))
    );

    let condition = [JSON, ("if-match", etag(&added))];
    let edited = server.send(
        &format!("PATCH {path}"),
        &condition,
        r#"{"enabled": false}"#,
    );
    assert_eq!(etag(&edited), edited.json(200)["revision"].to_string());
    assert_ne!(etag(&edited), etag(&added));
    let deleted = server.send(
        &format!("DELETE {path}"),
        &[("if-match", etag(&edited))],
        (),
    );
    assert_eq!(deleted.status, 204);
    server.get(&path).assert_error(404, "no directive");

    let undo = json!({ "directive": edited.json(200) });
    let restored = server.send_json(&format!("POST {base}/directives/restore"), undo);
    let place = restored.headers["content-location"].to_str().unwrap();
    assert_eq!(format!("{base}/directives/{place}"), path);
    assert_eq!(etag(&restored), etag(&server.get(&path)));
}

#[test]
fn a_read_gives_304_until_its_answer_changes() {
    let server = Server::start(None);
    let id = server.store.add("Answer in French.").unwrap().id;
    server.store.add("Answer in German.").unwrap();
    let (one, its_conflicts) = (format!("/{id}"), format!("/{id}/conflicts"));
    for path in ["", "/block", "/conflicts", &one, &its_conflicts] {
        let path = format!("/api/directives{path}");
        let first = server.get(&path);
        let again = |method| {
            let condition = [("if-none-match", etag(&first))];
            server.send(&format!("{method} {path}"), &condition, ())
        };
        for answer in [again("GET"), again("HEAD")] {
            assert_eq!((answer.status, &*answer.text), (304, ""), "{path}");
            assert_eq!(etag(&answer), etag(&first));
            let length = answer.headers.get("content-length");
            assert!(length.is_none_or(|it| *it == first.text.len().to_string()));
        }
        server.store.disable(&id).unwrap();
        assert_eq!(again("GET").status, 200, "{path}");
        server.store.enable(&id).unwrap();
    }
}

/// A list's member, and whether it matches the tag `TAG` strongly and weakly.
const MEMBERS: [(&str, bool, bool); 7] = [
    ("\"TAG\"", true, true),
    ("W/\"TAG\"", false, true),
    ("\"other\"", false, false),
    ("W/\"other\"", false, false),
    ("\"a,TAG,b\"", false, false),
    ("\"*\"", false, false),
    ("\"\"", false, false),
];

/// The lines of a header, or none, and whether it matches strongly and weakly.
fn draw(random: &mut fastrand::Rng, tag: &str) -> (Vec<String>, bool, bool) {
    match random.u8(..5) {
        0 | 1 => return (Vec::new(), false, false),
        2 => return (vec!["*".to_owned()], true, true),
        _ => {}
    }
    let (mut list, mut strong, mut weak) = (String::new(), false, false);
    for _ in 0..random.u8(1..4) {
        let member = random.choice(MEMBERS).unwrap();
        list += &member.0.replace("TAG", tag.trim_matches('"'));
        list += random.choice([",", " , ", ",,", "\n"]).unwrap();
        (strong, weak) = (strong || member.1, weak || member.2);
    }
    (
        list.lines().map(|it| it.trim().to_owned()).collect(),
        strong,
        weak,
    )
}

#[test]
fn any_conditions_on_any_method_give_the_status_of_the_rfc_and_a_refusal_changes_nothing() {
    let server = Server::start(None);
    let mut random = fastrand::Rng::with_seed(9110);
    for round in 0..300 {
        let one = format!("/api/directives/{}", server.store.add("One.").unwrap().id);
        let (method, path, success) = *random
            .choice(&[
                ("GET", "/api/directives", 200),
                ("POST", "/api/directives", 201),
                ("GET", &one, 200),
                ("PATCH", &one, 200),
                ("DELETE", &one, 204),
            ])
            .unwrap();
        let (before, current) = (server.store.export(), server.get(path));
        let (if_match, matches, _) = draw(&mut random, etag(&current));
        let (if_none_match, _, is_excluded) = draw(&mut random, etag(&current));
        let expected = match method {
            _ if !if_match.is_empty() && !matches => 412,
            "GET" if is_excluded => 304,
            _ if is_excluded => 412,
            _ => success,
        };

        let mut headers = vec![JSON];
        headers.extend(if_match.iter().map(|it| ("if-match", &**it)));
        headers.extend(if_none_match.iter().map(|it| ("if-none-match", &**it)));
        let line = format!("{method} {path}");
        let answer = match method {
            "GET" | "DELETE" => server.send(&line, &headers, ()),
            _ => server.send(&line, &headers, format!(r#"{{"content": "{round}."}}"#)),
        };
        assert_eq!(answer.status, expected, "{line} {headers:?}");
        let is_write = method != "GET" && expected == success;
        assert_eq!(
            server.store.export() != before,
            is_write,
            "{line} {headers:?}"
        );
    }
}

#[test]
fn conditions_yield_to_other_refusals_and_nothing_matches_where_there_is_no_tag() {
    let server = Server::start(None);
    let config = server.store.snapshot().directives()[0].id.clone();
    for (line, name, status) in [
        ("DELETE /api/directives/dir_0", "if-match", 404),
        (
            &format!("DELETE /api/directives/{config}"),
            "if-none-match",
            403,
        ),
        ("POST /api/directives/import", "if-match", 412),
        ("POST /api/directives/import", "if-none-match", 200),
    ] {
        assert_eq!(
            server.send(line, &[JSON, (name, "*")], "[]").status,
            status,
            "{line}"
        );
    }
}
