//! `warren-rules lints`

use warren_rules_compiler::{lints, nearest};
use warren_rules_overrides::Overlaid;

use crate::judge::FAILED;
use crate::report::{Failure, Report};
use crate::table::table;

pub(crate) fn run(name: Option<&str>) -> Result<Report, Failure> {
    let Some(name) = name else {
        return Ok(Report::of(list()));
    };
    if name == FAILED.name {
        return Ok(Report::of(format!(
            "{} It is always an error.\n",
            FAILED.finds
        )));
    }
    if let Some(lint) = Overlaid::LINTS.iter().find(|it| it.name == name) {
        let (finds, why) = (lint.finds, lint.why);
        return Ok(Report::of(format!("{finds} It matters since {why}.\n")));
    }
    let lint = lints::named(name).ok_or_else(|| {
        let advice = match nearest(name, lints::all().iter().map(|lint| lint.name)) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => "`warren-rules lints` lists them".to_owned(),
        };
        Failure::Usage(format!("there is no lint `{name}`; {advice}"))
    })?;
    Ok(Report::of(lint.explanation()))
}

fn list() -> String {
    let row = |lint: &&lints::Lint| [lint.name, lint.class.description()].map(str::to_owned);
    let rows = Vec::from_iter(lints::all().iter().map(row));
    table(["Lint", "Level"], 0..0, &rows) + "\n`warren-rules lints NAME` explains one.\n"
}
