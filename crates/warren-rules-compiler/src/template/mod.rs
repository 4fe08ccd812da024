//! From each rule to a [`Template`]: a tree whose names are resolved, and whose types are checked.

mod alternatives;
mod arguments;
#[cfg(feature = "overlay")]
mod blank;
mod branch;
mod call;
mod compare;
mod condition;
mod defined;
mod expr;
mod extend;
mod filter;
mod import;
mod include;
mod inputs;
#[cfg(feature = "loans")]
mod loans;
mod member;
mod nodes;
mod present;
mod print;
mod root;
mod scope;
mod settled;
mod term;
mod typer;
mod usage;
mod value_use;
mod volatile;

pub use expr::{Expr, Operator, Read, filter_call};
pub(crate) use filter::CountedText;
pub use inputs::{Input, Inputs, Step};
#[cfg(feature = "loans")]
pub use loans::{Loan, Loans};
pub use nodes::{
    Arm, Called, Include, Loop, Node, Opener, Origin, each_read, includes_around, spliced, visit,
};
pub(crate) use root::compile;
pub use usage::{Type, Usage};
pub use value_use::{Stop, ValueUse};
use warren_rules_text::push_list_item;

use crate::config::schema::{Schema, Shape};
use crate::diagnostic::Place;
use crate::parse::Rule;
use crate::syntax::Parsed;

/// A root's inputs, and the tree of each of its rules.
#[derive(Debug)]
pub struct Templates {
    /// What is declared, with `mode` as the last input if the root has modes.
    pub schema: Schema,
    /// The slot of the built-in `mode`.
    pub mode: Option<usize>,
    /// What the templates read.
    pub inputs: Inputs,
    /// The first input that is declared or else read. A root without one has a finished text for
    /// each mode.
    pub first_input: Option<Place>,
    /// Whether a template may read names that nothing declares.
    pub has_open_inputs: bool,
    /// False after a mistake in the settings, when the schema may be incomplete or no valid Rust.
    pub is_declared_well: bool,
    /// For each input, how it stands to `volatile`. Empty if there are no entries.
    volatile: Vec<Option<volatile::Volatility>>,
    /// By the index of the rule. That of a rule which no block holds is empty.
    by_rule: Vec<Template>,
    /// Likewise, for each rule that was read as a template, included ones too.
    parsed: Vec<Option<Parsed>>,
    /// Whether any stage so far had an error, after which something may only seem unused.
    pub(crate) has_errors: bool,
}

/// What one rule gives to a block. A plain rule is one node.
#[derive(Debug, Default)]
pub struct Template {
    /// With its includes in place.
    pub nodes: Vec<Node>,
    /// Each tag in it or in those that includes or imports a rule, and that rule.
    pub includes: Vec<(Origin, usize)>,
    /// Its size with its includes and constants.
    pub(crate) bytes: usize,
    /// Likewise. Each `and`, `or` and listed value counts as a tag too.
    pub(crate) tags: usize,
    /// Whether it gives another text in another mode.
    pub reads_mode: bool,
    /// Whether it holds a cache boundary.
    pub has_boundary: bool,
    /// Whether it defines macros and gives no text, so that it is no prompt.
    pub has_only_macros: bool,
    /// Whether it has a mistake, so that its outcomes are not known.
    pub has_faults: bool,
    /// Whether that leaves in doubt which text stands in which branch.
    pub has_lost_shape: bool,
    /// For an item of a list, the length of the line end and the number that it starts with.
    pub(crate) marker: usize,
    /// Whether it gives its rule's text as that stands, so that lints read the file itself.
    pub is_verbatim: bool,
}

impl Template {
    fn of_text(index: usize, rule: &Rule) -> Self {
        let span = 0..rule.text().len();
        let origin = Origin { rule: index, span };
        let (node, marker) = if rule.item.is_some() {
            let mut numbered = String::new();
            let marker = push_list_item(&mut numbered, index + 1, rule.text()).start;
            (Node::Constant(origin, numbered.into()), marker)
        } else {
            (Node::Text(origin), 0)
        };
        Self {
            nodes: vec![node],
            bytes: rule.text().len(),
            marker,
            is_verbatim: true,
            ..Self::default()
        }
    }
}

impl Templates {
    /// The tree of the rule at this index.
    pub fn of(&self, rule: usize) -> &Template {
        &self.by_rule[rule]
    }

    /// The tags of the rule at this index as they are written, if it was read as a template.
    pub(crate) fn parsed(&self, rule: usize) -> Option<&Parsed> {
        self.parsed.get(rule)?.as_ref()
    }

    /// Each one that has tags or a `when`, with the index of its rule.
    pub fn with_tags(&self) -> impl Iterator<Item = (usize, &Template)> {
        let all = self.by_rule.iter().enumerate();
        all.filter(|(_, template)| !template.is_verbatim && !template.nodes.is_empty())
    }

    /// What `input` is declared as.
    pub fn shape(&self, input: usize) -> Option<&Shape> {
        Some(&self.schema.slots[self.inputs[input].slot?].shape)
    }

    /// Whether `read` is of a choice, or of the built-in `mode`.
    pub fn is_choice(&self, read: &Read) -> bool {
        !self.values(read).is_empty()
    }

    /// The values that such a one can have.
    pub fn values(&self, read: &Read) -> &[String] {
        match self.inputs[read.input].slot {
            Some(slot) => self.schema.values(slot),
            None => &[],
        }
    }

    /// Whether `expr` reads the item of a loop.
    pub(crate) fn is_of_item(&self, expr: &Expr) -> bool {
        let mut is_of_item = false;
        expr.each_read(&mut |read| is_of_item |= self.inputs[read.input].depth > 0);
        is_of_item
    }

    /// Whether `read` is of anything but the built-in `mode`.
    pub fn is_given(&self, read: &Read) -> bool {
        self.inputs[read.input].step != Step::Mode
    }
}
