//! The nodes of `if`, of `for`, and of a tag that prints.

use std::ops::Range;

use super::scope::OpenLoop;
use super::term::Term;
use super::typer::Typer;
use super::{Arm, Expr, Loop, Node, Opener, Operator, Step, Usage};
use crate::config::schema::Shape;
use crate::diagnostic::Place;
use crate::fatal::Fatal;
use crate::syntax::{Clause, Expression, Fault, Form, Head};

impl Typer<'_> {
    pub(super) fn branch(&mut self, clauses: &[Clause]) -> Result<Node, Fatal> {
        let (outside, mut arms) = (self.shown.mark(), Vec::new());
        for clause in clauses {
            let (opener, condition, wording) = match &clause.head {
                Head::If(it) => (Opener::If, self.condition(it), it.span.clone()),
                Head::Else => (Opener::Else, Expr::TRUE, 0..0),
                Head::For {
                    names,
                    list,
                    filter,
                } => {
                    arms.push(self.each(clause, names, list, filter.as_ref())?);
                    continue;
                }
            };
            let mark = self.shown.mark();
            self.shown.learn(&condition, true);
            let body = self.nodes(&clause.body)?;
            self.shown.forget_since(mark);
            self.shown.learn(&condition, false);
            let place = self.place(clause.tag.clone());
            arms.push(Arm {
                body,
                ..self.arm(opener, condition, wording, place)
            });
        }
        self.shown.forget_since(outside);
        Ok(self.closed(arms))
    }

    fn each(
        &mut self,
        clause: &Clause,
        names: &[Range<usize>],
        over: &Expression,
        filter: Option<&Expression>,
    ) -> Result<Arm, Fatal> {
        let source = self.source;
        let term = match &over.form {
            Form::Method(map, name) | Form::Filter(map, name, _)
                if &source[name.clone()] == "items" && names.len() == 2 =>
            {
                self.term(map)
            }
            _ => self.term(over),
        };
        let list = match self.used_as(&term, Usage::Items) {
            Some(Expr::Read(list)) => Some(list),
            _ if matches!(term, Term::Failed) => None,
            _ => {
                let message = format!("`for` needs a list input, and this is {}", self.noun(&term));
                let help = match self.settings.has_open_inputs {
                    true => "loop over a field or a method of the struct",
                    false => "declare the input as `\"list\"`, or as a list of records",
                };
                self.fail(Fault::new(over.span.clone(), message).help(help));
                None
            }
        };
        let item = list.as_ref().and_then(|list| self.item(list.input, names));
        let name = |(position, name): (usize, &Range<usize>)| {
            let name = &source[name.clone()];
            let side = |item| self.inputs.add(item, Step::Position(position), None, name);
            (
                name,
                if names.len() > 1 {
                    item.map(side)
                } else {
                    item
                },
            )
        };
        let names_of_items = names.iter().enumerate().map(name).collect();
        self.loops.push(OpenLoop {
            names: names_of_items,
            item,
            has_begun: false,
        });

        let (mark, end) = (self.shown.mark(), filter.unwrap_or(over).span.end);
        let filter = filter.map(|it| self.condition(it));
        let condition = match list.clone().zip(item) {
            Some((list, item)) => {
                let operands = [Expr::Read(list)].into_iter().chain(filter.clone());
                Expr::Apply(Operator::HasItem(item), operands.collect())
            }
            None => self.unknown(over.span.clone()),
        };
        [&condition]
            .into_iter()
            .chain(&filter)
            .for_each(|it| self.shown.learn(it, true));
        self.loops
            .last_mut()
            .into_iter()
            .for_each(|it| it.has_begun = true);
        let mut body = self.nodes(&clause.body)?;
        self.loops.pop();
        self.shown.forget_since(mark);

        if let Some((list, item)) = list.zip(item) {
            body = vec![Node::Loop(Box::new(Loop {
                list,
                item,
                filter,
                body,
            }))];
        }
        let wording = names.first().map_or(end, |it| it.start.min(end))..end;
        let place = self.place(clause.tag.clone());
        Ok(Arm {
            body,
            ..self.arm(Opener::For, condition, wording, place)
        })
    }

    /// The input for the item of `list`, in a loop that opens here.
    fn item(&mut self, list: usize, names: &[Range<usize>]) -> Option<usize> {
        let span = names.first()?.start..names.last()?.end;
        let slot = match self.shape(list) {
            Some(_) if names.len() > 1 => {
                let fault = Fault::new(span, "the items of this list are no pairs".to_owned());
                self.fail(fault.help("give the loop one name, and read that one's fields"));
                return None;
            }
            Some(Shape::List(item)) => Some(*item),
            _ => None,
        };
        let step = Step::Item(self.loops.len() + 1);
        Some(self.inputs.add(list, step, slot, &self.source[span]))
    }

    pub(super) fn print(&mut self, term: Term, tag: &Range<usize>, span: &Range<usize>) -> Node {
        let (origin, wording) = (self.origin(tag.clone()), &self.source[span.clone()]);
        if let Term::Either(options) = term {
            let mut arms = Vec::new();
            for (condition, term) in options {
                let (body, place) = (vec![self.print(term, tag, span)], self.place(tag.clone()));
                arms.push(Arm {
                    body,
                    ..self.arm(Opener::Inline, condition, span.clone(), place)
                });
            }
            return Node::Branch(arms);
        }
        let help = match (self.used_as(&term, Usage::Text), &term) {
            (Some(Expr::Known(value)), _) => return Node::Constant(origin, value.text().into()),
            (Some(value), _) => {
                let longest = value.longest_choice(&self.inputs, self.schema);
                self.tally.bytes += longest.map_or(0, str::len);
                return Node::Print(origin, value);
            }
            (_, Term::Failed) => return Node::Constant(origin, wording.into()),
            _ if self.used_as(&term, Usage::Texts).is_some() => {
                format!("write `{wording} | join(\", \")`, or loop over it with `for`")
            }
            _ if self.noun(&term) == "a list" => "loop over it with `for`".to_owned(),
            _ if self.noun(&term) == "a record" => "print one of its fields".to_owned(),
            _ => "say it in words, between `{% if … %}` and `{% endif %}`".to_owned(),
        };
        let message = format!("{} cannot be printed", self.noun(&term));
        self.fail(Fault::new(span.clone(), message).help(help));
        Node::Constant(origin, wording.into())
    }

    pub(super) fn arm(
        &mut self,
        opener: Opener,
        condition: Expr,
        wording: Range<usize>,
        place: Place,
    ) -> Arm {
        Arm {
            id: self.next_arm(),
            opener,
            condition,
            wording: self.source[wording].into(),
            rule: self.origin(0..0).rule,
            place,
            body: Vec::new(),
        }
    }

    /// `arms` as a branch whose last arm is always taken.
    pub(super) fn closed(&mut self, mut arms: Vec<Arm>) -> Node {
        if arms[arms.len() - 1].opener != Opener::Else {
            arms.push(self.arm(Opener::Implied, Expr::TRUE, 0..0, arms[0].place.clone()));
        }
        Node::Branch(arms)
    }
}
