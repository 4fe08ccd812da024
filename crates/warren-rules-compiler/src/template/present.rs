//! Which inputs the tests around a place show to be there.

use super::{Expr, Inputs, Operator, Usage};

#[derive(Default)]
pub(super) struct Present {
    /// How often each input stands in `order`.
    counts: Vec<usize>,
    order: Vec<usize>,
}

impl Present {
    pub(super) fn mark(&self) -> usize {
        self.order.len()
    }

    pub(super) fn forget_since(&mut self, mark: usize) {
        for input in self.order.drain(mark..) {
            self.counts[input] -= 1;
        }
    }

    /// Adds what follows if `condition` is `truth`.
    pub(super) fn learn(&mut self, inputs: &Inputs, condition: &Expr, truth: bool) {
        match condition {
            Expr::Read(read) => {
                let input = &inputs[read.input];
                if truth && read.usage != Usage::Bool {
                    self.add(read.input);
                }
                if read.usage == Usage::Truth && input.step.answer_if_present() == Some(truth) {
                    self.add(input.parent);
                }
            }
            Expr::Apply(Operator::HasItem(_), operands) => self.learn(inputs, &operands[0], truth),
            Expr::Apply(Operator::Not, operands) => self.learn(inputs, &operands[0], !truth),
            // Only then is it known what each operand is.
            Expr::Apply(operator @ (Operator::All | Operator::Any), operands)
                if truth == (*operator == Operator::All) =>
            {
                for operand in operands {
                    self.learn(inputs, operand, truth);
                }
            }
            _ => {}
        }
    }

    fn add(&mut self, input: usize) {
        if self.counts.len() <= input {
            self.counts.resize(input + 1, 0);
        }
        self.counts[input] += 1;
        self.order.push(input);
    }

    pub(super) fn has(&self, input: usize) -> bool {
        self.counts.get(input).is_some_and(|count| *count > 0)
    }
}
