//! The folder and the strings that the state in force was made from, and how each change is tried.

use std::path::PathBuf;
use std::time::Duration;

use warren_rules::__private::Folder;
use warren_rules_compiler::{Diagnostic, Level, Place, Scan};

use crate::folder::OverrideFolder;
use crate::layer::Overlay;
use crate::lints::BAD_OVERRIDE;
use crate::problem::Error;
use crate::root::CompiledRoot;
use crate::scope::Scope;
use crate::state::State;
use crate::strings::{self, Strings};
use crate::trial::{Trial, is_same_mistake};

/// A change counts once two scans so far apart agree, so that a save in progress can finish.
const PAUSE: Duration = Duration::from_millis(10);
const MOST_PAUSES: usize = 10;

#[derive(Default)]
pub(crate) struct Sources {
    /// What the folder held when it could last be read. `None` if it was missing.
    scan: Option<Scan>,
    /// Why it could not be read since, if it could not.
    failure: Option<Box<Diagnostic>>,
    strings: Strings,
}

/// What stays the same from one change to the next.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub(crate) embedded: &'a Folder,
    pub(crate) root: &'a CompiledRoot,
    pub(crate) folder: &'a OverrideFolder,
}

/// What came of one scan. `None` if the folder is missing.
type ScanResult = Result<Option<Scan>, Box<Diagnostic>>;

impl Setting<'_> {
    fn scan(self) -> ScanResult {
        if self.folder.is_missing() {
            return Ok(None);
        }
        self.folder.scan(&self.root.plan).map(Some)
    }

    fn scan_until_settled(self, mut earlier: ScanResult) -> ScanResult {
        for _ in 0..MOST_PAUSES {
            std::thread::sleep(PAUSE);
            let later = self.scan();
            if later == earlier {
                return later;
            }
            earlier = later;
        }
        let problem = BAD_OVERRIDE.at(self.folder.place(""), "this folder keeps changing");
        let help = "refresh again once it is written";
        Err(Box::new(problem.with_help(help)))
    }
}

impl Sources {
    /// Whether the folder was missing when it was last looked for.
    pub(crate) fn has_no_folder(&self) -> bool {
        self.scan.is_none() && self.failure.is_none()
    }

    /// Reads the folder. If that has changed, gives the state that follows `state`.
    pub(crate) fn refresh(&mut self, setting: Setting, state: &State) -> Option<State> {
        let scan = setting.scan();
        if self.is_from(&scan) {
            return None;
        }
        let scan = setting.scan_until_settled(scan);
        if self.is_from(&scan) {
            return None;
        }
        match scan {
            Ok(scan) => {
                self.scan = scan;
                self.failure = None;
            }
            Err(failure) => self.failure = Some(failure),
        }
        Some(self.compile(setting, state))
    }

    fn is_from(&self, scan: &ScanResult) -> bool {
        match scan {
            Ok(scan) => self.failure.is_none() && *scan == self.scan,
            Err(failure) => self.failure.as_ref() == Some(failure),
        }
    }

    /// The state with `text` for the file `name`. After an error, all is as it was.
    pub(crate) fn set(
        &mut self,
        setting: Setting,
        state: &State,
        name: &str,
        text: &str,
    ) -> Result<State, Error> {
        let path = self.path_of(setting, name);
        let path = path.map_err(|problem| refusal(vec![*problem]))?;
        let earlier = self
            .strings
            .insert(path.clone(), strings::as_file(&path, text));
        let next = match self.compile_around(setting, state, &path) {
            Some(next) => Ok(next),
            None => self.compile_with_string(setting, state, &path),
        };
        if next.is_err() {
            match earlier {
                Some(earlier) => self.strings.insert(path, earlier),
                None => self.strings.remove(&path),
            };
        }
        next
    }

