//! Creates the tables, and tells those that this release can use from all others.

use tokio_postgres::Client;
use tokio_postgres::types::Type;

use super::Fault;
use crate::error::ErrorKind;
use crate::storage::SCHEMA_VERSION;

const TABLES: &str = include_str!("tables.sql");

/// Held by a replica while it looks for the tables, and creates or mends them.
const MIGRATION_LOCK: i64 = i64::from_be_bytes(*b"warren_r");

const LOOK: &str = "SELECT current_setting('server_encoding'), pg_is_in_recovery(),
    current_setting('transaction_read_only')::boolean,
    (SELECT relnamespace::regnamespace::text FROM pg_class
     WHERE relname = 'warren_rules_schema' AND pg_table_is_visible(oid)),
    EXISTS (SELECT FROM pg_proc WHERE proname = 'warren_rules_save' AND pg_function_is_visible(oid)),
    quote_ident(current_schema())";

/// Finds the tables on the search path, or creates them. Gives the quoted name of their schema,
/// which is the whole search path for the rest of the transaction.
pub(super) async fn find_or_create(
    transaction: &Client,
    search_path: Option<&str>,
) -> Result<String, Fault> {
    if let Some(search_path) = search_path {
        set_search_path(transaction, search_path).await?;
    }
    let lock = format!("SELECT pg_advisory_xact_lock({MIGRATION_LOCK})");
    transaction.batch_execute(&lock).await?;
    let found = transaction.query_typed_one(LOOK, &[]).await?;
    check_server(found.try_get(0)?, found.try_get(1)?, found.try_get(2)?)?;

    let (existing, has_function): (Option<String>, bool) = (found.try_get(3)?, found.try_get(4)?);
    let is_new = existing.is_none();
    if is_new && has_function {
        // New tables would show every owner an empty list.
        let cause = "the tables were moved or dropped, and left their functions behind: name their \
                     schema with options=-csearch_path%3DNAME, restore a backup, or drop \
                     warren_rules_save and warren_rules_stamp to start afresh";
        return Err(Fault::new(ErrorKind::DamagedFile, cause));
    }
    let schema = existing.or(found.try_get(5)?).ok_or_else(|| {
        let cause = "no schema of the search path exists, or this role may use none of them";
        Fault::new(ErrorKind::Storage, cause)
    })?;
    set_search_path(transaction, &schema).await?;
    if is_new {
        let create = format!("{TABLES} INSERT INTO warren_rules_schema VALUES ({SCHEMA_VERSION})");
        transaction.batch_execute(&create).await?;
    }
    check(transaction).await?;
    Ok(schema)
}

async fn set_search_path(transaction: &Client, search_path: &str) -> Result<(), Fault> {
    let set = "SELECT set_config('search_path', $1, true)";
    (transaction.query_typed(set, &[(&search_path, Type::TEXT)])).await?;
    Ok(())
}

fn check_server(encoding: &str, is_standby: bool, is_read_only: bool) -> Result<(), Fault> {
    if is_standby {
        return Err(Fault::unavailable("it is a standby: name the primary too"));
    }
    if is_read_only {
        let cause = "this role or database is read-only: turn off default_transaction_read_only";
        return Err(Fault::new(ErrorKind::Storage, cause));
    }
    // SQL_ASCII stores any bytes as they come.
    if !matches!(encoding, "UTF8" | "SQL_ASCII") {
        let cause = format!("the encoding {encoding} cannot hold every text: use a UTF8 database");
        return Err(Fault::new(ErrorKind::Storage, cause));
    }
    Ok(())
}

/// A migration that locks `warren_rules_schema` waits for the transactions that have called this.
pub(super) async fn check(transaction: &Client) -> Result<(), Fault> {
    // A restore into tables that exist adds a second row.
    let select = "SELECT max(version) FROM warren_rules_schema";
    check_version(transaction.query_typed_one(select, &[]).await?.try_get(0)?)
}

pub(super) fn check_version(version: Option<i32>) -> Result<(), Fault> {
    match version {
        Some(SCHEMA_VERSION) => Ok(()),
        Some(version) if version > SCHEMA_VERSION => {
            let cause = format!(
                "the tables are newer than this program: their schema has version {version}, \
                 not {SCHEMA_VERSION}. Upgrade the program"
            );
            Err(Fault::new(ErrorKind::NewerFile, cause))
        }
        _ => Err(Fault::damaged("their schema has no known version")),
    }
}
