//! Joins the files of a selection into a block, and notes where each one's text is.

use std::mem;
use std::ops::Range;
use std::sync::Arc;

use warren_rules_runtime::MarkedText;
use warren_rules_text::LazyFingerprint;

use super::draft::Draft;
use super::interpret::{BlockWriter, Interpreter};
use super::values::{ByValues, Values};
use crate::discover::{Part, Selection};
use crate::select::Bundle;
use crate::template::{Node, visit};

/// A finished text for the model.
#[derive(Debug)]
pub struct BlockText {
    /// The text, with its wrapper.
    pub text: String,
    /// Where each part that a cache boundary follows ends in the text.
    pub boundaries: Vec<usize>,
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

/// The nodes of a block as generated code has them, with all that is known folded away.
#[derive(Debug, Default)]
pub struct PreparedBlock {
    files: Vec<Vec<Node>>,
    /// About how long its own text is.
    pub bytes: usize,
}

impl PreparedBlock {
    /// Its text for `values`. `bundle` is the one that prepared it.
    pub fn render(&self, bundle: &Bundle, values: &dyn Values) -> MarkedText {
        let mut writer = bundle
            .frame
            .writer_with_capacity(self.bytes + self.bytes / 2);
        let mut decider = ByValues::new(&bundle.templates.inputs, "", Some(values));
        for nodes in &self.files {
            let interpreter = Interpreter {
                bundle,
                block: Some(&mut writer),
                draft: None,
            };
            interpreter.file(nodes, &mut decider);
            values.note_file_end();
        }
        writer.finish()
    }
}

impl Bundle {
    /// The text of one of this bundle's selections. It is finished if that reads no input.
    pub fn block(&self, selection: &Selection) -> BlockText {
        let has_values = self.prints(&selection.global) || self.prints(&selection.own);
        let mut joiner = Joiner::new(self, has_values);
        joiner.append_all(selection.name(), &selection.global);
        joiner.append_all(selection.name(), &selection.own);
        joiner.finish()
    }

    /// The text of `selection`, if it reads no input.
    pub fn finished_text(&self, selection: &Selection) -> Option<String> {
        if self.templates.first_input.is_some() && self.tree(selection).first_read().is_some() {
            return None;
        }
        Some(self.block(selection).text)
    }

    /// The block that just these plain rules would give.
    pub fn block_of(&self, parts: &[Part]) -> BlockText {
        let mut joiner = Joiner::new(self, false);
        joiner.append_all("", parts);
        joiner.finish()
    }

    /// The text of `selection` for `values`.
    pub fn render(&self, selection: &Selection, values: &dyn Values) -> String {
        self.prepare(selection).render(self, values).text
    }

    /// `selection`, ready to be rendered many times.
    pub fn prepare(&self, selection: &Selection) -> PreparedBlock {
        let mut prepared = PreparedBlock::default();
        for (part, nodes) in self.tree(selection).files {
            prepared.bytes += self.templates.of(part.rule).bytes;
            prepared.files.push(nodes);
        }
        prepared
    }

    /// The same, with the way back to the files.
    pub fn trace(&self, selection: &Selection, values: &dyn Values) -> Rendering<'_> {
        let mut joiner = Joiner::new(self, true);
        let mut decider = ByValues::new(&self.templates.inputs, selection.name(), Some(values));
        let mut drafts = Vec::new();
        for part in selection.parts() {
            let mut draft = Draft::default();
            joiner.append(part, &mut decider, Some(&mut draft));
            drafts.push((part.rule, draft));
        }
        Rendering {
            block: joiner.finish(),
            drafts,
        }
    }

    /// The text of each of [`selections`](Self::selections), as [`block`](Self::block) gives it.
    pub fn blocks(&self) -> impl Iterator<Item = BlockText> {
        // Nearly every block opens with the same text, so it is joined and hashed once.
        let global = &self.global.global;
        let mut opened = Joiner::new(self, false);
        opened.append_all("", global);
        opened.opening = mem::take(&mut opened.sources).into();
        opened.fingerprint = LazyFingerprint::after(&opened.writer.sink().text);
        let is_always_alike = !self.reads_mode(global) && !self.prints(global);
        self.selections().map(move |selection| {
            let opens_alike = is_always_alike && Arc::ptr_eq(&selection.global, global);
            if !opens_alike || self.prints(&selection.own) {
                return self.block(selection);
            }
            let mut joiner = opened.clone();
            joiner.append_all(selection.name(), &selection.own);
            joiner.finish()
        })
    }

    /// Whether any of `parts` prints a value. If none does, the search for the wrapper is spared.
    fn prints(&self, parts: &[Part]) -> bool {
        let mut prints = false;
        for part in parts {
            visit(&self.templates.of(part.rule).nodes, &mut |node| {
                prints |= matches!(node, Node::Print(..));
            });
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

    /// Appends `parts` as they are in `mode`, with no values.
    fn append_all(&mut self, mode: &str, parts: &[Part]) {
        let mut decider = ByValues::new(&self.bundle.templates.inputs, mode, None);
        for part in parts {
            self.append(part, &mut decider, None);
        }
    }

    fn append(&mut self, part: &Part, decider: &mut ByValues, draft: Option<&mut Draft<'a>>) {
        let bundle = self.bundle;
        let template = bundle.templates.of(part.rule);
        let before = self.length();
        let block = Some(&mut self.writer);
        Interpreter {
            bundle,
            block,
            draft,
        }
        .file(&template.nodes, decider);
        if self.length() == before {
            return;
        }
        let frame = &bundle.frame;
        let lead = if before == 0 {
            &frame.open
        } else {
            &frame.separator
        };
        self.sources.push(Source {
            path: part.path.clone(),
            range: before + lead.len() + template.marker..self.length(),
            rule: part.rule,
        });
    }

    fn finish(self) -> BlockText {
        let marked = self.writer.finish();
        BlockText {
            boundaries: marked.boundaries().to_vec(),
            text: marked.text,
            fingerprint: self.fingerprint,
            global_sources: self.opening,
            own_sources: self.sources,
        }
    }
}
