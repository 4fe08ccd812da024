//! Where discovery reads from: the disk, or anything else that has folders, files and links.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// The names in a folder, in any order. They come one by one, so that a limit can stop them.
pub type Listing = Box<dyn Iterator<Item = io::Result<OsString>>>;

/// [`resolve`](Tree::resolve) takes a path with links or `..` in it. `list`, `node` and `read` take
/// what it gave, or a name within that.
pub trait Tree {
    /// The absolute path that `path` leads to. It is an error if nothing is there.
    fn resolve(&self, path: &Path) -> io::Result<PathBuf>;

    /// The entries of `folder`.
    fn list(&self, folder: &Path) -> io::Result<Listing>;

    /// What `path` itself is.
    fn node(&self, path: &Path) -> io::Result<Node>;

    /// Appends the bytes of `file` to `bytes`, and stops after `most`.
    fn read(&self, file: &Path, most: u64, bytes: &mut Vec<u8>) -> io::Result<()>;

    /// The path that `path` leads to, and what is there.
    fn follow(&self, path: &Path) -> io::Result<(PathBuf, Node)> {
        let real = self.resolve(path)?;
        self.node(&real).map(|node| (real, node))
    }
}

/// An entry of a [`Tree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    /// A folder.
    Folder,
    /// An ordinary file of so many bytes.
    File(u64),
    /// A symbolic link.
    Link,
    /// A pipe, a device or the like.
    Special,
}

/// The file system.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Tree for Disk {
    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Listing> {
        let entries = fs::read_dir(folder)?;
        Ok(Box::new(entries.map(|entry| Ok(entry?.file_name()))))
    }

    fn node(&self, path: &Path) -> io::Result<Node> {
        let metadata = fs::symlink_metadata(path)?;
        Ok(if metadata.is_file() {
            Node::File(metadata.len())
        } else if metadata.is_dir() {
            Node::Folder
        } else if metadata.is_symlink() {
            Node::Link
        } else {
            Node::Special
        })
    }

    fn read(&self, file: &Path, most: u64, bytes: &mut Vec<u8>) -> io::Result<()> {
        fs::File::open(file)?.take(most).read_to_end(bytes)?;
        Ok(())
    }
}
