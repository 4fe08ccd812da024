use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use warren_rules::Rules;

use crate::base::Base;
use crate::cache::CachedOwner;
use crate::database::Database;
use crate::directive::Directive;
use crate::draft::Draft;
use crate::error::{Error, Result};
use crate::import::{Import, ImportCounts};
use crate::snapshot::Snapshot;
use crate::storage::{DEFAULT_OWNER, Sqlite, Storage};
use crate::watcher::Watched;
use crate::{content, limits};

/// One owner's directives, on top of the compiled ones. Clones share one store, and none leads to
/// another owner's.
///
/// [`snapshot`](Self::snapshot) never blocks. A write blocks until it is on the disk, and waits for
/// at most 10 seconds from its call, so async code calls it through `spawn_blocking`. It happens
/// whole or not at all, and shows in the next snapshot. A background thread picks up other
/// processes' writes within a second.
///
/// ```
/// use warren_rules_live::Store;
///
/// # let path = tempfile::NamedTempFile::new()?;
/// Store::open(&path, None)?.add("Answer in Dutch.")?;
///
/// let restarted = Store::open(&path, None)?;
/// assert!(restarted.snapshot().contains("Answer in Dutch."));
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Store {
    cached: Arc<CachedOwner>,
    database: Arc<Watched>,
}

impl Store {
    /// Opens the SQLite file at `path`, or creates it in a folder that exists. On Unix, only its
    /// owner may read a new file. `config` is the `Rules` of a YAML `directives!`, or `None`. For
    /// many users, see [`Owners`](crate::Owners).
    ///
    /// # Errors
    ///
    /// Any other `Rules` is refused. So is a file that is damaged, newer than this crate or not a
    /// store, and it is left as it is. A file of schema 1 is migrated, and is refused if it cannot
    /// be written.
    ///
    /// ```
    /// use warren_rules::{Rules, directives};
    /// use warren_rules_live::Store;
    ///
    /// static CONFIG: Rules = directives!("config.yaml");
    ///
    /// # let path = tempfile::NamedTempFile::new()?;
    /// let store = Store::open(&path, CONFIG)?;
    /// assert_eq!(store.snapshot().block(), CONFIG.global());
    /// # Ok::<_, Box<dyn std::error::Error>>(())
    /// ```
    pub fn open(path: impl AsRef<Path>, config: impl Into<Option<Rules>>) -> Result<Self, Error> {
        let database = Database::new(Base::new(config.into())?, Sqlite::open(path.as_ref())?);
        Self::load(&Watched::new(database)?, DEFAULT_OWNER, limits::deadline())
    }

    pub(crate) fn load(database: &Arc<Watched>, owner: &str, deadline: Instant) -> Result<Self> {
        Ok(Self {
            cached: database.load(owner, deadline)?,
            database: Arc::clone(database),
        })
    }

    pub(crate) fn in_memory(database: &Arc<Watched>, owner: &str) -> Option<Self> {
        Some(Self {
            cached: database.in_memory(owner)?,
            database: Arc::clone(database),
        })
    }

