//! What an expression means, before its place says what is asked of it.

use std::cmp::Ordering;
use std::ops::Range;

use super::typer::Typer;
use super::{Expr, Operator, Read, Step, Usage};
use crate::config::schema::Shape;
use crate::syntax::{Expression, Fault, Form};
use crate::value::Value;

#[derive(Clone)]
pub(super) enum Term {
    /// With whether it comes from a constant.
    Known(Value, bool),
    Input(Access),
    Condition(Expr),
    Number(Expr),
    /// With whether it is escaped already.
    Text(Expr, bool),
    /// The first of these whose condition holds. The last one's always does, and none nests.
    Either(Vec<(Expr, Term)>),
    /// `["a", "b"]`
    List(Vec<(Term, Range<usize>)>),
    /// The slot of a table of constants.
    Constants(usize),
    /// `loop`, by the input of its item.
    Loop(usize),
    /// A fault says why.
    Failed,
}

/// An input, as a tag names it.
#[derive(Clone)]
pub(super) struct Access {
    pub(super) input: usize,
    pub(super) shown: Vec<usize>,
    span: Range<usize>,
}

impl Access {
    pub(super) fn new(input: usize, shown: Vec<usize>, span: Range<usize>) -> Self {
        Self { input, shown, span }
    }
}

impl Term {
    /// This term, where a test shows it to be there.
    pub(super) fn shown(mut self) -> Self {
        if let Self::Input(access) = &mut self {
            access.shown.push(access.input);
        }
        self
    }

    /// About how many tests a copy of it costs.
    pub(super) fn weight(&self) -> usize {
        let count = |expr: &Expr| {
            let mut count = 0;
            expr.visit(&mut |_| count += 1);
            count
        };
        match self {
            Self::Condition(expr) | Self::Number(expr) | Self::Text(expr, _) => count(expr),
            Self::Either(options) => options.iter().map(|it| count(&it.0) + it.1.weight()).sum(),
            Self::List(items) => items.iter().map(|it| it.0.weight()).sum(),
            _ => 0,
        }
    }
}

