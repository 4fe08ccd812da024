//! From the paths on a command line to the compiler's requests.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use warren_rules_compiler::{
    Bundle, Compilation, Diagnostic, Disk, Part, Place, Request, Root, RootKind, Selection, Tree,
    discover, nearest,
};

use crate::arguments::{ConfigOptions, OneBlock, Roots};
use crate::keys::Noting;
use crate::report::Failure;
use crate::search::{self, SETTINGS, USUAL_FOLDERS};

pub(crate) const GLOBAL_FOLDER: &str = "__global__";

/// A request for each of `paths`, or for the nearest default folder if there is none.
fn requests(paths: &[String], config: &ConfigOptions) -> Result<Vec<Request>, Failure> {
    let mut seen = HashSet::new();
    let distinct = paths
        .iter()
        .filter(|path| seen.insert(fs::canonicalize(path).unwrap_or(path.into())));
    let mut roots = Vec::from_iter(distinct.map(|path| classify(path, config)));
    if roots.is_empty() {
        let nearest = search::nearest_default();
        roots.push(Root::Folder(nearest.unwrap_or(USUAL_FOLDERS[0].into())));
    }
    let has_config = roots.iter().any(|it| matches!(it, Root::Config { .. }));
    if !has_config && (config.dir.is_some() || config.settings.is_some()) {
        let message = "`--dir` and `--settings` are for a directives config, and no root is one";
        return Err(Failure::Usage(message.into()));
    }
    let request = |root| Request {
        base: ".".into(),
        root,
        strict: false,
    };
    Ok(roots.into_iter().map(request).collect())
}

impl Roots {
    /// For those that are given as `plain` arguments and then these, or else for what `search` finds.
    pub(crate) fn requests(
        &self,
        plain: &[String],
        search: impl FnOnce() -> Result<Vec<String>, Failure>,
    ) -> Result<Vec<Request>, Failure> {
        let mut paths = [plain, &self.paths].concat();
        if paths.is_empty() {
            paths = search()?;
        }
        requests(&paths, &self.config)
    }
}

impl OneBlock {
    /// For the root that is named, or else for the one that has the block.
    pub(crate) fn request(&self) -> Result<Request, Failure> {
        let set_mode = self.set.iter().rfind(|(name, _)| name == "mode");
        let mode = self.mode.as_ref().or(set_mode.map(|(_, value)| value));
        let mode = mode.filter(|mode| *mode != GLOBAL_FOLDER);
        let mut paths = Vec::from_iter(self.root.clone());
        if paths.is_empty() && (mode.is_some() || search::nearest_default().is_none()) {
            paths = search::on_disk()?;
        }
        let mut candidates = requests(&paths, &self.config)?;
        if candidates.len() == 1 {
            return Ok(candidates.remove(0));
        }
        let Some(mode) = mode else {
            let roots = listed(&candidates);
            let message = format!("name a mode, or one of these with `--root`: {roots}");
            return Err(Failure::Usage(message));
        };
        with_mode(mode, &candidates)
    }
}

/// The only one of `candidates` that has `mode`.
fn with_mode(mode: &str, candidates: &[Request]) -> Result<Request, Failure> {
    let mut holders = Vec::new();
    let mut unreadable = None;
    let mut names = Vec::new();
    for request in candidates {
        let compilation = compile(&Disk, request);
        let modes = compilation.bundle.iter().flat_map(|bundle| &bundle.modes);
        if modes.clone().any(|selection| selection.name() == mode) {
            holders.push(request.clone());
        }
        names.extend(modes.map(|selection| selection.name().to_owned()));
        let is_in_settings =
            |problem: &Diagnostic| problem.is_error() && problem.place.path().ends_with(SETTINGS);
        if compilation.bundle.is_none() || compilation.diagnostics.iter().any(is_in_settings) {
            unreadable.get_or_insert(request);
        }
    }
    match (&holders[..], unreadable) {
        // The mode may be in a root whose modes are not known, and its errors then say why.
        ([request], _) | ([], Some(request)) => Ok(request.clone()),
        ([], None) => {
            let mut message = format!("there is no mode `{mode}` in {}", listed(candidates));
            if let Some(name) = nearest(mode, names.iter().map(String::as_str)) {
                message += &format!("; did you mean `{name}`?");
            }
            Err(Failure::Problem(message))
        }
        _ => Err(Failure::Usage(format!(
            "several roots have the mode `{mode}`, so name one with `--root`: {}",
            listed(&holders)
        ))),
    }
}

