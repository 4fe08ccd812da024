//! A block whose override is in force.

use std::sync::Arc;

use warren_rules::__private::{Context, MarkedText};
use warren_rules::Render;
use warren_rules_compiler::{Bundle, PreparedBlock, Selection};

use crate::state::finished_text;
use crate::uses::Keys;
use crate::values::LentValues;

pub(crate) struct AcceptedBlock {
    bundle: Arc<Bundle>,
    prepared: PreparedBlock,
    keys: Keys,
    boundary_count: u8,
    /// Its text, if it reads no input.
    pub(crate) finished: Option<Arc<str>>,
    pub(crate) fingerprint: u64,
    pub(crate) reads_volatile: bool,
    /// The paths of the overrides that have a part in it.
    pub(crate) files: Vec<String>,
}

impl AcceptedBlock {
    pub(crate) fn new(
        bundle: &Arc<Bundle>,
        selection: &Selection,
        keys: Keys,
        files: Vec<String>,
    ) -> Self {
        let tree = bundle.tree(selection);
        Self {
            finished: finished_text(bundle, selection),
            fingerprint: tree.fingerprint(),
            reads_volatile: tree.reads_volatile(),
            boundary_count: tree.boundaries().len() as u8,
            prepared: bundle.prepare(selection),
            bundle: bundle.clone(),
            keys,
            files,
        }
    }

    /// Its text for the values of `prompt`. Whether each could be written is left in `context`.
    pub(crate) fn render(&self, prompt: &dyn Render, context: &Context<'_>) -> MarkedText {
        if let Some(text) = &self.finished
            && self.boundary_count == 0
        {
            return text.to_string().into();
        }
        context.expect_boundaries(self.boundary_count);
        let values = LentValues {
            ask: &|question, answer| prompt.__lend(question, answer),
            keys: &self.keys,
            context,
        };
        self.prepared.render(&self.bundle, &values)
    }
}
