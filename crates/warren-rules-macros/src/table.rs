//! A bundle as the data that `warren_rules::__table!` makes a `Rules` of.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};

use proc_macro::{Literal, TokenStream, TokenTree};
use warren_rules_compiler::{Bundle, Mode, Source};

use crate::key::{hash, key};
use crate::tokens::{braces, brackets, code, join, list, parens, string};

pub(crate) fn rules(facade: &TokenTree, bundle: &Bundle) -> TokenStream {
    let mut texts: Vec<TokenTree> = Vec::new();
    let mut text_indices: HashMap<(u64, Unhashed), usize> = HashMap::new();
    let mut entries: Vec<TokenTree> = Vec::new();
    let blocks = [&bundle.global]
        .into_iter()
        .chain(bundle.modes.iter().map(|mode| &mode.block));
    for block in blocks {
        let (text, fingerprint) = (&block.text, block.fingerprint());
        let index = *text_indices
            .entry((fingerprint, Unhashed(text)))
            .or_insert_with(|| {
                texts.push(parens(list([
                    string(text),
                    Literal::u64_suffixed(fingerprint).into(),
                ])));
                texts.len() - 1
            });
        entries.push(parens(list([
            Literal::usize_suffixed(index).into(),
            sources(&block.own_sources),
        ])));
    }
    let data = join![
        brackets(list(bundle.modes.iter().map(|mode| string(&mode.name)))),
        index(&bundle.modes),
        brackets(list(texts)),
        brackets(list(entries)),
        sources(&bundle.global.global_sources),
        brackets(list(bundle.list_tag.as_deref().map(string))),
    ];
    join![facade.clone(), code("::__table!"), braces(data)]
}

/// A text beside its fingerprint in a key: compared, but not hashed a second time.
#[derive(PartialEq, Eq)]
struct Unhashed<'a>(&'a str);

impl Hash for Unhashed<'_> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// The slots and the keys of a `warren_rules::__private::Index`.
fn index(modes: &[Mode]) -> TokenStream {
    const FREE: [u8; 4] = u32::MAX.to_le_bytes();
    // With at most an eighth of the slots taken, a probe rarely meets a second name.
    let count = (modes.len() * 8).next_power_of_two();
    let (mut slots, mut keys) = (vec![FREE; count], Vec::new());
    for (position, mode) in (0_u32..).zip(modes) {
        let key = key(mode.name.as_bytes());
        let mut slot = hash(key, mode.name.as_bytes()) % count;
        while slots[slot] != FREE {
            slot = (slot + 1) % count;
        }
        slots[slot] = position.to_le_bytes();
        keys.extend_from_slice(&key.map(u64::to_le_bytes));
    }
    let bytes = |bytes: &[u8]| TokenTree::from(Literal::byte_string(bytes));
    join![bytes(slots.as_flattened()), bytes(keys.as_flattened())]
}

/// Records of `start end path`, each ended by U+0000: one literal costs rustc far less than an
/// expression for each file.
fn sources(sources: &[Source]) -> TokenTree {
    let record =
        |Source { path, range, .. }: &Source| format!("{} {} {path}\0", range.start, range.end);
    string(&sources.iter().map(record).collect::<String>())
}
