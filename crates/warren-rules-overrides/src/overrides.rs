//! The host's handle.

use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, RwLock};

use warren_rules::__private as generated;
use warren_rules::{Files, Part, Render};
use warren_rules_compiler::{Place, Plan};

use crate::explainer::{CompiledBlocks, Explainer};
use crate::explanation::Explanation;
use crate::folder::OverrideFolder;
use crate::host::InForce;
use crate::lints::BAD_OVERRIDE;
use crate::problem::{Error, Problem};
use crate::root::{self, CompiledRoot, SavedRoot};
use crate::sources::{Setting, Sources};
use crate::state::State;

const FLAG_COUNT: usize = 4096;

/// The prompts of one root, with a folder and strings laid over them. Share it among threads as it is.
pub struct Overrides {
    /// The program's own copy of the root.
    embedded: &'static generated::Folder,
    folder: OverrideFolder,
    /// Compiled when first needed, which for most users of most programs is never.
    root: OnceLock<Option<CompiledRoot>>,
    /// The compiled blocks that read no input, by name.
    texts: OnceLock<HashMap<&'static str, Arc<str>>>,
    compiled_blocks: OnceLock<CompiledBlocks>,
    /// What the state was made from. A change holds this throughout, and a render never does.
    sources: Mutex<Sources>,
    state: RwLock<Arc<State>>,
    /// By the remainder of an identity, whether such a block has ever been overridden. Any other
    /// is rendered without a lock.
    was_overridden: Box<[AtomicBool; FLAG_COUNT]>,
}

impl Overrides {
    /// Lays `folder` over a module's `FILES`. It reads nothing until [`refresh`](Self::refresh).
    pub fn new(files: Files, folder: impl Into<PathBuf>) -> Self {
        Self::with(files, folder.into(), false)
    }

    /// For a host whose overrides all come as strings, through [`set`](Self::set). It never reads the disk.
    pub fn without_folder(files: Files) -> Self {
        Self::with(files, PathBuf::new(), false)
    }

    /// For development: follows the root itself, which is at `root` on the disk.
    ///
    /// Deleted files count too, nothing is locked, and links may lead anywhere, as in a build.
    pub fn follow(files: Files, root: impl Into<PathBuf>) -> Self {
        Self::with(files, root.into(), true)
    }

