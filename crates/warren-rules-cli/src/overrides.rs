//! `--overrides`: a root as a program has it after `Overrides::refresh`.

use std::path::Path;

use warren_rules_compiler::{Disk, Request, Root, Style, discover};
use warren_rules_overrides::Overlaid;

use crate::keys::{self, Noting};
use crate::report::{Failure, Report};

/// Lays `folder` over the only one of `requests`.
pub(crate) fn lay(folder: &str, requests: &[Request]) -> Result<Overlaid, Failure> {
    if let [request] = requests
        && let Root::Folder(name) = &request.root
    {
        let plan = discover(&Noting(&Disk), request);
        let overlaid = Overlaid::new(&plan, name, request.strict, Path::new(folder));
        if let Some(bundle) = &overlaid.compilation.bundle {
            for rule in &bundle.rules {
                keys::note(&rule.document.text);
            }
        }
        return Ok(overlaid);
    }
    let message = "`--overrides` is for one root, which is a folder: name it with `--root`";
    Err(Failure::Usage(message.into()))
}

/// Tells of each file that has no effect, which the output alone would leave a riddle.
pub(crate) fn warn_of_unused(overlaid: &Overlaid, report: &mut Report) {
    for problem in &overlaid.compilation.diagnostics {
        if Overlaid::is_unused(problem) {
            report.errors += &problem.render(Style::Colored);
            report.errors += "\n\n";
        }
    }
}
