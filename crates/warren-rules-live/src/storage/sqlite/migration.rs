//! Brings a file of schema 1, which has no owners and no revisions, to the current schema.

use rusqlite::{Connection, TransactionBehavior};

use super::{Fault, fold_log, identity, rows, schema};
use crate::storage::{DEFAULT_OWNER, Known, SCHEMA_VERSION};

/// Gives the file's directives to the default owner. After an error the file is as it was.
pub(super) fn run(connection: &mut Connection) -> Result<(), Fault> {
    migrate(connection).map_err(|fault| {
        let task = format!("cannot migrate the file from schema 1 to schema {SCHEMA_VERSION}");
        Fault(fault.0.at(task))
    })
}

fn migrate(connection: &mut Connection) -> Result<(), Fault> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Exclusive)?;
    // Another process may have won the race for the lock.
    if identity::schema_version(&transaction)? == SCHEMA_VERSION {
        return Ok(());
    }
    transaction.execute_batch("ALTER TABLE directives RENAME TO version_1")?;
    schema::create(&transaction)?;
    transaction.execute_batch(
        "INSERT INTO directives (position, id, content, enabled, created_at)
         SELECT position, id, content, enabled, created_at FROM version_1;
         DROP TABLE version_1;",
    )?;
    // A damaged row must be found before the commit, since a refused file is left untouched.
    let default_owner = Known {
        owner: DEFAULT_OWNER.into(),
        stamp: None,
    };
    rows::Reader::new(&transaction)?.read(&default_owner)?;
    transaction.commit()?;
    fold_log(connection);
    Ok(())
}