    fn with(files: Files, path: PathBuf, is_root: bool) -> Self {
        Self {
            embedded: generated::folder(files),
            folder: OverrideFolder { path, is_root },
            root: OnceLock::new(),
            texts: OnceLock::new(),
            compiled_blocks: OnceLock::new(),
            sources: Mutex::default(),
            state: RwLock::default(),
            was_overridden: Box::new([const { AtomicBool::new(false) }; FLAG_COUNT]),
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
        let mut sources = self.sources();
        let is_as_before = sources.has_no_folder() && self.folder.is_missing();
        if !is_as_before && let Some(next) = sources.refresh(self.setting()?, &self.state()) {
            self.put_in_force(next);
        }
        self.state().outcome()
    }

    /// Puts `text` in force for the file at `path`, such as `tools/shell.md` or just `tools/shell`.
    ///
    /// It is checked as a file in the folder is, and outranks that. It stays until it is removed or
    /// set again. An empty text sends nothing, and `{{ super() }}` stands for the compiled file.
    ///
    /// # Errors
    ///
    /// If `text` has an error, or `path` is locked or replaces and joins nothing. Then nothing
    /// changes. A new file under `__shared__/` is taken, for a later string to include.
    pub fn set(&self, path: &str, text: impl AsRef<str>) -> Result<(), Error> {
        let text = text.as_ref();
        let mut sources = self.sources();
        let next = sources.set(self.setting()?, &self.state(), path, text)?;
        self.put_in_force(next);
        Ok(())
    }

    /// Takes back the string for `path`, and says whether there was one.
    ///
    /// A prompt whose override still includes that file goes back to its compiled text, and
    /// [`refresh`](Self::refresh) tells why.
    pub fn remove(&self, path: &str) -> bool {
        let mut sources = self.sources();
        if let Ok(setting) = self.setting()
            && let Some(next) = sources.remove(setting, &self.state(), path)
        {
            self.put_in_force(next);
            return true;
        }
        false
    }

    /// The text of `prompt`, and of the prompts that it prints. One that is not overridden renders
    /// as compiled.
    ///
    /// # Panics
    ///
    /// If a value's `Display` fails. In a debug build, also if `prompt` is of another root, as none
    /// of these overrides could ever apply to it.
    #[inline]
    pub fn render<P: Render + ?Sized>(&self, prompt: &P) -> String {
        self.assert_own(prompt);
        match self.state_reaching(prompt) {
            Some(state) => InForce::new(&state).marked(&prompt).text,
            None => prompt.render(),
        }
    }

    /// The same, cut at its cache boundaries, as by [`Render::render_parts`].
    ///
    /// If an override puts a nested prompt that reads a volatile input before a boundary, the
    /// prompt is not cut there, so a stable part still never changes.
    ///
    /// # Panics
    ///
    /// As [`render`](Self::render) does.
    pub fn render_parts<P: Render + ?Sized>(&self, prompt: &P) -> Vec<Part> {
        self.assert_own(prompt);
        match self.state_reaching(prompt) {
            Some(state) => generated::parts(InForce::new(&state).marked(&prompt)),
            None => prompt.render_parts(),
        }
    }

    /// What [`render`](Self::render) gives, with the file and line, or the input, of each byte.
    ///
    /// It works whether or not `prompt` is overridden. The first call compiles the root.
    ///
    /// # Panics
    ///
    /// As `render` does.
    pub fn explain<P: Render + ?Sized>(&self, prompt: &P) -> Explanation {
        self.assert_own(prompt);
        let compiled = self.root().map(|root| {
            self.compiled_blocks
                .get_or_init(|| CompiledBlocks::new(root, self.embedded))
        });
        let state = &self.state();
        Explainer { state, compiled }.explain(&prompt)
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
        match self.state_reaching(prompt) {
            Some(state) => InForce::new(&state).fingerprint(&prompt),
            None => prompt.fingerprint(),
        }
    }

    /// The same for a mode by its name, whether or not it reads inputs.
    pub fn fingerprint_of(&self, mode: &str) -> Option<u64> {
        if let Some(block) = self.state().blocks.get(mode) {
            return Some(block.as_ref()?.fingerprint);
        }
        let bundle = &self.root()?.bundle;
        let block = if mode == Plan::GLOBAL {
            &bundle.global
        } else {
            root::block(bundle, Some(mode))?
        };
        Some(bundle.tree(block).fingerprint())
    }

    /// The paths within the root at which the files in force differ from the compiled ones, sorted.
    pub fn overridden(&self) -> Vec<String> {
        let mut paths = BTreeSet::new();
        for block in self.state().blocks.values().flatten() {
            paths.extend(block.files.changed.iter().cloned());
        }
        paths.into_iter().collect()
    }

    /// The warnings of the overrides, but for those that the compiled files have too.
    ///
    /// The first call after a [`set`](Self::set) may compile the root, as `set` compiles only the
    /// prompts that it changes.
    pub fn warnings(&self) -> Vec<Problem> {
        let state = self.state();
        if !state.is_scoped {
            return state.warnings.clone();
        }
        let sources = self.sources();
        if let Ok(setting) = self.setting() {
            self.put_in_force(sources.compile(setting, &self.state()));
        }
        self.state().warnings.clone()
    }

    fn state(&self) -> Arc<State> {
        let state = self.state.read().unwrap_or_else(PoisonError::into_inner);
        state.clone()
    }

    #[inline]
    fn assert_own<P: Render + ?Sized>(&self, prompt: &P) {
        debug_assert!(
            prompt
                .__facts()
                .is_none_or(|facts| self.embedded.has_block(facts.identity)),
            "this prompt is not of the root `{}`, or was built from another version of its files",
            self.embedded.root
        );
    }

    /// The state in force, if that may have an override for `prompt` or for one that it prints.
    #[inline]
    fn state_reaching<P: Render + ?Sized>(&self, prompt: &P) -> Option<Arc<State>> {
        let facts = prompt.__facts()?;
        if !facts.nests && !self.flag_of(facts.identity).load(Acquire) {
            return None;
        }
        let state = self.state();
        if state.by_identity.is_empty() {
            return None;
        }
        Some(state)
    }

    #[inline]
    fn flag_of(&self, identity: u64) -> &AtomicBool {
        &self.was_overridden[identity as usize % FLAG_COUNT]
    }

    fn root(&self) -> Option<&CompiledRoot> {
        let root = self.root.get_or_init(|| {
            let files = self.embedded.files.iter();
            let saved = SavedRoot {
                name: self.embedded.root,
                settings: self.embedded.settings,
                files: files.map(|file| (file.path(), file.source())).collect(),
                links: self.embedded.links,
                folders: self.embedded.folders,
            };
            CompiledRoot::new(&saved, false)
        });
        root.as_ref()
    }

    fn texts(&self) -> &HashMap<&'static str, Arc<str>> {
        self.texts.get_or_init(|| {
            let texts = self.embedded.texts.iter();
            texts.map(|&(name, text)| (name, Arc::from(text))).collect()
        })
    }

    fn setting(&self) -> Result<Setting<'_>, Error> {
        let Some(root) = self.root() else {
            let place = Place::Path(self.embedded.root.to_owned());
            let problem =
                BAD_OVERRIDE.at(place, "the program's copy of this root does not compile");
            return Err(Error::new(vec![
                problem.with_help("build the program again"),
            ]));
        };
        Ok(Setting {
            embedded: self.embedded,
            root,
            folder: &self.folder,
        })
    }

    fn sources(&self) -> MutexGuard<'_, Sources> {
        self.sources.lock().unwrap_or_else(PoisonError::into_inner)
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
        formatter
            .debug_struct("Overrides")
            .field("root", &self.embedded.root)
            .field("folder", &self.folder.path)
            .field("overridden", &self.overridden())
            .finish()
    }
}
