//! Conditions in a macro that the fixed arguments of one call decide.
//!
//! What such a condition rules out is not read for that call. Only so can a parameter be optional:
//! with `person=none`, `{% if person %}{{ person.name }}{% endif %}` has no mistake.

use super::typer::Typer;
use super::{Expr, Operator};
use crate::syntax::Expression;

impl Typer<'_> {
    /// `expression` as a condition, and its truth if the call being read settles that.
    pub(super) fn condition_in_call(&mut self, expression: &Expression) -> (Expr, Option<bool>) {
        let earlier_uses = self.parameter_uses;
        let condition = self.condition(expression);
        let Some(truth) = self.settled_since(earlier_uses, &condition) else {
            return (condition, None);
        };
        // Another call may go the other way, so no arm is dead for this.
        let wording = &self.source[expression.span.clone()];
        (self.switch(condition, wording), Some(truth))
    }

    /// The truth of `condition`, if that is fixed and a parameter was read after `earlier_uses`.
    pub(super) fn settled_since(&self, earlier_uses: usize, condition: &Expr) -> Option<bool> {
        if self.parameter_uses == earlier_uses {
            return None;
        }
        fixed_truth(condition)
    }
}

fn fixed_truth(condition: &Expr) -> Option<bool> {
    match condition {
        Expr::Known(value) => Some(value.is_true()),
        Expr::Apply(Operator::Switch(_), operands) => fixed_truth(&operands[0]),
        Expr::Apply(Operator::Not, operands) => Some(!fixed_truth(&operands[0])?),
        Expr::Apply(operator @ (Operator::All | Operator::Any), operands) => {
            let decisive = *operator == Operator::Any;
            let mut truth = Some(!decisive);
            for operand in operands {
                match fixed_truth(operand) {
                    Some(own) if own == decisive => return Some(decisive),
                    Some(_) => {}
                    None => truth = None,
                }
            }
            truth
        }
        _ => None,
    }
}
