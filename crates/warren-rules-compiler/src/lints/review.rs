//! What the lints that only `warren-rules check` runs look at.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::ops::Range;
use std::sync::OnceLock;

use rayon::prelude::*;
use regex::Regex;
use warren_rules_text::Document;
use warren_rules_text::markdown::{Outline, Prose, Statement};

use super::possible_text::PossibleText;
use super::{Check, Class, FAMILIES};
use crate::config::levels::Levels;
use crate::diagnostic::{Diagnostic, Lint, Place};
use crate::discover::Part;
use crate::select::Bundle;

/// Runs those that `levels` do not allow, and advice only if it is asked for.
pub(crate) fn check(bundle: &Bundle, levels: &Levels, with_advice: bool) -> Vec<Diagnostic> {
    let (versions, mut found) = (PossibleText::all(bundle), Vec::new());
    let review = Review {
        bundle,
        versions: &versions,
        files: OnceCell::new(),
    };
    let is_on = |lint: &&'static Lint| {
        (with_advice || lint.class != Class::Advice) && levels.of(lint).is_some()
    };
    let families = FAMILIES.iter().filter(|it| it.lints.iter().any(is_on));
    for check in families.flat_map(|family| family.checks) {
        if let Check::Review(check) = check {
            check(&review, &mut found);
        }
    }
    if versions.iter().any(|it| it.draft.is_some()) {
        // Several outcomes hold the same line.
        let key = |place: &Place| (place.path().to_owned(), place.order().2);
        let mut told = HashSet::new();
        found.retain(|it| {
            told.insert((
                it.lint.name,
                key(&it.place),
                it.related.as_ref().map(|it| key(&it.0)),
            ))
        });
    }
    found
}

pub(super) struct Review<'a> {
    pub(super) bundle: &'a Bundle,
    /// In the order of their rules.
    pub(super) versions: &'a [PossibleText<'a>],
    files: OnceCell<Vec<File<'a>>>,
}

impl<'a> Review<'a> {
    /// One for each of the versions.
    pub(super) fn files(&self) -> &[File<'a>] {
        self.files
            .get_or_init(|| self.versions.par_iter().map(File::read).collect())
    }

    /// The indices of the versions of `part`.
    pub(super) fn versions_of(&self, part: &Part) -> Range<usize> {
        let before = |rule: usize| self.versions.partition_point(|it| it.rule < rule);
        before(part.rule)..before(part.rule + 1)
    }

    /// The fewest of those that hold all of it.
    pub(super) fn novel_versions(&self, part: &Part) -> impl Iterator<Item = usize> + use<'a> {
        let versions = self.versions;
        self.versions_of(part)
            .filter(move |it| versions[*it].is_novel)
    }
}

/// One version's text, with its statements and headings in lower case.
pub(super) struct File<'a> {
    pub(super) version: &'a PossibleText<'a>,
    pub(super) prose: Prose,
    outline: OnceLock<Outline>,
}

impl<'a> File<'a> {
    fn read(version: &'a PossibleText<'a>) -> Self {
        let mut prose = Prose::read(version.text());
        let titles = prose.sections.iter_mut().map(|it| &mut it.title);
        for text in titles.chain(prose.statements.iter_mut().map(|it| &mut it.text)) {
            *text = text.to_lowercase().replace('’', "'");
        }
        Self {
            version,
            prose,
            outline: OnceLock::new(),
        }
    }

    pub(super) fn text(&self) -> &str {
        self.version.text()
    }

    pub(super) fn is_code(&self, offset: usize) -> bool {
        let read = || Outline::read(&Document::new("", format!("{}\n", self.text())), 0);
        self.outline.get_or_init(read).is_code(offset)
    }

    /// `None` if the file allows `lint`.
    pub(super) fn hint(
        &self,
        lint: &'static Lint,
        span: &Range<usize>,
        message: impl Into<String>,
    ) -> Option<Diagnostic> {
        let is_allowed = self.version.allows(lint, span);
        (!is_allowed).then(|| lint.at(self.version.place(span), message.into()))
    }
}

pub(super) fn words_of(statement: &Statement) -> impl Iterator<Item = &str> {
    let pieces = statement
        .text
        .split(|c: char| !c.is_alphanumeric() && c != '\'');
    pieces.filter(|word| !word.is_empty())
}

pub(super) fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("our patterns are valid")
}
