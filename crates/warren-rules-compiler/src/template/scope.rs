//! What the names in a tag stand for.

use std::ops::Range;

use super::term::{Access, Term};
use super::typer::Typer;
use super::{Inputs, Step};
use crate::config::schema::{Schema, Shape};
use crate::identifier::{is_field, is_identifier};
use crate::limits;
use crate::syntax::{Argument, Fault};

/// What one loop gives a name.
pub(super) struct OpenLoop<'a> {
    /// Each name and its input, unless the loop has a mistake.
    pub(super) names: Vec<(&'a str, Option<usize>)>,
    pub(super) item: Option<usize>,
    /// The list, and those of its owners that a test shows to be there.
    pub(super) present: Vec<usize>,
    /// False while its filter is read, where `loop` is that of the loop around it.
    pub(super) has_begun: bool,
}

impl OpenLoop<'_> {
    pub(super) fn has_name(&self, name: &str) -> bool {
        self.names.iter().any(|(own, _)| *own == name)
    }
}

impl<'a> Typer<'a> {
    /// The open loops but for those of a macro's caller, which it does not see.
    pub(super) fn visible_loops(&self) -> &[OpenLoop<'a>] {
        let hidden = self.calls.last().map_or(0, |call| call.outer_loops);
        &self.loops[hidden..]
    }

    pub(super) fn resolve(&mut self, name: &str, span: Range<usize>) -> Term {
        if let Some(term) = self.resolve_in_loops(name, &span) {
            return term;
        }
        if let Some(term) = self.parameter(name, &span) {
            return term;
        }
        if let Some(slot) = self.schema.member(Schema::CONSTANTS, name) {
            return self.constant(slot);
        }
        let slot = self.schema.member(Schema::INPUTS, name);
        if slot.is_some() && slot != self.mode {
            return self.top_level(Step::Field(name.into()), slot, span);
        }
        if name == "mode" && self.knows_mode {
            self.tally.reads_mode = true;
            return self.top_level(Step::Mode, self.mode, span);
        }
        if self.excused.contains(&name) {
            return Term::Failed;
        }
        if self.settings.has_open_inputs && name != "loop" {
            return self.top_level(Step::Field(name.into()), None, span);
        }
        let fault = self.unknown_name(name, span);
        self.fail(fault)
    }

    fn resolve_in_loops(&mut self, name: &str, span: &Range<usize>) -> Option<Term> {
        for open in self.visible_loops().iter().rev() {
            if name == "loop" && open.has_begun {
                return Some(open.item.map_or(Term::Failed, Term::Loop));
            }
            if let Some((_, input)) = open.names.iter().find(|(own, _)| *own == name) {
                return Some(match *input {
                    Some(input) => self.access(Access {
                        present: open.present.clone(),
                        ..Access::new(input, span.clone())
                    }),
                    None => Term::Failed,
                });
            }
        }
        None
    }

    /// `name()`, which is a method of the struct that derives.
    pub(super) fn own_method(
        &mut self,
        name: Range<usize>,
        arguments: &[Argument],
        span: Range<usize>,
    ) -> Term {
        let word = &self.source[name.clone()];
        if self.excused.contains(&word) {
            return Term::Failed;
        }
        if self.parameter_names().contains(&word) {
            let fault = Fault::new(
                name,
                format!("`{word}` is a parameter, and cannot be called"),
            );
            return self
                .fail(fault.help("pass a value, and choose between calls with `{% if … %}`"));
        }
        if word == "range" && !arguments.is_empty() {
            return self.fail(Fault::range(name));
        }
        if !self.settings.has_open_inputs || !arguments.is_empty() {
            let fault = self.unknown_macro(name);
            return self.fail(fault);
        }
        self.top_level(Step::Method(word.into()), None, span)
    }

