//! The nodes of `if` and `for`.

use std::ops::Range;
use std::sync::Arc;

use super::scope::OpenLoop;
use super::term::Term;
use super::typer::Typer;
use super::{Arm, Expr, Loop, Node, Opener, Operator, Read, Step, Usage};
use crate::config::schema::Shape;
use crate::diagnostic::Place;
use crate::fatal::Fatal;
use crate::syntax::{Clause, Expression, Fault, Form, Head, LoopHead};

impl Typer<'_> {
    pub(super) fn branch(&mut self, clauses: &[Clause]) -> Result<Node, Fatal> {
        let outside = self.present.mark();
        let mut arms = Vec::new();
        let mut is_settled = false;
        for clause in clauses {
            let written = match &clause.head {
                Head::If(condition) => Some(condition),
                Head::Else => None,
                Head::For(head) => {
                    arms.push(self.each(clause, head)?);
                    continue;
                }
                Head::Macro(_) => unreachable!("a macro is no branch"),
            };
            arms.push(self.conditional(clause, written, &mut is_settled)?);
        }
        self.present.forget_since(outside);
        Ok(self.closed(arms))
    }

    /// The arm of `if` or `elif` or, with no condition, of `else`. `is_settled` is whether the
    /// arguments of a macro have chosen an arm already.
    fn conditional(
        &mut self,
        clause: &Clause,
        written: Option<&Expression>,
        is_settled: &mut bool,
    ) -> Result<Arm, Fatal> {
        let mut is_ruled_out = *is_settled;
        let wording = written.map_or("", |written| &self.source[written.span.clone()]);
        let (opener, condition) = match written {
            Some(_) if *is_settled => (Opener::If, self.switch(Expr::FALSE, wording)),
            Some(written) => {
                let (condition, settled) = self.condition_in_call(written);
                *is_settled = settled == Some(true);
                is_ruled_out = settled == Some(false);
                (Opener::If, condition)
            }
            None => (Opener::Else, Expr::TRUE),
        };
        let mark = self.present.mark();
        self.learn(&condition, true);
        let mut body = Vec::new();
        if !is_ruled_out {
            body = self.nodes(&clause.body)?;
        }
        self.present.forget_since(mark);
        // Later arms are reached only if this one is not.
        self.learn(&condition, false);
        let place = self.place(clause.tag.clone());
        let arm = self.arm(opener, condition, wording.into(), place);
        Ok(Arm { body, ..arm })
    }

    fn each(&mut self, clause: &Clause, head: &LoopHead) -> Result<Arm, Fatal> {
        let walked = self.walked(head);
        if self.is_empty_argument(&walked) {
            let wording = &self.source[head.list.span.clone()];
            let never = self.switch(Expr::FALSE, wording);
            let place = self.place(clause.tag.clone());
            return Ok(self.arm(Opener::If, never, wording.into(), place));
        }
        let list = self.list_of(&walked, head);
        let item = list.as_ref().and_then(|list| self.item(list, &head.names));
        self.open_loop(&head.names, list.as_ref(), item);

        let mark = self.present.mark();
        let filter = head.filter.as_ref().map(|filter| self.condition(filter));
        let condition = match (&list, item) {
            (Some(list), Some(item)) => {
                let mut operands = vec![Expr::Read(list.clone())];
                operands.extend(filter.clone());
                Expr::Apply(Operator::HasItem(item), operands)
            }
            _ => self.unknown(&head.list.span),
        };
        self.learn(&condition, true);
        if let Some(filter) = &filter {
            self.learn(filter, true);
        }
        if let Some(open) = self.loops.last_mut() {
            open.has_begun = true;
        }
        let mut body = self.nodes(&clause.body)?;
        self.loops.pop();
        self.present.forget_since(mark);

        if let (Some(list), Some(item)) = (list, item) {
            body = vec![Node::Loop(Box::new(Loop {
                list,
                item,
                filter,
                body,
            }))];
        }
        let end = head.filter.as_ref().unwrap_or(&head.list).span.end;
        let start = head.names.first().map_or(end, |name| name.start.min(end));
        let place = self.place(clause.tag.clone());
        let arm = self.arm(
            Opener::For,
            condition,
            self.source[start..end].into(),
            place,
        );
        Ok(Arm { body, ..arm })
    }

    /// What a loop walks.
    fn walked(&mut self, head: &LoopHead) -> Term {
        match &head.list.form {
            // A loop over a map gets its pairs anyway.
            Form::Method(map, name, arguments) | Form::Filter(map, name, arguments)
                if &self.source[name.clone()] == "items"
                    && arguments.is_empty()
                    && head.names.len() == 2 =>
            {
                self.term(map)
            }
            _ => self.term(&head.list),
        }
    }

    /// Whether `term` is `none` or `[]`, as the default of a macro's optional list is.
    fn is_empty_argument(&self, term: &Term) -> bool {
        match term {
            Term::List(items) => items.is_empty() && !self.calls.is_empty(),
            _ => matches!(term, Term::Nothing),
        }
    }

    /// `term` as the list of a loop. `None` after a mistake.
    fn list_of(&mut self, term: &Term, head: &LoopHead) -> Option<Read> {
        if let Some(Expr::Read(list)) = self.used_as(term, Usage::Items) {
            return Some(list);
        }
        if !matches!(term, Term::Failed) {
            let message = format!("`for` needs a list input, and this is {}", self.noun(term));
            let help = if self.settings.has_open_inputs {
                "loop over a field or a method of the struct"
            } else {
                "declare the input as `\"list\"`, or as a list of records"
            };
            self.fail(Fault::new(head.list.span.clone(), message).help(help));
        }
        None
    }

    /// The input for the item of `list`, in a loop that opens here.
    fn item(&mut self, list: &Read, names: &[Range<usize>]) -> Option<usize> {
        let span = names.first()?.start..names.last()?.end;
        let slot = match self.shape(list.input) {
            Some(_) if names.len() > 1 => {
                let fault = Fault::new(span, "the items of this list are no pairs".to_owned());
                self.fail(fault.help("give the loop one name, and read that one's fields"));
                return None;
            }
            Some(Shape::List(item)) => Some(*item),
            _ => None,
        };
        let step = Step::Item(self.loops.len() + 1);
        Some(self.inputs.add(list.input, step, slot, &self.source[span]))
    }

    /// Gives `item` its name or, if there are several `names`, each of its parts one.
    fn open_loop(&mut self, names: &[Range<usize>], list: Option<&Read>, item: Option<usize>) {
        let mut bound = Vec::new();
        for (position, name) in names.iter().enumerate() {
            let name = &self.source[name.clone()];
            let input = match item {
                Some(item) if names.len() > 1 => {
                    Some(self.inputs.add(item, Step::Position(position), None, name))
                }
                whole => whole,
            };
            bound.push((name, input));
        }
        let mut present = Vec::new();
        if let Some(list) = list {
            present.clone_from(&list.present);
            present.push(list.input);
        }
        self.loops.push(OpenLoop {
            names: bound,
            item,
            present,
            has_begun: false,
        });
    }

    /// An arm with no body yet.
    pub(super) fn arm(
        &mut self,
        opener: Opener,
        condition: Expr,
        wording: Arc<str>,
        place: Place,
    ) -> Arm {
        Arm {
            id: self.next_arm(),
            opener,
            condition,
            wording,
            rule: self.rule(),
            place,
            body: Vec::new(),
        }
    }

    /// `arms` as a branch whose last arm is always taken.
    pub(super) fn closed(&mut self, mut arms: Vec<Arm>) -> Node {
        if arms[arms.len() - 1].opener != Opener::Else {
            let place = arms[0].place.clone();
            arms.push(self.arm(Opener::Implied, Expr::TRUE, "".into(), place));
        }
        Node::Branch(arms)
    }
}
