//! Tells a store that this release can use from every other file.

use std::path::Path;
use std::{fs, io};

use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::{Fault, pragma};
use crate::error::{Error, ErrorKind, Result};
use crate::storage::SCHEMA_VERSION;

const APPLICATION_ID: i32 = i32::from_be_bytes(*b"WRNL");

/// Refuses a foreign or newer file by its header, before SQLite has a chance to write: an ordinary
/// connection, even one that only reads, replays journals and creates `-wal` and `-shm` files.
pub(super) fn inspect(path: &Path) -> Result<(), Fault> {
    let size = match fs::metadata(path) {
        Ok(metadata) if metadata.is_file() => metadata.len(),
        Ok(_) => return Err(foreign("it is not a regular file")),
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error.into()),
        Err(_) if path.parent().is_some_and(Path::is_dir) => 0,
        Err(_) => return Err(Fault::storage("its folder does not exist")),
    };
    if size == 0 {
        return Ok(());
    }
    let header = open_header(path)?;
    match pragma(&header, "application_id") {
        Ok(APPLICATION_ID) => schema_version(&header).map(drop),
        // SQLite takes a file of one byte for an empty one.
        Ok(_) if size == 1 => Err(not_sqlite()),
        // Since it was measured, another process has rolled back a creation that was cut short.
        Ok(_) if matches!(pragma(&header, "page_count"), Ok(0)) => Ok(()),
        Ok(_) => Err(another_database()),
        Err(error) if error.sqlite_error_code() == Some(ErrorCode::NotADatabase) => {
            Err(not_sqlite())
        }
        Err(error) => Err(error.into()),
    }
}

/// Goes through SQLite because closing a `File` would drop the POSIX locks that this process's
/// other connections hold on it.
fn open_header(path: &Path) -> rusqlite::Result<Connection> {
    let bytes = path.as_os_str().as_encoded_bytes().iter();
    let escaped: String = bytes.map(|byte| format!("%{byte:02X}")).collect();
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let connection = Connection::open_with_flags(format!("file:{escaped}?immutable=1"), flags)?;
    // No lock is taken, so the file may be in mid-commit and shorter than its header says.
    connection.execute_batch("PRAGMA writable_schema = ON")?;
    Ok(connection)
}

pub(super) fn is_blank(connection: &Connection) -> rusqlite::Result<bool> {
    let blank = "SELECT application_id = 0 AND NOT EXISTS (SELECT 1 FROM sqlite_master)
                 FROM pragma_application_id";
    connection.query_row(blank, [], |row| row.get(0))
}

pub(super) fn claim(connection: &Connection) -> rusqlite::Result<()> {
    connection.execute_batch(&format!("PRAGMA application_id = {APPLICATION_ID}"))
}

/// Another program may have migrated the file, or restored a backup into it, since it was opened.
pub(super) fn check_current(connection: &Connection) -> Result<(), Fault> {
    match schema_version(connection)? {
        SCHEMA_VERSION => Ok(()),
        version => Err(Fault::storage(format_args!(
            "the file went back to schema {version} while it was open: \
             restart the program, which migrates it"
        ))),
    }
}

/// Refuses a file that this release can neither use nor migrate.
pub(super) fn schema_version(connection: &Connection) -> Result<i32, Fault> {
    if pragma::<i32>(connection, "application_id")? != APPLICATION_ID {
        return Err(another_database());
    }
    match pragma(connection, "user_version")? {
        version @ 1..=SCHEMA_VERSION => Ok(version),
        version if version > SCHEMA_VERSION => {
            let cause = format!(
                "the file is newer than this program: its schema has version {version}, \
                 not {SCHEMA_VERSION}. Upgrade the program"
            );
            Err(Fault(Error::new(ErrorKind::NewerFile, cause)))
        }
        version => Err(Fault::damaged(format_args!("schema version {version}"))),
    }
}

fn not_sqlite() -> Fault {
    foreign("it is not a SQLite database, or its header is damaged")
}

fn another_database() -> Fault {
    foreign("it is the SQLite database of another program")
}

fn foreign(why: &str) -> Fault {
    let cause = format!("not a store of directives ({why}): name another file");
    Fault(Error::new(ErrorKind::ForeignFile, cause))
}
