//! `warren-rules stats`

mod text;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;
use warren_rules_compiler::{BlockText, Bundle, Disk, Explorer, Part, Root, Selection};

use crate::arguments::{Stats, StatsFormat};
use crate::report::{Failure, Report};
use crate::tokens::{Counter, TOKENIZER};
use crate::{escape, phrases, root, search};

const LARGEST_SHOWN: usize = 10;

#[derive(Serialize)]
struct Sizes<'a> {
    /// Only if it is one of several.
    #[serde(skip_serializing_if = "Option::is_none")]
    root: Option<&'a str>,
    tokenizer: &'static str,
    /// `None` where a program always names a mode.
    global: Option<BlockSize<'a>>,
    modes: Vec<BlockSize<'a>>,
    largest_files: Vec<FileSize<'a>>,
}

#[derive(Serialize)]
struct BlockSize<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    files: usize,
    bytes: usize,
    tokens: usize,
    /// In hexadecimal, as JavaScript would round a number of 64 bits.
    fingerprint: String,
    max_bytes: Option<usize>,
    #[serde(flatten)]
    outcomes: Option<Outcomes>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    boundaries: Vec<Boundary<'a>>,
}

/// A cache boundary, and the size of all that stands before it. With inputs, that is the most.
#[derive(Serialize)]
struct Boundary<'a> {
    path: &'a str,
    line: usize,
    bytes: usize,
    tokens: usize,
}

/// With inputs, the other sizes are those of the largest outcome.
#[derive(Serialize)]
struct Outcomes {
    smallest_bytes: usize,
    largest_inputs: Option<Vec<String>>,
}

#[derive(Serialize)]
struct FileSize<'a> {
    path: &'a str,
    bytes: usize,
    tokens: usize,
}

pub(crate) fn run(arguments: &Stats) -> Result<Report, Failure> {
    let requests = arguments
        .roots
        .requests(&arguments.plain.roots, search::on_disk)?;
    let compilations = Vec::from_iter(requests.iter().map(|it| root::compile(&Disk, it)));
    let (mut report, mut all) = (Report::default(), Vec::new());
    for (request, compilation) in requests.iter().zip(&compilations) {
        report.add_errors(&compilation.diagnostics);
        let root = (requests.len() > 1).then(|| root::path(&request.root));
        all.extend(
            compilation
                .bundle
                .iter()
                .map(|bundle| Sizes::of(bundle, &request.root, root)),
        );
    }
    match (arguments.format, &all[..]) {
        (StatsFormat::Text, _) => all
            .iter()
            .for_each(|it| report.add_section(it.root, &it.text())),
        (_, _) if requests.len() > 1 => {
            report.output = escape::json(&BTreeMap::from([("roots", &all)]))
        }
        (_, one) => report.output.extend(one.iter().map(escape::json)),
    }
    let limit = arguments.max_tokens.unwrap_or(usize::MAX);
    for sizes in &all {
        let root = String::from_iter(sizes.root.map(|it| format!(" in `{it}`")));
        for BlockSize { name, tokens, .. } in sizes.blocks().filter(|it| it.tokens > limit) {
            let (block, excess) = (phrases::block_name(*name), tokens - limit);
            report.add_error(&format!(
                "{block}{root} has {tokens} tokens, {excess} over `--max-tokens {limit}`"
            ));
        }
    }
    Ok(report)
}

impl<'a> Sizes<'a> {
    fn of(bundle: &'a Bundle, root: &'a Root, title: Option<&'a str>) -> Self {
        let mut scale = Scale {
            bundle,
            root,
            counter: Counter::default(),
            files: BTreeMap::new(),
        };
        let (sendable, mut modes) = (bundle.sendable(), Vec::new());
        if bundle.templates.first_input.is_some() {
            let mut explorer = Explorer::new(bundle);
            modes.extend(sendable.map(|it| scale.outcomes(&mut explorer, it)));
        } else {
            let unsent = bundle.selections().count() - sendable.count();
            let blocks = bundle.selections().zip(bundle.blocks()).skip(unsent);
            modes.extend(blocks.map(|(selection, block)| scale.block(selection, &block)));
        }
        Self {
            root: title,
            tokenizer: TOKENIZER,
            global: modes[0].name.is_none().then(|| modes.remove(0)),
            modes,
            largest_files: scale.largest_files(),
        }
    }

