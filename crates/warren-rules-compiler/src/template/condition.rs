//! What an expression comes to where it is tested.

use std::cmp::Ordering;
use std::ops::Range;

use super::term::{Access, Term};
use super::typer::Typer;
use super::{Expr, Inputs, Operator, Step, Type, Usage};
use crate::syntax::{Expression, Fault, Form};
use crate::value::Value;

/// How many characters of a condition with a mistake tell it from others.
const LONGEST_WORDING: usize = 256;

impl Typer<'_> {
    /// `expression` alone in a condition.
    pub(super) fn condition(&mut self, expression: &Expression) -> Expr {
        match &expression.form {
            Form::And(operands) => self.junction(Operator::All, operands),
            Form::Or(operands) => self.junction(Operator::Any, operands),
            _ => {
                let term = self.term(expression);
                self.truth(&term, &expression.span)
            }
        }
    }

    fn junction(&mut self, operator: Operator, operands: &[Expression]) -> Expr {
        let mark = self.present.mark();
        let mut conditions = Vec::new();
        if self.spend(operands.len() - 1) {
            for operand in operands {
                let (condition, settled) = self.condition_in_call(operand);
                // The next operand is read only if this one has not decided.
                self.learn(&condition, operator == Operator::All);
                conditions.push(condition);
                if settled == Some(operator == Operator::Any) {
                    break;
                }
            }
        }
        self.present.forget_since(mark);
        Expr::Apply(operator, conditions)
    }

    pub(super) fn truth(&mut self, term: &Term, span: &Range<usize>) -> Expr {
        match term {
            Term::Failed => self.unknown(span),
            Term::Condition(condition) => condition.clone(),
            Term::Known { value, is_constant } => {
                let truth = Expr::Known(Value::Bool(value.is_true()));
                if *is_constant {
                    self.switch(truth, &self.source[span.clone()])
                } else {
                    truth
                }
            }
            Term::Number(number) => {
                let operands = vec![number.clone(), Expr::Known(Value::Integer(0))];
                Expr::Apply(Operator::Order(Ordering::Equal), operands).negated()
            }
            Term::Text { text, .. } => {
                let operands = vec![text.clone(), Expr::Known("".into())];
                Expr::Apply(Operator::Equal, operands).negated()
            }
            Term::Either(alternatives) => {
                self.test_alternatives(alternatives, &|typer, term| typer.truth(term, span))
            }
            Term::Nothing => Expr::FALSE,
            Term::List(items) if !self.calls.is_empty() => {
                Expr::Known(Value::Bool(!items.is_empty()))
            }
            Term::Input(_) | Term::List(_) | Term::Constants(_) | Term::Loop(_) => {
                match self.used_as(term, Usage::Truth) {
                    Some(truth) => truth,
                    None => self.refuse_condition(term, span),
                }
            }
        }
    }

    fn refuse_condition(&mut self, term: &Term, span: &Range<usize>) -> Expr {
        let wording = &self.source[span.clone()];
        let help = match self.type_of(term) {
            Some(Type::Choice) => format!("compare it, as in `{wording} == \"…\"`"),
            Some(_) => "test one of its fields".to_owned(),
            None => "test a list input, or whether a value is `in` it".to_owned(),
        };
        let message = format!("{} cannot be a condition", self.noun(term));
        self.fail(Fault::new(span.clone(), message).help(help));
        self.unknown(span)
    }

    /// Whether `term` is there.
    pub(super) fn presence(&mut self, term: Term) -> Expr {
        match term {
            Term::Input(access) => self.read(access, Usage::Presence),
            Term::Either(alternatives) => {
                self.test_alternatives(&alternatives, &|typer, term| typer.presence(term.clone()))
            }
            Term::Nothing => Expr::FALSE,
            _ if self.type_of(&term) == Some(Type::Absent) => Expr::FALSE,
            _ => Expr::TRUE,
        }
    }

    /// Stands in for a condition with a mistake, so that each of its arms is still linted.
    pub(super) fn unknown(&mut self, span: &Range<usize>) -> Expr {
        // Many alternatives of one long expression may each have a mistake.
        let wording = &self.source[span.clone()];
        let wording = String::from_iter(wording.chars().take(LONGEST_WORDING));
        let step = Step::Field(format!("({wording})").into());
        let input = self.inputs.add(Inputs::WHOLE, step, None, &wording);
        self.read(Access::new(input, span.clone()), Usage::Truth)
    }

    /// Marks `condition` as one that a constant decides.
    pub(super) fn switch(&mut self, condition: Expr, wording: &str) -> Expr {
        if !self.spend_bytes(wording.len()) {
            return condition;
        }
        Expr::Apply(Operator::Switch(wording.into()), vec![condition])
    }
}
