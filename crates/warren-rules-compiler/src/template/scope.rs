//! What the names in a tag stand for, and which of them a test has shown to be there.

use std::ops::Range;

use super::term::{Access, Term};
use super::typer::Typer;
use super::{Expr, Inputs, Operator, Step, Usage};
use crate::config::schema::{Schema, Shape};
use crate::identifier::{is_field, is_identifier};
use crate::syntax::{Fault, methods};
use crate::value::Value;

/// What one loop gives a name.
pub(super) struct OpenLoop<'a> {
    /// Each name and its input, unless the loop has a mistake.
    pub(super) names: Vec<(&'a str, Option<usize>)>,
    pub(super) item: Option<usize>,
    /// False while its filter is read, where `loop` is that of the loop around it.
    pub(super) has_begun: bool,
}

/// The inputs that the tests around a place have shown to be there.
#[derive(Default)]
pub(super) struct Shown {
    /// How often each input stands in `order`.
    counts: Vec<usize>,
    order: Vec<usize>,
}

impl Shown {
    pub(super) fn mark(&self) -> usize {
        self.order.len()
    }

    pub(super) fn forget_since(&mut self, mark: usize) {
        for input in self.order.drain(mark..) {
            self.counts[input] -= 1;
        }
    }

    /// Adds what follows if `condition` is `truth`.
    pub(super) fn learn(&mut self, condition: &Expr, truth: bool) {
        match condition {
            Expr::Read(read) if truth && read.usage != Usage::Bool => {
                self.counts.resize(self.counts.len().max(read.input + 1), 0);
                self.counts[read.input] += 1;
                self.order.push(read.input);
            }
            Expr::Apply(Operator::HasItem(_), operands) => self.learn(&operands[0], truth),
            Expr::Apply(Operator::Not, operands) => self.learn(&operands[0], !truth),
            Expr::Apply(operator @ (Operator::All | Operator::Any), operands)
                if truth == (*operator == Operator::All) =>
            {
                operands.iter().for_each(|it| self.learn(it, truth));
            }
            _ => {}
        }
    }

    fn has(&self, input: usize) -> bool {
        self.counts.get(input).is_some_and(|count| *count > 0)
    }
}

