//! A request whose owner is known, and the two ways in which it is answered.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::response::{IntoResponse, Response};

use super::conditions::{Conditions, Representation};
use super::failure::Failure;
use super::queue::{Lane, Queues};
use crate::{Error, Snapshot, Store};

/// A list up to this size is written out in less time than a hand-over to another thread takes.
const SHORT_LIST_BYTES: usize = 32 * 1024;
const BYTES_BESIDE_A_TEXT: usize = 128;

#[derive(Clone)]
pub(super) struct Call {
    pub(super) store: Store,
    pub(super) conditions: Conditions,
    pub(super) queues: Queues,
    /// What loading the owner has left of the time that a request may wait for the database.
    pub(super) patience: Duration,
}

impl Call {
    /// Answers from memory.
    pub(super) async fn show(
        self,
        lane: Lane,
        represent: impl FnOnce(&Snapshot) -> Result<Representation, Error> + Send + 'static,
    ) -> Result<Response, Failure> {
        let is_quick = lane == Lane::List && is_short(&self.store.snapshot());
        let owner = Arc::clone(self.store.owner());
        let work = move || represent(&self.store.snapshot());
        self.conditions.show(match is_quick {
            true => work()?,
            false => self.queues.run(owner, lane, 0, work).await?,
        })
    }

    /// Answers from the database, after the owner's earlier requests. `work` holds `bytes`.
    pub(super) async fn in_turn<T: IntoResponse>(
        self,
        bytes: usize,
        work: impl FnOnce(&Store, &Conditions, Instant) -> Result<T, Error> + Send + 'static,
    ) -> Result<Response, Failure> {
        let (owner, deadline) = (
            Arc::clone(self.store.owner()),
            Instant::now() + self.patience,
        );
        let work = move || work(&self.store, &self.conditions, deadline).map(T::into_response);
        self.queues.run(owner, Lane::Database, bytes, work).await
    }
}

fn is_short(snapshot: &Snapshot) -> bool {
    let sizes = (snapshot.directives().iter()).map(|it| it.content.len() + BYTES_BESIDE_A_TEXT);
    sizes.sum::<usize>() <= SHORT_LIST_BYTES
}