impl<'a> Typer<'a> {
    /// `None` for an input that is not declared.
    pub(super) fn shape(&self, input: usize) -> Option<&'a Shape> {
        Some(&self.schema.slots[self.inputs[input].slot?].shape)
    }

    pub(super) fn noun(&self, term: &Term) -> &'static str {
        match term {
            Term::Known(Value::Bool(_), _) | Term::Condition(_) => "a bool",
            Term::Known(Value::Integer(_), _) | Term::Number(_) => "an integer",
            Term::Known(..) | Term::Text(..) => "text",
            Term::Input(access) => match self.shape(access.input) {
                Some(Shape::Bool) => "a bool",
                Some(Shape::Integer) => "an integer",
                Some(Shape::Text) => "text",
                Some(Shape::Choice(_)) => "a choice",
                Some(Shape::List(_)) => "a list",
                Some(_) => "a record",
                None => "an input",
            },
            Term::Either(_) | Term::Failed => "one of several values",
            Term::List(_) => "a list of strings",
            Term::Constants(_) | Term::Loop(_) => "a record",
        }
    }

    pub(super) fn read(&mut self, Access { input, shown, span }: Access, usage: Usage) -> Expr {
        self.inputs.note(input, usage);
        Expr::Read(Read {
            input,
            usage,
            shown,
            place: self.place(span),
        })
    }

    /// `term` as what `usage` gives, if its type allows that.
    pub(super) fn used_as(&mut self, term: &Term, usage: Usage) -> Option<Expr> {
        use {Shape as S, Usage as U};
        let schema = self.schema;
        let prints = |slot: &usize| matches!(schema.slots[*slot].shape, S::Text | S::Choice(_));
        match (term, usage) {
            (Term::Input(access), _) => {
                let fits = match (self.shape(access.input), usage) {
                    (None, _) | (_, U::Presence) => true,
                    (Some(S::Bool), U::Truth | U::Bool) => true,
                    (Some(S::Integer), U::Truth | U::Text | U::Integer) => true,
                    (Some(S::Text), U::Truth | U::Text | U::Length | U::Members) => true,
                    (Some(S::Choice(_)), U::Text) => true,
                    (Some(S::List(_)), U::Truth | U::Length | U::Items) => true,
                    (Some(S::List(item)), U::Texts | U::Members) => prints(item),
                    _ => false,
                };
                fits.then(|| self.read(access.clone(), usage))
            }
            (Term::Known(value @ (Value::Text(_) | Value::Absent), _), U::Text | U::Members)
            | (Term::Known(value @ Value::Integer(_), _), U::Text | U::Integer)
            | (Term::Known(value @ Value::Bool(_), _), U::Bool) => Some(Expr::Known(value.clone())),
            (Term::Condition(expr), U::Truth | U::Bool)
            | (Term::Number(expr), U::Text | U::Integer)
            | (Term::Text(expr, _), U::Text | U::Members) => Some(expr.clone()),
            _ => None,
        }
    }

    pub(super) fn term(&mut self, Expression { form, span }: &Expression) -> Term {
        let (source, span) = (self.source, span.clone());
        let mut member = |owner: &Expression, step: Step, name: &Range<usize>| {
            let owner = self.term(owner);
            self.each_option(owner, &|this, it| {
                this.member(it, step.clone(), [name.clone(), span.clone()])
            })
        };
        match form {
            Form::Failed => Term::Failed,
            Form::Literal(value) => Term::Known(value.clone(), false),
            Form::Field(owner, name, at) => member(owner, Step::Field(name.as_str().into()), at),
            Form::Method(owner, at) => member(owner, Step::Method(source[at.clone()].into()), at),
            Form::Position(owner, position, at) => member(owner, Step::Position(*position), at),
            Form::Name => self.resolve(&source[span.clone()], span),
            Form::Call(name) => self.own_method(name.clone(), span),
            Form::List(items) if self.spend(items.len()) => Term::List(
                items
                    .iter()
                    .map(|it| (self.term(it), it.span.clone()))
                    .collect(),
            ),
            Form::List(_) => Term::Failed,
            Form::Not(operand) => Term::Condition(self.condition(operand).negated()),
            Form::And(operands) => self.deciding_operand(operands, false),
            Form::Or(operands) => self.deciding_operand(operands, true),
            Form::Compare(left, operator, right) => self.comparison(left, operator, right),
            Form::IsDefined(operand) => {
                let operand = self.term(operand);
                Term::Condition(self.presence(operand))
            }
            Form::Choose {
                then,
                condition,
                otherwise,
            } => {
                let condition = self.condition(condition);
                let then = self.assuming(&condition, true, |it| it.term(then));
                let otherwise = match otherwise {
                    Some(otherwise) => self.assuming(&condition, false, |it| it.term(otherwise)),
                    None => Term::Known(Value::Absent, false),
                };
                self.either(vec![(condition, then), (Expr::TRUE, otherwise)])
            }
            Form::Filter(value, name, arguments) => self.filtered(value, name.clone(), arguments),
        }
    }

    fn assuming(
        &mut self,
        condition: &Expr,
        truth: bool,
        work: impl Fn(&mut Self) -> Term,
    ) -> Term {
        let mark = self.shown.mark();
        self.shown.learn(condition, truth);
        let term = work(self);
        self.shown.forget_since(mark);
        term
    }

    /// `and` or `or` as a value, which in Jinja is the first operand that is `decisive`.
    fn deciding_operand(&mut self, operands: &[Expression], decisive: bool) -> Term {
        let (mark, mut options) = (self.shown.mark(), Vec::new());
        for (index, operand) in operands.iter().enumerate() {
            let term = self.term(operand);
            if index + 1 == operands.len() || !self.spend(1 + term.weight()) {
                options.push((Expr::TRUE, term));
                break;
            }
            let truth = self.truth(term.clone(), operand.span.clone());
            self.shown.learn(&truth, !decisive);
            options.push(if decisive {
                (truth, term.shown())
            } else {
                (truth.negated(), term)
            });
        }
        self.shown.forget_since(mark);
        self.either(options)
    }

    /// The first of `options` whose condition holds.
    pub(super) fn either(&mut self, options: Vec<(Expr, Term)>) -> Term {
        let mut flat = Vec::new();
        for (outer, term) in options {
            match term {
                Term::Failed => return Term::Failed,
                Term::Either(inner) => {
                    if !self.spend(inner.len() * Term::Condition(outer.clone()).weight()) {
                        return Term::Failed;
                    }
                    let both = |inner: Expr| match inner {
                        Expr::Known(Value::Bool(true)) => outer.clone(),
                        _ if outer == Expr::TRUE => inner,
                        _ => Expr::Apply(Operator::All, vec![outer.clone(), inner]),
                    };
                    flat.extend(inner.into_iter().map(|(inner, term)| (both(inner), term)));
                }
                term => flat.push((outer, term)),
            }
        }
        Term::Either(flat)
    }

    /// What `work` makes of whichever value `term` has.
    pub(super) fn each_option(
        &mut self,
        term: Term,
        work: &dyn Fn(&mut Self, Term) -> Term,
    ) -> Term {
        match term {
            Term::Either(options) if self.spend(options.len()) => {
                let options = options.into_iter().map(|(when, it)| (when, work(self, it)));
                let options = options.collect();
                self.either(options)
            }
            Term::Either(_) | Term::Failed => Term::Failed,
            term => work(self, term),
        }
    }

    /// `expression` alone in a condition.
    pub(super) fn condition(&mut self, expression: &Expression) -> Expr {
        let (operator, operands) = match &expression.form {
            Form::And(operands) => (Operator::All, operands),
            Form::Or(operands) => (Operator::Any, operands),
            _ => {
                let term = self.term(expression);
                return self.truth(term, expression.span.clone());
            }
        };
        let (mark, mut conditions) = (self.shown.mark(), Vec::new());
        if self.spend(operands.len() - 1) {
            for operand in operands {
                conditions.push(self.condition(operand));
                self.shown
                    .learn(&conditions[conditions.len() - 1], operator == Operator::All);
            }
        }
        self.shown.forget_since(mark);
        Expr::Apply(operator, conditions)
    }

    pub(super) fn truth(&mut self, term: Term, span: Range<usize>) -> Expr {
        if let Some(truth) = self.used_as(&term, Usage::Truth) {
            return truth;
        }
        let wording = &self.source[span.clone()];
        let differs =
            |operator, expr, from| Expr::Apply(operator, vec![expr, Expr::Known(from)]).negated();
        let help = match &term {
            Term::Failed => return self.unknown(span),
            Term::Known(value, is_constant) => {
                return self.switched(
                    Expr::Known(Value::Bool(value.is_true())),
                    *is_constant,
                    span,
                );
            }
            Term::Number(it) => {
                return differs(
                    Operator::Order(Ordering::Equal),
                    it.clone(),
                    Value::Integer(0),
                );
            }
            Term::Text(it, _) => return differs(Operator::Equal, it.clone(), "".into()),
            Term::Either(options) => {
                let truths = options
                    .iter()
                    .map(|(when, it)| (when.clone(), self.truth(it.clone(), span.clone())));
                let truths = truths.collect();
                return self.first_that_applies(truths);
            }
            Term::List(_) => "test a list input, or whether a value is `in` it".to_owned(),
            _ if self.noun(&term) == "a choice" => {
                format!("compare it, as in `{wording} == \"…\"`")
            }
            _ => "test one of its fields".to_owned(),
        };
        let message = format!("{} cannot be a condition", self.noun(&term));
        self.fail(Fault::new(span.clone(), message).help(help));
        self.unknown(span)
    }

    pub(super) fn presence(&mut self, term: Term) -> Expr {
        match term {
            Term::Input(access) => self.read(access, Usage::Presence),
            Term::Either(options) => {
                let options = options
                    .into_iter()
                    .map(|(when, it)| (when, self.presence(it)));
                let options = options.collect();
                self.first_that_applies(options)
            }
            Term::Known(Value::Absent, _) => Expr::FALSE,
            _ => Expr::TRUE,
        }
    }

    /// The second of the first pair whose first holds.
    fn first_that_applies(&mut self, options: Vec<(Expr, Expr)>) -> Expr {
        let (mut any, mut earlier) = (Vec::new(), Vec::<Expr>::new());
        for (when, truth) in options {
            let all = Expr::Apply(
                Operator::All,
                [&earlier[..], &[when.clone(), truth]].concat(),
            );
            if !self.spend(Term::Condition(all.clone()).weight()) {
                break;
            }
            any.push(all);
            earlier.push(when.negated());
        }
        Expr::Apply(Operator::Any, any)
    }

    /// Stands in for a condition with a mistake, so that each of its arms is still linted.
    pub(super) fn unknown(&mut self, span: Range<usize>) -> Expr {
        let wording = &self.source[span.clone()];
        let input = self.inputs.add(
            super::Inputs::WHOLE,
            Step::Field(format!("({wording})").into()),
            None,
            wording,
        );
        self.read(Access::new(input, Vec::new(), span), Usage::Truth)
    }

    pub(super) fn switched(&self, condition: Expr, is_switch: bool, span: Range<usize>) -> Expr {
        match is_switch {
            true => Expr::Apply(Operator::Switch(self.source[span].into()), vec![condition]),
            false => condition,
        }
    }
}
