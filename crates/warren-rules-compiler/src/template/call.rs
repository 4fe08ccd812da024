//! Puts a macro's body in the place of its call, with each parameter standing for its argument.

use std::ops::Range;
use std::ptr;
use std::sync::Arc;

use super::import::Found;
use super::term::{Alternative, Term};
use super::typer::Typer;
use super::{Called, Expr, Include, Node, Type};
use crate::diagnostic::Place;
use crate::fatal::Fatal;
use crate::fatal::template::CALL_HELP;
use crate::limits;
use crate::syntax::{Argument, Definition, Expression, Fault, Form, Macro, Meaning};

/// A call whose body is being read.
pub(super) struct OpenCall<'a> {
    defined: &'a Macro,
    /// That of its tag.
    pub(super) place: Place,
    parameters: Vec<(&'a str, Term)>,
    /// How many loops and files were open at the call. The body sees none of their names.
    pub(super) outer_loops: usize,
    pub(super) outer_files: usize,
}

/// An expression that has the form of a call, of a name that is defined.
struct Callee<'a, 'e> {
    /// The rule that has the definition.
    rule: usize,
    definition: &'a Definition,
    name: &'e Range<usize>,
    /// What follows the name of an imported file.
    member: Option<&'e Range<usize>>,
    arguments: &'e [Argument],
}

