//! A module's `FILES`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use warren_rules_compiler::{Bundle, Plan, SavedFile, distinct};

use super::modes::Modes;
use crate::cache::Compiled;

pub(super) fn declare(
    facade: &TokenStream,
    root: &str,
    compiled: &Compiled,
    bundle: &Bundle,
) -> TokenStream {
    let saved_files = compiled.plan.saved_files();
    let mut links = Vec::new();
    for (link, first) in SavedFile::links(&saved_files) {
        links.push(quote!((#link, #first)));
    }
    let mut files = Vec::new();
    for SavedFile { path, rule, text } in saved_files {
        let front_matter = option(bundle.rules[rule].front_matter_lines().map(|lines| {
            let start = start_of_line(&text, lines.start);
            let length = start_of_line(&text, lines.end) - start;
            quote!((#start, #length))
        }));
        files.push(quote!(file(#path, #text, #front_matter)));
    }
    let settings = option(compiled.plan.saved_settings().map(|(_, text)| text));
    let folders = compiled.plan.folders();
    let mut blocks = Vec::new();
    let mut texts = Vec::new();
    // Only overrides need these.
    if cfg!(feature = "overrides") && !compiled.compilation.has_errors() {
        blocks = identities(compiled, bundle);
        texts = finished_texts(bundle);
    }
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
                texts: &[#(#texts),*],
            };
            files(&FOLDER)
        };
    }
}

/// The identity and the mode of each block, sorted.
fn identities(compiled: &Compiled, bundle: &Bundle) -> Vec<TokenStream> {
    let modes = Modes::all(bundle);
    let mut blocks = Vec::new();
    for (selection, fingerprint) in modes.selections.iter().zip(modes.fingerprints()) {
        let identity = compiled.identity(selection.name(), fingerprint);
        blocks.push((identity, selection.mode.as_deref()));
    }
    let mut tokens = Vec::new();
    for (identity, mode) in distinct(blocks) {
        let mode = option(mode);
        tokens.push(quote!((#identity, #mode)));
    }
    tokens
}

/// The name and the text of each block that reads no input.
fn finished_texts(bundle: &Bundle) -> Vec<TokenStream> {
    let mut texts = Vec::new();
    for selection in bundle.sendable() {
        if let Some(text) = bundle.finished_text(selection) {
            let name = selection.mode.as_deref().unwrap_or(Plan::GLOBAL);
            texts.push(quote!((#name, #text)));
        }
    }
    texts
}

/// The offset of a line, which is counted from 0.
fn start_of_line(text: &str, line: usize) -> usize {
    text.split_inclusive('\n').take(line).map(str::len).sum()
}

fn option(value: Option<impl ToTokens>) -> TokenStream {
    match value {
        Some(value) => quote!(::core::option::Option::Some(#value)),
        None => quote!(::core::option::Option::None),
    }
}
