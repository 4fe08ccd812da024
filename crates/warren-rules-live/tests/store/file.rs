//! Which files open, and that the others are left as they are.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
use serde_json::Value;
use tempfile::TempDir;
use warren_rules::{directives, rules};
use warren_rules_live::{Error, ErrorKind, Store};

use crate::behaviour::{assert_refused, texts};

/// Written by release 0.1.0. Never regenerate it: users have files like it.
pub(crate) const VERSION_1: &[u8] = include_bytes!("../fixtures/version-1.db");
pub(crate) const VERSION_1_EXPORT: &str = include_str!("../fixtures/version-1.json");

/// The directives of version 1, and the same once more for the owner `ada`, who then changed two.
/// They hold what commits 44fc854 and 952d678 write for that. Never regenerate these either.
pub(crate) const VERSION_2: &[u8] = include_bytes!("../fixtures/version-2.db");
pub(crate) const VERSION_2_EXPORT: &str = include_str!("../fixtures/version-2.json");

pub(crate) fn file_with(bytes: &[u8]) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("store.db");
    fs::write(&path, bytes).unwrap();
    (folder, path)
}

pub(crate) fn altered(bytes: &[u8], sql: &str) -> (TempDir, PathBuf) {
    let (folder, path) = file_with(bytes);
    let connection = Connection::open(&path).unwrap();
    connection
        .set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)
        .unwrap();
    connection.execute_batch(sql).unwrap();
    (folder, path)
}

/// Opens the file, and checks that a refusal names it and changes nothing in its folder.
#[track_caller]
pub(crate) fn open(path: &Path) -> Result<Store, Error> {
    let files = || {
        let paths = fs::read_dir(path.parent().unwrap())
            .unwrap()
            .map(|it| it.unwrap().path());
        // `-shm` is SQLite's shared memory, which holds no data.
        let kept = paths.filter(|path| !path.to_string_lossy().ends_with("-shm"));
        BTreeMap::from_iter(kept.map(|path| (path.clone(), fs::read(path).ok())))
    };
    let before = files();
    let result = Store::open(path, None);
    if let Err(error) = &result {
        assert!(files() == before, "changed, and then: {error}");
        assert!(error.to_string().contains("store.db: "), "{error}");
    }
    result
}

pub(crate) fn has_version_1_export(store: &Store) -> bool {
    let mut export: Vec<Value> = serde_json::from_str(&store.export()).unwrap();
    for entry in &mut export {
        entry.as_object_mut().unwrap().remove("revision");
    }
    Value::from(export) == VERSION_1_EXPORT.parse::<Value>().unwrap()
}

#[test]
fn a_newer_file_is_refused() {
    for sql in [
        "PRAGMA user_version = 3",
        "PRAGMA user_version = 3; DROP TABLE directives",
        "PRAGMA user_version = 3; PRAGMA journal_mode = WAL",
        "PRAGMA journal_mode = WAL; PRAGMA user_version = 3",
    ] {
        assert_refused(
            open(&altered(VERSION_1, sql).1),
            ErrorKind::NewerFile,
            "version 3",
        );
    }
}

#[test]
fn a_foreign_file_is_refused() {
    for bytes in [
        &b"\n"[..],
        b"directives: []\n",
        VERSION_1_EXPORT.as_bytes(),
        &[0; 8192],
    ] {
        assert_refused(
            open(&file_with(bytes).1),
            ErrorKind::ForeignFile,
            "not a SQLite database",
        );
    }
    for sql in [
        "CREATE TABLE directives (id); PRAGMA user_version = 1",
        "PRAGMA journal_mode = WAL; CREATE TABLE notes (text)",
    ] {
        assert_refused(
            open(&altered(b"", sql).1),
            ErrorKind::ForeignFile,
            "another program",
        );
    }
}

#[test]
fn a_file_with_broken_rows_or_tables_is_refused() {
    for sql in [
        "DROP TABLE directives",
        "ALTER TABLE directives RENAME COLUMN content TO text",
        "UPDATE directives SET created_at = 'yesterday'",
        "UPDATE directives SET content = x'FF' WHERE position = 1",
        "PRAGMA user_version = 0",
    ] {
        assert_refused(
            open(&altered(VERSION_1, sql).1),
            ErrorKind::DamagedFile,
            "restore a backup",
        );
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let lengths = (1..VERSION_1.len())
        .step_by(97)
        .chain((4096..VERSION_1.len()).step_by(4096));
    for length in lengths.chain([VERSION_1.len() - 1]) {
        let kind = open(&file_with(&VERSION_1[..length]).1).unwrap_err().kind();
        assert!(
            matches!(kind, ErrorKind::DamagedFile | ErrorKind::ForeignFile),
            "{length}: {kind:?}"
        );
    }
}

#[test]
fn a_flipped_bit_is_refused_or_harmless() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut refused = 0;
    for offset in (0..VERSION_1.len()).filter(|&offset| VERSION_1[offset] != 0) {
        let mut bytes = VERSION_1.to_vec();
        bytes[offset] ^= 1 << random.u8(..8);
        match open(&file_with(&bytes).1) {
            Ok(store) => assert!(has_version_1_export(&store), "byte {offset}"),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 500, "{refused}");
}

#[test]
fn a_path_that_cannot_be_a_file_gives_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    assert_refused(
        Store::open(folder.path(), None),
        ErrorKind::ForeignFile,
        "not a regular file",
    );
    let missing = folder.path().join("missing/store.db");
    assert_refused(
        Store::open(missing, None),
        ErrorKind::Storage,
        "folder does not exist",
    );
    let url = Store::open("postgres://ada:hunter2@localhost/db", None).unwrap_err();
    assert!(url.to_string().contains("URL") && !format!("{url:?}").contains("hunter2"));
    assert_refused(Store::open("", None), ErrorKind::Storage, "empty");
}

#[test]
fn a_name_with_uri_characters_is_only_a_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mijn régels #1 %41&mode=memory.db");
    Store::open(&path, None).unwrap().add("Be brief.").unwrap();
    assert_eq!(texts(&Store::open(&path, None).unwrap()), ["Be brief."]);
    let files: Vec<_> = fs::read_dir(&folder)
        .unwrap()
        .map(|it| it.unwrap().path())
        .collect();
    assert_eq!(files, [path]);
}

#[test]
fn rules_that_are_not_a_yaml_list_are_refused_before_a_file_is_made() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("store.db");
    for other in [
        rules!("tests/fixtures/rules", untracked),
        directives!("tests/fixtures/config.toml"),
    ] {
        assert_refused(
            Store::open(&path, other),
            ErrorKind::UnsupportedRules,
            "YAML",
        );
        assert!(!path.exists());
    }
}
