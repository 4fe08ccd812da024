//! The PostgreSQL server. No other module knows its driver.
//!
//! A connection keeps nothing between transactions, neither a setting nor a prepared statement, so
//! that a pooler may stand in between. Statements that need no answer from each other are sent
//! together, which makes a read one exchange with the server.

mod endpoint;
mod fault;
mod hosts;
mod listener;
mod mend;
mod pool;
mod rows;
mod runtime;
mod schema;
mod session;
mod tls;
mod trial;
mod url;
mod verifier;
mod write;

use std::mem;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::{BoxFuture, try_join3};
use parking_lot::Mutex;

use super::{Decide, Known, News, Reading, Stamp, Storage};
use crate::error::{Error, Result};
use crate::limits;
use fault::Fault;
use pool::Pool;
use runtime::Runtime;
use session::Session;

pub(crate) struct Postgres {
    pool: Arc<Pool>,
    news: Arc<Mutex<News>>,
    poll_interval: Duration,
    polled: Mutex<Instant>,
    runtime: Runtime,
}

impl Postgres {
    /// Connects, creates or mends what is missing, and makes sure that writes will work.
    pub(crate) fn connect(url: &str) -> Result<Self> {
        let deadline = limits::deadline();
        let target = url::parse(url)?;
        let hosts = Arc::new(target.hosts);
        let storage = Self {
            pool: Arc::new(Pool::new(Arc::clone(&hosts), target.pool_size)),
            news: Arc::default(),
            poll_interval: target.poll_interval,
            polled: Mutex::new(Instant::now()),
            runtime: Runtime::new().map_err(Fault::from)?,
        };
        let pool = Arc::clone(&storage.pool);
        let prepared = storage.in_session(deadline, move |session| async move {
            session.begin(None).await?;
            let schema = schema::find_or_create(&session, target.search_path.as_deref()).await?;
            mend::run(&session).await?;
            session.commit().await?;
            pool.schema.get_or_init(|| schema);

            session.begin(None).await?;
            trial::run(&session).await?;
            session.abandon().await;
            Ok(())
        });
        prepared.map_err(|fault| {
            if target.verifies_unasked && fault.is_refused_tls() {
                fault.blaming_the_default_mode()
            } else {
                fault
            }
        })?;
        if target.listens != Some(false) {
            let (insists, news) = (target.listens.is_some(), Arc::clone(&storage.news));
            storage.runtime.spawn(listener::run(hosts, insists, news));
        }
        Ok(storage)
    }

    /// Runs one statement that only reads, in one exchange with the server.
    fn select<T: Send + 'static>(
        &self,
        deadline: Instant,
        read: impl FnOnce(&Session) -> BoxFuture<'_, Result<T, Fault>> + Send + 'static,
    ) -> Result<T> {
        Ok(self.in_session(deadline, |session| async move {
            let ((), result, ()) =
                try_join3(session.begin_checked(), read(&session), session.commit()).await?;
            session.release();
            Ok(result)
        })?)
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
        let pool = Arc::clone(&self.pool);
        self.run(deadline, async move {
            work(Session::take(pool, deadline).await?).await
        })
    }

    fn run<T: Send + 'static>(
        &self,
        deadline: Instant,
        work: impl Future<Output = Result<T, Fault>> + Send + 'static,
    ) -> Result<T, Fault> {
        self.runtime.finish(deadline, work).unwrap_or_else(|| {
            // If the network has gone silent, the idle connections are dead too.
            self.pool.close_idle();
            Err(Fault::timed_out())
        })
    }
}

impl Storage for Postgres {
    fn read(&self, owners: &[Known], deadline: Instant) -> Result<Vec<Reading>> {
        let owners = owners.to_vec();
        self.select(deadline, move |it| {
            Box::pin(async move { rows::read(it, &owners).await })
        })
    }

    fn count(&self, owners: &[Known], deadline: Instant) -> Result<Vec<Option<usize>>> {
        let owners = owners.to_vec();
        self.select(deadline, move |it| {
            Box::pin(async move { rows::count(it, &owners).await })
        })
    }

    fn write(&self, known: &Known, deadline: Instant, decide: Decide<'_>) -> Result<Option<Stamp>> {
        write::run(self, known.clone(), deadline, decide)
    }

    fn news(&self, _: Instant) -> Result<News> {
        self.pool.close_spare();
        let mut news = mem::take(&mut *self.news.lock());
        let mut polled = self.polled.lock();
        news.anyone |= polled.elapsed() >= self.poll_interval;
        if news.anyone {
            *polled = Instant::now();
        }
        Ok(news)
    }

    fn owners(&self, deadline: Instant) -> Result<Vec<String>> {
        self.select(deadline, |it| Box::pin(rows::owners(it)))
    }

    fn timed_out(&self) -> Error {
        Fault::timed_out().into()
    }
}
