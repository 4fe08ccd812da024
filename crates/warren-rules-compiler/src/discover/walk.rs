//! Lists folders and follows links, without opening a rule file.

use std::collections::HashSet;
use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::exclude::Excluder;
use super::files::{FileId, Files};
use super::{LeftOut, Observation, Part, Reason, joined, link_as_text, names};
use crate::diagnostic::Diagnostic;
use crate::fatal::{Fatal, disk};
use crate::limits;
use crate::sort;
use crate::tree::{Node, Tree};

pub(super) struct Walker<'a> {
    pub(super) tree: &'a dyn Tree,
    /// The root, as the user typed it.
    root: &'a str,
    pub(super) endings: names::Endings,
    /// For the `exclude` at the top of the settings.
    pub(super) excluder: Excluder<'a>,
    pub(super) files: Files,
    pub(super) problems: Vec<Diagnostic>,
    pub(super) observations: Vec<Observation>,
    /// The root, and each link that was followed, as shown.
    pub(super) entrances: Vec<String>,
    pub(super) left_out: Vec<LeftOut>,
    /// Whether an entry that links lead to again is reported as left out each time.
    pub(super) dismisses_every_path: bool,
    entries_seen: usize,
    /// The real paths of the folders being walked, from the root down.
    open: Vec<PathBuf>,
    /// The real paths of entries already left out, which a link may lead to again.
    dismissed: HashSet<OsString>,
}

pub(super) struct FolderEntry {
    pub(super) name: String,
    /// Within the root, with `/`.
    pub(super) path: String,
    /// In the tree. If it is a link, not yet followed.
    pub(super) location: PathBuf,
}

pub(super) enum Target {
    /// With its real path.
    Folder(PathBuf),
    Rule(FileId),
    /// Left out, and reported if it has to be.
    Nothing,
}

/// What one folder of the root holds.
#[derive(Default)]
pub(super) struct Contents {
    pub(super) rules: Vec<Part>,
    pub(super) folders: Vec<String>,
    pub(super) has_entries: bool,
    /// The real paths of the folders entered so far, unless links may enter them again.
    entered: Option<HashSet<OsString>>,
}

impl Contents {
    pub(super) fn of_file(part: Part) -> Self {
        Self {
            rules: vec![part],
            has_entries: true,
            ..Self::default()
        }
    }
}

impl<'a> Walker<'a> {
    pub(super) fn new(tree: &'a dyn Tree, root: &'a str, real_root: PathBuf) -> Self {
        let (problems, left_out, dismissed) = Default::default();
        Self {
            tree,
            root,
            endings: names::Endings::default(),
            excluder: Excluder::default(),
            files: Files::default(),
            problems,
            observations: Vec::new(),
            entrances: vec![root.to_owned()],
            left_out,
            dismisses_every_path: false,
            entries_seen: 0,
            open: vec![real_root],
            dismissed,
        }
    }

    pub(super) fn shown(&self, path: &str) -> String {
        if path.is_empty() {
            self.root.to_owned()
        } else {
            joined(self.root, path)
        }
    }

    /// The entries of a folder in byte order, and `None` if it cannot be listed.
    pub(super) fn list(
        &mut self,
        real: &Path,
        path: &str,
    ) -> Result<Option<Vec<FolderEntry>>, Fatal> {
        let mut entries = Vec::new();
        let listing = self
            .tree
            .list(real)
            .map_err(|error| disk::io_failure(self.shown(path), &error));
        let Ok(listing) = listing.map_err(|problem| self.problems.push(problem)) else {
            return Ok(None);
        };
        for entry in listing {
            self.entries_seen += 1;
            limits::check_entries(self.entries_seen, self.root)?;
            match entry {
                Ok(entry) => {
                    let name = entry.to_string_lossy().into_owned();
                    entries.push(FolderEntry {
                        path: joined(path, &name),
                        name,
                        location: real.join(entry),
                    });
                }
                Err(error) => self
                    .problems
                    .push(disk::io_failure(self.shown(path), &error)),
            }
        }
        sort::by(&mut entries, |a, b| a.name.cmp(&b.name));
        Ok(Some(entries))
    }

    /// All rule files under a folder of the root. Unless `every_path` is set, a folder that links
    /// reach twice is entered once, so that links which fan out cost nothing.
    pub(super) fn contents(
        &mut self,
        real: PathBuf,
        path: &str,
        every_path: bool,
    ) -> Result<Contents, Fatal> {
        let mut contents = Contents {
            entered: (!every_path).then(HashSet::new),
            ..Contents::default()
        };
        self.enter(real, path, &mut contents)?;
        Ok(contents)
    }

    fn enter(&mut self, real: PathBuf, path: &str, contents: &mut Contents) -> Result<(), Fatal> {
        if contents
            .entered
            .as_mut()
            .is_some_and(|entered| !entered.insert(real.clone().into()))
        {
            return Ok(());
        }
        limits::check_level(self.open.len(), &self.shown(path))?;
        contents.folders.push(path.to_owned());
        let entries = self.list(&real, path)?;
        let is_meant = |entry: &FolderEntry| !names::is_incidental(&entry.name);
        let has_entries = entries.as_ref().is_none_or(|it| it.iter().any(is_meant));
        contents.has_entries |= has_entries;
        self.note_folder(path, has_entries);
        self.open.push(real);
        for entry in entries.unwrap_or_default() {
            match self.classify(&entry) {
                Target::Folder(real) => self.enter(real, &entry.path, contents)?,
                Target::Rule(rule) => contents.rules.push(Part {
                    rule,
                    path: entry.path.into(),
                }),
                Target::Nothing => {}
            }
        }
        self.open.pop();
        Ok(())
    }

