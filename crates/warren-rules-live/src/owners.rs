use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use warren_rules::Rules;

use crate::base::Base;
use crate::database::Database;
use crate::error::{Error, ErrorKind, Result};
use crate::import::{Import, ImportCounts};
use crate::limits;
use crate::storage::{DEFAULT_OWNER, Sqlite, Storage};
use crate::store::Store;
use crate::watcher::Watched;

const MAX_OWNER_BYTES: usize = 256;

/// A database that keeps a [`Store`] for each owner, all above the same config. Clones share it.
///
/// An owner is the host's own name for a user: 1 to 256 bytes without a NUL, compared exactly.
/// Recently used owners are kept in memory, and one background thread keeps them all up to date.
///
/// ```
/// use warren_rules_live::Owners;
///
/// # let path = tempfile::NamedTempFile::new()?;
/// let owners = Owners::open(&path, None)?;
/// owners.store("ada")?.add("Answer in Dutch.")?;
///
/// assert!(owners.store("ada")?.snapshot().contains("Dutch"));
/// assert!(owners.store("bob")?.snapshot().is_empty());
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Owners(Arc<Watched>);

impl Owners {
    /// Opens or creates a SQLite file, as [`Store::open`] does and with the same errors.
    pub fn open(path: impl AsRef<Path>, config: impl Into<Option<Rules>>) -> Result<Self, Error> {
        let base = Base::new(config.into())?;
        Self::new(base, Sqlite::open(path.as_ref())?)
    }

    /// Connects to PostgreSQL 13 or later, creates the tables if they are missing, and mends them
    /// after a restore or a move. Like every other call it blocks, and needs no async runtime but
    /// works inside one.
    ///
    /// `url` is `postgres://user:password@host/database`. Unless the host is loopback or a socket,
    /// `sslmode` defaults to `verify-full`: add `?sslrootcert=FILE` for a private root. `pool_size`
    /// (8) and `poll_interval` (5 seconds) are set there too.
    ///
    /// # Errors
    ///
    /// The server is [`Unavailable`](ErrorKind::Unavailable), the URL or the login is refused, a
    /// write would fail, the tables are newer than this crate, or they need a migration that this
    /// role may not make. No error has the password in it.
    #[cfg(feature = "postgres")]
    pub fn connect(url: &str, config: impl Into<Option<Rules>>) -> Result<Self, Error> {
        let base = Base::new(config.into())?;
        Self::new(base, crate::storage::Postgres::connect(url)?)
    }

    fn new(base: Base, storage: impl Storage + 'static) -> Result<Self> {
        Watched::new(Database::new(base, storage)).map(Self)
    }

    /// Keeps at most this many owners in memory, and about this many bytes of their directives and
    /// conflicts, instead of 10,000 and 256 MiB. An owner whose [`Store`] is held stays in any case.
    #[must_use]
    pub fn with_cache(self, owners: usize, bytes: usize) -> Self {
        let mut cache = self.0.cache.lock();
        (cache.max_owners, cache.max_bytes) = (owners, bytes);
        cache.trim();
        drop(cache);
        self
    }

    /// The store of `owner`, which is empty for a new one. Unless they are in memory, it blocks for
    /// one read of the database.
    ///
    /// # Errors
    ///
    /// The name is not allowed, or the owner is not in memory and cannot be read. An empty store
    /// never stands in for one that could not be read.
    pub fn store(&self, owner: &str) -> Result<Store, Error> {
        check_name(owner)?;
        // Reading the clock would be a third of the time for an owner in memory.
        let load = || self.load(owner, limits::deadline());
        self.in_memory(owner).map_or_else(load, Ok)
    }

    /// The store of `owner` if it is in memory. This does no I/O, so async code can try it first.
    pub fn cached(&self, owner: &str) -> Option<Store> {
        (owner != DEFAULT_OWNER).then(|| self.in_memory(owner))?
    }

    /// The store that [`Store::open`] gives. No name leads to it.
    pub fn default_store(&self) -> Result<Store, Error> {
        self.load(DEFAULT_OWNER, limits::deadline())
    }

    /// The owners who have directives, in order. The default owner is not among them.
    pub fn names(&self) -> Result<Vec<String>, Error> {
        self.storage().owners(limits::deadline())
    }

    /// Copies every owner's directives from `source`, as in a move from a file to PostgreSQL.
    ///
    /// Each owner is one [import](Store::import), except that the config refuses no text. So ids,
    /// order, state, dates and revisions are kept, and after an error a repeat finishes the job.
    pub fn copy_from(&self, source: &Owners) -> Result<ImportCounts, Error> {
        let mut total = ImportCounts::NONE;
        let names = source.names()?;
        for owner in names.iter().map(String::as_str).chain([DEFAULT_OWNER]) {
            let original = source.load(owner, limits::deadline())?;
            original.refresh()?;
            let copy = Import::of(original.snapshot().0.user());
            let counts = self
                .load(owner, limits::deadline())?
                .write(|draft| copy.apply_without_config(draft))?;
            total.added += counts.added;
            total.existing += counts.existing;
        }
        Ok(total)
    }

    pub(crate) fn storage(&self) -> &dyn Storage {
        &*self.0.storage
    }

    pub(crate) fn in_memory(&self, owner: &str) -> Option<Store> {
        Store::in_memory(&self.0, owner)
    }

    pub(crate) fn load(&self, owner: &str, deadline: Instant) -> Result<Store> {
        Store::load(&self.0, owner, deadline)
    }
}

pub(crate) fn check_name(owner: &str) -> Result<()> {
    if owner.is_empty() || owner.len() > MAX_OWNER_BYTES || owner.contains('\0') {
        let cause = format!("an owner's name must be 1 to {MAX_OWNER_BYTES} bytes, with no NUL");
        return Err(Error::new(ErrorKind::Owner, cause));
    }
    Ok(())
}

impl fmt::Debug for Owners {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Owners").finish_non_exhaustive()
    }
}
