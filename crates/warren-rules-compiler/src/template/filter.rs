//! The types of filters.

use std::mem::discriminant;
use std::ops::Range;

use warren_rules_runtime::filters::{ALL, Argument, Markup};

use super::expr::{as_argument, filter_call};
use super::term::Term;
use super::typer::Typer;
use super::{Expr, Operator, Usage};
use crate::limits;
use crate::syntax::{Expression, Fault, methods};
use crate::value::Value;

type Arguments = [(Option<Range<usize>>, Expression)];

impl Typer<'_> {
    pub(super) fn filtered(
        &mut self,
        value: &Expression,
        name: Range<usize>,
        arguments: &Arguments,
    ) -> Term {
        let (term, word) = (self.term(value), &self.source[name.clone()]);
        let index = ALL.iter().position(|it| it.names.contains(&word));
        let parameters = match (word, index) {
            (_, Some(index)) => ALL[index].parameters.iter().map(|it| it.name).collect(),
            ("default" | "d", _) => vec!["default_value", "boolean"],
            ("join", _) => vec!["d"],
            ("length" | "count" | "items", _) => Vec::new(),
            _ => {
                let help = methods::filter_help(&self.source[value.span.clone()], word);
                return self
                    .fail(Fault::unsupported(name, &format!("the filter `{word}`")).help_if(help));
            }
        };
        let result = self
            .arguments(word, &parameters, arguments)
            .and_then(|given| match (word, index) {
                (_, Some(index)) => self.text_filter(term, index, name, &given),
                ("default" | "d", _) => self.with_default(term, value.span.clone(), &given),
                ("join", _) => self.joined(term, name, given[0]),
                ("items", _) => Err(Fault::unsupported(name, "`items` outside a `for`")),
                _ => Ok(self.each_option(term, &|this, it| this.length(it, name.clone()))),
            });
        result.unwrap_or_else(|fault| self.fail(fault))
    }

    /// What is given for each of `parameters`, by position or by name.
    fn arguments<'e>(
        &self,
        filter: &str,
        parameters: &[&str],
        arguments: &'e Arguments,
    ) -> Result<Vec<Option<&'e Expression>>, Fault> {
        let mut given = vec![None; parameters.len()];
        for (position, (name, value)) in arguments.iter().enumerate() {
            let by_name = |name: &Range<usize>| {
                parameters
                    .iter()
                    .position(|it| *it == &self.source[name.clone()])
            };
            let index = name.as_ref().map_or(Some(position), by_name);
            match index.and_then(|it| given.get_mut(it)) {
                Some(free @ None) => *free = Some(value),
                _ => {
                    let span = name.as_ref().unwrap_or(&value.span).clone();
                    // Tera has other names for the same arguments.
                    let word = &self.source[span.clone()];
                    let help = match (filter, word) {
                        ("default", "value") | ("join", "sep") => {
                            format!("write `{filter}({})`", &self.source[value.span.clone()])
                        }
                        ("join", _) => "write the separator alone, as in `join(\", \")`".to_owned(),
                        _ => format!("it is `{filter}({})`", parameters.join(", ")),
                    };
                    return Err(
                        Fault::new(span, format!("`{filter}` takes no such argument")).help(help),
                    );
                }
            }
        }
        Ok(given)
    }

    /// An argument that is known now, and has the type of `example`.
    fn known(&mut self, given: Option<&Expression>, example: Argument) -> Result<Value, Fault> {
        let (default, wanted) = match example {
            Argument::Text(text) => (text.into(), "fixed text"),
            Argument::Width(width) => (
                Value::Integer(width.into()),
                "a fixed integer from 0 to 255",
            ),
            Argument::Flag(flag) => (Value::Bool(flag), "`true` or `false`"),
        };
        let Some(given) = given else {
            return Ok(default);
        };
        let fits = |value: &Value| {
            as_argument(value).is_some_and(|it| discriminant(&it) == discriminant(&example))
        };
        match self.term(given) {
            Term::Known(value, _) if fits(&value) => Ok(value),
            Term::Failed => Ok(default),
            _ => Err(Fault::unsupported(
                given.span.clone(),
                &format!("an argument that is not {wanted}"),
            )),
        }
    }

    fn with_default(
        &mut self,
        term: Term,
        span: Range<usize>,
        given: &[Option<&Expression>],
    ) -> Result<Term, Fault> {
        let fallback = given[0].map_or(Term::Known("".into(), false), |it| self.term(it));
        let replaces_false = self.known(given[1], Argument::Flag(false))?.is_true();
        Ok(self.each_option(term, &|this, term| {
            let keeps = match replaces_false {
                true => this.truth(term.clone(), span.clone()),
                false => this.presence(term.clone()),
            };
            match this.spend(term.weight() + fallback.weight()) {
                true => this.either(vec![(keeps, term.shown()), (Expr::TRUE, fallback.clone())]),
                false => Term::Failed,
            }
        }))
    }

    fn refuse(&mut self, term: &Term, name: Range<usize>) -> Term {
        let construct = format!("`{}` of {}", &self.source[name.clone()], self.noun(term));
        self.fail(Fault::unsupported(name, &construct))
    }

    fn length(&mut self, term: Term, name: Range<usize>) -> Term {
        match (&term, self.used_as(&term, Usage::Length)) {
            (_, Some(length)) => Term::Number(length),
            (Term::Text(text, _), _) => {
                Term::Number(Expr::Apply(Operator::Length, vec![text.clone()]))
            }
            (Term::Known(text @ Value::Text(_), is_constant), _) => {
                Term::Known(Value::Integer(text.number()), *is_constant)
            }
            _ => self.refuse(&term, name),
        }
    }

    fn joined(
        &mut self,
        term: Term,
        name: Range<usize>,
        separator: Option<&Expression>,
    ) -> Result<Term, Fault> {
        let separator = Expr::Known(self.known(separator, Argument::Text(""))?);
        Ok(self.each_option(
            term,
            &|this, list| match this.used_as(&list, Usage::Texts) {
                Some(list) => Term::Text(
                    Expr::Apply(Operator::Join, vec![list, separator.clone()]),
                    false,
                ),
                None if this.noun(&list) == "a list" => {
                    let fault = Fault::new(
                        name.clone(),
                        "a list of records cannot be joined".to_owned(),
                    );
                    this.fail(fault.help("loop over it with `for`"))
                }
                None => this.refuse(&list, name.clone()),
            },
        ))
    }

    fn text_filter(
        &mut self,
        term: Term,
        index: usize,
        name: Range<usize>,
        given: &[Option<&Expression>],
    ) -> Result<Term, Fault> {
        let (filter, mut arguments) = (ALL[index], Vec::new());
        for (parameter, given) in filter.parameters.iter().zip(given) {
            if parameter.is_required && given.is_none() {
                let message = format!(
                    "`{}` needs its argument `{}`",
                    filter.names[0], parameter.name
                );
                return Err(Fault::new(name, message));
            }
            arguments.push(Expr::Known(self.known(*given, parameter.default)?));
        }
        Ok(self.each_option(term, &|this, term| {
            let was_safe = matches!(term, Term::Text(_, true));
            let is_safe = match filter.markup {
                Markup::Escapes if was_safe => return term,
                Markup::Escapes | Markup::Safe => true,
                Markup::Kept => was_safe,
                Markup::Lost => false,
            };
            // A number's JSON has no quotes.
            let is_text = this.noun(&term) != "an integer";
            let usage = if filter.markup == Markup::Safe {
                Usage::String
            } else {
                Usage::Text
            };
            let text = match &term {
                Term::Input(access) if this.shape(access.input).is_none() => {
                    Some(this.read(access.clone(), usage))
                }
                _ => this.used_as(&term, Usage::Text).filter(|_| is_text),
            };
            match text {
                Some(text) => Term::Text(
                    this.folded(index, [&[text], &arguments[..]].concat()),
                    is_safe,
                ),
                None => this.refuse(&term, name.clone()),
            }
        }))
    }

    /// The filter's result if its text is known, so that its size is too.
    fn folded(&mut self, index: usize, operands: Vec<Expr>) -> Expr {
        let Expr::Known(text) = &operands[0] else {
            return Expr::Apply(Operator::Filter(index), operands);
        };
        let (filter, arguments) = filter_call(index, &operands);
        let mut result = Bounded(String::new(), &mut self.tally.bytes);
        // Past the limit, the file is refused.
        _ = (filter.apply)(&text.text(), &arguments, &mut result);
        Expr::Known(result.0.as_str().into())
    }
}

/// A text, and the size of the file that it counts towards.
struct Bounded<'a>(String, &'a mut usize);

impl std::fmt::Write for Bounded<'_> {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        *self.1 += text.len();
        self.0 += text;
        (*self.1 as u64 <= limits::FILE_BYTES)
            .then_some(())
            .ok_or(std::fmt::Error)
    }
}
