//! A problem, where it is, and what to do about it.

mod lint;
pub mod override_lints;
mod render;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use warren_rules_text::Document;
use warren_rules_text::secrets::{self, without_long_words};
use warren_rules_text::visible::visible;

pub use lint::{ANY_RULE, Class, Lint, Sample, rule};
pub use render::Style;

/// One finding of one lint. Its strings hold the user's text raw: show them through `visible`.
///
/// Made through these methods, it quotes no key that stands at one of its places.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    /// The lint, which also says why this matters.
    pub lint: &'static Lint,
    /// How serious it is.
    pub level: Level,
    /// Whether its lint cannot tell that this is a mistake. Then it is only a warning, unless the
    /// settings are strict or deny the lint.
    pub(crate) is_tentative: bool,
    /// What is wrong.
    pub message: Cow<'static, str>,
    /// Where.
    pub place: Place,
    /// A second place that takes part, and what it is.
    pub related: Option<Box<(Place, &'static str)>>,
    /// What to do. A line end in it is ours, and never the user's.
    pub help: Cow<'static, str>,
}

impl Diagnostic {
    /// Replaces the lint's general advice with one line.
    pub fn with_help(self, help: impl Into<Cow<'static, str>>) -> Self {
        let help = self.help_line(&help.into()).into();
        Self { help, ..self }
    }

    /// Adds a line to the advice.
    pub fn and_help(self, line: &str) -> Self {
        let help = format!("{}\n{}", self.help, self.help_line(line)).into();
        Self { help, ..self }
    }

    /// Names the call of the macro that the problem is in, unless it does so already.
    pub(crate) fn through_call(self, call: Place) -> Self {
        match self.related.as_deref() {
            None => self.with_related(call, "called here"),
            Some((shown, _)) if shown.order() == call.order() => self,
            Some(_) => {
                let call = call.location();
                self.and_help(&format!("it gets there through the call at {call}"))
            }
        }
    }

    fn help_line(&self, line: &str) -> String {
        visible(&self.place.without_secrets(line.into())).into_owned()
    }

    /// Marks a second place.
    pub fn with_related(self, place: Place, label: &'static str) -> Self {
        Self {
            message: place.without_secrets(self.message),
            related: Some(Box::new((place, label))),
            ..self
        }
    }

    /// Makes it a warning by default, unless `is_sure`.
    pub(crate) fn error_only_if(self, is_sure: bool) -> Self {
        Self {
            is_tentative: !is_sure,
            ..self
        }
    }

    /// Whether it fails the compile.
    pub fn is_error(&self) -> bool {
        self.level == Level::Error
    }
}

/// How serious a diagnostic is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// A hint on writing.
    Advice,
    /// Shown, and the compile goes on.
    Warning,
    /// Fails the compile.
    Error,
}

impl Level {
    /// The word for it in a message.
    pub fn name(self) -> &'static str {
        match self {
            Self::Advice => "advice",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// Where a problem is.
#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    /// A whole file or folder.
    Path(String),
    /// A place in an application's config, which may hold secrets and is never quoted.
    Position {
        /// The config.
        path: String,
        /// From 1.
        line: usize,
        /// From 1, in characters.
        column: usize,
    },
    /// Text to quote and mark.
    Span {
        /// The file.
        document: Arc<Document>,
        /// The bytes to mark. Only their first line is shown.
        span: Range<usize>,
    },
}

impl Place {
    /// The path, as the user would type it.
    pub fn path(&self) -> &str {
        match self {
            Self::Path(path) | Self::Position { path, .. } => path,
            Self::Span { document, .. } => &document.path,
        }
    }

    /// The line and column, unless the place is a whole file or folder.
    pub fn position(&self) -> Option<(usize, usize)> {
        match self {
            Self::Path(_) => None,
            Self::Position { line, column, .. } => Some((*line, *column)),
            Self::Span { document, span } => Some(document.position(span.start)),
        }
    }

    /// Whether a key stands on its lines.
    pub fn has_secret(&self) -> bool {
        matches!(self, Self::Span { document, span } if document.has_secret_near(span))
    }

    /// `text`, which speaks of this place, without what may be a key.
    fn without_secrets<'a>(&self, text: Cow<'a, str>) -> Cow<'a, str> {
        let is_suspect = match self {
            Self::Path(_) => false,
            Self::Position { .. } => !secrets::find(&text).is_empty(),
            Self::Span { .. } => self.has_secret(),
        };
        if is_suspect {
            without_long_words(&text).into_owned().into()
        } else {
            text
        }
    }

    /// `path:line`, for a message.
    pub fn location(&self) -> String {
        match self.position() {
            Some((line, _)) => format!("{}:{line}", self.path()),
            None => self.path().to_owned(),
        }
    }

    /// A key that sorts places by path, and from the top of each file.
    pub fn order(&self) -> (&str, usize, usize) {
        match self {
            Self::Path(path) => (path, 0, 0),
            Self::Position { path, line, column } => (path, *line, *column),
            Self::Span { document, span } => (&document.path, 1, span.start),
        }
    }
}
