//! The connections that calls share. They are as many as are needed and the server allows.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use deadpool_postgres::{Connect, Hook, HookError, Manager, ManagerConfig, Object, QueueMode};
use futures_util::future::BoxFuture;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, SemaphorePermit};
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};
use tokio_postgres::{Client, Config};

use super::Fault;
use super::hosts::Hosts;

/// A connection that has rested for longer must show that it is alive, or another is tried.
const TRUSTED_REST: Duration = Duration::from_secs(1);
const PING_TIMEOUT: Duration = Duration::from_secs(1);

/// Well within the deadline of another replica, which may be waiting for a connection.
const LONGEST_REST: Duration = Duration::from_secs(5);

/// After the server has refused one more connection: with others at hand, and with none.
const PAUSE_BEFORE_GROWING: Duration = Duration::from_secs(2);
const PAUSE_BEFORE_RETRYING: Duration = Duration::from_millis(100);

pub(super) struct Pool {
    connections: deadpool_postgres::Pool,
    /// One for each connection that may be in use.
    permits: Arc<Semaphore>,
    turns_to_wait: Semaphore,
    /// The quoted name of the tables' schema, once they have been found.
    pub(super) schema: OnceLock<String>,
}

impl Pool {
    pub(super) fn new(hosts: Arc<Hosts>, size: usize) -> Self {
        let manager = Manager::from_connect(Config::new(), Dialer(hosts), ManagerConfig::default());
        let ping = Hook::async_fn(|client, metrics| {
            Box::pin(async {
                let is_alive = metrics.last_used() < TRUSTED_REST
                    || matches!(
                        timeout(PING_TIMEOUT, client.batch_execute("")).await,
                        Ok(Ok(()))
                    );
                is_alive
                    .then_some(())
                    .ok_or(HookError::message("no answer"))
            })
        });
        let builder = deadpool_postgres::Pool::builder(manager).max_size(size);
        let connections = builder
            .queue_mode(QueueMode::Lifo)
            .pre_recycle(ping)
            .build();
        Self {
            connections: connections.expect("only a timeout without a runtime is refused"),
            permits: Arc::new(Semaphore::new(size)),
            turns_to_wait: Semaphore::new(size.div_ceil(4)),
            schema: OnceLock::new(),
        }
    }

    /// The permit must be kept for as long as the connection.
    pub(super) async fn take(
        &self,
        until: Instant,
    ) -> Result<(Object, OwnedSemaphorePermit), Fault> {
        loop {
            let permit = Arc::clone(&self.permits).acquire_owned().await;
            let permit = permit.expect("it is never closed");
            let fault = match self.connections.get().await {
                Ok(connection) => return Ok((connection, permit)),
                Err(error) => Fault::from(error),
            };
            let has_time = Instant::now() + 5 * PAUSE_BEFORE_RETRYING < until;
            if !fault.is_too_many_connections() || !has_time {
                return Err(fault);
            }
            if self.connections.status().size == 0 {
                sleep(PAUSE_BEFORE_RETRYING).await;
            } else {
                // With this permit out of use, callers queue for the connections that there are.
                tokio::spawn(async move {
                    sleep(PAUSE_BEFORE_GROWING).await;
                    drop(permit);
                });
            }
        }
    }

    /// The right to spend a connection on waiting for a lock, which a quarter of them may do.
    pub(super) async fn turn_to_wait(&self) -> SemaphorePermit<'_> {
        (self.turns_to_wait.acquire().await).expect("it is never closed")
    }

    pub(super) fn close_idle(&self) {
        self.connections.retain(|_, _| false);
    }

    /// Keeps the last, so that no other replica can take all that a role may have.
    pub(super) fn close_spare(&self) {
        let mut left = self.connections.status().size;
        self.connections.retain(|_, metrics| {
            let is_spare = left > 1 && metrics.last_used() > LONGEST_REST;
            left -= usize::from(is_spare);
            !is_spare
        });
    }
}

struct Dialer(Arc<Hosts>);

impl Connect for Dialer {
    fn connect(
        &self,
        _: &Config,
    ) -> BoxFuture<'_, Result<(Client, JoinHandle<()>), tokio_postgres::Error>> {
        Box::pin(async {
            let (client, connection) = self.0.connect().await?;
            Ok((client, tokio::spawn(async { drop(connection.await) })))
        })
    }
}
