//! `warren-rules lints`

mod explanation;

use warren_rules_compiler::lints::{self, Lint};
use warren_rules_compiler::nearest;
use warren_rules_overrides::Overlaid;

use crate::judge::FAILED;
use crate::report::{Failure, Report};
use crate::review;
use crate::table::table;
use explanation::{explanation, level};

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
    if let Some(lint) = Overlaid::LINTS.iter().find(|lint| lint.name == name) {
        let (finds, why) = (lint.finds, lint.why);
        return Ok(Report::of(format!("{finds} It matters since {why}.\n")));
    }
    let all = all();
    let lint = all.iter().find(|lint| lint.name == name).ok_or_else(|| {
        let advice = match nearest(name, all.iter().map(|lint| lint.name)) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => "`warren-rules lints` lists them".to_owned(),
        };
        Failure::Usage(format!("there is no lint `{name}`; {advice}"))
    })?;
    Ok(Report::of(explanation(lint)))
}

/// The most serious first.
fn all() -> Vec<&'static Lint> {
    let mut all = lints::all();
    all.extend(review::lints());
    all
}

fn list() -> String {
    let row = |lint: &&Lint| [lint.name, level(lint.class)].map(str::to_owned);
    let rows = Vec::from_iter(all().iter().map(row));
    table(["Lint", "Level"], 0..0, &rows) + "\n`warren-rules lints NAME` explains one.\n"
}
