//! A rules folder as it was written.

use core::fmt;
use core::ops::Deref;

/// Each file of a rules folder, in the byte order of their paths: a module's `FILES`.
///
/// It dereferences to a slice. A program that does not use it pays nothing in size.
///
/// ```
/// # macro_rules! rules { ($($all:tt)*) => { warren_rules::rules!($($all)*, untracked); } }
/// rules!(mod system = ".warren/rules");
///
/// let news = system::FILES.iter().find(|it| it.path() == "news/sources.md").unwrap();
/// assert!(news.source().contains("Name the outlet."));
/// assert_eq!(news.front_matter(), None);
/// ```
#[derive(Clone, Copy)]
pub struct Files(&'static Folder);

/// One of a folder's [`Files`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct File {
    path: &'static str,
    source: &'static str,
    front_matter: Option<(usize, usize)>,
}

/// All that it takes to compile a root again.
pub struct Folder {
    /// The path that the macro was given.
    pub root: &'static str,
    /// `rules.toml`
    pub settings: Option<&'static str>,
    /// The rule files.
    pub files: &'static [File],
    /// Each of them that links make the same file as an earlier one, and that one, by position.
    pub links: &'static [(usize, usize)],
    /// The modes whose folders hold none of them.
    pub folders: &'static [&'static str],
    /// If overrides are in the build, each block's identity and its mode, sorted. An identity is a
    /// hash of the root's name, the mode and its wording, so no other prompt has a part in it.
    pub blocks: &'static [(u64, Option<&'static str>)],
    /// Likewise, the name and the text of each block that reads no input.
    pub texts: &'static [(&'static str, &'static str)],
}

impl Folder {
    /// Whether one of its blocks has this `identity`.
    pub fn has_block(&self, identity: u64) -> bool {
        let found = self.blocks.binary_search_by_key(&identity, |(own, _)| *own);
        found.is_ok()
    }
}

/// `front_matter` is its start and its length.
pub const fn file(
    path: &'static str,
    source: &'static str,
    front_matter: Option<(usize, usize)>,
) -> File {
    File {
        path,
        source,
        front_matter,
    }
}

/// The public face of `folder`.
pub const fn files(folder: &'static Folder) -> Files {
    Files(folder)
}

/// What `files` stands for.
pub const fn folder(files: Files) -> &'static Folder {
    files.0
}

impl File {
    /// The path within the root, with `/` and the file's ending.
    #[must_use]
    pub const fn path(&self) -> &'static str {
        self.path
    }

    /// All of it, with its front matter and its tags. So that every checkout gives the same, its
    /// lines end in LF, and it has no byte-order mark.
    #[must_use]
    pub const fn source(&self) -> &'static str {
        self.source
    }

    /// The lines between the dashes, if it has front matter.
    #[must_use]
    pub const fn front_matter(&self) -> Option<&'static str> {
        match self.front_matter {
            Some((start, length)) => Some(self.source.split_at(start).1.split_at(length).0),
            None => None,
        }
    }
}

impl Files {
    /// Each file. Unlike the slice's, this iterator may outlive the value that it came from.
    pub fn iter(&self) -> core::slice::Iter<'static, File> {
        self.0.files.iter()
    }
}

impl Deref for Files {
    type Target = [File];

    fn deref(&self) -> &[File] {
        self.0.files
    }
}

impl IntoIterator for Files {
    type Item = &'static File;
    type IntoIter = core::slice::Iter<'static, File>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl IntoIterator for &Files {
    type Item = &'static File;
    type IntoIter = core::slice::Iter<'static, File>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Debug for Files {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_list()
            .entries(self.iter().map(File::path))
            .finish()
    }
}
