//! The tables.

use rusqlite::Connection;

use crate::storage::SCHEMA_VERSION;

/// Every column of a directive is in an index, so that the integrity check notices any changed
/// value. Triggers keep the stamps, so that a change made in plain SQL is picked up too.
const TABLES: &str = "CREATE TABLE directives (
    position   INTEGER PRIMARY KEY,
    owner      TEXT NOT NULL DEFAULT '',
    id         TEXT NOT NULL,
    content    TEXT NOT NULL CHECK (content <> ''),
    enabled    INTEGER NOT NULL CHECK (enabled IN (0, 1)),
    created_at TEXT NOT NULL,
    changes    INTEGER NOT NULL DEFAULT 0,
    UNIQUE (owner, id),
    UNIQUE (owner, content)
);
CREATE INDEX directives_by_owner ON directives (owner, position, enabled, created_at, changes);
CREATE TABLE owners (owner TEXT NOT NULL PRIMARY KEY, stamp INTEGER NOT NULL);
CREATE TRIGGER stamp_insert AFTER INSERT ON directives BEGIN
    DELETE FROM owners WHERE owner = new.owner;
    INSERT INTO owners VALUES (new.owner, random() | 1);
END;
CREATE TRIGGER stamp_update AFTER UPDATE ON directives BEGIN
    DELETE FROM owners WHERE owner IN (old.owner, new.owner);
    INSERT INTO owners SELECT owner, random() | 1 FROM (SELECT old.owner AS owner UNION SELECT new.owner) AS named
    WHERE EXISTS (SELECT 1 FROM directives WHERE directives.owner = named.owner);
END;
CREATE TRIGGER stamp_delete AFTER DELETE ON directives BEGIN
    DELETE FROM owners WHERE owner = old.owner;
    INSERT INTO owners SELECT old.owner, random() | 1
    WHERE EXISTS (SELECT 1 FROM directives WHERE owner = old.owner);
END;";

pub(super) fn create(connection: &Connection) -> rusqlite::Result<()> {
    connection.execute_batch(&format!("{TABLES} PRAGMA user_version = {SCHEMA_VERSION};"))
}
