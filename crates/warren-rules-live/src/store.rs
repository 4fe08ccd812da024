use std::fmt;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use arc_swap::ArcSwap;
use warren_rules::Rules;

use crate::base::Base;
use crate::database::Database;
use crate::directive::Directive;
use crate::draft::{Addition, Draft};
use crate::error::{Error, ErrorKind, Result};
use crate::import::{Import, ImportCounts};
use crate::snapshot::{Snapshot, State};
use crate::watcher::Watcher;

/// User directives in a SQLite file, on top of the compiled ones. Clones share one store.
///
/// [`snapshot`](Self::snapshot) never blocks. A write blocks until it is on the disk, so async code
/// calls it through `spawn_blocking`. It happens whole or not at all, and shows in the next
/// snapshot. A background thread picks up other processes' writes within a second.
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
    shared: Arc<Shared>,
    _watcher: Arc<Watcher>,
}

struct Shared {
    base: Arc<Base>,
    /// Replaced only while `database` is locked, so states appear in the order of the commits.
    state: ArcSwap<State>,
    database: Mutex<Database>,
}

impl Store {
    /// Opens the file at `path`, or creates it in a folder that exists. `config` is the `Rules` of
    /// a YAML `directives!`, or `None`.
    ///
    /// # Errors
    ///
    /// Any other `Rules` is refused. So is a file that is damaged, newer than this crate or not a
    /// store, and it is left as it is.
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
        let base = Arc::new(Base::new(config.into())?);
        let shared = Arc::new(Shared {
            database: Mutex::new(Database::open(path.as_ref())?),
            state: ArcSwap::new(State::new(&base, Vec::new())),
            base,
        });
        shared.refresh()?;
        let watched = Arc::clone(&shared);
        // While the file cannot be read, the last good state stays. Writes and `refresh` say why.
        let watcher = Watcher::spawn(move || drop(watched.refresh())).map_err(|cause| {
            Error::new(
                ErrorKind::Storage,
                format!("cannot watch the file: {cause}"),
            )
        })?;
        let _watcher = Arc::new(watcher);
        Ok(Self { shared, _watcher })
    }

    /// The current block and list, with no lock, I/O or allocation. (A thread's very first read may
    /// allocate its slot in `arc-swap`.)
    ///
    /// ```
    /// # let file = tempfile::NamedTempFile::new()?;
    /// # let store = warren_rules_live::Store::open(&file, None)?;
    /// store.add("Be brief.")?;
    /// let directives = store.snapshot();
    /// let prompt = warren_rules::Prompt::new().directives(&directives);
    /// assert!(prompt.to_string().contains("Be brief."));
    /// # Ok::<_, Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.shared.state.load())
    }

    /// Adds a directive. If one has this text already, even a disabled or a config one, returns
    /// that one as it is.
    ///
    /// # Errors
    ///
    /// The text is empty, is over 4 KiB, or has hidden text or the block's tag; or the store has
    /// 1,000 user directives.
    ///
    /// ```
    /// # let file = tempfile::NamedTempFile::new()?;
    /// # let store = warren_rules_live::Store::open(&file, None)?;
    /// let first = store.add("Be brief.")?;
    /// assert_eq!(store.add("Be brief.\n")?, first);
    /// # Ok::<_, Box<dyn std::error::Error>>(())
    /// ```
    pub fn add(&self, content: &str) -> Result<Directive, Error> {
        let (Addition::New(directive) | Addition::Existing(directive)) =
            self.write(|draft| draft.add(content))?;
        Ok(directive)
    }

    /// Replaces the text of a user directive, which keeps its id, place, state and date.
    ///
    /// # Errors
    ///
    /// No user directive has the id, [`add`](Self::add) would refuse the text, or another directive
    /// has it.
    ///
    /// ```
    /// # let file = tempfile::NamedTempFile::new()?;
    /// # let store = warren_rules_live::Store::open(&file, None)?;
    /// let id = store.add("Be brief.")?.id;
    /// assert_eq!(store.edit(&id, "Be very brief.")?.content, "Be very brief.");
    /// # Ok::<_, Box<dyn std::error::Error>>(())
    /// ```
    pub fn edit(&self, id: &str, content: &str) -> Result<Directive, Error> {
        self.write(|draft| draft.update(id, Some(content), None))
    }

    /// Takes a user directive out of the block, and keeps it in the list.
    ///
    /// ```
    /// # let file = tempfile::NamedTempFile::new()?;
    /// # let store = warren_rules_live::Store::open(&file, None)?;
    /// let id = store.add("Be brief.")?.id;
    /// assert!(!store.disable(&id)?.enabled);
    /// # Ok::<_, Box<dyn std::error::Error>>(())
    /// ```
    pub fn disable(&self, id: &str) -> Result<Directive, Error> {
        self.write(|draft| draft.update(id, None, Some(false)))
    }

    /// Puts a user directive back in the block, at its old place.
    ///
    /// ```
    /// # let file = tempfile::NamedTempFile::new()?;
    /// # let store = warren_rules_live::Store::open(&file, None)?;
    /// let id = store.add("Be brief.")?.id;
    /// store.disable(&id)?;
    /// assert!(store.enable(&id)?.enabled);
    /// # Ok::<_, Box<dyn std::error::Error>>(())
    /// ```
    pub fn enable(&self, id: &str) -> Result<Directive, Error> {
        self.write(|draft| draft.update(id, None, Some(true)))
    }

    /// Deletes a user directive, and returns it.
    ///
    /// ```
    /// # let file = tempfile::NamedTempFile::new()?;
    /// # let store = warren_rules_live::Store::open(&file, None)?;
    /// let id = store.add("Be brief.")?.id;
    /// store.delete(&id)?;
    /// assert!(store.snapshot().directives().is_empty());
    /// # Ok::<_, Box<dyn std::error::Error>>(())
    /// ```
    pub fn delete(&self, id: &str) -> Result<Directive, Error> {
        self.write(|draft| draft.delete(id))
    }

    /// [All directives](Snapshot::directives) as a JSON array, for [`import`](Self::import).
    ///
    /// ```
    /// # let file = tempfile::NamedTempFile::new()?;
    /// # let store = warren_rules_live::Store::open(&file, None)?;
    /// store.add("Be brief.")?;
    /// assert!(store.export().contains(r#""content":"Be brief.""#));
    /// # Ok::<_, Box<dyn std::error::Error>>(())
    /// ```
    pub fn export(&self) -> String {
        serde_json::to_string(self.snapshot().directives())
            .expect("strings and booleans always serialize")
    }

    /// Adds the user directives of an export, with their order, state and dates.
    ///
    /// It never changes a directive that is there. Config entries and texts that the store has are
    /// passed over, so a repeat changes nothing. An entry whose id is taken gets a new one.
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
    /// serves as a health check, since snapshots go on working when the file does not.
    ///
    /// ```
    /// # let file = tempfile::NamedTempFile::new()?;
    /// # let store = warren_rules_live::Store::open(&file, None)?;
    /// warren_rules_live::Store::open(&file, None)?.add("Be brief.")?;
    /// store.refresh()?;
    /// assert!(store.snapshot().contains("Be brief."));
    /// # Ok::<_, Box<dyn std::error::Error>>(())
    /// ```
    pub fn refresh(&self) -> Result<(), Error> {
        self.shared.refresh()
    }

    /// Tells what `change` would give, and stores nothing.
    pub(crate) fn rehearse<T>(
        &self,
        change: impl FnOnce(&mut Draft<'_>) -> Result<T>,
    ) -> Result<T> {
        self.refresh()?;
        change(&mut self.shared.state.load().draft())
    }

    /// Runs `change` on the file's present contents, with every other writer locked out.
    pub(crate) fn write<T>(&self, change: impl FnOnce(&mut Draft<'_>) -> Result<T>) -> Result<T> {
        let mut database = self.shared.lock();
        let (write, changes) = database.begin()?;
        if let Some(user) = changes {
            self.shared.publish(user);
        }
        let state = self.shared.state.load_full();
        let mut draft = state.draft();
        let result = change(&mut draft)?;
        if draft.user != state.user() {
            write.commit(state.user(), &draft.user)?;
            self.shared.publish(draft.user);
        }
        Ok(result)
    }
}

impl Shared {
    fn refresh(&self) -> Result<()> {
        let mut database = self.lock();
        if let Some(user) = database.changes()? {
            self.publish(user);
        }
        Ok(())
    }

    fn publish(&self, user: Vec<Directive>) {
        self.state.store(State::new(&self.base, user));
    }

    fn lock(&self) -> MutexGuard<'_, Database> {
        // A panic rolls its transaction back, so the connection is still sound.
        self.database.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Store").finish_non_exhaustive()
    }
}
