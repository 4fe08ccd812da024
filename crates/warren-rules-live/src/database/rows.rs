//! The table of user directives.

use std::collections::HashMap;

use rusqlite::Connection;

use super::Fault;
use crate::directive::Directive;

/// Version 1. Every column is in an index, so that the integrity check notices any changed value.
pub(super) const SCHEMA: &str = "CREATE TABLE directives (
    position   INTEGER PRIMARY KEY,
    id         TEXT NOT NULL UNIQUE,
    content    TEXT NOT NULL UNIQUE CHECK (content <> ''),
    enabled    INTEGER NOT NULL CHECK (enabled IN (0, 1)),
    created_at TEXT NOT NULL
);
CREATE INDEX directives_by_state ON directives (enabled, created_at);";

pub(super) fn load(connection: &Connection) -> Result<Vec<Directive>, Fault> {
    let mut select = connection
        .prepare("SELECT id, content, enabled, created_at FROM directives ORDER BY position")?;
    let directives = select.query_and_then([], |row| {
        Directive::restore(row.get(0)?, row.get(1)?, row.get(2)?, row.get(3)?)
            .map_err(Fault::damaged)
    })?;
    directives.collect()
}

/// Turns the rows of `before` into those of `after`, in which the common ones have the same order.
pub(super) fn save(
    connection: &Connection,
    before: &[Directive],
    after: &[Directive],
) -> rusqlite::Result<()> {
    let mut delete = connection.prepare("DELETE FROM directives WHERE id = ?1")?;
    let mut update =
        connection.prepare("UPDATE directives SET content = ?2, enabled = ?3 WHERE id = ?1")?;
    let mut insert = connection.prepare(
        "INSERT INTO directives (id, content, enabled, created_at) VALUES (?1, ?2, ?3, ?4)",
    )?;

    // Rows stay where they are up to the first new one. The rest are appended in their order.
    let mut unplaced: HashMap<_, _> = before.iter().map(|old| (&old.id, old)).collect();
    let mut after = after.iter().peekable();
    while let Some(new) = after.next_if(|new| unplaced.contains_key(&new.id)) {
        if unplaced.remove(&new.id) != Some(new) {
            update.execute((&new.id, &new.content, new.enabled))?;
        }
    }
    for id in unplaced.keys() {
        delete.execute([id])?;
    }
    for new in after {
        insert.execute((&new.id, &new.content, new.enabled, &new.created_at))?;
    }
    Ok(())
}
