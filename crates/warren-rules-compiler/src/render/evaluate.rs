//! What an expression comes to. Rendering, the checks and `specialize` all work it out here.

use super::lookup::prints;
use crate::template::{CountedText, Expr, Operator, Read, Usage, filter_call};
use crate::value::Value;

/// Stands for a value that is not known, by a number of the facts' choosing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Unknown(pub(crate) usize);

pub(crate) type Evaluated<T = Value> = Result<T, Unknown>;

/// What is known of the inputs.
pub(crate) trait Facts {
    /// A value of the type that `read` asks for.
    fn read(&mut self, read: &Read) -> Evaluated;

    /// The value of `expr`, if that is not to be worked out from its operands.
    fn assume(&mut self, _expr: &Expr) -> Option<Evaluated> {
        None
    }

    /// What a comparison with a value that is not known comes to.
    fn undecided(&mut self, unknown: Unknown) -> Evaluated<bool> {
        Err(unknown)
    }

    /// Whether a filter may make so many more bytes.
    fn may_make(&mut self, _bytes: usize) -> bool {
        true
    }
}

impl Usage {
    /// What this use of `value` gives.
    pub(crate) fn of(self, value: &Value) -> Value {
        match self {
            Self::Truth => Value::Bool(value.is_true()),
            Self::Presence => Value::Bool(!matches!(value, Value::Absent)),
            Self::Length | Self::Items => Value::Integer(value.number()),
            _ => value.clone(),
        }
    }
}

pub(crate) fn holds(condition: &Expr, facts: &mut dyn Facts) -> Evaluated<bool> {
    Ok(evaluate(condition, facts)?.is_true())
}

pub(crate) fn evaluate(expr: &Expr, facts: &mut dyn Facts) -> Evaluated {
    match expr {
        Expr::Known(value) => Ok(value.clone()),
        Expr::Read(read) => facts.read(read),
        Expr::Apply(operator, operands) => match facts.assume(expr) {
            Some(assumed) => assumed,
            None => apply(operator, operands, facts),
        },
    }
}

fn apply(operator: &Operator, operands: &[Expr], facts: &mut dyn Facts) -> Evaluated {
    Ok(match operator {
        // A list is never known here: only a source of real values walks or joins one.
        Operator::Switch(_) | Operator::HasItem(_) | Operator::Join => {
            evaluate(&operands[0], facts)?
        }
        Operator::Not => Value::Bool(!holds(&operands[0], facts)?),
        Operator::All => Value::Bool(!any_is(false, operands, facts)?),
        Operator::Any => Value::Bool(any_is(true, operands, facts)?),
        Operator::Equal | Operator::Order(_) | Operator::In => {
            let left = evaluate(&operands[0], facts);
            let right = evaluate(&operands[1], facts);
            Value::Bool(match (left, right) {
                (Ok(left), Ok(right)) => compare(&left, operator, &right),
                (Err(unknown), _) | (_, Err(unknown)) => facts.undecided(unknown)?,
            })
        }
        Operator::Length => {
            let text = evaluate(&operands[0], facts)?;
            Value::Integer(text.text().chars().count() as i128)
        }
        Operator::Predecessor => Value::Integer(evaluate(&operands[0], facts)?.number() - 1),
        Operator::Filter(index) => {
            let text = evaluate(&operands[0], facts)?;
            let (filter, arguments) = filter_call(*index, operands);
            let mut result = CountedText {
                text: String::new(),
                spend: &mut |bytes| facts.may_make(bytes),
            };
            // It fails only where the facts have said no, so they know.
            _ = (filter.apply)(&text.text(), &arguments, &mut result);
            result.text.as_str().into()
        }
    })
}

/// One condition that is `decisive` settles it, even after others that are not known.
fn any_is(decisive: bool, conditions: &[Expr], facts: &mut dyn Facts) -> Evaluated<bool> {
    let mut answer = Ok(false);
    for condition in conditions {
        match holds(condition, facts) {
            Ok(truth) if truth == decisive => return Ok(true),
            Err(unknown) if answer.is_ok() => answer = Err(unknown),
            _ => {}
        }
    }
    answer
}

fn compare(left: &Value, operator: &Operator, right: &Value) -> bool {
    match (operator, left, right) {
        (Operator::Order(ordering), ..) => left.order(right) == *ordering,
        (Operator::In, ..) => right.text().contains(&*left.text()),
        // What is compared with a text is compared as it prints.
        _ if prints(left) && prints(right) => left.text() == right.text(),
        _ => left == right,
    }
}
