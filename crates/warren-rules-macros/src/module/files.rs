//! A module's `FILES`.

use proc_macro2::TokenStream;
use quote::quote;
use warren_rules_compiler::{Bundle, SavedFile, distinct};

use crate::cache::Compiled;

pub(crate) fn declare(
    facade: &TokenStream,
    root: &str,
    compiled: &Compiled,
    bundle: &Bundle,
) -> TokenStream {
    let file = |SavedFile { path, rule, text }: SavedFile| {
        let start_of = |line: usize| {
            text.split_inclusive('\n')
                .take(line)
                .map(str::len)
                .sum::<usize>()
        };
        let front_matter = option(bundle.rules[rule].front_matter_lines().map(|lines| {
            let (start, length) = (
                start_of(lines.start),
                start_of(lines.end) - start_of(lines.start),
            );
            quote!((#start, #length))
        }));
        quote!(file(#path, #text, #front_matter))
    };
    let files = compiled.plan.saved_files();
    let links = SavedFile::links(&files).into_iter();
    let links = links.map(|(link, first)| quote!((#link, #first)));
    let files = files.into_iter().map(file);
    let settings = option(
        compiled
            .plan
            .saved_settings()
            .map(|(_, text)| quote!(#text)),
    );
    let folders = compiled.plan.folders();
    let mut blocks = Vec::new();
    if cfg!(feature = "overrides") && !compiled.compilation.has_errors() {
        blocks = super::blocks(compiled, bundle, &super::fingerprints(bundle, true));
        blocks = distinct(blocks);
    }
    let blocks = blocks.into_iter().map(|(identity, mode)| {
        let mode = option(mode.map(|mode| quote!(#mode)));
        quote!((#identity, #mode))
    });
    quote! {
        /// Each file as it was written.
        pub const FILES: #facade::Files = {
            use #facade::__private::{Folder, file, files};
            static FOLDER: Folder = Folder {
                root: #root,
                settings: #settings,
                files: &[#(#files),*],
                links: &[#(#links),*],
                folders: &[#(#folders),*],
                blocks: &[#(#blocks),*],
            };
            files(&FOLDER)
        };
    }
}

fn option(value: Option<TokenStream>) -> TokenStream {
    match value {
        Some(value) => quote!(::core::option::Option::Some(#value)),
        None => quote!(::core::option::Option::None),
    }
}
