//! Reads and writes an owner's rows.

use rusqlite::{Connection, OptionalExtension, Statement};

use super::Fault;
use crate::directive::Directive;
use crate::storage::{Known, RowChanges, Stamp, Stored};

const STAMP: &str = "SELECT stamp FROM owners WHERE owner = ?1";
const ROWS: &str = "SELECT id, content, enabled, created_at, changes FROM directives
                    WHERE owner = ?1 ORDER BY position";
const COUNT: &str = "SELECT count(*) FROM directives WHERE owner = ?1";

pub(super) struct Reader<'a> {
    connection: &'a Connection,
    stamp: Statement<'a>,
    rows: Statement<'a>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(connection: &'a Connection) -> Result<Self, Fault> {
        Ok(Self {
            connection,
            stamp: connection.prepare(STAMP)?,
            rows: connection.prepare(ROWS)?,
        })
    }

    pub(super) fn count(&mut self, known: &Known) -> rusqlite::Result<Option<usize>> {
        if Some(stamp_of(&mut self.stamp, &known.owner)?) == known.stamp {
            return Ok(None);
        }
        let count: u32 = (self.connection).query_row(COUNT, [&*known.owner], |row| row.get(0))?;
        Ok(Some(count as usize))
    }

    pub(super) fn read(&mut self, known: &Known) -> Result<Option<Stored>, Fault> {
        let stamp = stamp_of(&mut self.stamp, &known.owner)?;
        if Some(stamp) == known.stamp {
            return Ok(None);
        }
        let rows = self.rows.query_and_then([&*known.owner], |row| {
            let (id, content, enabled, created_at, changes) = row.try_into()?;
            Directive::stored(id, content, enabled, created_at, changes).map_err(Fault::damaged)
        })?;
        let directives = rows.collect::<Result<_, _>>()?;
        Ok(Some(Stored { stamp, directives }))
    }
}

pub(super) fn save(
    connection: &Connection,
    owner: &str,
    changes: &RowChanges,
) -> rusqlite::Result<Stamp> {
    let mut delete = connection.prepare("DELETE FROM directives WHERE owner = ?1 AND id = ?2")?;
    for id in &changes.delete {
        delete.execute([owner, id])?;
    }
    let mut update = connection.prepare(
        "UPDATE directives SET content = ?3, enabled = ?4, changes = ?5 WHERE owner = ?1 AND id = ?2",
    )?;
    for row in &changes.update {
        update.execute((owner, &row.id, &row.content, row.enabled, row.changes))?;
    }
    let mut insert = connection.prepare(
        "INSERT INTO directives (owner, id, content, enabled, created_at, changes)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
    )?;
    for row in &changes.append {
        let date = &row.created_at;
        insert.execute((owner, &row.id, &row.content, row.enabled, date, row.changes))?;
    }
    stamp_of(&mut connection.prepare(STAMP)?, owner)
}

pub(super) fn owners(connection: &Connection) -> rusqlite::Result<Vec<String>> {
    let mut select = connection.prepare("SELECT owner FROM owners WHERE owner <> '' ORDER BY 1")?;
    select.query_map([], |row| row.get(0))?.collect()
}

fn stamp_of(select: &mut Statement<'_>, owner: &str) -> rusqlite::Result<Stamp> {
    let stamp = select.query_row([owner], |row| row.get(0)).optional()?;
    Ok(stamp.map_or(Stamp::EMPTY, Stamp))
}
