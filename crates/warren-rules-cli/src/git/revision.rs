//! The disk as it was at a revision. Outside the repository, that is the disk as it is.

use std::cell::RefCell;
use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use bstr::ByteSlice;
use warren_rules_compiler::{Disk, Listing, Node, Root, Tree};

use super::Repository;
use super::objects::{Object, ObjectKind, Objects};

/// As many as Linux follows in one path.
const MAX_LINKS: usize = 40;

/// An object, and the top of the repository or submodule that has it.
#[derive(Clone)]
struct Stored {
    object: Object,
    owner: Rc<Path>,
}

type Entries = Rc<BTreeMap<OsString, Stored>>;

pub(crate) struct Revision {
    top: Rc<Path>,
    tree: Option<String>,
    here: PathBuf,
    /// A file to take as it is now: as the user named it, and its real path.
    current: Option<(PathBuf, PathBuf)>,
    folders: RefCell<HashMap<PathBuf, Entries>>,
    stores: RefCell<HashMap<Rc<Path>, Objects>>,
    /// The first failure of git itself, which is no fault of the rules.
    failure: RefCell<Option<String>>,
}

impl Revision {
    pub(crate) fn new(top: &Path, tree: Option<String>) -> io::Result<Self> {
        let (current, folders, stores, failure) = Default::default();
        let (top, here) = (top.into(), fs::canonicalize(".")?);
        Ok(Self {
            top,
            tree,
            here,
            current,
            folders,
            stores,
            failure,
        })
    }

    /// Takes the config of `root` as it is now if git ignores it, and says whether it does. A config
    /// with secrets is often kept out of git, while the directives that it names are in.
    pub(crate) fn adopt_ignored_config(
        &mut self,
        root: &Root,
        repository: &Repository,
    ) -> io::Result<bool> {
        if let Root::Config { path, .. } = root
            && !self.has(path)
            && repository.ignores(Path::new(path))
        {
            self.current = Some((self.here.join(path), fs::canonicalize(path)?));
        }
        Ok(self.current.is_some())
    }

    pub(crate) fn has(&self, path: &str) -> bool {
        self.resolve(Path::new(path)).is_ok()
    }

    pub(crate) fn finish(self) -> io::Result<()> {
        self.failure
            .take()
            .map_or(Ok(()), |it| Err(io::Error::other(it)))
    }

    fn is_on_disk(&self, path: &Path) -> bool {
        !path.starts_with(&self.top) || self.current.as_ref().is_some_and(|it| it.1 == path)
    }

    fn get(&self, path: &Path) -> io::Result<Stored> {
        let found = match path.parent().zip(path.file_name()) {
            Some((folder, name)) if *path != *self.top => self.entries(folder)?.get(name).cloned(),
            _ => self.tree.clone().map(|id| Stored {
                object: Object {
                    kind: ObjectKind::Folder,
                    id,
                },
                owner: self.top.clone(),
            }),
        };
        found.ok_or(ErrorKind::NotFound.into())
    }

    fn entries(&self, folder: &Path) -> io::Result<Entries> {
        if let Some(entries) = self.folders.borrow().get(folder) {
            return Ok(entries.clone());
        }
        let Stored { object, owner } = self.get(folder)?;
        let owner = match object.kind {
            ObjectKind::Folder => owner,
            ObjectKind::Submodule => folder.into(),
            ObjectKind::File | ObjectKind::Link => return Err(ErrorKind::NotADirectory.into()),
        };
        let objects = self.ask(&owner, folder, |store| store.list(&object.id))?;
        let stored = |(name, object)| {
            let owner = owner.clone();
            (name, Stored { object, owner })
        };
        let entries: Entries = Rc::new(objects.into_iter().map(stored).collect());
        self.folders
            .borrow_mut()
            .insert(folder.into(), entries.clone());
        Ok(entries)
    }

    fn link_target(&self, path: &Path) -> io::Result<Option<PathBuf>> {
        if self.is_on_disk(path) {
            return (Disk.node(path)? == Node::Link)
                .then(|| fs::read_link(path))
                .transpose();
        }
        let mut target = Vec::new();
        if self.get(path)?.object.kind == ObjectKind::Link {
            self.read(path, u64::MAX, &mut target)?;
        }
        Ok((!target.is_empty()).then(|| target.to_path_lossy().into_owned()))
    }

    fn ask<T>(
        &self,
        owner: &Rc<Path>,
        about: &Path,
        question: impl FnOnce(&mut Objects) -> io::Result<T>,
    ) -> io::Result<T> {
        let answer = match self.stores.borrow_mut().entry(owner.clone()) {
            Entry::Occupied(store) => question(store.into_mut()),
            Entry::Vacant(place) => Objects::open(owner).and_then(|it| question(place.insert(it))),
        };
        answer.inspect_err(|error| {
            let cause = format!("cannot read `{}` at the revision: {error}", about.display());
            self.failure.borrow_mut().get_or_insert(cause);
        })
    }
}

impl Tree for Revision {
    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        let mut path = self.here.join(path);
        if let Some((_, real)) = self.current.as_ref().filter(|it| it.0 == path) {
            return Ok(real.clone());
        }
        'links: for _ in 0..=MAX_LINKS {
            let (mut real, mut components) = (PathBuf::new(), path.components());
            while let Some(component) = components.next() {
                if component == Component::ParentDir {
                    real.pop();
                    continue;
                }
                real.push(component);
                // The user may stand in a folder that the revision lacks, and name `../rules`.
                if !self.here.starts_with(&real)
                    && let Some(target) = self.link_target(&real)?
                {
                    real.pop();
                    path = real.join(target).join(components);
                    continue 'links;
                }
            }
            return self.node(&real).map(|_| real);
        }
        Err(io::Error::other("the links form a loop"))
    }

    fn list(&self, folder: &Path) -> io::Result<Listing> {
        if self.is_on_disk(folder) {
            return Disk.list(folder);
        }
        let names = Vec::from_iter(self.entries(folder)?.keys().cloned());
        Ok(Box::new(names.into_iter().map(Ok)))
    }

    fn node(&self, path: &Path) -> io::Result<Node> {
        if self.is_on_disk(path) {
            return Disk.node(path);
        }
        let Stored { object, owner } = self.get(path)?;
        Ok(match object.kind {
            ObjectKind::Folder | ObjectKind::Submodule => Node::Folder,
            ObjectKind::Link => Node::Link,
            ObjectKind::File => Node::File(self.ask(&owner, path, |store| store.size(&object.id))?),
        })
    }

    /// An object cannot grow after it was measured, so `most` is for the disk alone.
    fn read(&self, file: &Path, most: u64, bytes: &mut Vec<u8>) -> io::Result<()> {
        if self.is_on_disk(file) {
            return Disk.read(file, most, bytes);
        }
        let Stored { object, owner } = self.get(file)?;
        self.ask(&owner, file, |store| store.read(&object.id, bytes))
    }
}
