//! The macros that a file defines, and the names that it imports.

use std::ops::Range;

use super::expression::Reader;
use super::fault::Fault;
use super::tokens::Tokens;
use super::{Expression, FileName, Parsed, Statement};

/// `{% macro name(parameters) %}body{% endmacro %}`
#[derive(Debug)]
pub(crate) struct Macro {
    pub(crate) head: MacroHead,
    pub(crate) body: Vec<Statement>,
    /// From its first tag to its last.
    pub(crate) span: Range<usize>,
}

#[derive(Debug)]
pub(crate) struct MacroHead {
    pub(crate) name: Range<usize>,
    pub(crate) parameters: Vec<Parameter>,
}

#[derive(Debug)]
pub(crate) struct Parameter {
    pub(crate) name: Range<usize>,
    pub(crate) default: Option<Expression>,
}

/// What a name of a file stands for, from `start` on.
#[derive(Debug)]
pub(crate) struct Definition {
    pub(crate) start: usize,
    pub(crate) meaning: Meaning,
}

#[derive(Debug)]
pub(crate) enum Meaning {
    /// The macro at this position among the file's own.
    Macro(usize),
    /// The macros of another file.
    Module(FileName),
    /// One of them, by the place of its name there.
    Imported(FileName, Range<usize>),
}

/// `{% import "file" as name %}` or `{% from "file" import a, b as c %}`
#[derive(Debug)]
pub(crate) struct Import {
    pub(crate) file: FileName,
    /// The macros that it names.
    pub(crate) macros: Vec<Range<usize>>,
}

/// More than any call could give on one line, and few enough to search one by one.
const MOST_PARAMETERS: usize = 64;

/// Reads what follows `macro`.
pub(super) fn macro_head(tokens: Tokens, faults: &mut Vec<Fault>) -> Result<MacroHead, Fault> {
    let mut reader = Reader::new(tokens);
    let name = reader.tokens.new_name()?;
    if !reader.tokens.take("(") {
        let word = &reader.tokens.source[name];
        let fault = reader.tokens.fault("expected `(` here");
        return Err(fault.help(format!(
            "write `{word}()`, with any parameters in the brackets"
        )));
    }
    let mut parameters = Vec::new();
    while !reader.tokens.take(")") {
        let parameter = parameter(&mut reader)?;
        faults.extend(misplaced(&parameter, &parameters, reader.tokens.source));
        if parameters.len() == MOST_PARAMETERS {
            let message = format!("this macro has more than {MOST_PARAMETERS} parameters");
            return Err(Fault::new(name, message).help("pass a record, and read its fields"));
        }
        parameters.push(parameter);
        reader.separator(")")?;
    }
    reader.tokens.expect("")?;
    Ok(MacroHead { name, parameters })
}

fn parameter(reader: &mut Reader) -> Result<Parameter, Fault> {
    let name = reader.tokens.new_name()?;
    if reader.tokens.peek() == ":" {
        let fault = reader.tokens.fault("a parameter has no type");
        return Err(fault.help("remove it: each call decides the type"));
    }
    let mut default = None;
    if reader.tokens.take("=") {
        default = Some(reader.argument()?);
    }
    Ok(Parameter { name, default })
}

/// The fault of `parameter`, if it cannot follow the `earlier` ones.
fn misplaced(parameter: &Parameter, earlier: &[Parameter], source: &str) -> Option<Fault> {
    let name = &source[parameter.name.clone()];
    let fault = |message: String| Fault::new(parameter.name.clone(), message);
    if earlier
        .iter()
        .any(|other| &source[other.name.clone()] == name)
    {
        return Some(fault(format!("there are two parameters `{name}`")).help("rename one"));
    }
    if parameter.default.is_none() && earlier.last()?.default.is_some() {
        let message = format!("`{name}` has no default, and follows a parameter that has one");
        return Some(fault(message).help("put the parameters with defaults last"));
    }
    None
}

impl Parsed {
    /// Reads what follows `import`.
    pub(super) fn import(&mut self, mut tokens: Tokens) -> Result<(), Fault> {
        let file = tokens.file_name("import")?;
        tokens.expect("as")?;
        let name = tokens.new_name()?;
        self.define(tokens.source, name, Meaning::Module(file.clone()));
        let macros = Vec::new();
        self.statements
            .push(Statement::Import(Import { file, macros }));
        end_of_import(tokens)
    }

    /// Reads what follows `from`.
    pub(super) fn import_from(&mut self, mut tokens: Tokens) -> Result<(), Fault> {
        let file = tokens.file_name("import")?;
        tokens.expect("import")?;
        let mut macros = Vec::new();
        loop {
            let own_name = tokens.new_name()?;
            let name = if tokens.take("as") {
                tokens.new_name()?
            } else {
                own_name.clone()
            };
            let meaning = Meaning::Imported(file.clone(), own_name.clone());
            self.define(tokens.source, name, meaning);
            macros.push(own_name);
            if !tokens.take(",") || tokens.peek().is_empty() {
                break;
            }
        }
        self.statements
            .push(Statement::Import(Import { file, macros }));
        end_of_import(tokens)
    }

    pub(super) fn add_macro(&mut self, source: &str, defined: Macro) {
        let name = defined.head.name.clone();
        self.define(source, name, Meaning::Macro(self.macros.len()));
        self.macros.push(defined);
    }

    fn define(&mut self, source: &str, name: Range<usize>, meaning: Meaning) {
        let word = &source[name.clone()];
        if self.definitions.contains_key(word) {
            let fault = Fault::new(name, format!("`{word}` is defined twice in this file"));
            self.faults
                .push(fault.help("rename or remove one of the two"));
            return;
        }
        let start = name.start;
        self.definitions
            .insert(word.to_owned(), Definition { start, meaning });
    }

    /// Whether it defines macros, and has no text outside them.
    pub(crate) fn has_only_macros(&self, source: &str) -> bool {
        let is_silent = |statement: &Statement| match statement {
            Statement::Text(span) => source[span.clone()].trim().is_empty(),
            Statement::Import(_) => true,
            _ => false,
        };
        !self.macros.is_empty() && !self.has_lost_shape && self.statements.iter().all(is_silent)
    }
}

fn end_of_import(mut tokens: Tokens) -> Result<(), Fault> {
    let span = tokens.next.clone();
    // That is what happens anyway.
    if tokens.take("with") {
        tokens.expect("context")?;
    } else if tokens.take("without") {
        let fault = Fault::unsupported(span, "`without context`");
        return Err(fault.help("remove it: a macro always sees the prompt's inputs"));
    }
    tokens.expect("")
}
