//! Guesses what a path that leads nowhere was meant to be.

use std::fs;
use std::path::{Component, Path};

use super::{Fatal, joined};
use crate::lints::disk::MISSING_ROOT;
use crate::{Place, nearest};

const USUAL_FOLDERS: [&str; 3] = [".warren/rules", ".toolpack/rules", "rules"];
const USUAL_CONFIGS: [&str; 3] = ["config.toml", "config.yaml", "config.yml"];

pub(super) fn missing_folder(base: &Path, path: &str) -> Fatal {
    if base.join(path).is_file() {
        let problem = MISSING_ROOT.at(
            Place::Path(path.to_owned()),
            format!("`{path}` is a file, not a folder"),
        );
        return Box::new(
            problem
                .with_help("give `rules!` a folder of rules; a config file is for `directives!`"),
        );
    }
    missing(base, path, "folder", &USUAL_FOLDERS, Path::is_dir)
}

pub(super) fn missing_config(base: &Path, path: &str) -> Fatal {
    missing(base, path, "file", &USUAL_CONFIGS, Path::is_file)
}

fn missing(base: &Path, path: &str, noun: &str, usual: &[&str], fits: fn(&Path) -> bool) -> Fatal {
    // Those used to `include_str!` count from the source file, and in a workspace from its root.
    let bare = path.trim_start_matches("../");
    let shifted = ["", "src/", "../", "../../"].map(|prefix| format!("{prefix}{bare}"));
    let mut guesses = respelt(base, path)
        .into_iter()
        .chain(shifted)
        .chain(usual.iter().map(|&it| it.to_owned()));
    let advice = match guesses.find(|guess| fits(&base.join(guess))) {
        Some(guess) => format!("did you mean `{guess}`?"),
        None => format!("create the {noun}, or correct the path"),
    };
    let looked_for = std::path::absolute(base.join(path)).unwrap_or_else(|_| path.into());
    let help = format!(
        "{advice}\nlooked for `{}`",
        crate::visible(&looked_for.to_string_lossy())
    );
    let problem = MISSING_ROOT.at(
        Place::Path(path.to_owned()),
        format!("there is no {noun} `{path}`"),
    );
    Box::new(problem.with_help(help))
}

/// The path with each piece replaced by the nearest name that exists.
fn respelt(base: &Path, path: &str) -> Option<String> {
    let mut guess = String::new();
    for component in Path::new(path).components() {
        let piece = component.as_os_str().to_str()?;
        let mut names: Vec<String> = vec![piece.to_owned()];
        if matches!(component, Component::Normal(_)) {
            let entries = fs::read_dir(base.join(".").join(&guess)).ok()?.take(1000);
            names = entries
                .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
                .collect();
        }
        guess = joined(&guess, nearest(piece, names.iter().map(String::as_str))?);
    }
    Some(guess)
}
