//! Splits a template into its tags and the text between them.

use std::ops::Range;

use crate::config::settings::{Jinja, TagLines};
use crate::limits;

/// `texts` has one more entry than `tags`: they alternate, and text comes first.
#[derive(Debug, Default)]
pub(crate) struct Split {
    pub(crate) texts: Vec<Range<usize>>,
    pub(crate) tags: Vec<Tag>,
}

#[derive(Debug)]
pub(crate) struct Tag {
    pub(crate) kind: TagKind,
    pub(crate) span: Range<usize>,
    /// Without the delimiters and their `-` or `+`.
    pub(crate) inner: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TagKind {
    /// `{{ … }}`
    Value,
    /// `{% … %}`
    Statement,
    /// A comment, `raw` or `endraw`.
    Silent,
    /// With what would close it.
    Unclosed(&'static str),
}

impl Tag {
    /// The `-` or `+` inside its opening delimiter, if any, and inside its closing one.
    pub(crate) fn signs<'s>(&self, source: &'s str) -> [&'s str; 2] {
        let (span, inner) = (&self.span, &self.inner);
        [span.start + 2..inner.start, inner.end..span.end - 2]
            .map(|it| source.get(it).unwrap_or_default())
    }

    fn gives_text(&self, source: &str) -> bool {
        match self.kind {
            TagKind::Silent => false,
            TagKind::Statement => source[self.inner.clone()]
                .trim_start()
                .starts_with("include"),
            TagKind::Value | TagKind::Unclosed(_) => true,
        }
    }
}

/// Stops after one tag more than a file may have.
pub(crate) fn split(source: &str, lines: TagLines) -> Split {
    let (mut tags, mut next) = (Vec::new(), 0);
    while let Some(start) = find_opener(source, next).filter(|_| tags.len() <= limits::FILE_TAGS) {
        let mut tag = read_tag(source, start);
        let is_raw = tag.kind == TagKind::Statement && source[tag.inner.clone()].trim() == "raw";
        let end_of_raw = is_raw.then(|| find_end_of_raw(source, tag.span.end));
        match end_of_raw {
            Some(Some(_)) => tag.kind = TagKind::Silent,
            Some(None) => tag = unclosed(start..source.len(), "{% endraw %}"),
            None => {}
        }
        tags.push(tag);
        tags.extend(end_of_raw.flatten());
        next = tags[tags.len() - 1].span.end;
    }

    let (mut texts, mut start) = (Vec::with_capacity(tags.len() + 1), 0);
    for tag in &tags {
        texts.push(start..tag.span.start);
        start = tag.span.end;
    }
    texts.push(start..source.len());
    let mut split = Split { texts, tags };
    match lines {
        TagLines::Dropped => split.drop_lines_of_tags(source),
        TagLines::Kept => {}
        TagLines::Jinja(options) => split.trim_as_jinja(source, options),
    }
    split.strip_at_dashes(source);
    split
}

/// Each `{% … %}` and its first word, in a text that is no template, whatever stands around it.
pub(crate) fn statements(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let starts = text
        .match_indices('{')
        .filter(|it| text[it.0..].starts_with("{%"));
    let tags = starts.map(|(start, _)| {
        let end = find_opener(text, start + 2).unwrap_or(text.len());
        read_tag(&text[..end], start)
    });
    tags.filter(|it| it.kind == TagKind::Statement).map(|tag| {
        let mut words = text[tag.inner]
            .trim_start()
            .split(|c: char| !c.is_alphabetic() && c != '_');
        (tag.span, words.next().unwrap_or_default())
    })
}

fn find_opener(source: &str, mut from: usize) -> Option<usize> {
    loop {
        from += source[from..].find('{')? + 1;
        if matches!(source.as_bytes().get(from), Some(b'{' | b'%' | b'#')) {
            return Some(from - 1);
        }
    }
}

fn read_tag(source: &str, start: usize) -> Tag {
    let bytes = source.as_bytes();
    let inner = start + 2 + usize::from(matches!(bytes.get(start + 2), Some(b'-' | b'+')));
    let (kind, closer) = match bytes[start + 1] {
        b'{' => (TagKind::Value, "}}"),
        b'%' => (TagKind::Statement, "%}"),
        _ => (TagKind::Silent, "#}"),
    };
    let found = if kind == TagKind::Silent {
        let length = source[inner..].find(closer);
        length.map(|length| inner + length).ok_or(source.len())
    } else {
        find_closer(bytes, inner, closer)
    };
    match found {
        Ok(end) => Tag {
            kind,
            span: start..end + 2,
            inner: inner..end - usize::from(end > inner && matches!(bytes[end - 1], b'-' | b'+')),
        },
        Err(end) => unclosed(start..end, closer),
    }
}

fn unclosed(span: Range<usize>, closer: &'static str) -> Tag {
    Tag {
        kind: TagKind::Unclosed(closer),
        inner: span.start..span.end,
        span,
    }
}

/// Where `closer` stands outside any string, or else where to go on: at the next tag.
fn find_closer(bytes: &[u8], mut at: usize, closer: &str) -> Result<usize, usize> {
    // If a string does not end on its line, the tag ends where it would without the quote.
    let (mut quote, mut closer_in_string) = (None, None);
    loop {
        let rest = &bytes[at..];
        match (quote, rest) {
            (Some(_), [] | [b'\n', ..]) => return closer_in_string.ok_or(at),
            (None, [] | [b'{', b'{' | b'%', ..]) => return Err(at),
            (None, _) if rest.starts_with(closer.as_bytes()) => return Ok(at),
            (None, [mark @ (b'"' | b'\''), ..]) => quote = Some(*mark),
            (Some(_), [b'\\', b'\\' | b'"' | b'\'', ..]) => at += 1,
            (Some(mark), [byte, ..]) if mark == *byte => quote = None,
            (Some(_), _) if rest.starts_with(closer.as_bytes()) => {
                closer_in_string.get_or_insert(at);
            }
            _ => {}
        }
        at += 1;
    }
}

fn find_end_of_raw(source: &str, mut from: usize) -> Option<Tag> {
    loop {
        let start = from + source[from..].find("{%")?;
        from = start + 2;
        let inside = source[from..]
            .strip_prefix(['-', '+'])
            .unwrap_or(&source[from..]);
        let after = inside.trim_start().strip_prefix("endraw");
        let after = after.map(str::trim_start).unwrap_or_default();
        if after
            .strip_prefix(['-', '+'])
            .unwrap_or(after)
            .starts_with("%}")
        {
            return Some(Tag {
                kind: TagKind::Silent,
                ..read_tag(source, start)
            });
        }
    }
}

impl Split {
    /// How many tags start before `offset`, which is the position of the text that holds it.
    pub(crate) fn tags_before(&self, offset: usize) -> usize {
        self.tags.partition_point(|it| it.span.start < offset)
    }

