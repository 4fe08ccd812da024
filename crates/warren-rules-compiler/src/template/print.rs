//! The node of a tag that prints.

use std::ops::Range;
use std::sync::Arc;

use super::term::{Alternative, Term};
use super::typer::Typer;
use super::{Arm, Expr, Node, Opener, Type};
use crate::syntax::{Expression, Fault};

impl Typer<'_> {
    pub(super) fn print(&mut self, tag: &Range<usize>, value: &Expression) -> Node {
        let wording = Arc::<str>::from(&self.source[value.span.clone()]);
        let alternatives = match self.term(value) {
            Term::Either(alternatives) => alternatives,
            single => return self.print_one(&single, tag, value, &wording),
        };
        let mut arms = Vec::new();
        for Alternative { condition, term } in alternatives {
            let body = vec![self.print_one(&term, tag, value, &wording)];
            let place = self.place(tag.clone());
            let arm = self.arm(Opener::Inline, condition, wording.clone(), place);
            arms.push(Arm { body, ..arm });
        }
        Node::Branch(arms)
    }

    fn print_one(
        &mut self,
        term: &Term,
        tag: &Range<usize>,
        value: &Expression,
        wording: &Arc<str>,
    ) -> Node {
        let origin = self.origin(tag.clone());
        match self.as_text(term) {
            Some(Expr::Known(known)) => Node::Constant(origin, known.text().into()),
            Some(text) => {
                let longest = text.longest_choice(&self.inputs, self.schema);
                self.spend_bytes(longest.map_or(0, str::len));
                Node::Print(origin, text)
            }
            None => {
                self.refuse_print(term, &value.span);
                Node::Constant(origin, wording.clone())
            }
        }
    }

    fn refuse_print(&mut self, term: &Term, span: &Range<usize>) {
        let wording = &self.source[span.clone()];
        if matches!(term, Term::Failed) || !self.spend_bytes(wording.len()) {
            return;
        }
        let help = match self.type_of(term) {
            Some(Type::Texts) => {
                format!("write `{wording} | join(\", \")`, or loop over it with `for`")
            }
            Some(Type::List) => "loop over it with `for`".to_owned(),
            Some(Type::Record) => "print one of its fields".to_owned(),
            None if matches!(term, Term::Nothing) => {
                "print it only under an `if` that tests it, or give a text in its place".to_owned()
            }
            None if matches!(term, Term::List(_)) => "print each of its items".to_owned(),
            _ => "say it in words, between `{% if … %}` and `{% endif %}`".to_owned(),
        };
        let message = format!("{} cannot be printed", self.noun(term));
        self.fail(Fault::new(span.clone(), message).help(help));
    }
}