impl<'a> Typer<'a> {
    fn callee<'e>(&self, expression: &'e Expression) -> Option<Callee<'a, 'e>> {
        let (name, member, arguments) = match &expression.form {
            Form::Call(name, arguments) => (name, None, arguments),
            Form::Method(owner, member, arguments) if matches!(owner.form, Form::Name) => {
                (&owner.span, Some(member), arguments)
            }
            _ => return None,
        };
        let word = &self.source[name.clone()];
        let (rule, definition) = self.definition(word)?;
        let is_module = matches!(definition.meaning, Meaning::Module(_));
        if is_module != member.is_some() || self.is_local(word) {
            return None;
        }
        Some(Callee {
            rule,
            definition,
            name,
            member,
            arguments,
        })
    }

    /// The fault of `expression` as a value, if it is a macro or the call of one.
    pub(super) fn misplaced_macro(&self, expression: &Expression) -> Option<Fault> {
        let span = expression.span.clone();
        if self.callee(expression).is_some() {
            let message = "the call of a macro must stand alone in its `{{ }}`".to_owned();
            return Some(Fault::new(span, message).help(
                "put a filter on the values within the macro, and choose between calls with `{% if … %}`",
            ));
        }
        let word = match &expression.form {
            Form::Name => &self.source[span.clone()],
            Form::Call(name, _) => &self.source[name.clone()],
            _ => return None,
        };
        if self.is_local(word) {
            return None;
        }
        if !self.calls.is_empty() && matches!(word, "caller" | "varargs" | "kwargs") {
            let help = match word {
                "caller" => CALL_HELP,
                _ => "give the macro a parameter for each value, or one for a list",
            };
            return Some(Fault::unsupported(span, &format!("`{word}`")).help(help));
        }
        let (noun, example) = match self.definition(word)?.1.meaning {
            Meaning::Module(_) => ("an imported file", format!("{word}.name(…)")),
            Meaning::Macro(_) | Meaning::Imported(..) => ("a macro", format!("{word}(…)")),
        };
        let fault = Fault::new(span, format!("`{word}` is {noun} here, and no value"));
        Some(fault.help(format!(
            "call it, as in `{{{{ {example} }}}}`; if an input has this name too, rename one"
        )))
    }

    /// The node of `tag`, if its `expression` calls a macro.
    pub(super) fn call(
        &mut self,
        tag: &Range<usize>,
        expression: &Expression,
    ) -> Result<Option<Node>, Fatal> {
        let Some(callee) = self.callee(expression) else {
            return Ok(None);
        };
        let found = self.find_macro(callee.rule, callee.definition, callee.member);
        let bound = found.map(|found| (found, self.bind(found, &callee, &expression.span)));
        match bound {
            Some((found, Ok(parameters))) => return self.expand(tag, found, parameters).map(Some),
            Some((_, Err(fault))) => _ = self.fail(fault),
            None => {}
        }
        self.tally.has_lost_shape = true;
        Ok(Some(Node::Constant(self.origin(tag.clone()), "".into())))
    }

    /// Each parameter of the macro, and what it stands for in this call.
    fn bind(
        &mut self,
        found: Found<'a>,
        callee: &Callee,
        span: &Range<usize>,
    ) -> Result<Vec<(&'a str, Term)>, Fault> {
        let word = &self.source[callee.member.unwrap_or(callee.name).clone()];
        self.check_order(found, callee, word)?;
        let text = self.rules[found.rule].text();
        let parameters = &found.defined.head.parameters;
        let names = Vec::from_iter(parameters.iter().map(|own| &text[own.name.clone()]));
        let given = self.arguments(word, &names, callee.arguments)?;
        let mut bound = Vec::new();
        for (index, parameter) in parameters.iter().enumerate() {
            let name = names[index];
            let default = parameter.default.as_ref();
            let default = default.map(|default| self.default_of(found, default));
            let term = match (given[index], default) {
                (Some(argument), default) => self.argument(argument, default),
                (None, Some(default)) => default,
                (None, None) => {
                    let message = format!("`{word}` needs its argument `{name}`");
                    let help = format!("it is `{word}({})`", names.join(", "));
                    return Err(Fault::new(span.clone(), message).help(help));
                }
            };
            bound.push((name, term));
        }
        Ok(bound)
    }

    /// That the macro is neither being read already, nor still to be defined.
    fn check_order(&self, found: Found, callee: &Callee, word: &str) -> Result<(), Fault> {
        let span = callee.name.clone();
        let is_it = |call: &OpenCall| ptr::eq(call.defined, found.defined);
        if let Some(position) = self.calls.iter().position(is_it) {
            let is_direct = position + 1 == self.calls.len();
            let way = if is_direct {
                ""
            } else {
                " through another macro"
            };
            let message =
                format!("`{word}` calls itself{way}, and macros are expanded at compile time");
            return Err(Fault::new(span, message).help(
                "flatten the data in Rust, or give each level a struct with `#[derive(Render)]` and print that",
            ));
        }
        let is_at_top = self.calls.is_empty() && callee.rule == self.rule();
        if is_at_top && callee.definition.start > span.start {
            let message = format!(
                "`{}` is used before it is defined",
                &self.source[span.clone()]
            );
            return Err(Fault::new(span, message).help("move its tag above this one"));
        }
        Ok(())
    }

    fn default_of(&mut self, found: Found, default: &Expression) -> Term {
        self.within_file(found.rule, &mut |typer| {
            let term = typer.term(default);
            if is_fixed(&term) {
                return typer.as_argument(term, &default.span);
            }
            let message = "a default must be known at compile time".to_owned();
            let fault = Fault::new(default.span.clone(), message);
            typer.fail(fault.help("write a string, an integer, a bool, `none` or a constant"))
        })
    }

    fn argument(&mut self, argument: &Expression, default: Option<Term>) -> Term {
        let mut term = self.term(argument);
        // As in Jinja, an inline `if` that gives nothing leaves the parameter to its default.
        if let Some(default) = default {
            term = self.each_alternative(term, &|typer, term| match typer.type_of(&term) {
                Some(Type::Absent) => default.clone(),
                _ => term,
            });
        }
        self.as_argument(term, &argument.span)
    }

    /// `term`, which stands at `span`, ready to be used in another file.
    fn as_argument(&mut self, mut term: Term, span: &Range<usize>) -> Term {
        let mut depth = 0;
        term.each_part(&mut |part| match part {
            // Another call may give another value, so a branch that this one rules out is not dead.
            Term::Known { is_constant, .. } => *is_constant = true,
            Term::Input(access) if access.argument.is_none() => {
                access.argument = Some(Arc::new(self.place(access.span.clone())));
            }
            Term::Condition(expr) | Term::Number(expr) | Term::Text { text: expr, .. } => {
                depth = depth.max(Expr::depth(expr));
            }
            Term::Either(alternatives) => {
                for Alternative { condition, .. } in alternatives {
                    depth = depth.max(condition.depth());
                }
            }
            _ => {}
        });
        if depth > 2 * limits::LEVELS {
            return self.fail(Fault::too_deep(span.clone()));
        }
        term
    }

    fn expand(
        &mut self,
        tag: &Range<usize>,
        Found { rule, defined }: Found<'a>,
        parameters: Vec<(&'a str, Term)>,
    ) -> Result<Node, Fatal> {
        let split = &self.parsed(rule).split;
        let tags = split.tags_before(defined.span.end) - split.tags_before(defined.span.start);
        self.spend(tags + parameters.len());
        self.spend_bytes(defined.span.len());
        self.check_size()?;
        self.descend(tag)?;
        let place = self.place(tag.clone());
        let outer = self.expanded_at.replace((place.clone(), "called here"));
        self.calls.push(OpenCall {
            defined,
            place,
            parameters,
            outer_loops: self.loops.len(),
            outer_files: self.reading.len(),
        });
        let body = self.within_file(rule, &mut |typer| typer.nodes(&defined.body))?;
        self.calls.pop();
        self.expanded_at = outer;
        self.level -= 1;
        let called = Called {
            name: self.rules[rule].text()[defined.head.name.clone()].into(),
            span: defined.span.clone(),
        };
        Ok(Node::Include(Box::new(Include {
            tag: self.origin(tag.clone()),
            rule,
            called: Some(called),
            body,
        })))
    }

    /// What the parameter `name` stands for at `span`, if the macro being read has one.
    pub(super) fn parameter(&mut self, name: &str, span: &Range<usize>) -> Option<Term> {
        let parameters = &self.calls.last()?.parameters;
        let (_, argument) = parameters.iter().find(|(own, _)| *own == name)?;
        let mut term = argument.clone();
        self.parameter_uses += 1;
        let mut parts = 0;
        term.each_part(&mut |part| {
            parts += 1;
            match part {
                // A test within the macro counts too.
                Term::Input(access) => {
                    access.span = span.clone();
                    for input in self.inputs.way_to(access.input) {
                        if self.present.has(input) && !access.present.contains(&input) {
                            access.present.push(input);
                        }
                    }
                }
                Term::List(items) => {
                    for item in items {
                        item.span = span.clone();
                    }
                }
                _ => {}
            }
        });
        if !self.spend(term.weight() + parts - 1) {
            return Some(Term::Failed);
        }
        Some(term)
    }

    pub(super) fn parameter_names(&self) -> Vec<&'a str> {
        let parameters = self.calls.last().map_or(&[][..], |call| &call.parameters);
        parameters.iter().map(|(name, _)| *name).collect()
    }

    /// Whether `name` is that of a loop's item or of a parameter, which hide a macro's.
    pub(super) fn is_local(&self, name: &str) -> bool {
        let is_parameter = |call: &OpenCall| call.parameters.iter().any(|(own, _)| *own == name);
        self.calls.last().is_some_and(is_parameter)
            || self.visible_loops().iter().any(|open| open.has_name(name))
    }
}

fn is_fixed(term: &Term) -> bool {
    match term {
        Term::Known { .. } | Term::Constants(_) | Term::Nothing | Term::Failed => true,
        Term::Text { text, .. } => matches!(text, Expr::Known(_)),
        Term::List(items) => items.iter().all(|item| is_fixed(&item.term)),
        _ => false,
    }
}

impl Term {
    /// Gives `take` this term and all within it.
    fn each_part(&mut self, take: &mut dyn FnMut(&mut Self)) {
        take(self);
        match self {
            Self::Either(alternatives) => {
                for alternative in alternatives {
                    alternative.term.each_part(take);
                }
            }
            Self::List(items) => {
                for item in items {
                    item.term.each_part(take);
                }
            }
            _ => {}
        }
    }
}
