//! Makes sure that a change on disk reaches the program.

use std::collections::HashSet;
use std::env;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Component, Path, PathBuf};

use proc_macro2::TokenStream;
use quote::quote;
use warren_rules_build::links::{Route, WATCHED, absolute, relative};
use warren_rules_compiler::{BlockText, Bundle, Diagnostic, distinct, lints};

use crate::cache::Compiled;

/// Whether `warren_rules_build::track` was called on `root`, or on a folder above it.
pub(crate) fn is_tracked(base: &Path, root: &str) -> bool {
    let root = base.join(root);
    let folders = markers("WARREN_RULES_TRACKED_");
    folders
        .iter()
        .any(|folder| is_under(&root, &base.join(folder)))
}

/// Cargo follows links, so a root may be under a folder by name or in fact.
fn is_under(root: &Path, folder: &Path) -> bool {
    if let Ok(rest) = root.strip_prefix(folder)
        && !rest.components().any(|part| part == Component::ParentDir)
    {
        return true;
    }
    match (root.canonicalize(), folder.canonicalize()) {
        (Ok(root), Ok(folder)) => root.starts_with(folder),
        _ => false,
    }
}

/// A warning for each link on the way to a rule that Cargo would not see being pointed elsewhere.
pub(crate) fn untracked_links(base: &Path, compiled: &Compiled) -> Vec<Diagnostic> {
    // Other build systems go by contents, and may make a link of every file.
    if env::var_os("CARGO").is_none() {
        return Vec::new();
    }
    let Ok(base) = base.canonicalize() else {
        return Vec::new();
    };
    let mut watched = HashSet::new();
    for path in markers(WATCHED) {
        watched.insert(absolute(&base, &path));
    }
    let mut links = Vec::new();
    for path in compiled.plan.routes() {
        links.extend(Route::new(&base, path.as_ref()).links);
    }
    let mut warnings = Vec::new();
    for link in distinct(links) {
        if !link.ancestors().any(|folder| watched.contains(folder)) {
            let path = relative(&base, &link).display().to_string();
            warnings.push(lints::untracked_link(path));
        }
    }
    compiled.compilation.levels.apply(&mut warnings);
    warnings
}

/// The paths that this package's build script left in the variables that start with `prefix`.
fn markers(prefix: &str) -> Vec<PathBuf> {
    let package = env::var("CARGO_PKG_NAME").unwrap_or_default() + ":";
    let mut paths = Vec::new();
    for (name, value) in env::vars_os() {
        if name.as_encoded_bytes().starts_with(prefix.as_bytes())
            && let Some(value) = value.to_str()
            && let Some(path) = value.strip_prefix(&package)
        {
            paths.push(PathBuf::from(path));
        }
    }
    paths
}

/// An item that has rustc tell the build system of each of `files`.
///
/// As the value of a constant a file would land in the library, secrets and all; discarded in a
/// function that nothing calls, it does not. An absolute path would differ between checkouts.
pub(crate) fn depend_on(files: &[&str]) -> TokenStream {
    let mut paths = Vec::new();
    for path in files {
        if Path::new(path).is_absolute() {
            paths.push(quote!(#path));
        } else {
            paths.push(quote!(
                ::core::concat!(::core::env!("CARGO_MANIFEST_DIR"), "/", #path)
            ));
        }
    }
    quote! {
        const _: () = {
            fn _files() {
                #(let _ = ::core::include_bytes!(#paths);)*
            }
        };
    }
}

/// A hash of all that a table of `blocks` holds.
pub(crate) fn digest(bundle: &Bundle, blocks: &[BlockText]) -> u64 {
    let mut hasher = DefaultHasher::new();
    let mut sources = Vec::from_iter(blocks[0].global_sources.iter());
    for (selection, block) in bundle.selections().zip(blocks) {
        selection.mode.hash(&mut hasher);
        block.fingerprint().hash(&mut hasher);
        block.own_sources.len().hash(&mut hasher);
        sources.extend(&block.own_sources);
    }
    for source in sources {
        source.path.hash(&mut hasher);
        source.range.hash(&mut hasher);
    }
    hasher.finish()
}

/// An item that puts a digest of the result into the key of a compiler cache.
///
/// sccache knows a compilation by its files' contents and the variables that it asks for, so it
/// would miss a renamed mode or a new empty one. Asking for a variable that is named after the
/// result covers every change.
pub(crate) fn cache_key(digest: u64, warnings: &TokenStream) -> TokenStream {
    let mut hasher = DefaultHasher::new();
    digest.hash(&mut hasher);
    warnings.to_string().hash(&mut hasher);
    let variable = format!("WARREN_RULES_DIGEST_{:016X}", hasher.finish());
    quote!(
        const _: () = {
            let _ = ::core::option_env!(#variable);
        };
    )
}
