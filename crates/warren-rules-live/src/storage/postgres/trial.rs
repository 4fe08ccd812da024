//! Each kind of write, once, for an owner who does not exist. Whatever would fail every user's
//! write then stops the start instead.

use tokio_postgres::Client;
use tokio_postgres::types::Type;

use super::mend::Functions;
use super::{Fault, rows};
use crate::directive::Directive;
use crate::error::ErrorKind;
use crate::storage::{Known, RowChanges, Stamp};

/// The caller rolls the transaction back.
pub(super) async fn run(transaction: &Client, functions: Functions) -> Result<(), Fault> {
    // It reads the whole table, so it is asked only where it matters.
    let last_position = match functions {
        Functions::Current => None,
        Functions::Earlier => {
            let select = "SELECT max(position) FROM warren_rules_directives";
            transaction.query_typed_one(select, &[]).await?.try_get(0)?
        }
    };
    let position = match write(transaction).await {
        Ok(position) => position,
        // The host may have tied owners to its own table of users.
        Err(fault) if fault.is_violation_of_a_constraint() => return Ok(()),
        Err(fault) => {
            let advice = "the role needs SELECT, INSERT, UPDATE and DELETE on the whole tables";
            return Err(fault.explained("a trial write failed", advice));
        }
    };
    if Some(position) <= last_position {
        let cause = "the sequence of positions is behind the rows, as after logical replication, \
                     and this role cannot make up for it: connect once as the tables' owner";
        return Err(Fault::new(ErrorKind::DamagedFile, cause));
    }
    Ok(())
}

/// Gives the position that a new row got.
async fn write(transaction: &Client) -> Result<i64, Fault> {
    // At random, so that replicas that start together do not wait for each other.
    let owner = format!("trial {}", getrandom::u64().unwrap_or(0));
    let added = [Directive::fresh(
        "dir_trial".to_owned(),
        "A trial.".to_owned(),
    )];
    let mut edited = added.clone();
    edited[0].set("Another trial.".to_owned(), false);

    let stamp = change(transaction, &owner, Stamp::EMPTY, &[], &added).await?;
    let select = "SELECT position FROM warren_rules_directives WHERE owner = $1";
    let row = (transaction.query_typed_one(select, &[(&owner, Type::TEXT)])).await?;
    let stamp = change(transaction, &owner, stamp, &added, &edited).await?;
    change(transaction, &owner, stamp, &edited, &[]).await?;
    Ok(row.try_get(0)?)
}

async fn change(
    transaction: &Client,
    owner: &str,
    stamp: Stamp,
    before: &[Directive],
    after: &[Directive],
) -> Result<Stamp, Fault> {
    let known = Known {
        owner: owner.into(),
        stamp: Some(stamp),
    };
    rows::save(transaction, &known, &RowChanges::between(before, after)).await?;
    match rows::read(transaction, &[known]).await?.remove(0) {
        Ok(Some(stored)) if stored.directives == after => Ok(stored.stamp),
        _ => {
            let cause = "it had no effect, so a row security policy hides rows or no trigger fires";
            Err(Fault::new(ErrorKind::Storage, cause))
        }
    }
}
