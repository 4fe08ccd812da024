//! Finds the paragraphs and list items of a document, and what each stands under.

use std::ops::Range;

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use crate::read::Context;

pub(super) fn passages(text: &str) -> Vec<(Range<usize>, Context)> {
    // The parser would take a byte-order mark for text, and miss a heading or a fence after it.
    let body = text.trim_start_matches('\u{feff}');
    let offset = text.len() - body.len();
    let mut walk = Walk {
        text,
        ..Walk::default()
    };
    let options = Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS;
    for (event, range) in Parser::new_ext(body, options).into_offset_iter() {
        walk.step(event, range.start + offset..range.end + offset);
    }
    walk.passages
}

#[derive(Default)]
struct Walk<'a> {
    text: &'a str,
    passages: Vec<(Range<usize>, Context)>,
    headings: Vec<(HeadingLevel, Context)>,
    /// The contexts of the open lists and quotations.
    containers: Vec<Context>,
    /// The inline text since the last block boundary.
    run: Option<Range<usize>>,
    /// The passage just before, if it could introduce a list.
    lead_in: Option<Range<usize>>,
    in_code_or_table: bool,
    /// Whether the current HTML block is a comment, code or an example.
    in_markup: bool,
}

impl Walk<'_> {
    fn context(&self) -> Context {
        let heading = self.headings.last().map(|&(_, context)| context);
        self.containers
            .last()
            .copied()
            .or(heading)
            .unwrap_or_default()
    }

    fn step(&mut self, event: Event, range: Range<usize>) {
        match event {
            Event::End(TagEnd::CodeBlock | TagEnd::Table) => self.in_code_or_table = false,
            _ if self.in_code_or_table => {}
            Event::Text(_)
            | Event::Code(_)
            | Event::InlineHtml(_)
            | Event::Start(Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::Image { .. }) => {
                let run = self.run.get_or_insert(range.clone());
                run.end = run.end.max(range.end);
            }
            Event::SoftBreak
            | Event::HardBreak
            | Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image) => {}
            Event::End(TagEnd::Heading(level)) => self.heading(level),
            boundary => {
                self.end_passage();
                self.block(boundary, range);
            }
        }
    }

    fn heading(&mut self, level: HeadingLevel) {
        let title = self.run.take().map_or("", |run| &self.text[run]);
        self.headings.retain(|&(outer, _)| outer < level);
        self.headings
            .push((level, self.context().under_heading(title)));
        self.lead_in = None;
    }

    fn end_passage(&mut self) {
        let Some(run) = self.run.take() else { return };
        let passage = &self.text[run.clone()];
        let bold = passage.starts_with("**") && passage.ends_with("**") && !passage.contains('.');
        let introduces = passage.trim_end_matches(['*', '_']).ends_with(':')
            || bold
            || !self.containers.is_empty();
        self.lead_in = introduces.then(|| run.clone());
        self.passages.push((run, self.context()));
    }

    fn block(&mut self, event: Event, range: Range<usize>) {
        match event {
            Event::Start(Tag::List(_) | Tag::BlockQuote(_)) => {
                let lead_in = self.lead_in.take().map_or("", |run| &self.text[run]);
                self.containers.push(self.context().under_lead_in(lead_in));
            }
            Event::End(TagEnd::List(_) | TagEnd::BlockQuote(_)) => {
                self.containers.pop();
                self.lead_in = None;
            }
            Event::Start(Tag::CodeBlock(_) | Tag::Table(_)) => {
                (self.in_code_or_table, self.lead_in) = (true, None)
            }
            Event::End(TagEnd::Item) => self.lead_in = None,
            // Prompts wrap prose in tags such as `<style_guide>`, which Markdown takes for HTML.
            Event::Html(line) if !line.trim_start().starts_with('<') && !self.in_markup => {
                self.passages.push((range, self.context()));
            }
            Event::Start(Tag::HtmlBlock) => {
                let html = self.text[range].trim_start();
                self.in_markup = [
                    "<!--", "<pre", "<code", "<script", "<style>", "<example", "<table",
                ]
                .iter()
                .any(|tag| html.starts_with(tag));
            }
            _ => {}
        }
    }
}
