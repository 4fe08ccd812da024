//! What a text says outside its code, comments and tables, and what each part stands under.

use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::parser::parse;
use crate::Document;
use crate::tags::find_tags;

/// A text's paragraphs and list items. Indices refer to its own lists.
#[derive(Debug, Default)]
pub struct Prose {
    /// In the order of the text.
    pub statements: Vec<Statement>,
    /// In the order of the text.
    pub sections: Vec<Section>,
    /// Those that are in no other list and no quote.
    pub lists: Vec<List>,
}

/// A paragraph, or a list item without the lists inside it.
#[derive(Debug)]
pub struct Statement {
    /// Its bytes, with Markdown's marks.
    pub span: Range<usize>,
    /// Its words on one line, without those marks.
    pub text: String,
    /// How many lists it is in.
    pub depth: usize,
    /// Whether it is in a block quote.
    pub is_quoted: bool,
    /// The innermost section that holds it.
    pub section: Option<usize>,
    /// The statement that introduces its list or quote: the outer item, or a label just before.
    pub lead_in: Option<usize>,
    /// Whether it ends in a colon or has a list inside it, and so says little alone.
    pub is_lead_in: bool,
}

/// What a heading starts, or a tag such as `<example>` on a line of its own.
#[derive(Debug)]
pub struct Section {
    /// The heading's level, or `None` for a tag.
    pub level: Option<usize>,
    /// The heading's words, or what stands between the tag's brackets.
    pub title: String,
    /// The section that holds it.
    pub parent: Option<usize>,
}

/// An outermost list.
#[derive(Debug)]
pub struct List {
    /// Whether its items have numbers.
    pub is_numbered: bool,
    /// Its first statement, had it any.
    pub start: usize,
    /// Each item's first statement.
    pub items: Vec<usize>,
}

/// What [`Prose::stream`] hands over, in the order of the text.
#[derive(Debug)]
pub enum Part {
    /// The next of [`Prose::sections`].
    Section(Section),
    /// The next of [`Prose::statements`].
    Statement(Statement),
    /// The last statement turns out to have a list inside it.
    InnerList,
    /// An outermost list starts.
    List {
        /// Whether its items have numbers.
        is_numbered: bool,
    },
    /// The next statement is the first of an item of that list.
    Item,
}

/// Tags that are never closed would otherwise nest without end.
const MOST_SECTIONS: usize = 32;

impl Prose {
    /// Reads `text`, which has no front matter, and any kind of line ends.
    pub fn read(text: &str) -> Self {
        let mut prose = Self::default();
        Self::stream(text, &mut |part| prose.add(part));
        prose
    }

    /// Like [`read`](Self::read), for a caller that keeps little of each part.
    pub fn stream(text: &str, take: &mut dyn FnMut(Part)) {
        // Each stand-in has the length of what it replaces, so that offsets hold.
        let same_offsets = match text.strip_prefix('\u{FEFF}') {
            Some(rest) => format!("\n\n\n{rest}\n"),
            None => format!("{text}\n"),
        };
        let lines = same_offsets.replace("\r\n", " \n").replace('\r', "\n");
        let document = Document::new("", lines);
        let mut reader = Reader {
            source: &document.text,
            ..Reader::default()
        };
        parse(&document, 0, &mut |event, span| {
            if span.start < text.len() {
                reader.take(event, span.start..span.end.min(text.len()));
                reader.parts.drain(..).for_each(&mut *take);
            }
        });
    }

    fn add(&mut self, part: Part) {
        let next = self.statements.len();
        match (part, self.statements.last_mut(), self.lists.last_mut()) {
            (Part::Section(section), ..) => self.sections.push(section),
            (Part::Statement(statement), ..) => self.statements.push(statement),
            (Part::InnerList, Some(outer), _) => outer.is_lead_in = true,
            (Part::List { is_numbered }, ..) => self.lists.push(List {
                is_numbered,
                start: next,
                items: Vec::new(),
            }),
            (Part::Item, _, Some(list)) => list.items.push(next),
            (Part::InnerList | Part::Item, ..) => {}
        }
    }
}

