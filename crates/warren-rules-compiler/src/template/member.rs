//! What `a.b`, `a.b()` and `a[0]` stand for.

use std::cmp::Ordering;
use std::ops::Range;

use super::term::{Access, Term};
use super::typer::Typer;
use super::{Expr, Operator, Step, Type, Usage};
use crate::config::schema::{Schema, Shape};
use crate::syntax::{Expression, Fault, Form, methods};
use crate::value::Value;

/// One step of a path, as it is written.
struct Member<'m> {
    step: &'m Step,
    /// The field's or the method's name, or the position's digits.
    word: &'m str,
    /// The text of all before it.
    owner: &'m str,
    /// The place of the step, and that of the whole path.
    name: &'m Range<usize>,
    span: &'m Range<usize>,
}

impl Typer<'_> {
    /// What `step`, at `name`, leads to from `owner`. `span` is that of the whole path.
    pub(super) fn member(
        &mut self,
        owner: &Expression,
        step: &Step,
        name: &Range<usize>,
        span: &Range<usize>,
    ) -> Term {
        let member = Member {
            step,
            word: match step {
                Step::Field(word) | Step::Method(word) => word,
                _ => &self.source[name.clone()],
            },
            owner: self.source[span.start..name.start].trim_end_matches(['.', '[', ' ']),
            name,
            span,
        };
        let owner = self.term(owner);
        self.each_alternative(owner, &|typer, owner| typer.member_of(owner, &member))
    }

    /// `owner.name(…)`, where `owner` has no macros.
    pub(super) fn refuse_arguments(&mut self, owner: &Expression, name: &Range<usize>) -> Term {
        let is_name = matches!(owner.form, Form::Name);
        let owner = &self.source[owner.span.clone()];
        let word = &self.source[name.clone()];
        if self.excused.contains(&owner) {
            return Term::Failed;
        }
        let construct = format!("a call of `{word}` with arguments");
        // With an argument, `strip` is no `trim`.
        let help = methods::help(owner, word).filter(|_| !word.ends_with("strip"));
        let mut fault = Fault::unsupported(name.clone(), &construct);
        if let Some(help) = help {
            fault = fault.help(help);
        } else if is_name && !self.is_known_name(owner) {
            fault = fault.and_help(&format!(
                "if it is a macro, write `{{% import \"…\" as {owner} %}}` at the top of this file"
            ));
        }
        self.fail(fault)
    }

    fn is_known_name(&self, name: &str) -> bool {
        let is_declared = |table| self.schema.member(table, name).is_some();
        name == "loop"
            || self.is_local(name)
            || is_declared(Schema::INPUTS)
            || is_declared(Schema::CONSTANTS)
    }

    fn member_of(&mut self, owner: Term, member: &Member) -> Term {
        let record = self.record_of(&owner);
        let slot = record.and_then(|record| self.schema.member(record, member.word));
        match (owner, slot) {
            (Term::Input(owner), _) if slot.is_some() || self.shape(owner.input).is_none() => {
                self.step(owner, member.step.clone(), slot, member.span.clone())
            }
            (Term::Constants(_), Some(slot)) => self.constant(slot),
            (Term::Loop(item), _) => self.loop_field(item, member),
            (owner, _) => {
                let fault = self.no_member(&owner, record, member);
                self.fail(fault)
            }
        }
    }

    /// The slot of `term`, if it is declared as a record.
    fn record_of(&self, term: &Term) -> Option<usize> {
        let slot = match term {
            Term::Input(access) => self.inputs[access.input].slot?,
            Term::Constants(slot) => *slot,
            _ => return None,
        };
        matches!(self.schema.slots[slot].shape, Shape::Record(_)).then_some(slot)
    }

    /// The fault of a member that the type of `owner` is known to lack.
    fn no_member(&mut self, owner: &Term, record: Option<usize>, member: &Member) -> Fault {
        let Member { word, .. } = *member;
        let schema = self.schema;
        let noun = self.noun(owner);
        let path = member.owner;
        let unsupported = |construct: String, help: Option<String>| {
            Fault::unsupported(member.name.clone(), &construct)
                .help("compute it in Rust, and pass the result as an input")
                .help_if(help)
        };
        let method_help = methods::help(path, word);
        let help = match (member.step, record) {
            (Step::Method(_), _) if record.is_none() || method_help.is_some() => {
                return unsupported(format!("`{word}()` of {noun}"), method_help);
            }
            (Step::Position(position), None) => {
                let is_list = matches!(self.type_of(owner), Some(Type::Texts | Type::List));
                let help = format!(
                    "write `{{% for item in {path} %}}{{% if loop.first %}}`, or pass that item as an input"
                );
                let help = (is_list && *position == 0).then_some(help);
                return unsupported(format!("a position in {noun}"), help);
            }
            (_, Some(record)) => {
                let fields = schema.fields(record).iter();
                let names = fields.map(|slot| schema.slots[*slot].name.as_str());
                self.suggester.help(word, "fields", names)
            }
            _ if matches!(owner, Term::Nothing) => {
                format!("it is `none` in this call, so test it first, with `{{% if {path} %}}`")
            }
            _ if matches!(word, "length" | "len") => format!("write `{path} | length`"),
            _ => format!("it is {noun}, and only a record has fields"),
        };
        member.unknown(help)
    }

    fn loop_field(&mut self, item: usize, member: &Member) -> Term {
        let mut counter = |step: Step, usage: Usage, label: &str| {
            let input = self.inputs.add(item, step, None, label);
            self.read(Access::new(input, member.span.clone()), usage)
        };
        let mut index = || counter(Step::Index, Usage::Integer, "loop.index");
        match member.word {
            "index" => Term::Number(index()),
            "index0" => Term::Number(Expr::Apply(Operator::Predecessor, vec![index()])),
            "first" => {
                let operands = vec![index(), Expr::Known(Value::Integer(1))];
                Term::Condition(Expr::Apply(Operator::Order(Ordering::Equal), operands))
            }
            "last" => Term::Condition(counter(Step::IsLast, Usage::Bool, "loop.last")),
            "revindex" | "revindex0" | "length" | "depth" | "depth0" | "previtem" | "nextitem" => {
                let construct = format!("`loop.{}`", member.word);
                self.fail(Fault::unsupported(member.name.clone(), &construct))
            }
            other => {
                let fields = ["index", "index0", "first", "last"];
                let help = self.suggester.help(other, "fields", fields);
                self.fail(member.unknown(help))
            }
        }
    }
}

impl Member<'_> {
    fn unknown(&self, help: String) -> Fault {
        let message = format!("`{}` has no field `{}`", self.owner, self.word);
        Fault::unknown(self.name.clone(), message, help)
    }
}
