//! Matches the arguments of a filter or a macro to its parameters.

use std::mem::discriminant;
use std::ops::Range;

use warren_rules_runtime::filters::Argument;

use super::expr::as_argument;
use super::term::Term;
use super::typer::Typer;
use crate::syntax::{self, Expression, Fault};
use crate::value::Value;

impl Typer<'_> {
    /// What is given for each of the `parameters` of `callee`, by position or by name.
    pub(super) fn arguments<'e>(
        &self,
        callee: &str,
        parameters: &[&str],
        arguments: &'e [syntax::Argument],
    ) -> Result<Vec<Option<&'e Expression>>, Fault> {
        let mut given = vec![None; parameters.len()];
        for (mut index, argument) in arguments.iter().enumerate() {
            if let Some(name) = &argument.name {
                let name = &self.source[name.clone()];
                let named = parameters.iter().position(|parameter| *parameter == name);
                index = named.unwrap_or(parameters.len());
            }
            match given.get_mut(index) {
                Some(free @ None) => *free = Some(&argument.value),
                _ => return Err(self.surplus(callee, parameters, argument)),
            }
        }
        Ok(given)
    }

    fn surplus(&self, callee: &str, parameters: &[&str], argument: &syntax::Argument) -> Fault {
        let value = &argument.value.span;
        let span: &Range<usize> = argument.name.as_ref().unwrap_or(value);
        let word = &self.source[span.clone()];
        let message = match (&argument.name, parameters.len()) {
            (_, 0) => format!("`{callee}` takes no arguments"),
            (None, 1) => format!("`{callee}` takes only one argument"),
            (None, most) => format!("`{callee}` takes at most {most} arguments"),
            (Some(_), _) if parameters.contains(&word) => {
                format!("the argument `{word}` is given twice")
            }
            (Some(_), _) => format!("`{callee}` has no parameter `{word}`"),
        };
        let help = match (parameters, word) {
            // Tera has other names for the same arguments.
            (["default_value", "boolean"], "value") | (["d"], "sep") => {
                format!("write `{callee}({})`", &self.source[value.clone()])
            }
            (["d"], _) if callee == "join" => {
                "write the separator alone, as in `join(\", \")`".to_owned()
            }
            _ => format!("it is `{callee}({})`", parameters.join(", ")),
        };
        Fault::new(span.clone(), message).help(help)
    }

    /// An argument that must be known now, and have the type of its `default`.
    pub(super) fn known_argument(
        &mut self,
        given: Option<&Expression>,
        default: Argument,
    ) -> Result<Value, Fault> {
        let (default_value, wanted) = match default {
            Argument::Text(text) => (text.into(), "fixed text"),
            Argument::Width(width) => (
                Value::Integer(width.into()),
                "a fixed integer from 0 to 255",
            ),
            Argument::Flag(flag) => (Value::Bool(flag), "`true` or `false`"),
        };
        let Some(given) = given else {
            return Ok(default_value);
        };
        let fits = |value: &Value| {
            as_argument(value).is_some_and(|found| discriminant(&found) == discriminant(&default))
        };
        match self.term(given) {
            Term::Known { value, .. } if fits(&value) => Ok(value),
            Term::Failed => Ok(default_value),
            _ => {
                let construct = format!("an argument that is not {wanted}");
                Err(Fault::unsupported(given.span.clone(), &construct))
            }
        }
    }
}