struct OpenSection {
    index: usize,
    level: Option<usize>,
    /// The name of the tag that opened it.
    tag: Option<String>,
}

#[derive(Default)]
struct Reader<'a> {
    source: &'a str,
    /// What the last event completed, and how many sections and statements there have been.
    parts: Vec<Part>,
    section_count: usize,
    statement_count: usize,
    /// The text and the span of the open statement or heading.
    text: String,
    span: Option<Range<usize>>,
    /// The open sections, outermost first.
    sections: Vec<OpenSection>,
    /// The lead-in of each open list and quote.
    containers: Vec<Option<usize>>,
    quotes: usize,
    /// The statement just before, if it could introduce a list or a quote.
    label: Option<usize>,
    item_is_new: bool,
    line_is_started: bool,
    /// Text before this offset is code, a table or a tag.
    muted_until: usize,
    /// How many sections stay open after this line, if it ends in tags that close some.
    sections_after_line: Option<usize>,
}

impl Reader<'_> {
    fn take(&mut self, event: Event, span: Range<usize>) {
        match event {
            Event::Text(text) | Event::Code(text) => self.add(&text, span),
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::Image { .. }) => {
                self.add("", span);
            }
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image)
            | Event::InlineHtml(_) => {}
            Event::SoftBreak | Event::HardBreak => {
                self.end_line();
                self.text.extend(self.span.as_ref().map(|_| ' '));
            }
            Event::End(TagEnd::Heading(level)) if self.containers.is_empty() => {
                self.open_heading(level as usize);
            }
            boundary => {
                self.close_statement();
                self.end_line();
                self.muted_until = 0;
                self.take_boundary(&boundary, span);
            }
        }
    }

    fn take_boundary(&mut self, event: &Event, span: Range<usize>) {
        match event {
            Event::Start(Tag::List(first_number)) => {
                if self.containers.is_empty() {
                    let is_numbered = first_number.is_some();
                    self.parts.push(Part::List { is_numbered });
                } else if self.label.is_some() {
                    self.parts.push(Part::InnerList);
                }
                self.containers.push(self.label.take());
            }
            Event::Start(Tag::BlockQuote(_)) => {
                self.quotes += 1;
                self.containers.push(self.label.take());
            }
            Event::End(end @ (TagEnd::List(_) | TagEnd::BlockQuote(_))) => {
                self.quotes -= usize::from(matches!(end, TagEnd::BlockQuote(_)));
                self.containers.pop();
                self.label = None;
            }
            Event::Start(Tag::Item) => self.item_is_new = self.containers.len() == 1,
            Event::End(TagEnd::Item) => (self.label, self.item_is_new) = (None, false),
            Event::Start(Tag::CodeBlock(_)) => (self.label, self.muted_until) = (None, span.end),
            _ => {}
        }
    }

    fn add(&mut self, text: &str, span: Range<usize>) {
        if span.start >= self.muted_until && !std::mem::replace(&mut self.line_is_started, true) {
            self.start_line(span.start);
        }
        if span.start < self.muted_until {
            return;
        }
        // The parser saw another character in place of each `<`.
        let written = &self.source[span.clone()];
        let has_bracket = !text.is_empty() && written.contains('<');
        self.text += if has_bracket {
            written.trim_matches('`')
        } else {
            text
        };
        let whole = self.span.get_or_insert(span.clone());
        whole.end = whole.end.max(span.end);
    }

    /// To the parser, tables and tags are lines of a paragraph.
    fn start_line(&mut self, start: usize) {
        let mut lines = self.source[start..].split('\n');
        let (line, next) = (lines.next().unwrap_or(""), lines.next().unwrap_or(""));
        let is_rule = |line: &str| line.chars().all(|c| "|-:> \t".contains(c));
        if line.contains('|') && is_rule(next) && next.contains('|') && next.contains('-') {
            self.close_statement();
            (self.label, self.muted_until) = (None, usize::MAX);
        } else if let Some(tag) = lone_tag(line) {
            self.close_statement();
            (self.label, self.muted_until) = (None, start + line.len());
            self.take_tag(tag);
        } else {
            self.sections_after_line = self.closed_by(line);
        }
    }

    /// The outermost open section that a tag at the end of `line` closes, as in `Be brief.</style>`.
    fn closed_by(&self, line: &str) -> Option<usize> {
        let mut rest = line;
        for _ in 0..MOST_SECTIONS {
            let (before, name) = rest.trim_end().strip_suffix('>')?.rsplit_once("</")?;
            if let Some(opener) = self.opener_of(name)
                && find_tags(before, name).next().is_none()
            {
                return Some(opener);
            }
            rest = before;
        }
        None
    }

    fn end_line(&mut self) {
        self.line_is_started = false;
        if let Some(count) = self.sections_after_line.take() {
            self.close_statement();
            self.label = None;
            self.sections.truncate(count);
        }
    }

    fn opener_of(&self, name: &str) -> Option<usize> {
        let is_opener = |open: &OpenSection| open.tag.as_deref() == Some(name.trim());
        self.sections.iter().rposition(is_opener)
    }

    fn take_tag(&mut self, tag: &str) {
        if let Some(name) = tag.strip_prefix('/') {
            let opener = self.opener_of(name);
            self.sections.truncate(opener.unwrap_or(usize::MAX));
        } else if !tag.ends_with('/') {
            self.open_section(None, tag.to_owned());
        }
    }

    fn open_heading(&mut self, level: usize) {
        let ends = |open: &mut OpenSection| open.level >= Some(level);
        while self.sections.pop_if(ends).is_some() {}
        (self.span, self.label) = (None, None);
        let title = std::mem::take(&mut self.text);
        self.open_section(Some(level), title);
    }

    fn open_section(&mut self, level: Option<usize>, title: String) {
        self.sections.truncate(MOST_SECTIONS - 1);
        let parent = self.sections.last().map(|open| open.index);
        let tag = title.split(' ').next().filter(|_| level.is_none());
        self.sections.push(OpenSection {
            index: self.section_count,
            level,
            tag: tag.map(str::to_owned),
        });
        self.section_count += 1;
        self.parts.push(Part::Section(Section {
            level,
            title,
            parent,
        }));
    }

    fn close_statement(&mut self) {
        let Some(span) = self.span.take() else { return };
        let index = self.statement_count;
        self.statement_count += 1;
        if std::mem::take(&mut self.item_is_new) && self.quotes == 0 {
            self.parts.push(Part::Item);
        }
        let mut text = std::mem::take(&mut self.text);
        text.truncate(text.trim_end().len());
        let (written, is_lead_in) = (&self.source[span.clone()], text.ends_with([':', '：']));
        let is_bold = written.starts_with("**") && written.ends_with("**") && !text.contains('.');
        self.label = (is_lead_in || is_bold || !self.containers.is_empty()).then_some(index);
        self.parts.push(Part::Statement(Statement {
            span,
            text,
            depth: self.containers.len() - self.quotes,
            is_quoted: self.quotes > 0,
            section: self.sections.last().map(|open| open.index),
            lead_in: self.containers.last().copied().flatten(),
            is_lead_in,
        }));
    }
}

/// What stands between the brackets, if `line` is one tag and nothing else.
fn lone_tag(line: &str) -> Option<&str> {
    let inside = line.strip_prefix('<')?.trim_end().strip_suffix('>')?;
    let name = inside.trim_matches('/').split(' ').next()?;
    let is_name = name.starts_with(char::is_alphabetic)
        && name
            .chars()
            .all(|c| c.is_alphanumeric() || "_-".contains(c));
    (is_name && !inside.contains(['<', '>'])).then_some(inside)
}
