//! The lines of a file that reach a block, and the way back from them to the file.

use std::ops::Range;

use warren_rules_text::markdown::{Outline, skip_blank_lines};
use warren_rules_text::{Document, with_lf};

use super::Rule;
use crate::config::settings::Settings;

#[derive(Debug, Default)]
pub(crate) struct RuleText {
    pub(crate) text: String,
    /// Where each unbroken run of lines starts in the text, and its bytes in the document.
    runs: Vec<(usize, Range<usize>)>,
}

impl RuleText {
    /// `saved` is the text that `rule` was normalized from.
    pub(super) fn of_file(
        saved: &str,
        rule: &Rule,
        outline: &Outline,
        settings: &Settings,
    ) -> Self {
        let (document, lines) = (&rule.document, kept_lines(rule, outline, settings));
        if settings.keep_whitespace {
            Self::as_saved(saved, document, &lines)
        } else {
            Self::of_lines(document, lines)
        }
    }

    /// Each line is a run, as it may be longer than in the document.
    fn as_saved(saved: &str, document: &Document, runs: &[Range<usize>]) -> Self {
        let (saved, mut whole) = (with_lf(saved), Self::default());
        let mut runs = runs.iter().peekable();
        for ((start, line), saved) in document.lines_from(0).zip(saved.split_inclusive('\n')) {
            runs.next_if(|run| run.end <= start);
            let end = start + line.len() + 1;
            if let Some(run) = runs.peek().filter(|run| run.start < end) {
                whole
                    .runs
                    .push((whole.text.len(), run.start.max(start)..end));
                whole.text += if run.start > start { "\n" } else { saved };
            }
        }
        whole
    }

    /// `lines` are runs of whole lines. The last line end is dropped.
    pub(super) fn of_lines(document: &Document, lines: Vec<Range<usize>>) -> Self {
        let mut whole = Self::default();
        for run in lines {
            whole.runs.push((whole.text.len(), run.clone()));
            whole.text += &document.text[run];
        }
        whole.text.pop();
        whole
    }

    #[cfg(feature = "overlay")]
    pub(super) fn gaps(&self) -> Vec<usize> {
        let mut gaps = Vec::new();
        for ((_, earlier), (start, later)) in self.runs.iter().zip(self.runs.iter().skip(1)) {
            if earlier.end != later.start {
                gaps.push(*start);
            }
        }
        gaps
    }

    /// Whether the document's byte at `offset` is in the text.
    pub(crate) fn holds(&self, offset: usize) -> bool {
        let next = self.runs.partition_point(|(_, run)| run.end <= offset);
        self.runs.get(next).is_some_and(|it| it.1.start <= offset)
    }

    /// Where `span` of the text is in the document, as far as its first run goes.
    pub(crate) fn in_document(&self, span: Range<usize>) -> Range<usize> {
        let later = self.runs.partition_point(|(start, _)| *start <= span.start);
        let Some((start, run)) = self.runs[..later].last() else {
            return 0..0;
        };
        let at = |offset: usize| (run.start + offset - start).min(run.end - 1);
        at(span.start)..at(span.end)
    }
}

/// The runs of whole lines that stay. One may start with the end of a dropped line, as a blank one.
fn kept_lines(rule: &Rule, outline: &Outline, settings: &Settings) -> Vec<Range<usize>> {
    let text = &*rule.document.text;
    let mut dropped = if settings.strip_comments == Some(true) {
        outline.comment_lines.clone()
    } else {
        Vec::new()
    };
    if let Some(title) = outline
        .title()
        .filter(|_| rule.is_markdown && !settings.keep_titles)
    {
        let index = dropped.partition_point(|comment| comment.start < title.lines.start);
        dropped.insert(index, title.lines.clone());
    }
    dropped.push(text.len()..text.len());

    let mut kept: Vec<Range<usize>> = Vec::new();
    let mut next = outline.body;
    if !settings.keep_whitespace {
        next = skip_blank_lines(text, next);
    }
    for lines in dropped {
        if next < lines.start {
            let is_apart = kept
                .last()
                .is_some_and(|last| needs_blank_line(text, outline, last.end..next));
            kept.push(next - usize::from(is_apart)..lines.start);
        }
        next = next.max(skip_blank_lines(text, lines.end));
    }
    if let Some(last) = kept.last_mut().filter(|_| !settings.keep_whitespace) {
        last.end = text[..last.end].trim_end_matches('\n').len() + 1;
    }
    kept
}

/// Whether the lines on both sides of `gap` would mean something else if they touched.
fn needs_blank_line(text: &str, outline: &Outline, gap: Range<usize>) -> bool {
    let (before, after) = (&text[..gap.start], &text[gap.end..]);
    let end_of = |lines: &Range<usize>| lines.end.cmp(&gap.start);
    let is_closed = before.ends_with("\n\n")
        || before == "\n"
        || (outline.headings.binary_search_by(|it| end_of(&it.lines))).is_ok()
        || outline.comment_lines.binary_search_by(end_of).is_ok();
    let next_line = after.split('\n').next().unwrap_or_default().trim();
    let is_underline = |mark| next_line.trim_matches(mark).is_empty();
    !is_closed && (text[gap].contains("\n\n") || is_underline('-') || is_underline('='))
}
