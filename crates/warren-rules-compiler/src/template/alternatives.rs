//! Expressions whose value is one of several: an inline `if`, `and` and `or`.

use super::term::{Alternative, Term};
use super::typer::Typer;
use super::{Expr, Operator};
use crate::syntax::Expression;
use crate::value::Value;

impl Alternative {
    /// The last one, which is taken if no other is.
    pub(super) fn otherwise(term: Term) -> Self {
        Self {
            condition: Expr::TRUE,
            term,
        }
    }
}

impl Typer<'_> {
    /// `then if condition else otherwise`
    pub(super) fn inline_if(
        &mut self,
        then: &Expression,
        condition: &Expression,
        otherwise: Option<&Expression>,
    ) -> Term {
        let (condition, settled) = self.condition_in_call(condition);
        let term = match settled {
            Some(false) => Term::literal(Value::Absent),
            _ => self.term_assuming(then, &condition, true),
        };
        if settled == Some(true) {
            return term;
        }
        let otherwise = match otherwise {
            Some(otherwise) => self.term_assuming(otherwise, &condition, false),
            None => Term::literal(Value::Absent),
        };
        if settled == Some(false) {
            return otherwise;
        }
        let first = Alternative { condition, term };
        self.either(vec![first, Alternative::otherwise(otherwise)])
    }

    fn term_assuming(&mut self, expression: &Expression, condition: &Expr, truth: bool) -> Term {
        let mark = self.present.mark();
        self.learn(condition, truth);
        let term = self.term(expression);
        self.present.forget_since(mark);
        term
    }

    /// `and` or `or` as a value, which in Jinja is the first operand whose truth is `decisive`.
    pub(super) fn deciding_operand(&mut self, operands: &[Expression], decisive: bool) -> Term {
        let mark = self.present.mark();
        let mut alternatives = Vec::new();
        for (index, operand) in operands.iter().enumerate() {
            let earlier_uses = self.parameter_uses;
            let term = self.term(operand);
            if index + 1 == operands.len() || !self.spend(1 + term.weight()) {
                alternatives.push(Alternative::otherwise(term));
                break;
            }
            let truth = self.truth(&term, &operand.span);
            match self.settled_since(earlier_uses, &truth) {
                Some(settled) if settled == decisive => {
                    alternatives.push(Alternative::otherwise(term));
                    break;
                }
                Some(_) => continue,
                None => self.learn(&truth, !decisive),
            }
            alternatives.push(if decisive {
                Alternative {
                    condition: truth,
                    term: term.when_present(),
                }
            } else {
                Alternative {
                    condition: truth.negated(),
                    term,
                }
            });
        }
        self.present.forget_since(mark);
        self.either(alternatives)
    }

    /// The first of `alternatives` whose condition holds.
    pub(super) fn either(&mut self, alternatives: Vec<Alternative>) -> Term {
        let mut flat = Vec::new();
        for outer in alternatives {
            let inner_ones = match outer.term {
                Term::Failed => return Term::Failed,
                Term::Either(inner_ones) => inner_ones,
                _ => {
                    flat.push(outer);
                    continue;
                }
            };
            if !self.spend(inner_ones.len() * outer.condition.weight()) {
                return Term::Failed;
            }
            for inner in inner_ones {
                flat.push(Alternative {
                    condition: both(outer.condition.clone(), inner.condition),
                    term: inner.term,
                });
            }
        }
        if flat.len() == 1 {
            return flat.remove(0).term;
        }
        Term::Either(flat)
    }

    /// What `work` makes of whichever value `term` has.
    pub(super) fn each_alternative(
        &mut self,
        term: Term,
        work: &dyn Fn(&mut Self, Term) -> Term,
    ) -> Term {
        let alternatives = match term {
            Term::Either(alternatives) if self.spend(alternatives.len()) => alternatives,
            Term::Either(_) | Term::Failed => return Term::Failed,
            single => return work(self, single),
        };
        let mut results = Vec::new();
        for Alternative { condition, term } in alternatives {
            let term = work(self, term);
            results.push(Alternative { condition, term });
        }
        self.either(results)
    }

    /// Whether `test` holds for whichever of `alternatives` is taken.
    pub(super) fn test_alternatives(
        &mut self,
        alternatives: &[Alternative],
        test: &dyn Fn(&mut Self, &Term) -> Expr,
    ) -> Expr {
        let mut cases = Vec::new();
        let mut earlier_fail = Vec::new();
        for alternative in alternatives {
            let mut conditions = earlier_fail.clone();
            conditions.push(alternative.condition.clone());
            conditions.push(test(self, &alternative.term));
            let case = Expr::Apply(Operator::All, conditions);
            if !self.spend(case.weight()) {
                break;
            }
            cases.push(case);
            earlier_fail.push(alternative.condition.clone().negated());
        }
        Expr::Apply(Operator::Any, cases)
    }
}

fn both(outer: Expr, inner: Expr) -> Expr {
    if inner == Expr::TRUE {
        outer
    } else if outer == Expr::TRUE {
        inner
    } else {
        Expr::Apply(Operator::All, vec![outer, inner])
    }
}
