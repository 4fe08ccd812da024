//! What an expression comes to. Rendering, the checks and `specialize` all work it out here.

use crate::template::{Expr, Operator, Read, Usage, filter_call};
use crate::value::Value;

/// Stands for a value that is not known, by a number of the facts' choosing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Unknown(pub(crate) usize);

pub(crate) type Evaluated<T = Value> = Result<T, Unknown>;

/// What is known of the inputs.
pub(crate) trait Facts {
    /// A value of the type that the reading asks for.
    fn read(&mut self, read: &Read) -> Evaluated;

    /// The value of `expr`, if that is not to be worked out from its operands.
    fn assume(&mut self, _expr: &Expr) -> Option<Evaluated> {
        None
    }

    /// What a comparison with a value that is not known comes to.
    fn undecided(&mut self, unknown: Unknown) -> Evaluated<bool> {
        Err(unknown)
    }

    /// Makes `item` stand for the item at `position` of its list.
    fn enter(&mut self, _item: usize, _position: usize) {}
}

impl Usage {
    /// What a reading of `value` gives.
    pub(crate) fn of(self, value: &Value) -> Value {
        match self {
            Self::Truth => Value::Bool(value.is_true()),
            Self::Presence => Value::Bool(*value != Value::Absent),
            Self::Length | Self::Items => Value::Integer(value.number()),
            _ => value.clone(),
        }
    }
}

pub(crate) fn holds(condition: &Expr, facts: &mut dyn Facts) -> Evaluated<bool> {
    Ok(evaluate(condition, facts)?.is_true())
}

pub(crate) fn evaluate(expr: &Expr, facts: &mut dyn Facts) -> Evaluated {
    let (operator, operands) = match expr {
        Expr::Known(value) => return Ok(value.clone()),
        Expr::Read(read) => return facts.read(read),
        Expr::Apply(operator, operands) => (operator, operands),
    };
    if let Some(assumed) = facts.assume(expr) {
        return assumed;
    }
    let mut operand = |index: usize| evaluate(&operands[index], facts);
    Ok(match operator {
        Operator::Switch(_) => operand(0)?,
        Operator::Not => Value::Bool(!operand(0)?.is_true()),
        Operator::All => Value::Bool(!any_is(false, operands, facts)?),
        Operator::Any => Value::Bool(any_is(true, operands, facts)?),
        Operator::Equal | Operator::Order(_) | Operator::In => {
            Value::Bool(match (operand(0), operand(1)) {
                (Ok(a), Ok(b)) => compare(&a, operator, &b),
                (Err(unknown), _) | (_, Err(unknown)) => facts.undecided(unknown)?,
            })
        }
        Operator::HasItem(item) => {
            let (count, mut position) = (operand(0)?.number() as usize, 0);
            while position < count && !passes(*item, position, operands.get(1), facts)? {
                position += 1;
            }
            Value::Bool(position < count)
        }
        Operator::Length => Value::Integer(operand(0)?.text().chars().count() as i128),
        Operator::Predecessor => Value::Integer(operand(0)?.number() - 1),
        Operator::Join => match operand(0)? {
            Value::List(items) => {
                let texts = Vec::from_iter(items.iter().map(Value::text));
                texts.join(&operand(1)?.text()).as_str().into()
            }
            _ => "".into(),
        },
        Operator::Filter(index) => {
            let ((filter, arguments), mut result) = (filter_call(*index, operands), String::new());
            _ = (filter.apply)(&operand(0)?.text(), &arguments, &mut result);
            result.as_str().into()
        }
    })
}

/// Whether the item at `position` meets a loop's `filter`.
pub(crate) fn passes(
    item: usize,
    position: usize,
    filter: Option<&Expr>,
    facts: &mut dyn Facts,
) -> Evaluated<bool> {
    filter.map_or(Ok(true), |filter| {
        facts.enter(item, position);
        holds(filter, facts)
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

fn compare(a: &Value, operator: &Operator, b: &Value) -> bool {
    match (operator, a, b) {
        (Operator::Order(ordering), ..) => a.number().cmp(&b.number()) == *ordering,
        (Operator::In, _, Value::List(items)) => items.iter().any(|it| it.text() == a.text()),
        (Operator::In, ..) => *b != Value::Absent && b.text().contains(&*a.text()),
        (_, Value::Integer(_), Value::Text(_)) | (_, Value::Text(_), Value::Integer(_)) => {
            a.text() == b.text()
        }
        _ => a == b,
    }
}
