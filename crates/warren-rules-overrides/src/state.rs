//! What is in force between two refreshes.

use std::collections::HashMap;
use std::sync::Arc;

use warren_rules::__private::Folder;
use warren_rules_compiler::{Bundle, Diagnostic, Plan, Selection};

use crate::accepted::AcceptedBlock;
use crate::judge::Verdict;
use crate::problem::{Error, Problem};
use crate::root;
use crate::trial::Trial;

#[derive(Default)]
pub(crate) struct State {
    /// By name, each block that is not the compiled one. `None` is for a mode that was deleted.
    pub(crate) blocks: HashMap<String, Option<Arc<AcceptedBlock>>>,
    /// The same by the identity that generated code gives.
    pub(crate) by_identity: HashMap<u64, Arc<AcceptedBlock>>,
    pub(crate) warnings: Vec<Problem>,
    errors: Arc<[Problem]>,
}

/// The text of `block`, if it reads no input.
pub(crate) fn finished_text(bundle: &Bundle, block: &Selection) -> Option<Arc<str>> {
    if bundle.tree(block).first_read().is_some() {
        return None;
    }
    Some(bundle.block(block).text.into())
}

/// What a host calls the block of `mode`.
pub(crate) fn block_name(mode: Option<&str>) -> &str {
    mode.unwrap_or(Plan::GLOBAL)
}

impl State {
    /// The state that follows this one, in the program whose root is `embedded`.
    pub(crate) fn after(&self, embedded: &Folder, trial: Trial) -> Self {
        let problems = trial.compilation.diagnostics;
        let Some(bundle) = trial.compilation.bundle.map(Arc::new) else {
            return self.with_problems(problems);
        };
        let mut next = Self::default();
        for (mode, verdict) in trial.verdicts {
            let name = block_name(mode.as_deref()).to_owned();
            match verdict {
                Verdict::Accepted { keys, files } => {
                    if let Some(selection) = root::block(&bundle, mode.as_deref()) {
                        let block = AcceptedBlock::new(&bundle, selection, keys, files);
                        next.blocks.insert(name, Some(Arc::new(block)));
                    }
                }
                Verdict::Refused => {
                    if let Some(last_good) = self.blocks.get(&name) {
                        next.blocks.insert(name, last_good.clone());
                    }
                }
                Verdict::Deleted => {
                    next.blocks.insert(name, None);
                }
            }
        }
        for (identity, mode) in embedded.blocks {
            if let Some(Some(block)) = next.blocks.get(block_name(*mode)) {
                next.by_identity.insert(*identity, block.clone());
            }
        }
        next.with_problems(problems)
    }

    /// The same blocks, with other errors and warnings.
    pub(crate) fn with_problems(&self, problems: Vec<Diagnostic>) -> Self {
        let mut errors = Vec::new();
        let mut warnings = Vec::new();
        for problem in problems {
            if problem.is_error() {
                errors.push(Problem(problem));
            } else {
                warnings.push(Problem(problem));
            }
        }
        Self {
            blocks: self.blocks.clone(),
            by_identity: self.by_identity.clone(),
            errors: errors.into(),
            warnings,
        }
    }

    pub(crate) fn outcome(&self) -> Result<(), Error> {
        if self.errors.is_empty() {
            Ok(())
        } else {
            Err(Error(self.errors.clone()))
        }
    }
}