fn listed(requests: &[Request]) -> String {
    let quoted = |request: &Request| format!("`{}`", path(&request.root));
    Vec::from_iter(requests.iter().map(quoted)).join(", ")
}

/// Compiles a root. If it fails and the path may be the cause, the first error says so.
pub(crate) fn compile(tree: &dyn Tree, request: &Request) -> Compilation {
    let mut compilation = discover(&Noting(tree), request).compile();
    if let Some(error) = compilation.diagnostics.iter_mut().find(|it| it.is_error())
        && let Some(advice) = advice_on(path(&request.root))
    {
        *error = error.clone().and_help(&advice);
    }
    compilation
}

fn advice_on(path: &str) -> Option<String> {
    if !Path::new(path).exists() {
        return (path == USUAL_FOLDERS[0])
            .then(|| "`warren-rules init` writes a starter folder".into());
    }
    let is_root =
        |folder: &&Path| search::is_default(folder) || folder.join(GLOBAL_FOLDER).is_dir();
    let named = Path::new(path).ancestors().skip(1);
    let whole = named
        .take_while(|it| it.file_name().is_some())
        .find(is_root)?;
    Some(format!(
        "this is part of `{}`: name that folder instead",
        whole.display()
    ))
}

fn classify(path: &str, config: &ConfigOptions) -> Root {
    if is_config(path) {
        Root::Config {
            path: path.to_owned(),
            dir: config.dir.clone(),
            settings: config.settings.clone(),
        }
    } else {
        Root::Folder(path.to_owned())
    }
}

pub(crate) fn is_config(path: &str) -> bool {
    let is_named_so = ["toml", "yaml", "yml"].iter().any(|it| ends_in(path, it));
    Path::new(path).is_file() || (is_named_so && !Path::new(path).is_dir())
}

pub(crate) fn ends_in(path: &str, extension: &str) -> bool {
    let found = Path::new(path).extension();
    found.is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

pub(crate) fn path(root: &Root) -> &str {
    let (Root::Folder(path) | Root::Config { path, .. }) = root;
    path
}

/// What the block of `mode` holds, or the global one.
pub(crate) fn selection<'a>(
    root: &Root,
    bundle: &'a Bundle,
    mode: Option<&str>,
) -> Result<&'a Selection, Box<Diagnostic>> {
    match mode.map(|name| bundle.mode(name, Place::Path(path(root).into()))) {
        Some(Ok(mode)) => Ok(mode),
        Some(Err(unknown)) if mode != Some(GLOBAL_FOLDER) => Err(unknown),
        _ => Ok(&bundle.global),
    }
}

/// A path as diagnostics show it, without the rules folder that it starts with.
pub(crate) fn within<'a>(root: &Root, path: &'a str) -> &'a str {
    match root {
        Root::Folder(folder) => path
            .strip_prefix(folder)
            .map_or(path, |rest| rest.trim_start_matches('/')),
        Root::Config { .. } => path,
    }
}

/// What to call a rule: its path in the rules folder, a directive's file, or `config.yaml#1`.
pub(crate) fn part_path<'a>(bundle: &'a Bundle, part: &'a Part) -> &'a str {
    match bundle.kind {
        RootKind::NamedDirectives => &bundle.rules[part.rule].document.path,
        RootKind::Folder | RootKind::DirectiveList => &part.path,
    }
}
