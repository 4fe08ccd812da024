//! A list of phrases, matched against tokens.

use std::collections::HashMap;
use std::sync::OnceLock;

use crate::text::{Token, stem};

/// Phrases separated by commas. A line `label: phrases` labels those up to the next such line,
/// and a line that starts with `#` is a comment.
pub(crate) struct List {
    source: &'static str,
    forms: Forms,
    by_first_word: OnceLock<HashMap<String, Vec<Entry>>>,
}

#[derive(PartialEq)]
enum Forms {
    Exact,
    Plural,
    Inflected,
}

struct Entry {
    rest: Vec<String>,
    label: &'static str,
}

impl List {
    pub(super) const fn exact(source: &'static str) -> Self {
        Self::new(source, Forms::Exact)
    }

    /// Also matches each phrase with an "s" at its end.
    pub(super) const fn nouns(source: &'static str) -> Self {
        Self::new(source, Forms::Plural)
    }

    /// Matches each regular form of each word.
    pub(super) const fn verbs(source: &'static str) -> Self {
        Self::new(source, Forms::Inflected)
    }

    const fn new(source: &'static str, forms: Forms) -> Self {
        Self {
            source,
            forms,
            by_first_word: OnceLock::new(),
        }
    }

    pub(crate) fn has(&self, token: &Token) -> bool {
        self.label(token).is_some()
    }

    pub(crate) fn label(&self, token: &Token) -> Option<&'static str> {
        Some(self.starting(std::slice::from_ref(token))?.1)
    }

    /// The length and label of the longest phrase that `tokens` start with.
    pub(crate) fn starting(&self, tokens: &[Token]) -> Option<(usize, &'static str)> {
        let (first, rest) = tokens.split_first()?;
        let entries = self
            .by_first_word
            .get_or_init(|| self.index())
            .get(self.form(first))?;
        let entry = entries.iter().find(|entry| {
            let words = rest.iter().take(entry.rest.len());
            words.map(|token| self.form(token)).eq(&entry.rest)
        })?;
        Some((entry.rest.len() + 1, entry.label))
    }

    /// The label of the first phrase anywhere in `tokens`.
    pub(crate) fn within(&self, tokens: &[Token]) -> Option<&'static str> {
        (0..tokens.len()).find_map(|at| Some(self.starting(&tokens[at..])?.1))
    }

    fn form<'t>(&self, token: &'t Token) -> &'t str {
        if self.forms == Forms::Inflected && !token.is_literal() {
            &token.stem
        } else {
            token.word()
        }
    }

    fn index(&self) -> HashMap<String, Vec<Entry>> {
        let mut index: HashMap<_, Vec<_>> = HashMap::new();
        for (label, phrase) in entries(self.source) {
            let plural = (self.forms == Forms::Plural).then(|| format!("{phrase}s"));
            for phrase in [Some(phrase), plural.as_deref()].into_iter().flatten() {
                let form = |word: &str| match self.forms {
                    Forms::Inflected => stem(word),
                    _ => word.to_owned(),
                };
                let mut words = phrase.split(' ').map(form);
                let first = words.next().unwrap_or_default();
                let rest: Vec<_> = words.collect();
                if !rest.is_empty() {
                    // The phrase may have been folded into one token.
                    index.entry(form(phrase)).or_default().push(Entry {
                        rest: Vec::new(),
                        label,
                    });
                }
                index.entry(first).or_default().push(Entry { rest, label });
            }
        }
        for entries in index.values_mut() {
            entries.sort_by_key(|entry| std::cmp::Reverse(entry.rest.len()));
        }
        index
    }
}

/// Each label of `source` with each of its phrases.
pub(super) fn entries(source: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let mut label = "";
    let lines = source
        .lines()
        .map(str::trim)
        .filter(|line| !line.starts_with('#'));
    lines.flat_map(move |mut line| {
        if let Some((name, phrases)) = line.split_once(": ") {
            (label, line) = (name, phrases);
        }
        let phrases = line
            .split(',')
            .map(str::trim)
            .filter(|phrase| !phrase.is_empty());
        phrases.map(move |phrase| (label, phrase))
    })
}
