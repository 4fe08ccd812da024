//! The last stage: a selection's tree and its text, and where each part of that came from.

mod canonical;
mod draft;
mod evaluate;
mod interpret;
mod specialize;
mod table;
mod values;

use std::ops::Range;
use std::sync::Arc;

use warren_rules_text::LazyFingerprint;

pub use draft::{Decision, Draft};
pub(crate) use evaluate::{Evaluated, Facts, Unknown, holds};
pub use interpret::placeholder;
pub(crate) use interpret::{BlockWriter, Decider, Interpreter};
pub use specialize::BlockTree;
pub use table::Table;
pub use values::Values;
use values::{ByValues, NoValues};

use crate::discover::{Part, Selection};
use crate::select::Bundle;
use crate::template::Node;

/// A finished text for the model.
#[derive(Debug)]
pub struct BlockText {
    /// The text, with its wrapper.
    pub text: String,
    fingerprint: LazyFingerprint,
    /// The global block's sources, if [`Bundle::blocks`] opened this block with them.
    pub global_sources: Arc<[Source]>,
    /// The sources that follow them.
    pub own_sources: Vec<Source>,
}

impl BlockText {
    /// FNV-1a of the text.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint.of(&self.text)
    }

    /// The sources in the order of the text.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.global_sources.iter().chain(&self.own_sources)
    }
}

/// One rule's share of a block.
#[derive(Clone, Debug)]
pub struct Source {
    /// The path within the root, with `/`.
    pub path: Arc<str>,
    /// Where its text is in the block's.
    pub range: Range<usize>,
    /// Its index in [`Bundle::rules`].
    pub rule: usize,
}

/// A block for given inputs, and how each of its rules went.
#[derive(Debug)]
pub struct Rendering<'a> {
    /// The text and its sources.
    pub block: BlockText,
    /// With its index, each of the block's rules, even if it gave no text.
    pub drafts: Vec<(usize, Draft<'a>)>,
}

impl Bundle {
    /// The text of one of this bundle's selections. It is finished if that reads no input.
    pub fn block(&self, selection: &Selection) -> BlockText {
        let mut joiner = Joiner::new(self, self.prints(selection.parts()));
        joiner.append(selection, &mut selection.parts(), &mut NoValues, None);
        joiner.finish()
    }

    /// The block that just these plain rules would give.
    pub fn block_of(&self, parts: &[Part]) -> BlockText {
        let mut joiner = Joiner::new(self, false);
        joiner.append(&self.global, &mut parts.iter(), &mut NoValues, None);
        joiner.finish()
    }

    /// The text of `selection` for `values`.
    pub fn render(&self, selection: &Selection, values: &mut dyn Values) -> String {
        let templates = selection.parts().map(|it| self.templates.of(it.rule));
        let bytes: usize = templates.clone().map(|it| it.bytes).sum();
        let mut writer = self.frame.writer_with_room(bytes + bytes / 2);
        let decider = &mut ByValues::new(&self.templates.inputs, selection.name(), values);
        for template in templates {
            let (block, draft) = (Some(&mut writer), None);
            Interpreter {
                bundle: self,
                decider,
                block,
                draft,
            }
            .file(&template.nodes);
        }
        writer.finish().text
    }

    /// The same, with the way back to the files.
    pub fn trace(&self, selection: &Selection, values: &mut dyn Values) -> Rendering<'_> {
        let (mut joiner, mut drafts) = (Joiner::new(self, true), Vec::new());
        joiner.append(selection, &mut selection.parts(), values, Some(&mut drafts));
        Rendering {
            block: joiner.finish(),
            drafts,
        }
    }

    /// The text of each of [`selections`](Self::selections), as [`block`](Self::block) gives it.
    pub fn blocks(&self) -> impl Iterator<Item = BlockText> {
        // Nearly every block opens with the same text, so it is joined and hashed once.
        let (global, mut usual) = (&self.global.global, Joiner::new(self, false));
        usual.append(&self.global, &mut global.iter(), &mut NoValues, None);
        usual.opening = std::mem::take(&mut usual.sources).into();
        usual.fingerprint = LazyFingerprint::after(&usual.writer.sink().text);
        let is_alike = !self.reads_mode(global) && !self.prints(global.iter());
        self.selections().map(move |selection| {
            if !(is_alike && Arc::ptr_eq(&selection.global, global))
                || self.prints(selection.own.iter())
            {
                return self.block(selection);
            }
            let mut joiner = usual.clone();
            joiner.append(selection, &mut selection.own.iter(), &mut NoValues, None);
            joiner.finish()
        })
    }

    /// Whether any of `parts` prints a value. If none does, the search for the wrapper is spared.
    fn prints<'a>(&self, parts: impl Iterator<Item = &'a Part>) -> bool {
        let mut prints = false;
        for node in parts.flat_map(|it| &self.templates.of(it.rule).nodes) {
            node.visit(&mut |node| prints |= matches!(node, Node::Print(..)));
        }
        prints
    }
}

/// A block that is still open.
#[derive(Clone)]
struct Joiner<'a> {
    bundle: &'a Bundle,
    writer: BlockWriter<'a>,
    opening: Arc<[Source]>,
    fingerprint: LazyFingerprint,
    sources: Vec<Source>,
}

impl<'a> Joiner<'a> {
    fn new(bundle: &'a Bundle, has_values: bool) -> Self {
        Self {
            bundle,
            writer: bundle.frame.writer(has_values),
            opening: Arc::default(),
            fingerprint: LazyFingerprint::after(""),
            sources: Vec::new(),
        }
    }

    fn length(&self) -> usize {
        self.writer.sink().text.len() + self.writer.held()
    }

    fn append(
        &mut self,
        selection: &Selection,
        parts: &mut dyn Iterator<Item = &Part>,
        values: &mut dyn Values,
        mut drafts: Option<&mut Vec<(usize, Draft<'a>)>>,
    ) {
        let (bundle, frame) = (self.bundle, &self.bundle.frame);
        let decider = &mut ByValues::new(&bundle.templates.inputs, selection.name(), values);
        for Part { rule, path } in parts {
            let (template, before) = (bundle.templates.of(*rule), self.length());
            let mut draft = drafts.is_some().then(Draft::default);
            let block = Some(&mut self.writer);
            Interpreter {
                bundle,
                decider,
                block,
                draft: draft.as_mut(),
            }
            .file(&template.nodes);
            drafts
                .iter_mut()
                .for_each(|all| all.extend(draft.take().map(|it| (*rule, it))));
            if self.length() > before {
                let opening = if before == 0 {
                    &frame.open
                } else {
                    &frame.separator
                };
                let range = before + opening.len() + template.marker..self.length();
                self.sources.push(Source {
                    path: path.clone(),
                    range,
                    rule: *rule,
                });
            }
        }
    }

    fn finish(self) -> BlockText {
        BlockText {
            text: self.writer.finish().text,
            fingerprint: self.fingerprint,
            global_sources: self.opening,
            own_sources: self.sources,
        }
    }
}