    fn blocks(&self) -> impl Iterator<Item = &BlockSize<'a>> {
        self.global.iter().chain(&self.modes)
    }
}

/// Measures blocks, and notes the most that each rule gives to any of them.
struct Scale<'a> {
    bundle: &'a Bundle,
    root: &'a Root,
    counter: Counter,
    files: BTreeMap<usize, (&'a str, String)>,
}

impl<'a> Scale<'a> {
    fn block(&mut self, selection: &'a Selection, block: &BlockText) -> BlockSize<'a> {
        let (bundle, mut sources) = (self.bundle, block.sources().peekable());
        for part in selection.parts() {
            let Some(source) = sources.next_if(|it| it.rule == part.rule) else {
                continue;
            };
            // In a numbered block, a source has its indentation too.
            let text = match bundle.templates.of(part.rule).is_verbatim {
                false => &block.text[source.range.clone()],
                true => bundle.rules[part.rule].text(),
            };
            self.note(part, text);
        }
        let starts = block
            .boundaries
            .iter()
            .map(|&end| (end, &block.text[..end]));
        BlockSize {
            name: selection.mode.as_deref(),
            files: block.sources().count(),
            bytes: block.text.len(),
            tokens: self.counter.count(&block.text),
            fingerprint: format!("{:016x}", block.fingerprint()),
            max_bytes: selection.max_bytes,
            outcomes: None,
            boundaries: self.boundaries(selection, starts.collect()),
        }
    }

    fn outcomes(&mut self, explorer: &mut Explorer<'a>, selection: &'a Selection) -> BlockSize<'a> {
        let largest = explorer.largest(selection, None).unwrap_or_default();
        let parts = selection.parts().zip(&largest.parts);
        let sent = parts.filter(|it| !it.1.is_empty());
        sent.clone().for_each(|(part, text)| self.note(part, text));
        let starts = explorer.largest_before_boundaries(selection);
        let starts = starts.iter().map(|size| (size.bytes, &*size.text));
        BlockSize {
            name: selection.mode.as_deref(),
            files: sent.count(),
            bytes: largest.bytes,
            tokens: self.counter.count(&largest.text),
            fingerprint: format!("{:016x}", self.bundle.tree(selection).fingerprint()),
            max_bytes: selection.max_bytes,
            outcomes: Some(Outcomes {
                smallest_bytes: explorer.smallest(selection).bytes,
                largest_inputs: largest.inputs.map(|it| it.describe()),
            }),
            boundaries: self.boundaries(selection, starts.collect()),
        }
    }

    /// `starts` has the bytes and the text before each boundary.
    fn boundaries(
        &mut self,
        selection: &Selection,
        starts: Vec<(usize, &str)>,
    ) -> Vec<Boundary<'a>> {
        let mut boundaries = Vec::new();
        if starts.is_empty() {
            return boundaries;
        }
        let bundle = self.bundle;
        let tree = bundle.tree(selection);
        for (tag, (bytes, text)) in tree.boundaries().into_iter().zip(starts) {
            boundaries.push(Boundary {
                path: root::within(self.root, &bundle.rules[tag.rule].document.path),
                line: bundle.place(tag).position().map_or(0, |(line, _)| line),
                bytes,
                tokens: self.counter.count(text),
            });
        }
        boundaries
    }

    fn note(&mut self, part: &'a Part, text: &str) {
        let path = root::part_path(self.bundle, part);
        let (_, most) = self.files.entry(part.rule).or_insert((path, String::new()));
        if text.len() > most.len() {
            text.clone_into(most);
        }
    }

    fn largest_files(mut self) -> Vec<FileSize<'a>> {
        let mut files = Vec::from_iter(self.files.into_values());
        files.sort_by_key(|(path, text)| (Reverse(text.len()), *path));
        let size = |(path, text): (&'a str, String)| FileSize {
            path,
            bytes: text.len(),
            tokens: self.counter.count(&text),
        };
        files.into_iter().take(LARGEST_SHOWN).map(size).collect()
    }
}
