//! What the lints on names look at.

use crate::config::RootKind;
use crate::diagnostic::{Diagnostic, Lint, Place};
use crate::discover::{GLOBAL, Part};
use crate::select::Bundle;

/// The files of a rules folder that reach a block, each once, in the order of the blocks.
pub(super) fn sent_files(bundle: &Bundle) -> impl Iterator<Item = &Part> {
    // Directives are picked by name and ordered by the config, so their names mislead nobody.
    let mut is_done = vec![bundle.kind != RootKind::Folder; bundle.rules.len()];
    let own = bundle.modes.iter().flat_map(|mode| &mode.own);
    let all = bundle.global.parts().chain(own);
    all.filter(move |part| !std::mem::replace(&mut is_done[part.rule], true))
}

/// A finding at `path`, which is that of `part` or of a folder above it, unless the file allows it.
pub(super) fn report(
    bundle: &Bundle,
    (part, path): (&Part, &str),
    lint: &'static Lint,
    message: String,
) -> Option<Diagnostic> {
    let root = bundle.global.place.path().strip_suffix(GLOBAL)?;
    let is_allowed = *part.path == *path && bundle.rules[part.rule].allows(lint);
    (!is_allowed).then(|| lint.at(Place::Path([root, path].concat()), message))
}

/// The path of each folder above `path`, from the top, and then `path` itself.
pub(super) fn steps(path: &str) -> impl Iterator<Item = &str> {
    let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
    folders.chain([path])
}

/// The folder, with its `/`, and the name.
pub(super) fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}
