//! The lines of a block, each beside the place where it is written.

use std::collections::HashMap;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;
use warren_rules_compiler::template::Origin;
use warren_rules_compiler::{Bundle, Draft, Rendering, Root, RootKind, Selection, Source, visible};

use crate::report::DIM;
use crate::{escape, root};

/// One line of the output.
struct Row {
    /// Empty for the wrapper and the lines between rules.
    label: String,
    /// Bytes of the block, or `None` for the mark of a cache boundary.
    text: Option<Range<usize>>,
}

struct Labeller<'a> {
    root: &'a Root,
    bundle: &'a Bundle,
    sources: Vec<&'a Source>,
    drafts: HashMap<usize, &'a Draft<'a>>,
    /// For each line of the block.
    lines: Vec<String>,
}

pub(super) fn annotated(
    root: &Root,
    bundle: &Bundle,
    selection: &Selection,
    rendering: &Rendering,
) -> String {
    let block = &rendering.block;
    if block.text.is_empty() {
        return "The block is empty.\n".to_owned();
    }
    let labeller = Labeller::new(root, bundle, rendering);
    let tree = bundle.tree(selection);
    let tags = tree.boundaries();
    let mut boundaries = block.boundaries.iter().copied().zip(tags).peekable();
    let mut rows = Vec::new();
    let mut start = 0;
    for (index, line) in block.text.split('\n').enumerate() {
        let end = start + line.len();
        let mut label = labeller.lines.get(index).cloned().unwrap_or_default();
        let mut is_shown = false;
        // A boundary within a line splits it.
        while let Some((cut, tag)) = boundaries.next_if(|(cut, _)| *cut <= end) {
            if cut > start {
                let text = Some(start..cut);
                rows.push(Row { label, text });
                label = labeller.at(cut).unwrap_or_else(|| labeller.of(tag, None));
                is_shown = cut == end;
                start = cut;
            }
            rows.push(Row {
                label: labeller.of(tag, None),
                text: None,
            });
        }
        if !is_shown {
            let text = Some(start..end);
            rows.push(Row { label, text });
        }
        start = end + 1;
    }
    printed(&rows, &block.text)
}

fn printed(rows: &[Row], block: &str) -> String {
    let width = rows.iter().map(|row| row.label.width()).fold(0, Ord::max);
    let mut output = String::new();
    for Row { label, text } in rows {
        let padding = " ".repeat(width - label.width());
        let Some(text) = text else {
            // The gutter differs too, so no text can pass for the mark.
            output += &format!("{DIM}{label}{padding} ├{DIM:#}── cache boundary\n");
            continue;
        };
        let space = if text.is_empty() { "" } else { " " };
        let line = escape::line(&block[text.clone()]);
        output += &format!("{DIM}{label}{padding} │{DIM:#}{space}{line}\n");
    }
    output
}

impl<'a> Labeller<'a> {
    fn new(root: &'a Root, bundle: &'a Bundle, rendering: &'a Rendering) -> Self {
        let block = &rendering.block;
        let mut drafts = HashMap::new();
        for (rule, draft) in &rendering.drafts {
            if !bundle.templates.of(*rule).is_verbatim {
                drafts.insert(*rule, draft);
            }
        }
        let mut labeller = Self {
            root,
            bundle,
            sources: block.sources().collect(),
            drafts,
            lines: Vec::new(),
        };
        let mut counted = 0;
        let mut line = 0;
        for source in block.sources() {
            let passed = &block.text[counted..source.range.start];
            line += passed.matches('\n').count();
            counted = source.range.start;
            let labels = labeller.lines_of(source);
            labeller.lines.resize(line, String::new());
            labeller.lines.extend(labels);
        }
        labeller
    }

    fn lines_of(&self, source: &Source) -> Vec<String> {
        let Some(draft) = self.drafts.get(&source.rule) else {
            let path = self.path(source.rule, Some(source));
            let numbers = self.bundle.rules[source.rule].file_lines();
            return numbers.map(|number| format!("{path}:{number}")).collect();
        };
        let mut labels = Vec::new();
        let mut start = 0;
        for line in draft.text().split('\n') {
            let origin = draft.origin(start..start);
            let label = origin.map(|origin| self.of(&origin, Some(source)));
            labels.push(label.unwrap_or_default());
            start += line.len() + 1;
        }
        labels
    }

    /// Where byte `offset` of the block is written, if a template gives it.
    fn at(&self, offset: usize) -> Option<String> {
        let mut sources = self.sources.iter();
        let source = sources.find(|source| source.range.contains(&offset))?;
        let start = offset - source.range.start;
        let origin = self.drafts.get(&source.rule)?.origin(start..start)?;
        Some(self.of(&origin, Some(source)))
    }

    fn of(&self, origin: &Origin, source: Option<&Source>) -> String {
        match self.bundle.place(origin).position() {
            Some((number, _)) => format!("{}:{number}", self.path(origin.rule, source)),
            None => String::new(),
        }
    }

    /// The path of `rule`, which `source` is or includes.
    fn path(&self, rule: usize, source: Option<&Source>) -> String {
        let file = &*self.bundle.rules[rule].document.path;
        let path = match source.filter(|source| source.rule == rule) {
            Some(source) if self.bundle.kind == RootKind::Folder => &source.path,
            Some(_) => file,
            None => root::within(self.root, file),
        };
        visible(path).into_owned()
    }
}
