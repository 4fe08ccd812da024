//! A prompt's text, and where each byte of it came from.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use warren_rules_compiler::template::Origin;

use crate::legend::Legend;

/// A prompt as it is sent, with the source of each byte. [`Overrides::explain`](crate::Overrides::explain) gives it.
#[derive(Clone, Default)]
pub struct Explanation {
    pub(crate) text: String,
    pub(crate) pieces: Vec<Piece>,
    /// A nested prompt may be of another compilation than the one that prints it.
    pub(crate) legends: Vec<Arc<Legend>>,
}

#[derive(Clone)]
pub(crate) struct Piece {
    pub(crate) range: Range<usize>,
    /// `None` for the wrapper and separators.
    pub(crate) source: Option<Source>,
}

#[derive(Clone)]
pub(crate) struct Source {
    /// The position of its legend.
    pub(crate) legend: usize,
    /// The fixed text itself, or the tag that prints the value.
    pub(crate) origin: Origin,
    pub(crate) kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    FixedText,
    /// A value that is known when the root is compiled.
    Constant,
    /// A value made from the input at this index.
    Input(usize),
}

impl Explanation {
    /// What [`Overrides::render`](crate::Overrides::render) gives.
    #[must_use]
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text's spans in order, with no gap and no overlap. None is empty.
    pub fn spans(&self) -> impl DoubleEndedIterator<Item = Span<'_>> + ExactSizeIterator + Clone {
        self.pieces.iter().map(|piece| Span {
            piece,
            legends: &self.legends,
        })
    }
}

impl fmt::Debug for Explanation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Explanation")
            .field("text", &self.text)
            .field("spans", &Vec::from_iter(self.spans()))
            .finish()
    }
}

/// A stretch of an [`Explanation`] that has one source: fixed text of one file, or one value.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    piece: &'a Piece,
    legends: &'a [Arc<Legend>],
}

impl<'a> Span<'a> {
    /// Its bytes of [`Explanation::text`].
    #[must_use]
    pub fn range(&self) -> Range<usize> {
        self.piece.range.clone()
    }

    /// The path within the root of the file that has its text or its tag. `None` for the wrapper
    /// and separators.
    #[must_use]
    pub fn path(&self) -> Option<&'a str> {
        let (legend, source) = self.source()?;
        Some(&legend.rule(source.origin.rule).path)
    }

    /// The line of that file at which it starts, counted from 1.
    #[must_use]
    pub fn line(&self) -> Option<usize> {
        let (legend, source) = self.source()?;
        let (line, _) = legend.bundle.place(&source.origin).position()?;
        Some(line)
    }

    /// Whether that file is an override. What `{{ super() }}` gives has the same path, but is none.
    #[must_use]
    pub fn is_override(&self) -> bool {
        self.source()
            .is_some_and(|(legend, source)| legend.rule(source.origin.rule).is_override)
    }

    /// For a printed value, its input, such as `tools.name` for the name of an item of `tools`.
    /// For a constant, it is what stands in the tag.
    #[must_use]
    pub fn input(&self) -> Option<&'a str> {
        let (legend, source) = self.source()?;
        match source.kind {
            Kind::FixedText => None,
            Kind::Input(input) => Some(legend.input(input)),
            Kind::Constant => {
                let tag = legend.bundle.text(&source.origin);
                let start = tag.trim_start_matches('{').trim_start_matches(['-', '+']);
                Some(
                    start
                        .trim_end_matches('}')
                        .trim_end_matches(['-', '+'])
                        .trim(),
                )
            }
        }
    }

    fn source(&self) -> Option<(&'a Legend, &'a Source)> {
        let source = self.piece.source.as_ref()?;
        Some((&self.legends[source.legend], source))
    }
}

impl fmt::Debug for Span<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Span")
            .field("range", &self.range())
            .field("path", &self.path())
            .field("line", &self.line())
            .field("input", &self.input())
            .finish()
    }
}
