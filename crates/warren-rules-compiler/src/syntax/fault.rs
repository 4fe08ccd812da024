//! A mistake in a tag, before it has a place in a file.

use std::ops::Range;

use crate::diagnostic::{Diagnostic, Lint, Place};
use crate::fatal::disk::OVER_LIMIT;
use crate::fatal::template::{BAD_TEMPLATE, UNKNOWN_INPUT, with_hint_at_raw};

pub(super) const IN_RUST: &str =
    "compute it in Rust: pass the result as an input, or write a method and call that";

#[derive(Clone, Debug)]
pub(crate) struct Fault {
    /// In the text that was being read.
    pub(crate) span: Range<usize>,
    lint: &'static Lint,
    message: String,
    help: Vec<String>,
}

impl Fault {
    pub(crate) fn new(span: Range<usize>, message: String) -> Self {
        Self {
            span,
            lint: &BAD_TEMPLATE,
            message,
            help: Vec::new(),
        }
    }

    pub(crate) fn unknown(span: Range<usize>, message: String, help: String) -> Self {
        Self {
            lint: &UNKNOWN_INPUT,
            ..Self::new(span, message).help(help)
        }
    }

    /// Jinja has `construct`, and the subset does not.
    pub(crate) fn unsupported(span: Range<usize>, construct: &str) -> Self {
        Self::new(span, format!("{construct} is not supported in rules")).help(IN_RUST)
    }

    pub(crate) fn range(span: Range<usize>) -> Self {
        Self::unsupported(span, "a range").help(
            "loop over a list input, whose items `loop.index` counts; or compare with `<` and `>`",
        )
    }

    pub(crate) fn slice(span: Range<usize>) -> Self {
        Self::unsupported(span, "a slice").help(
            "in a loop, test the position, as in `{% if loop.index <= 3 %}`; or cut it in Rust",
        )
    }

    pub(crate) fn too_deep(span: Range<usize>) -> Self {
        let message = "with the arguments of its macros in place, this is nested too deep";
        let fault = Self::new(span, message.to_owned());
        Self {
            lint: &OVER_LIMIT,
            ..fault.help("compute it in Rust, and pass the result as an input")
        }
    }

    pub(crate) fn too_many_comparisons(span: Range<usize>) -> Self {
        let fault = Self::new(span, "this tag has more than 50,000 comparisons".to_owned());
        Self {
            lint: &OVER_LIMIT,
            ..fault.help("pass a list, and test it with `in`")
        }
    }

    /// Replaces the advice.
    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.help = vec![help.into()];
        self
    }

    pub(crate) fn help_if(self, help: Option<String>) -> Self {
        help.into_iter().fold(self, Self::help)
    }

    pub(crate) fn and_help(mut self, line: &str) -> Self {
        self.help.push(line.to_owned());
        self
    }

    pub(crate) fn at(self, place: Place) -> Diagnostic {
        let problem = self.lint.at(place, self.message);
        let mut lines = self.help.into_iter();
        with_hint_at_raw(match lines.next() {
            Some(first) => lines.fold(problem.with_help(first), |it, line| it.and_help(&line)),
            None => problem,
        })
    }
}
