//! The types of `==`, `<` and the like, and of `in`.

use std::cmp::Ordering;
use std::ops::Range;

use super::term::Term;
use super::typer::Typer;
use super::{Expr, Operator, Usage};
use crate::config::schema::Shape;
use crate::syntax::{Expression, Fault};
use crate::value::Value;

type Side<'t> = (&'t Term, &'t Range<usize>);

impl Typer<'_> {
    pub(super) fn comparison(
        &mut self,
        left: &Expression,
        operator: &str,
        right: &Expression,
    ) -> Term {
        let (a, b) = (self.term(left), self.term(right));
        let span = left.span.start..right.span.end;
        let result = self.each_option(a, &|this, a| {
            this.each_option(b.clone(), &|this, b| {
                this.compare((&a, &left.span), operator, (&b, &right.span))
            })
        });
        match result {
            Term::Either(_) => Term::Condition(self.truth(result, span)),
            other => other,
        }
    }

    fn compare(&mut self, left: Side, operator: &str, right: Side) -> Term {
        let span = left.1.start..right.1.end;
        // Three of the comparisons are the opposites of the other three.
        let (condition, help) = match operator {
            "in" => (
                self.membership(left, right),
                "`in` looks for text in a text, a list of texts or choices, or a list in `[` and `]`",
            ),
            "==" | "!=" => (
                self.equality(left, right),
                "compare text with text or a choice, an integer with an integer, or a bool with a bool",
            ),
            "<" | ">=" => (
                self.order(left, Ordering::Less, right),
                "only integers have an order",
            ),
            _ => (
                self.order(left, Ordering::Greater, right),
                "only integers have an order",
            ),
        };
        let Some(condition) = condition else {
            let (left, right) = (self.noun(left.0), self.noun(right.0));
            let message = format!("`{operator}` cannot stand between {left} and {right}");
            return self.fail(Fault::new(span, message).help(help));
        };
        let condition = self.switched(condition, is_constant(left.0) || is_constant(right.0), span);
        Term::Condition(match operator {
            ">=" | "<=" | "!=" => condition.negated(),
            _ => condition,
        })
    }

    fn both(&mut self, operator: Operator, sides: [(&Term, Usage); 2]) -> Option<Expr> {
        let [a, b] = sides.map(|(term, usage)| self.used_as(term, usage));
        Some(Expr::Apply(operator, vec![a?, b?]))
    }

    fn order(&mut self, left: Side, ordering: Ordering, right: Side) -> Option<Expr> {
        self.both(
            Operator::Order(ordering),
            [left, right].map(|it| (it.0, Usage::Integer)),
        )
    }

    fn equality(&mut self, left: Side, right: Side) -> Option<Expr> {
        let usages = [left, right].map(|(term, _)| match self.noun(term) {
            "text" | "a choice" => Usage::Text,
            "an integer" => Usage::Integer,
            "an input" => Usage::Comparable,
            _ => Usage::Bool,
        });
        let usage = match usages {
            [Usage::Comparable, usage] | [usage, Usage::Comparable] => usage,
            [a, b] => Some(a).filter(|_| a == b)?,
        };
        for (choice, value) in [(left, right), (right, left)] {
            if let Term::Input(access) = choice.0 {
                self.check_value(self.inputs[access.input].slot, choice.1, value, "is never");
            }
        }
        match usage {
            Usage::Integer => self.order(left, Ordering::Equal, right),
            _ => self.both(Operator::Equal, [(left.0, usage), (right.0, usage)]),
        }
    }

    fn membership(&mut self, left: Side, right: Side) -> Option<Expr> {
        if let Term::List(items) = right.0 {
            let mut any = Vec::new();
            for (item, span) in items.iter().filter(|it| !matches!(it.0, Term::Failed)) {
                let equal = self
                    .equality(left, (item, span))
                    .filter(|_| self.spend(left.0.weight()))?;
                any.push(self.switched(equal, is_constant(item), left.1.start..span.end));
            }
            return Some(Expr::Apply(Operator::Any, any));
        }
        if let Term::Input(list) = right.0
            && let Some(Shape::List(item)) = self.shape(list.input)
        {
            self.check_value(Some(*item), right.1, left, "never holds");
        }
        let is_text = self.noun(left.0) != "an integer" || self.noun(right.0) == "an input";
        self.both(
            Operator::In,
            [(left.0, Usage::Text), (right.0, Usage::Members)],
        )
        .filter(|_| is_text)
    }

    /// Reports `value` if it is known, and `slot` is a choice that lacks it.
    fn check_value(
        &mut self,
        slot: Option<usize>,
        subject: &Range<usize>,
        value: Side,
        verb: &str,
    ) {
        let (schema, subject) = (self.schema, &self.source[subject.clone()]);
        if let (Some(slot), Term::Known(Value::Text(text), _)) = (slot, value.0)
            && let Shape::Choice(values) = &schema.slots[slot].shape
            && schema.member(slot, text).is_none()
        {
            let help = self
                .suggester
                .help(text, "values", values.iter().map(String::as_str));
            self.fail(Fault::unknown(
                value.1.clone(),
                format!("`{subject}` {verb} `{text}`"),
                help,
            ));
        }
    }
}

fn is_constant(term: &Term) -> bool {
    matches!(term, Term::Known(_, true))
}
