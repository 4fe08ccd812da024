//! Where each file is a mode: a constant for each that reads no input, in modules named after the
//! folders.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use warren_rules_compiler::{Bundle, distinct, is_field, is_identifier};

use crate::code::field;
use crate::expand::normalize;

/// Its modules and its name, and its position among the texts.
type Constant = (Vec<String>, usize);

pub(crate) fn items(bundle: &Bundle, is_whole: bool) -> TokenStream {
    let (mut names, mut texts, mut constants) = (Vec::new(), Vec::new(), Vec::new());
    for mode in bundle
        .modes
        .iter()
        .filter(|it| bundle.tree(it).first_read().is_none())
    {
        let path = rust_path(mode.name()).filter(|it| *it != ["FILES"]);
        constants.extend(path.map(|it| (it, names.len())));
        names.push(mode.name());
        texts.push(if is_whole {
            bundle.block(mode).text
        } else {
            String::new()
        });
    }
    // A `const` would be copied into each place that uses it.
    let statics = texts.iter().enumerate().map(|(position, text)| {
        let name = static_name(position);
        quote!(static #name: &::core::primitive::str = #text;)
    });
    let (constants, values) = (
        declare(&distinct(constants), 0),
        (0..names.len()).map(static_name),
    );
    quote! {
        #(#statics)*
        #constants

        /// The text of a file that reads no input, by its mode's name, such as `tools/shell`.
        #[must_use]
        pub fn get(name: &::core::primitive::str) -> ::core::option::Option<&'static ::core::primitive::str> {
            static ALL: &[(&::core::primitive::str, &::core::primitive::str)] = &[#((#names, #values)),*];
            ALL.binary_search_by(|it| it.0.cmp(name)).ok().map(|position| ALL[position].1)
        }
    }
}

fn static_name(position: usize) -> Ident {
    Ident::new(&format!("__text_{position}"), Span::call_site())
}

fn identifier(name: &str) -> Option<String> {
    let name = name.replace(|c: char| !is_identifier(&format!("_{c}")), "_");
    (is_identifier(&name) && is_field(&name)).then(|| normalize(&name))
}

/// `None` if a part of `mode` makes no identifier.
fn rust_path(mode: &str) -> Option<Vec<String>> {
    let mut parts = Vec::from_iter(mode.split('/'));
    let constant = identifier(&parts.pop()?.to_uppercase());
    let modules = parts.iter().map(|it| identifier(&it.to_lowercase()));
    modules.chain([constant]).collect()
}

/// The items of a module `depth` levels down. `constants` are sorted, and those of one path have
/// the first's text.
fn declare(constants: &[Constant], depth: usize) -> TokenStream {
    let is_here = |it: &Constant| it.0.len() == depth + 1;
    let is_same = |a: &Constant, b: &Constant| a.0[depth] == b.0[depth] && is_here(a) == is_here(b);
    let item = |same: &[Constant]| {
        let (name, text) = (field(&same[0].0[depth]), static_name(same[0].1));
        if is_here(&same[0]) {
            let up = vec![quote!(super::); depth];
            quote!(#[doc = "The file of this name."] pub const #name: &::core::primitive::str = #(#up)* #text;)
        } else {
            let items = declare(same, depth + 1);
            quote!(#[doc = "The folder of this name."] pub mod #name { #items })
        }
    };
    constants.chunk_by(is_same).map(item).collect()
}
