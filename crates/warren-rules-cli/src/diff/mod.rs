//! `warren-rules diff`

mod changes;
mod formats;
mod git;
mod history;
mod hunks;
mod snapshot;

use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, io};

use warren_rules_compiler::{Compilation, Request, Root};

use crate::arguments::{Diff, DiffFormat};
use crate::report::{Failure, Report};
use crate::root;
use changes::Changes;
use git::Repository;
use history::History;
use snapshot::Snapshot;

pub(crate) fn run(arguments: &Diff) -> Result<Report, Failure> {
    let mut request = arguments.root.request()?;
    let repository = Repository::holding(Path::new(root::path(&request.root)))?;
    let tree = repository.tree(&arguments.revision)?;
    let mut snapshot = Snapshot::new(History::new(&repository.top, tree))?;
    if arguments.root.path.is_none() && !exists(&request) {
        let deleted = |folder: &String| snapshot.take(folder).is_ok_and(|it| it.is_dir());
        request.root = root::default_folders()
            .find(deleted)
            .map_or(request.root, Root::Folder);
    }

    let mut notes = Vec::new();
    if fs::canonicalize(root::path(&request.root)).is_ok_and(|it| !it.starts_with(&repository.top))
    {
        notes.push("The root is outside the repository, so its files have no history.".to_owned());
    }
    let earlier = Request {
        root: at_revision(&request.root, &repository, &mut snapshot, &mut notes)?,
        ..request.clone()
    };
    let (old, new) = (root::compile(&earlier), root::compile(&request));
    let is_gone = exists(&earlier) && !exists(&request);
    let mut report = if is_gone {
        Report::default()
    } else {
        Report::on(&new)
    };
    if is_gone {
        notes.push("The root is gone from the working tree.".to_owned());
    } else if new.bundle.is_none() {
        return Ok(report);
    }
    if exists(&earlier) {
        notes.extend(note_on_errors(&old));
    } else {
        notes.push("The root does not exist at the revision.".to_owned());
    }

    let changes = Changes::between(old.bundle.as_ref(), new.bundle.as_ref());
    report.output = match arguments.format {
        DiffFormat::Text => formats::text(&changes, &arguments.revision, &notes),
        DiffFormat::Markdown => formats::markdown(&changes, &arguments.revision, &notes),
    };
    Ok(report)
}

fn exists(request: &Request) -> bool {
    Path::new(root::path(&request.root))
        .symlink_metadata()
        .is_ok()
}

/// `root`, with each of its paths in the snapshot.
fn at_revision(
    root: &Root,
    repository: &Repository,
    snapshot: &mut Snapshot,
    notes: &mut Vec<String>,
) -> io::Result<Root> {
    let mut take = |path: &str| {
        snapshot
            .take(path)
            .map(|it| it.to_string_lossy().into_owned())
    };
    let Root::Config {
        path,
        dir,
        settings,
    } = root
    else {
        return take(root::path(root)).map(Root::Folder);
    };
    let mut config = take(path)?;
    // A config with secrets is often kept out of git, while the directives that it names are in.
    if !Path::new(&config).exists() && repository.ignores(Path::new(path)) {
        notes.push("Git ignores the config, so both sides use it as it is now.".to_owned());
        config.clone_from(path);
    }
    let beside = Path::new(path).with_file_name("directives");
    let beside = root::ends_in(path, "toml").then(|| beside.to_string_lossy().into_owned());
    let settings = settings.as_deref().map(&mut take).transpose()?;
    Ok(Root::Config {
        path: config,
        dir: dir.clone().or(beside).as_deref().map(take).transpose()?,
        settings: settings.filter(|settings| Path::new(settings).exists()),
    })
}

fn note_on_errors(old: &Compilation) -> Option<String> {
    let errors = old.diagnostics.iter().filter(|it| it.is_error());
    let lints = Vec::from_iter(BTreeSet::from_iter(errors.map(|it| it.lint.name))).join(", ");
    let outcome = match old.bundle {
        Some(_) => "what could be read of it is compared",
        None => "it counts as empty",
    };
    old.has_errors()
        .then(|| format!("The root does not compile at the revision ({lints}); {outcome}."))
}
