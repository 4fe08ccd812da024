//! What differs for the model between two bundles: each change once, with the blocks it reaches.

use std::collections::{BTreeSet, HashMap, HashSet};

use similar::{Algorithm, capture_diff_slices};
use warren_rules_compiler::{Bundle, Root, RootKind, fingerprint};

use super::hunks::{Pair, Piece, paths};
use super::macros::MacroEdits;
use super::version::Version;
use crate::tokens::Counter;

#[derive(Default)]
pub(super) struct Changes<'a> {
    pub(super) edits: Vec<Edit<'a>>,
    /// By its mode, the old and the new tokens of each block that changed, if that side has it.
    pub(super) blocks: Vec<(Option<&'a str>, [Option<usize>; 2])>,
    /// How many modes either side has.
    pub(super) modes: usize,
    /// Whether either side has a global block.
    pub(super) has_global: bool,
    /// Whether either side has inputs, and so its tokens are those of the largest outcome.
    pub(super) has_inputs: bool,
}

/// One rule, one macro or the wrapper, that was added, removed or changed.
pub(super) struct Edit<'a> {
    pub(super) pair: Pair<'a>,
    /// The modes that it reaches, and `None` for the global block.
    pub(super) blocks: BTreeSet<Option<&'a str>>,
}

impl<'a> Changes<'a> {
    /// The blocks of the modes in `kept` stay as they were, whatever the second bundle has.
    pub(super) fn between(
        bundles: [Option<&'a Bundle>; 2],
        root: &'a Root,
        kept: &BTreeSet<Option<String>>,
    ) -> Self {
        let present = bundles.into_iter().flatten();
        let has_tags = present
            .clone()
            .any(|it| it.templates.with_tags().count() > 0);
        let is_list = present.clone().any(|it| it.kind == RootKind::DirectiveList);
        let mut sides = bundles.map(|bundle| bundle.map(|it| Version::new(it, root, has_tags)));
        let modes = present.clone().flat_map(|it| &it.modes);
        let modes = BTreeSet::from_iter(modes.map(|mode| mode.name()));
        let mut changes = Self {
            modes: modes.len(),
            has_global: sides
                .iter()
                .flatten()
                .any(|it| it.selection(None).is_some()),
            has_inputs: present.clone().any(|it| it.templates.first_input.is_some()),
            ..Self::default()
        };
        let (mut known, mut counter) = (HashMap::new(), Counter::default());
        let included = sides
            .each_ref()
            .map(|it| it.as_ref().map(Version::included).unwrap_or_default());
        let is_unchanged = |piece: &Piece| {
            let [old, new] = included.each_ref().map(|it| it.get(piece.path));
            piece.is_included && old == new
        };

        for mode in [None].into_iter().chain(modes.into_iter().map(Some)) {
            let blocks = [0, 1].map(|it| sides[it].as_ref()?.selection(mode));
            let [old, new] = [0, 1].map(|it| Some(bundles[it]?.tree(blocks[it]?).canonical()));
            if old == new || kept.contains(&mode.map(str::to_owned)) {
                continue;
            }
            let tokens =
                [0, 1].map(|it| Some(counter.count(&sides[it].as_mut()?.largest(blocks[it]?))));
            changes.blocks.push((mode, tokens));

            // A mode with no folder gets the global block, so only its own rules come or go.
            let blocks = [0, 1].map(|it| blocks[it].or(bundles[it].map(|it| &it.global)));
            let frames = [0, 1].map(|it| sides[it].as_ref()?.frame(blocks[it]?));
            let files = [0, 1].map(|it| Some(sides[it].as_mut()?.files(blocks[it]?)));
            let mut pairs = Vec::new();
            if let [Some(old), Some(new)] = frames {
                pairs.extend(old.into_iter().zip(new).map(|(a, b)| [Some(a), Some(b)]));
            }
            pairs.extend(paired(files.map(Option::unwrap_or_default), is_list));
            // Where one more block includes a file, or one fewer, the tag tells enough.
            pairs.retain(
                |it| !matches!(it, [Some(it), None] | [None, Some(it)] if is_unchanged(it)),
            );
            let macros = [0, 1].map(|side| Some((&sides[side].as_ref()?.macros, blocks[side]?)));
            let mut shown = with_macros(pairs, MacroEdits::between(macros));
            if shown.is_empty() {
                let calls = [0, 1].map(|side| Some(sides[side].as_ref()?.calls(blocks[side]?)));
                shown.extend(first_changed_call(calls.map(Option::unwrap_or_default)));
            }
            for pair in shown {
                let key = pair.each_ref().map(|piece| {
                    let text = Piece::lines(piece).join("\n");
                    piece.as_ref().map(|it| (it.path, fingerprint(&text)))
                });
                let index = *known.entry(key).or_insert(changes.edits.len());
                if index == changes.edits.len() {
                    let blocks = BTreeSet::new();
                    changes.edits.push(Edit { pair, blocks });
                }
                changes.edits[index].blocks.insert(mode);
            }
        }
        changes
    }
}

/// Each file with the one whose place it took. The path of a list's item is only its position.
fn paired(sides: [Vec<Piece>; 2], is_list: bool) -> Vec<Pair> {
    let paths = sides
        .each_ref()
        .map(|side| HashSet::<&str>::from_iter(side.iter().map(|it| it.path)));
    // The model never sees a name, so a file that has lost its own is known by its text.
    let [old_keys, new_keys] = sides.each_ref().map(|side| {
        Vec::from_iter(side.iter().map(|piece| {
            let is_named = !is_list && paths.iter().all(|it| it.contains(piece.path));
            is_named.then_some(piece.path).ok_or(piece.effect)
        }))
    });
    let mut pairs = Vec::new();
    for step in capture_diff_slices(Algorithm::Myers, &old_keys, &new_keys) {
        let (old, new) = (&sides[0][step.old_range()], &sides[1][step.new_range()]);
        let (old, new) = (old.iter().cloned().map(Some), new.iter().cloned().map(Some));
        if old.len() == new.len() {
            pairs.extend(old.zip(new).map(Pair::from));
        } else {
            pairs.extend(old.map(|it| [it, None]).chain(new.map(|it| [None, it])));
        }
    }
    pairs
}

/// What accounts for the change of a block: some of its `files`, and the edits to its macros.
fn with_macros<'a>(mut files: Vec<Pair<'a>>, macros: MacroEdits<'a>) -> Vec<Pair<'a>> {
    let has_edits = !macros.definitions.is_empty() || !macros.importers.is_empty();
    if has_edits {
        files.retain(|pair| !differs_by_empty_calls(pair));
    }
    let mut shown = to_show(files, has_edits);
    for importer in macros.importers {
        if shown.iter().all(|pair| paths(pair) != paths(&importer)) {
            shown.push(importer);
        }
    }
    shown.extend(macros.definitions);
    shown
}

/// A call that gives nothing is not listed, so an edit to its macro can make it come or go.
fn differs_by_empty_calls(pair: &Pair) -> bool {
    let [Some(old), Some(new)] = pair else {
        return false;
    };
    old.listing.calls != new.listing.calls
        && old.as_written().listing.lines == new.as_written().listing.lines
}

/// Shows what a constant or a setting does to a macro that is written as before.
fn first_changed_call([old, new]: [Vec<Piece>; 2]) -> Option<Pair> {
    let mut pairs = old.into_iter().zip(new);
    let (old, new) = pairs.find(|(old, new)| old.listing.lines != new.listing.lines)?;
    Some([Some(old), Some(new)])
}

/// Those of a changed block's `pairs` that account for the change, beside any edit to a macro.
fn to_show<'a>(pairs: Vec<Pair<'a>>, has_macro_edits: bool) -> Vec<Pair<'a>> {
    let acts = |[old, new]: &Pair| Piece::effect(old.as_ref()) != Piece::effect(new.as_ref());
    let shows = |[old, new]: &Pair| Piece::lines(old) != Piece::lines(new);
    let written = |pair: &Pair<'a>| pair.each_ref().map(|it| it.as_ref().map(Piece::as_written));
    // A file can mean something else because another changed, such as a loop's name for its item.
    let is_explained = (has_macro_edits || pairs.iter().any(acts))
        && (pairs.iter().filter(|it| acts(it))).all(|it| shows(it) || shows(&written(it)));
    let suspects = pairs.into_iter().filter(|it| acts(it) || !is_explained);
    let shown = suspects.map(|it| if shows(&it) { it } else { written(&it) });
    shown.filter(shows).collect()
}
