//! A bundle as the static data behind a `warren_rules::Rules`.
//!
//! Every token costs the macro and rustc time in each rebuild, so none is spent on a file: what
//! grows with the files is packed into literals.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use warren_rules_compiler::{BlockText, Bundle, RootKind, Selection, Source};

use crate::name_hash::{hash, key};

/// A constant expression of the type `Rules`. `rendered` are the bundle's blocks.
pub(crate) fn rules(facade: &TokenStream, bundle: &Bundle, rendered: &[BlockText]) -> TokenStream {
    let (mut texts, mut text_indices, mut blocks) = (Vec::new(), Vec::new(), Vec::new());
    let mut index_by_text: HashMap<(u64, Unhashed), u32> = HashMap::new();
    for block in rendered {
        let (text, fingerprint) = (&block.text, block.fingerprint());
        let known = index_by_text.entry((fingerprint, Unhashed(text)));
        let index = *known.or_insert_with(|| {
            texts.push(quote!(#text, #fingerprint));
            u32::try_from(texts.len() - 1).expect("the limits allow far fewer modes")
        });
        text_indices.extend_from_slice(&index.to_le_bytes());
        let opens_as_global = !block.global_sources.is_empty();
        let (paths, bounds) = sources(&block.own_sources);
        blocks.push(quote!(#opens_as_global, #paths, #bounds));
    }
    let text_indices = Literal::byte_string(&text_indices);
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

/// A text beside its fingerprint in a key: compared, but not hashed a second time.
#[derive(PartialEq, Eq)]
struct Unhashed<'a>(&'a str);

impl Hash for Unhashed<'_> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// The slots and the keys of a `warren_rules::__private::Index`.
fn index(modes: &[Selection]) -> (Literal, Literal) {
    const FREE: [u8; 4] = u32::MAX.to_le_bytes();
    // With at most an eighth of the slots taken, a probe rarely meets a second name.
    let count = (modes.len() * 8).next_power_of_two();
    let (mut slots, mut keys) = (vec![FREE; count], Vec::new());
    for (position, mode) in (0_u32..).zip(modes) {
        let key = key(mode.name().as_bytes());
        let mut slot = hash(key, mode.name().as_bytes()) % count;
        while slots[slot] != FREE {
            slot = (slot + 1) % count;
        }
        slots[slot] = position.to_le_bytes();
        keys.extend_from_slice(&key.map(u64::to_le_bytes));
    }
    let (slots, keys) = (slots.as_flattened(), keys.as_flattened());
    (Literal::byte_string(slots), Literal::byte_string(keys))
}

/// The paths and the bounds of a `warren_rules::__private::Sources`.
fn sources(sources: &[Source]) -> (String, Literal) {
    let (mut paths, mut bounds) = (String::new(), Vec::new());
    for Source { path, range, .. } in sources {
        let start = paths.len();
        paths.push_str(path);
        for bound in [start, paths.len(), range.start, range.end] {
            let bound = u32::try_from(bound).expect("the limits keep a block far below 4 GiB");
            bounds.push(bound.to_le_bytes());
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
    let items = bundle.global.parts().map(|it| bundle.rules[it.rule].text());
    quote! {
        ::core::option::Option::Some(#facade::__private::DirectiveList {
            tag: #tag,
            items: &[#(#items),*],
        })
    }
}
