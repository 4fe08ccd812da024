//! The layout that an application's config gives its directives.

use std::collections::HashMap;
use std::path::Path;

use super::catalog::Catalog;
use super::{Context, Fatal, joined, nearby};
use crate::Place;
use crate::config::Name;
use crate::config::settings::Settings;
use crate::config::tiers::{Tiers, Workspace};
use crate::lints::config::BAD_CONFIG;
use crate::lints::layout;
use crate::plan::{BlockPlan, Kind, Layout, Part};

/// `None` if the problems reported leave nothing to lay out.
pub(super) fn discover(
    context: &mut Context,
    path: &str,
    dir: Option<&str>,
    settings: Option<&str>,
) -> Result<Option<Layout>, Fatal> {
    if !context.base.join(path).exists() {
        return Err(nearby::missing_config(context.base, path));
    }
    let ending = Path::new(path)
        .extension()
        .unwrap_or_default()
        .to_ascii_lowercase();
    let kind = match (ending.to_str(), dir) {
        (Some("toml"), _) => Kind::NamedDirectives,
        (Some("yaml" | "yml"), None) => Kind::DirectiveList,
        (Some("yaml" | "yml"), Some(_)) => {
            return Err(refusal(
                path,
                "a YAML config holds its directives itself, so `dir` has no use",
                "remove `dir`",
            ));
        }
        _ => {
            let help = "name a config that ends in `.toml`, `.yaml` or `.yml`; a folder of rules is for `rules!`";
            return Err(refusal(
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
    if kind == Kind::DirectiveList {
        return list(context, path);
    }
    let beside = joined(
        &path[..path.rfind(std::path::is_separator).map_or(0, |end| end + 1)],
        "directives",
    );
    named(context, path, dir.unwrap_or(&beside))
}

fn refusal(path: &str, message: &'static str, help: &'static str) -> Fatal {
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

    let mut catalog = Catalog::new(context.base, dir);
    let universal = catalog.resolve(&tiers.universal)?;
    let mut profiles: HashMap<&str, Vec<Part>> = HashMap::new();
    for (profile, names) in &tiers.profiles {
        profiles.insert(profile, catalog.resolve(names)?);
    }

    let max_bytes = context.settings.max_bytes;
    let parts = catalog.walker.files.select(universal.iter(), path)?;
    let global = BlockPlan {
        name: String::new(),
        place: Place::Path(path.to_owned()),
        parts,
        max_bytes,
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
        modes.push(BlockPlan {
            name,
            place,
            parts,
            max_bytes,
        });
    }
    layout::check_case(&modes, &mut context.problems);
    modes.sort_unstable_by(|a, b| a.name.cmp(&b.name));

    let left_out = catalog.left_out();
    context.problems.append(&mut catalog.walker.problems);
    let inputs = catalog.walker.files.read(path, &mut context.problems)?;
    Ok(Some(Layout {
        kind: Kind::NamedDirectives,
        root: path.to_owned(),
        inputs,
        global,
        modes,
        left_out,
    }))
}

#[cfg(feature = "yaml")]
fn list(context: &mut Context, path: &str) -> Result<Option<Layout>, Fatal> {
    let config = context.read_config(path, false)?;
    let Some(items) = crate::config::yaml_list::read(&config, &mut context.problems) else {
        return Ok(None);
    };
    let file_name = path.rsplit(std::path::is_separator).next().unwrap_or(path);
    let part = |input: usize| Part {
        input,
        path: format!("{file_name}#{}", input + 1).into(),
    };
    let global = BlockPlan {
        name: String::new(),
        place: Place::Path(path.to_owned()),
        parts: (0..items.len()).map(part).collect(),
        max_bytes: context.settings.max_bytes,
    };
    let inputs = items.into_iter().map(crate::plan::Input::Item).collect();
    let (modes, left_out) = Default::default();
    Ok(Some(Layout {
        kind: Kind::DirectiveList,
        root: path.to_owned(),
        inputs,
        global,
        modes,
        left_out,
    }))
}

#[cfg(not(feature = "yaml"))]
fn list(_: &mut Context, path: &str) -> Result<Option<Layout>, Fatal> {
    let help = "in `Cargo.toml`, add `features = [\"yaml\"]` to the `warren-rules` dependency";
    Err(refusal(
        path,
        "reading YAML needs the cargo feature `yaml`",
        help,
    ))
}