    /// The current block and list, with no lock, I/O or allocation. (A thread's very first read may
    /// allocate its slot in `arc-swap`.)
    #[inline]
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.cached.state.load())
    }

    /// Adds a directive. If one has this text already, even a config one, returns that one. If that
    /// one is disabled, it is [enabled](Self::enable) first.
    ///
    /// # Errors
    ///
    /// The text is empty, is over 4 KiB, or has hidden text, an API key or the block's tag; or the
    /// text is new and the store has 1,000 user directives.
    pub fn add(&self, content: &str) -> Result<Directive, Error> {
        let addition = self.write(|draft| draft.add(content))?;
        Ok(addition.into_directive())
    }

    /// Replaces the text of a user directive, which keeps its id, place, state and date.
    ///
    /// # Errors
    ///
    /// No user directive has the id, [`add`](Self::add) would refuse the text, or another directive
    /// has it.
    pub fn edit(&self, id: &str, content: &str) -> Result<Directive, Error> {
        self.write(|draft| draft.update(id, Some(content), None))
    }

    /// Takes a user directive out of the block, and keeps it in the list.
    pub fn disable(&self, id: &str) -> Result<Directive, Error> {
        self.write(|draft| draft.update(id, None, Some(false)))
    }

    /// Puts a user directive back in the block, at its old place.
    pub fn enable(&self, id: &str) -> Result<Directive, Error> {
        self.write(|draft| draft.update(id, None, Some(true)))
    }

    /// Deletes a user directive, and returns it.
    pub fn delete(&self, id: &str) -> Result<Directive, Error> {
        self.write(|draft| draft.delete(id))
    }

    /// [Edits](Self::edit) a directive only if it still has this [revision](Directive::revision).
    ///
    /// # Errors
    ///
    /// Otherwise nothing changes, and the error is [`Stale`](crate::ErrorKind::Stale).
    ///
    /// ```
    /// # let file = tempfile::NamedTempFile::new()?;
    /// # let store = warren_rules_live::Store::open(&file, None)?;
    /// let shown = store.add("Be brief.")?;
    /// store.edit(&shown.id, "Be kind.")?; // In another tab.
    ///
    /// let error = store.edit_if(&shown.id, &shown.revision, "Be very brief.").unwrap_err();
    /// assert_eq!(error.directive().unwrap().content, "Be kind.");
    /// # Ok::<_, Box<dyn std::error::Error>>(())
    /// ```
    pub fn edit_if(&self, id: &str, revision: &str, content: &str) -> Result<Directive, Error> {
        self.write_if(id, revision, |draft| draft.update(id, Some(content), None))
    }

    /// [Disables](Self::disable) a directive, on the condition of [`edit_if`](Self::edit_if).
    pub fn disable_if(&self, id: &str, revision: &str) -> Result<Directive, Error> {
        self.write_if(id, revision, |draft| draft.update(id, None, Some(false)))
    }

    /// [Enables](Self::enable) a directive, on the condition of [`edit_if`](Self::edit_if).
    pub fn enable_if(&self, id: &str, revision: &str) -> Result<Directive, Error> {
        self.write_if(id, revision, |draft| draft.update(id, None, Some(true)))
    }

    /// [Deletes](Self::delete) a directive, on the condition of [`edit_if`](Self::edit_if).
    pub fn delete_if(&self, id: &str, revision: &str) -> Result<Directive, Error> {
        self.write_if(id, revision, |draft| draft.delete(id))
    }

    /// Undoes a delete: the directive gets its id, state and date back, and the place that it has
    /// in `before`. A repeat changes nothing.
    ///
    /// # Errors
    ///
    /// Its text has been added again, or [`import`](Self::import) would refuse it.
    ///
    /// ```
    /// # let file = tempfile::NamedTempFile::new()?;
    /// # let store = warren_rules_live::Store::open(&file, None)?;
    /// # let id = store.add("Be brief.")?.id;
    /// let before = store.snapshot();
    /// let deleted = store.delete(&id)?;
    /// store.restore(&deleted, &before)?;
    /// assert_eq!(store.snapshot().directives(), before.directives());
    /// # Ok::<_, Box<dyn std::error::Error>>(())
    /// ```
    pub fn restore(&self, deleted: &Directive, before: &Snapshot) -> Result<Directive, Error> {
        // Its fields are public, so it is checked as an import is.
        let (id, content) = (deleted.id.clone(), content::clean(&deleted.content)?);
        let date = deleted.created_at.clone().unwrap_or_default();
        let deleted = Directive::stored(id, content, deleted.enabled, date, deleted.changes)
            .map_err(Error::malformed)?;
        let order: Vec<_> = before.directives().iter().map(|it| &*it.id).collect();
        self.write(|draft| draft.restore(&deleted, &order))
    }

    /// Deletes all that this owner stored, so that not even their name stays in the database.
    pub fn erase(&self) -> Result<(), Error> {
        self.write(|draft| {
            draft.user.clear();
            Ok(())
        })
    }

    /// [All directives](Snapshot::directives) as a JSON array, for [`import`](Self::import).
    pub fn export(&self) -> String {
        serde_json::to_string(self.snapshot().directives())
            .expect("strings and booleans always serialize")
    }

    /// Adds the user directives of an export, with their order, state and dates.
    ///
    /// It never changes a directive that is there. Config entries and texts that the store has are
    /// passed over, so a repeat changes nothing. An entry whose id is taken gets a new one. Unlike
    /// [`add`](Self::add), it takes a text with an API key.
    ///
    /// # Errors
    ///
    /// If one entry is refused, none is added, and the error gives its number.
    ///
    /// ```
    /// # let file = tempfile::NamedTempFile::new()?;
    /// # let store = warren_rules_live::Store::open(&file, None)?;
    /// let counts = store.import(r#"[{
    ///     "id": "dir_1", "content": "Be brief.", "source": "user",
    ///     "enabled": true, "created_at": "2025-03-01T09:30:00Z"
    /// }]"#)?;
    /// assert_eq!(counts.added, 1);
    /// # Ok::<_, Box<dyn std::error::Error>>(())
    /// ```
    pub fn import(&self, export: impl AsRef<[u8]>) -> Result<ImportCounts, Error> {
        let import = Import::parse(export.as_ref())?;
        self.write(|draft| import.apply(draft))
    }

    /// Picks up other processes' writes now, without waiting for the background thread. It also
    /// serves as a health check, since snapshots go on working when the database does not:
    /// it fails once the file is deleted or replaced, or the server is down.
    pub fn refresh(&self) -> Result<(), Error> {
        self.refresh_by(limits::deadline())
    }

    pub(crate) fn refresh_by(&self, deadline: Instant) -> Result<()> {
        self.cached.refresh(self.storage(), deadline)
    }

    pub(crate) fn storage(&self) -> &dyn Storage {
        &*self.database.storage
    }

    #[cfg(feature = "axum08")]
    pub(crate) fn owner(&self) -> &Arc<str> {
        &self.cached.owner
    }

    /// Tells what `change` would give, and stores nothing.
    pub(crate) fn rehearse<T>(
        &self,
        deadline: Instant,
        change: impl Fn(&mut Draft<'_>) -> Result<T>,
    ) -> Result<T> {
        self.refresh_by(deadline)?;
        change(&mut self.cached.state.load().draft())
    }

    /// Runs `change` on the database's present contents, with every other writer locked out.
    pub(crate) fn write<T>(&self, change: impl Fn(&mut Draft<'_>) -> Result<T>) -> Result<T> {
        self.write_by(limits::deadline(), change)
    }

    pub(crate) fn write_by<T>(
        &self,
        deadline: Instant,
        change: impl Fn(&mut Draft<'_>) -> Result<T>,
    ) -> Result<T> {
        self.cached.write(self.storage(), deadline, change)
    }

    fn write_if(
        &self,
        id: &str,
        revision: &str,
        change: impl Fn(&mut Draft<'_>) -> Result<Directive>,
    ) -> Result<Directive> {
        self.write(|draft| change(draft.expect(id, revision)?))
    }
}

impl fmt::Debug for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Store").finish_non_exhaustive()
    }
}
