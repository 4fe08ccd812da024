//! The one thread that brings others' writes to the owners in memory.

use std::collections::HashSet;
use std::ops::Deref;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::database::Database;
use crate::error::{Error, ErrorKind, Result};
use crate::storage::Known;

const INTERVAL: Duration = Duration::from_millis(100);
const INTERVAL_AFTER_FAILURE: Duration = Duration::from_millis(500);
const READ_TIMEOUT: Duration = Duration::from_secs(5);
const OWNERS_PER_COUNT: usize = 256;

/// What is being read is outside the cache's limit, so a read takes about one full owner.
const DIRECTIVES_PER_READ: usize = 1000;

/// A database that is watched until this is dropped.
pub(crate) struct Watched {
    database: Arc<Database>,
    stop: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Watched {
    pub(crate) fn new(database: Database) -> Result<Arc<Self>> {
        let (database, (stop, stopped)) = (Arc::new(database), mpsc::channel());
        let mut watcher = Watcher {
            database: Arc::clone(&database),
            suspects: HashSet::new(),
        };
        let builder = thread::Builder::new().name("warren-rules-live".to_owned());
        let thread = builder.spawn(move || {
            let mut pause = INTERVAL;
            while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                // While this fails, the last good states stay. Writes and `refresh` say why.
                pause = match watcher.catch_up() {
                    Ok(()) => INTERVAL,
                    Err(_) => INTERVAL_AFTER_FAILURE,
                };
            }
        });
        let thread = Some(thread.map_err(|cause| {
            let message = format!("cannot watch the database: {cause}");
            Error::new(ErrorKind::Storage, message).caused_by(cause)
        })?);
        Ok(Arc::new(Self {
            database,
            stop,
            thread,
        }))
    }
}

impl Deref for Watched {
    type Target = Database;

    fn deref(&self) -> &Database {
        &self.database
    }
}

impl Drop for Watched {
    /// Waits for the thread, so that the database is closed once the last handle is gone.
    fn drop(&mut self) {
        let _ = self.stop.send(());
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

struct Watcher {
    database: Arc<Database>,
    /// The owners who may be out of date. Each stays one until that is settled.
    suspects: HashSet<Arc<str>>,
}

impl Watcher {
    fn catch_up(&mut self) -> Result<()> {
        // Writes and the conflict finder make owners grow.
        self.database.cache.lock().trim();
        self.take_news()?;
        let round = Vec::from_iter(self.suspects.iter().cloned());
        for owners in round.chunks(OWNERS_PER_COUNT) {
            let (mut batch, mut directives) = (Vec::new(), 0);
            for (owner, count) in self.changed_among(owners)? {
                if directives + count > DIRECTIVES_PER_READ {
                    self.reread(&batch)?;
                    (batch, directives) = (Vec::new(), 0);
                }
                batch.push(owner);
                directives += count;
            }
            self.reread(&batch)?;
        }
        Ok(())
    }

    fn take_news(&mut self) -> Result<()> {
        let news = self.database.storage.news(Instant::now() + READ_TIMEOUT)?;
        let cache = self.database.cache.lock();
        if news.anyone {
            self.suspects.extend(cache.names().cloned());
        }
        for (owner, stamp) in news.written {
            let behind = cache.peek(&owner).filter(|cached| !cached.rests_at(stamp));
            (self.suspects).extend(behind.map(|cached| Arc::clone(&cached.owner)));
        }
        Ok(())
    }

    /// Those whose rows have changed, each with the number of their directives. The others are
    /// settled, unless they are being loaded or written.
    fn changed_among(&mut self, owners: &[Arc<str>]) -> Result<Vec<(Arc<str>, usize)>> {
        let mut known = Vec::new();
        let cache = self.database.cache.lock();
        for owner in owners {
            match cache.peek(owner) {
                Some(cached) => known.extend(cached.is_loaded().then(|| cached.known())),
                None => drop(self.suspects.remove(owner)),
            }
        }
        drop(cache);
        if known.is_empty() {
            return Ok(Vec::new());
        }

        let storage = &self.database.storage;
        let counts = storage.count(&known, Instant::now() + READ_TIMEOUT)?;
        let (cache, mut changed) = (self.database.cache.lock(), Vec::new());
        for (Known { owner, stamp }, count) in known.into_iter().zip(counts) {
            let rests = |stamp| cache.peek(&owner).is_some_and(|it| it.rests_at(stamp));
            match count {
                Some(count) => changed.push((owner, count)),
                None if stamp.is_some_and(rests) => drop(self.suspects.remove(&owner)),
                None => {}
            }
        }
        Ok(changed)
    }

    /// Settles all but those who were being loaded or written meanwhile.
    fn reread(&mut self, owners: &[Arc<str>]) -> Result<()> {
        let (mut known, mut before) = (Vec::new(), Vec::new());
        let cache = self.database.cache.lock();
        for cached in owners.iter().filter_map(|owner| cache.peek(owner)) {
            let (owner, state) = (Arc::clone(&cached.owner), cached.state.load_full());
            if let stamp @ Some(_) = state.stamp {
                known.push(Known { owner, stamp });
                // Weak, or the cache would take the owner for one in use.
                before.push((Arc::downgrade(cached), state));
            }
        }
        drop(cache);
        if known.is_empty() {
            return Ok(());
        }

        let storage = &self.database.storage;
        let readings = storage.read(&known, Instant::now() + READ_TIMEOUT)?;
        for ((cached, state), reading) in before.into_iter().zip(readings) {
            // Damaged rows would only fail again, until a write repairs them and is news.
            if let Some(cached) = cached.upgrade()
                && reading.map_or(true, |stored| cached.offer(&state, stored))
            {
                self.suspects.remove(&cached.owner);
            }
        }
        self.database.cache.lock().trim();
        Ok(())
    }
}
