//! `warren-rules check`

mod formats;

use std::path::Path;
use std::time::Duration;

use unicode_normalization::UnicodeNormalization;
use warren_rules_compiler::{Bundle, Compilation, Diagnostic, Disk, Request, lookalikes, variants};

use crate::arguments::{Check, CheckFormat};
use crate::git::{Repository, Revision};
use crate::judge::Judge;
use crate::phrases::counted;
use crate::report::{Failure, Report, Status};
use crate::{overrides, review, root, search};

/// What was found in all the roots.
#[derive(Default)]
struct Findings {
    problems: Vec<Diagnostic>,
    /// For each root, what it holds and its name.
    checked: Vec<String>,
}

pub(crate) fn run(arguments: &Check) -> Result<Report, Failure> {
    let mut findings = Findings::default();
    let patience = Duration::from_secs(arguments.judge_timeout);
    let mut judge = arguments
        .judge
        .as_deref()
        .map(|it| Judge::new(it, patience));
    let mut requests = arguments.roots.requests(&arguments.plain.roots, || {
        if arguments.staged {
            staged_roots()
        } else {
            search::on_disk()
        }
    })?;
    for request in &mut requests {
        request.strict = arguments.strict;
    }
    for request in &requests {
        let mut compilation = match &arguments.overrides {
            Some(folder) => overrides::lay(folder, &requests)?.compilation,
            None if arguments.staged => compile_staged(request)?,
            None => root::compile(&Disk, request),
        };
        let is_on_disk = !arguments.staged && arguments.overrides.is_none();
        let base = is_on_disk.then_some(request.base.as_path());
        review::add_findings(&mut compilation, base, arguments.advice);
        if let Some(judge) = &mut judge {
            judge.review(&mut compilation);
        }
        findings.add(root::path(&request.root), compilation, arguments);
    }
    let output = match arguments.format {
        CheckFormat::Text => formats::text(&findings, arguments.all),
        CheckFormat::Json => formats::json(&findings.problems),
        CheckFormat::Github => formats::github(&findings.problems),
    };
    let mut report = Report::of(output);
    if findings.problems.iter().any(Diagnostic::is_error) {
        report.status = Status::Problems;
    }
    Ok(report)
}

fn normalize(name: &str) -> String {
    name.nfc().collect()
}

fn staged_roots() -> Result<Vec<String>, Failure> {
    let repository = Repository::holding(Path::new("."))?;
    search::in_tree(&repository, &repository.staged_tree()?)
}

fn compile_staged(request: &Request) -> Result<Compilation, Failure> {
    let path = root::path(&request.root);
    let repository = Repository::holding(Path::new(path))?;
    let mut staged = Revision::new(&repository.top, Some(repository.staged_tree()?))?;
    staged.adopt_ignored_config(&request.root, &repository)?;
    if Path::new(path).exists() && !staged.has(path) {
        let message = format!("nothing of `{path}` is staged or committed: `git add` it first");
        return Err(Failure::Problem(message));
    }
    let compilation = root::compile(&staged, request);
    staged.finish()?;
    Ok(compilation)
}

fn contents(bundle: &Bundle) -> String {
    if bundle.separate_prompts {
        return counted(bundle.modes.len(), "prompt");
    }
    let sent = bundle.rules.iter().filter(|rule| rule.left_out.is_none());
    let rules = counted(sent.count(), "rule");
    format!("{rules} and {}", counted(bundle.modes.len(), "mode"))
}

impl Findings {
    fn add(&mut self, root: &str, mut compilation: Compilation, arguments: &Check) {
        self.checked.push(match &compilation.bundle {
            Some(bundle) => format!("{} in {root}", contents(bundle)),
            None => root.to_owned(),
        });
        if let Some(bundle) = &compilation.bundle {
            let mut clashes = lookalikes(bundle, normalize);
            if arguments.as_enum {
                clashes.append(&mut variants(bundle, normalize).1);
            }
            compilation.add(clashes);
        }
        self.problems.append(&mut compilation.diagnostics);
    }
}
