//! Looks for the files that a rule's Markdown links name.

use std::collections::BTreeSet;
use std::path::Path;

/// Each costs a look at the disk for every folder above the file.
const MOST_CHECKED: usize = 1_000;
const LONGEST: usize = 256;

/// The targets in `text` that lead nowhere, from the folder of `file` or from one above it,
/// since authors also count from the top of their repository.
pub(super) fn dead_targets<'t>(file: &Path, text: &'t str) -> BTreeSet<&'t str> {
    let links = relative_links(text).take(MOST_CHECKED);
    let mut targets = BTreeSet::from_iter(links.map(|(_, target)| target));
    if targets.is_empty() {
        return targets;
    }
    let Ok(real) = file.canonicalize() else {
        return BTreeSet::new();
    };
    targets.retain(|target| {
        let path = percent_decoded(target);
        let levels = if path.starts_with("../") {
            1
        } else {
            usize::MAX
        };
        let mut folders = real.ancestors().skip(1).take(levels);
        folders.all(|folder| !folder.join(&path).exists())
    });
    targets
}

/// The path of each `[text](path)` and `[name]: path` that names a file, and its offset.
pub(super) fn relative_links(text: &str) -> impl Iterator<Item = (usize, &str)> {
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
    !path.starts_with("www.")
        && ENDINGS
            .split(' ')
            .any(|known| known.eq_ignore_ascii_case(ending))
}

fn percent_decoded(path: &str) -> String {
    let mut pieces = path.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece
            .get(..2)
            .and_then(|digits| u8::from_str_radix(digits, 16).ok())
        {
            Some(byte) => bytes.extend([byte].into_iter().chain(piece[2..].bytes())),
            None => bytes.extend([b'%'].into_iter().chain(piece.bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
