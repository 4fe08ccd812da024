//! The folder of overrides on the disk. No other module touches the disk.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use warren_rules_compiler::{Diagnostic, Disk, Listing, Node, Place, Plan, Scan, Tree};

use crate::lints;

/// Where overrides come from.
#[derive(Debug)]
pub(crate) struct OverrideFolder {
    /// Empty if there is no folder.
    pub(crate) path: PathBuf,
    /// Whether it is the root itself, in its author's hands, and no layer over that.
    pub(crate) is_root: bool,
}

impl OverrideFolder {
    /// `path` within it, as diagnostics show it.
    pub(crate) fn shown(&self, path: &str) -> String {
        if path.is_empty() {
            self.path.display().to_string()
        } else {
            self.path.join(path).display().to_string()
        }
    }

    pub(crate) fn place(&self, path: &str) -> Place {
        Place::Path(self.shown(path))
    }

    pub(crate) fn is_missing(&self) -> bool {
        self.path.as_os_str().is_empty()
            || fs::metadata(&self.path).is_err_and(|error| error.kind() == ErrorKind::NotFound)
    }

    /// What it holds now. `plan` is the root's, and says which names count.
    pub(crate) fn scan(&self, plan: &Plan) -> Result<Scan, Box<Diagnostic>> {
        let top = match Disk.resolve(&self.path) {
            Ok(top) => top,
            Err(error) => {
                let message = format!("this cannot be read: {error}");
                return Err(Box::new(lints::unreadable_folder(self.place(""), message)));
            }
        };
        let confined = Confined { top: &top };
        let tree: &dyn Tree = if self.is_root { &Disk } else { &confined };
        let mut scan = match plan.scan(tree, &top) {
            Ok(scan) => scan,
            Err(problem) => return Err(Box::new(self.folder_problem(&problem))),
        };
        // Only a folder could hold overrides, so any other entry is unused, readable or not.
        let is_no_folder = |problem: &mut Diagnostic| {
            let metadata = fs::metadata(top.join(problem.place.path()));
            metadata.is_ok_and(|metadata| !metadata.is_dir())
        };
        for problem in scan.problems.extract_if(.., is_no_folder) {
            scan.others.push(problem.place.path().to_owned());
        }
        Ok(scan)
    }

    /// What a host is told of a problem that a scan had with a folder.
    pub(crate) fn folder_problem(&self, problem: &Diagnostic) -> Diagnostic {
        let place = self.place(problem.place.path());
        if lints::is_unreadable(problem) {
            return lints::unreadable_folder(place, problem.message.to_string());
        }
        let mut moved = problem.clone();
        moved.place = place;
        moved
    }
}

/// The disk, except that no link leads out of the folder whose real path is `top`.
struct Confined<'a> {
    top: &'a Path,
}

impl Tree for Confined<'_> {
    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        let real = Disk.resolve(path)?;
        if !real.starts_with(self.top) {
            let reason = "it is a link that leads out of the folder of overrides";
            return Err(io::Error::new(ErrorKind::PermissionDenied, reason));
        }
        Ok(real)
    }

    fn list(&self, folder: &Path) -> io::Result<Listing> {
        Disk.list(folder)
    }

    fn node(&self, path: &Path) -> io::Result<Node> {
        Disk.node(path)
    }

    fn read(&self, file: &Path, most: u64, bytes: &mut Vec<u8>) -> io::Result<()> {
        Disk.read(file, most, bytes)
    }
}
