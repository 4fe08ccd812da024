//! What differs for the model between two bundles: each change once, with the blocks it reaches.

use std::collections::{BTreeSet, HashMap};

use similar::{Algorithm, DiffOp, capture_diff_slices};
use warren_rules_compiler::{Block, Bundle, Rule};

use crate::tokens::Counter;

pub(super) struct Changes<'a> {
    pub(super) edits: Vec<Edit<'a>>,
    pub(super) blocks: Vec<ChangedBlock<'a>>,
    /// How many modes either side has.
    pub(super) modes: usize,
}

/// One rule, or the wrapper, that was added, removed or changed.
pub(super) struct Edit<'a> {
    pub(super) old: Option<Piece<'a>>,
    pub(super) new: Option<Piece<'a>>,
    pub(super) reaches_global: bool,
    pub(super) modes: Vec<&'a str>,
}

#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub(super) path: &'a str,
    pub(super) text: &'a str,
    /// `None` for the wrapper.
    pub(super) rule: Option<&'a Rule>,
}

pub(super) struct ChangedBlock<'a> {
    /// `None` for the global block.
    pub(super) mode: Option<&'a str>,
    /// `None` on the side that lacks the mode.
    pub(super) old_tokens: Option<usize>,
    pub(super) new_tokens: Option<usize>,
}

type Pair<'a> = (Option<Piece<'a>>, Option<Piece<'a>>);

impl<'a> Changes<'a> {
    pub(super) fn between(old: Option<&'a Bundle>, new: Option<&'a Bundle>) -> Self {
        let modes = [old, new].into_iter().flatten().flat_map(|it| &it.modes);
        let modes = BTreeSet::from_iter(modes.map(|mode| mode.name.as_str()));
        let (mut edits, mut blocks) = (Vec::<Edit>::new(), Vec::new());
        let (mut known, mut counter) = (HashMap::new(), Counter::default());

        for mode in [None].into_iter().chain(modes.iter().copied().map(Some)) {
            let [old_block, new_block] = [old, new].map(|bundle| block_of(bundle?, mode));
            if old_block.map(|it| &it.text) == new_block.map(|it| &it.text) {
                continue;
            }
            let mut count = |block: &'a Block| counter.count(&block.text);
            let (old_tokens, new_tokens) = (old_block.map(&mut count), new_block.map(count));
            blocks.push(ChangedBlock {
                mode,
                old_tokens,
                new_tokens,
            });

            // A mode with no folder gets the global block, so only its own rules come or go.
            let [old_side, new_side] = [(old, old_block), (new, new_block)]
                .map(|(bundle, block)| bundle.map(|it| (it, block.unwrap_or(&it.global))));
            for (old, new) in differences(old_side, new_side) {
                let key = [old, new].map(|piece| piece.map(|it| (it.path, it.text)));
                let index = *known.entry(key).or_insert(edits.len());
                if index == edits.len() {
                    let (reaches_global, modes) = (mode.is_none(), Vec::new());
                    edits.push(Edit {
                        old,
                        new,
                        reaches_global,
                        modes,
                    });
                }
                let reached = &mut edits[index].modes;
                if reached.last() != mode.as_ref() {
                    reached.extend(mode);
                }
            }
        }
        Self {
            edits,
            blocks,
            modes: modes.len(),
        }
    }
}

fn block_of<'a>(bundle: &'a Bundle, mode: Option<&str>) -> Option<&'a Block> {
    let Some(name) = mode else {
        return Some(&bundle.global);
    };
    let index = bundle
        .modes
        .binary_search_by(|it| it.name.as_str().cmp(name));
    Some(&bundle.modes[index.ok()?].block)
}

type Side<'a> = Option<(&'a Bundle, &'a Block)>;

fn differences<'a>(old: Side<'a>, new: Side<'a>) -> Vec<Pair<'a>> {
    let mut pairs = Vec::new();
    if let [Some(old), Some(new)] = [old, new].map(|side| wrapper(side?.1)) {
        let changed = old
            .into_iter()
            .zip(new)
            .filter(|(old, new)| old.text != new.text);
        pairs.extend(changed.map(|(old, new)| (Some(old), Some(new))));
    }
    // By text, since the model never sees a file's name.
    let [old, new] = [old, new].map(|side| side.map(rules).unwrap_or_default());
    let [old_texts, new_texts] =
        [&old, &new].map(|side| Vec::from_iter(side.iter().map(|it| it.text)));
    for step in capture_diff_slices(Algorithm::Myers, &old_texts, &new_texts) {
        if !matches!(step, DiffOp::Equal { .. }) {
            pair_up(&old[step.old_range()], &new[step.new_range()], &mut pairs);
        }
    }
    pairs
}

fn rules<'a>((bundle, block): (&'a Bundle, &'a Block)) -> Vec<Piece<'a>> {
    let pieces = block.sources().map(|source| {
        let rule = &bundle.rules[source.rule];
        // In the block, an item's indentation depends on its number.
        let text = match bundle.list_tag {
            Some(_) => rule.document.text.trim_end_matches('\n'),
            None => &block.text[source.range.clone()],
        };
        Piece {
            path: &source.path,
            text,
            rule: Some(rule),
        }
    });
    pieces.collect()
}

/// The lines before the first rule and after the last, if there is any rule.
fn wrapper(block: &Block) -> Option<[Piece<'_>; 2]> {
    let (first, last) = block.sources().next().zip(block.sources().last())?;
    let opening = block.text[..first.range.start]
        .rsplit_once('\n')
        .unwrap_or_default()
        .0;
    let closing = block.text[last.range.end..].trim_start();
    let path = "(wrapper)";
    Some([opening, closing].map(|text| Piece {
        path,
        text,
        rule: None,
    }))
}

/// Tells edits from removals and additions, among the rules that took each other's place.
fn pair_up<'a>(old: &[Piece<'a>], new: &[Piece<'a>], pairs: &mut Vec<Pair<'a>>) {
    let paths = |side: &[Piece<'a>]| Vec::from_iter(side.iter().map(|it| it.path));
    for step in capture_diff_slices(Algorithm::Myers, &paths(old), &paths(new)) {
        let (old, new) = (&old[step.old_range()], &new[step.new_range()]);
        // Under the same names, or renamed as well.
        if old.len() == new.len() {
            pairs.extend(
                old.iter()
                    .zip(new)
                    .map(|(old, new)| (Some(*old), Some(*new))),
            );
        } else {
            pairs.extend(old.iter().map(|old| (Some(*old), None)));
            pairs.extend(new.iter().map(|new| (None, Some(*new))));
        }
    }
}
