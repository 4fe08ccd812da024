//! Looks for the files that a rule's Markdown links name.

use std::path::Path;

use crate::sort::distinct;
use crate::tree::Tree;

/// Each costs a look at the disk for every folder above the file.
const MOST_CHECKED: usize = 1_000;
const LONGEST: usize = 256;

/// The targets in the file at `real` that lead nowhere, from its folder or from one above it,
/// since authors also count from the top of their repository.
pub(super) fn find(tree: &dyn Tree, real: &Path, bytes: &[u8]) -> Vec<String> {
    let links = relative_links(str::from_utf8(bytes).unwrap_or_default());
    let targets = distinct(links.take(MOST_CHECKED).map(|(_, target)| target).collect());
    let is_dead = |target: &&str| {
        let path = percent_decoded(target);
        let levels = if path.starts_with("../") {
            1
        } else {
            usize::MAX
        };
        let mut folders = real.ancestors().skip(1).take(levels);
        folders.all(|folder| tree.lacks(&folder.join(&path)))
    };
    let dead = targets.into_iter().filter(is_dead);
    dead.map(str::to_owned).collect()
}

/// The path of each `[text](path)` and `[name]: path` that names a file, and its offset.
pub fn relative_links(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.match_indices(']').filter_map(|(bracket, _)| {
        let after = &text[bracket + 1..];
        let rest = after.strip_prefix('(').or(after.strip_prefix(": "))?;
        let (rest, ends) = match rest.strip_prefix('<') {
            Some(rest) => (rest, ">#?\r\n"),
            None => (rest, ")#? \r\n"),
        };
        let mut characters = rest.char_indices().take(LONGEST);
        let (end, _) = characters.find(|&(_, c)| ends.contains(c))?;
        let path = &rest[..end];
        let is_plain = |c: char| c.is_alphanumeric() || " /._-%+".contains(c);
        let is_file = path.starts_with("./") || path.starts_with("../") || has_file_ending(path);
        (is_file && !path.starts_with('/') && path.chars().all(is_plain))
            .then_some((text.len() - rest.len(), path))
    })
}

/// Any ending would take in `handlers[0](event.target)` and `[site](example.com)`.
fn has_file_ending(path: &str) -> bool {
    const ENDINGS: &str =
        "md mdc markdown txt pdf png jpg svg json toml yaml yml rs py ts tsx js sh";
    let ending = path.rsplit_once('.').map_or("", |(_, ending)| ending);
    !path.starts_with("www.") && ENDINGS.split(' ').any(|it| it.eq_ignore_ascii_case(ending))
}

fn percent_decoded(path: &str) -> String {
    let mut pieces = path.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece
            .get(..2)
            .and_then(|it| u8::from_str_radix(it, 16).ok())
        {
            Some(byte) => bytes.extend([byte].into_iter().chain(piece[2..].bytes())),
            None => bytes.extend([b'%'].into_iter().chain(piece.bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
