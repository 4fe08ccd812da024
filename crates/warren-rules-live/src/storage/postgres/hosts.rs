//! Which of the URL's hosts a connection goes to. The driver would wait for a silent one for ever.

use std::pin::pin;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::future::{Either, select};
use futures_util::stream::FuturesUnordered;
use tokio::time::sleep;
use tokio_postgres::config::{Host, LoadBalanceHosts, TargetSessionAttrs};
use tokio_postgres::tls::MakeTlsConnect;
use tokio_postgres::{Client, Config, Error, Socket};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::fault::{Fault, says_too_many_connections};

/// After this, the next host is tried as well.
const HEAD_START: Duration = Duration::from_millis(500);

type Stream = <MakeRustlsConnect as MakeTlsConnect<Socket>>::Stream;
type Connected = (Client, tokio_postgres::Connection<Socket, Stream>);

pub(super) struct Hosts {
    /// At least one.
    each: Vec<Config>,
    tls: MakeRustlsConnect,
    /// The one that answered last.
    first: AtomicUsize,
    has_answered: AtomicBool,
}

impl Hosts {
    pub(super) fn new(all: Config, tls: MakeRustlsConnect) -> Self {
        let lengths = [all.get_hosts().len(), all.get_hostaddrs().len()];
        let count = lengths[0].max(lengths[1]);
        // If not, the driver says what is wrong.
        let lists_agree = lengths.iter().all(|length| [0, count].contains(length))
            && [0, 1, count].contains(&all.get_ports().len());
        let each = match count > 1 && lists_agree {
            true => (0..count).map(|index| one_of(&all, index)).collect(),
            false => vec![all],
        };
        let first = match each[0].get_load_balance_hosts() {
            LoadBalanceHosts::Random => getrandom::u32().unwrap_or(0) as usize % each.len(),
            _ => 0,
        };
        Self {
            each,
            tls,
            first: AtomicUsize::new(first),
            has_answered: AtomicBool::new(false),
        }
    }

    pub(super) fn application_name(&self) -> &str {
        self.each[0].get_application_name().unwrap_or_default()
    }

    /// To the first host that answers and takes writes. One that refuses the login ends the search.
    pub(super) async fn connect(&self) -> Result<Connected, Error> {
        let (first, count) = (self.first.load(Relaxed), self.each.len());
        let mut untried = (first..count).chain(0..first).peekable();
        let attempt =
            async |index: usize| (index, self.each[index].connect(self.tls.clone()).await);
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

/// A `Config` cannot give up a host, so all else is copied to a new one.
fn one_of(all: &Config, index: usize) -> Config {
    let mut one = Config::new();
    all.get_hosts().get(index).map(|host| match host {
        Host::Tcp(name) => one.host(name),
        #[cfg(unix)]
        Host::Unix(folder) => one.host_path(folder),
    });
    all.get_hostaddrs().get(index).map(|&it| one.hostaddr(it));
    let ports = all.get_ports();
    ports.get(index).or(ports.first()).map(|&it| one.port(it));

    all.get_user().map(|it| one.user(it));
    all.get_password().map(|it| one.password(it));
    all.get_dbname().map(|it| one.dbname(it));
    all.get_options().map(|it| one.options(it));
    all.get_application_name()
        .map(|it| one.application_name(it));
    all.get_connect_timeout().map(|&it| one.connect_timeout(it));
    all.get_tcp_user_timeout()
        .map(|&it| one.tcp_user_timeout(it));
    all.get_keepalives_interval()
        .map(|it| one.keepalives_interval(it));
    all.get_keepalives_retries()
        .map(|it| one.keepalives_retries(it));
    one.keepalives(all.get_keepalives())
        .keepalives_idle(all.get_keepalives_idle())
        .ssl_mode(all.get_ssl_mode())
        .ssl_negotiation(all.get_ssl_negotiation())
        .channel_binding(all.get_channel_binding())
        .load_balance_hosts(all.get_load_balance_hosts())
        .target_session_attrs(TargetSessionAttrs::ReadWrite);
    one
}
