//! One of the two bundles, as the pieces that are compared.

use std::collections::HashMap;

use warren_rules_compiler::{Bundle, Explorer, Root, Rule, Schema, Selection, fingerprint};

use super::declarations::{Declarations, declared};
use super::listing::{Line, lines};
use crate::root;

pub(super) struct Side<'a> {
    pub(super) bundle: &'a Bundle,
    root: &'a Root,
    constants: Declarations,
    /// For each template, its own lines and then those of each file that it includes.
    listings: HashMap<usize, Vec<Listing>>,
    /// With its line ends escaped.
    separator: String,
}

struct Listing {
    rule: usize,
    text: String,
    numbers: Vec<usize>,
}

/// A rule's text, a template's listing, or a part of the frame.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub(super) path: &'a str,
    pub(super) text: &'a str,
    /// `None` for the frame.
    pub(super) rule: Option<&'a Rule>,
    /// For a listing, the number of each line in the rule's file.
    pub(super) numbers: Option<&'a [usize]>,
    /// For a listing, the hash of what the block at hand can get of it.
    share: Option<u64>,
}

impl Piece<'_> {
    /// Equal for two pieces if the block at hand gets the same of both.
    pub(super) fn effect(piece: Option<Self>) -> u64 {
        let share = piece.and_then(|it| it.share);
        share.unwrap_or_else(|| fingerprint(piece.map_or("", |it| it.text)))
    }
}

impl<'a> Side<'a> {
    pub(super) fn new(bundle: &'a Bundle, root: &'a Root) -> Self {
        let constants = declared(bundle, Schema::CONSTANTS);
        let separator = format!("{:?}", bundle.frame.separator);
        let mut side = Self {
            bundle,
            root,
            constants,
            listings: HashMap::new(),
            separator,
        };
        for (rule, _) in bundle.templates.with_tags() {
            let listings = side.by_file(rule, None);
            side.listings.insert(rule, listings);
        }
        side
    }

    pub(super) fn has_inputs(&self) -> bool {
        self.bundle.templates.first_input.is_some()
    }

    /// `None` if no program can send a block for `mode`.
    pub(super) fn selection(&self, mode: Option<&str>) -> Option<&'a Selection> {
        let Some(name) = mode else {
            return self.bundle.sendable().next().filter(|it| it.mode.is_none());
        };
        let index = self.bundle.modes.binary_search_by(|it| it.name().cmp(name));
        Some(&self.bundle.modes[index.ok()?])
    }

    /// Equal for two blocks only if all inputs give the same bytes.
    pub(super) fn whole(&self, selection: &Selection) -> Vec<u8> {
        match self.has_inputs() {
            true => self.bundle.tree(selection).canonical(),
            false => self.bundle.block(selection).text.into_bytes(),
        }
    }

    /// The text whose tokens are counted.
    pub(super) fn measured(&self, explorer: &mut Explorer<'a>, selection: &'a Selection) -> String {
        match self.has_inputs() {
            true => explorer.largest(selection, None).unwrap_or_default().text,
            false => self.bundle.block(selection).text,
        }
    }

    pub(super) fn rules(&'a self, selection: &'a Selection) -> Vec<Piece<'a>> {
        let mut pieces = Vec::new();
        for part in selection.parts() {
            let Some(listings) = self.listings.get(&part.rule) else {
                pieces.push(self.as_written(part.rule, &part.path));
                continue;
            };
            let shares = self.by_file(part.rule, Some(selection.name()));
            let shares = HashMap::<usize, String>::from_iter(
                shares.into_iter().map(|it| (it.rule, it.text)),
            );
            pieces.extend(listings.iter().map(|listing| Piece {
                path: if listing.rule == part.rule {
                    &part.path
                } else {
                    self.path(listing.rule)
                },
                text: &listing.text,
                rule: Some(&self.bundle.rules[listing.rule]),
                numbers: Some(&listing.numbers),
                share: Some(fingerprint(
                    shares.get(&listing.rule).map_or("", String::as_str),
                )),
            }));
        }
        pieces
    }

    /// The files of `selection` with their tags, for a change that no listing shows.
    pub(super) fn sources(&'a self, selection: &Selection) -> Vec<Piece<'a>> {
        let rules = self.bundle.rules_of(selection).into_iter();
        rules.map(|it| self.as_written(it, self.path(it))).collect()
    }

    fn as_written(&self, rule: usize, path: &'a str) -> Piece<'a> {
        let rule = &self.bundle.rules[rule];
        Piece {
            rule: Some(rule),
            ..plain(path, rule.text())
        }
    }

    /// What stands around and between the rules, if there is any rule.
    pub(super) fn frame(&'a self, selection: &Selection) -> Option<[Piece<'a>; 3]> {
        selection.parts().next()?;
        let frame = &self.bundle.frame;
        let [open, close] = [&frame.open, &frame.close].map(|it| plain("(wrapper)", it.trim()));
        Some([open, plain("(separator)", &self.separator), close])
    }

    fn path(&self, rule: usize) -> &'a str {
        root::within(self.root, &self.bundle.rules[rule].document.path)
    }

    /// An included file stands apart, so that an edit to it shows once, under its own name.
    fn by_file(&self, template: usize, mode: Option<&str>) -> Vec<Listing> {
        let lines = lines(
            self.bundle,
            &self.constants,
            template,
            &self.bundle.specialize(template, mode),
        );
        let empty = |rule| Listing {
            rule,
            text: String::new(),
            numbers: Vec::new(),
        };
        let (mut listings, mut previous) = (vec![empty(template)], template);
        let mut positions = HashMap::from([(template, 0)]);
        let is_within_line = |rule: usize| {
            let mut tags = self
                .bundle
                .templates
                .of(template)
                .includes
                .iter()
                .filter(|it| it.1 == rule);
            tags.all(|(tag, _)| {
                !self.bundle.rules[tag.rule].text()[..tag.span.start]
                    .rsplit('\n')
                    .next()
                    .unwrap_or_default()
                    .is_empty()
            })
        };
        for Line { rule, number, text } in lines {
            if rule != template && rule != previous && !is_within_line(rule) {
                let path = self.path(rule).trim_start_matches("__shared__/");
                let number = listings[0].numbers.last().map_or(1, |it| it + 1);
                listings[0].push(&format!("{{% include \"{path}\" %}}"), number);
            }
            let position = *positions.entry(rule).or_insert(listings.len());
            listings.extend((position == listings.len()).then(|| empty(rule)));
            listings[position].push(&text, number);
            previous = rule;
        }
        listings
    }
}

impl Listing {
    fn push(&mut self, line: &str, number: usize) {
        self.text
            .extend([if self.numbers.is_empty() { "" } else { "\n" }, line]);
        self.numbers.push(number);
    }
}

fn plain<'a>(path: &'a str, text: &'a str) -> Piece<'a> {
    Piece {
        path,
        text,
        rule: None,
        numbers: None,
        share: None,
    }
}
