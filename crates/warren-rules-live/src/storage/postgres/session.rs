//! One transaction on one of the pool's connections.

use std::ops::Deref;
use std::sync::Arc;
use std::time::{Duration, Instant};

use deadpool_postgres::Object;
use futures_util::future::try_join;
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::timeout_at;
use tokio_postgres::Client;

use super::pool::Pool;
use super::{Fault, schema};

/// Unless it is [released](Self::release), its connection is closed. That undoes the transaction,
/// whatever point it had reached, and after a failover it lets go of the former primary.
pub(super) struct Session {
    connection: Option<Object>,
    _permit: OwnedSemaphorePermit,
    pool: Arc<Pool>,
    deadline: Instant,
}

impl Session {
    pub(super) async fn take(pool: Arc<Pool>, deadline: Instant) -> Result<Self, Fault> {
        let (connection, _permit) = pool.take(deadline).await?;
        Ok(Self {
            connection: Some(connection),
            _permit,
            pool,
            deadline,
        })
    }

    /// The server keeps the deadline too, so that a replica that freezes frees its locks. The rest
    /// overrides defaults under which a write could miss the one before it, or be lost in a crash.
    pub(super) async fn begin(&self, lock_wait: Option<Duration>) -> Result<(), Fault> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        let (left, lock_wait) = (
            left.as_millis() + 1,
            lock_wait.unwrap_or_default().as_millis(),
        );
        let schema = self.pool.schema.get();
        let search_path =
            schema.map_or(String::new(), |it| format!("SET LOCAL search_path = {it};"));
        let begin = format!(
            "BEGIN ISOLATION LEVEL READ COMMITTED;
             SET LOCAL statement_timeout = {left};
             SET LOCAL idle_in_transaction_session_timeout = {left};
             SET LOCAL lock_timeout = {lock_wait};
             {search_path}
             SELECT set_config('synchronous_commit', 'on', true)
             WHERE current_setting('synchronous_commit') = 'off'"
        );
        Ok(self.batch_execute(&begin).await?)
    }

    /// A later release may have migrated the tables since this one connected.
    pub(super) async fn begin_checked(&self) -> Result<(), Fault> {
        let both = try_join(self.begin(None), schema::check(self));
        both.await.map(drop)
    }

    /// After a statement that failed, this rolls back and succeeds.
    pub(super) async fn commit(&self) -> Result<(), Fault> {
        Ok(self.batch_execute("COMMIT").await?)
    }

    /// A commit that notifies waits for the others that do, which no short wait must cut off.
    pub(super) async fn commit_changes(&self) -> Result<(), Fault> {
        Ok((self.batch_execute("SET LOCAL lock_timeout = 0; COMMIT")).await?)
    }

    pub(super) async fn abandon(self) {
        let rollback = self.batch_execute("ROLLBACK");
        if let Ok(Ok(())) = timeout_at(self.deadline.into(), rollback).await {
            self.release();
        }
    }

    /// Gives the connection back to the pool, once the transaction has ended.
    pub(super) fn release(mut self) {
        self.connection = None;
    }
}

impl Deref for Session {
    type Target = Client;

    fn deref(&self) -> &Client {
        self.connection
            .as_ref()
            .expect("it is there until it is dropped")
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        drop(self.connection.take().map(Object::take));
    }
}