    /// The state without the string for the file `name`, if there is one.
    pub(crate) fn remove(&mut self, setting: Setting, state: &State, name: &str) -> Option<State> {
        let path = self.path_of(setting, name).ok()?;
        self.strings.remove(&path)?;
        if let Some(next) = self.compile_around(setting, state, &path) {
            return Some(next);
        }
        // A block that is refused now must not keep the string as its last good text.
        Some(self.compile(setting, &state.without_blocks_of(&path)))
    }

    fn path_of(&self, setting: Setting, name: &str) -> Result<String, Box<Diagnostic>> {
        strings::path_of(setting.root, &self.strings, self.scan.as_ref(), name)
    }

    /// The state that follows `state`, with all of the root compiled.
    pub(crate) fn compile(&self, setting: Setting, state: &State) -> State {
        if self.has_no_folder() && self.strings.is_empty() {
            return State::default();
        }
        state.after(setting.embedded, self.trial(setting, None))
    }

    /// The same with only the blocks around `path` compiled, if those tell that all is well.
    fn compile_around(&self, setting: Setting, state: &State, path: &str) -> Option<State> {
        if setting.folder.is_root || !setting.root.memory.has_file(path) {
            return None;
        }
        let scope = Scope::of(setting.root, state, path)?;
        let trial = self.trial(setting, Some(&scope));
        if !scope.suffices_for(&trial) || scope.frees_new_file(setting.root, &trial) {
            return None;
        }
        let next = state.after_scoped(setting.embedded, &scope, trial);
        // Some limits hold for all blocks together.
        (setting.root.share_of_limits + next.share_of_limits() < 1.0).then_some(next)
    }

    /// As [`compile`](Self::compile), unless the string at `path` would not come into force.
    fn compile_with_string(
        &self,
        setting: Setting,
        state: &State,
        path: &str,
    ) -> Result<State, Error> {
        let trial = self.trial(setting, None);
        let reasons = reasons_against(&trial, state, path);
        if reasons.is_empty() {
            Ok(state.after(setting.embedded, trial))
        } else {
            Err(refusal(reasons))
        }
    }

    fn trial(&self, setting: Setting, scope: Option<&Scope>) -> Trial {
        // These stand for a folder that is missing or was never read.
        let no_folder = OverrideFolder {
            path: PathBuf::new(),
            is_root: false,
        };
        let nothing = Scan::default();
        let (folder, scan) = match &self.scan {
            Some(scan) => (setting.folder, scan),
            None => (&no_folder, &nothing),
        };
        let overlay = Overlay {
            folder,
            scan,
            strings: &self.strings,
            has_locks: !setting.folder.is_root,
        };
        let mut trial = match scope {
            Some(scope) => Trial::within(setting.root, overlay, &scope.modes, &scope.files),
            None => Trial::new(setting.root, overlay),
        };
        if let Some(failure) = &self.failure {
            trial
                .compilation
                .diagnostics
                .insert(0, Diagnostic::clone(failure));
        }
        trial
    }
}

/// Why the string at `path` would not come into force, if `trial` followed `state`.
fn reasons_against(trial: &Trial, state: &State, path: &str) -> Vec<Diagnostic> {
    let mut reasons = trial.unused_strings.clone();
    reasons.retain(|problem| problem.place.path() == path);
    let mut errors = trial.compilation.diagnostics.clone();
    errors.retain(Diagnostic::is_error);
    // An error that the folder had before is no reason, unless it is in the string's own block.
    for error in &errors {
        let is_told = reasons.iter().any(|reason| is_same_mistake(reason, error));
        if !is_told && !state.has_error(error) {
            reasons.push(error.clone());
        }
    }
    if reasons.is_empty() && trial.holds_back(path) {
        let message = "this is part of a prompt that has an error";
        let problem = BAD_OVERRIDE.at(Place::Path(path.to_owned()), message);
        reasons = errors;
        reasons.push(problem.with_help("mend that first"));
    }
    reasons
}

/// Whatever level its lint has, each of `reasons` is an error of the call that it fails.
fn refusal(mut reasons: Vec<Diagnostic>) -> Error {
    for reason in &mut reasons {
        reason.level = Level::Error;
    }
    Error::new(reasons)
}