    /// Whether the text at `offset` stands between `raw` and `endraw`.
    pub(crate) fn is_raw(&self, source: &str, offset: usize) -> bool {
        self.tags[..self.tags_before(offset)]
            .last()
            .is_some_and(|tag| {
                source[tag.span.clone()].starts_with("{%")
                    && source[tag.inner.clone()].trim() == "raw"
            })
    }

    /// Whether only spaces, and tags that print nothing, stand before `offset` in its line.
    pub(crate) fn starts_line(&self, source: &str, mut offset: usize) -> bool {
        for tag in self.tags[..self.tags_before(offset)]
            .iter()
            .rev()
            .take(limits::LEVELS)
        {
            if tag.gives_text(source)
                || !source[tag.span.end..offset]
                    .trim_start_matches([' ', '\t'])
                    .is_empty()
            {
                break;
            }
            offset = tag.span.start;
        }
        let before = source[..offset].trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with('\n')
    }

    fn drop_lines_of_tags(&mut self, source: &str) {
        let saved = self.texts.clone();
        let is_blank = |span: Range<usize>| source[span].trim_matches([' ', '\t', '\n']).is_empty();
        let mut first = 0;
        for last in 0..self.tags.len() {
            let (before, after) = (saved[first].clone(), saved[last + 1].clone());
            let line_end = match source[after.clone()].find('\n') {
                Some(length) => after.start + length + 1,
                None if last + 1 == self.tags.len() => after.end,
                None => continue,
            };
            let head = source[before.clone()].rfind('\n');
            let line_start = before.start + head.map_or(0, |length| length + 1);
            if is_blank(line_start..before.end)
                && is_blank(after.start..line_end)
                && (first + 1..=last).all(|between| is_blank(saved[between].clone()))
                && !self.tags[first..=last].iter().any(|it| {
                    it.gives_text(source)
                        || it.kind == TagKind::Statement && it.signs(source).contains(&"+")
                })
            {
                self.texts[first].end = line_start;
                for between in &mut self.texts[first + 1..=last] {
                    between.end = between.start;
                }
                self.texts[last + 1].start = line_end;
            }
            first = last + 1;
        }
    }

    fn trim_as_jinja(&mut self, source: &str, options: Jinja) {
        let last = &mut self.texts[self.tags.len()];
        if !options.keep_trailing_newline && source[last.clone()].ends_with('\n') {
            last.end -= 1;
        }
        let blocks = self.tags.iter().enumerate();
        for (index, tag) in blocks.filter(|(_, it)| it.kind != TagKind::Value) {
            let ([before, after], text) = (tag.signs(source), &mut self.texts[index]);
            let indent =
                source[..tag.span.start].trim_end_matches(|c: char| c != '\n' && c.is_whitespace());
            if options.lstrip_blocks
                && before.is_empty()
                && (indent.is_empty() || indent.ends_with('\n'))
            {
                text.end = indent.len().max(text.start);
            }
            let text = &mut self.texts[index + 1];
            if options.trim_blocks && after.is_empty() && source[text.clone()].starts_with('\n') {
                text.start += 1;
            }
        }
    }

    fn strip_at_dashes(&mut self, source: &str) {
        for (index, tag) in self.tags.iter().enumerate() {
            let [before, after] = tag.signs(source);
            if before == "-" {
                let text = &mut self.texts[index];
                text.end = text.start + source[text.clone()].trim_end().len();
            }
            if after == "-" {
                let text = &mut self.texts[index + 1];
                text.start = text.end - source[text.clone()].trim_start().len();
            }
        }
    }
}
