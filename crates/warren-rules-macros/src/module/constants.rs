//! Where each file is a mode: a constant for each that reads no input, in modules named after the
//! folders.

use std::collections::BTreeMap;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use warren_rules_compiler::{Bundle, is_field, is_identifier};

use crate::code::field;
use crate::names::normalize;

/// The items for one folder, by their identifiers.
#[derive(Default)]
struct Module {
    /// The static that holds each one's text.
    constants: BTreeMap<String, Ident>,
    modules: BTreeMap<String, Module>,
}

/// After an error, `is_whole` is false, and each text is empty.
pub(super) fn items(bundle: &Bundle, is_whole: bool) -> TokenStream {
    let mut root = Module::default();
    let mut statics = TokenStream::new();
    let mut by_name = Vec::new();
    for mode in &bundle.modes {
        if bundle.tree(mode).first_read().is_some() {
            continue;
        }
        let mut text = String::new();
        if is_whole {
            text = bundle.block(mode).text;
        }
        // A `const` would be copied into each place that uses it.
        let holder = format_ident!("__text_{}", by_name.len());
        statics.extend(quote!(static #holder: &::core::primitive::str = #text;));
        let name = mode.name();
        by_name.push(quote!((#name, #holder)));
        if let Some((modules, constant)) = rust_path(name) {
            root.add(modules, constant, holder);
        }
    }
    root.constants.remove("FILES");
    let constants = root.declare(&TokenStream::new());
    quote! {
        #statics
        #constants

        /// The text of a file that reads no input, by its mode's name, such as `tools/shell`.
        #[must_use]
        pub fn get(name: &::core::primitive::str) -> ::core::option::Option<&'static ::core::primitive::str> {
            static ALL: &[(&::core::primitive::str, &::core::primitive::str)] = &[#(#by_name),*];
            ALL.binary_search_by(|file| file.0.cmp(name)).ok().map(|position| ALL[position].1)
        }
    }
}

impl Module {
    /// Of several files with one path in Rust, the first gets it.
    fn add(&mut self, modules: Vec<String>, constant: String, holder: Ident) {
        let mut module = self;
        for name in modules {
            module = module.modules.entry(name).or_default();
        }
        module.constants.entry(constant).or_insert(holder);
    }

    /// `to_root` is the path from this module to the outermost one.
    fn declare(&self, to_root: &TokenStream) -> TokenStream {
        let mut items = TokenStream::new();
        for (name, holder) in &self.constants {
            let name = field(name);
            items.extend(quote! {
                #[doc = "The file of this name."]
                pub const #name: &::core::primitive::str = #to_root #holder;
            });
        }
        for (name, module) in &self.modules {
            let name = field(name);
            let inner = module.declare(&quote!(#to_root super::));
            items.extend(quote!(#[doc = "The folder of this name."] pub mod #name { #inner }));
        }
        items
    }
}

/// The modules and the constant for `mode`, unless a part of it makes no identifier.
fn rust_path(mode: &str) -> Option<(Vec<String>, String)> {
    let mut parts = mode.split('/');
    let constant = identifier(&parts.next_back()?.to_uppercase())?;
    let mut modules = Vec::new();
    for folder in parts {
        modules.push(identifier(&folder.to_lowercase())?);
    }
    Some((modules, constant))
}

fn identifier(name: &str) -> Option<String> {
    let name = name.replace(|character| !is_identifier(&format!("_{character}")), "_");
    if is_identifier(&name) && is_field(&name) {
        Some(normalize(&name))
    } else {
        None
    }
}
