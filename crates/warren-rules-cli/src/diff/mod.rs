//! `warren-rules diff`

// A module imports only from those above it, and a test holds it to that.
mod listing;

mod hunks;

mod declarations;
mod macros;

mod version;

mod changes;

mod formats;
mod unseen;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use warren_rules_compiler::{Bundle, Compilation, Disk, Request, Root, Tree};

use crate::arguments::{Diff, DiffFormat};
use crate::git::{Repository, Revision};
use crate::phrases::counted;
use crate::report::{Failure, Report, Status};
use crate::{overrides, root, search};
use changes::Changes;
use formats::Comparison;

/// How many modes a table or a list names, without `--all`.
const MOST_MODES: usize = 20;

pub(crate) fn run(arguments: &Diff) -> Result<Report, Failure> {
    let requests = arguments
        .roots
        .requests(&[], || roots_of_both_sides(arguments))?;
    let mut report = Report::default();
    let mut merged = None;
    if let Some(folder) = &arguments.overrides {
        let overlaid = overrides::lay(folder, &requests)?;
        overrides::warn_of_unused(&overlaid, &mut report);
        report.add_errors(&overlaid.compilation.diagnostics);
        merged = overlaid.merged.and_then(|it| it.compile().bundle);
        if merged.is_some() && arguments.revision.is_none() {
            let old = root::compile(&Disk, &requests[0]).bundle;
            let bundles = [old.as_ref(), merged.as_ref()];
            let comparison = Comparison {
                revision: None,
                notes: Vec::from_iter(note_on_refusals(&overlaid.refused)),
                ..comparison(arguments, bundles, &requests[0].root, &overlaid.refused)
            };
            print(arguments, &comparison, None, &mut report);
            return Ok(report);
        }
        // A refused block is the working tree's, which is on neither side.
        if report.status != Status::Fine {
            return Ok(report);
        }
    }
    for request in &requests {
        let path = root::path(&request.root);
        let is_obvious = !arguments.roots.paths.is_empty() || search::is_default(Path::new(path));
        let title = (requests.len() > 1 || !is_obvious).then_some(path);
        compare(arguments, request, merged.take(), title, &mut report)?;
    }
    Ok(report)
}

/// A root that the change removes counts as much as one that it adds.
fn roots_of_both_sides(arguments: &Diff) -> Result<Vec<String>, Failure> {
    let mut roots = search::on_disk()?;
    // Overrides lie over a root of the working tree.
    if arguments.overrides.is_none()
        && let Some(repository) = search::repository()
        && let Some(tree) = repository.tree(revision_of(arguments))?
    {
        roots.extend(search::in_tree(&repository, &tree)?);
    }
    Ok(roots)
}

/// Compares the revision with the working tree, or with `merged` if overrides lie over that.
fn compare(
    arguments: &Diff,
    request: &Request,
    merged: Option<Bundle>,
    title: Option<&str>,
    report: &mut Report,
) -> Result<(), Failure> {
    let repository = Repository::holding(Path::new(root::path(&request.root)))?;
    let tree = repository.tree(revision_of(arguments))?;
    let mut revision = Revision::new(&repository.top, tree.clone())?;
    let is_there = |root: &Root| Disk.node(Path::new(root::path(root))).is_ok();

    let mut notes = Vec::new();
    if fs::canonicalize(root::path(&request.root)).is_ok_and(|it| !it.starts_with(&repository.top))
    {
        notes.push("The root is outside the repository, so its files have no history.".to_owned());
    }
    if revision.adopt_ignored_config(&request.root, &repository)? {
        notes.push("Git ignores the config, so both sides use it as it is now.".to_owned());
    }
    let mut earlier = request.clone();
    if let Root::Config { settings, .. } = &mut earlier.root {
        settings.take_if(|settings| !revision.has(settings));
    }
    let old = root::compile(&revision, &earlier);
    let new = root::compile(&Disk, request);
    let existed = revision.has(root::path(&earlier.root));
    revision.finish()?;
    let is_gone = existed && !is_there(&request.root);
    if is_gone {
        notes.push("The root is gone from the working tree.".to_owned());
    } else {
        report.add_errors(&new.diagnostics);
        // Whoever reads a pull request's summary does not see standard error.
        let is_summary = matches!(arguments.format, DiffFormat::Markdown);
        if is_summary && new.has_errors() {
            notes.push(format!(
                "The root does not compile ({}).",
                failed_lints(&new)
            ));
        }
        if new.bundle.is_none() {
            if is_summary {
                report.add_section(None, &formats::markdown_of_notes(title, &notes));
            }
            return Ok(());
        }
    }
    if existed {
        notes.extend(note_on_errors(&old));
    } else {
        notes.push("The root does not exist at the revision.".to_owned());
    }

    let bundles = [old.bundle.as_ref(), merged.as_ref().or(new.bundle.as_ref())];
    let comparison = comparison(arguments, bundles, &request.root, &BTreeSet::new());
    let unseen = match (&tree, bundles) {
        (Some(tree), [Some(old), Some(new)]) => unseen::files(
            &repository,
            tree,
            &request.root,
            [old, new],
            &comparison.changes,
        )?,
        _ => Vec::new(),
    };
    let comparison = Comparison {
        notes,
        unseen,
        ..comparison
    };
    print(arguments, &comparison, title, report);
    Ok(())
}

fn revision_of(arguments: &Diff) -> &str {
    arguments.revision.as_deref().unwrap_or("HEAD")
}

fn comparison<'a>(
    arguments: &'a Diff,
    bundles: [Option<&'a Bundle>; 2],
    root: &'a Root,
    kept: &BTreeSet<Option<String>>,
) -> Comparison<'a> {
    Comparison {
        revision: Some(revision_of(arguments)),
        overrides: arguments.overrides.as_deref(),
        most_modes: if arguments.all {
            usize::MAX
        } else {
            MOST_MODES
        },
        notes: Vec::new(),
        changes: Changes::between(bundles, root, kept),
        declarations: declarations::changes(bundles),
        unseen: Vec::new(),
    }
}

fn print(arguments: &Diff, comparison: &Comparison, title: Option<&str>, report: &mut Report) {
    match arguments.format {
        DiffFormat::Text => report.add_section(title, &comparison.text()),
        DiffFormat::Markdown => report.add_section(None, &comparison.markdown(title)),
    }
}

fn note_on_refusals(refused: &BTreeSet<Option<String>>) -> Option<String> {
    let blocks = counted(refused.len(), "block");
    (!refused.is_empty()).then(|| format!("Errors keep {blocks} as compiled."))
}

fn failed_lints(compilation: &Compilation) -> String {
    let errors = compilation
        .diagnostics
        .iter()
        .filter(|problem| problem.is_error());
    let names = BTreeSet::from_iter(errors.map(|error| error.lint.name));
    Vec::from_iter(names).join(", ")
}

fn note_on_errors(old: &Compilation) -> Option<String> {
    let lints = failed_lints(old);
    let outcome = match old.bundle {
        Some(_) => "what could be read of it is compared",
        None => "it counts as empty",
    };
    old.has_errors()
        .then(|| format!("The root does not compile at the revision ({lints}); {outcome}."))
}
