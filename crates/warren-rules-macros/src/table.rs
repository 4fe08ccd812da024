//! A bundle as the static data behind a `warren_rules::Rules`.
//!
//! Every token costs the macro and rustc time in each rebuild, so none is spent on a file: what
//! grows with the files is packed into literals.

use std::collections::HashMap;

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use warren_rules_compiler::{BlockText, Bundle, RootKind, Selection, Source};

use crate::name_hash::{hash, key};

/// A constant expression of the type `Rules`. `rendered` are the bundle's blocks.
pub(crate) fn rules(facade: &TokenStream, bundle: &Bundle, rendered: &[BlockText]) -> TokenStream {
    let (texts, text_indices) = distinct_texts(rendered);
    let mut blocks = Vec::new();
    for block in rendered {
        let opens_as_global = !block.global_sources.is_empty();
        let (paths, bounds) = sources(&block.own_sources);
        blocks.push(quote!(#opens_as_global, #paths, #bounds));
    }
    let modes = bundle.modes.iter().map(Selection::name);
    let (slots, keys) = index(&bundle.modes);
    let (paths, bounds) = sources(&rendered[0].global_sources);
    let list = directive_list(facade, bundle);
    // A `const` would be copied into each crate that uses it.
    quote!({
        static TABLE: #facade::__private::Table = #facade::__private::Table {
            modes: &[#(#modes),*],
            index: #facade::__private::Index::new(#slots, #keys),
            texts: &[#((#texts)),*],
            text_indices: #text_indices,
            blocks: &[#((#blocks)),*],
            global_sources: #facade::__private::Sources::new(#paths, #bounds),
            list: #list,
        };
        TABLE.rules()
    })
}

/// Each distinct text with its fingerprint, and the index among those of each block's.
fn distinct_texts(blocks: &[BlockText]) -> (Vec<TokenStream>, Literal) {
    let mut texts = Vec::new();
    let mut indices = Vec::new();
    let mut by_fingerprint: HashMap<u64, (&str, usize)> = HashMap::new();
    for block in blocks {
        let text = block.text.as_str();
        let fingerprint = block.fingerprint();
        let index = match by_fingerprint.get(&fingerprint) {
            Some(&(known, index)) if known == text => index,
            _ => {
                let index = texts.len();
                by_fingerprint.insert(fingerprint, (text, index));
                texts.push(quote!(#text, #fingerprint));
                index
            }
        };
        indices.extend_from_slice(&packed(index));
    }
    (texts, Literal::byte_string(&indices))
}

/// A position or an offset, as the table's literals hold it.
fn packed(number: usize) -> [u8; 4] {
    let number = u32::try_from(number).expect("the limits keep a root far below 4 GiB");
    number.to_le_bytes()
}

/// The slots and the keys of a `warren_rules::__private::Index`.
fn index(modes: &[Selection]) -> (Literal, Literal) {
    const FREE: [u8; 4] = u32::MAX.to_le_bytes();
    // With at most an eighth of the slots taken, a probe rarely meets a second name.
    let count = (modes.len() * 8).next_power_of_two();
    let mut slots = vec![FREE; count];
    let mut keys = Vec::new();
    for (position, mode) in modes.iter().enumerate() {
        let key = key(mode.name().as_bytes());
        let mut slot = hash(key, mode.name().as_bytes()) % count;
        while slots[slot] != FREE {
            slot = (slot + 1) % count;
        }
        slots[slot] = packed(position);
        for word in key {
            keys.extend_from_slice(&word.to_le_bytes());
        }
    }
    (
        Literal::byte_string(slots.as_flattened()),
        Literal::byte_string(&keys),
    )
}

/// The paths and the bounds of a `warren_rules::__private::Sources`.
fn sources(sources: &[Source]) -> (String, Literal) {
    let mut paths = String::new();
    let mut bounds = Vec::new();
    for Source { path, range, .. } in sources {
        let start = paths.len();
        paths.push_str(path);
        for bound in [start, paths.len(), range.start, range.end] {
            bounds.push(packed(bound));
        }
    }
    (paths, Literal::byte_string(bounds.as_flattened()))
}

/// An `Option` of a `warren_rules::__private::DirectiveList`.
fn directive_list(facade: &TokenStream, bundle: &Bundle) -> TokenStream {
    if bundle.kind != RootKind::DirectiveList {
        return quote!(::core::option::Option::None);
    }
    let tag = &bundle.frame.tag;
    let items = bundle
        .global
        .parts()
        .map(|part| bundle.rules[part.rule].text());
    quote! {
        ::core::option::Option::Some(#facade::__private::DirectiveList {
            tag: #tag,
            items: &[#(#items),*],
        })
    }
}
