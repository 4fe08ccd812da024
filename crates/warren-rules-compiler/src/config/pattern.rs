//! The patterns of `exclude`, which read as those of `.gitignore` do.

use super::toml_file::{TomlFile, Value};
use super::{Name, pieces_within};
use crate::diagnostic::Place;
use crate::fatal::config::BAD_CONFIG;

/// Each is tried on every entry of the root.
const MOST: usize = 1_000;
const LONGEST: usize = 1_024;
const ANY_FOLDERS: [char; 2] = ['*', '*'];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pattern {
    pub(crate) name: Name,
    pieces: Vec<Vec<char>>,
    /// It ends in `/` or `/**`.
    pub(crate) is_for_folders: bool,
}

impl Pattern {
    /// The valid patterns of the list `key`. The others are reported.
    pub(super) fn read_list(file: &mut TomlFile, key: &str, list: &Value) -> Vec<Self> {
        let names = file.strings(key, list);
        if names.len() > MOST {
            let message = "this list has more than 1,000 patterns".to_owned();
            file.refuse(list.span(), message, "cover many files at once with `*`");
            return Vec::new();
        }
        let read = |name: Name| match Self::new(name.clone()) {
            Ok(pattern) => Some(pattern),
            Err(fault) => {
                let problem = BAD_CONFIG.at(name.place, format!("this pattern {fault}"));
                let help = "write a path within the root, as in `\"__global__/drafts/**\"`";
                file.problems.push(problem.with_help(help));
                None
            }
        };
        names.into_iter().filter_map(read).collect()
    }

    /// `__global__/**`
    pub(super) fn of_global_folder() -> Self {
        const FOLDER: &str = "__global__";
        let text = format!("{FOLDER}/**");
        let place = Place::Path(String::new());
        Self {
            name: Name { text, place },
            pieces: vec![FOLDER.chars().collect()],
            is_for_folders: true,
        }
    }

    fn new(name: Name) -> Result<Self, &'static str> {
        let text = name.text.as_str();
        if text.len() > LONGEST {
            return Err("is longer than 1,024 bytes");
        } else if text.starts_with('!') {
            return Err("starts with `!`, but no pattern can bring a file back");
        }
        let mut pieces = pieces_within(text.strip_prefix('/').unwrap_or(text))?;
        if pieces.is_empty() {
            return Err("names the root itself");
        }
        let mut is_for_folders = text.ends_with('/');
        while let [_, .., "**"] = pieces[..] {
            pieces.pop();
            is_for_folders = true;
        }
        if !text.trim_end_matches('/').contains('/') {
            pieces.insert(0, "**");
        }
        let pieces = pieces.iter().map(|it| it.chars().collect()).collect();
        Ok(Self {
            name,
            pieces,
            is_for_folders,
        })
    }

    /// Whether it matches the entry at `path` within the root, should that be of the right kind.
    pub(crate) fn matches(&self, path: &str) -> bool {
        matches_path(&self.pieces, path, &matches_name)
    }

    /// Whether it would match the entry at `path`, but for a slip: in letter case, a word's spelling,
    /// a file's ending, or the folder that it counts from. `root` is the name of the root's folder.
    pub(crate) fn nearly_matches(&self, path: &str, root: &str) -> bool {
        let is_root = |piece: &Vec<char>| piece.iter().copied().eq(root.chars());
        let above = &self.pieces[..self.pieces.len() - 1];
        let start = above.iter().position(is_root).map_or(0, |index| index + 1);
        let mut pieces = self.pieces[start..].to_vec();
        // A leading `/` says that no deeper entry is meant.
        if !self.name.text.starts_with('/') {
            pieces.insert(0, ANY_FOLDERS.to_vec());
        }
        matches_path(&pieces, path, &nearly_matches_name)
    }

    /// Whether it matches the file at `path`, or a folder above it.
    pub(crate) fn covers(&self, path: &str) -> bool {
        let mut folders = path.match_indices('/').map(|(end, _)| &path[..end]);
        (!self.is_for_folders && self.matches(path)) || folders.any(|it| self.matches(it))
    }
}

