//! What is in force between two changes.

use std::collections::HashMap;
use std::sync::Arc;

use warren_rules::__private::Folder;
use warren_rules_compiler::{Diagnostic, Plan};

use crate::accepted::AcceptedBlock;
use crate::judge::Verdict;
use crate::legend::Legend;
use crate::problem::{Error, Problem};
use crate::root;
use crate::scope::Scope;
use crate::trial::Trial;

/// By name, each block that is not the compiled one. `None` is for a mode that was deleted.
type Blocks = HashMap<String, Option<Arc<AcceptedBlock>>>;

#[derive(Default)]
pub(crate) struct State {
    pub(crate) blocks: Blocks,
    /// The same by the identity that generated code gives.
    pub(crate) by_identity: HashMap<u64, Arc<AcceptedBlock>>,
    pub(crate) warnings: Vec<Problem>,
    /// Whether only some blocks were compiled, so that the warnings are not known.
    pub(crate) is_scoped: bool,
    errors: Arc<[Problem]>,
}

/// What a host calls the block of `mode`.
pub(crate) fn block_name(mode: Option<&str>) -> &str {
    mode.unwrap_or(Plan::GLOBAL)
}

impl State {
    /// The state that follows this one, in the program whose root is `embedded`.
    pub(crate) fn after(&self, embedded: &Folder, mut trial: Trial) -> Self {
        let mut errors = Vec::new();
        let mut warnings = Vec::new();
        for problem in std::mem::take(&mut trial.compilation.diagnostics) {
            if problem.is_error() {
                errors.push(Problem(problem));
            } else {
                warnings.push(Problem(problem));
            }
        }
        let mut blocks = Blocks::new();
        if trial.compilation.bundle.is_none() {
            blocks = self.blocks.clone();
        }
        self.add_verdicts(trial, &mut blocks);
        Self {
            errors: errors.into(),
            warnings,
            ..Self::of(embedded, blocks)
        }
    }

    /// The same after a `trial` of only the blocks of `scope`, which found no error.
    pub(crate) fn after_scoped(&self, embedded: &Folder, scope: &Scope, trial: Trial) -> Self {
        let mut blocks = self.blocks.clone();
        for mode in &scope.modes {
            blocks.remove(block_name(mode.as_deref()));
        }
        self.add_verdicts(trial, &mut blocks);
        Self {
            is_scoped: true,
            ..Self::of(embedded, blocks)
        }
    }

    /// This one's blocks, but for those in which the file at `path` has a part. It is only fit to
    /// be followed.
    pub(crate) fn without_blocks_of(&self, path: &str) -> Self {
        let mut blocks = self.blocks.clone();
        blocks.retain(|_, block| {
            block
                .as_ref()
                .is_none_or(|block| !block.files.all.contains(path))
        });
        Self {
            blocks,
            ..Self::default()
        }
    }

    fn of(embedded: &Folder, blocks: Blocks) -> Self {
        let mut by_identity = HashMap::new();
        for (identity, mode) in embedded.blocks {
            if let Some(Some(block)) = blocks.get(block_name(*mode)) {
                by_identity.insert(*identity, block.clone());
            }
        }
        Self {
            blocks,
            by_identity,
            ..Self::default()
        }
    }

    fn add_verdicts(&self, trial: Trial, blocks: &mut Blocks) {
        let Some(bundle) = trial.compilation.bundle else {
            return;
        };
        let legend = Legend::new(Arc::new(bundle), &trial.merged, trial.changed);
        for (mode, verdict) in trial.verdicts {
            let name = block_name(mode.as_deref()).to_owned();
            match verdict {
                Verdict::Accepted { keys, files } => {
                    if let Some(selection) = root::block(&legend.bundle, mode.as_deref()) {
                        let block = AcceptedBlock::new(&legend, selection, keys, files);
                        blocks.insert(name, Some(Arc::new(block)));
                    }
                }
                Verdict::Refused { .. } => {
                    if let Some(last_good) = self.blocks.get(&name) {
                        blocks.insert(name, last_good.clone());
                    }
                }
                Verdict::Deleted => {
                    blocks.insert(name, None);
                }
            }
        }
    }

    /// At most how much its blocks take of the limits on a root.
    pub(crate) fn share_of_limits(&self) -> f64 {
        self.blocks
            .values()
            .flatten()
            .map(|block| block.share_of_limits)
            .sum()
    }

    pub(crate) fn has_error(&self, error: &Diagnostic) -> bool {
        self.errors.iter().any(|Problem(own)| {
            own.lint == error.lint
                && own.place.order() == error.place.order()
                && own.message == error.message
        })
    }

    pub(crate) fn outcome(&self) -> Result<(), Error> {
        if self.errors.is_empty() {
            Ok(())
        } else {
            Err(Error(self.errors.clone()))
        }
    }
}
