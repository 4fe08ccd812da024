//! The layout of a rules folder: `__global__/`, `__shared__/`, the modes and `rules.toml`.

use std::collections::HashMap;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use super::files::FileId;
use super::names::{GLOBAL, SETTINGS, SHARED};
use super::shared::Shared;
use super::walk::{Contents, Target, Walker};
use super::{Context, Fatal, joined, nearby};
use crate::Place;
use crate::config::settings::ModeSettings;
use crate::lints::{self, disk, layout};
use crate::plan::{BlockPlan, Kind, Layout, Part, Role};
use crate::suggest::Suggester;

#[derive(Default)]
struct Folders {
    global: Contents,
    shared: Contents,
    /// In the byte order of their names.
    modes: Vec<(String, Contents)>,
    /// The rule files directly in the root.
    strays: Vec<(FileId, String)>,
    has_settings: bool,
}

pub(super) fn discover(context: &mut Context, root: &str) -> Result<Layout, Fatal> {
    let real = match fs::canonicalize(context.base.join(root)) {
        Ok(real) if real.is_dir() => real,
        Err(error) if error.kind() == ErrorKind::PermissionDenied => {
            return Err(Box::new(disk::io_failure(root.to_owned(), &error)));
        }
        _ => return Err(nearby::missing_folder(context.base, root)),
    };
    let mut walker = Walker::new(root, real.clone());
    let folders = walk_root(&mut walker, &real)?;
    if folders.has_settings {
        context.read_settings(&joined(root, SETTINGS), Kind::Folder);
    }
    let (global, modes) = plan_blocks(context, &mut walker, &folders, root)?;

    let Walker {
        files,
        mut problems,
        left_out,
        ..
    } = walker;
    context.problems.append(&mut problems);
    layout::check_case(&modes, &mut context.problems);
    let inputs = files.read(root, &mut context.problems)?;
    Ok(Layout {
        kind: Kind::Folder,
        root: root.to_owned(),
        inputs,
        global,
        modes,
        left_out,
    })
}

fn walk_root(walker: &mut Walker, real: &Path) -> Result<Folders, Fatal> {
    let mut folders = Folders::default();
    for entry in walker.list(real, "")?.unwrap_or_default() {
        let name = entry.name.as_str();
        if name == SETTINGS {
            folders.has_settings = true;
            continue;
        }
        match walker.classify(&entry) {
            Target::Folder(real) if name == GLOBAL => {
                folders.global = walker.contents(real, name, false)?
            }
            // An include may name a shared file by any of its paths.
            Target::Folder(real) if name == SHARED => {
                folders.shared = walker.contents(real, name, true)?
            }
            Target::Folder(real) => {
                let contents = walker.contents(real, name, false)?;
                let shown = walker.shown(name);
                layout::check_mode_folder(name, &shown, contents.has_entries, &mut walker.problems);
                folders.modes.push((entry.name, contents));
            }
            Target::Rule(file) => folders.strays.push((file, walker.shown(name))),
            Target::Nothing => {}
        }
    }
    Ok(folders)
}

fn plan_blocks(
    context: &mut Context,
    walker: &mut Walker,
    folders: &Folders,
    root: &str,
) -> Result<(BlockPlan, Vec<BlockPlan>), Fatal> {
    let Context {
        settings, problems, ..
    } = context;
    let mut shared = Shared::new(&folders.shared);
    let mut suggester = Suggester::default();
    let mut chosen: HashMap<&str, (Vec<&[Part]>, Option<usize>)> = HashMap::new();
    for ModeSettings {
        name,
        include,
        max_bytes,
    } in &settings.modes
    {
        if folders
            .modes
            .binary_search_by_key(&&name.text, |(mode, _)| mode)
            .is_err()
        {
            let modes = folders.modes.iter().map(|(mode, _)| mode.as_str());
            let help = suggester.help(&name.text, "modes", modes);
            problems.push(lints::config::unknown_mode(
                name.place.clone(),
                &name.text,
                help,
            ));
        }
        chosen.insert(&name.text, (shared.resolve(include, problems), *max_bytes));
    }

    let mut plan = |name: &str, own: &Contents| -> Result<BlockPlan, Fatal> {
        let (includes, max_bytes) = chosen
            .remove(name)
            .filter(|_| name != GLOBAL)
            .unwrap_or_default();
        let parts = walker
            .files
            .select(includes.into_iter().flatten().chain(&own.rules), root)?;
        let place = Place::Path(walker.shown(name));
        Ok(BlockPlan {
            name: name.to_owned(),
            place,
            parts,
            max_bytes: max_bytes.or(settings.max_bytes),
        })
    };
    let global = plan(GLOBAL, &folders.global)?;
    let modes = folders
        .modes
        .iter()
        .map(|(name, own)| plan(name, own))
        .collect::<Result<_, _>>()?;

    // After a mistake in the settings, a file may only seem unused.
    for part in folders.shared.rules.iter().filter(|_| problems.is_empty()) {
        walker
            .files
            .set_role_if_unselected(part.input, Role::UnusedShared);
    }
    for (file, shown) in &folders.strays {
        if !walker.files.set_role_if_unselected(*file, Role::Stray) {
            walker.problems.push(layout::stray_rule(shown));
        }
    }
    Ok((global, modes))
}
