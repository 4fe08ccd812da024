//! Where links are off, as by default on Windows, git writes a link as a file that holds its path.

use std::path::Path;

use super::names::Endings;
use crate::tree::{Node, Tree};

/// No path in a link is longer.
const LONGEST: usize = 1024;

/// The path that the rule file at `real` holds, if it holds nothing else.
pub(super) fn to_rule(tree: &dyn Tree, real: &Path, bytes: &[u8]) -> Option<String> {
    let target = lone_line(bytes)?;
    let path = target.replace('\\', "/");
    let is_rule = Endings {
        plain: false,
        jinja: true,
    }
    .stem(&path)
    .is_some();
    // A rule may also link to another tool's file, such as `../../.cursorrules`.
    let leads_up = is_bare_path(&path, &["../"]);
    if !is_rule && !leads_up {
        return None;
    }
    let is_link = match tree.resolve(&real.with_file_name(&path)) {
        Ok(other) => other != real,
        // What it led to may be in a submodule, or on another machine.
        Err(_) => {
            let after_drive = path.strip_prefix(|c: char| c.is_ascii_uppercase());
            is_bare_path(&path, &["../", "./", "/"])
                || after_drive.is_some_and(|it| is_bare_path(it, &[":/"]))
        }
    };
    is_link.then(|| target.to_owned())
}

/// The folder whose path the file at `real` holds, if it holds nothing else.
pub(super) fn to_folder(tree: &dyn Tree, real: &Path, size: u64) -> Option<String> {
    let mut bytes = Vec::new();
    if size <= LONGEST as u64 {
        tree.read(real, size, &mut bytes).ok()?;
    }
    let target = lone_line(&bytes)?;
    let is_link = match tree.follow(&real.with_file_name(target)) {
        Ok((_, node)) => node == Node::Folder,
        Err(_) => real.extension().is_none() && is_bare_path(target, &["../"]),
    };
    is_link.then(|| target.to_owned())
}

/// The first piece of `path` that is a link to a folder in this form, and that folder.
pub(super) fn on_the_way(tree: &dyn Tree, base: &Path, path: &str) -> Option<(String, String)> {
    Path::new(path).ancestors().find_map(|piece| {
        let Ok((real, Node::File(size))) = tree.follow(&base.join(piece)) else {
            return None;
        };
        Some((piece.display().to_string(), to_folder(tree, &real, size)?))
    })
}

/// Git writes no line end, but an editor or a hook may have added one.
fn lone_line(bytes: &[u8]) -> Option<&str> {
    if bytes.len() > LONGEST {
        return None;
    }
    let text = str::from_utf8(bytes).ok()?;
    let line = text.trim_start_matches('\u{FEFF}').trim_ascii();
    (!line.is_empty() && !line.contains('\n')).then_some(line)
}

fn is_bare_path(text: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| text.starts_with(start)) && !text.contains(char::is_whitespace)
}
