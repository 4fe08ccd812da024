//! What an expression means, before its place says what is asked of it.

use std::ops::Range;
use std::sync::Arc;

use super::expr::weight_of_text;
use super::typer::Typer;
use super::{Expr, Read, Step, Type, Usage};
use crate::config::schema::Shape;
use crate::diagnostic::Place;
use crate::syntax::{Expression, Form};
use crate::value::Value;

#[derive(Clone)]
pub(super) enum Term {
    Known {
        value: Value,
        /// Whether it comes from `[constants]`, so that another value is a small edit away.
        is_constant: bool,
    },
    Input(Access),
    Condition(Expr),
    Number(Expr),
    Text {
        text: Expr,
        is_escaped: bool,
    },
    /// The first of these whose condition holds. The last one's always does, and none nests.
    Either(Vec<Alternative>),
    /// `["a", "b"]`
    List(Vec<Operand>),
    /// The slot of a table of constants.
    Constants(usize),
    /// `loop`, by the input of its item.
    Loop(usize),
    /// `none`, as the argument of a macro. Like an `Option` that is `None`, it is never printed.
    Nothing,
    /// A fault says why.
    Failed,
}

/// An input, as a tag names it.
#[derive(Clone)]
pub(super) struct Access {
    pub(super) input: usize,
    /// As in [`Read::present`].
    pub(super) present: Vec<usize>,
    pub(super) span: Range<usize>,
    /// As in [`Read::argument`].
    pub(super) argument: Option<Arc<Place>>,
}

impl Access {
    pub(super) fn new(input: usize, span: Range<usize>) -> Self {
        Self {
            input,
            present: Vec::new(),
            span,
            argument: None,
        }
    }
}

/// One of the values that `if`, `or` or `default` chooses from.
#[derive(Clone)]
pub(super) struct Alternative {
    pub(super) condition: Expr,
    pub(super) term: Term,
}

/// A term, and where it is written.
#[derive(Clone)]
pub(super) struct Operand {
    pub(super) term: Term,
    pub(super) span: Range<usize>,
}

impl Term {
    pub(super) fn literal(value: Value) -> Self {
        Self::Known {
            value,
            is_constant: false,
        }
    }

    pub(super) fn is_constant(&self) -> bool {
        match self {
            Self::Known { is_constant, .. } => *is_constant,
            _ => false,
        }
    }

    /// This term, where a test shows it to be there.
    pub(super) fn when_present(mut self) -> Self {
        if let Self::Input(access) = &mut self {
            access.present.push(access.input);
        }
        self
    }

    /// About how many tests a copy of it costs.
    pub(super) fn weight(&self) -> usize {
        let mut weight = 0;
        match self {
            Self::Known { value, .. } => weight = weight_of_text(value),
            Self::Condition(expr) | Self::Number(expr) | Self::Text { text: expr, .. } => {
                weight = expr.weight();
            }
            Self::Either(alternatives) => {
                for alternative in alternatives {
                    weight += alternative.condition.weight() + alternative.term.weight();
                }
            }
            Self::List(items) => {
                for item in items {
                    weight += item.term.weight();
                }
            }
            Self::Input(_) | Self::Constants(_) | Self::Loop(_) | Self::Nothing | Self::Failed => {}
        }
        weight
    }
}

