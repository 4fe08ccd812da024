//! Copies a folder of overrides into memory. It is walked as a root is, by that root's settings.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::exclude::Excluder;
use super::files::read_config;
use super::walk::{FolderEntry, Target, Walker};
use super::{Observation, Part, Plan, Reason, names};
use crate::diagnostic::Diagnostic;
use crate::fatal::{Fatal, disk};
use crate::limits;
use crate::tree::Tree;

/// What a folder held at one time. All paths, those of problems too, are within it, with `/`.
#[derive(Debug, Default, PartialEq)]
pub struct Scan {
    /// The entries that are named as rule files, by path.
    pub files: BTreeMap<String, FileCopy>,
    /// The folders below the top.
    pub folders: Vec<String>,
    /// Those of them that hold nothing, not even a hidden file.
    pub empty_folders: HashSet<String>,
    /// The entries that are excluded, or that are neither rule files nor folders.
    pub others: Vec<String>,
    /// A problem at each entry that cannot be read, and is not named as a rule file.
    pub problems: Vec<Diagnostic>,
    /// Whether it has a `rules.toml` that differs from the root's.
    pub has_other_settings: bool,
}

/// A rule file in memory.
#[derive(Clone, Debug, PartialEq)]
pub struct FileCopy {
    /// Equal for the paths that links make one file.
    pub identity: PathBuf,
    /// Its bytes, or why they cannot be read.
    pub content: Result<Vec<u8>, Box<Diagnostic>>,
}

impl Plan {
    /// Copies the folder at the `real` path, by the endings and the `exclude` of this root.
    ///
    /// # Errors
    ///
    /// If the folder cannot be listed, or is over a limit.
    pub fn scan(&self, tree: &dyn Tree, real: &Path) -> Result<Scan, Box<Diagnostic>> {
        let mut walker = Walker::new(tree, "", real.to_owned());
        walker.endings = names::Endings::of(&self.settings);
        walker.excluder = Excluder::new(&self.settings.exclude);
        walker.dismisses_every_path = true;

        let mut entries = walker.list(real, "")?.unwrap_or_default();
        if let Some(problem) = walker.problems.pop() {
            return Err(Box::new(problem));
        }
        let mut scan = Scan::default();
        if let Some(index) = entries.iter().position(|top| top.name == names::SETTINGS) {
            entries.remove(index);
            scan.has_other_settings = !self.has_settings_of(tree, real);
        }
        let parts = scan.walk(&mut walker, entries)?;
        scan.copy_files(&walker, &parts)?;
        scan.add_observations(&mut walker);
        scan.add_left_out(walker, real);
        Ok(scan)
    }

    fn has_settings_of(&self, tree: &dyn Tree, folder: &Path) -> bool {
        let other = read_config(tree, folder, names::SETTINGS, false);
        match (self.saved_settings(), other) {
            (Some((_, own)), Ok(other)) => own == other.text,
            _ => false,
        }
    }
}

impl Scan {
    /// Notes the folders among and under the top's `entries`, and gives the rule files.
    fn walk(&mut self, walker: &mut Walker, entries: Vec<FolderEntry>) -> Result<Vec<Part>, Fatal> {
        let mut parts = Vec::new();
        for entry in entries {
            match walker.classify(&entry) {
                Target::Folder(real) => {
                    let contents = walker.contents(real, &entry.path, true)?;
                    if !contents.has_entries {
                        self.empty_folders.insert(entry.path);
                    }
                    self.folders.extend(contents.folders);
                    parts.extend(contents.rules);
                }
                Target::Rule(rule) => {
                    let path = entry.path.into();
                    parts.push(Part { rule, path });
                }
                Target::Nothing => {}
            }
        }
        Ok(parts)
    }

    fn copy_files(&mut self, walker: &Walker, parts: &[Part]) -> Result<(), Fatal> {
        let mut total_bytes = 0;
        let mut files = Vec::with_capacity(parts.len());
        for part in parts {
            let (real, size) = walker.files.location_and_size(part.rule);
            let content = read_measured(walker.tree, real, size, &part.path);
            if content.is_ok() {
                total_bytes += size;
                limits::check_total(total_bytes, "")?;
            }
            let identity = real.to_owned();
            files.push((String::from(&*part.path), FileCopy { identity, content }));
        }
        self.files = BTreeMap::from_iter(files);
        Ok(())
    }

    fn add_observations(&mut self, walker: &mut Walker) {
        for observation in std::mem::take(&mut walker.observations) {
            match observation {
                Observation::EmptyFolder(path) => {
                    self.empty_folders.insert(path);
                }
                Observation::LinkAsText { path, .. } => self.others.push(path),
                // A sync tool's stub counts as the entry that it stands in for, until that is back.
                Observation::Placeholder { path: stub, name } => {
                    let name_start = stub.rfind('/').map_or(0, |slash| slash + 1);
                    let path = format!("{}{name}", &stub[..name_start]);
                    if !walker.excluder.takes_entry(&path, &|| false) {
                        let message = "this is only in the cloud";
                        let problem = disk::unreadable(&path, message, "download it");
                        walker.problems.push(problem);
                    }
                }
                _ => {}
            }
        }
    }

    fn add_left_out(&mut self, walker: Walker, folder: &Path) {
        for entry in walker.left_out {
            if entry.reason == Reason::NotMarkdown {
                self.others.push(entry.path);
            }
        }
        for exclusion in walker.excluder.finish(None, &mut Vec::new()) {
            let path = exclusion.path;
            let name = path.rsplit('/').next().unwrap_or(&path);
            if names::passed_over(name, name == path).is_none() {
                self.others.push(path);
            }
        }
        for problem in walker.problems {
            let path = problem.place.path().to_owned();
            if walker.endings.stem(&path).is_some() && !self.folders.contains(&path) {
                let identity = folder.join(&path);
                let content = Err(Box::new(problem));
                self.files.insert(path, FileCopy { identity, content });
            } else {
                self.problems.push(problem);
            }
        }
    }
}

/// Reads only the `size` that the walk measured, which spares a call to the system for each file.
/// If the file has grown since, the next scan differs from this one.
fn read_measured(tree: &dyn Tree, real: &Path, size: u64, path: &str) -> Result<Vec<u8>, Fatal> {
    limits::check_file(size, path)?;
    let mut bytes = Vec::with_capacity(size as usize + 1);
    match tree.read(real, size, &mut bytes) {
        Ok(()) => Ok(bytes),
        Err(error) => Err(Box::new(disk::io_failure(path.to_owned(), &error))),
    }
}
