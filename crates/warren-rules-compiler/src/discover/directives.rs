//! The layout that an application's config gives its directives.

use std::collections::HashMap;
use std::path::Path;

use super::catalog::Catalog;
use super::{Context, Layout, Observation, Part, Selection, joined, link_as_text, missing_root};
use crate::config::settings::Settings;
use crate::config::tiers::{Tiers, Workspace};
use crate::config::{Name, RootKind};
use crate::diagnostic::Place;
use crate::fatal::Fatal;
use crate::fatal::config::BAD_CONFIG;
use crate::sort;

/// `None` if the problems reported leave nothing to lay out.
pub(super) fn discover(
    context: &mut Context,
    path: &str,
    dir: Option<&str>,
    settings: Option<&str>,
) -> Result<Option<Layout>, Fatal> {
    if context.node(path).is_none() {
        return Err(missing_root::config(context, path));
    }
    let ending = Path::new(path)
        .extension()
        .unwrap_or_default()
        .to_ascii_lowercase();
    let kind = match (ending.to_str(), dir) {
        (Some("toml"), _) => RootKind::NamedDirectives,
        (Some("yaml" | "yml"), None) => RootKind::DirectiveList,
        (Some("yaml" | "yml"), Some(_)) => {
            return Err(bad_config(
                path,
                "a YAML config holds its directives itself, so `dir` has no use",
                "remove `dir`",
            ));
        }
        _ => {
            let help = "name a config that ends in `.toml`, `.yaml` or `.yml`; a folder of rules is for `rules!`";
            return Err(bad_config(
                path,
                "the name of this config does not tell its format",
                help,
            ));
        }
    };
    context.settings = Settings::default_for(kind);
    if let Some(settings) = settings {
        context.read_settings(settings, kind);
    }
    if kind == RootKind::DirectiveList {
        return list(context, path);
    }
    let beside = joined(
        &path[..path.rfind(std::path::is_separator).map_or(0, |end| end + 1)],
        "directives",
    );
    named(context, path, dir.unwrap_or(&beside))
}

fn bad_config(path: &str, message: &'static str, help: &'static str) -> Fatal {
    Box::new(
        BAD_CONFIG
            .at(Place::Path(path.to_owned()), message)
            .with_help(help),
    )
}

fn named(context: &mut Context, path: &str, dir: &str) -> Result<Option<Layout>, Fatal> {
    let config = context.read_config(path, false)?;
    let Some(tiers) = Tiers::read(&config, &mut context.problems) else {
        return Ok(None);
    };

    let near_misses = tiers.near_misses.into_iter();
    context
        .observations
        .extend(near_misses.map(Observation::NearMiss));
    if let Some((path, target)) = link_as_text::on_the_way(context.tree, context.base, dir) {
        context
            .observations
            .push(Observation::LinkAsText { path, target });
    }

    let mut catalog = Catalog::new(context.tree, context.base, dir);
    catalog.walker.endings.jinja = context.settings.templates;
    let universal = catalog.resolve(&tiers.universal)?;
    let mut profiles: HashMap<&str, Vec<Part>> = HashMap::new();
    for (profile, names) in &tiers.profiles {
        profiles.insert(profile, catalog.resolve(names)?);
    }

    let max_bytes = context.settings.max_bytes;
    let parts = catalog.walker.files.select(universal.iter(), path)?;
    let global = Selection {
        mode: None,
        place: Place::Path(path.to_owned()),
        global: parts.into(),
        own: Vec::new(),
        max_bytes,
        excluded: Vec::new(),
    };
    let mut modes = Vec::new();
    for Workspace {
        name: Name { text: name, place },
        profile,
        directives,
    } in tiers.workspaces
    {
        let own = catalog.resolve(&directives)?;
        let inherited = profile.and_then(|profile| profiles.get(profile.text.as_str()));
        let parts = catalog
            .walker
            .files
            .select(inherited.into_iter().flatten().chain(&own), path)?;
        modes.push(Selection {
            mode: Some(name),
            place,
            global: global.global.clone(),
            own: parts,
            max_bytes,
            excluded: Vec::new(),
        });
    }
    sort::by(&mut modes, |a, b| a.mode.cmp(&b.mode));

    let left_out = catalog.left_out();
    context.problems.append(&mut catalog.walker.problems);
    context
        .observations
        .append(&mut catalog.walker.observations);
    context.entrances = catalog.walker.entrances;
    let sources = catalog.walker.files.read(context, path)?;
    Ok(Some(Layout {
        is_overridden: false,
        kind: RootKind::NamedDirectives,
        root: path.to_owned(),
        sources,
        global,
        modes,
        files: Vec::new(),
        left_out,
        empty_folders: Vec::new(),
    }))
}

#[cfg(feature = "yaml")]
fn list(context: &mut Context, path: &str) -> Result<Option<Layout>, Fatal> {
    let config = context.read_config(path, false)?;
    let Some((items, near_misses)) = crate::config::yaml_list::read(&config, &mut context.problems)
    else {
        return Ok(None);
    };
    let near_misses = near_misses.into_iter();
    context
        .observations
        .extend(near_misses.map(Observation::NearMiss));
    let file_name = path.rsplit(std::path::is_separator).next().unwrap_or(path);
    let part = |rule: usize| Part {
        rule,
        path: format!("{file_name}#{}", rule + 1).into(),
    };
    let global = Selection {
        mode: None,
        place: Place::Path(path.to_owned()),
        global: (0..items.len()).map(part).collect(),
        own: Vec::new(),
        max_bytes: context.settings.max_bytes,
        excluded: Vec::new(),
    };
    let sources = items.into_iter().map(super::RuleSource::Item).collect();
    let (modes, left_out) = Default::default();
    Ok(Some(Layout {
        is_overridden: false,
        kind: RootKind::DirectiveList,
        root: path.to_owned(),
        sources,
        global,
        modes,
        files: Vec::new(),
        left_out,
        empty_folders: Vec::new(),
    }))
}

#[cfg(not(feature = "yaml"))]
fn list(_: &mut Context, path: &str) -> Result<Option<Layout>, Fatal> {
    let help = "in `Cargo.toml`, add `features = [\"yaml\"]` to the `warren-rules` dependency";
    Err(bad_config(
        path,
        "reading YAML needs the cargo feature `yaml`",
        help,
    ))
}
