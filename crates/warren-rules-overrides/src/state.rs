//! What is in force between two refreshes.

use std::collections::HashMap;
use std::sync::Arc;

use warren_rules::__private::{Context, Folder};
use warren_rules_compiler::{Bundle, Diagnostic, Plan, Selection};

use crate::problem::{Error, Problem};
use crate::root;
use crate::trial::{Trial, Verdict};
use crate::uses::Keys;
use crate::values::{Ask, LentValues};

#[derive(Default)]
pub(crate) struct State {
    /// By name, each block that is not the compiled one. `None` is for a mode that was deleted.
    pub(crate) blocks: HashMap<String, Option<Arc<Accepted>>>,
    /// The same by the identity that generated code gives.
    pub(crate) by_identity: HashMap<u64, Arc<Accepted>>,
    pub(crate) warnings: Vec<Problem>,
    errors: Arc<[Problem]>,
}

/// An accepted override.
pub(crate) struct Accepted {
    bundle: Arc<Bundle>,
    selection: Selection,
    keys: Keys,
    /// Its text, if it reads no input.
    pub(crate) finished: Option<Arc<str>>,
    pub(crate) fingerprint: u64,
    /// The paths of the folder's files that have a part in it.
    pub(crate) files: Vec<String>,
}

impl Accepted {
    fn new(bundle: &Arc<Bundle>, selection: &Selection, keys: Keys, files: Vec<String>) -> Self {
        Self {
            finished: finished(bundle, selection),
            fingerprint: bundle.tree(selection).fingerprint(),
            bundle: bundle.clone(),
            selection: selection.clone(),
            keys,
            files,
        }
    }

    pub(crate) fn render(&self, ask: Ask) -> String {
        if let Some(text) = &self.finished {
            return text.to_string();
        }
        let context = Context::new();
        let values = LentValues {
            ask,
            keys: &self.keys,
            context: &context,
        };
        let text = self.bundle.render(&self.selection, &values);
        context.assert_whole();
        text
    }
}

/// The text of `block`, if it reads no input.
pub(crate) fn finished(bundle: &Bundle, block: &Selection) -> Option<Arc<str>> {
    let is_finished = bundle.tree(block).first_read().is_none();
    is_finished.then(|| bundle.block(block).text.into())
}

/// What a host calls the block of `mode`.
pub(crate) fn name(mode: Option<&str>) -> &str {
    mode.unwrap_or(Plan::GLOBAL)
}

impl State {
    /// The state that follows this one.
    pub(crate) fn after(&self, files: &Folder, trial: Trial) -> Self {
        let problems = trial.compilation.diagnostics;
        let Some(bundle) = trial.compilation.bundle.map(Arc::new) else {
            return self.with_problems(problems);
        };
        let mut blocks = HashMap::new();
        for (mode, verdict) in trial.verdicts {
            let name = name(mode.as_deref());
            let block = match verdict {
                Verdict::Accepted(keys, files) => root::block(&bundle, mode.as_deref())
                    .map(|it| Some(Arc::new(Accepted::new(&bundle, it, keys, files)))),
                Verdict::Refused => self.blocks.get(name).cloned(),
                Verdict::Deleted => Some(None),
            };
            blocks.extend(block.map(|it| (name.to_owned(), it)));
        }
        let mut by_identity = HashMap::new();
        for (identity, mode) in files.blocks {
            if let Some(Some(block)) = blocks.get(name(*mode)) {
                by_identity.insert(*identity, block.clone());
            }
        }
        let next = Self {
            by_identity,
            blocks,
            ..Self::default()
        };
        next.with_problems(problems)
    }

    /// The same blocks.
    pub(crate) fn with_problems(&self, problems: Vec<Diagnostic>) -> Self {
        let problems = problems.into_iter().map(Problem);
        let (errors, warnings): (Vec<_>, _) = problems.partition(|it| it.0.is_error());
        Self {
            blocks: self.blocks.clone(),
            by_identity: self.by_identity.clone(),
            errors: errors.into(),
            warnings,
        }
    }

    pub(crate) fn outcome(&self) -> Result<(), Error> {
        match self.errors.is_empty() {
            true => Ok(()),
            false => Err(Error(self.errors.clone())),
        }
    }
}
