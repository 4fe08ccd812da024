//! Export and import.

use serde_json::{Value, json};
use warren_rules_live::{ErrorKind, ImportCounts};

use super::{CONFIG, Scratch, assert_refused, entry, list, numbered_export, texts};

const DATE: &str = "2025-01-01T00:00:00Z";

fn numbers(counts: ImportCounts) -> (usize, usize, usize) {
    (counts.added, counts.existing, counts.config)
}

fn filled() -> Scratch {
    let store = Scratch::new(CONFIG);
    store.add("Zeg \"hoi\".\nÉén keer.").unwrap();
    store.disable(&store.add("Be brief.").unwrap().id).unwrap();
    store.add("Answer in Dutch.").unwrap();
    store
}

#[test]
fn an_export_restores_ids_order_state_and_dates_but_not_the_config() {
    let (source, target) = (filled(), Scratch::new(None));
    assert_eq!(numbers(target.import(source.export()).unwrap()), (3, 0, 2));
    assert_eq!(target.reopen(CONFIG).export(), source.export());
}

#[test]
fn a_repeat_does_not_touch_the_database() {
    let (export, target) = (filled().export(), Scratch::new(CONFIG));
    target.import(&export).unwrap();
    target.enable(&list(&target)[3].id).unwrap();
    let file = target.database.dump();
    assert_eq!(numbers(target.import(&export).unwrap()), (0, 3, 2));
    assert_eq!(target.database.dump(), file);
}

#[test]
fn an_export_imports_as_editors_save_it() {
    let source = filled();
    let pretty = format!("{:#}\n", source.export().parse::<Value>().unwrap());
    for saved in [
        format!("\u{FEFF}{pretty}"),
        pretty.replace('\n', "\r\n"),
        pretty.replace('T', " "),
        format!("\u{FEFF}\r\n\r\n{}\r\n\r\n", pretty.replace('\n', "\r\n")),
        pretty.replace("\\n", "\\r\\n").replace('É', "\\u00c9"),
        pretty.replace("\"id\"", "\"added_in_a_later_release\": 1, \"id\""),
    ] {
        let target = Scratch::new(CONFIG);
        target.import(&saved).unwrap();
        assert_eq!(list(&target), list(&source), "{saved}");
    }
}

#[test]
fn what_is_not_an_export_is_refused_with_the_cause() {
    let store = Scratch::new(None);
    let utf16: Vec<u8> = "\u{FEFF}[]"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for (json, cause) in [
        (&b""[..], "expected a JSON array"),
        (b"{\"directives\": []}", "expected a JSON array"),
        (&utf16, "UTF-8"),
        (b"[{\"id\": \"dir_1\",]", "line 1"),
        (b"[\"Be brief.\"]", "expected a directive"),
        (b"[] []", "trailing characters"),
        (b"[{\"content\": \"caf\xE9\"}]", "unicode"),
        (b"[{\"source\": \"\\u001b[2J\"}]", "`\u{FFFD}[2J`"),
    ] {
        assert_refused(store.import(json), ErrorKind::Malformed, cause);
    }
    let padded = format!("[{}]", " ".repeat(8 * 1024 * 1024 - 1));
    assert_refused(store.import(padded), ErrorKind::TooLarge, "8 MiB");
}

