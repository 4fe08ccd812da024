//! A private copy of the parts of a revision that a root reaches, for the compiler to read.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::git::Kind;
use super::history::History;

/// Twice what the compiler accepts, so that it is the one to refuse a root that is just too large.
const MAX_ENTRIES: usize = 200_000;

pub(super) struct Snapshot {
    history: History,
    here: PathBuf,
    folder: TempDir,
    copied: HashSet<PathBuf>,
    made_folders: HashSet<PathBuf>,
}

impl Snapshot {
    pub(super) fn new(history: History) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        // A config may hold secrets.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        Ok(Self {
            history,
            here: fs::canonicalize(".")?,
            folder: builder.prefix("warren-rules-").tempdir()?,
            copied: HashSet::new(),
            made_folders: HashSet::new(),
        })
    }

    /// Copies what was at the user's `path`, and all that its links led to. Returns the path to
    /// read instead, which has the same last name, as that tells a config's format.
    pub(super) fn take(&mut self, path: &str) -> io::Result<PathBuf> {
        let typed = self.here.join(path);
        let Some(real) = self.history.resolve(&typed)? else {
            return Ok(self.folder.path().join("loop"));
        };
        let as_named = match typed.parent().zip(typed.file_name()) {
            Some((folder, name)) => self.history.resolve(folder)?.map(|it| it.join(name)),
            None => None,
        };
        let start = as_named
            .filter(|it| it.starts_with(&self.history.top))
            .unwrap_or(real);
        let mut pending = vec![start.clone()];
        while let Some(path) = pending.pop() {
            if self.copied.len() > MAX_ENTRIES {
                return Err(io::Error::other(
                    "the root has too many entries at the revision",
                ));
            }
            if self.copied.insert(path.clone()) {
                self.copy(&path, &mut pending)?;
            }
        }
        Ok(self.mirror(&start))
    }

    /// Copies one entry, and adds those that it leads to to `pending`.
    fn copy(&mut self, path: &Path, pending: &mut Vec<PathBuf>) -> io::Result<()> {
        let Some(stored) = self.history.get(path)? else {
            return Ok(());
        };
        self.make_folder(path.parent().unwrap_or(path))?;
        match stored.object.kind {
            Kind::File => self
                .history
                .copy(&stored, &mut File::create_new(self.mirror(path))?),
            Kind::Folder | Kind::Submodule => {
                pending.extend(self.history.list(path)?.keys().map(|name| path.join(name)));
                self.make_folder(path)
            }
            Kind::Link => {
                let target = self.history.resolve(path)?.unwrap_or(path.into());
                let is_file = match self.history.get(&target)? {
                    Some(stored) => stored.object.kind == Kind::File,
                    None => target.is_file(),
                };
                link(&self.mirror(&target), &self.mirror(path), is_file)?;
                pending.push(target);
                Ok(())
            }
        }
    }

    /// Makes each folder anew, so that nothing is written through a link whose name differs from
    /// the folder's only in letter case.
    fn make_folder(&mut self, path: &Path) -> io::Result<()> {
        if !path.starts_with(&self.history.top) || !self.made_folders.insert(path.into()) {
            return Ok(());
        }
        self.make_folder(path.parent().unwrap_or(path))?;
        fs::create_dir(self.mirror(path))
    }

    fn mirror(&self, path: &Path) -> PathBuf {
        match path.strip_prefix(&self.history.top) {
            Ok(inside) => self.folder.path().join("top").join(inside),
            Err(_) => path.into(),
        }
    }
}

#[cfg(unix)]
fn link(target: &Path, link: &Path, _is_file: bool) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

#[cfg(windows)]
fn link(target: &Path, link: &Path, is_file: bool) -> io::Result<()> {
    if is_file {
        std::os::windows::fs::symlink_file(target, link)
    } else {
        std::os::windows::fs::symlink_dir(target, link)
    }
}
