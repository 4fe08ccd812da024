//! What the lints that only `warren-rules check` runs look at.

use std::cell::OnceCell;
use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;

use rayon::prelude::*;
use regex::Regex;
use warren_rules_compiler::lints::Lint;
use warren_rules_compiler::{Bundle, Diagnostic, Part};
use warren_rules_text::Document;
use warren_rules_text::markdown::{Outline, Prose, Statement};

use super::possible_text::PossibleText;

pub(super) struct Review<'a> {
    pub(super) bundle: &'a Bundle,
    /// The folder that the rules' paths start from, if they were read from the disk.
    pub(super) base: Option<&'a Path>,
    /// In the order of their rules.
    pub(super) versions: &'a [PossibleText<'a>],
    files: OnceCell<Vec<ReviewedText<'a>>>,
}

impl<'a> Review<'a> {
    pub(super) fn new(
        bundle: &'a Bundle,
        base: Option<&'a Path>,
        versions: &'a [PossibleText<'a>],
    ) -> Self {
        Self {
            bundle,
            base,
            versions,
            files: OnceCell::new(),
        }
    }

    /// One for each of the versions.
    pub(super) fn files(&self) -> &[ReviewedText<'a>] {
        self.files
            .get_or_init(|| self.versions.par_iter().map(ReviewedText::read).collect())
    }

    /// The indices of the versions of `part`.
    pub(super) fn versions_of(&self, part: &Part) -> Range<usize> {
        let before = |rule: usize| self.versions.partition_point(|version| version.rule < rule);
        before(part.rule)..before(part.rule + 1)
    }

    /// The fewest of those that hold all of it.
    pub(super) fn novel_versions(&self, part: &Part) -> impl Iterator<Item = usize> + use<'a> {
        let versions = self.versions;
        self.versions_of(part)
            .filter(move |index| versions[*index].is_novel)
    }
}

/// One version's text, with its statements and headings in lower case.
pub(super) struct ReviewedText<'a> {
    pub(super) version: &'a PossibleText<'a>,
    pub(super) prose: Prose,
    outline: OnceLock<Outline>,
}

impl<'a> ReviewedText<'a> {
    fn read(version: &'a PossibleText<'a>) -> Self {
        let mut prose = Prose::read(version.text());
        let titles = prose.sections.iter_mut().map(|section| &mut section.title);
        for text in titles.chain(
            prose
                .statements
                .iter_mut()
                .map(|statement| &mut statement.text),
        ) {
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
