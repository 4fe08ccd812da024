//! Opens the file, and notices when its path no longer leads to it.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
use rusqlite::{Connection, TransactionBehavior};

use super::{Fault, identity, migration, pragma, schema};
use crate::storage::SCHEMA_VERSION;

pub(super) struct OpenFile {
    pub(super) connection: Connection,
    path: PathBuf,
    id: FileId,
}

impl OpenFile {
    pub(super) fn new(path: &Path) -> Result<Self, Fault> {
        // To SQLite, a relative name such as `:memory:` or `file:x` is not a path.
        let path = std::path::absolute(path)?;
        identity::inspect(&path)?;
        #[cfg(unix)]
        create_for_owner_only(&path)?;
        Ok(Self {
            connection: connect(&path)?,
            id: file_id(&path)?,
            path,
        })
    }

    /// SQLite goes on reading a deleted file, and in WAL mode writing it.
    pub(super) fn check_in_place(&self) -> Result<(), Fault> {
        let fate = match file_id(&self.path) {
            Ok(id) if id == self.id => return Ok(()),
            Ok(_) => "replaced",
            Err(error) if error.kind() == io::ErrorKind::NotFound => "moved or deleted",
            Err(error) => return Err(error.into()),
        };
        Err(Fault::storage(format_args!(
            "the file was {fate} while it was open, so no change can be saved: \
             export the directives, and restart the program"
        )))
    }
}

/// SQLite would let every user read a new file. It gives the journal, the write-ahead log and the
/// shared memory the mode of the file.
#[cfg(unix)]
fn create_for_owner_only(path: &Path) -> io::Result<()> {
    use std::os::unix::fs::OpenOptionsExt;

    // Closing the file would drop any POSIX lock that another thread had taken on it meanwhile.
    static CREATING: parking_lot::Mutex<()> = parking_lot::Mutex::new(());
    let _turn = CREATING.lock();
    if !path.try_exists()? {
        // `create_new` would refuse a symbolic link to a file that is yet to be made.
        let mut options = std::fs::OpenOptions::new();
        options.append(true).create(true).mode(0o600).open(path)?;
    }
    Ok(())
}

fn connect(path: &Path) -> Result<Connection, Fault> {
    let mut log = path.as_os_str().to_owned();
    log.push("-wal");
    let mut connection = Connection::open(path)?;
    // If another program left a write-ahead log, closing would fold it into a file that is refused.
    connection.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, Path::new(&log).exists())?;
    // Callers wait for locks themselves, each until its own deadline.
    connection.busy_timeout(Duration::ZERO)?;
    // EXTRA also syncs the journal's removal, which is what commits.
    connection.execute_batch("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON;")?;
    // What a user deletes should not linger in the file's free space.
    connection.execute_batch("PRAGMA secure_delete = ON;")?;

    if identity::is_blank(&connection)? {
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Exclusive)?;
        // Another process may have won the race for the lock.
        if identity::is_blank(&transaction)? {
            identity::claim(&transaction)?;
            schema::create(&transaction)?;
        }
        transaction.commit()?;
    }
    let version = identity::schema_version(&connection)?;
    let integrity: String = pragma(&connection, "integrity_check")?;
    if integrity != "ok" {
        return Err(Fault::damaged(integrity.replace('\n', " ")));
    }
    if version < SCHEMA_VERSION {
        migration::run(&mut connection)?;
    }
    Ok(connection)
}

/// Taken without opening the file, since closing it would drop SQLite's POSIX locks.
type FileId = Option<(u64, u64)>;

#[cfg(unix)]
fn file_id(path: &Path) -> io::Result<FileId> {
    use std::os::unix::fs::MetadataExt;
    path.metadata().map(|file| Some((file.dev(), file.ino())))
}

/// Windows lets nobody delete or replace a file that SQLite has open.
#[cfg(not(unix))]
fn file_id(path: &Path) -> io::Result<FileId> {
    path.metadata().map(|_| None)
}
