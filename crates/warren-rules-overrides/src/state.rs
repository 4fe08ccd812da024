//! What is in force between two refreshes.

use std::collections::HashMap;
use std::sync::Arc;

use warren_rules_compiler::{Bundle, Diagnostic, Plan, Selection};

use crate::problem::{Error, Problem};
use crate::readings::Readings;
use crate::root::{self, Root};
use crate::trial::{Trial, Verdict};
use crate::values::{Borrowed, Lender};

#[derive(Default)]
pub(crate) struct State {
    /// By name, each block that is not the compiled one. `None` is for a mode that was deleted.
    pub(crate) blocks: HashMap<String, Option<Arc<Accepted>>>,
    /// The same by the position that generated code gives.
    pub(crate) by_position: Vec<Option<Arc<Accepted>>>,
    pub(crate) warnings: Vec<Problem>,
    errors: Arc<[Problem]>,
}

/// An accepted override.
pub(crate) struct Accepted {
    bundle: Arc<Bundle>,
    selection: Selection,
    readings: Readings,
    /// Its text, if it reads no input.
    pub(crate) finished: Option<Arc<str>>,
    pub(crate) fingerprint: u64,
    /// The paths of the folder's files that have a part in it.
    pub(crate) files: Vec<String>,
}

impl Accepted {
    fn new(
        bundle: &Arc<Bundle>,
        selection: &Selection,
        readings: Readings,
        files: Vec<String>,
    ) -> Self {
        Self {
            finished: finished(bundle, selection),
            fingerprint: bundle.tree(selection).fingerprint(),
            bundle: bundle.clone(),
            selection: selection.clone(),
            readings,
            files,
        }
    }

    pub(crate) fn render(&self, lender: Lender) -> String {
        match &self.finished {
            Some(text) => text.to_string(),
            None => self
                .bundle
                .render(&self.selection, &mut Borrowed::new(lender, &self.readings)),
        }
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
    pub(crate) fn after(&self, root: &Root, trial: Trial) -> Self {
        let problems = trial.compilation.diagnostics;
        let Some(bundle) = trial.compilation.bundle.map(Arc::new) else {
            return self.with_problems(problems);
        };
        let mut blocks = HashMap::new();
        for (mode, verdict) in trial.verdicts {
            let name = name(mode.as_deref());
            let block = match verdict {
                Verdict::Accepted(readings, files) => root::block(&bundle, mode.as_deref())
                    .map(|it| Some(Arc::new(Accepted::new(&bundle, it, readings, files)))),
                Verdict::Refused => self.blocks.get(name).cloned(),
                Verdict::Deleted => Some(None),
            };
            blocks.extend(block.map(|it| (name.to_owned(), it)));
        }
        let numbered = root
            .bundle
            .selections()
            .skip((!root.bundle.modes.is_empty()).into());
        let by_position = numbered.map(|it| blocks.get(name(it.mode.as_deref()))?.clone());
        let next = Self {
            by_position: by_position.collect(),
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
            by_position: self.by_position.clone(),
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
