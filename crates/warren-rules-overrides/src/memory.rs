//! A root held in memory, so that the compiler sees one state of it, whatever the disk does.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use warren_rules_compiler::{Listing, Node, Plan, Request, Root, Tree, discover};

/// Files and folders by their paths within the root, with `/`.
#[derive(Clone, Default)]
pub(crate) struct Memory {
    pub(crate) files: BTreeMap<String, File>,
    /// Those that hold a file need not be listed.
    pub(crate) folders: BTreeSet<String>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct File {
    pub(crate) content: Content,
    /// Equal for the paths that links make one file.
    pub(crate) identity: PathBuf,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Content {
    Bytes(Vec<u8>),
    TooLarge,
    /// With the reason.
    Unreadable(String),
}

impl Memory {
    /// Only rule files are held here, so a folder that `has_entries` gets a hidden one in their
    /// place. It would otherwise be refused as empty.
    pub(crate) fn add_folder(&mut self, path: &str, has_entries: bool) {
        self.folders.insert(path.to_owned());
        if has_entries {
            self.folders.insert(format!("{path}/.gitkeep"));
        }
    }

    /// Reads it as the root `name`.
    pub(crate) fn plan(&self, name: &str, strict: bool) -> Plan {
        let request = Request {
            base: PathBuf::new(),
            root: Root::Folder(name.to_owned()),
            strict,
        };
        discover(&Mounted::new(self, Path::new(name)), &request)
    }

    pub(crate) fn has_folder(&self, path: &str) -> bool {
        let prefix = format!("{path}/");
        let next = self.files.range(prefix.clone()..).next();
        self.folders.contains(path) || next.is_some_and(|it| it.0.starts_with(&prefix))
    }
}

enum Entry<'a> {
    Folder(BTreeSet<OsString>),
    File(&'a Content),
    Link(&'a Path),
}

struct Mounted<'a> {
    root: &'a Path,
    entries: HashMap<&'a Path, Entry<'a>>,
}

impl<'a> Mounted<'a> {
    fn new(memory: &'a Memory, root: &'a Path) -> Self {
        let entries = HashMap::from([(Path::new(""), Entry::Folder(BTreeSet::new()))]);
        let (mut mounted, mut firsts) = (Self { root, entries }, HashMap::new());
        for folder in &memory.folders {
            mounted.add(Path::new(folder), Entry::Folder(BTreeSet::new()));
        }
        for (path, file) in &memory.files {
            let path = Path::new(path);
            match *firsts.entry(&file.identity).or_insert(path) {
                first if first == path => mounted.add(path, Entry::File(&file.content)),
                first => mounted.add(path, Entry::Link(first)),
            }
        }
        mounted
    }

    fn add(&mut self, path: &'a Path, entry: Entry<'a>) {
        self.entries.entry(path).or_insert(entry);
        for (inner, outer) in path.ancestors().zip(path.ancestors().skip(1)) {
            let folder = self.entries.entry(outer);
            if let Entry::Folder(names) = folder.or_insert(Entry::Folder(BTreeSet::new())) {
                names.extend(inner.file_name().map(OsString::from));
            }
        }
    }

    fn find(&self, path: &Path) -> io::Result<(&'a Path, &Entry<'a>)> {
        let mut within = PathBuf::new();
        let rest = path.strip_prefix(self.root).or(Err(ErrorKind::NotFound))?;
        for step in rest.components() {
            match step {
                Component::CurDir => {}
                Component::Normal(name) => within.push(name),
                Component::ParentDir if within.pop() => {}
                _ => return Err(ErrorKind::NotFound.into()),
            }
        }
        let found = self.entries.get_key_value(&*within);
        let (within, entry) = found.ok_or(ErrorKind::NotFound)?;
        Ok((within, entry))
    }
}

impl Tree for Mounted<'_> {
    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(match self.find(path)? {
            (_, &Entry::Link(within)) | (within, _) => self.root.join(within),
        })
    }

    fn list(&self, folder: &Path) -> io::Result<Listing> {
        match self.find(folder)?.1 {
            Entry::Folder(names) => Ok(Box::new(names.clone().into_iter().map(Ok))),
            _ => Err(ErrorKind::NotADirectory.into()),
        }
    }

    fn node(&self, path: &Path) -> io::Result<Node> {
        // No size is 0, so that even an empty file is known to be meant for its block.
        Ok(match self.find(path)?.1 {
            Entry::Folder(_) => Node::Folder,
            Entry::Link(_) => Node::Link,
            Entry::File(Content::Bytes(bytes)) => Node::File(bytes.len().max(1) as u64),
            Entry::File(Content::TooLarge) => Node::File(Plan::FILE_BYTES + 1),
            Entry::File(Content::Unreadable(_)) => Node::File(1),
        })
    }

    fn read(&self, file: &Path, most: u64, bytes: &mut Vec<u8>) -> io::Result<()> {
        match self.find(file)?.1 {
            Entry::File(Content::Bytes(own)) => {
                bytes.extend(&own[..own.len().min(most as usize)]);
                Ok(())
            }
            Entry::File(Content::Unreadable(reason)) => Err(io::Error::other(reason.clone())),
            _ => Err(ErrorKind::InvalidInput.into()),
        }
    }
}