impl Typer<'_> {
    pub(super) fn resolve(&mut self, name: &str, span: Range<usize>) -> Term {
        let schema = self.schema;
        let mut items = self.loops.iter().rev().flat_map(|it| &it.names);
        let innermost = self.loops.iter().rfind(|it| it.has_begun);
        let declared = schema
            .member(Schema::INPUTS, name)
            .filter(|it| Some(*it) != self.mode);
        if let Some((_, item)) = items.find(|(item, _)| *item == name) {
            item.map_or(Term::Failed, |it| self.access(it, Vec::new(), span))
        } else if let Some(each) = innermost.filter(|_| name == "loop") {
            each.item.map_or(Term::Failed, Term::Loop)
        } else if let Some(slot) = schema.member(Schema::CONSTANTS, name) {
            self.constant(slot)
        } else if name == "mode" && declared.is_none() && self.knows_mode {
            self.tally.reads_mode = true;
            let mode = self.inputs.add(Inputs::WHOLE, Step::Mode, self.mode, name);
            self.access(mode, Vec::new(), span)
        } else if self.excused.contains(&name) && declared.is_none() {
            Term::Failed
        } else if declared.is_some() || (self.settings.has_open_inputs && name != "loop") {
            let whole = Access::new(Inputs::WHOLE, Vec::new(), span.clone());
            self.step(whole, Step::Field(name.into()), declared, span)
        } else {
            let fault = self.unknown_name(name, span);
            self.fail(fault)
        }
    }

    /// `name()`, which is a method of the struct that derives.
    pub(super) fn own_method(&mut self, name: Range<usize>, span: Range<usize>) -> Term {
        let word = &self.source[name.clone()];
        if self.excused.contains(&word) {
            return Term::Failed;
        } else if !self.settings.has_open_inputs {
            return self.fail(Fault::unsupported(name, &format!("the call of `{word}`")));
        }
        let whole = Access::new(Inputs::WHOLE, Vec::new(), span.clone());
        self.step(whole, Step::Method(word.into()), None, span)
    }

    fn unknown_name(&mut self, name: &str, span: Range<usize>) -> Fault {
        let schema = self.schema;
        let declared = [Schema::INPUTS, Schema::CONSTANTS].map(|root| schema.fields(root));
        let names = declared
            .into_iter()
            .flatten()
            .map(|it| &*schema.slots[*it].name);
        let names = names.chain(self.loops.iter().flat_map(|it| &it.names).map(|it| it.0));
        let help = match name {
            "loop" => "`loop` is known only between `for` and `endfor`".to_owned(),
            "mode" => "`mode` is built in only where the root has modes".to_owned(),
            "this" => match self.loops.last().and_then(|it| it.names.last()) {
                Some((item, _)) => format!("write `{item}`, the name of the loop's item"),
                None => "name the input itself, with no `this.` before it".to_owned(),
            },
            _ => self.suggester.help(name, "inputs and constants", names),
        };
        let is_guess = help.ends_with('?');
        let fault = Fault::unknown(
            span,
            format!("there is no input or constant `{name}`"),
            help,
        );
        match is_guess || name == "this" || self.settings.has_open_inputs {
            true => fault,
            false => fault.and_help("declare a new one under `[inputs]` or `[constants]`"),
        }
    }

    fn constant(&mut self, slot: usize) -> Term {
        match &self.schema.slots[slot].shape {
            Shape::Constant(value) => {
                self.tally.bytes += value.text().len();
                Term::Known(value.clone(), true)
            }
            Shape::Record(_) => Term::Constants(slot),
            _ => Term::Failed,
        }
    }

    fn access(&mut self, input: usize, mut shown: Vec<usize>, span: Range<usize>) -> Term {
        if self.shape(input) == Some(&Shape::Invalid) {
            return Term::Failed;
        }
        shown.extend(self.shown.has(input).then_some(input));
        Term::Input(Access::new(input, shown, span))
    }

    /// `span` is that of the whole path.
    fn step(&mut self, owner: Access, step: Step, slot: Option<usize>, span: Range<usize>) -> Term {
        if let Step::Field(name) | Step::Method(name) = &step
            && !(is_identifier(name) && is_field(name))
        {
            let help = match self.source[span.clone()].ends_with(']') {
                true => "a key is read as a field: look it up in Rust, and pass the result",
                false => "choose another name",
            };
            let fault = Fault::new(span, format!("no field in Rust can be called `{name}`"));
            return self.fail(fault.help(help));
        }
        let label = &self.source[span.clone()];
        let input = self.inputs.add(owner.input, step, slot, label);
        self.access(input, owner.shown, span)
    }

    /// What `step` leads to from `owner`. `name` is the step's own place, and `span` the whole's.
    pub(super) fn member(
        &mut self,
        owner: Term,
        step: Step,
        [name, span]: [Range<usize>; 2],
    ) -> Term {
        let schema = self.schema;
        let path = self.source[span.start..name.start].trim_end_matches(['.', '[', ' ']);
        let word = match &step {
            Step::Field(word) | Step::Method(word) => word.to_string(),
            _ => self.source[name.clone()].to_owned(),
        };
        let record = match &owner {
            Term::Failed => return Term::Failed,
            Term::Input(it) => self.inputs[it.input].slot,
            Term::Constants(slot) => Some(*slot),
            _ => None,
        };
        let record = record.filter(|it| matches!(schema.slots[*it].shape, Shape::Record(_)));
        let slot = record.and_then(|it| schema.member(it, &word));
        let help = match (owner, slot, record) {
            (Term::Input(owner), ..) if slot.is_some() || self.shape(owner.input).is_none() => {
                return self.step(owner, step, slot, span);
            }
            (Term::Constants(_), Some(slot), _) => return self.constant(slot),
            (Term::Loop(item), ..) => match self.loop_field(item, &word, [name.clone(), span]) {
                Some(term) => return term,
                None => self
                    .suggester
                    .help(&word, "fields", ["index", "index0", "first", "last"]),
            },
            (owner, ..)
                if !matches!(step, Step::Field(_))
                    && (record.is_none() || methods::help(path, &word).is_some()) =>
            {
                let fault = self.no_member(&owner, &step, path, name);
                return self.fail(fault);
            }
            (_, _, Some(record)) => {
                let names = schema
                    .fields(record)
                    .iter()
                    .map(|it| &*schema.slots[*it].name);
                self.suggester.help(&word, "fields", names)
            }
            _ if matches!(&*word, "length" | "len") => format!("write `{path} | length`"),
            (other, ..) => format!("it is {}, and only a record has fields", self.noun(&other)),
        };
        self.fail(Fault::unknown(
            name,
            format!("`{path}` has no field `{word}`"),
            help,
        ))
    }

    /// The fault of a method or a position of `owner`, whose type is known to have none.
    fn no_member(&self, owner: &Term, step: &Step, path: &str, name: Range<usize>) -> Fault {
        let (noun, word) = (self.noun(owner), &self.source[name.clone()]);
        let (construct, help) = match step {
            Step::Method(_) => (format!("`{word}()` of {noun}"), methods::help(path, word)),
            _ => {
                let is_first = noun == "a list" && word == "0";
                let help = format!(
                    "write `{{% for item in {path} %}}{{% if loop.first %}}`, or pass that item as an input"
                );
                (format!("a position in {noun}"), is_first.then_some(help))
            }
        };
        let help = help
            .unwrap_or_else(|| "compute it in Rust, and pass the result as an input".to_owned());
        Fault::unsupported(name, &construct).help(help)
    }

    fn loop_field(
        &mut self,
        item: usize,
        word: &str,
        [name, span]: [Range<usize>; 2],
    ) -> Option<Term> {
        let (step, usage, label) = match word {
            "index" | "index0" | "first" => (Step::Index, Usage::Integer, "loop.index"),
            "last" => (Step::IsLast, Usage::Bool, "loop.last"),
            "revindex" | "revindex0" | "length" | "depth" | "depth0" | "previtem" | "nextitem" => {
                return Some(self.fail(Fault::unsupported(name, &format!("`loop.{word}`"))));
            }
            _ => return None,
        };
        let input = self.inputs.add(item, step, None, label);
        let read = self.read(Access::new(input, Vec::new(), span), usage);
        Some(match word {
            "index" => Term::Number(read),
            "index0" => Term::Number(Expr::Apply(Operator::Predecessor, vec![read])),
            "first" => {
                let operands = vec![read, Expr::Known(Value::Integer(1))];
                Term::Condition(Expr::Apply(
                    Operator::Order(std::cmp::Ordering::Equal),
                    operands,
                ))
            }
            _ => Term::Condition(read),
        })
    }
}
