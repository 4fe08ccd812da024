//! What the lints on one file's Markdown look at.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use warren_rules_text::Document;
use warren_rules_text::markdown::{Heading, Outline};

use crate::config::RootKind;
use crate::config::settings::Settings;
use crate::diagnostic::{Diagnostic, Lint, Place};
use crate::parse::Rule;
use crate::parse::front_matter::FrontMatter;
use crate::select::Bundle;
use crate::syntax::tags::TagKind;

/// Offsets are into `text`, which is the document's.
pub(super) struct Markdown<'a> {
    pub(super) rule: &'a Rule,
    /// The index of the rule, or of the one whose outcome this is. `None` for a constant.
    pub(super) index: Option<usize>,
    pub(super) bundle: &'a Bundle,
    pub(super) document: &'a Document,
    pub(super) text: &'a str,
    pub(super) outline: &'a Outline,
    pub(super) front_matter: &'a FrontMatter,
    /// The wrapper's tag; empty for none.
    pub(super) tag: &'a str,
    /// The heading that opens the file, if it is of level 1.
    pub(super) title: Option<&'a Heading>,
    pub(super) titles_stay: bool,
    pub(super) settings: &'a Settings,
    template_comments: OnceCell<Vec<Range<usize>>>,
}

impl<'a> Markdown<'a> {
    /// `None` for a file whose Markdown was not read.
    pub(super) fn of(
        rule: &'a Rule,
        index: Option<usize>,
        bundle: &'a Bundle,
        settings: &'a Settings,
    ) -> Option<Self> {
        Some(Self {
            rule,
            index,
            bundle,
            document: &rule.document,
            text: &rule.document.text,
            outline: rule.outline.as_ref()?,
            front_matter: &rule.front_matter,
            tag: &bundle.frame.tag,
            title: rule.outline.as_ref()?.title(),
            titles_stay: settings.keep_titles || bundle.kind == RootKind::NamedDirectives,
            settings,
            template_comments: OnceCell::new(),
        })
    }

    /// Whether the byte at `offset` reaches the model, and not as code.
    pub(super) fn is_prose(&self, offset: usize) -> bool {
        !self.is_code(offset) && self.rule.kept.holds(offset) && !self.is_remark(offset)
    }

    pub(super) fn is_code(&self, offset: usize) -> bool {
        is_code(self.rule, offset)
    }

    /// Whether `offset` is in a template's `{# … #}`.
    fn is_remark(&self, offset: usize) -> bool {
        let comments = self
            .template_comments
            .get_or_init(|| self.find_template_comments());
        let next = comments.partition_point(|comment| comment.end <= offset);
        comments
            .get(next)
            .is_some_and(|comment| comment.start <= offset)
    }

    fn find_template_comments(&self) -> Vec<Range<usize>> {
        // In an outcome or a constant, what looks like a comment is text.
        let own_index = self
            .index
            .filter(|&index| std::ptr::eq(self.rule, &self.bundle.rules[index]));
        let Some(parsed) = own_index.and_then(|index| self.bundle.templates.parsed(index)) else {
            return Vec::new();
        };
        let in_document = |offset: usize| self.rule.kept.in_document(offset..offset).start;
        let mut comments = Vec::new();
        for tag in &parsed.split.tags {
            if tag.kind == TagKind::Silent && self.rule.text()[tag.span.clone()].starts_with("{#") {
                let last_byte = in_document(tag.span.end - 1);
                comments.push(in_document(tag.span.start)..last_byte + 1);
            }
        }
        comments
    }

    pub(super) fn place(&self, span: Range<usize>) -> Place {
        self.rule.place(span)
    }

    pub(super) fn report(
        &self,
        lint: &'static Lint,
        span: Range<usize>,
        message: impl Into<Cow<'static, str>>,
    ) -> Diagnostic {
        lint.at(self.place(span), message)
    }
}

/// Whether the document's byte `offset` is in code. Outside Markdown, an indent makes none.
pub(super) fn is_code(rule: &Rule, offset: usize) -> bool {
    let code = code_from(rule, offset);
    if rule.is_markdown {
        !code.is_empty()
    } else {
        code.starts_with(['`', '~'])
    }
}

/// The document from the start of the code that its byte `offset` is in. Empty if it is in none.
pub(super) fn code_from(rule: &Rule, offset: usize) -> &str {
    let code = rule.outline.as_ref().and_then(|it| it.code_at(offset));
    code.map_or("", |it| &rule.document.text[it.start..])
}
