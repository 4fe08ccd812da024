//! Which of the URL's hosts a connection goes to. The driver would wait for a silent one for ever.

use std::pin::pin;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::future::{Either, select};
use futures_util::stream::FuturesUnordered;
use tokio::time::sleep;
use tokio_postgres::config::LoadBalanceHosts;
use tokio_postgres::tls::MakeTlsConnect;
use tokio_postgres::{Client, Error, Socket};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::endpoint::Endpoint;
use super::fault::{Fault, says_too_many_connections};

/// After this, the next host is tried as well.
const HEAD_START: Duration = Duration::from_millis(500);

type Stream = <MakeRustlsConnect as MakeTlsConnect<Socket>>::Stream;
type Connected = (Client, tokio_postgres::Connection<Socket, Stream>);

pub(super) struct Hosts {
    /// At least one.
    each: Vec<Endpoint>,
    /// The one that answered last.
    first: AtomicUsize,
    has_answered: AtomicBool,
}

impl Hosts {
    pub(super) fn new(each: Vec<Endpoint>) -> Self {
        let first = match each[0].config.get_load_balance_hosts() {
            LoadBalanceHosts::Random => getrandom::u32().unwrap_or(0) as usize % each.len(),
            _ => 0,
        };
        Self {
            each,
            first: AtomicUsize::new(first),
            has_answered: AtomicBool::new(false),
        }
    }

    pub(super) fn application_name(&self) -> &str {
        self.each[0]
            .config
            .get_application_name()
            .unwrap_or_default()
    }

    /// To the first host that answers and takes writes. One that refuses the login ends the search.
    pub(super) async fn connect(&self) -> Result<Connected, Error> {
        let (first, count) = (self.first.load(Relaxed), self.each.len());
        let mut untried = (first..count).chain(0..first).peekable();
        let attempt = async |index: usize| {
            let Endpoint { config, tls } = &self.each[index];
            (index, config.connect(tls.clone()).await)
        };
        let (mut attempts, mut no_room) = (FuturesUnordered::new(), None);
        loop {
            attempts.extend(untried.next().map(attempt));
            let ended = match select(attempts.next(), pin!(sleep(HEAD_START))).await {
                Either::Left((ended, _)) => ended,
                Either::Right(_) => None,
            };
            match ended {
                Some((index, Ok(connected))) => {
                    self.first.store(index, Relaxed);
                    self.has_answered.store(true, Relaxed);
                    return Ok(connected);
                }
                Some((index, Err(error))) => {
                    let is_full = error.as_db_error().is_some_and(says_too_many_connections);
                    // The pool then waits for a connection that it has to this host.
                    let is_ours = index == first && self.has_answered.load(Relaxed);
                    if (is_full && is_ours) || !Fault::describing(&error).is_passing() {
                        return Err(error);
                    }
                    if attempts.is_empty() && untried.peek().is_none() {
                        return Err(no_room.unwrap_or(error));
                    }
                    no_room = no_room.or(is_full.then_some(error));
                }
                None => {}
            }
        }
    }
}
