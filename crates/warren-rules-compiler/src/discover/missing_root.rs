//! The error for a root that is not there, with a guess at what its path was meant to be.

use std::path::{Component, Path};

use super::{Context, joined, link_as_text};
use crate::diagnostic::Place;
use crate::fatal::Fatal;
use crate::fatal::disk::MISSING_ROOT;
use crate::suggest::nearest;
use crate::tree::Node;

const USUAL_FOLDERS: [&str; 3] = [".warren/rules", ".toolpack/rules", "rules"];
const USUAL_CONFIGS: [&str; 3] = ["config.toml", "config.yaml", "config.yml"];

pub(super) fn folder(context: &Context, path: &str) -> Fatal {
    if let Some((link, target)) = link_as_text::on_the_way(context.tree, context.base, path) {
        let message = format!("`{link}` is a link to `{target}` that was checked out as text");
        return Box::new(MISSING_ROOT.at(Place::Path(link), message).with_help(
            "run `git config core.symlinks true` (on Windows, in Developer Mode) and check it out again",
        ));
    }
    if matches!(context.node(path), Some(Node::File(_))) {
        let problem = MISSING_ROOT.at(
            Place::Path(path.to_owned()),
            format!("`{path}` is a file, not a folder"),
        );
        return Box::new(
            problem
                .with_help("give `rules!` a folder of rules; a config file is for `directives!`"),
        );
    }
    missing(context, path, "folder", &USUAL_FOLDERS, |node| {
        node == Node::Folder
    })
}

pub(super) fn config(context: &Context, path: &str) -> Fatal {
    missing(context, path, "file", &USUAL_CONFIGS, |node| {
        matches!(node, Node::File(_))
    })
}

fn missing(
    context: &Context,
    path: &str,
    noun: &str,
    usual: &[&str],
    fits: fn(Node) -> bool,
) -> Fatal {
    // Those used to `include_str!` count from the source file, and in a workspace from its root.
    let bare = path.trim_start_matches("../");
    let shifted = ["", "src/", "../", "../../"].map(|prefix| format!("{prefix}{bare}"));
    let mut guesses = respelt(context, path)
        .into_iter()
        .chain(shifted)
        .chain(usual.iter().map(|&it| it.to_owned()));
    let advice = match guesses.find(|guess| context.node(guess).is_some_and(fits)) {
        Some(guess) => format!("did you mean `{guess}`?"),
        None => format!("create the {noun}, or correct the path"),
    };
    let looked_for = std::path::absolute(context.base.join(path)).unwrap_or_else(|_| path.into());
    let looked_for = format!("looked for `{}`", looked_for.display());
    let problem = MISSING_ROOT.at(
        Place::Path(path.to_owned()),
        format!("there is no {noun} `{path}`"),
    );
    Box::new(problem.with_help(advice).and_help(&looked_for))
}

/// The path with each piece replaced by the nearest name that exists.
fn respelt(context: &Context, path: &str) -> Option<String> {
    let mut guess = String::new();
    for component in Path::new(path).components() {
        let piece = component.as_os_str().to_str()?;
        let mut names: Vec<String> = vec![piece.to_owned()];
        if matches!(component, Component::Normal(_)) {
            let folder = context.tree.resolve(&context.base.join(".").join(&guess));
            let entries = context.tree.list(&folder.ok()?).ok()?.take(1000);
            names = entries
                .filter_map(|entry| entry.ok()?.into_string().ok())
                .collect();
        }
        guess = joined(&guess, nearest(piece, names.iter().map(String::as_str))?);
    }
    Some(guess)
}
