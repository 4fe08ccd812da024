//! The SQLite file. No other module knows rusqlite.
//!
//! A new file uses the rollback journal: between writes the store is one file, which can be copied,
//! and prompts are read from memory, so WAL would gain nothing. If another program switches it to
//! WAL it stays so, and each write is folded into the file at once.

mod fault;
mod file;
mod identity;
mod migration;
mod rows;
mod schema;

use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::{Mutex, MutexGuard};
use rusqlite::Connection;
use rusqlite::types::FromSql;

use super::{Decide, Known, News, Reading, Stamp, Storage};
use crate::error::{Error, Result};
use crate::limits;
use fault::Fault;
use file::OpenFile;

/// SQLite has no queue for its lock. So a waiter retries often, and a process that writes without
/// a break pauses after each turn for long enough to let one in.
const RETRY: Duration = Duration::from_millis(1);
const TURN: Duration = Duration::from_millis(50);
const PAUSE: Duration = Duration::from_millis(4);

pub(crate) struct Sqlite {
    /// As the host wrote it, for messages.
    path: PathBuf,
    session: Mutex<Session>,
}

struct Session {
    file: OpenFile,
    /// SQLite's `data_version` at the last news. Only others' commits change it.
    told_at: Option<i64>,
    turn_began: Instant,
    last_write_ended: Instant,
}

/// Dropping it changes nothing.
struct Transaction<'a> {
    session: MutexGuard<'a, Session>,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Read,
    Write,
}

impl Sqlite {
    /// Opens or creates the file. One that exists is written to only if it must be migrated.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let file = retry(limits::deadline(), || OpenFile::new(path));
        let session = Session {
            file: file.map_err(|fault| fault.in_file(path))?,
            told_at: None,
            turn_began: Instant::now(),
            last_write_ended: Instant::now(),
        };
        Ok(Self {
            path: path.to_owned(),
            session: Mutex::new(session),
        })
    }

    /// Lets go of the connection between tries, so that a write that waits holds up no read.
    fn begin(&self, purpose: Purpose, deadline: Instant) -> Result<Transaction<'_>> {
        self.named(retry(deadline, || {
            let session = self.session.try_lock_until(deadline);
            Transaction::begin(session.ok_or_else(Fault::locked)?, purpose)
        }))
    }

    fn named<T>(&self, result: Result<T, impl Into<Fault>>) -> Result<T> {
        result.map_err(|fault| fault.into().in_file(&self.path))
    }
}

impl Storage for Sqlite {
    fn read(&self, owners: &[Known], deadline: Instant) -> Result<Vec<Reading>> {
        let transaction = self.begin(Purpose::Read, deadline)?;
        let mut reader = self.named(transaction.reader())?;
        let read = |known| self.named(reader.read(known));
        Ok(owners.iter().map(read).collect())
    }

    fn count(&self, owners: &[Known], deadline: Instant) -> Result<Vec<Option<usize>>> {
        let transaction = self.begin(Purpose::Read, deadline)?;
        let mut reader = self.named(transaction.reader())?;
        let count = |known| self.named(reader.count(known));
        owners.iter().map(count).collect()
    }

    fn write(&self, known: &Known, deadline: Instant, decide: Decide<'_>) -> Result<Option<Stamp>> {
        let transaction = self.begin(Purpose::Write, deadline)?;
        let stored = transaction.reader().and_then(|mut rows| rows.read(known));
        let changes = decide(self.named(stored)?)?;
        if changes.is_empty() {
            return Ok(None);
        }
        let stamp = self.named(rows::save(transaction.connection(), &known.owner, &changes))?;
        self.named(transaction.commit(deadline))?;
        Ok(Some(stamp))
    }

    fn news(&self, deadline: Instant) -> Result<News> {
        let mut transaction = self.begin(Purpose::Read, deadline)?;
        let now = self.named(pragma(transaction.connection(), "data_version"))?;
        Ok(News {
            anyone: transaction.session.told_at.replace(now) != Some(now),
            ..News::default()
        })
    }

    fn owners(&self, deadline: Instant) -> Result<Vec<String>> {
        let transaction = self.begin(Purpose::Read, deadline)?;
        self.named(rows::owners(transaction.connection()))
    }

    fn timed_out(&self) -> Error {
        Fault::locked().in_file(&self.path)
    }
}

impl<'a> Transaction<'a> {
    fn begin(mut session: MutexGuard<'a, Session>, purpose: Purpose) -> Result<Self, Fault> {
        session.file.check_in_place()?;
        if purpose == Purpose::Write && session.turn_began.elapsed() > TURN {
            thread::sleep(PAUSE.saturating_sub(session.last_write_ended.elapsed()));
            session.turn_began = Instant::now();
        }
        session.file.connection.execute_batch(match purpose {
            Purpose::Read => "BEGIN",
            Purpose::Write => "BEGIN IMMEDIATE",
        })?;
        let transaction = Self { session };
        // This takes the read lock.
        identity::check_current(transaction.connection())?;
        Ok(transaction)
    }

    fn connection(&self) -> &Connection {
        &self.session.file.connection
    }

    fn reader(&self) -> Result<rows::Reader<'_>, Fault> {
        rows::Reader::new(self.connection())
    }

    /// Returns once the change is on the disk.
    fn commit(mut self, deadline: Instant) -> Result<(), Fault> {
        // A commit that fails may have reached the file all the same, which must then be reread.
        let told_at = self.session.told_at.take();
        retry(deadline, || {
            Ok(self.connection().execute_batch("COMMIT")?)
        })?;
        self.session.file.check_in_place()?;
        fold_log(self.connection());
        self.session.told_at = told_at;
        self.session.last_write_ended = Instant::now();
        Ok(())
    }
}

impl Drop for Transaction<'_> {
    fn drop(&mut self) {
        if !self.connection().is_autocommit() {
            let _ = self.connection().execute_batch("ROLLBACK");
        }
    }
}

fn retry<T>(deadline: Instant, mut attempt: impl FnMut() -> Result<T, Fault>) -> Result<T, Fault> {
    loop {
        match attempt() {
            Err(fault) if fault.is_busy() && Instant::now() < deadline => thread::sleep(RETRY),
            result => return result,
        }
    }
}

/// This does nothing outside WAL mode. If a reader is in its way, the next write does it.
fn fold_log(connection: &Connection) {
    let _ = pragma::<i64>(connection, "wal_checkpoint(TRUNCATE)");
}

fn pragma<T: FromSql>(connection: &Connection, name: &str) -> rusqlite::Result<T> {
    connection.query_row(&format!("PRAGMA {name}"), [], |row| row.get(0))
}
