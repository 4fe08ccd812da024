//! Where requests wait for a blocking thread, so that one owner's never hold more than a few.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use axum::http::StatusCode;
use parking_lot::Mutex;
use tokio::task::spawn_blocking;

use super::failure::Failure;
use crate::{Error, limits};

/// A large body takes several places, so a full queue holds about 64 MiB.
const BYTES_PER_PLACE: usize = 512 * 1024;

/// Each owner has a queue for each, so that no read waits behind a write that waits for a lock.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Lane {
    Database,
    List,
    Conflicts,
}

type Key = (Arc<str>, Lane);

/// Only those in which a request stands.
#[derive(Clone, Default)]
pub(super) struct Queues(Arc<Mutex<HashMap<Key, Queue>>>);

#[derive(Default)]
struct Queue {
    /// It is granted in the order of arrival, so each request's turn comes by its deadline.
    turn: Arc<tokio::sync::Mutex<()>>,
    places_taken: usize,
}

/// One request's places, which are free again when it is dropped.
struct Ticket {
    queues: Queues,
    key: Key,
    places: usize,
    turn: Arc<tokio::sync::Mutex<()>>,
}

impl Queues {
    /// Runs `work`, which holds `bytes`, on a blocking thread, or refuses it at once.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        owner: Arc<str>,
        lane: Lane,
        bytes: usize,
        work: impl FnOnce() -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Failure> {
        let ticket = self.join((owner, lane), 1 + bytes / BYTES_PER_PLACE)?;
        let turn = Arc::clone(&ticket.turn).lock_owned().await;
        let result = spawn_blocking(move || {
            // The thread goes on when its client hangs up, and so must its turn.
            let _held = (ticket, turn);
            work()
        });
        let panicked = |cause| Failure::new(StatusCode::INTERNAL_SERVER_ERROR, format!("{cause}"));
        Ok(result.await.map_err(panicked)??)
    }

    fn join(&self, key: Key, places: usize) -> Result<Ticket, Error> {
        let mut queues = self.0.lock();
        let queue = queues.entry(key.clone()).or_default();
        if queue.places_taken >= limits::MAX_WAITING {
            return Err(limits::crowded());
        }
        queue.places_taken += places;
        Ok(Ticket {
            queues: self.clone(),
            key,
            places,
            turn: Arc::clone(&queue.turn),
        })
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        if let Entry::Occupied(mut queue) = self.queues.0.lock().entry(self.key.clone()) {
            queue.get_mut().places_taken -= self.places;
            if queue.get().places_taken == 0 {
                queue.remove();
            }
        }
    }
}
