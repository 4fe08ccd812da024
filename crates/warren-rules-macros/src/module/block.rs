//! The code that writes the files of whichever mode is chosen. Each file's code stands once.

use std::collections::{HashMap, HashSet};

use proc_macro2::Literal;
use quote::quote;
use warren_rules_compiler::template::Node;
use warren_rules_compiler::{Bundle, Part, Selection};

use super::modes::{Modes, reads_open_input};
use crate::code::Generator;
use crate::code::functions::{Code, Join};

/// About how many calls one `match` on the mode holds.
const MOST_MATCH_WEIGHT: usize = 256;

/// The tree of each template that the modes hold.
#[derive(Default)]
pub(super) struct Trees<'a> {
    /// By rule, and by mode for a rule that has a tree for each.
    positions: HashMap<(usize, Option<&'a str>), usize>,
    trees: Vec<Vec<Node>>,
    /// The rules that read an open input, but only for modes that are left out. They have a tree
    /// for each mode, which is rid of those reads.
    per_mode: HashSet<usize>,
}

impl<'a> Trees<'a> {
    pub(super) fn of(modes: &Modes<'a>) -> Self {
        let bundle = modes.bundle;
        let mut trees = Self::default();
        for list in distinct_lists(modes) {
            for part in list {
                let key = (part.rule, None);
                if is_plain(bundle, part) || trees.positions.contains_key(&key) {
                    continue;
                }
                let nodes = bundle.specialize(part.rule, None);
                if reads_open_input(bundle, &nodes) {
                    trees.per_mode.insert(part.rule);
                } else {
                    trees.add(key, nodes);
                }
            }
        }
        if trees.per_mode.is_empty() {
            return trees;
        }
        for selection in &modes.selections {
            let mode = Some(selection.name());
            for part in selection.parts() {
                if trees.per_mode.contains(&part.rule) {
                    trees.add((part.rule, mode), bundle.specialize(part.rule, mode));
                }
            }
        }
        trees
    }

    fn add(&mut self, key: (usize, Option<&'a str>), nodes: Vec<Node>) {
        self.positions.insert(key, self.trees.len());
        self.trees.push(nodes);
    }

    pub(super) fn all(&self) -> Vec<&[Node]> {
        self.trees.iter().map(Vec::as_slice).collect()
    }
}

pub(super) fn write<'m>(generator: &mut Generator, modes: &Modes<'m>, trees: &Trees<'m>) -> Code {
    let mut writer = BlockWriter {
        generator,
        trees,
        followers: followers(modes),
        runs: HashMap::new(),
        globals: HashMap::new(),
    };
    let mut blocks = Vec::new();
    for selection in &modes.selections {
        blocks.push(writer.block(selection));
    }
    writer.choose(&blocks, 0)
}

struct BlockWriter<'w, 'g, 'm> {
    generator: &'w mut Generator<'g>,
    trees: &'w Trees<'m>,
    followers: HashMap<usize, usize>,
    /// The code for each rule and those that always follow it, by the keys of the trees.
    runs: HashMap<(usize, Option<&'m str>), Code>,
    /// The code for each list of global rules.
    globals: HashMap<*const Part, Code>,
}

