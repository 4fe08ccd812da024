//! `warren-rules check`

mod advice;
mod conflict;
mod formats;

use warren_rules_compiler::{Diagnostic, Request, variants};

use crate::arguments::{Check, CheckFormat};
use crate::report::{Failure, Report, Status};
use crate::root;

/// What was found in all the roots.
#[derive(Default)]
struct Findings {
    problems: Vec<Diagnostic>,
    rules: usize,
    modes: usize,
}

pub(crate) fn run(arguments: &Check) -> Result<Report, Failure> {
    let mut findings = Findings::default();
    for request in root::requests(&arguments.roots, &arguments.config)? {
        let strict = arguments.strict;
        findings.add(&Request { strict, ..request }, arguments);
    }
    let output = match arguments.format {
        CheckFormat::Text => formats::text(&findings),
        CheckFormat::Json => formats::json(&findings.problems),
        CheckFormat::Github => formats::github(&findings.problems),
    };
    let mut report = Report::of(output);
    if findings.problems.iter().any(Diagnostic::is_error) {
        report.status = Status::Problems;
    }
    Ok(report)
}

impl Findings {
    fn add(&mut self, request: &Request, arguments: &Check) {
        let compilation = root::compile(request);
        let (mut problems, levels) = (compilation.diagnostics, &compilation.levels);
        if let Some(bundle) = &compilation.bundle {
            let mut reviewed = conflict::find(bundle, levels);
            if arguments.advice {
                reviewed.extend(advice::find(bundle));
            }
            if arguments.as_enum {
                reviewed.extend(variants(bundle).1);
            }
            levels.apply(&mut reviewed);
            problems.append(&mut reviewed);
            problems.sort_by(|a, b| a.place.order().cmp(&b.place.order()));
            self.rules += bundle.rules.iter().filter(|it| !it.kept.is_empty()).count();
            self.modes += bundle.modes.len();
        }
        self.problems.append(&mut problems);
    }
}
