//! The types of `==`, `<` and the like, and of `in`.

use std::cmp::Ordering;

use super::term::{Operand, Term};
use super::typer::Typer;
use super::{Expr, Operator, Type, Usage};
use crate::config::schema::Shape;
use crate::syntax::{Comparison, Expression, Fault};
use crate::value::Value;

impl Typer<'_> {
    pub(super) fn comparison(
        &mut self,
        left: &Expression,
        comparison: Comparison,
        right: &Expression,
    ) -> Term {
        let left_terms = self.term(left);
        let right_terms = self.term(right);
        let result = self.each_alternative(left_terms, &|typer, term| {
            let span = left.span.clone();
            let left = Operand { term, span };
            typer.each_alternative(right_terms.clone(), &|typer, term| {
                let span = right.span.clone();
                typer.compare(&left, comparison, &Operand { term, span })
            })
        });
        match result {
            Term::Either(_) => {
                Term::Condition(self.truth(&result, &(left.span.start..right.span.end)))
            }
            single => single,
        }
    }

    fn compare(&mut self, left: &Operand, comparison: Comparison, right: &Operand) -> Term {
        use Comparison::{AtLeast, AtMost, Equal, Greater, In, Less, Unequal};
        let span = left.span.start..right.span.end;
        let condition = match comparison {
            In => self.membership(left, right),
            Equal | Unequal => self.equality(left, right),
            Less | AtLeast => self.order(left, Ordering::Less, right),
            Greater | AtMost => self.order(left, Ordering::Greater, right),
        };
        let Some(mut condition) = condition else {
            let message = format!(
                "`{}` cannot stand between {} and {}",
                comparison.symbol(),
                self.noun(&left.term),
                self.noun(&right.term)
            );
            let help = match comparison {
                _ if matches!(left.term, Term::Nothing) || matches!(right.term, Term::Nothing) => {
                    "test the parameter first, as in `name is not none and …`"
                }
                _ if self.is_absent(left) || self.is_absent(right) => "give the `if` an `else`",
                In => {
                    "`in` looks for text in a text, a list of texts or choices, or a list in `[` and `]`"
                }
                Equal | Unequal => {
                    "compare text with text or a choice, an integer with an integer, or a bool with a bool"
                }
                Less | AtLeast | Greater | AtMost => "only integers have an order",
            };
            return self.fail(Fault::new(span, message).help(help));
        };
        if left.term.is_constant() || right.term.is_constant() {
            condition = self.switch(condition, &self.source[span]);
        }
        match comparison {
            Unequal | AtLeast | AtMost => Term::Condition(condition.negated()),
            In | Equal | Less | Greater => Term::Condition(condition),
        }
    }

    fn is_absent(&self, operand: &Operand) -> bool {
        self.type_of(&operand.term) == Some(Type::Absent)
    }

    fn order(&mut self, left: &Operand, ordering: Ordering, right: &Operand) -> Option<Expr> {
        let left = self.used_as(&left.term, Usage::Integer)?;
        let right = self.used_as(&right.term, Usage::Integer)?;
        Some(Expr::Apply(Operator::Order(ordering), vec![left, right]))
    }

    fn equality(&mut self, left: &Operand, right: &Operand) -> Option<Expr> {
        // So that a parameter whose default is `none` can be compared with what a call may give.
        match (&left.term, &right.term) {
            (Term::Nothing, Term::Nothing) => return Some(Expr::TRUE),
            (Term::Nothing, Term::Known { .. }) | (Term::Known { .. }, Term::Nothing) => {
                return Some(Expr::FALSE);
            }
            _ => {}
        }
        // As in Jinja, an absent value equals only another such, and not the empty text.
        if self.is_absent(left) || self.is_absent(right) {
            let are_equal = self.is_absent(left) && self.is_absent(right);
            return Some(Expr::Known(Value::Bool(are_equal)));
        }
        let usage = match (self.compared_as(left), self.compared_as(right)) {
            (Usage::Comparable, usage) | (usage, Usage::Comparable) => usage,
            (first, second) if first == second => first,
            _ => return None,
        };
        for (choice, value) in [(left, right), (right, left)] {
            if let Term::Input(access) = &choice.term
                && let Some(slot) = self.inputs[access.input].slot
            {
                self.check_choice(slot, choice, value, "is never");
            }
        }
        if usage == Usage::Integer {
            return self.order(left, Ordering::Equal, right);
        }
        let left = self.used_as(&left.term, usage)?;
        let right = self.used_as(&right.term, usage)?;
        Some(Expr::Apply(Operator::Equal, vec![left, right]))
    }

    /// What `operand` asks both sides of `==` to be used as.
    fn compared_as(&self, operand: &Operand) -> Usage {
        match self.type_of(&operand.term) {
            Some(Type::Text | Type::Choice) => Usage::Text,
            Some(Type::Integer) => Usage::Integer,
            Some(_) => Usage::Bool,
            None => Usage::Comparable,
        }
    }

    fn membership(&mut self, left: &Operand, right: &Operand) -> Option<Expr> {
        if let Term::List(items) = &right.term {
            return self.equals_any(left, items);
        }
        if self.is_absent(right) {
            return Some(Expr::FALSE);
        }
        if let Term::Input(list) = &right.term
            && let Some(Shape::List(item)) = self.shape(list.input)
        {
            self.check_choice(*item, right, left, "never holds");
        }
        // Only a list that nothing declares can hold integers.
        if self.type_of(&left.term) == Some(Type::Integer) && self.type_of(&right.term).is_some() {
            return None;
        }
        let wanted = self.used_as(&left.term, Usage::Text)?;
        let members = self.used_as(&right.term, Usage::Members)?;
        Some(Expr::Apply(Operator::In, vec![wanted, members]))
    }

    /// `value in [item, …]`
    fn equals_any(&mut self, value: &Operand, items: &[Operand]) -> Option<Expr> {
        let mut tests = Vec::new();
        for item in items {
            if matches!(item.term, Term::Failed) {
                continue;
            }
            let mut test = self.equality(value, item)?;
            if !self.spend(value.term.weight()) {
                return None;
            }
            if item.term.is_constant() {
                let subject = &self.source[value.span.clone()];
                let constant = &self.source[item.span.clone()];
                test = self.switch(test, &format!("{subject} == {constant}"));
            }
            tests.push(test);
        }
        Some(Expr::Apply(Operator::Any, tests))
    }

    /// Reports `value` if it is known, and `slot` is a choice that lacks it.
    fn check_choice(&mut self, slot: usize, subject: &Operand, value: &Operand, verb: &str) {
        let schema = self.schema;
        let Term::Known {
            value: Value::Text(text),
            ..
        } = &value.term
        else {
            return;
        };
        if let Shape::Choice(values) = &schema.slots[slot].shape
            && schema.member(slot, text).is_none()
        {
            let values = values.iter().map(String::as_str);
            let help = self.suggester.help(text, "values", values);
            let message = format!("`{}` {verb} `{text}`", &self.source[subject.span.clone()]);
            self.fail(Fault::unknown(value.span.clone(), message, help));
        }
    }
}
