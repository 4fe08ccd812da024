//! A rule file or a list item, parsed.

use std::ops::Range;
use std::sync::Arc;

use warren_rules_text::Document;
use warren_rules_text::markdown::Outline;

use super::{FrontMatter, RuleText};
use crate::config::{Item, Name};
use crate::diagnostic::{Lint, Place};
use crate::discover::Reason;

/// One file or list item: the fragment that blocks are made of.
#[derive(Debug)]
pub struct Rule {
    /// The whole file with its line ends normalized, or the item's text.
    pub document: Arc<Document>,
    /// Why it reaches no block, if it reaches none.
    pub left_out: Option<Reason>,
    /// For an override that has `{{ super() }}`, the index of the rule that it replaces.
    pub replaced: Option<usize>,
    pub(crate) kept: RuleText,
    pub(crate) front_matter: FrontMatter,
    /// False for `.txt`, `.xml` and `.prompt` files, which have no headings or fences.
    pub(crate) is_markdown: bool,
    /// `None` if its Markdown was not read.
    pub(crate) outline: Option<Outline>,
    /// What its `warren-allow` names.
    pub(crate) allowed: Vec<Name>,
    /// For a list item, where it is in the config.
    pub(crate) item: Option<Item>,
}

impl Rule {
    pub(super) fn without_text(document: Document) -> Self {
        Self {
            document: Arc::new(document),
            left_out: None,
            replaced: None,
            kept: RuleText::default(),
            front_matter: FrontMatter::default(),
            is_markdown: true,
            outline: None,
            allowed: Vec::new(),
            item: None,
        }
    }

    pub(super) fn of_document(document: Document) -> Self {
        let whole = 0..document.text.len();
        Self {
            kept: RuleText::of_lines(&document, vec![whole]),
            outline: Some(Outline::read(&document, 0)),
            ..Self::without_text(document)
        }
    }

    /// `text` as a rule in no file, with nothing taken for front matter.
    pub(crate) fn of_text(text: &str) -> Self {
        Self::of_document(Document::normalized("", text))
    }

    /// Makes it as if its text had never been read, unless it is switched off anyway.
    pub(crate) fn leave_out(&mut self, reason: Reason) {
        if self.left_out != Some(Reason::Disabled) {
            (self.left_out, self.kept, self.outline) = (Some(reason), RuleText::default(), None);
        }
    }

    /// What reaches a block or, if it is a template, what that is read from.
    pub fn text(&self) -> &str {
        &self.kept.text
    }

    /// The lines between the dashes of its front matter, counted from 0, if it has any.
    pub fn front_matter_lines(&self) -> Option<Range<usize>> {
        let (inner, line) = (&self.front_matter.inner, |offset| {
            self.document.line(offset) - 1
        });
        (self.front_matter.body > 0).then(|| line(inner.start)..line(inner.end))
    }

    /// Whether its front matter allows `lint`.
    pub fn allows(&self, lint: &Lint) -> bool {
        lint.is_adjustable() && self.allowed.iter().any(|name| name.text == lint.name)
    }

    /// The place of `span` of the document in the user's file. A config's line is never quoted.
    pub(crate) fn place(&self, span: Range<usize>) -> Place {
        let document = self.document.clone();
        let Some(item) = &self.item else {
            return Place::Span { document, span };
        };
        // All the lines of a quoted YAML string stand where it starts.
        let lines_down = usize::from(item.keeps_lines) * (document.line(span.start) - 1);
        Place::Position {
            path: document.path.clone(),
            line: item.line + lines_down,
            column: item.column,
        }
    }

    /// The place of `span` of the [`text`](Self::text).
    pub fn place_of_text(&self, span: Range<usize>) -> Place {
        self.place(self.kept.in_document(span))
    }

    /// The offsets in the [`text`](Self::text) at which lines of the file are left out.
    #[cfg(feature = "overlay")]
    pub fn gaps(&self) -> Vec<usize> {
        self.kept.gaps()
    }

    /// The number, in the user's file, of each line of the [`text`](Self::text).
    pub fn file_lines(&self) -> impl Iterator<Item = usize> {
        let later = self.text().match_indices('\n').map(|(end, _)| end + 1);
        let position = |start: usize| self.place_of_text(start..start).position();
        [0].into_iter()
            .chain(later)
            .filter_map(position)
            .map(|(line, _)| line)
    }
}
