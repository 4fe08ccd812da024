//! The structure of a file's Markdown: its headings, comments and code.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Tag, TagEnd};

use super::parser::parse;
use crate::Document;

/// What starts a comment.
pub const COMMENT_OPEN: &str = "<!--";
const COMMENT_CLOSE: &str = "-->";

/// Offsets are into the whole text, front matter included.
#[derive(Debug, Default, PartialEq)]
pub struct Outline {
    /// Where the Markdown starts.
    pub body: usize,
    /// The first line that is neither blank nor a comment, which is where a title stands.
    pub first_line: usize,
    /// Those outside any list or quote.
    pub headings: Vec<Heading>,
    /// Runs of whole lines that hold nothing but comments.
    pub comment_lines: Vec<Range<usize>>,
    /// Where each comment starts that never ends.
    pub unclosed_comments: Vec<usize>,
    /// Where the fence starts that is still open at the end.
    pub unclosed_fence: Option<usize>,
    /// The comments that end, and such fences outside any list or quote, from mark to mark.
    pub enclosures: Vec<Range<usize>>,
    code: Vec<Range<usize>>,
}

/// A heading, underlined or with `#` marks.
#[derive(Debug, PartialEq)]
pub struct Heading {
    /// From 1 to 6.
    pub level: usize,
    /// Its whole lines, with their ends.
    pub lines: Range<usize>,
}

impl Heading {
    /// Its words, without the marks that make it a heading.
    pub fn text<'a>(&self, text: &'a str) -> &'a str {
        let lines = text[self.lines.clone()].trim_matches([' ', '\n']);
        if let Some((words, _underline)) = lines.rsplit_once('\n') {
            return words.trim();
        }
        let words = lines.trim_start_matches('#');
        let before_closing = words.trim_end_matches('#');
        if before_closing.ends_with([' ', '\t']) {
            before_closing.trim()
        } else {
            words.trim()
        }
    }
}

impl Outline {
    /// `document` is normalized, and its Markdown starts at `body`.
    pub fn read(document: &Document, body: usize) -> Self {
        let text = &document.text;
        let mut outline = Self {
            body,
            ..Self::default()
        };
        let mut containers = 0_usize;
        parse(document, body, &mut |event, range| match event {
            Event::Start(Tag::BlockQuote(_) | Tag::List(_)) => containers += 1,
            Event::End(TagEnd::BlockQuote(_) | TagEnd::List(_)) => containers -= 1,
            Event::Start(Tag::Heading { level, .. }) if containers == 0 => {
                let lines = document.line_span(range.start).start..range.end;
                outline.headings.push(Heading {
                    level: level as usize,
                    lines,
                });
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                if matches!(kind, CodeBlockKind::Fenced(_)) && containers == 0 {
                    match text.get(..range.end) {
                        Some(closed) => outline
                            .enclosures
                            .push(range.start..closed.trim_end().len()),
                        None => outline.unclosed_fence = Some(range.start),
                    }
                }
                outline.code.push(range);
            }
            Event::Code(_) => outline.code.push(range),
            Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) => {
                outline.add_comment(document, range)
            }
            _ => {}
        });
        outline.first_line =
            outline
                .comment_lines
                .iter()
                .fold(skip_blank_lines(text, body), |line, comment| {
                    if comment.start == line {
                        skip_blank_lines(text, comment.end)
                    } else {
                        line
                    }
                });
        outline
    }

    /// The level-1 heading that opens the file.
    pub fn title(&self) -> Option<&Heading> {
        self.headings
            .first()
            .filter(|heading| heading.level == 1 && heading.lines.start == self.first_line)
    }

    /// Whether `offset` is in a code block or a code span.
    pub fn is_code(&self, offset: usize) -> bool {
        self.code_at(offset).is_some()
    }

    /// The code block or code span that `offset` is in.
    pub fn code_at(&self, offset: usize) -> Option<&Range<usize>> {
        let next = self.code.partition_point(|code| code.end <= offset);
        self.code.get(next).filter(|code| code.start <= offset)
    }

    fn add_comment(&mut self, document: &Document, range: Range<usize>) {
        let text = &document.text;
        let source = &text[range.start..range.end.min(text.len())];
        let start = range.start + source.find(COMMENT_OPEN).unwrap_or(0);
        let Some(close) = source.find(COMMENT_CLOSE) else {
            self.unclosed_comments.push(start);
            return;
        };
        self.enclosures
            .push(start..range.start + close + COMMENT_CLOSE.len());
        let before = text[..start].trim_end_matches([' ', '\t']);
        let is_new = self
            .comment_lines
            .last()
            .is_none_or(|last| last.end <= start);
        if is_new && (before.is_empty() || before.ends_with('\n')) {
            let last_line = document.line_span(range.start + source.trim_end().len());
            let end = end_of_comments(text, start, last_line.end);
            self.comment_lines.extend(end.map(|end| before.len()..end));
        }
    }
}

/// The start of the next line, if only comments stand from `start` to the line end `end`.
fn end_of_comments(text: &str, start: usize, end: usize) -> Option<usize> {
    let mut rest = &text[start..end];
    while rest.starts_with(COMMENT_OPEN) {
        // The dashes may be shared, as in `<!-->`.
        rest = rest["<!".len()..]
            .split_once(COMMENT_CLOSE)?
            .1
            .trim_start_matches([' ', '\t']);
    }
    rest.is_empty().then_some(end + 1)
}

/// The start of the first line from `line` on that is not blank.
pub fn skip_blank_lines(text: &str, line: usize) -> usize {
    text.len() - text[line..].trim_start_matches('\n').len()
}
