//! Hints on writing rules that models follow.

mod dates;
mod prose;
mod repeats;
mod shape;
mod vague;

use std::ops::Range;

use regex::Regex;
use warren_rules_compiler::lints::Lint;
use warren_rules_compiler::{Bundle, Diagnostic, Rule};

use crate::rule_text;
use prose::Prose;

/// One rule file or list item, read.
struct File<'a> {
    rule: &'a Rule,
    text: String,
    prose: Prose,
}

impl File<'_> {
    fn allows(&self, lint: &'static Lint) -> bool {
        self.rule.allowed.contains(&lint)
    }

    /// `None` if the file allows `lint`.
    fn hint(
        &self,
        lint: &'static Lint,
        span: &Range<usize>,
        message: impl Into<String>,
    ) -> Option<Diagnostic> {
        let place = || rule_text::place(self.rule, span.clone());
        (!self.allows(lint)).then(|| lint.at(place(), message.into()))
    }
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("our patterns are valid")
}

pub(super) fn find(bundle: &Bundle) -> Vec<Diagnostic> {
    let read = |rule| {
        let text = rule_text::kept(rule);
        let prose = Prose::read(&text);
        File { rule, text, prose }
    };
    let files: Vec<File> = bundle.rules.iter().map(read).collect();
    let mut hints = Vec::new();
    for file in &files {
        // A YAML directive is itself one numbered item.
        if bundle.list_tag.is_none() {
            hints.extend(shape::ungrouped(file));
            hints.extend(shape::unnumbered(file));
        }
        hints.extend(vague::find(file));
        hints.extend(dates::find(file));
    }
    hints.extend(repeats::find(bundle, &files));
    hints
}
