//! The disk as it was at a revision. Outside the repository, that is the disk as it is.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use bstr::ByteSlice;

use super::git::{Kind, Object, Objects};

/// As many as Linux follows in one path.
const MAX_LINKS: usize = 40;

/// An object, and the top of the repository or submodule that has it.
#[derive(Clone)]
pub(super) struct Stored {
    pub(super) object: Object,
    owner: Rc<Path>,
}

type Listing = Rc<BTreeMap<OsString, Stored>>;

/// All paths are absolute. Only [`History::resolve`] takes one that has links or `..` in it.
pub(super) struct History {
    pub(super) top: Rc<Path>,
    tree: Option<String>,
    listings: HashMap<PathBuf, Listing>,
    stores: HashMap<Rc<Path>, Objects>,
}

impl History {
    pub(super) fn new(top: &Path, tree: Option<String>) -> Self {
        let (listings, stores) = Default::default();
        Self {
            top: top.into(),
            tree,
            listings,
            stores,
        }
    }

    /// What the revision has at `path`.
    pub(super) fn get(&mut self, path: &Path) -> io::Result<Option<Stored>> {
        if *path == *self.top {
            let (kind, owner) = (Kind::Folder, self.top.clone());
            return Ok(self.tree.clone().map(|id| Stored {
                object: Object { kind, id },
                owner,
            }));
        }
        match path.parent().zip(path.file_name()) {
            Some((folder, name)) => Ok(self.list(folder)?.get(name).cloned()),
            None => Ok(None),
        }
    }

    /// Empty for what is no folder.
    pub(super) fn list(&mut self, folder: &Path) -> io::Result<Listing> {
        if let Some(listing) = self.listings.get(folder) {
            return Ok(listing.clone());
        }
        let Some(Stored { object, owner }) = self.get(folder)? else {
            return Ok(Listing::default());
        };
        let owner = match object.kind {
            Kind::Folder => owner,
            Kind::Submodule => folder.into(),
            Kind::File | Kind::Link => return Ok(Listing::default()),
        };
        let entries = self.store(&owner)?.list(&object.id).map_err(|error| {
            io::Error::other(format!(
                "cannot read `{}` at the revision: {error}",
                folder.display()
            ))
        })?;
        let stored = |object| Stored {
            object,
            owner: owner.clone(),
        };
        let entries = entries.into_iter().map(|(name, it)| (name, stored(it)));
        let listing = Rc::new(entries.collect());
        self.listings.insert(folder.into(), Rc::clone(&listing));
        Ok(listing)
    }

    pub(super) fn copy(&mut self, stored: &Stored, to: &mut impl Write) -> io::Result<()> {
        self.store(&stored.owner)?.copy(&stored.object.id, to)
    }

    /// Where `path` led, whether or not anything was there. `None` for a loop of links.
    pub(super) fn resolve(&mut self, path: &Path) -> io::Result<Option<PathBuf>> {
        let mut path = path.to_owned();
        'links: for _ in 0..=MAX_LINKS {
            let (mut real, mut components) = (PathBuf::new(), path.components());
            while let Some(component) = components.next() {
                if component == Component::ParentDir {
                    real.pop();
                    continue;
                }
                real.push(component);
                if let Some(target) = self.link_target(&real)? {
                    real.pop();
                    path = real.join(target).join(components);
                    continue 'links;
                }
            }
            return Ok(Some(real));
        }
        Ok(None)
    }

    fn link_target(&mut self, path: &Path) -> io::Result<Option<PathBuf>> {
        if !path.starts_with(&self.top) {
            return Ok(fs::read_link(path).ok());
        }
        let Some(link) = self.get(path)?.filter(|it| it.object.kind == Kind::Link) else {
            return Ok(None);
        };
        let mut target = Vec::new();
        self.copy(&link, &mut target)?;
        Ok(Some(target.to_path_lossy().into_owned()))
    }

    fn store(&mut self, owner: &Rc<Path>) -> io::Result<&mut Objects> {
        Ok(match self.stores.entry(owner.clone()) {
            Entry::Occupied(store) => store.into_mut(),
            Entry::Vacant(place) => place.insert(Objects::open(owner)?),
        })
    }
}
