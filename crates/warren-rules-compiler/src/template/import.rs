//! Finds the macro that a name stands for, in this file or in one that it imports.

use std::mem;
use std::ops::Range;

use super::typer::Typer;
use crate::discover::Reason;
use crate::fatal::Fatal;
use crate::limits;
use crate::syntax::{Definition, Fault, FileName, Import, Macro, Meaning};

/// A macro, and the index of the rule that defines it.
#[derive(Clone, Copy)]
pub(super) struct Found<'a> {
    pub(super) rule: usize,
    pub(super) defined: &'a Macro,
}

impl<'a> Typer<'a> {
    /// Checks an import where it stands, whether or not anything calls its macros.
    pub(super) fn import(&mut self, import: &Import) -> Result<(), Fatal> {
        let Some(rule) = self.imported_file(&import.file) else {
            return Ok(());
        };
        if let Some(tag) = &self.parsed(rule).too_deep {
            return Err(limits::too_deep(
                self.rules[rule].place_of_text(tag.clone()),
            ));
        }
        for name in &import.macros {
            self.macro_of(rule, &import.file, name);
        }
        Ok(())
    }

    /// The definition of `name`, and the rule that has it. A file sees those of its includer, and
    /// a macro those of its own file.
    pub(super) fn definition(&self, name: &str) -> Option<(usize, &'a Definition)> {
        let hidden = self.calls.last().map_or(0, |call| call.outer_files);
        for &rule in self.reading[hidden..].iter().rev() {
            if let Some(definition) = self.parsed(rule).definitions.get(name) {
                return Some((rule, definition));
            }
        }
        None
    }

    /// The macro that `definition` of `rule` stands for or, if that is a whole file, its `member`.
    /// `None` after a mistake.
    pub(super) fn find_macro(
        &mut self,
        rule: usize,
        definition: &'a Definition,
        member: Option<&Range<usize>>,
    ) -> Option<Found<'a>> {
        match &definition.meaning {
            Meaning::Macro(position) => {
                let defined = &self.parsed(rule).macros[*position];
                Some(Found { rule, defined })
            }
            Meaning::Imported(file, name) => self.within_file(rule, &mut |typer| {
                let imported = typer.imported_file(file)?;
                typer.macro_of(imported, file, name)
            }),
            Meaning::Module(file) => {
                let imported = self.within_file(rule, &mut |typer| typer.imported_file(file))?;
                self.macro_of(imported, file, member?)
            }
        }
    }

    /// Does `work` with spans that refer to the text of `rule`.
    pub(super) fn within_file<T>(
        &mut self,
        rule: usize,
        work: &mut dyn FnMut(&mut Self) -> T,
    ) -> T {
        let outer_source = mem::replace(&mut self.source, self.rules[rule].text());
        self.reading.push(rule);
        let result = work(self);
        self.reading.pop();
        self.source = outer_source;
        result
    }

    /// The index of the rule that an import names. `None` after a mistake.
    fn imported_file(&mut self, file: &FileName) -> Option<usize> {
        let rule = match self.find_file("import", file) {
            Ok(rule) => rule,
            Err(fault) => return self.refuse_import(fault),
        };
        let origin = self.origin(file.span.clone());
        self.tally.includes.push((origin, rule));
        let parsed = self.parsed(rule);
        let refused =
            |fault: &str| Fault::new(file.span.clone(), format!("`{}` {fault}", file.path));
        if self.rules[rule].left_out == Some(Reason::Disabled) {
            let help = "switch it on, or remove this import and the calls of its macros";
            return self.refuse_import(refused("is switched off").help(help));
        }
        if !parsed.whens.is_empty() {
            let help = "remove that, and put the calls under `{% if … %}`";
            return self
                .refuse_import(refused("has a `when`, which no macro would heed").help(help));
        }
        if parsed.faults.is_empty() {
            return Some(rule);
        }
        let place = self.place(file.span.clone());
        let outer = self.expanded_at.replace((place, "imported here"));
        if self.spend(parsed.faults.len()) {
            self.within_file(rule, &mut |typer| typer.take_faults(parsed));
        }
        self.expanded_at = outer;
        (!parsed.has_lost_shape).then_some(rule)
    }

    /// The macro of `rule` whose name stands at `name` of the text being read.
    fn macro_of(&mut self, rule: usize, file: &FileName, name: &Range<usize>) -> Option<Found<'a>> {
        let word = &self.source[name.clone()];
        let parsed = self.parsed(rule);
        if let Some(definition) = parsed.definitions.get(word)
            && let Meaning::Macro(position) = definition.meaning
        {
            let defined = &parsed.macros[position];
            return Some(Found { rule, defined });
        }
        // An override that has `{{ super() }}` keeps the macros of the compiled file.
        if let Some(replaced) = self.rules[rule].replaced {
            return self.macro_of(replaced, file, name);
        }
        let text = self.rules[rule].text();
        let names = parsed
            .macros
            .iter()
            .map(|other| &text[other.head.name.clone()]);
        let help = self.suggester.help(word, "macros", names);
        let message = format!("`{}` defines no macro `{word}`", file.path);
        self.refuse_import(Fault::new(name.clone(), message).help(help))
    }

    fn refuse_import<T>(&mut self, fault: Fault) -> Option<T> {
        self.tally.has_lost_shape = true;
        self.fail(fault);
        None
    }

    /// The fault of a call of `name`, which nothing defines.
    pub(super) fn unknown_macro(&mut self, name: Range<usize>) -> Fault {
        let word = &self.source[name.clone()];
        let definitions = &self.parsed(self.rule()).definitions;
        if definitions.is_empty() {
            let construct = if self.settings.has_open_inputs {
                format!("a call of `{word}` with arguments")
            } else {
                format!("the call of `{word}`")
            };
            return Fault::unsupported(name, &construct).and_help(&format!(
                "if it is a macro, define it here or write `{{% from \"…\" import {word} %}}`"
            ));
        }
        let names = definitions.keys().map(String::as_str);
        let help = self.suggester.help(word, "macros", names);
        Fault::new(name, format!("there is no macro `{word}` here")).help(help)
    }
}