fn matches_path(pieces: &[Vec<char>], path: &str, fits: &dyn Fn(&[char], &str) -> bool) -> bool {
    let names = Vec::from_iter(path.split('/'));
    wildcard(
        pieces,
        &names,
        &|piece| *piece == ANY_FOLDERS,
        &|piece, name| fits(piece, name),
    )
}

fn matches_name(piece: &[char], name: &str) -> bool {
    let name = Vec::from_iter(name.chars());
    wildcard(
        piece,
        &name,
        &|&wanted| wanted == '*',
        &|&wanted, &given| wanted == '?' || wanted == given,
    )
}

fn nearly_matches_name(piece: &[char], name: &str) -> bool {
    let mut piece = String::from_iter(piece).trim().to_lowercase();
    let mut name = name.to_lowercase();
    if !piece.contains(['*', '?']) {
        piece.retain(|character| !"_- ".contains(character));
        name.retain(|character| !"_- ".contains(character));
    }
    let stem = without_ending(&name);
    let fits = |piece: &str| {
        let piece = Vec::from_iter(piece.chars());
        matches_name(&piece, &name) || matches_name(&piece, stem)
    };
    // `*.mdx` is about an ending, and so is no slip for `*.md`.
    let piece_stem = without_ending(&piece);
    if fits(&piece) || (stem != name && piece_stem == stem) {
        return true;
    }
    long_words(piece_stem).any(|written| {
        let mut meant = long_words(stem).filter(|word| strsim::osa_distance(written, word) == 1);
        meant.any(|word| fits(&piece.replacen(written, word, 1)))
    })
}

fn without_ending(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// One slip makes another word of a shorter one, as it makes another number of a number.
fn long_words(name: &str) -> impl Iterator<Item = &str> {
    let words = name.split(|character: char| !character.is_alphabetic());
    words.filter(|word| word.chars().count() >= 4)
}

/// A star stands for any run of items. Only the last one seen is ever widened, which is enough,
/// and bounds the time by the product of the lengths.
fn wildcard<P, T>(
    pattern: &[P],
    items: &[T],
    is_star: &dyn Fn(&P) -> bool,
    fits: &dyn Fn(&P, &T) -> bool,
) -> bool {
    let (mut wanted, mut next, mut retry) = (0, 0, None);
    while let Some(item) = items.get(next) {
        (wanted, next) = match (pattern.get(wanted), retry) {
            (Some(part), _) if is_star(part) => *retry.insert((wanted + 1, next)),
            (Some(part), _) if fits(part, item) => (wanted + 1, next + 1),
            (_, Some((after_star, from))) => *retry.insert((after_star, from + 1)),
            (_, None) => return false,
        };
    }
    pattern[wanted..].iter().all(is_star)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Place;

    fn covers(text: &str, path: &str) -> bool {
        let (text, place) = (text.to_owned(), Place::Path(String::new()));
        Pattern::new(Name { text, place }).unwrap().covers(path)
    }

    #[test]
    fn patterns_read_as_in_gitignore() {
        for (pattern, yes, no) in [
            ("a.md", "x/y/a.md", "x/ba.md"),
            ("drafts", "x/drafts/a.md", "x/drafts.md"),
            ("drafts/", "x/drafts/y/a.md", "x/drafts"),
            ("drafts/**", "drafts/y/a.md", "x/drafts/a.md"),
            ("/drafts", "drafts/a.md", "x/drafts/a.md"),
            ("./x/a.md", "x/a.md", "y/x/a.md"),
            ("**/drafts/**", "drafts/a.md", "x/a.md"),
            ("x/*.md", "x/a.md", "x/y/a.md"),
            ("x/**/*.md", "x/a.md", "y/x/a.md"),
            ("x/*/", "x/y/a.md", "x/a.md"),
            ("*-v?.*d", "x/a-v-vé.md", "x/a-v10.md"),
            ("[a].md", "x/[a].md", "x/a.md"),
            ("A.md", "x/A.md", "x/a.md"),
        ] {
            assert!(covers(pattern, yes) && !covers(pattern, no), "{pattern}");
        }
    }

    #[test]
    fn many_stars_do_not_multiply_the_time() {
        assert!(!covers(&("*a".repeat(100) + "b"), &"a".repeat(255)));
        assert!(!covers(&("**/a/".repeat(16) + "b"), &"a/".repeat(32)));
    }
}
