//! The layout of a rules folder: `__global__/`, `__shared__/`, the modes and `rules.toml`.

use std::io::ErrorKind;

use super::exclude::Excluder;
use super::files::FileId;
use super::names::{Endings, GLOBAL, SETTINGS, SHARED};
use super::walk::{Contents, FolderEntry, Target, Walker};
use super::{Context, Layout, Part, blocks, joined, missing_root};
use crate::config::RootKind;
use crate::config::settings::Settings;
use crate::diagnostic::Place;
use crate::fatal::config::MODE_CLASH;
use crate::fatal::{Fatal, disk};
use crate::sort;
use crate::tree::Node;

/// A folder of the root or, where files are modes, a file.
pub(super) struct Mode {
    pub(super) name: String,
    pub(super) path: String,
    pub(super) contents: Contents,
}

#[derive(Default)]
pub(super) struct Folders {
    pub(super) global: Contents,
    pub(super) shared: Contents,
    /// In the byte order of their names.
    pub(super) modes: Vec<Mode>,
    /// The rule files directly in the root.
    pub(super) strays: Vec<(FileId, String)>,
}

impl Mode {
    fn of_file(walker: &Walker, part: Part) -> Self {
        Self {
            name: walker
                .endings
                .stem(&part.path)
                .unwrap_or(&part.path)
                .to_owned(),
            path: walker.shown(&part.path),
            contents: Contents::of_file(part),
        }
    }
}

impl Folders {
    fn every_file(&self) -> Vec<Part> {
        let of_modes = self.modes.iter().map(|it| &it.contents);
        let folders = [&self.global, &self.shared].into_iter().chain(of_modes);
        let mut files = Vec::from_iter(folders.flat_map(|it| it.rules.iter().cloned()));
        sort::by(&mut files, |a, b| a.path.cmp(&b.path));
        files
    }
}

pub(super) fn discover(context: &mut Context, root: &str) -> Result<Layout, Fatal> {
    let real = match context.tree.follow(&context.base.join(root)) {
        Ok((real, Node::Folder)) => real,
        Err(error) if error.kind() == ErrorKind::PermissionDenied => {
            return Err(Box::new(disk::io_failure(root.to_owned(), &error)));
        }
        _ => return Err(missing_root::folder(context, root)),
    };
    let exclude;
    let mut walker = Walker::new(context.tree, root, real.clone());
    let mut entries = walker.list(&real, "")?.unwrap_or_default();
    if let Some(index) = entries.iter().position(|entry| entry.name == SETTINGS) {
        entries.remove(index);
        context.read_settings(&joined(root, SETTINGS), RootKind::Folder);
    }
    walker.endings = Endings::of(&context.settings);
    exclude = context.settings.exclude.clone();
    walker.excluder = Excluder::new(&exclude);
    let folders = walk_root(&mut walker, entries, &context.settings)?;
    let (global, modes) = blocks::plan(context, &mut walker, &folders, root)?;

    let Walker {
        files,
        mut problems,
        mut observations,
        entrances,
        left_out,
        ..
    } = walker;
    context.problems.append(&mut problems);
    context.observations.append(&mut observations);
    context.entrances = entrances;
    let sources = files.read(context, root)?;
    let empty = folders
        .modes
        .iter()
        .filter(|mode| !mode.contents.has_entries);
    Ok(Layout {
        is_overridden: false,
        kind: RootKind::Folder,
        root: root.to_owned(),
        sources,
        global,
        modes,
        files: folders.every_file(),
        left_out,
        empty_folders: empty.map(|mode| mode.path.clone()).collect(),
    })
}

fn walk_root(
    walker: &mut Walker,
    entries: Vec<FolderEntry>,
    settings: &Settings,
) -> Result<Folders, Fatal> {
    let mut folders = Folders::default();
    for entry in entries {
        let name = entry.name.as_str();
        match walker.classify(&entry) {
            Target::Folder(real) if name == GLOBAL => {
                folders.global = walker.contents(real, name, false)?
            }
            // An include may name a shared file by any of its paths.
            Target::Folder(real) if name == SHARED => {
                folders.shared = walker.contents(real, name, true)?
            }
            Target::Folder(real) if !settings.folder_modes => {
                let files = walker.contents(real, name, true)?.rules.into_iter();
                folders
                    .modes
                    .extend(files.map(|part| Mode::of_file(walker, part)));
            }
            Target::Folder(real) => {
                let contents = walker.contents(real, name, false)?;
                let (name, path) = (name.to_owned(), walker.shown(name));
                folders.modes.push(Mode {
                    name,
                    path,
                    contents,
                });
            }
            Target::Rule(rule) if settings.file_modes => {
                let path = name.into();
                folders
                    .modes
                    .push(Mode::of_file(walker, Part { rule, path }));
            }
            Target::Rule(file) => folders.strays.push((file, walker.shown(name))),
            Target::Nothing => {}
        }
    }
    sort::by(&mut folders.modes, |a, b| a.name.cmp(&b.name));
    folders.modes.dedup_by(|later, first| {
        let is_same = later.name == first.name;
        walker.problems.extend(is_same.then(|| {
            let message = format!(
                "this and `{}` both give the mode `{}`",
                first.path, first.name
            );
            MODE_CLASH.at(Place::Path(later.path.clone()), message)
        }));
        is_same
    });
    Ok(folders)
}
