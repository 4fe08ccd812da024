//! What a condition or a printed value is made of.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use warren_rules_runtime::filters::{self, Argument, Filter};

use super::{Inputs, Usage};
use crate::config::schema::{Schema, Shape};
use crate::diagnostic::Place;
use crate::value::Value;

/// An expression whose types are checked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    /// Known now.
    Known(Value),
    /// What an input gives.
    Read(Read),
    /// An operator and its operands.
    Apply(Operator, Vec<Expr>),
}

/// What can be done with values.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    /// `not`
    Not,
    /// `and`, of any number of conditions.
    All,
    /// `or`, likewise.
    Any,
    /// Whether two texts, integers or bools are equal.
    Equal,
    /// Whether the first integer compares so to the second.
    Order(Ordering),
    /// Whether the first text is in the second, or among the texts of a list.
    In,
    /// Whether a list has an item, which is this input, that meets the second operand, if any.
    HasItem(usize),
    /// A condition that reads a constant, as it was written. With another value it might hold.
    Switch(Arc<str>),
    /// The number of characters of a text.
    Length,
    /// One less than an integer.
    Predecessor,
    /// The texts of a list, with the second operand between them.
    Join,
    /// The filter at this position of the run time's list, on a text and its known arguments.
    Filter(usize),
}

/// One use of an input. Two are equal if they ask the same of the same input.
#[derive(Clone, Debug)]
pub struct Read {
    /// Its index among the root's [`Inputs`].
    pub input: usize,
    /// What is asked of it.
    pub usage: Usage,
    /// Of the input and those that hold it, the ones that a test around here shows to be there.
    pub present: Vec<usize>,
    /// Where it is named.
    pub place: Place,
    /// If that is by a macro's parameter, where the argument names it.
    pub argument: Option<Arc<Place>>,
}

impl PartialEq for Read {
    fn eq(&self, other: &Self) -> bool {
        self.input == other.input && self.usage == other.usage
    }
}

impl Eq for Read {}

impl Hash for Read {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.input.hash(hasher);
        self.usage.hash(hasher);
    }
}

impl Expr {
    /// The condition that always holds.
    pub const TRUE: Self = Self::Known(Value::Bool(true));
    /// The condition that never does.
    pub const FALSE: Self = Self::Known(Value::Bool(false));

    /// The longest choice that this is made from, through `join` and any filters.
    pub(crate) fn longest_choice<'s>(
        &self,
        inputs: &Inputs,
        schema: &'s Schema,
    ) -> Option<&'s str> {
        let slot = match self {
            Self::Apply(Operator::Join | Operator::Filter(_), operands) => {
                return operands[0].longest_choice(inputs, schema);
            }
            Self::Read(read) => inputs[read.input].slot?,
            _ => return None,
        };
        let values = match schema.slots[slot].shape {
            Shape::List(item) => schema.values(item),
            _ => schema.values(slot),
        };
        let longest = values.iter().max_by_key(|value| value.len())?;
        Some(longest)
    }

    pub(crate) fn negated(self) -> Self {
        match self {
            Self::Known(value) => Self::Known(Value::Bool(!value.is_true())),
            Self::Apply(Operator::Not, mut operands) => operands.remove(0),
            other => Self::Apply(Operator::Not, vec![other]),
        }
    }

    /// About how many tests it costs.
    pub(super) fn weight(&self) -> usize {
        let mut weight = 0;
        self.visit(&mut |expr| {
            weight += 1;
            if let Self::Known(value) = expr {
                weight += weight_of_text(value);
            }
        });
        weight
    }

    /// How many operators stand around its innermost operand.
    pub(super) fn depth(&self) -> usize {
        let mut depth = 0;
        if let Self::Apply(_, operands) = self {
            for operand in operands {
                depth = depth.max(operand.depth() + 1);
            }
        }
        depth
    }

    /// Gives `take` this expression and all within it.
    pub fn visit<'a>(&'a self, take: &mut dyn FnMut(&'a Self)) {
        take(self);
        if let Self::Apply(_, operands) = self {
            for operand in operands {
                operand.visit(take);
            }
        }
    }

    /// Gives `take` each use of an input in it.
    pub fn each_read<'a>(&'a self, take: &mut dyn FnMut(&'a Read)) {
        self.visit(&mut |expr| {
            if let Self::Read(read) = expr {
                take(read);
            }
        });
    }
}

/// How many tests a copy of `value` costs for its length.
pub(super) fn weight_of_text(value: &Value) -> usize {
    const BYTES_PER_TEST: usize = 256;
    value.text().len() / BYTES_PER_TEST
}

/// The filter of an [`Operator::Filter`], and the arguments among its `operands`.
pub fn filter_call(index: usize, operands: &[Expr]) -> (&'static Filter, Vec<Argument<'_>>) {
    let mut arguments = Vec::new();
    for operand in &operands[1..] {
        if let Expr::Known(value) = operand
            && let Some(argument) = as_argument(value)
        {
            arguments.push(argument);
        }
    }
    (filters::ALL[index], arguments)
}

pub(super) fn as_argument(value: &Value) -> Option<Argument<'_>> {
    match value {
        Value::Text(text) => Some(Argument::Text(text)),
        Value::Integer(width) => u8::try_from(*width).ok().map(Argument::Width),
        Value::Bool(flag) => Some(Argument::Flag(*flag)),
        _ => None,
    }
}
