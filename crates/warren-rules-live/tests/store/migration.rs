//! The files and exports of every release open whole.

use std::fs;
use std::path::Path;

use rusqlite::Connection;
use serde_json::Value;
use warren_rules_live::{ErrorKind, Owners, Store};

use crate::behaviour::secrets::{assert_stored_key_is_usable, text_with_key};
use crate::behaviour::{Scratch, assert_refused, list, race, texts};
use crate::file::{
    VERSION_1, VERSION_1_EXPORT, VERSION_2, VERSION_2_EXPORT, altered, file_with,
    has_version_1_export, open,
};

/// Its version and its statements, as another program reads them.
fn schema(path: &Path) -> (i32, String) {
    let query = "SELECT user_version, group_concat(sql)
                 FROM pragma_user_version, (SELECT sql FROM sqlite_master ORDER BY name)";
    let connection = Connection::open(path).unwrap();
    connection
        .query_row(query, [], |row| row.try_into())
        .unwrap()
}

/// SQLite only reads a file whose header names a later write format. Unlike a file's permissions,
/// that holds for root too.
fn read_only(bytes: &[u8]) -> Vec<u8> {
    const WRITE_FORMAT: usize = 18;
    let mut bytes = bytes.to_vec();
    bytes[WRITE_FORMAT] = 3;
    bytes
}

#[test]
fn a_version_1_file_is_migrated_whole_when_it_is_opened() {
    let (_folder, path) = file_with(VERSION_1);
    let store = open(&path).unwrap();
    assert!(has_version_1_export(&store));
    assert_eq!(schema(&path).0, 2);

    let migrated = fs::read(&path).unwrap();
    let owners = Owners::open(&path, None).unwrap();
    assert!(owners.names().unwrap().is_empty());
    assert!(fs::read(&path).unwrap() == migrated);

    let before = list(&store);
    owners.store("ada").unwrap().add("Hers.").unwrap();
    store.delete_if(&before[0].id, &before[0].revision).unwrap();
    let reopened = Owners::open(&path, None).unwrap();
    assert_eq!(list(&reopened.default_store().unwrap()), before[1..]);
    assert_eq!(texts(&reopened.store("ada").unwrap()), ["Hers."]);
}

#[test]
fn new_and_migrated_files_have_the_released_schema() {
    let released = schema(&file_with(VERSION_2).1);
    assert_eq!(schema(&Scratch::new(None).database.path), released);
    let (_folder, path) = file_with(VERSION_1);
    Owners::open(&path, None).unwrap();
    assert_eq!(schema(&path), released);
}

#[test]
fn an_empty_version_1_file_is_migrated() {
    let (_folder, path) = altered(VERSION_1, "DELETE FROM directives");
    assert!(list(&open(&path).unwrap()).is_empty());
    assert_eq!(schema(&path).0, 2);
}

#[test]
fn a_text_that_would_be_refused_today_is_migrated() {
    let hide = "UPDATE directives SET content = 'Be' || char(917601) WHERE position = 1";
    let (_folder, path) = altered(VERSION_1, hide);
    let store = open(&path).unwrap();
    assert_eq!(texts(&store)[0], "Be\u{E0061}");
    assert_eq!(
        store.add("\u{E0061}Go").unwrap_err().kind(),
        ErrorKind::HiddenText
    );
}

#[test]
fn a_file_of_either_version_that_holds_a_key_opens_whole() {
    let paste = format!(
        "UPDATE directives SET content = '{}' WHERE position = 1",
        text_with_key()
    );
    for file in [VERSION_1, VERSION_2] {
        let (_folder, path) = altered(file, &paste);
        let store = open(&path).unwrap();
        assert_eq!(list(&store).len(), 3);
        assert_stored_key_is_usable(&store);
    }
}

#[test]
fn a_migration_takes_in_the_write_ahead_log_and_is_folded_into_the_file() {
    let write = "PRAGMA journal_mode = WAL;
                 UPDATE directives SET content = 'Logged.' WHERE position = 1";
    let (_folder, path) = altered(VERSION_1, write);
    let store = open(&path).unwrap();
    assert_eq!(texts(&store)[0], "Logged.");
    let (_copy_folder, copy) = file_with(&fs::read(&path).unwrap());
    assert_eq!(schema(&copy).0, 2);
    assert_eq!(list(&open(&copy).unwrap()), list(&store));
}

#[test]
fn racers_migrate_once() {
    let (_folder, path) = file_with(VERSION_1);
    let added = race(|racer| {
        let store = Store::open(&path, None).unwrap();
        store.add(&format!("Racer {racer}.")).unwrap()
    });
    assert_eq!(list(&open(&path).unwrap()).len(), 3 + added.len());
}

#[test]
fn a_read_only_file_opens_unless_it_must_be_migrated() {
    let (_folder, path) = file_with(&read_only(VERSION_1));
    for words in ["cannot migrate the file from schema 1", "read-only"] {
        assert_refused(open(&path), ErrorKind::Storage, words);
    }
    let (_folder, path) = file_with(&read_only(VERSION_2));
    assert!(has_version_1_export(&open(&path).unwrap()));
}

#[test]
fn a_locked_version_1_file_is_refused_until_it_is_free() {
    let (_folder, path) = file_with(VERSION_1);
    let other_program = Connection::open(&path).unwrap();
    other_program.execute_batch("BEGIN IMMEDIATE").unwrap();
    let cause = "cannot migrate the file from schema 1 to schema 2: the database is locked";
    assert_refused(Store::open(&path, None), ErrorKind::Storage, cause);
    drop(other_program);
    assert!(fs::read(&path).unwrap() == VERSION_1);
    assert!(has_version_1_export(&open(&path).unwrap()));
}

#[test]
fn a_migration_that_fails_halfway_leaves_the_file_as_it_was() {
    let (_folder, path) = altered(VERSION_1, "CREATE TABLE owners (name TEXT)");
    for words in ["cannot migrate", "table owners already exists"] {
        assert_refused(open(&path), ErrorKind::DamagedFile, words);
    }
}

#[test]
fn a_file_that_goes_back_to_version_1_while_it_is_open_asks_for_a_restart() {
    let store = Scratch::new(None);
    store.add("Be brief.").unwrap();
    let other_program = Connection::open(&store.database.path).unwrap();
    other_program
        .execute_batch("PRAGMA user_version = 1")
        .unwrap();
    assert_refused(store.add("Other."), ErrorKind::Storage, "restart");
    assert_refused(store.refresh(), ErrorKind::Storage, "restart");
    assert_eq!(texts(&store), ["Be brief."]);
}

#[test]
fn a_version_2_file_opens_untouched_and_its_export_imports() {
    let (_folder, path) = file_with(VERSION_2);
    assert!(has_version_1_export(&open(&path).unwrap()));
    let ada = Owners::open(&path, None).unwrap().store("ada").unwrap();
    assert!(fs::read(&path).unwrap() == VERSION_2);

    let imported = Scratch::new(None);
    imported.import(VERSION_2_EXPORT).unwrap();
    let released: Value = VERSION_2_EXPORT.parse().unwrap();
    for store in [&imported.store, &ada] {
        assert_eq!(store.export().parse::<Value>().unwrap(), released);
    }
}

#[test]
fn a_version_1_export_imports() {
    let store = Scratch::new(None);
    store.import(VERSION_1_EXPORT).unwrap();
    assert!(has_version_1_export(&store));
}
