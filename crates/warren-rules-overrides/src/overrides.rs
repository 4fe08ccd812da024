//! The host's handle.

use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock};
use std::time::Duration;

use warren_rules::__private as generated;
use warren_rules::{Files, Render};
use warren_rules_compiler::{Diagnostic, Place, Plan};

use crate::lints::BAD_OVERRIDE;
use crate::problem::{Error, Problem};
use crate::root::{self, Root, Saved};
use crate::snapshot::{Folder, Snapshot};
use crate::state::{self, Accepted, State};
use crate::trial::Trial;

/// A change counts once two readings so far apart agree, so that a save in progress can finish.
const PAUSE: Duration = Duration::from_millis(10);
const MOST_PAUSES: usize = 10;
const FLAGS: usize = 4096;

/// One reading of the folder. `None` if that is missing.
type Seen = Result<Option<Snapshot>, Box<Diagnostic>>;

/// The prompts of one root, with a folder laid over them. Share it among threads as it is.
pub struct Overrides {
    files: &'static generated::Folder,
    folder: Folder,
    /// Compiled when first needed, which for most users of most programs is never.
    root: OnceLock<Option<Root>>,
    /// The compiled blocks that read no input, by name.
    texts: OnceLock<HashMap<String, Arc<str>>>,
    /// What the state was made from. A refresh holds this throughout, and a render never does.
    seen: Mutex<Seen>,
    state: RwLock<Arc<State>>,
    /// By the remainder of an identity, whether such a block has ever been overridden. Any other
    /// is rendered without a lock.
    was_overridden: Box<[AtomicBool; FLAGS]>,
}

impl Overrides {
    /// Lays `folder` over a module's `FILES`. It reads nothing until [`refresh`](Self::refresh).
    pub fn new(files: Files, folder: impl Into<PathBuf>) -> Self {
        Self::with(files, folder.into(), false)
    }

    /// For development: follows the root itself, which is at `root` on the disk.
    ///
    /// Deleted files count too, nothing is locked, and links may lead anywhere, as in a build.
    pub fn follow(files: Files, root: impl Into<PathBuf>) -> Self {
        Self::with(files, root.into(), true)
    }

    fn with(files: Files, path: PathBuf, is_root: bool) -> Self {
        let files = generated::folder(files);
        Self {
            files,
            folder: Folder { path, is_root },
            root: OnceLock::new(),
            texts: OnceLock::new(),
            seen: Mutex::new(Ok(None)),
            state: RwLock::default(),
            was_overridden: Box::new([const { AtomicBool::new(false) }; FLAGS]),
        }
    }

    /// Reads the folder, and puts what has changed in force. A missing folder overrides nothing.
    ///
    /// With nothing changed it only reads the files. After a change it also waits 10 ms, for an
    /// editor to finish, and compiles the root.
    ///
    /// # Errors
    ///
    /// For as long as an override has an error. Its block keeps its last good text, at first the
    /// compiled one, and the other blocks change.
    pub fn refresh(&self) -> Result<(), Error> {
        let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        let mut now = self.read();
        if now != *seen {
            now = self.settled(now);
        }
        if now != *seen {
            self.put_in_force(self.state_for(&now));
            *seen = now;
        }
        self.state().outcome()
    }

    /// The text of `prompt`. One that is not overridden renders as compiled.
    ///
    /// # Panics
    ///
    /// If a value's `Display` fails. In a debug build, also if `prompt` is of another root, as none
    /// of these overrides could ever apply to it.
    #[inline]
    pub fn render<P: Render + ?Sized>(&self, prompt: &P) -> String {
        debug_assert!(
            prompt
                .__identity()
                .is_none_or(|identity| self.has_block(identity)),
            "this prompt is not of the root `{}`, or was built from another version of its files",
            self.files.root
        );
        match self.block_of(prompt) {
            Some(block) => block.render(&|question, answer| prompt.__lend(question, answer)),
            None => prompt.render(),
        }
    }

    /// The text of a mode whose compiled prompt reads no input, such as `tools/shell`.
    /// The global block of a rules folder is `__global__`.
    pub fn get(&self, mode: &str) -> Option<Arc<str>> {
        let compiled = self.texts().get(mode);
        match self.state().blocks.get(mode) {
            Some(block) if compiled.is_some() || self.folder.is_root => {
                block.as_ref()?.finished.clone()
            }
            _ => compiled.cloned(),
        }
    }

    /// Which wording is in force for `prompt`. It is what [`Render::fingerprint`] would give, had
    /// the program been built with the overrides.
    pub fn fingerprint<P: Render + ?Sized>(&self, prompt: &P) -> u64 {
        self.block_of(prompt)
            .map_or_else(|| prompt.fingerprint(), |it| it.fingerprint)
    }

