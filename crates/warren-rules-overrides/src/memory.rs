//! A root held in memory, so that the compiler sees one state of it, whatever the disk does.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use warren_rules_compiler::{FileCopy, Listing, Node, Plan, Request, Root, Tree, discover};

/// Files and folders by their paths within the root, with `/`.
#[derive(Clone, Default)]
pub(crate) struct MemoryRoot {
    pub(crate) files: BTreeMap<String, FileCopy>,
    /// Those that hold a file need not be listed.
    pub(crate) folders: BTreeSet<String>,
    /// `None` with no overrides. Else the compiled file at each path whose override has `{{ super() }}`.
    pub(crate) extended: Option<BTreeMap<String, Vec<u8>>>,
}

impl MemoryRoot {
    /// Only rule files are held here, so a folder that `has_entries` gets a hidden one in their
    /// place. It would otherwise be refused as empty.
    pub(crate) fn add_folder(&mut self, path: &str, has_entries: bool) {
        self.folders.insert(path.to_owned());
        if has_entries {
            self.folders.insert(format!("{path}/.gitkeep"));
        }
    }

    pub(crate) fn has_file(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    pub(crate) fn has_folder(&self, path: &str) -> bool {
        let prefix = format!("{path}/");
        let next_file = self.files.range(prefix.clone()..).next();
        let holds_file = next_file.is_some_and(|(file, _)| file.starts_with(&prefix));
        holds_file || self.folders.contains(path)
    }

    /// Discovers it as the root `name`.
    pub(crate) fn plan(&self, name: &str, strict: bool) -> Plan {
        let request = Request {
            base: PathBuf::new(),
            root: Root::Folder(name.to_owned()),
            strict,
        };
        let mut plan = discover(&MemoryTree::new(self, Path::new(name)), &request);
        if let Some(extended) = &self.extended {
            plan.mark_overridden(
                extended
                    .iter()
                    .map(|(path, bytes)| (path.as_str(), bytes.as_slice())),
            );
        }
        plan
    }
}

/// A [`MemoryRoot`] as discovery reads it, at the path `root`.
struct MemoryTree<'a> {
    root: &'a Path,
    /// By their paths within the root.
    nodes: HashMap<&'a Path, MemoryNode<'a>>,
}

enum MemoryNode<'a> {
    /// With the names in it.
    Folder(BTreeSet<OsString>),
    File(&'a FileCopy),
    /// With the first path of the same file.
    Link(&'a Path),
}

impl MemoryNode<'_> {
    const EMPTY_FOLDER: Self = Self::Folder(BTreeSet::new());
}

impl<'a> MemoryTree<'a> {
    fn new(memory: &'a MemoryRoot, root: &'a Path) -> Self {
        let nodes = HashMap::from([(Path::new(""), MemoryNode::EMPTY_FOLDER)]);
        let mut tree = Self { root, nodes };
        for folder in &memory.folders {
            tree.add(Path::new(folder), MemoryNode::EMPTY_FOLDER);
        }
        let mut first_paths = HashMap::new();
        for (path, file) in &memory.files {
            let path = Path::new(path);
            let first = *first_paths.entry(&file.identity).or_insert(path);
            if first == path {
                tree.add(path, MemoryNode::File(file));
            } else {
                tree.add(path, MemoryNode::Link(first));
            }
        }
        tree
    }

    /// Adds the folders that lead to `path` too.
    fn add(&mut self, mut path: &'a Path, node: MemoryNode<'a>) {
        self.nodes.entry(path).or_insert(node);
        while let Some(parent) = path.parent()
            && let Some(name) = path.file_name()
        {
            let folder = self.nodes.entry(parent).or_insert(MemoryNode::EMPTY_FOLDER);
            if let MemoryNode::Folder(names) = folder {
                names.insert(name.to_owned());
            }
            path = parent;
        }
    }

    /// `path` within the root, without `.` and `..`.
    fn within(&self, path: &Path) -> Option<PathBuf> {
        let mut within = PathBuf::new();
        for component in path.strip_prefix(self.root).ok()?.components() {
            match component {
                Component::CurDir => {}
                Component::Normal(name) => within.push(name),
                Component::ParentDir => within = within.parent()?.to_owned(),
                Component::Prefix(_) | Component::RootDir => return None,
            }
        }
        Some(within)
    }

    fn find(&self, path: &Path) -> io::Result<&MemoryNode<'a>> {
        let node = self.within(path).and_then(|path| self.nodes.get(&*path));
        node.ok_or(ErrorKind::NotFound.into())
    }
}

impl Tree for MemoryTree<'_> {
    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        if let MemoryNode::Link(target) = self.find(path)? {
            return Ok(self.root.join(target));
        }
        let within = self.within(path).ok_or(ErrorKind::NotFound)?;
        Ok(self.root.join(within))
    }

    fn list(&self, folder: &Path) -> io::Result<Listing> {
        match self.find(folder)? {
            MemoryNode::Folder(names) => Ok(Box::new(names.clone().into_iter().map(Ok))),
            _ => Err(ErrorKind::NotADirectory.into()),
        }
    }

    fn node(&self, path: &Path) -> io::Result<Node> {
        Ok(match self.find(path)? {
            MemoryNode::Folder(_) => Node::Folder,
            MemoryNode::Link(_) => Node::Link,
            MemoryNode::File(file) => {
                let size = file.content.as_ref().map_or(0, Vec::len);
                // With a size of 0, the file would not be known to be meant for its block.
                Node::File(size.max(1) as u64)
            }
        })
    }

    fn read(&self, file: &Path, most: u64, bytes: &mut Vec<u8>) -> io::Result<()> {
        let MemoryNode::File(file) = self.find(file)? else {
            return Err(ErrorKind::InvalidInput.into());
        };
        let Ok(content) = &file.content else {
            return Err(ErrorKind::InvalidData.into());
        };
        let length = content.len().min(most as usize);
        bytes.extend_from_slice(&content[..length]);
        Ok(())
    }
}
