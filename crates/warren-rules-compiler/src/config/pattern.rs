//! The patterns of `exclude`, which read as those of `.gitignore` do.

use super::toml_file::{TomlFile, Value};
use super::{Name, pieces_within};
use crate::fatal::config::BAD_CONFIG;

/// Each is tried on every entry of the root.
const MOST: usize = 1_000;
const LONGEST: usize = 1_024;
const ANY_FOLDERS: [char; 2] = ['*', '*'];

#[derive(Debug, PartialEq)]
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
        let matches_name = |piece: &Vec<char>, name: &&str| {
            let name = Vec::from_iter(name.chars());
            wildcard(piece, &name, &|&it| it == '*', &|&it, &c| {
                it == '?' || it == c
            })
        };
        let names = Vec::from_iter(path.split('/'));
        wildcard(
            &self.pieces,
            &names,
            &|it| *it == ANY_FOLDERS,
            &matches_name,
        )
    }

    /// Whether it matches the file at `path`, or a folder above it.
    pub(crate) fn covers(&self, path: &str) -> bool {
        let mut folders = path.match_indices('/').map(|(end, _)| &path[..end]);
        (!self.is_for_folders && self.matches(path)) || folders.any(|it| self.matches(it))
    }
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
