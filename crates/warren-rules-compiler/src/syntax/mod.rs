//! From a template's text to an untyped tree. Nothing here knows what a name stands for.

mod definitions;
mod expression;
mod fault;
mod foreign;
mod handlebars;
pub(crate) mod methods;
mod statement;
mod super_tag;
pub(crate) mod tags;
mod tokens;
pub(crate) mod when;

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

pub(crate) use definitions::{Definition, Import, Macro, MacroHead, Meaning};
pub(crate) use expression::{Argument, Comparison, Expression, Form};
pub(crate) use fault::Fault;
pub(crate) use statement::parse;
pub use super_tag::super_tags;

/// One file's text, parsed. Spans are into that text.
#[derive(Debug, Default)]
pub(crate) struct Parsed {
    pub(crate) statements: Vec<Statement>,
    pub(crate) macros: Vec<Macro>,
    /// The names of its macros, and those that it imports.
    pub(crate) definitions: HashMap<String, Definition>,
    pub(crate) split: tags::Split,
    /// Each `when` of its front matter. There should be at most one.
    pub(crate) whens: Vec<when::When>,
    pub(crate) faults: Vec<Fault>,
    /// Whether a mistake leaves in doubt which text stands in which branch.
    pub(crate) has_lost_shape: bool,
    /// Names that a refused tag would have defined. An error says so already.
    pub(crate) excused: Vec<String>,
    /// The first tag that is nested too deep, where reading stopped.
    pub(crate) too_deep: Option<Range<usize>>,
}

#[derive(Debug)]
pub(crate) enum Statement {
    Text(Range<usize>),
    /// With its tag.
    Print(Range<usize>, Expression),
    /// `if` or `for`, and each `elif` and `else` of it.
    Branch(Vec<Clause>),
    /// With its tag.
    Include(Range<usize>, FileName),
    Import(Import),
    /// `{% cache_boundary %}`
    Boundary(Range<usize>),
}

/// The path in a tag, and the place of its string.
#[derive(Clone, Debug)]
pub(crate) struct FileName {
    pub(crate) path: Arc<str>,
    pub(crate) span: Range<usize>,
}

/// A tag that opens an arm, and all up to the next one.
#[derive(Debug)]
pub(crate) struct Clause {
    pub(crate) tag: Range<usize>,
    pub(crate) head: Head,
    pub(crate) body: Vec<Statement>,
}

#[derive(Debug)]
pub(crate) enum Head {
    If(Expression),
    Else,
    For(LoopHead),
    /// Only while it is read. `None` after a mistake.
    Macro(Option<MacroHead>),
}

/// `names in list if filter`
#[derive(Debug)]
pub(crate) struct LoopHead {
    /// One, or one for each side of a pair.
    pub(crate) names: Vec<Range<usize>>,
    pub(crate) list: Expression,
    pub(crate) filter: Option<Expression>,
}