    fn unknown_name(&mut self, name: &str, span: Range<usize>) -> Fault {
        let message = format!("there is no input or constant `{name}`");
        let hidden = &self.loops[..self.loops.len() - self.visible_loops().len()];
        if hidden
            .iter()
            .any(|open| name == "loop" || open.has_name(name))
        {
            let help =
                format!("a macro does not see its caller's loop: pass `{name}` as an argument");
            return Fault::unknown(span, message, help);
        }
        let last_item = self
            .visible_loops()
            .last()
            .and_then(|open| open.names.last());
        let help = match (name, last_item) {
            ("this", Some((item, _))) => {
                let help = format!("write `{item}`, the name of the loop's item");
                return Fault::unknown(span, message, help);
            }
            ("this", None) => {
                let help = "name the input itself, with no `this.` before it".to_owned();
                return Fault::unknown(span, message, help);
            }
            ("loop", _) => "`loop` is known only between `for` and `endfor`".to_owned(),
            ("mode", _) => "`mode` is built in only where the root has modes".to_owned(),
            _ => self.nearest_name(name),
        };
        let is_guess = help.ends_with('?');
        let fault = Fault::unknown(span, message, help);
        if is_guess || self.settings.has_open_inputs {
            return fault;
        }
        fault.and_help("declare a new one under `[inputs]` or `[constants]`")
    }

    fn nearest_name(&mut self, name: &str) -> String {
        let schema = self.schema;
        let inputs = schema.fields(Schema::INPUTS).iter();
        let slots = inputs.chain(schema.fields(Schema::CONSTANTS));
        let declared = slots.map(|slot| schema.slots[*slot].name.as_str());
        let items = self.visible_loops().iter().flat_map(|open| &open.names);
        let mut names = Vec::from_iter(items.map(|(name, _)| *name));
        names.extend(self.parameter_names());
        self.suggester
            .help(name, "inputs and constants", declared.chain(names))
    }

    pub(super) fn constant(&mut self, slot: usize) -> Term {
        match &self.schema.slots[slot].shape {
            Shape::Constant(value) => {
                self.spend_bytes(value.text().len());
                Term::Known {
                    value: value.clone(),
                    is_constant: true,
                }
            }
            Shape::Record(_) => Term::Constants(slot),
            _ => Term::Failed,
        }
    }

    /// Completes `access`, which has those of its owners that are known to be there.
    fn access(&self, mut access: Access) -> Term {
        if matches!(self.shape(access.input), Some(Shape::Invalid)) {
            return Term::Failed;
        }
        if self.present.has(access.input) {
            access.present.push(access.input);
        }
        Term::Input(access)
    }

    fn top_level(&mut self, step: Step, slot: Option<usize>, span: Range<usize>) -> Term {
        self.step(Access::new(Inputs::WHOLE, span.clone()), step, slot, span)
    }

    /// What `step` leads to from `owner`. `span` is that of the whole path.
    pub(super) fn step(
        &mut self,
        owner: Access,
        step: Step,
        slot: Option<usize>,
        span: Range<usize>,
    ) -> Term {
        let label = &self.source[span.clone()];
        if let Step::Field(name) | Step::Method(name) = &step
            && !(is_identifier(name) && is_field(name))
        {
            let help = if label.ends_with(']') {
                "a key is read as a field: look it up in Rust, and pass the result"
            } else {
                "choose another name"
            };
            let fault = Fault::new(span, format!("no field in Rust can be called `{name}`"));
            return self.fail(fault.help(help));
        }
        // Each alternative of a long expression keeps all of it as its label.
        if label.starts_with('(') && !self.spend_bytes(label.len()) {
            return Term::Failed;
        }
        // Each macro on the way can make a path longer.
        if owner.argument.is_some() && self.inputs.way_to(owner.input).len() > limits::RECORD_LEVELS
        {
            return self.fail(Fault::too_deep(span));
        }
        let input = self.inputs.add(owner.input, step, slot, label);
        self.access(Access {
            input,
            span,
            ..owner
        })
    }
}
