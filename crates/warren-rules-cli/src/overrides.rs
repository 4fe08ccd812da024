//! `--overrides`: a root as a program has it after `Overrides::refresh`.

use std::path::Path;

use warren_rules_compiler::{Disk, Request, Root, Style, discover};
use warren_rules_overrides::Overlaid;

use crate::report::{Failure, Report};

/// Lays `folder` over the only one of `requests`.
pub(crate) fn lay(folder: &str, requests: &[Request]) -> Result<Overlaid, Failure> {
    if let [request] = requests
        && let Root::Folder(name) = &request.root
    {
        let plan = discover(&Disk, request);
        return Ok(Overlaid::new(
            &plan,
            name,
            request.strict,
            Path::new(folder),
        ));
    }
    let message = "`--overrides` is for one root, which is a folder";
    Err(Failure::Usage(message.into()))
}

/// Tells of each file that has no effect, which the output alone would leave a riddle.
pub(crate) fn warn_of_unused(overlaid: &Overlaid, report: &mut Report) {
    let problems = overlaid.compilation.diagnostics.iter();
    for problem in problems.filter(|it| Overlaid::is_unused(it)) {
        report.errors += &(problem.render(Style::Colored) + "\n\n");
    }
}
