//! One reading of the folder on the disk. Nothing else here touches that.

use std::fs::{self, DirEntry, FileType};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use warren_rules_compiler::{Diagnostic, Plan};

use crate::lints;
use crate::memory::{Content, File};

/// Each entry by its path within the folder, with `/`, in byte order.
pub(crate) type Snapshot = Vec<(String, Entry)>;

#[derive(PartialEq)]
pub(crate) enum Entry {
    /// A rule file, or the settings.
    File(File),
    Folder {
        /// Whether it holds anything, even what is passed over.
        has_entries: bool,
    },
    /// What no block could get, by its name alone.
    Other,
    /// What may be a folder, and cannot be listed. With the reason.
    Lost(String),
}

/// Where overrides come from.
#[derive(Debug)]
pub(crate) struct Folder {
    pub(crate) path: PathBuf,
    /// Whether it is the root itself, in its author's hands, and no layer over that.
    pub(crate) is_root: bool,
}

impl Folder {
    /// `path` within it, as diagnostics show it.
    pub(crate) fn shown(&self, path: &str) -> String {
        match path {
            "" => self.path.display().to_string(),
            _ => self.path.join(path).display().to_string(),
        }
    }

    pub(crate) fn is_missing(&self) -> bool {
        fs::metadata(&self.path).is_err_and(|it| it.kind() == ErrorKind::NotFound)
    }

    /// `plan` says which names count.
    pub(crate) fn read(&self, plan: &Plan) -> Result<Snapshot, Box<Diagnostic>> {
        let unreadable = |reason: &str| Box::new(lints::unreadable(self.shown(""), reason));
        let top = fs::canonicalize(&self.path).map_err(|it| unreadable(&it.to_string()))?;
        let mut walk = Walk {
            folder: self,
            shown: self.shown(""),
            plan,
            open: Vec::new(),
            found: Vec::new(),
            entries: 0,
            bytes: 0,
        };
        if let Entry::Lost(reason) = walk.enter(top, "")? {
            return Err(unreadable(&reason));
        }
        walk.found.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        Ok(walk.found)
    }
}

struct Walk<'a> {
    folder: &'a Folder,
    shown: String,
    plan: &'a Plan,
    /// The real paths of the folders being walked, from the top down.
    open: Vec<PathBuf>,
    found: Snapshot,
    entries: usize,
    bytes: u64,
}

impl Walk<'_> {
    fn enter(&mut self, real: PathBuf, path: &str) -> Result<Entry, Box<Diagnostic>> {
        Plan::check_level(&self.folder.shown(path), self.open.len())?;
        let listing = match fs::read_dir(&real) {
            Ok(listing) => listing,
            Err(error) => return Ok(Entry::Lost(error.to_string())),
        };
        let mut listing = listing.peekable();
        let mut folder = Entry::Folder {
            has_entries: listing.peek().is_some(),
        };
        self.open.push(real);
        for entry in listing {
            self.entries += 1;
            match entry {
                Ok(entry) => self.visit(&entry, path)?,
                Err(error) => folder = Entry::Lost(error.to_string()),
            }
            Plan::check_walk(&self.shown, self.entries, self.bytes)?;
        }
        self.open.pop();
        Ok(folder)
    }

    fn visit(&mut self, entry: &DirEntry, folder: &str) -> Result<(), Box<Diagnostic>> {
        let name = entry.file_name();
        let (is_text, name) = (name.to_str().is_some(), name.to_string_lossy());
        // A sync tool's stub counts as the entry that it stands in for, until that is back.
        let evicted = Plan::evicted(&name).filter(|_| !entry.path().is_dir());
        let is_back = evicted.is_some_and(|it| entry.path().with_file_name(it).exists());
        let name = evicted.unwrap_or(&name);
        if is_back || Plan::passes_over(name, folder.is_empty()) {
            return Ok(());
        }
        let path = [folder, if folder.is_empty() { "" } else { "/" }, name].concat();
        let is_rule = self.plan.stem(name).is_some();
        let target = match is_text {
            _ if evicted.is_some() => Err(io::Error::other("it is only in the cloud")),
            true => self.follow(entry, is_rule),
            false => Err(io::Error::other("its name is not valid UTF-8")),
        };
        let is_folder = target.as_ref().is_ok_and(|it| it.1.is_dir());
        let found = match target {
            _ if self.plan.excludes(&path, is_folder) => Entry::Other,
            Ok((real, _)) if is_folder => self.enter(real, &path)?,
            Ok((identity, kind)) if is_rule || path == Plan::SETTINGS => Entry::File(File {
                content: self.read(&identity, kind).unwrap_or_else(unreadable),
                identity,
            }),
            Ok(_) => Entry::Other,
            Err(error) if is_rule => Entry::File(File {
                content: unreadable(error),
                identity: entry.path(),
            }),
            Err(error) => Entry::Lost(error.to_string()),
        };
        self.found.push((path, found));
        Ok(())
    }

    /// The real path of `entry`, and what is there.
    fn follow(&self, entry: &DirEntry, is_rule: bool) -> io::Result<(PathBuf, FileType)> {
        let kind = entry.file_type()?;
        if !kind.is_symlink() {
            return Ok((entry.path(), kind));
        }
        let real = fs::canonicalize(entry.path())?;
        let kind = fs::metadata(&real)?.file_type();
        let is_to_rule = self.plan.stem(&real.to_string_lossy()).is_some();
        let reason = if !kind.is_dir() && !is_rule {
            return Ok((real, kind));
        } else if !self.folder.is_root && !real.starts_with(&self.open[0]) {
            "it is a link that leads out of the folder of overrides"
        } else if self.open.iter().any(|open| open.starts_with(&real)) {
            "it is a link that leads back to a folder that holds it"
        } else if !kind.is_dir() && !is_to_rule {
            "it is a link to a file that is not Markdown"
        } else {
            return Ok((real, kind));
        };
        Err(io::Error::other(reason))
    }

    fn read(&mut self, real: &Path, kind: FileType) -> io::Result<Content> {
        // To open a pipe is to wait for its writer.
        if !kind.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let file = fs::File::open(real)?;
        let size = file.metadata()?.len();
        if size > Plan::FILE_BYTES {
            return Ok(Content::TooLarge);
        }
        let mut bytes = Vec::with_capacity(size as usize + 1);
        file.take(Plan::FILE_BYTES + 1).read_to_end(&mut bytes)?;
        self.bytes += bytes.len() as u64;
        Ok(Content::Bytes(bytes))
    }
}

fn unreadable(error: io::Error) -> Content {
    Content::Unreadable(error.to_string())
}