impl<'m> BlockWriter<'_, '_, 'm> {
    /// Runs the one of `blocks` that is the mode's. `first` is the position of the first of them.
    fn choose(&mut self, blocks: &[Code], first: usize) -> Code {
        let Some((last, others)) = blocks.split_last() else {
            return Code::default();
        };
        if others.is_empty() {
            return last.clone();
        }
        let weight = Code::total_weight(blocks);
        if weight > MOST_MATCH_WEIGHT {
            let (low, high) = blocks.split_at(blocks.len() / 2);
            let middle = first + low.len();
            let low = self.choose(low, first);
            let low = self.call(&low).tokens;
            let high = self.choose(high, middle);
            let high = self.call(&high).tokens;
            return Code::new(quote!(if (inputs.mode as usize) < #middle { #low } else { #high }));
        }
        let mut arms = Vec::new();
        for (offset, block) in others.iter().enumerate() {
            let position = Literal::usize_unsuffixed(first + offset);
            let block = &block.tokens;
            arms.push(quote!(#position => { #block }));
        }
        let last = &last.tokens;
        let tokens = quote!(match inputs.mode as usize { #(#arms)* _ => { #last } });
        Code { tokens, weight }
    }

    fn call(&mut self, code: &Code) -> Code {
        self.generator.functions.call(code, Join::Statements)
    }

    fn block(&mut self, selection: &'m Selection) -> Code {
        let global = self.global(selection);
        let own = self.list(&selection.own, selection);
        self.generator
            .functions
            .join(vec![global, own], Join::Statements)
    }

    fn global(&mut self, selection: &'m Selection) -> Code {
        if selection.global.is_empty() || !self.trees.per_mode.is_empty() {
            return self.list(&selection.global, selection);
        }
        let key = selection.global.as_ptr();
        if !self.globals.contains_key(&key) {
            let files = self.list(&selection.global, selection);
            let call = self.call(&files);
            self.globals.insert(key, call);
        }
        self.globals[&key].clone()
    }

    fn list(&mut self, parts: &[Part], selection: &'m Selection) -> Code {
        let mut statements = Vec::new();
        let mut start = 0;
        for (index, part) in parts.iter().enumerate() {
            if !self.followers.contains_key(&part.rule) {
                statements.push(self.run(&parts[start..=index], selection));
                start = index + 1;
            }
        }
        self.generator.functions.join(statements, Join::Statements)
    }

    /// `run` is one template, or plain rules that are never apart.
    fn run(&mut self, run: &[Part], selection: &'m Selection) -> Code {
        let rule = run[0].rule;
        let mut key = (rule, None);
        if self.trees.per_mode.contains(&rule) {
            key = (rule, Some(selection.name()));
        }
        if let Some(known) = self.runs.get(&key) {
            return known.clone();
        }
        let code = match self.trees.positions.get(&key) {
            Some(&position) => {
                let file = self.generator.file(&self.trees.trees[position]);
                self.call(&file)
            }
            None => {
                let text = without_frame(self.generator.bundle, run);
                self.generator.text(text, true)
            }
        };
        self.runs.insert(key, code.clone());
        code
    }
}

fn is_plain(bundle: &Bundle, part: &Part) -> bool {
    bundle.templates.of(part.rule).is_verbatim
}

/// The text of plain rules, with separators but no wrapper.
fn without_frame(bundle: &Bundle, parts: &[Part]) -> String {
    let block = bundle.block_of(parts).text;
    let start = bundle.frame.open.len();
    let end = block.len().saturating_sub(bundle.frame.close.len());
    block.get(start..end).unwrap_or_default().to_owned()
}

/// Each list of global rules once, and each mode's own list.
fn distinct_lists<'a>(modes: &Modes<'a>) -> Vec<&'a [Part]> {
    let mut lists = Vec::new();
    let mut seen = HashSet::new();
    for selection in &modes.selections {
        if seen.insert(selection.global.as_ptr_range()) {
            lists.push(&*selection.global);
        }
        lists.push(&selection.own);
    }
    lists
}

/// For a plain rule, the plain one that follows it in every list that holds either.
fn followers(modes: &Modes) -> HashMap<usize, usize> {
    let bundle = modes.bundle;
    let mut appearances = vec![0_usize; bundle.rules.len()];
    let mut pairs: HashMap<(usize, usize), usize> = HashMap::new();
    for list in distinct_lists(modes) {
        for part in list {
            appearances[part.rule] += 1;
        }
        for pair in list.windows(2) {
            if is_plain(bundle, &pair[0]) && is_plain(bundle, &pair[1]) {
                *pairs.entry((pair[0].rule, pair[1].rule)).or_default() += 1;
            }
        }
    }
    let mut followers = HashMap::new();
    for ((first, second), together) in pairs {
        if appearances[first] == together && appearances[second] == together {
            followers.insert(first, second);
        }
    }
    followers
}
