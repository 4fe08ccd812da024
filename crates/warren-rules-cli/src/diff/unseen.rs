//! The files that changed, though not in anything that the model sees.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use warren_rules_compiler::{Bundle, Root, RootKind};

use super::changes::Changes;
use crate::git::Repository;
use crate::report::Failure;
use crate::root;
use crate::search::SETTINGS;

/// Their paths, within the root if it is a folder.
pub(super) fn files(
    repository: &Repository,
    tree: &str,
    root: &Root,
    bundles: [&Bundle; 2],
    changes: &Changes,
) -> Result<Vec<String>, Failure> {
    let (settings, folder) = places(root, bundles[1].kind);
    let named = settings.iter().chain(&folder);
    let named = Vec::from_iter(named.filter_map(|it| Some((it, fs::canonicalize(it).ok()?))));
    let real = Vec::from_iter(named.iter().map(|(_, real)| real.clone()));
    let as_named = |file: PathBuf| {
        let mut holders = named.iter();
        holders.find_map(|(name, real)| Some(name.join(file.strip_prefix(real).ok()?)))
    };
    let changed = repository.changed(tree, &real)?;
    let mut changed = BTreeSet::from_iter(changed.into_iter().filter_map(as_named));

    // Git does not look behind a link, or into a submodule.
    let [old, new] = bundles.map(|bundle| {
        let has_files = bundle.kind != RootKind::DirectiveList;
        let files = bundle.rules.iter().filter(|_| has_files);
        HashSet::<(&str, &str)>::from_iter(files.map(|it| (&*it.document.path, &*it.document.text)))
    });
    changed.extend(old.symmetric_difference(&new).map(|it| PathBuf::from(it.0)));

    let pieces = changes.edits.iter().flat_map(|edit| &edit.pair);
    let rules = pieces.filter_map(|piece| piece.as_ref()?.rule);
    let mut seen = HashSet::<&Path>::from_iter(rules.map(|it| Path::new(&it.document.path)));
    if !changes.blocks.is_empty() {
        // Any change may come from them.
        seen.extend(settings.iter().map(PathBuf::as_path));
    }
    let show = |path: &PathBuf| {
        let path = path.to_string_lossy().replace(MAIN_SEPARATOR, "/");
        root::within(root, path.trim_end_matches('/')).to_owned()
    };
    let unseen = changed.iter().filter(|it| !seen.contains(it.as_path()));
    Ok(unseen.map(show).collect())
}

/// The files that say what goes into the blocks, and the folder of the rules.
fn places(root: &Root, kind: RootKind) -> (Vec<PathBuf>, Option<PathBuf>) {
    match root {
        Root::Folder(it) => (vec![Path::new(it).join(SETTINGS)], Some(it.into())),
        Root::Config {
            path,
            dir,
            settings,
        } => {
            let beside = || Path::new(path).with_file_name("directives");
            let folder = dir.as_ref().map_or_else(beside, PathBuf::from);
            let folder = (kind == RootKind::NamedDirectives).then_some(folder);
            let files = [path].into_iter().chain(settings).map(PathBuf::from);
            (files.collect(), folder)
        }
    }
}
