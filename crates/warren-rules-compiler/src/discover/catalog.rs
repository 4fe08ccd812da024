//! Finds the file of each named directive.
//!
//! Names are looked up in listings, so that they match alike whether or not the file system
//! minds letter case.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::names::passed_over;
use super::walk::{FolderEntry, Target, Walker};
use super::{LeftOut, Part, Reason};
use crate::config::{Name, pieces_within};
use crate::fatal::config::{BAD_CONFIG, UNKNOWN_DIRECTIVE};
use crate::fatal::{Fatal, disk};
use crate::suggest::Suggester;
use crate::tree::{Node, Tree};

pub(super) struct Catalog<'a> {
    pub(super) walker: Walker<'a>,
    /// The Markdown files of the folders listed so far, by directive name.
    files: HashMap<String, Vec<FolderEntry>>,
    /// Their other entries, which may be folders that are not yet listed, by path.
    unopened: HashMap<String, FolderEntry>,
    /// The paths of those that are plain folders, in the order of their listings.
    subfolders: Vec<String>,
    /// The folder of directives, until it is listed.
    root: Option<PathBuf>,
    subfolders_opened: bool,
    named: HashSet<String>,
    suggester: Suggester,
}

impl<'a> Catalog<'a> {
    pub(super) fn new(tree: &'a dyn Tree, base: &Path, dir: &'a str) -> Self {
        let root = tree.resolve(&base.join(dir)).ok();
        let walker = Walker::new(tree, dir, root.clone().unwrap_or_default());
        let (files, unopened, named, suggester) = Default::default();
        Self {
            walker,
            files,
            unopened,
            subfolders: Vec::new(),
            root,
            subfolders_opened: false,
            named,
            suggester,
        }
    }

    /// The files that `names` stand for, each once. A name without one is reported.
    pub(super) fn resolve(&mut self, names: &[Name]) -> Result<Vec<Part>, Fatal> {
        if let Some(root) = self.root.take() {
            self.list(&root, "")?;
        }
        let (mut parts, mut seen) = (Vec::new(), HashSet::new());
        for name in names {
            match pieces_within(&name.text) {
                Ok(pieces) => parts.extend(
                    self.find(name, &pieces)?
                        .filter(|part| seen.insert(part.rule)),
                ),
                Err(fault) => {
                    let problem = BAD_CONFIG.at(
                        name.place.clone(),
                        format!("the name `{}` {fault}", name.text),
                    );
                    let help = format!(
                        "name a file within `{}`, without its `.md`",
                        self.walker.shown("")
                    );
                    self.walker.problems.push(problem.with_help(help));
                }
            }
        }
        Ok(parts)
    }

    /// The Markdown files that were seen beside the named ones.
    pub(super) fn left_out(&self) -> Vec<LeftOut> {
        let unnamed = self
            .files
            .iter()
            .filter(|(name, _)| !self.named.contains(*name))
            .flat_map(|(_, files)| files);
        unnamed
            .map(|file| LeftOut {
                path: self.walker.shown(&file.path),
                reason: Reason::NotAssigned,
            })
            .collect()
    }

    fn find(&mut self, name: &Name, pieces: &[&str]) -> Result<Option<Part>, Fatal> {
        let mut path = String::new();
        for piece in pieces {
            self.open(&path)?;
            path.extend([if path.is_empty() { "" } else { "/" }, piece]);
        }
        let file = match self.files.get(&path).map(Vec::as_slice) {
            Some([file]) => file,
            Some([first, second, ..]) => {
                let message = format!(
                    "`{}` could be `{}` or `{}`",
                    name.text, first.name, second.name
                );
                self.walker.problems.push(
                    BAD_CONFIG
                        .at(name.place.clone(), message)
                        .with_help("keep one of the files"),
                );
                return Ok(None);
            }
            _ => {
                self.open_subfolders()?;
                self.report_unknown(name, &path);
                return Ok(None);
            }
        };
        let is_first_use = self.named.insert(path);
        match self.walker.follow(file) {
            Target::Rule(rule) => {
                return Ok(Some(Part {
                    rule,
                    path: file.path.as_str().into(),
                }));
            }
            Target::Folder(_) if is_first_use => {
                let problem = disk::not_a_file(&self.walker.shown(&file.path));
                self.walker.problems.push(problem);
            }
            Target::Folder(_) | Target::Nothing => {}
        }
        Ok(None)
    }

    fn list(&mut self, real: &Path, path: &str) -> Result<(), Fatal> {
        for entry in self.walker.list(real, path)?.unwrap_or_default() {
            match self.walker.endings.stem(&entry.path) {
                Some(name) => self.files.entry(name.to_owned()).or_default().push(entry),
                None => {
                    let node = self.walker.tree.node(&entry.location);
                    if matches!(node, Ok(Node::Folder)) && passed_over(&entry.name, false).is_none()
                    {
                        self.subfolders.push(entry.path.clone());
                    }
                    self.unopened.insert(entry.path.clone(), entry);
                }
            }
        }
        Ok(())
    }

    /// Lists the plain subfolders too, as a folder's name may be the misspelt part.
    fn open_subfolders(&mut self) -> Result<(), Fatal> {
        if std::mem::replace(&mut self.subfolders_opened, true) {
            return Ok(());
        }
        let subfolders = std::mem::take(&mut self.subfolders);
        subfolders.iter().try_for_each(|path| self.open(path))
    }

    fn open(&mut self, path: &str) -> Result<(), Fatal> {
        match self
            .unopened
            .remove(path)
            .map(|entry| self.walker.follow(&entry))
        {
            Some(Target::Folder(real)) => self.list(&real, path),
            _ => Ok(()),
        }
    }

    fn report_unknown(&mut self, name: &Name, path: &str) {
        let known = self.files.keys().map(String::as_str);
        let help = self.suggester.help(
            self.walker.endings.stem(path).unwrap_or(path),
            "directives",
            known,
        );
        let message = format!(
            "the directive `{}` has no file `{}.md`",
            name.text,
            self.walker.shown(path)
        );
        self.walker.problems.push(
            UNKNOWN_DIRECTIVE
                .at(name.place.clone(), message)
                .with_help(help),
        );
    }
}
