//! The macros that a block calls.
//!
//! Each call may fold a macro in its own way, so a macro is shown as it is written. Its calls only
//! say whether an edit reaches a block.

use std::collections::{BTreeMap, BTreeSet};
use std::slice;

use warren_rules_compiler::template::{Called, Include, Node, visit};
use warren_rules_compiler::{Bundle, Root, Selection, fingerprint};

use super::hunks::{Pair, Piece};
use super::listing::Listing;
use crate::root;

/// A macro's file and its name.
type Key<'a> = (&'a str, String);

/// The macros of one version that any block calls.
pub(super) struct Macros<'a> {
    bundle: &'a Bundle,
    root: &'a Root,
    definitions: BTreeMap<Key<'a>, Piece<'a>>,
}

/// What the calls of one macro in one block do.
#[derive(Default, PartialEq)]
struct Uses<'a> {
    /// A hash of each distinct expansion.
    expansions: BTreeSet<u64>,
    /// The macros that those call.
    callees: BTreeSet<Key<'a>>,
}

/// The edits to macros that reach a block.
#[derive(Default)]
pub(super) struct MacroEdits<'a> {
    pub(super) definitions: Vec<Pair<'a>>,
    /// The files of the macros that read as before, but whose imports lead to other macros.
    pub(super) importers: Vec<Pair<'a>>,
}

impl<'a> Macros<'a> {
    pub(super) fn new(bundle: &'a Bundle, root: &'a Root) -> Self {
        let mut definitions = BTreeMap::new();
        for (_, template) in bundle.templates.with_tags() {
            each_call(&template.nodes, &mut |call, called| {
                let key = key_of(bundle, root, call, called);
                let path = key.0;
                definitions.entry(key).or_insert_with(|| {
                    let rule = &bundle.rules[call.rule];
                    let listing = Listing::as_written(rule, slice::from_ref(&called.span));
                    Piece::new(path, bundle, call.rule, listing)
                });
            });
        }
        Self {
            bundle,
            root,
            definitions,
        }
    }

    fn uses(&self, block: &Selection) -> BTreeMap<Key<'a>, Uses<'a>> {
        let bundle = self.bundle;
        let mut all = BTreeMap::<Key, Uses>::new();
        if self.definitions.is_empty() {
            return all;
        }
        for (_, nodes) in &bundle.tree(block).files {
            each_call(nodes, &mut |call, called| {
                let key = key_of(bundle, self.root, call, called);
                let uses = all.entry(key).or_default();
                // A default that is only passed on shows nowhere but in the calls within.
                let mut meaning = bundle.canonical_file(&call.body, false);
                visit(&call.body, &mut |node| {
                    if let Node::Include(inner) = node {
                        meaning += &bundle.canonical_file(&inner.body, false);
                    }
                });
                uses.expansions.insert(fingerprint(&meaning));
                each_call(&call.body, &mut |inner, called| {
                    uses.callees
                        .insert(key_of(bundle, self.root, inner, called));
                });
            });
        }
        all
    }

    /// What stands for a macro that this version lacks, if it has the macro's file.
    fn gap_for(&self, other: &Piece<'a>) -> Option<Piece<'a>> {
        let rules = &self.bundle.rules;
        let is_its_file = |path: &str| root::within(self.root, path) == other.path;
        let rule = rules.iter().find(|rule| is_its_file(&rule.document.path))?;
        // In a file that is as it was, the macro is new to the model as a first include would be.
        let is_edited = rule.text() != other.rule?.text();
        is_edited.then(|| Piece::plain(other.path, ""))
    }
}

impl<'a> MacroEdits<'a> {
    pub(super) fn between(sides: [Option<(&Macros<'a>, &Selection)>; 2]) -> Self {
        let uses = sides.map(|side| side.map(|(macros, block)| macros.uses(block)));
        let [old_uses, new_uses] = uses.map(Option::unwrap_or_default);
        let mut edits = Self::default();
        for key in BTreeSet::from_iter(old_uses.keys().chain(new_uses.keys())) {
            let before = old_uses.get(key);
            let after = new_uses.get(key);
            if before == after {
                continue;
            }
            let [old, new] = sides.map(|side| side?.0.definitions.get(key).cloned());
            if Piece::lines(&old) != Piece::lines(&new) {
                let gap = |side: usize, other: &Option<Piece<'a>>| {
                    sides[side]?.0.gap_for(other.as_ref()?)
                };
                let old = old.or_else(|| gap(0, &new));
                let new = new.or_else(|| gap(1, &old));
                edits.definitions.push([old, new]);
            } else if let (Some(before), Some(after)) = (before, after)
                && before.callees != after.callees
            {
                let files = [old, new].map(|piece| piece.as_ref().map(Piece::as_written));
                if Piece::lines(&files[0]) != Piece::lines(&files[1]) {
                    edits.importers.push(files);
                }
            }
        }
        // In the order of the files' text.
        edits.definitions.sort_by_key(|pair| {
            let mut pieces = pair.iter().rev().flatten();
            pieces.find_map(|piece| Some((piece.path, *piece.listing.numbers.first()?)))
        });
        edits
    }
}

fn key_of<'a>(bundle: &'a Bundle, root: &Root, call: &Include, called: &Called) -> Key<'a> {
    let path = root::within(root, &bundle.rules[call.rule].document.path);
    (path, called.name.to_string())
}

/// Gives `take` each call in `nodes`, also those within other calls and includes.
pub(super) fn each_call<'n>(nodes: &'n [Node], take: &mut dyn FnMut(&'n Include, &'n Called)) {
    visit(nodes, &mut |node| {
        if let Node::Include(include) = node
            && let Some(called) = &include.called
        {
            take(include, called);
        }
    });
}
