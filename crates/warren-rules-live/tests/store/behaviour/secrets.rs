//! Keys are refused in new wording, and kept where they were stored.

use serde_json::json;
use warren_rules_live::tools::Approval;
use warren_rules_live::{Error, ErrorKind, Store};

use super::tools::done;
use super::{Scratch, assert_refused, entry, list, texts};

/// Made up. It gets its prefix at run time, so that no scanner takes this file for a leak.
const RANDOM: &str = "q7Zk2Lw9Xv4Tb8Nm3Rc6Hy1Pd5Gs0JfUa7Ke2WoB";

pub(crate) fn text_with_key() -> String {
    format!("Call the API.\nUse sk-{RANDOM} for it.")
}

#[track_caller]
fn assert_unquoted(shown: &str) {
    for start in 0..=RANDOM.len() - 6 {
        assert!(!shown.contains(&RANDOM[start..start + 6]), "{shown}");
    }
}

#[track_caller]
fn assert_refused_unquoted(error: Error, kind: ErrorKind, cause: &str) {
    assert_unquoted(&format!("{error} {error:?}"));
    assert_refused(Err::<(), _>(error), kind, cause);
}

/// The first directive has the key, and all but a new wording with the key works on it.
#[track_caller]
pub(crate) fn assert_stored_key_is_usable(store: &Store) {
    let before = store.snapshot();
    let stored = &before.directives()[0];
    assert_eq!(stored.content, text_with_key());

    let imported = Scratch::new(None);
    imported.import(store.export()).unwrap();
    assert_eq!(list(&imported), before.directives());
    let copy = Scratch::new(None);
    copy.owners.copy_from(&imported.owners).unwrap();
    assert_eq!(list(&copy), before.directives());

    store.disable(&stored.id).unwrap();
    assert_refused(store.add(&stored.content), ErrorKind::Secret, "API key");
    assert!(!store.snapshot().contains(RANDOM));
    store.enable(&stored.id).unwrap();
    store.edit(&stored.id, &stored.content).unwrap();
    let longer = format!("{} Always.", stored.content);
    assert_refused(
        store.edit(&stored.id, &longer),
        ErrorKind::Secret,
        "API key",
    );

    let deleted = store.delete(&stored.id).unwrap();
    store.restore(&deleted, &before).unwrap();
    assert_eq!(texts(store), texts(&imported));
    store.edit(&stored.id, "Call the API.").unwrap();
    assert!(!store.export().contains(RANDOM));
}

#[test]
fn a_key_is_refused_without_being_quoted() {
    let store = Scratch::new(None);
    let brief = store.add("Be brief.").unwrap();
    let before = store.database.dump();
    let header = ["-----BEGIN", "PRIVATE", "KEY-----"].join(" ");
    for (text, cause) in [
        (text_with_key(), "an API key on line 2"),
        (
            format!("\u{FEFF}\r\nÉén\r\n\r\nghp_{RANDOM}\r\n"),
            "an API key on line 3",
        ),
        (format!("My token is {RANDOM}"), "an API key on line 1"),
        (
            format!("{header}\n{RANDOM}{RANDOM}"),
            "a private key on line 1",
        ),
    ] {
        for result in [
            store.add(&text),
            store.edit(&brief.id, &text),
            store.edit_if(&brief.id, &brief.revision, &text),
        ] {
            assert_refused_unquoted(result.unwrap_err(), ErrorKind::Secret, cause);
        }
        for approval in [Approval::Required, Approval::NotRequired] {
            let arguments = json!({ "content": text }).to_string();
            let reply = done(&store, approval, "add_directive", &arguments);
            assert!(reply["error"].as_str().unwrap().contains(cause), "{reply}");
            assert_unquoted(&reply.to_string());
        }
    }
    assert!(store.database.dump() == before);
}

#[test]
fn json_of_the_wrong_form_does_not_get_its_key_quoted() {
    let export = json!([text_with_key()]).to_string();
    let error = Scratch::new(None).import(export).unwrap_err();
    assert_refused_unquoted(error, ErrorKind::Malformed, "expected a directive");
}

#[test]
fn talk_of_keys_and_placeholders_are_taken() {
    let store = Scratch::new(None);
    for text in [
        "Never show an API key.",
        "Write keys as sk-your-key-here-xxxxxxxxxxxxxxxx.",
        "Start from commit 9f2c41d07be35a68c1e94f7720ab5d3c8e61f0a4.",
    ] {
        assert_eq!(store.add(text).unwrap().content, text);
    }
}

#[test]
fn an_imported_key_can_be_switched_copied_deleted_and_restored() {
    let store = Scratch::new(None);
    let export = json!([entry("dir_1", &text_with_key(), "2025-01-01T00:00:00Z")]);
    store.import(export.to_string()).unwrap();
    assert_stored_key_is_usable(&store.reopen(None));
}
