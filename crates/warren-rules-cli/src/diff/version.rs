//! The old or the new bundle, as the pieces that are compared.

use std::collections::HashMap;

use warren_rules_compiler::template::each_read;
use warren_rules_compiler::{Bundle, Explorer, Root, Schema, Selection};

use super::declarations::declared;
use super::hunks::Piece;
use super::listing::{Lister, Listing};
use super::macros::{Macros, each_call};
use crate::root;

pub(super) struct Version<'a> {
    pub(super) bundle: &'a Bundle,
    pub(super) macros: Macros<'a>,
    root: &'a Root,
    explorer: Explorer<'a>,
    lister: Lister<'a>,
    /// For each rule that has been listed, itself and then the files that it includes.
    listed: HashMap<usize, Vec<(usize, Piece<'a>)>>,
}

impl<'a> Version<'a> {
    pub(super) fn new(bundle: &'a Bundle, root: &'a Root, marks_raw: bool) -> Self {
        let constants = declared(bundle, Schema::CONSTANTS);
        Self {
            bundle,
            macros: Macros::new(bundle, root),
            root,
            explorer: Explorer::new(bundle),
            lister: Lister {
                bundle,
                constants,
                marks_raw,
            },
            listed: HashMap::new(),
        }
    }

    /// `None` if no program can send a block for `mode`.
    pub(super) fn selection(&self, mode: Option<&str>) -> Option<&'a Selection> {
        let Some(name) = mode else {
            return self.bundle.sendable().next().filter(|it| it.mode.is_none());
        };
        let index = self.bundle.modes.binary_search_by(|it| it.name().cmp(name));
        Some(&self.bundle.modes[index.ok()?])
    }

    /// The text whose tokens are counted.
    pub(super) fn largest(&mut self, block: &'a Selection) -> String {
        match self.bundle.templates.first_input {
            Some(_) => self.explorer.largest(block, None).unwrap_or_default().text,
            None => self.bundle.block(block).text,
        }
    }

    /// By its path, the whole text of each file that a template includes.
    pub(super) fn included(&self) -> HashMap<&'a str, &'a str> {
        let tags = self
            .bundle
            .templates
            .with_tags()
            .flat_map(|it| &it.1.includes);
        let files = tags.map(|it| &self.bundle.rules[it.1].document);
        HashMap::from_iter(files.map(|it| (root::within(self.root, &it.path), &*it.text)))
    }

    /// Each file of `block`, and after it those that it includes.
    pub(super) fn files(&mut self, block: &'a Selection) -> Vec<Piece<'a>> {
        let (bundle, mut pieces) = (self.bundle, Vec::new());
        for part in block.parts() {
            let piece = |(rule, listing): (usize, Listing)| {
                let file = &*bundle.rules[rule].document.path;
                let own = (rule == part.rule).then_some(&*part.path);
                let path = own.unwrap_or(root::within(self.root, file));
                let piece = Piece {
                    is_included: own.is_none(),
                    ..Piece::new(path, bundle, rule, listing)
                };
                (rule, piece)
            };
            let list =
                |mode| Vec::from_iter(self.lister.list(part.rule, mode).into_iter().map(piece));
            // An edit under a condition on `mode` may not reach this block.
            let mut reads_mode = false;
            each_read(&bundle.templates.of(part.rule).nodes, &mut |read| {
                reads_mode |= !bundle.templates.is_given(read);
            });
            let shares = reads_mode.then(|| list(Some(block.name())));
            for (rule, piece) in self.listed.entry(part.rule).or_insert_with(|| list(None)) {
                let mut piece = piece.clone();
                if let Some(shares) = &shares {
                    let share = shares.iter().find(|it| it.0 == *rule);
                    piece.effect = Piece::effect(share.map(|it| &it.1));
                }
                pieces.push(piece);
            }
        }
        pieces
    }

    /// What each call of a macro gives in `block`.
    pub(super) fn calls(&self, block: &Selection) -> Vec<Piece<'a>> {
        let bundle = self.bundle;
        let mut pieces = Vec::new();
        for (_, nodes) in &bundle.tree(block).files {
            each_call(nodes, &mut |call, _| {
                let path = root::within(self.root, &bundle.rules[call.rule].document.path);
                let listing = self.lister.expansion(call);
                pieces.push(Piece::new(path, bundle, call.rule, listing));
            });
        }
        pieces
    }

    /// What stands around and between the rules, if there is any rule.
    pub(super) fn frame(&self, block: &Selection) -> Option<[Piece<'a>; 4]> {
        block.parts().next()?;
        let frame = &self.bundle.frame;
        let parts = [
            ("(wrapper)", frame.open.trim()),
            ("(separator)", &format!("{:?}", frame.separator)),
            (
                "(whitespace)",
                if frame.trims_line_ends {
                    "trim"
                } else {
                    "keep"
                },
            ),
            ("(wrapper)", frame.close.trim()),
        ];
        Some(parts.map(|(name, text)| Piece::plain(name, text)))
    }
}