    /// The same for a mode by its name, whether or not it reads inputs.
    pub fn fingerprint_of(&self, mode: &str) -> Option<u64> {
        if let Some(block) = self.state().blocks.get(mode) {
            return Some(block.as_ref()?.fingerprint);
        }
        let bundle = &self.root()?.bundle;
        let block = root::block(bundle, Some(mode).filter(|it| *it != Plan::GLOBAL))?;
        Some(bundle.tree(block).fingerprint())
    }

    /// The paths within the root at which the files in force differ from the compiled ones, sorted.
    pub fn overridden(&self) -> Vec<String> {
        let state = self.state();
        let files = state.blocks.values().flatten().flat_map(|it| &it.files);
        BTreeSet::from_iter(files).into_iter().cloned().collect()
    }

    /// The warnings of the last refresh, but for those that the compiled files have too.
    pub fn warnings(&self) -> Vec<Problem> {
        self.state().warnings.clone()
    }

    fn state(&self) -> Arc<State> {
        self.state
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }

    fn has_block(&self, identity: u64) -> bool {
        let blocks = self.files.blocks;
        blocks
            .binary_search_by_key(&identity, |(own, _)| *own)
            .is_ok()
    }

    #[inline]
    fn block_of<P: Render + ?Sized>(&self, prompt: &P) -> Option<Arc<Accepted>> {
        let identity = prompt.__identity()?;
        if !self.flag_of(identity).load(Acquire) {
            return None;
        }
        self.block_with(identity)
    }

    #[inline]
    fn flag_of(&self, identity: u64) -> &AtomicBool {
        &self.was_overridden[identity as usize % FLAGS]
    }

    fn block_with(&self, identity: u64) -> Option<Arc<Accepted>> {
        let state = self.state.read().unwrap_or_else(PoisonError::into_inner);
        state.by_identity.get(&identity).cloned()
    }

    fn root(&self) -> Option<&Root> {
        let compile = || {
            let saved = Saved {
                name: self.files.root,
                settings: self.files.settings,
                files: self
                    .files
                    .files
                    .iter()
                    .map(|it| (it.path(), it.source()))
                    .collect(),
                links: self.files.links,
                folders: self.files.folders,
            };
            Root::new(&saved, false)
        };
        self.root.get_or_init(compile).as_ref()
    }

    fn texts(&self) -> &HashMap<String, Arc<str>> {
        self.texts.get_or_init(|| {
            let bundles = self.root().into_iter().map(|it| &it.bundle);
            let blocks = bundles.flat_map(|bundle| bundle.sendable().map(move |it| (bundle, it)));
            let texts = blocks.filter_map(|(bundle, block)| {
                let name = state::name(block.mode.as_deref()).to_owned();
                Some((name, state::finished(bundle, block)?))
            });
            texts.collect()
        })
    }

    fn read(&self) -> Seen {
        let root = (!self.folder.is_missing()).then(|| self.root()).flatten();
        root.map(|it| self.folder.read(&it.plan)).transpose()
    }

    fn settled(&self, mut earlier: Seen) -> Seen {
        for _ in 0..MOST_PAUSES {
            std::thread::sleep(PAUSE);
            let later = self.read();
            if later == earlier {
                return later;
            }
            earlier = later;
        }
        let problem = BAD_OVERRIDE.at(
            Place::Path(self.folder.shown("")),
            "this folder keeps changing",
        );
        Err(Box::new(
            problem.with_help("refresh again once it is written"),
        ))
    }

    fn state_for(&self, seen: &Seen) -> State {
        match (seen, self.root()) {
            (Ok(Some(snapshot)), Some(root)) => self
                .state()
                .after(self.files, Trial::new(root, &self.folder, snapshot)),
            (Ok(_), _) => State::default(),
            (Err(problem), _) => self.state().with_problems(vec![(**problem).clone()]),
        }
    }

    fn put_in_force(&self, next: State) {
        for identity in next.by_identity.keys() {
            self.flag_of(*identity).store(true, Release);
        }
        let mut state = self.state.write().unwrap_or_else(PoisonError::into_inner);
        let earlier = std::mem::replace(&mut *state, Arc::new(next));
        // Freeing it takes a while, which no render should wait for.
        drop(state);
        drop(earlier);
    }
}

impl fmt::Debug for Overrides {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Overrides");
        fields
            .field("root", &self.files.root)
            .field("folder", &self.folder.path);
        fields.field("overridden", &self.overridden()).finish()
    }
}
