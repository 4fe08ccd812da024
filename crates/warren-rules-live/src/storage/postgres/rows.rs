//! Locks, reads and writes an owner's rows. Each function sends its one statement when it is first
//! polled, so that a `COMMIT` can follow without waiting for the answer.

use tokio_postgres::types::{ToSql, Type};
use tokio_postgres::{Client, Row};

use super::{Fault, schema};
use crate::directive::Directive;
use crate::storage::{Known, Reading, RowChanges, SCHEMA_VERSION, Stamp, Stored};

/// One statement, so that stamps and rows are of one moment. An owner who is as known has no row
/// in the result, and one without directives has a row of nulls.
const READ: &str =
    "SELECT known.number, coalesce(owners.stamp, 0), id, content, enabled, created_at, changes
    FROM unnest($1, $2) WITH ORDINALITY AS known (owner, stamp, number)
    LEFT JOIN warren_rules_owners AS owners ON owners.owner = known.owner
    LEFT JOIN warren_rules_directives AS directives ON directives.owner = known.owner
    WHERE coalesce(owners.stamp, 0) IS DISTINCT FROM known.stamp
    ORDER BY position, id";

const COUNT: &str =
    "SELECT known.number, (SELECT count(*) FROM warren_rules_directives WHERE owner = known.owner)
    FROM unnest($1, $2) WITH ORDINALITY AS known (owner, stamp, number)
    LEFT JOIN warren_rules_owners AS owners ON owners.owner = known.owner
    WHERE coalesce(owners.stamp, 0) IS DISTINCT FROM known.stamp";

pub(super) async fn read(transaction: &Client, owners: &[Known]) -> Result<Vec<Reading>, Fault> {
    let rows_of_each = select(transaction, READ, owners).await?;
    let reading = |rows: Vec<Row>| Ok(stored(&rows)?);
    Ok(rows_of_each.into_iter().map(reading).collect())
}

pub(super) async fn count(
    transaction: &Client,
    owners: &[Known],
) -> Result<Vec<Option<usize>>, Fault> {
    let rows_of_each = select(transaction, COUNT, owners).await?;
    let count = |row: &Row| Ok(row.try_get::<_, i64>(1)? as usize);
    let of_one = |rows: &Vec<Row>| rows.first().map(count).transpose();
    rows_of_each.iter().map(of_one).collect()
}

/// Each owner's rows of a `query` whose first column is their number.
async fn select(
    transaction: &Client,
    query: &str,
    owners: &[Known],
) -> Result<Vec<Vec<Row>>, Fault> {
    let names = column(owners, |it| &*it.owner);
    let stamps = column(owners, |it| it.stamp.map(|stamp| stamp.0));
    let values: [Value<'_>; 2] = [(&names, Type::TEXT_ARRAY), (&stamps, Type::INT8_ARRAY)];
    let mut rows_of_each = vec![Vec::new(); owners.len()];
    for row in transaction.query_typed(query, &values).await? {
        let number: i64 = row.try_get(0)?;
        rows_of_each[number as usize - 1].push(row);
    }
    Ok(rows_of_each)
}

/// Locks the owner in any case. Gives `None`, and saves nothing, unless the rows are as `known`.
pub(super) async fn save(
    transaction: &Client,
    known: &Known,
    changes: &RowChanges,
) -> Result<Option<Stamp>, Fault> {
    let rows = Vec::from_iter(changes.update.iter().chain(&changes.append));
    let values: [Value<'_>; 10] = [
        (&SCHEMA_VERSION, Type::INT4),
        (&&*known.owner, Type::TEXT),
        (&known.stamp.map(|stamp| stamp.0), Type::INT8),
        (&changes.delete, Type::TEXT_ARRAY),
        (&(changes.update.len() as i32), Type::INT4),
        (&column(&rows, |it| &it.id), Type::TEXT_ARRAY),
        (&column(&rows, |it| &it.content), Type::TEXT_ARRAY),
        (&column(&rows, |it| it.enabled), Type::BOOL_ARRAY),
        (&column(&rows, |it| &it.created_at), Type::TEXT_ARRAY),
        (&column(&rows, |it| i32::from(it.changes)), Type::INT4_ARRAY),
    ];
    let save = "SELECT * FROM warren_rules_save($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)";
    let row = transaction.query_typed_one(save, &values).await?;
    schema::check_version(row.try_get(0)?)?;
    Ok(row.try_get::<_, Option<i64>>(1)?.map(Stamp))
}

pub(super) async fn owners(transaction: &Client) -> Result<Vec<String>, Fault> {
    let select = "SELECT owner FROM warren_rules_owners WHERE owner <> '' ORDER BY owner";
    let rows = transaction.query_typed(select, &[]).await?;
    rows.iter().map(|row| Ok(row.try_get(0)?)).collect()
}

type Value<'a> = (&'a (dyn ToSql + Sync), Type);

fn column<'a, R, T>(rows: &'a [R], field: impl Fn(&'a R) -> T) -> Vec<T> {
    rows.iter().map(field).collect()
}

fn stored(rows: &[Row]) -> Result<Option<Stored>, Fault> {
    let Some(first) = rows.first() else {
        return Ok(None);
    };
    let mut directives = Vec::with_capacity(rows.len());
    for row in rows {
        let Some(id) = row.try_get(2)? else { continue };
        let (content, enabled, created_at) = (row.try_get(3)?, row.try_get(4)?, row.try_get(5)?);
        let changes = u16::try_from(row.try_get::<_, i32>(6)?).map_err(Fault::damaged)?;
        let directive = Directive::stored(id, content, enabled, created_at, changes);
        directives.push(directive.map_err(Fault::damaged)?);
    }
    let stamp = Stamp(first.try_get(1)?);
    Ok(Some(Stored { stamp, directives }))
}
