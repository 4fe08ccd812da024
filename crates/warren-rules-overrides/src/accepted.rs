//! A block that the interpreter can write for a prompt of the program.

use std::cell::RefCell;
use std::sync::Arc;

use warren_rules::__private::{Context, MarkedText};
use warren_rules::Render;
use warren_rules_compiler::{PreparedBlock, Selection};

use crate::judge::BlockFiles;
use crate::legend::Legend;
use crate::recording::Recording;
use crate::uses::Keys;
use crate::values::LentValues;

pub(crate) struct AcceptedBlock {
    pub(crate) legend: Arc<Legend>,
    prepared: PreparedBlock,
    keys: Keys,
    boundary_count: u8,
    /// Its text, if it reads no input.
    pub(crate) finished: Option<Arc<str>>,
    pub(crate) fingerprint: u64,
    pub(crate) reads_volatile: bool,
    pub(crate) share_of_limits: f64,
    pub(crate) files: BlockFiles,
}

impl AcceptedBlock {
    pub(crate) fn new(
        legend: &Arc<Legend>,
        selection: &Selection,
        keys: Keys,
        files: BlockFiles,
    ) -> Self {
        let bundle = &legend.bundle;
        let tree = bundle.tree(selection);
        Self {
            finished: bundle.finished_text(selection).map(Arc::from),
            fingerprint: tree.fingerprint(),
            reads_volatile: tree.reads_volatile(),
            boundary_count: tree.boundaries().len() as u8,
            share_of_limits: bundle.share_of_limits(selection),
            prepared: bundle.prepare(selection),
            legend: legend.clone(),
            keys,
            files,
        }
    }

    /// About how long its own text is.
    pub(crate) fn bytes(&self) -> usize {
        self.prepared.bytes
    }

    /// Its text for the values of `prompt`. Whether each could be written is left in `context`.
    pub(crate) fn render(&self, prompt: &dyn Render, context: &Context<'_>) -> MarkedText {
        match &self.finished {
            Some(text) if self.boundary_count == 0 => text.to_string().into(),
            _ => self.interpret(prompt, context, None),
        }
    }

    /// The same, with each piece noted in the `recording`.
    pub(crate) fn interpret(
        &self,
        prompt: &dyn Render,
        context: &Context<'_>,
        recording: Option<&RefCell<Recording>>,
    ) -> MarkedText {
        context.expect_boundaries(self.boundary_count);
        let values = LentValues {
            ask: &|question, answer| prompt.__lend(question, answer),
            keys: &self.keys,
            context,
            recording,
        };
        self.prepared.render(&self.legend.bundle, &values)
    }
}
