//! Which files of a rules folder each block gets, by its folders, `include` and `exclude`.

use std::collections::HashMap;
use std::sync::Arc;

use super::exclude::Excluder;
use super::folder::Folders;
use super::names::{GLOBAL, SHARED};
use super::shared::Shared;
use super::walk::Walker;
use super::{Context, Exclusion, LeftOut, Part, Reason, Selection};
use crate::config::pattern::Pattern;
use crate::config::settings::Settings;
use crate::diagnostic::{Diagnostic, Place};
use crate::fatal::Fatal;
use crate::fatal::config::unknown_mode;
use crate::suggest::Suggester;

/// What the settings say of one mode.
#[derive(Default)]
struct Choices<'a> {
    includes: Vec<&'a [Part]>,
    exclude: &'a [Pattern],
    max_bytes: Option<usize>,
}

/// The global block, and each mode's.
pub(super) fn plan(
    context: &mut Context,
    walker: &mut Walker,
    folders: &Folders,
    root: &str,
) -> Result<(Selection, Vec<Selection>), Fatal> {
    let settings = &context.settings;
    let excluded = std::mem::take(&mut walker.excluder).finish(None, &mut walker.observations);
    let mut chosen = choices(settings, folders, &excluded, &mut context.problems);
    let usual: Arc<[Part]> = walker
        .files
        .select(folders.global.rules.iter(), root)?
        .into();

    let (mut modes, mut dropped) = (Vec::with_capacity(folders.modes.len()), Vec::new());
    for mode in &folders.modes {
        let choices = chosen.remove(mode.name.as_str()).unwrap_or_default();
        let included = choices.includes.into_iter().flatten();
        let mut candidates = included.chain(&mode.contents.rules);
        let (mut excluder, mut global) = (Excluder::new(choices.exclude), usual.clone());
        let own = if choices.exclude.is_empty() {
            walker.files.select(candidates, root)?
        } else {
            let kept = [
                excluder.keep(&mut folders.global.rules.iter(), &mut dropped),
                excluder.keep(&mut candidates, &mut dropped),
            ];
            let [first, own] = walker.files.select_apart(kept, root)?;
            if *first != *usual {
                global = first.into();
            }
            own
        };
        modes.push(Selection {
            mode: Some(mode.name.clone()),
            place: Place::Path(mode.path.clone()),
            global,
            own,
            max_bytes: choices.max_bytes.or(settings.max_bytes),
            excluded: excluder.finish(Some(&mode.name), &mut walker.observations),
        });
    }

    explain_unselected(context, walker, folders, &dropped);
    let global = Selection {
        mode: None,
        place: Place::Path(walker.shown(GLOBAL)),
        global: usual,
        own: Vec::new(),
        max_bytes: settings.max_bytes,
        excluded,
    };
    Ok((global, modes))
}

fn choices<'a>(
    settings: &'a Settings,
    folders: &'a Folders,
    excluded: &'a [Exclusion],
    problems: &mut Vec<Diagnostic>,
) -> HashMap<&'a str, Choices<'a>> {
    let mut shared = Shared::new(&folders.shared, excluded);
    let (mut suggester, mut chosen) = (Suggester::default(), HashMap::new());
    for mode in &settings.modes {
        let name = mode.name.text.as_str();
        if folders
            .modes
            .binary_search_by_key(&name, |it| &it.name)
            .is_err()
        {
            let known = folders.modes.iter().map(|it| it.name.as_str());
            let help = match excluded.binary_search_by_key(&name, |it| &it.path) {
                Ok(at) => format!("the pattern `{}` excludes its folder", excluded[at].pattern),
                Err(_) => suggester.help(name, "modes", known),
            };
            problems.push(unknown_mode(mode.name.place.clone(), name, help));
        }
        let choices = Choices {
            includes: shared.resolve(&mode.include, problems),
            exclude: &mode.exclude,
            max_bytes: mode.max_bytes,
        };
        chosen.insert(name, choices);
    }
    chosen
}

/// `dropped` are the parts that some mode excludes.
fn explain_unselected(
    context: &Context,
    walker: &mut Walker,
    folders: &Folders,
    dropped: &[&Part],
) {
    let files = &mut walker.files;
    for part in dropped {
        // A template may yet include a shared file.
        if !(context.settings.templates && part.path.starts_with(SHARED)) {
            files.explain_if_unselected(part.rule, Reason::Excluded);
        }
    }
    // After a mistake in the settings, a file may only seem unused.
    for part in folders
        .shared
        .rules
        .iter()
        .filter(|_| context.problems.is_empty())
    {
        files.explain_if_unselected(part.rule, Reason::NotIncluded);
    }
    for (file, shown) in &folders.strays {
        // Settings with a mistake may have been meant to make each file a mode.
        if !context.settings.is_valid {
            files.explain_if_unselected(*file, Reason::Unreadable);
            continue;
        }
        if !files.explain_if_unselected(*file, Reason::Stray) {
            let (path, reason) = (shown.clone(), Reason::Stray);
            walker.left_out.push(LeftOut { path, reason });
        }
    }
}
