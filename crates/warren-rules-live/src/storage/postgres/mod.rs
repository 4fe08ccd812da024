//! The PostgreSQL server. No other module knows its driver.
//!
//! A connection keeps nothing between transactions, neither a setting nor a prepared statement, so
//! that a pooler may stand in between. Statements that need no answer from each other are sent
//! together, which makes a read one exchange with the server.

mod fault;
mod listener;
mod rows;
mod runtime;
mod schema;
mod session;
mod tls;
mod url;
mod write;

use std::mem;
use std::sync::Arc;
use std::time::{Duration, Instant};

use deadpool_postgres::Pool;
use futures_util::future::try_join3;
use parking_lot::Mutex;

use super::{Decide, Known, News, Reading, Stamp, Storage};
use crate::error::{Error, Result};
use crate::limits;
use fault::Fault;
use runtime::Runtime;
use session::Session;

/// Bounds the delay where no notifications come through.
const POLL: Duration = Duration::from_secs(5);

pub(crate) struct Postgres {
    pool: Pool,
    news: Arc<Mutex<News>>,
    polled: Mutex<Instant>,
    runtime: Runtime,
}

impl Postgres {
    /// Connects, and creates the tables if they are missing.
    pub(crate) fn connect(url: &str) -> Result<Self> {
        let deadline = limits::deadline();
        let target = url::parse(url)?;
        let storage = Self {
            pool: session::pool(&target),
            news: Arc::default(),
            polled: Mutex::new(Instant::now()),
            runtime: Runtime::new().map_err(Fault::from)?,
        };
        storage.in_session(deadline, move |session| async move {
            session.begin(deadline).await?;
            schema::prepare(&session).await?;
            // A missing table or right should stop the start, and not the first user.
            rows::read(&session, &[]).await?;
            session.commit().await?;
            session.release();
            Ok(())
        })?;
        let news = Arc::clone(&storage.news);
        storage.runtime.spawn(listener::run(target, news));
        Ok(storage)
    }

    fn in_session<T, F>(
        &self,
        deadline: Instant,
        work: impl FnOnce(Session) -> F + Send + 'static,
    ) -> Result<T, Fault>
    where
        T: Send + 'static,
        F: Future<Output = Result<T, Fault>> + Send,
    {
        let pool = self.pool.clone();
        self.run(
            deadline,
            async move { work(Session::take(&pool).await?).await },
        )
    }

    fn run<T: Send + 'static>(
        &self,
        deadline: Instant,
        work: impl Future<Output = Result<T, Fault>> + Send + 'static,
    ) -> Result<T, Fault> {
        self.runtime.finish(deadline, work).unwrap_or_else(|| {
            // If the network has gone silent, the idle connections are dead too.
            self.pool.retain(|_, _| false);
            Err(Fault::timed_out())
        })
    }
}

impl Storage for Postgres {
    fn read(&self, owners: &[Known], deadline: Instant) -> Result<Vec<Reading>> {
        let owners = owners.to_vec();
        Ok(self.in_session(deadline, move |session| async move {
            let read = rows::read(&session, &owners);
            let ((), readings, ()) =
                try_join3(session.begin_checked(deadline), read, session.commit()).await?;
            session.release();
            Ok(readings)
        })?)
    }

    fn count(&self, owners: &[Known], deadline: Instant) -> Result<Vec<Option<usize>>> {
        let owners = owners.to_vec();
        Ok(self.in_session(deadline, move |session| async move {
            let count = rows::count(&session, &owners);
            let ((), counts, ()) =
                try_join3(session.begin_checked(deadline), count, session.commit()).await?;
            session.release();
            Ok(counts)
        })?)
    }

    fn write(&self, known: &Known, deadline: Instant, decide: Decide<'_>) -> Result<Option<Stamp>> {
        write::run(self, known.clone(), deadline, decide)
    }

    fn news(&self, _: Instant) -> Result<News> {
        let mut news = mem::take(&mut *self.news.lock());
        let mut polled = self.polled.lock();
        news.anyone |= polled.elapsed() >= POLL;
        if news.anyone {
            *polled = Instant::now();
        }
        Ok(news)
    }

    fn owners(&self, deadline: Instant) -> Result<Vec<String>> {
        Ok(self.in_session(deadline, move |session| async move {
            let read = rows::owners(&session);
            let ((), owners, ()) =
                try_join3(session.begin_checked(deadline), read, session.commit()).await?;
            session.release();
            Ok(owners)
        })?)
    }

    fn timed_out(&self) -> Error {
        Fault::timed_out().into()
    }
}
