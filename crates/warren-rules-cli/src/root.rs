//! From the paths on a command line to the compiler's requests.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use warren_rules_compiler::{
    Bundle, Compilation, Diagnostic, Part, Place, Request, Root, RootKind, Selection, Tree,
    discover,
};

use crate::arguments::{ConfigOptions, Roots};
use crate::report::Failure;

pub(crate) const USUAL_FOLDERS: [&str; 2] = [".warren/rules", ".toolpack/rules"];
pub(crate) const GLOBAL_FOLDER: &str = "__global__";

/// A request for each of `paths`, or for the default root if there is none.
pub(crate) fn requests(paths: &[String], config: &ConfigOptions) -> Result<Vec<Request>, Failure> {
    let mut seen = HashSet::new();
    let distinct = paths
        .iter()
        .filter(|path| seen.insert(fs::canonicalize(path).unwrap_or(path.into())));
    let mut roots = Vec::from_iter(distinct.map(|path| classify(path, config)));
    if roots.is_empty() {
        let nearest = default_folders().find(|path| Path::new(path).is_dir());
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
    /// For those that are given as `plain` arguments, and then these.
    pub(crate) fn requests(&self, plain: &[String]) -> Result<Vec<Request>, Failure> {
        requests(&[plain, &self.paths].concat(), &self.config)
    }
}

/// Compiles a root. If it fails and the path may be the cause, the first error says so.
pub(crate) fn compile(tree: &dyn Tree, request: &Request) -> Compilation {
    let mut compilation = discover(tree, request).compile();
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
    let is_root = |folder: &&Path| {
        USUAL_FOLDERS.iter().any(|usual| folder.ends_with(usual))
            || folder.join(GLOBAL_FOLDER).is_dir()
    };
    let named = Path::new(path).ancestors().skip(1);
    let whole = named
        .take_while(|it| it.file_name().is_some())
        .find(is_root)?;
    Some(format!(
        "this is part of `{}`: name that folder instead",
        whole.display()
    ))
}

/// Where the default root may be, nearest first, as the user would type it from here.
pub(crate) fn default_folders() -> impl Iterator<Item = String> {
    let levels = std::env::current_dir().map_or(1, |here| here.ancestors().count());
    (0..levels).flat_map(|up| USUAL_FOLDERS.map(|folder| "../".repeat(up) + folder))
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
