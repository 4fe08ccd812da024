//! The SQLite file. No other module knows rusqlite.
//!
//! It uses the rollback journal: between writes the store is one file, which can be copied, and
//! prompts are read from memory, so WAL would gain nothing.

mod identity;
mod rows;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
use rusqlite::types::FromSql;
use rusqlite::{Connection, ErrorCode, Transaction, TransactionBehavior};

use crate::directive::Directive;
use crate::error::{Error, ErrorKind, Result};

/// SQLite has no queue for its lock. So a waiter retries often, and a process that writes without
/// a break pauses after each turn for long enough to let one in.
const RETRY: Duration = Duration::from_millis(1);
const MAX_RETRIES: i32 = 10_000;
const TURN: Duration = Duration::from_millis(50);
const PAUSE: Duration = Duration::from_millis(4);

pub(crate) struct Database {
    connection: Connection,
    path: PathBuf,
    /// SQLite's `data_version` when the rows were last read. Only others' commits change it.
    read_at: Option<i64>,
    turn_began: Instant,
    last_write_ended: Instant,
}

/// A failure that does not name the file yet. It keeps rusqlite out of `Error`'s `From` impls.
struct Fault(Error);

impl Database {
    /// Opens or creates the file. One that is refused is not written to.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let connect = || {
            // To SQLite, a relative name such as `:memory:` or `file:x` is not a path.
            let path = std::path::absolute(path).map_err(Fault::storage)?;
            identity::inspect(&path)?;
            connect(&path)
        };
        Ok(Self {
            connection: connect().map_err(|fault| fault.in_file(path))?,
            path: path.to_owned(),
            read_at: None,
            turn_began: Instant::now(),
            last_write_ended: Instant::now(),
        })
    }

    /// The stored directives, unless they are as this connection last read or saved them.
    pub(crate) fn changes(&mut self) -> Result<Option<Vec<Directive>>> {
        let mut read = || {
            let transaction = self.connection.transaction()?;
            read_changes(&transaction, &mut self.read_at)
        };
        read().map_err(|fault| fault.in_file(&self.path))
    }

    /// Takes the write lock of all processes. Gives the [`changes`](Self::changes) up to then.
    pub(crate) fn begin(&mut self) -> Result<(Write<'_>, Option<Vec<Directive>>)> {
        if self.turn_began.elapsed() > TURN {
            thread::sleep(PAUSE.saturating_sub(self.last_write_ended.elapsed()));
            self.turn_began = Instant::now();
        }
        let in_file = |fault: Fault| fault.in_file(&self.path);
        let transaction = Transaction::new(&mut self.connection, TransactionBehavior::Immediate)
            .map_err(|error| in_file(error.into()))?;
        let changes = read_changes(&transaction, &mut self.read_at).map_err(in_file)?;
        let write = Write {
            transaction,
            path: &self.path,
            read_at: &mut self.read_at,
            ended: &mut self.last_write_ended,
        };
        Ok((write, changes))
    }
}

/// Holds the write lock. Dropping it changes nothing.
pub(crate) struct Write<'a> {
    transaction: Transaction<'a>,
    path: &'a Path,
    read_at: &'a mut Option<i64>,
    ended: &'a mut Instant,
}

impl Write<'_> {
    /// Returns once the change is on the disk.
    pub(crate) fn commit(self, before: &[Directive], after: &[Directive]) -> Result<()> {
        // A commit that fails may have reached the file all the same, which must then be reread.
        let read_at = self.read_at.take();
        rows::save(&self.transaction, before, after)
            .and_then(|()| self.transaction.commit())
            .map_err(|error| Fault::from(error).in_file(self.path))?;
        *self.read_at = read_at;
        *self.ended = Instant::now();
        Ok(())
    }
}

fn connect(path: &Path) -> Result<Connection, Fault> {
    let mut log = path.as_os_str().to_owned();
    log.push("-wal");
    let mut connection = Connection::open(path)?;
    // If another program left a write-ahead log, closing would fold it into a file that is refused.
    connection.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, Path::new(&log).exists())?;
    connection.busy_handler(Some(|retries| {
        thread::sleep(RETRY);
        retries < MAX_RETRIES
    }))?;
    // EXTRA also syncs the journal's removal, which is what commits.
    connection.execute_batch("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON;")?;
    // What a user deletes should not linger in the file's free space.
    connection.execute_batch("PRAGMA secure_delete = ON;")?;

    if identity::is_blank(&connection)? {
        let transaction = Transaction::new(&mut connection, TransactionBehavior::Immediate)?;
        // Another process may have won the race for the lock.
        if identity::is_blank(&transaction)? {
            identity::stamp(&transaction)?;
            transaction.execute_batch(rows::SCHEMA)?;
        }
        transaction.commit()?;
    }
    identity::check(&connection)?;
    match pragma::<String>(&connection, "integrity_check")?.as_str() {
        "ok" => Ok(connection),
        problem => Err(Fault::damaged(problem.replace('\n', " "))),
    }
}

fn read_changes(
    transaction: &Transaction<'_>,
    read_at: &mut Option<i64>,
) -> Result<Option<Vec<Directive>>, Fault> {
    let version = Some(pragma(transaction, "data_version")?);
    if version == *read_at {
        return Ok(None);
    }
    // A later release may have migrated the file since it was opened.
    identity::check(transaction)?;
    let directives = rows::load(transaction)?;
    *read_at = version;
    Ok(Some(directives))
}

fn pragma<T: FromSql>(connection: &Connection, name: &str) -> rusqlite::Result<T> {
    connection.query_row(&format!("PRAGMA {name}"), [], |row| row.get(0))
}

impl Fault {
    fn storage(cause: impl fmt::Display) -> Self {
        Self(Error::new(ErrorKind::Storage, cause.to_string()))
    }

    fn damaged(cause: impl fmt::Display) -> Self {
        let cause = format!(
            "the file is damaged ({cause}): restore a backup, or move it away and import an export"
        );
        Self(Error::new(ErrorKind::DamagedFile, cause))
    }

    fn in_file(self, path: &Path) -> Error {
        self.0.at(path.display())
    }
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            // The statements are fixed, so a missing column or a wrong type is the file's fault.
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown)
            | None => Self::damaged(error),
            Some(ErrorCode::ReadOnly) => Self::storage(
                "cannot write: the file or its folder is read-only, \
                 or the file was moved or deleted while it was open",
            ),
            Some(_) => Self::storage(error),
        }
    }
}
