//! A rule file's paragraphs and list items.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// What a file says outside code blocks, quotes and tables, which mostly hold examples.
#[derive(Default)]
pub(super) struct Prose {
    pub(super) statements: Vec<Statement>,
    /// Those that are in no other list.
    pub(super) lists: Vec<List>,
    pub(super) headings: Vec<Heading>,
    /// Code blocks and code spans, in order.
    code: Vec<Range<usize>>,
}

/// A paragraph, or a list item without the lists inside it.
pub(super) struct Statement {
    pub(super) span: Range<usize>,
    /// In lower case, without Markdown's marks.
    pub(super) text: String,
    /// How many lists it is in.
    pub(super) depth: usize,
    /// How many headings precede it.
    pub(super) section: usize,
    /// Whether it introduces what follows, and says nothing alone.
    pub(super) is_lead_in: bool,
}

pub(super) struct List {
    pub(super) is_numbered: bool,
    /// The index of its first statement, had it any.
    pub(super) start: usize,
    /// The index of each item's first statement.
    pub(super) items: Vec<usize>,
}

pub(super) struct Heading {
    pub(super) level: usize,
    pub(super) text: String,
}

impl Statement {
    pub(super) fn words(&self) -> impl Iterator<Item = &str> {
        let pieces = self.text.split(|c: char| !c.is_alphanumeric() && c != '\'');
        pieces.filter(|word| !word.is_empty())
    }
}

impl Prose {
    pub(super) fn read(text: &str) -> Self {
        // As in the compiler, a tag such as `<example>` is text and opens no HTML block.
        let masked = text.replace('<', "\u{1}").replace("\u{1}!--", "<!--");
        let mut reader = Reader::default();
        for (event, span) in Parser::new_ext(&masked, Options::ENABLE_TABLES).into_offset_iter() {
            reader.take(event, span);
        }
        reader.prose
    }

    pub(super) fn is_code(&self, offset: usize) -> bool {
        let next = self.code.partition_point(|code| code.end <= offset);
        self.code.get(next).is_some_and(|code| code.start <= offset)
    }
}

#[derive(Default)]
struct Reader {
    prose: Prose,
    /// The text of the open statement or heading.
    text: String,
    span: Option<Range<usize>>,
    depth: usize,
    /// How many quotes, tables and code blocks are open.
    muted: usize,
    item_is_new: bool,
}

impl Reader {
    fn take(&mut self, event: Event, span: Range<usize>) {
        if matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_))) {
            self.prose.code.push(span.clone());
        }
        match event {
            Event::Start(Tag::CodeBlock(_) | Tag::BlockQuote(_) | Tag::Table(_)) => {
                self.close();
                self.muted += 1;
            }
            Event::End(TagEnd::CodeBlock | TagEnd::BlockQuote(_) | TagEnd::Table) => {
                self.muted -= 1
            }
            _ if self.muted > 0 => {}
            Event::Text(text) | Event::Code(text) => self.add(&text, span),
            Event::SoftBreak | Event::HardBreak => self.add(" ", span),
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Link { .. }) => self.add("", span),
            Event::Start(Tag::List(first_number)) => self.open_list(first_number.is_some()),
            Event::End(TagEnd::List(_)) => self.depth -= 1,
            Event::Start(Tag::Item) => self.item_is_new = self.depth == 1,
            Event::Start(Tag::Heading { .. } | Tag::Paragraph)
            | Event::End(TagEnd::Paragraph | TagEnd::Item) => self.close(),
            Event::End(TagEnd::Heading(level)) => {
                let (level, text) = (level as usize, self.take_text());
                self.prose.headings.push(Heading { level, text });
                self.span = None;
            }
            _ => {}
        }
    }

    fn add(&mut self, text: &str, span: Range<usize>) {
        self.text += text;
        let whole = self.span.get_or_insert(span.clone());
        whole.end = whole.end.max(span.end);
    }

    fn take_text(&mut self) -> String {
        std::mem::take(&mut self.text)
            .to_lowercase()
            .replace('’', "'")
            .replace('\u{1}', "<")
    }

    fn open_list(&mut self, is_numbered: bool) {
        self.close();
        let start = self.prose.statements.len();
        if self.depth == 0 {
            self.prose.lists.push(List {
                is_numbered,
                start,
                items: Vec::new(),
            });
        } else if let Some(parent) = self.prose.statements.last_mut() {
            parent.is_lead_in = true;
        }
        self.depth += 1;
    }

    fn close(&mut self) {
        let Some(span) = self.span.take() else {
            return;
        };
        if std::mem::take(&mut self.item_is_new)
            && let Some(list) = self.prose.lists.last_mut()
        {
            list.items.push(self.prose.statements.len());
        }
        let text = self.take_text();
        self.prose.statements.push(Statement {
            span,
            is_lead_in: text.ends_with([':', '：']),
            text,
            depth: self.depth,
            section: self.prose.headings.len(),
        });
    }
}
