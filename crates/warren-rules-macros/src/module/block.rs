//! The code that writes the files of whichever mode is chosen. Each file's code stands once.

use std::collections::{HashMap, HashSet};

use quote::quote;
use warren_rules_compiler::{Bundle, Part, Selection};

use crate::code::Generator;
use crate::code::functions::{Code, Join};

/// Stands for the neighbour of a rule that has none in some list, or different ones.
const NO_ONE: usize = usize::MAX;

pub(super) fn write(body: &mut Generator) -> Code {
    let bundle = body.bundle;
    let selections = match bundle.modes.as_slice() {
        [] => std::slice::from_ref(&bundle.global),
        modes => modes,
    };
    let mut writer = Writer {
        followers: followers(bundle, selections),
        files: HashMap::new(),
        globals: HashMap::new(),
        body,
    };
    writer.choose(selections, 0)
}

/// For each plain rule, the plain one that follows it in every list that holds either.
fn followers(bundle: &Bundle, selections: &[Selection]) -> Vec<usize> {
    let mut lists = Vec::from_iter(selections.iter().flat_map(|it| [&*it.global, &it.own]));
    // By both ends, as an empty list may lie where another starts.
    let mut seen = HashSet::new();
    lists.retain(|list| seen.insert(list.as_ptr_range()));
    let mut neighbours = vec![None; bundle.rules.len()];
    for list in lists {
        let plain = |index: usize| {
            let rule = list.get(index).map(|it| it.rule);
            rule.filter(|it| bundle.templates.of(*it).is_verbatim)
                .unwrap_or(NO_ONE)
        };
        for (index, part) in list.iter().enumerate() {
            let here = [plain(index.wrapping_sub(1)), plain(index + 1)];
            let known = neighbours[part.rule].get_or_insert(here);
            *known = [0, 1].map(|side| {
                if known[side] == here[side] {
                    here[side]
                } else {
                    NO_ONE
                }
            });
        }
    }
    let side = |rule: usize, side: usize| {
        neighbours
            .get(rule)
            .copied()
            .flatten()
            .map_or(NO_ONE, |it: [usize; 2]| it[side])
    };
    let follower = |rule| Some(side(rule, 1)).filter(|next| side(*next, 0) == rule);
    (0..bundle.rules.len())
        .map(|rule| follower(rule).unwrap_or(NO_ONE))
        .collect()
}

struct Writer<'w, 'a> {
    body: &'w mut Generator<'a>,
    followers: Vec<usize>,
    /// The code for each rule and those that always follow it.
    files: HashMap<usize, Code>,
    globals: HashMap<*const Part, Code>,
}

impl Writer<'_, '_> {
    /// Halves the modes until one is left. `first` is the position of the first of them.
    fn choose(&mut self, selections: &[Selection], first: usize) -> Code {
        if let [selection] = selections {
            let key = selection.global.as_ptr();
            if !self.globals.contains_key(&key) {
                let files = self.list(&selection.global);
                self.globals
                    .insert(key, self.body.functions.call(&files, Join::Statements));
            }
            let both = vec![self.globals[&key].clone(), self.list(&selection.own)];
            return self.body.functions.join(both, Join::Statements);
        }
        let (low, high) = selections.split_at(selections.len() / 2);
        let middle = first + low.len();
        let (low, high) = (self.choose(low, first), self.choose(high, middle));
        let (weight, low, high) = (low.weight + high.weight + 1, low.tokens, high.tokens);
        let tokens = quote!(if (inputs.mode as usize) < #middle { #low } else { #high });
        self.body
            .functions
            .join(vec![Code { tokens, weight }], Join::Statements)
    }

    fn list(&mut self, parts: &[Part]) -> Code {
        let mut statements = Vec::new();
        for run in parts.chunk_by(|a, b| self.followers[a.rule] == b.rule) {
            let code = self
                .files
                .entry(run[0].rule)
                .or_insert_with(|| files(self.body, run));
            statements.push(code.clone());
        }
        self.body.functions.join(statements, Join::Statements)
    }
}

/// `run` is one template, or plain rules that are never apart.
fn files(body: &mut Generator, run: &[Part]) -> Code {
    let bundle = body.bundle;
    if !bundle.templates.of(run[0].rule).is_verbatim {
        let file = body.file(&bundle.specialize(run[0].rule, None));
        return body.functions.call(&file, Join::Statements);
    }
    let text = bundle.block_of(run).text;
    let (open, close) = (bundle.frame.open.len(), bundle.frame.close.len());
    body.text(
        text.get(open..text.len().saturating_sub(close))
            .unwrap_or_default()
            .to_owned(),
        true,
    )
}
