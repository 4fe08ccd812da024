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
    let mut tracked = markers("WARREN_RULES_TRACKED_").map(|folder| base.join(folder));
    let root = base.join(root);
    tracked.any(|folder| {
        // Cargo follows links, so a root may be under the folder by name or in fact.
        let by_name = root.strip_prefix(&folder).is_ok_and(|rest| rest.components().all(|it| it != Component::ParentDir));
        by_name || matches!((root.canonicalize(), folder.canonicalize()), (Ok(root), Ok(folder)) if root.starts_with(&folder))
    })
}

/// A warning for each link on the way to a rule that Cargo would not see being pointed elsewhere.
pub(crate) fn untracked_links(base: &Path, compiled: &Compiled) -> Vec<Diagnostic> {
    // Other build systems go by contents, and may make a link of every file.
    let (Some(_), Ok(base)) = (env::var_os("CARGO"), base.canonicalize()) else {
        return Vec::new();
    };
    let watched = HashSet::<PathBuf>::from_iter(markers(WATCHED).map(|it| absolute(&base, &it)));
    let links = |path: &str| Route::new(&base, path.as_ref()).links;
    let links = distinct(compiled.plan.routes().flat_map(links).collect());
    let is_missed = |link: &&PathBuf| !link.ancestors().any(|it| watched.contains(it));
    let warning =
        |link: &PathBuf| lints::untracked_link(relative(&base, link).display().to_string());
    let mut warnings = links.iter().filter(is_missed).map(warning).collect();
    compiled.compilation.levels.apply(&mut warnings);
    warnings
}

/// The paths that this package's build script left in the variables that start with `prefix`.
fn markers(prefix: &str) -> impl Iterator<Item = PathBuf> {
    let package = env::var("CARGO_PKG_NAME").unwrap_or_default() + ":";
    let ours =
        env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(prefix.as_bytes()));
    ours.filter_map(move |(_, value)| Some(value.to_str()?.strip_prefix(&package)?.into()))
}

/// An item that has rustc tell the build system of each of `files`.
///
/// As the value of a constant a file would land in the library, secrets and all; discarded in a
/// function that nothing calls, it does not. An absolute path would differ between checkouts.
pub(crate) fn depend_on<'a>(files: impl Iterator<Item = &'a str>) -> TokenStream {
    let paths = files.map(|path| {
        if Path::new(path).is_absolute() {
            quote!(#path)
        } else {
            quote!(::core::concat!(::core::env!("CARGO_MANIFEST_DIR"), "/", #path))
        }
    });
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
        (
            &selection.mode,
            block.fingerprint(),
            block.own_sources.len(),
        )
            .hash(&mut hasher);
        sources.extend(&block.own_sources);
    }
    for source in sources {
        (&source.path, &source.range).hash(&mut hasher);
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
    (digest, warnings.to_string()).hash(&mut hasher);
    let variable = format!("WARREN_RULES_DIGEST_{:016X}", hasher.finish());
    quote!(
        const _: () = {
            let _ = ::core::option_env!(#variable);
        };
    )
}
