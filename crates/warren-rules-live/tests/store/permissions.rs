//! Who may read the file.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use rusqlite::Connection;
use warren_rules_live::Store;

use crate::file::{VERSION_1, VERSION_2, file_with};

fn mode(path: &Path) -> u32 {
    path.metadata().unwrap().permissions().mode() & 0o777
}

#[test]
fn a_new_file_and_its_journals_are_for_their_owner_only() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    let store = Store::open(file("store.db"), None).unwrap();
    store.add("Be brief.").unwrap();
    assert_eq!(mode(&file("store.db")), 0o600);

    // The store's own journal is gone by the time that a write returns.
    let other_program = Connection::open(file("store.db")).unwrap();
    other_program
        .execute_batch("BEGIN IMMEDIATE; DELETE FROM directives")
        .unwrap();
    assert_eq!(mode(&file("store.db-journal")), 0o600);
    other_program
        .execute_batch("ROLLBACK; PRAGMA journal_mode = WAL")
        .unwrap();
    store.add("Be kind.").unwrap();
    assert_eq!(mode(&file("store.db-wal")), 0o600);
    assert_eq!(mode(&file("store.db-shm")), 0o600);
}

#[test]
fn so_is_a_new_file_behind_a_symbolic_link() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("link.db");
    symlink("store.db", &link).unwrap();
    Store::open(link, None).unwrap();
    assert_eq!(mode(&folder.path().join("store.db")), 0o600);
}

#[test]
fn a_file_that_exists_keeps_its_mode() {
    for bytes in [&[], VERSION_1, VERSION_2] {
        let (_folder, path) = file_with(bytes);
        fs::set_permissions(&path, Permissions::from_mode(0o664)).unwrap();
        Store::open(&path, None).unwrap().add("Be kind.").unwrap();
        assert_eq!(mode(&path), 0o664);
    }
}
