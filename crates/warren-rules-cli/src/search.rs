//! Finds the roots of a project, for a command that names none.

use std::collections::BTreeSet;
use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use warren_rules_compiler::{Disk, Node, Tree, nearest};
use warren_rules_text::with_lf;

use crate::git::{Repository, Revision};
use crate::report::Failure;

pub(crate) const USUAL_FOLDERS: [&str; 2] = [".warren/rules", ".toolpack/rules"];
pub(crate) const SETTINGS: &str = "rules.toml";
/// How much of a `rules.toml` is read for its layout.
const MOST_BYTES: u64 = 1024 * 1024;

/// The roots of the working tree. Like all here, they are named as the user would type them.
pub(crate) fn on_disk() -> Result<Vec<String>, Failure> {
    if let Some(repository) = repository() {
        return roots_among(&repository.files()?, &repository.top, &Disk);
    }
    let here = fs::canonicalize(".")?;
    let is_top = |folder: &&Path| {
        let has_default = USUAL_FOLDERS
            .iter()
            .any(|usual| folder.join(usual).is_dir());
        has_default
            || folder.join("Cargo.toml").is_file()
            || is_for_prompts(&folder.join(SETTINGS), &Disk)
    };
    let top = here.ancestors().find(is_top).unwrap_or(&here);
    roots_among(&files_under(top), top, &Disk)
}

/// The repository that the user works in. A project in a folder that git ignores is no part of it.
pub(crate) fn repository() -> Option<Repository> {
    let here = Path::new(".");
    let repository = Repository::holding(here).ok()?;
    let is_top = fs::canonicalize(here).is_ok_and(|real| real == repository.top);
    (is_top || !repository.ignores(here)).then_some(repository)
}

/// The roots in one of the repository's trees.
pub(crate) fn in_tree(repository: &Repository, tree: &str) -> Result<Vec<String>, Failure> {
    let revision = Revision::new(&repository.top, Some(tree.to_owned()))?;
    let roots = roots_among(&repository.files_of(tree)?, &repository.top, &revision)?;
    revision.finish()?;
    Ok(roots)
}

/// The first default folder from the working directory upward.
pub(crate) fn nearest_default() -> Option<String> {
    default_folders().find(|path| Path::new(path).is_dir())
}

pub(crate) fn is_default(folder: &Path) -> bool {
    USUAL_FOLDERS.iter().any(|usual| folder.ends_with(usual))
}

fn default_folders() -> impl Iterator<Item = String> {
    let levels = std::env::current_dir().map_or(1, |here| here.ancestors().count());
    (0..levels).flat_map(|up| USUAL_FOLDERS.map(|folder| "../".repeat(up) + folder))
}

/// `files` are paths within `top`.
fn roots_among(files: &[PathBuf], top: &Path, tree: &dyn Tree) -> Result<Vec<String>, Failure> {
    let here = fs::canonicalize(".")?;
    let is_folder = |path: &Path| matches!(tree.follow(path), Ok((_, Node::Folder)));

    // These count even if git ignores them, or they lie behind a link.
    let levels = here
        .ancestors()
        .take_while(|folder| folder.starts_with(top));
    let upward = default_folders().take(levels.count() * USUAL_FOLDERS.len());
    let mut roots = Vec::from_iter(upward.filter(|path| is_folder(Path::new(path))));

    let mut folders = BTreeSet::new();
    for file in files {
        folders.extend(file.ancestors().filter(|folder| is_default(folder)));
        let name = file.file_name().unwrap_or_default();
        if name.eq_ignore_ascii_case(SETTINGS) && is_for_prompts(&top.join(file), tree) {
            folders.extend(file.parent());
        }
    }
    for folder in folders {
        let folder = top.join(folder);
        if is_folder(&folder) {
            roots.push(as_typed(&folder, &here));
        }
    }
    Ok(roots)
}

fn as_typed(folder: &Path, here: &Path) -> String {
    let path = pathdiff::diff_paths(folder, here).unwrap_or_else(|| folder.to_owned());
    if path.as_os_str().is_empty() {
        return ".".to_owned();
    }
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// Where git cannot tell what is the project's own, that is all but what tools usually make.
fn files_under(top: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut pending = vec![PathBuf::new()];
    while let Some(folder) = pending.pop() {
        let Ok(entries) = fs::read_dir(top.join(&folder)) else {
            continue;
        };
        for entry in entries.flatten() {
            let path = folder.join(entry.file_name());
            if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                files.push(path);
            } else if !is_made_by_a_tool(&entry.file_name().to_string_lossy()) {
                pending.push(path);
            }
        }
    }
    files
}

fn is_made_by_a_tool(name: &str) -> bool {
    let holds_a_default = |usual: &&str| Path::new(usual).starts_with(name);
    let is_hidden = name.starts_with('.') && !USUAL_FOLDERS.iter().any(holds_a_default);
    is_hidden || name == "target" || name == "node_modules"
}

/// Whether the file `settings` says `layout = "files"`, or was meant to. A slip in it must fail
/// the check, and not hide the folder from it.
fn is_for_prompts(settings: &Path, tree: &dyn Tree) -> bool {
    let Ok((file, Node::File(_))) = tree.follow(settings) else {
        return false;
    };
    let mut bytes = Vec::new();
    if tree.read(&file, MOST_BYTES, &mut bytes).is_err() {
        return true;
    }
    // UTF-16 has a zero beside each letter.
    bytes.retain(|&byte| byte != 0);
    let text = String::from_utf8_lossy(&bytes);
    let text = with_lf(&text);
    let table = toml::from_str::<serde_json::Value>(&text).ok();
    match table.as_ref().and_then(|table| table["layout"].as_str()) {
        Some("files") => true,
        Some("folders") => false,
        _ => text.lines().any(|line| sets_layout(line, table.is_none())),
    }
}

/// Other tools have files of this name too, so valid TOML must come close in its value as well.
fn sets_layout(line: &str, is_broken: bool) -> bool {
    let code = line.split('#').next().unwrap_or_default().to_lowercase();
    let words = code.split(|c: char| !c.is_ascii_alphanumeric());
    let mut words = words.filter(|word| !word.is_empty());
    let is_like = |word: Option<&str>, wanted: &str| {
        word.is_some_and(|word| word == wanted || nearest(word, [wanted]).is_some())
    };
    let key = words.next();
    let value = words.next();
    is_like(key, "layout") && (is_broken || is_like(value, "files"))
}
