//! Writes a prompt through the interpreter, overridden or not, as only that knows each byte's source.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use warren_rules::__private::{Context, Folder, Host};
use warren_rules::Render;

use crate::accepted::AcceptedBlock;
use crate::explanation::{Explanation, Piece};
use crate::host::InForce;
use crate::judge::BlockFiles;
use crate::legend::Legend;
use crate::recording::Recording;
use crate::root::{self, CompiledRoot};
use crate::state::State;
use crate::uses;

/// The compiled blocks, each made ready for the interpreter when it is first explained.
pub(crate) struct CompiledBlocks {
    legend: Arc<Legend>,
    /// With its mode, by its identity.
    blocks: HashMap<u64, (Option<&'static str>, OnceLock<Option<AcceptedBlock>>)>,
}

impl CompiledBlocks {
    pub(crate) fn new(root: &CompiledRoot, embedded: &Folder) -> Self {
        let mut blocks = HashMap::new();
        for (identity, mode) in embedded.blocks {
            blocks.insert(*identity, (*mode, OnceLock::new()));
        }
        Self {
            legend: Legend::new(root.bundle.clone(), &root.memory, Vec::new()),
            blocks,
        }
    }

    fn get(&self, identity: u64) -> Option<&AcceptedBlock> {
        let (mode, block) = self.blocks.get(&identity)?;
        let block = block.get_or_init(|| {
            let bundle = &self.legend.bundle;
            let selection = root::block(bundle, *mode)?;
            let tree = bundle.tree(selection);
            let keys = uses::check(&tree, &tree).ok()?;
            Some(AcceptedBlock::new(
                &self.legend,
                selection,
                keys,
                BlockFiles::default(),
            ))
        });
        block.as_ref()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Explainer<'a> {
    pub(crate) state: &'a State,
    pub(crate) compiled: Option<&'a CompiledBlocks>,
}

impl<'a> Explainer<'a> {
    /// A prompt that is not of this root is one span, with no source.
    pub(crate) fn explain(self, prompt: &dyn Render) -> Explanation {
        if let Some(block) = self.block_of(prompt) {
            return self.explain_block(block, prompt);
        }
        let text = InForce::new(self.state).marked(prompt).text;
        let mut pieces = Vec::new();
        if !text.is_empty() {
            let range = 0..text.len();
            pieces.push(Piece {
                range,
                source: None,
            });
        }
        Explanation {
            text,
            pieces,
            legends: Vec::new(),
        }
    }

    fn block_of(self, prompt: &dyn Render) -> Option<&'a AcceptedBlock> {
        let identity = prompt.__facts()?.identity;
        match self.state.by_identity.get(&identity) {
            Some(block) => Some(block),
            None => self.compiled?.get(identity),
        }
    }

    fn explain_block(self, block: &AcceptedBlock, prompt: &dyn Render) -> Explanation {
        let recorder = Recorder {
            explainer: self,
            recording: RefCell::new(Recording::new(&block.legend, block.bytes())),
        };
        let context = Context::with_host(&recorder);
        let text = block
            .interpret(prompt, &context, Some(&recorder.recording))
            .text;
        context.assert_whole();
        recorder
            .recording
            .into_inner()
            .finish(&block.legend.bundle.frame, text)
    }
}

/// Hands the spans of each nested prompt to the recording of the one that prints it.
struct Recorder<'a> {
    explainer: Explainer<'a>,
    recording: RefCell<Recording>,
}

impl Host for Recorder<'_> {
    fn write(&self, prompt: &dyn Render, out: &mut dyn fmt::Write, _: &Context<'_>) -> fmt::Result {
        let nested = self.explainer.explain(prompt);
        out.write_str(&nested.text)?;
        // One that is not of this root counts as any other value.
        if !nested.legends.is_empty() {
            self.recording.borrow_mut().nested = Some(nested);
        }
        Ok(())
    }

    fn wording(&self, prompt: &dyn Render) -> u64 {
        InForce::new(self.explainer.state).wording(prompt)
    }
}
