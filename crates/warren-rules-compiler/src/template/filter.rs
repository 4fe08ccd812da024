//! The types of filters.

use std::fmt;
use std::ops::Range;

use warren_rules_runtime::filters::{ALL, Argument, Markup};

use super::expr::{filter_call, weight_of_text};
use super::term::{Alternative, Term};
use super::typer::Typer;
use super::{Expr, Operator, Type, Usage};
use crate::syntax::{self, Expression, Fault, methods};
use crate::value::Value;

/// Has a character for each filter to add to.
const SAMPLE: &str = "a\n\"";

impl Typer<'_> {
    pub(super) fn filtered(
        &mut self,
        value: &Expression,
        name: &Range<usize>,
        arguments: &[syntax::Argument],
    ) -> Term {
        let term = self.term(value);
        let word = &self.source[name.clone()];
        let result = match word {
            "default" | "d" => self.with_default(term, &value.span, word, arguments),
            "join" => self.joined(term, name, arguments),
            "length" | "count" => self
                .arguments(word, &[], arguments)
                .map(|_| self.each_alternative(term, &|typer, term| typer.length(&term, name))),
            "items" => Err(Fault::unsupported(name.clone(), "`items` outside a `for`")),
            _ => match ALL.iter().position(|filter| filter.names.contains(&word)) {
                Some(index) => self.text_filter(term, index, name, arguments),
                None => {
                    let help = methods::filter_help(word);
                    let construct = format!("the filter `{word}`");
                    Err(Fault::unsupported(name.clone(), &construct).help_if(help))
                }
            },
        };
        result.unwrap_or_else(|fault| self.fail(fault))
    }

    fn with_default(
        &mut self,
        term: Term,
        span: &Range<usize>,
        word: &str,
        arguments: &[syntax::Argument],
    ) -> Result<Term, Fault> {
        let given = self.arguments(word, &["default_value", "boolean"], arguments)?;
        let fallback = match given[0] {
            Some(fallback) => self.term(fallback),
            None => Term::literal("".into()),
        };
        let replaces_false = self.known_argument(given[1], Argument::Flag(false))?;
        Ok(self.each_alternative(term, &|typer, term| {
            if matches!(term, Term::Nothing) {
                return fallback.clone();
            }
            let condition = if replaces_false.is_true() {
                typer.truth(&term, span)
            } else {
                typer.presence(term.clone())
            };
            if !typer.spend(term.weight() + fallback.weight()) {
                return Term::Failed;
            }
            let term = term.when_present();
            let kept = Alternative { condition, term };
            typer.either(vec![kept, Alternative::otherwise(fallback.clone())])
        }))
    }

    fn refuse(&mut self, term: &Term, name: &Range<usize>) -> Term {
        let construct = format!("`{}` of {}", &self.source[name.clone()], self.noun(term));
        let mut fault = Fault::unsupported(name.clone(), &construct);
        if self.type_of(term) == Some(Type::Absent) {
            fault = fault.help("give the `if` an `else`");
        }
        self.fail(fault)
    }

    fn length(&mut self, term: &Term, name: &Range<usize>) -> Term {
        match (self.used_as(term, Usage::Length), term) {
            (None, _) => self.refuse(term, name),
            (Some(length), Term::Input(_)) => Term::Number(length),
            (Some(_), Term::Known { value, is_constant }) => Term::Known {
                value: Value::Integer(value.number()),
                is_constant: *is_constant,
            },
            (Some(text), _) => Term::Number(Expr::Apply(Operator::Length, vec![text])),
        }
    }

    fn joined(
        &mut self,
        term: Term,
        name: &Range<usize>,
        arguments: &[syntax::Argument],
    ) -> Result<Term, Fault> {
        let given = self.arguments("join", &["d"], arguments)?;
        let separator = self.known_argument(given[0], Argument::Text(""))?;
        self.spend_on_copies(&term, &separator);
        let separator = Expr::Known(separator);
        Ok(self.each_alternative(
            term,
            &|typer, list| match typer.used_as(&list, Usage::Texts) {
                Some(texts) => Term::Text {
                    text: Expr::Apply(Operator::Join, vec![texts, separator.clone()]),
                    is_escaped: false,
                },
                None if typer.type_of(&list) == Some(Type::List) => {
                    let message = "a list of records cannot be joined".to_owned();
                    typer.fail(Fault::new(name.clone(), message).help("loop over it with `for`"))
                }
                None => typer.refuse(&list, name),
            },
        ))
    }

    fn text_filter(
        &mut self,
        term: Term,
        index: usize,
        name: &Range<usize>,
        arguments: &[syntax::Argument],
    ) -> Result<Term, Fault> {
        let filter = ALL[index];
        let names = Vec::from_iter(filter.parameters.iter().map(|parameter| parameter.name));
        let given = self.arguments(&self.source[name.clone()], &names, arguments)?;
        let mut known = Vec::new();
        for (parameter, given) in filter.parameters.iter().zip(given) {
            if parameter.is_required && given.is_none() {
                let message = format!(
                    "`{}` needs its argument `{}`",
                    filter.names[0], parameter.name
                );
                return Err(Fault::new(name.clone(), message));
            }
            let argument = self.known_argument(given, parameter.default)?;
            self.spend_on_copies(&term, &argument);
            known.push(Expr::Known(argument));
        }
        Ok(self.each_alternative(term, &|typer, term| {
            let was_escaped = matches!(term, Term::Text { is_escaped, .. } if is_escaped);
            let is_escaped = match filter.markup {
                Markup::Escapes if was_escaped => return term,
                Markup::Escapes | Markup::Safe => true,
                Markup::Kept => was_escaped,
                Markup::Lost => false,
            };
            let Some(text) = typer.text_to_filter(&term, filter.markup == Markup::Safe) else {
                return typer.refuse(&term, name);
            };
            let mut operands = vec![text];
            operands.extend_from_slice(&known);
            let text = typer.applied(index, operands);
            Term::Text { text, is_escaped }
        }))
    }

    /// Each alternative of `term` gets its own copy of a filter's `argument`.
    fn spend_on_copies(&mut self, term: &Term, argument: &Value) {
        if let Term::Either(alternatives) = term {
            self.spend(alternatives.len() * weight_of_text(argument));
        }
    }

    /// The JSON of a number has no quotes, and that of an absent value is `null`.
    fn text_to_filter(&mut self, term: &Term, is_for_json: bool) -> Option<Expr> {
        match self.type_of(term) {
            Some(Type::Integer) => None,
            Some(Type::Absent) | None if is_for_json => self.used_as(term, Usage::String),
            _ => self.as_text(term),
        }
    }

    /// The filter at `index` on its `operands`. It is run now if its text is known.
    fn applied(&mut self, index: usize, operands: Vec<Expr>) -> Expr {
        let is_known = matches!(operands[0], Expr::Known(_));
        let is_chain = matches!(operands[0], Expr::Apply(Operator::Filter(_), _));
        let applied = Expr::Apply(Operator::Filter(index), operands);
        if is_known {
            return Expr::Known(self.run_filters(&applied, "").as_str().into());
        }
        // Filters in a chain multiply. If they blow up a short text, the file is over its limit.
        if is_chain {
            self.run_filters(&applied, &sample_for(&applied));
        }
        applied
    }

    /// The result of a chain of filters, with `sample` for an input. It counts towards the file's size.
    fn run_filters(&mut self, chain: &Expr, sample: &str) -> String {
        match chain {
            Expr::Apply(Operator::Filter(index), operands) => {
                let text = self.run_filters(&operands[0], sample);
                let (filter, arguments) = filter_call(*index, operands);
                let mut result = CountedText {
                    text: String::new(),
                    spend: &mut |bytes| self.spend_bytes(bytes),
                };
                // It fails past the limit, and then the file is refused.
                _ = (filter.apply)(&text, &arguments, &mut result);
                result.text
            }
            Expr::Known(value) => value.text().into_owned(),
            _ => sample.to_owned(),
        }
    }
}

/// A short text in which each filter of `chain` finds what it looks for.
fn sample_for(chain: &Expr) -> String {
    let mut sample = SAMPLE.to_owned();
    chain.visit(&mut |expr| {
        if let Expr::Apply(Operator::Filter(_), operands) = expr
            && let Some(Expr::Known(Value::Text(sought))) = operands.get(1)
        {
            sample += sought;
        }
    });
    sample
}

/// A text that takes more only while `spend` allows those bytes.
pub(crate) struct CountedText<'a> {
    pub(crate) text: String,
    pub(crate) spend: &'a mut dyn FnMut(usize) -> bool,
}

impl fmt::Write for CountedText<'_> {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        if !(self.spend)(more.len()) {
            return Err(fmt::Error);
        }
        self.text += more;
        Ok(())
    }
}
