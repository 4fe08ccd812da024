//! Front matter, read by lines: much of what people write there is not valid YAML.

use std::ops::Range;

use warren_rules_text::Document;

const FENCE: &str = "---";

#[derive(Debug, Default)]
pub(crate) struct FrontMatter {
    pub(crate) entries: Vec<KeyValue>,
    /// From the line after its opening `---` to its closing one.
    pub(crate) inner: Range<usize>,
    /// Where the text after it starts.
    pub(crate) body: usize,
    /// The opening `---`, if a key follows it and nothing closes it.
    pub(crate) unclosed: Option<Range<usize>>,
}

/// A top-level `key: value`.
#[derive(Debug)]
pub(crate) struct KeyValue {
    pub(crate) key: String,
    pub(crate) start: usize,
    /// The rest of its line and the lines under it, without comments, each with its offset.
    value: Vec<(usize, String)>,
}

impl FrontMatter {
    pub(crate) fn read(document: &Document) -> Self {
        // A no-break space that an editor left beside a fence is as good as a space.
        let is_fence = |line: &str| line.trim_end() == FENCE;
        let mut lines = document
            .lines_from(0)
            .filter(|(_, line)| !line.trim().is_empty());
        let Some((opening, first)) = lines.next().filter(|(_, line)| is_fence(line)) else {
            return Self::default();
        };

        let mut entries: Vec<KeyValue> = Vec::new();
        for (start, line) in lines {
            if is_fence(line) {
                return Self {
                    entries,
                    inner: opening + first.len() + 1..start,
                    body: start + line.len() + 1,
                    unclosed: None,
                };
            } else if line.trim_start().starts_with('#') {
                continue;
            } else if let Some(entry) = KeyValue::read(start, line, entries.is_empty()) {
                entries.push(entry);
            } else if let Some(entry) = entries.last_mut() {
                entry.value.push((start, without_comment(line).to_owned()));
            } else {
                return Self::default();
            }
        }
        let unclosed = (!entries.is_empty()).then_some(opening..opening + FENCE.len());
        Self {
            unclosed,
            ..Self::default()
        }
    }

    pub(crate) fn flag(&self, key: &str) -> Option<bool> {
        self.entry(key)?.flag()
    }

    /// The last entry of `key`, in any letter case.
    pub(crate) fn entry(&self, key: &str) -> Option<&KeyValue> {
        let mut entries = self.entries.iter();
        entries.rfind(|entry| entry.key.eq_ignore_ascii_case(key))
    }

    /// Its lines that are not blank, each with its offset.
    pub(crate) fn lines<'a>(
        &self,
        document: &'a Document,
    ) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        let Range { start, end } = self.inner;
        let lines = document.lines_from(start);
        let inner = lines.take_while(move |(start, _)| *start < end);
        inner.filter(|(_, line)| !line.trim().is_empty())
    }
}

impl KeyValue {
    /// The first key decides whether there is front matter at all, so it must touch its colon.
    fn read(start: usize, line: &str, is_first: bool) -> Option<Self> {
        let (name, value) = line.split_once(':')?;
        let key = match name.trim_end() {
            key if is_word(key) && (key == name || !is_first) => key,
            _ if is_first || name.contains('=') => return None,
            _ => split_key(line)?.0,
        };
        Some(Self {
            key: key.to_owned(),
            start,
            value: vec![(start + name.len() + 1, without_comment(value).to_owned())],
        })
    }

    /// From its colon to the start of the value's last line.
    pub(crate) fn value_span(&self) -> Range<usize> {
        self.value[0].0..self.value[self.value.len() - 1].0
    }

    /// The value, if it is one of YAML's spellings of true or false.
    pub(crate) fn flag(&self) -> Option<bool> {
        // What a later line holds is no part of a word that stands beside its key.
        let mut lines = self.value.iter();
        let (start, line) = lines.find(|(_, line)| !line.trim().is_empty())?;
        let mut words = self.words().take_while(|it| it.0 < start + line.len());
        match (words.next(), words.next()) {
            (Some((_, word)), None) => flag(word),
            _ => None,
        }
    }

    /// The words of the value with their offsets, however a list of them is punctuated.
    pub(crate) fn words(&self) -> impl Iterator<Item = (usize, &str)> {
        let is_separator =
            |c: char| c.is_whitespace() || matches!(c, ',' | '[' | ']') || is_quote(c);
        self.value.iter().flat_map(move |(start, line)| {
            let words = line
                .split(is_separator)
                .filter(|word| !matches!(*word, "" | "-"));
            words.map(move |word| (start + word.as_ptr().addr() - line.as_ptr().addr(), word))
        })
    }
}

/// What `word` means, if it is one of YAML's spellings of true or false.
pub(crate) fn flag(word: &str) -> Option<bool> {
    match word.to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" => Some(true),
        "false" | "no" | "off" => Some(false),
        _ => None,
    }
}

/// The key and the value of a line that a person would take for a pair: the key may be quoted or
/// have a few words, and `=` may stand for the colon.
pub(crate) fn split_key(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split_once([':', '=', '：'])?;
    let key = name.trim_end().trim_matches(is_quote);
    let is_odd_key = || {
        let is_part = |c: char| c.is_alphanumeric() || " _-./$@<".contains(c);
        let is_apart = value.is_empty() || value.starts_with(char::is_whitespace);
        is_apart
            && key.starts_with(|c: char| c.is_alphabetic() || "_$@<".contains(c))
            && key.chars().all(is_part)
            && key.split(' ').count() <= 3
    };
    (is_word(key) || is_odd_key()).then(|| (key, value.trim()))
}

fn is_word(key: &str) -> bool {
    !key.is_empty()
        && key
            .chars()
            .all(|c| c.is_alphanumeric() || c == '_' || c == '-')
}

fn is_quote(c: char) -> bool {
    matches!(
        c,
        '"' | '\'' | '‘' | '’' | '‚' | '“' | '”' | '„' | '«' | '»'
    )
}

fn without_comment(value: &str) -> &str {
    let mut hashes = value.match_indices('#').map(|(offset, _)| &value[..offset]);
    hashes
        .find(|before| before.ends_with(char::is_whitespace))
        .unwrap_or(value)
}