impl<'a> Typer<'a> {
    pub(super) fn term(&mut self, expression: &Expression) -> Term {
        if let Some(fault) = self.misplaced_macro(expression) {
            return self.fail(fault);
        }
        let span = expression.span.clone();
        match &expression.form {
            Form::Failed => Term::Failed,
            Form::Nothing => Term::Nothing,
            Form::Literal(value) => Term::literal(value.clone()),
            Form::Name => self.resolve(&self.source[span.clone()], span),
            Form::Call(name, arguments) => self.own_method(name.clone(), arguments, span),
            Form::Field(owner, word, name) => {
                self.member(owner, &Step::Field(word.as_str().into()), name, &span)
            }
            Form::Method(owner, name, arguments) if !arguments.is_empty() => {
                self.refuse_arguments(owner, name)
            }
            Form::Method(owner, name, _) => {
                let step = Step::Method(self.source[name.clone()].into());
                self.member(owner, &step, name, &span)
            }
            Form::Position(owner, position, name) => {
                self.member(owner, &Step::Position(*position), name, &span)
            }
            Form::List(items) => self.list(items),
            Form::Not(operand) => Term::Condition(self.condition(operand).negated()),
            Form::And(operands) => self.deciding_operand(operands, false),
            Form::Or(operands) => self.deciding_operand(operands, true),
            Form::Compare(left, operator, right) => self.comparison(left, *operator, right),
            Form::IsDefined(operand) => {
                let operand = self.term(operand);
                Term::Condition(self.presence(operand))
            }
            Form::Choose {
                then,
                condition,
                otherwise,
            } => self.inline_if(then, condition, otherwise.as_deref()),
            Form::Filter(value, name, arguments) => self.filtered(value, name, arguments),
        }
    }

    fn list(&mut self, items: &[Expression]) -> Term {
        if !self.spend(items.len()) {
            return Term::Failed;
        }
        let mut operands = Vec::new();
        for item in items {
            operands.push(Operand {
                term: self.term(item),
                span: item.span.clone(),
            });
        }
        Term::List(operands)
    }

    /// `None` for an input that is not declared.
    pub(super) fn shape(&self, input: usize) -> Option<&'a Shape> {
        let slot = self.inputs[input].slot?;
        Some(&self.schema.slots[slot].shape)
    }

    /// `None` if only the program knows it, or if the term has no one type.
    pub(super) fn type_of(&self, term: &Term) -> Option<Type> {
        match term {
            Term::Known { value, .. } => Some(match value {
                Value::Absent => Type::Absent,
                Value::Bool(_) => Type::Bool,
                Value::Integer(_) => Type::Integer,
                _ => Type::Text,
            }),
            Term::Input(access) => {
                let slot = self.inputs[access.input].slot?;
                Some(Type::of_slot(self.schema, slot))
            }
            Term::Condition(_) => Some(Type::Bool),
            Term::Number(_) => Some(Type::Integer),
            Term::Text { .. } => Some(Type::Text),
            Term::Constants(_) | Term::Loop(_) => Some(Type::Record),
            Term::Either(_) | Term::List(_) | Term::Nothing | Term::Failed => None,
        }
    }

    /// What a message calls `term`.
    pub(super) fn noun(&self, term: &Term) -> &'static str {
        match (self.type_of(term), term) {
            (Some(kind), _) => kind.noun(),
            (None, Term::Input(_)) => "an input",
            (None, Term::List(_)) => "a list of strings",
            (None, Term::Nothing) => "`none`",
            (None, _) => "one of several values",
        }
    }

    pub(super) fn read(&mut self, access: Access, usage: Usage) -> Expr {
        self.inputs.note(access.input, usage);
        Expr::Read(Read {
            input: access.input,
            usage,
            present: access.present,
            place: self.place(access.span),
            argument: access.argument,
        })
    }

    /// `term` as an operand that is used in this way, if its type allows that.
    pub(super) fn used_as(&mut self, term: &Term, usage: Usage) -> Option<Expr> {
        if self.type_of(term).is_some_and(|kind| !usage.allows(kind)) {
            return None;
        }
        match term {
            Term::Input(access) => Some(self.read(access.clone(), usage)),
            Term::Known { value, .. } => Some(Expr::Known(value.clone())),
            Term::Condition(expr) | Term::Number(expr) | Term::Text { text: expr, .. } => {
                Some(expr.clone())
            }
            _ => None,
        }
    }

    /// The text that `term` prints. That of an inline `if` with no `else` may be nothing.
    pub(super) fn as_text(&mut self, term: &Term) -> Option<Expr> {
        if self.type_of(term) == Some(Type::Absent) {
            return Some(Expr::Known("".into()));
        }
        self.used_as(term, Usage::Text)
    }
}
