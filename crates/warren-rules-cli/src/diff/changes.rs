//! What differs for the model between two bundles: each change once, with the blocks it reaches.

use std::collections::{BTreeSet, HashMap};

use similar::{Algorithm, DiffOp, capture_diff_slices};
use warren_rules_compiler::{Explorer, Selection};

use super::side::{Piece, Side};
use crate::tokens::Counter;

pub(super) struct Changes<'a> {
    pub(super) edits: Vec<Edit<'a>>,
    pub(super) blocks: Vec<ChangedBlock<'a>>,
    /// How many modes either side has.
    pub(super) modes: usize,
    /// Whether either side has a global block.
    pub(super) has_global: bool,
    /// Whether either side has inputs, and so its tokens are those of the largest outcome.
    pub(super) has_inputs: bool,
}

/// One rule, or the wrapper, that was added, removed or changed.
pub(super) struct Edit<'a> {
    pub(super) old: Option<Piece<'a>>,
    pub(super) new: Option<Piece<'a>>,
    pub(super) reaches_global: bool,
    pub(super) modes: Vec<&'a str>,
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
    pub(super) fn between(old: Option<&'a Side<'a>>, new: Option<&'a Side<'a>>) -> Self {
        let sides = [old, new].into_iter().flatten();
        let mut explorers = [old, new].map(|side| side.map(|it| Explorer::new(it.bundle)));
        let modes = sides.clone().flat_map(|it| &it.bundle.modes);
        let modes = BTreeSet::from_iter(modes.map(|mode| mode.name()));
        let (mut edits, mut blocks) = (Vec::<Edit>::new(), Vec::new());
        let (mut known, mut counter) = (HashMap::new(), Counter::default());

        for mode in [None].into_iter().chain(modes.iter().copied().map(Some)) {
            let [old_block, new_block] = [old, new].map(|side| side?.selection(mode));
            let sent = [old.zip(old_block), new.zip(new_block)];
            let wholes = sent.map(|it| it.map(|(side, selection)| side.whole(selection)));
            if wholes[0] == wholes[1] {
                continue;
            }
            let [old_tokens, new_tokens] = [0, 1].map(|index| {
                let ((side, selection), explorer) = (sent[index]?, explorers[index].as_mut()?);
                Some(counter.count(&side.measured(explorer, selection)))
            });
            blocks.push(ChangedBlock {
                mode,
                old_tokens,
                new_tokens,
            });

            // A mode with no folder gets the global block, so only its own rules come or go.
            let [old_side, new_side] = [(old, old_block), (new, new_block)]
                .map(|(side, block)| side.map(|it| (it, block.unwrap_or(&it.bundle.global))));
            let mut pairs = differences(old_side, new_side, Side::rules);
            if pairs.is_empty() {
                pairs = differences(old_side, new_side, |side, block| side.sources(block));
            }
            for (old, new) in pairs {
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
            has_global: sides.clone().any(|it| it.selection(None).is_some()),
            has_inputs: sides.clone().any(Side::has_inputs),
        }
    }
}

type SideAndBlock<'a> = Option<(&'a Side<'a>, &'a Selection)>;

fn differences<'a>(
    old: SideAndBlock<'a>,
    new: SideAndBlock<'a>,
    pieces: fn(&'a Side<'a>, &'a Selection) -> Vec<Piece<'a>>,
) -> Vec<Pair<'a>> {
    let mut pairs = Vec::new();
    if let [Some(old), Some(new)] =
        [old, new].map(|it| it.and_then(|(side, block)| side.frame(block)))
    {
        let changed = old
            .into_iter()
            .zip(new)
            .filter(|(old, new)| old.text != new.text);
        pairs.extend(changed.map(|(old, new)| (Some(old), Some(new))));
    }
    // By text, since the model never sees a file's name.
    let [old, new] = [old, new].map(|side| {
        side.map(|(side, block)| pieces(side, block))
            .unwrap_or_default()
    });
    let [old_texts, new_texts] =
        [&old, &new].map(|side| Vec::from_iter(side.iter().map(|it| it.text)));
    for step in capture_diff_slices(Algorithm::Myers, &old_texts, &new_texts) {
        if !matches!(step, DiffOp::Equal { .. }) {
            pair_up(&old[step.old_range()], &new[step.new_range()], &mut pairs);
        }
    }
    // An edit under a condition on `mode` may not reach this block.
    pairs.retain(|(old, new)| Piece::effect(*old) != Piece::effect(*new));
    pairs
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
