//! Inputs that the checks found, in words.

use super::solver::{Solver, Subject};
use crate::config::schema::Shape;
use crate::sort;
use crate::template::{Expr, Operator, Step, Templates, Usage, filter_call};
use crate::value::Value;

/// The values of some inputs. The others make no difference.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Example(Vec<(usize, String)>);

impl Example {
    /// The values that `solver` has now. That of `mode` is among them only with `names_mode`.
    pub(super) fn of(solver: &Solver, names_mode: bool) -> Self {
        let templates = solver.templates;
        let mut all = Vec::new();
        for (variable, value) in solver.assigned() {
            let words = match solver.subject(variable) {
                Subject::Input(input) => {
                    if templates.inputs[input].step == Step::Mode && !names_mode {
                        continue;
                    }
                    match value {
                        // Each loop runs once, however many items the tests call for.
                        Value::Integer(length) if members_found(solver, input) > *length => {
                            format!("{} is not empty", templates.inputs[input].label)
                        }
                        _ => assignment(templates, input, value),
                    }
                }
                Subject::Test(test) if value.is_true() => {
                    format!("({})", wording(templates, &test))
                }
                Subject::Test(test) => format!("not ({})", wording(templates, &test)),
            };
            all.push((variable, words));
        }
        sort::by(&mut all, Ord::cmp);
        Self(all)
    }

    /// Each as `edit = "patch"`, `unattended = true` or `tools | length = 1`.
    pub fn describe(&self) -> Vec<String> {
        self.0.iter().map(|(_, words)| words.clone()).collect()
    }

    /// The end of a message, such as ``, with `a = true` and `b = 2` ``. Empty if there are none.
    pub fn clause(&self) -> String {
        const NAMED: usize = 12;
        let mut parts = Vec::new();
        for (_, words) in self.0.iter().take(NAMED) {
            parts.push(format!("`{words}`"));
        }
        if self.0.len() > NAMED {
            parts.push(format!("{} more", self.0.len() - NAMED));
        }
        match parts.as_slice() {
            [] => String::new(),
            [one] => format!(", with {one}"),
            [most @ .., last] => format!(", with {} and {last}", most.join(", ")),
        }
    }

    /// Keeps only the values that `other` has too.
    pub(crate) fn narrow(&mut self, other: &Self) {
        self.0.retain(|value| other.0.binary_search(value).is_ok());
    }

    /// Whether no input makes a difference.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// How many tests `… in list` hold, where `list` is that input.
fn members_found(solver: &Solver, list: usize) -> i128 {
    let mut count = 0;
    for (variable, value) in solver.assigned() {
        if let Subject::Test(test) = solver.subject(variable)
            && let Expr::Apply(Operator::In, operands) = &test
            && matches!(&operands[1], Expr::Read(read) if read.input == list)
            && value.is_true()
        {
            count += 1;
        }
    }
    count
}

fn assignment(templates: &Templates, input: usize, value: &Value) -> String {
    let label = &templates.inputs[input].label;
    let shape = templates.shape(input);
    let is_counted =
        matches!(shape, Some(Shape::List(_) | Shape::Text)) || templates.inputs[input].is_counted;
    let is_no_bool = is_counted || templates.inputs[input].is_no_bool;
    match value {
        Value::Absent => format!("{label} is none"),
        Value::Bool(true) if is_no_bool => format!("{label} is not empty"),
        Value::Bool(false) if is_no_bool => format!("{label} is empty"),
        Value::Bool(true) if label.contains(' ') => format!("({label})"),
        Value::Bool(false) if label.contains(' ') => format!("not ({label})"),
        Value::Integer(length) if is_counted => format!("{label} | length = {length}"),
        _ => format!("{label} = {}", literal(value)),
    }
}

fn literal(value: &Value) -> String {
    match value {
        Value::Text(text) => format!("\"{text}\""),
        Value::Bool(flag) => flag.to_string(),
        other => other.text().into_owned(),
    }
}

/// A test that counts as a bool of its own, about as it was written.
fn wording(templates: &Templates, expr: &Expr) -> String {
    let (operator, operands) = match expr {
        Expr::Known(value) => return literal(value),
        Expr::Read(read) if read.usage == Usage::Length => {
            return format!("{} | length", templates.inputs[read.input].label);
        }
        Expr::Read(read) => return templates.inputs[read.input].label.clone(),
        Expr::Apply(operator, operands) => (operator, operands),
    };
    let mut words = Vec::new();
    for operand in operands {
        words.push(wording(templates, operand));
    }
    match operator {
        Operator::In => words.join(" in "),
        Operator::Order(ordering) if ordering.is_lt() => words.join(" < "),
        Operator::Order(ordering) if ordering.is_gt() => words.join(" > "),
        Operator::Length => format!("{} | length", words[0]),
        Operator::Predecessor => format!("{}0", words[0]),
        Operator::Join => format!("{} | join", words[0]),
        Operator::Filter(index) => {
            let (filter, _) = filter_call(*index, operands);
            format!("{} | {}", words[0], filter.names[0])
        }
        _ => words.join(" == "),
    }
}