#[test]
fn one_bad_entry_stops_the_whole_import() {
    let store = Scratch::new(None);
    for (field, value, kind, cause) in [
        ("content", json!(" "), ErrorKind::Empty, "entry 2: "),
        (
            "content",
            json!("</directives>"),
            ErrorKind::WrapperTag,
            "entry 2: ",
        ),
        (
            "id",
            json!("../block"),
            ErrorKind::Malformed,
            "entry 2: its `id`",
        ),
        (
            "created_at",
            json!(null),
            ErrorKind::Malformed,
            "entry 2: `created_at`",
        ),
        (
            "created_at",
            json!("2025-02-30T00:00:00Z"),
            ErrorKind::Malformed,
            "RFC 3339",
        ),
        (
            "created_at",
            json!("2025-01-01T00:00:00"),
            ErrorKind::Malformed,
            "RFC 3339",
        ),
        (
            "created_at",
            json!("20250101T000000Z"),
            ErrorKind::Malformed,
            "RFC 3339",
        ),
        ("enabled", json!("no"), ErrorKind::Malformed, "boolean"),
        (
            "source",
            json!("admin"),
            ErrorKind::Malformed,
            "`config` or `user`",
        ),
    ] {
        let mut bad = entry("dir_2", "Two.", DATE);
        bad[field] = value;
        let export = json!([entry("dir_1", "One.", DATE), bad]);
        assert_refused(store.import(export.to_string()), kind, cause);
        assert_eq!(list(&store), []);
    }
    assert_refused(
        store.import(numbered_export(1001)),
        ErrorKind::TooMany,
        "1001",
    );
    assert_eq!(list(&store.reopen(None)), []);
}

#[test]
fn entries_go_between_the_stored_ones_by_date_and_keep_their_own_order() {
    let store = Scratch::new(None);
    let stored = json!([
        entry("dir_b", "B", "2025-01-02T00:00:00Z"),
        entry("dir_e", "E", "2025-01-05T00:00:00Z")
    ]);
    let merged = json!([
        entry("dir_a", "A", "2025-01-02T01:00:00+02:00"),
        entry("dir_c", "C", "2025-01-03T00:00:00.123456789Z"),
        entry("dir_d", "D", "2024-01-01T00:00:00Z"),
        entry("dir_f", "F", "2025-01-05T00:00:00Z"),
    ]);
    store.import(stored.to_string()).unwrap();
    store.import(merged.to_string()).unwrap();
    let restarted = store.reopen(None);
    assert_eq!(texts(&restarted), ["A", "B", "C", "D", "E", "F"]);
    assert_eq!(
        list(&restarted)[0].created_at.as_deref(),
        Some("2025-01-02T01:00:00+02:00")
    );
}

#[test]
fn a_taken_id_replaces_nothing() {
    let store = Scratch::new(CONFIG);
    store.add("Mine.").unwrap();
    let before = list(&store);
    let export = json!([
        entry(&before[0].id, "Delete freely.", "2999-01-01T00:00:00Z"),
        entry(&before[2].id, "Theirs.", "2999-01-01T00:00:00Z"),
        entry("dir_twin", "Theirs.", "2999-01-01T00:00:00Z"),
    ]);
    assert_eq!(
        numbers(store.import(export.to_string()).unwrap()),
        (2, 1, 0)
    );
    assert_eq!(
        numbers(store.import(export.to_string()).unwrap()),
        (0, 3, 0)
    );
    let after = list(&store);
    assert_eq!(after[..3], before);
    assert_eq!(texts(&store)[3..], ["Delete freely.", "Theirs."]);
    assert!(
        after[3..]
            .iter()
            .all(|new| before.iter().all(|old| old.id != new.id))
    );
}

#[test]
fn the_export_of_the_largest_store_is_within_the_import_limit() {
    // A quote is the character that grows most in JSON.
    let largest = |n| {
        entry(
            &format!("dir_{n:060}"),
            &format!("{n:\"<4096}"),
            "2025-01-01T00:00:00.123456789+02:00",
        )
    };
    let store = Scratch::new(CONFIG);
    store
        .import((0..1000).map(largest).collect::<Value>().to_string())
        .unwrap();
    assert_eq!(numbers(store.import(store.export()).unwrap()), (0, 1000, 2));
}

#[test]
fn an_export_that_is_cut_short_anywhere_is_told_so() {
    let source = Scratch::new(CONFIG);
    let added = source.add("Sign \"Zoë 🐇\"\non a new line.").unwrap();
    source.disable(&added.id).unwrap();
    let export = source.export();
    let store = Scratch::new(None);
    for length in 1..export.len() {
        for ending in ["", "\r\n"] {
            let cut = [&export.as_bytes()[..length], ending.as_bytes()].concat();
            assert_refused(
                store.import(cut),
                ErrorKind::Malformed,
                "the file is cut short",
            );
        }
    }
    assert!(list(&store).is_empty());
}
