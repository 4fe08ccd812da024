//! Each kind of write, once, for an owner who does not exist. Whatever would fail every user's
//! write then stops the start instead.

use tokio_postgres::Client;

use super::{Fault, rows};
use crate::directive::Directive;
use crate::error::ErrorKind;
use crate::storage::{Known, RowChanges, Stamp};

/// The caller rolls the transaction back.
pub(super) async fn run(transaction: &Client) -> Result<(), Fault> {
    match write(transaction).await {
        Ok(()) => Ok(()),
        // The host may have tied owners to its own table of users.
        Err(fault) if fault.is_violation_of_a_constraint() => Ok(()),
        Err(fault) => {
            let advice = "the role needs SELECT, INSERT, UPDATE and DELETE on the whole tables";
            Err(fault.explained("a trial write failed", advice))
        }
    }
}

async fn write(transaction: &Client) -> Result<(), Fault> {
    // At random, so that replicas that start together do not wait for each other.
    let owner = format!("trial {}", getrandom::u64().unwrap_or(0));
    let added = [Directive::fresh(
        "dir_trial".to_owned(),
        "A trial.".to_owned(),
    )];
    let mut edited = added.clone();
    edited[0].set("Another trial.".to_owned(), false);

    let stamp = change(transaction, &owner, Stamp::EMPTY, &[], &added).await?;
    let stamp = change(transaction, &owner, stamp, &added, &edited).await?;
    change(transaction, &owner, stamp, &edited, &[]).await?;
    Ok(())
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