    fn note_folder(&mut self, path: &str, has_entries: bool) {
        let is_mode = self.open.len() == 1 && path != names::GLOBAL && path != names::SHARED;
        let mut pieces = path.split('/');
        if pieces.any(|piece| piece == names::PACKAGES) {
            let outermost = pieces.next().is_none().then(|| self.shown(path));
            self.observations
                .extend(outermost.map(Observation::Packages));
        } else if !has_entries && !is_mode {
            self.observations
                .push(Observation::EmptyFolder(self.shown(path)));
        }
    }

    pub(super) fn classify(&mut self, entry: &FolderEntry) -> Target {
        let is_folder = || matches!(self.tree.follow(&entry.location), Ok((_, Node::Folder)));
        if self.excluder.takes_entry(&entry.path, &is_folder) {
            return Target::Nothing;
        }
        let in_root = self.open.len() == 1;
        if let Some(name) = names::evicted(&entry.name)
            && let Ok(Node::File(_)) = self.tree.node(&entry.location)
        {
            let is_back = self.tree.node(&entry.location.with_file_name(name)).is_ok();
            if !is_back && names::passed_over(name, in_root).is_none() {
                let (path, name) = (self.shown(&entry.path), name.to_owned());
                self.observations
                    .push(Observation::Placeholder { path, name });
            }
            return self.dismiss(entry, Reason::Clutter, None);
        }
        match names::passed_over(&entry.name, in_root) {
            Some(reason) => self.dismiss(entry, reason, None),
            None => self.follow(entry),
        }
    }

    /// What an entry leads to, whatever its name.
    pub(super) fn follow(&mut self, entry: &FolderEntry) -> Target {
        match self.inspect(entry) {
            Ok(Target::Nothing) => self.dismiss_other_file(entry),
            Ok(target) => target,
            Err(problem) => self.dismiss(entry, Reason::Unreadable, Some(*problem)),
        }
    }

    fn inspect(
        &mut self,
        FolderEntry {
            name,
            path,
            location,
        }: &FolderEntry,
    ) -> Result<Target, Fatal> {
        let shown = self.shown(path);
        let refuse = |message, help| Err(Box::new(disk::unreadable(&shown, message, help)));
        if !name.is_ascii() && location.file_name().and_then(|it| it.to_str()).is_none() {
            return refuse("this name is not valid UTF-8", "rename it");
        }
        let failed = |error| Box::new(disk::io_failure(shown.clone(), &error));
        let (mut real, mut node) = (location.clone(), self.tree.node(location).map_err(failed)?);
        let is_link = node == Node::Link;
        if is_link {
            (real, node) = match self.tree.follow(location) {
                Ok(target) => target,
                Err(error) if error.kind() == ErrorKind::PermissionDenied => {
                    return Err(failed(error));
                }
                Err(error) => return Err(Box::new(disk::broken_link(shown, &error))),
            };
            self.entrances.push(shown.clone());
        }

        if node == Node::Folder {
            if is_link && self.open.iter().any(|open| open.starts_with(&real)) {
                return refuse(
                    "this link leads back to a folder that holds it",
                    "remove the link",
                );
            }
            return Ok(Target::Folder(real));
        }
        let Node::File(size) = node else {
            return Err(Box::new(disk::not_a_file(&shown)));
        };
        if self.endings.stem(name).is_none() {
            Ok(Target::Nothing)
        } else if is_link
            && self
                .endings
                .stem(&real.file_name().unwrap_or_default().to_string_lossy())
                .is_none()
        {
            let help = "link only to Markdown files, so that no other file can be compiled into the program";
            refuse("this link leads to a file that is not Markdown", help)
        } else {
            Ok(Target::Rule(self.files.add(real, shown, size)))
        }
    }

    fn dismiss_other_file(&mut self, entry: &FolderEntry) -> Target {
        // One warning on the folder says more than one on each of its thousands of files.
        if entry.path.split('/').any(|piece| piece == names::PACKAGES) {
            return self.dismiss(entry, Reason::Clutter, None);
        }
        if let Ok(Node::File(size)) = self.tree.node(&entry.location)
            && let Some(target) = link_as_text::to_folder(self.tree, &entry.location, size)
        {
            let path = self.shown(&entry.path);
            self.observations
                .push(Observation::LinkAsText { path, target });
            return self.dismiss(entry, Reason::Unreadable, None);
        }
        self.dismiss(entry, Reason::NotMarkdown, None)
    }

    fn dismiss(
        &mut self,
        entry: &FolderEntry,
        reason: Reason,
        problem: Option<Diagnostic>,
    ) -> Target {
        if self.dismisses_every_path || self.dismissed.insert(entry.location.clone().into()) {
            self.left_out.push(LeftOut {
                path: self.shown(&entry.path),
                reason,
            });
            self.problems.extend(problem);
        }
        Target::Nothing
    }
}
