//! Where each file is a mode: a constant for each that reads no input, in modules named after the
//! folders.

use std::collections::BTreeMap;

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use warren_rules_compiler::{Bundle, is_field, is_identifier};

use crate::code::field;
use crate::expand::normalize;

/// What one folder becomes. A constant is known by its position among the texts.
#[derive(Default)]
struct Module {
    constants: BTreeMap<String, usize>,
    modules: BTreeMap<String, Module>,
}

pub(crate) fn items(bundle: &Bundle, is_whole: bool) -> TokenStream {
    let (mut names, mut texts, mut top) = (Vec::new(), Vec::new(), Module::default());
    for mode in bundle
        .modes
        .iter()
        .filter(|it| bundle.tree(it).first_read().is_none())
    {
        top.add(mode.name(), names.len());
        names.push(mode.name());
        texts.push(if is_whole {
            bundle.block(mode).text
        } else {
            String::new()
        });
    }
    top.constants.remove("FILES");
    // A `const` would be copied into each place that uses it.
    let statics = texts.iter().enumerate().map(|(position, text)| {
        let name = static_name(position);
        quote!(static #name: &::core::primitive::str = #text;)
    });
    let (constants, values) = (
        top.declare(&quote!(self)),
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

impl Module {
    fn add(&mut self, path: &str, position: usize) -> Option<()> {
        match path.split_once('/') {
            Some((folder, rest)) => self
                .modules
                .entry(identifier(&folder.to_lowercase())?)
                .or_default()
                .add(rest, position),
            None => {
                self.constants
                    .entry(identifier(&path.to_uppercase())?)
                    .or_insert(position);
                Some(())
            }
        }
    }

    /// `top` is the path from here to the module that holds the texts.
    fn declare(&self, top: &TokenStream) -> TokenStream {
        let constants = self.constants.iter().map(|(name, position)| {
            let (name, text) = (field(name), static_name(*position));
            quote!(#[doc = "The file of this name."] pub const #name: &::core::primitive::str = #top::#text;)
        });
        let modules = self.modules.iter().map(|(name, module)| {
            let (name, items) = (field(name), module.declare(&quote!(#top::super)));
            quote!(#[doc = "The folder of this name."] pub mod #name { #items })
        });
        constants.chain(modules).collect()
    }
}
