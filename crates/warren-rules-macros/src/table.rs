//! A bundle as the data that `warren_rules::__table!` makes a `Rules` of.

use std::collections::BTreeMap;

use proc_macro::{Literal, TokenStream, TokenTree};
use warren_rules_compiler::{Block, Bundle, Source};

use crate::tokens::{braces, brackets, code, join, list, parens, string};

pub(crate) fn rules(facade: &TokenTree, bundle: &Bundle) -> TokenStream {
    let mut texts: Vec<TokenTree> = Vec::new();
    let mut text_indices: BTreeMap<(u64, &str), usize> = BTreeMap::new();
    let mut entries: Vec<TokenTree> = Vec::new();
    let blocks = [&bundle.global]
        .into_iter()
        .chain(bundle.modes.iter().map(|mode| &mode.block));
    for Block {
        text,
        fingerprint,
        own_sources,
        ..
    } in blocks
    {
        let index = *text_indices.entry((*fingerprint, text)).or_insert_with(|| {
            texts.push(parens(list([
                string(text),
                Literal::u64_suffixed(*fingerprint).into(),
            ])));
            texts.len() - 1
        });
        entries.push(parens(list([
            Literal::usize_suffixed(index).into(),
            sources(own_sources),
        ])));
    }
    let data = join![
        brackets(list(bundle.modes.iter().map(|mode| string(&mode.name)))),
        brackets(list(texts)),
        brackets(list(entries)),
        sources(&bundle.global.global_sources),
        brackets(list(bundle.list_tag.as_deref().map(string))),
    ];
    join![facade.clone(), code("::__table!"), braces(data)]
}

/// Records of `start end path`, each ended by U+0000: one literal costs rustc far less than an
/// expression for each file.
fn sources(sources: &[Source]) -> TokenTree {
    let record =
        |Source { path, range, .. }: &Source| format!("{} {} {path}\0", range.start, range.end);
    string(&sources.iter().map(record).collect::<String>())
}
