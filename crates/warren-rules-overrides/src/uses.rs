//! Holds an override to the uses of values that its compiled prompt lends.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use warren_rules_compiler::template::{Inputs, Loan, Loans, Read, Usage, ValueUse};
use warren_rules_compiler::{BlockTree, Diagnostic, nearest};

use crate::lints::{MOST_GUESSES, UNKNOWN_INPUT};

/// The number by which each use in an override is asked for, by its input and usage.
pub(crate) type Keys = BTreeMap<(usize, Usage), u64>;

/// The keys of all uses in `overridden`, or why `compiled` does not lend some.
pub(crate) fn check(compiled: &BlockTree, overridden: &BlockTree) -> Result<Keys, Vec<Diagnostic>> {
    let mut loans = Loans::default();
    for (_, nodes) in &compiled.files {
        loans.add_nodes(&compiled.bundle.templates.inputs, nodes);
    }
    let mut check = Check {
        subject: match &compiled.selection.mode {
            Some(mode) => format!("the compiled prompt `{mode}`"),
            None => "the compiled prompt".to_owned(),
        },
        loans,
        inputs: &overridden.bundle.templates.inputs,
        keys: Keys::new(),
        problems: Vec::new(),
        at_fault: HashSet::new(),
    };
    overridden.each_read(&mut |read| check.read(read));
    if check.problems.is_empty() {
        Ok(check.keys)
    } else {
        Err(check.problems)
    }
}

struct Check<'a> {
    /// What a message calls the compiled prompt.
    subject: String,
    loans: Loans,
    /// Those of the override.
    inputs: &'a Inputs,
    keys: Keys,
    problems: Vec<Diagnostic>,
    /// What is wrong with a list or a record is not told again of its parts.
    at_fault: HashSet<usize>,
}

impl Check<'_> {
    fn read(&mut self, read: &Read) {
        let way = self.inputs.way_to(read.input);
        let is_told = way.iter().any(|input| self.at_fault.contains(input));
        if is_told || self.inputs[read.input].step.is_built_in() {
            return;
        }
        let value = ValueUse::of(self.inputs, read);
        let is_unknown = |input: &&usize| self.is_unknown(**input);
        let (input, problem) = match self.loans.get(&value.path(), read.usage) {
            Some(loan) => match self.untested(loan, read, &way) {
                Some(input) => (input, self.may_be_absent(input, read)),
                None => {
                    self.keys.insert((read.input, read.usage), value.key());
                    return;
                }
            },
            None => match way.iter().find(is_unknown) {
                Some(&input) => (input, self.is_not_read(input, read)),
                None => (read.input, self.is_not_used_so(read)),
            },
        };
        self.at_fault.insert(input);
        self.problems.push(problem);
    }

    /// An input on the `way` that the compiled prompt always tests first, and `read` does not.
    fn untested(&self, loan: &Loan, read: &Read, way: &[usize]) -> Option<usize> {
        let mut first = None;
        for paths in &loan.conditions {
            let is_untested = |input: &&usize| {
                !read.present.contains(input) && paths.contains(&self.inputs.path(**input))
            };
            // One set of tests that `read` has made in full is enough.
            let untested = way.iter().find(is_untested)?;
            first.get_or_insert(*untested);
        }
        first
    }

    fn is_unknown(&self, input: usize) -> bool {
        let path = self.inputs.path(input);
        self.loans.under(&path).next().is_none()
    }

    fn lends(&self, input: usize, usage: Usage) -> bool {
        self.loans.get(&self.inputs.path(input), usage).is_some()
    }

    fn may_be_absent(&self, input: usize, read: &Read) -> Diagnostic {
        let name = &self.inputs[input].label;
        let subject = &self.subject;
        let message = format!("`{name}` may be absent here: {subject} always tests it first");
        let help = if self.lends(input, Usage::Truth) {
            format!("read it under `{{% if {name} %}}`")
        } else {
            format!("read it under `{{% if {name} is defined %}}`")
        };
        UNKNOWN_INPUT
            .at(read.place.clone(), message)
            .with_help(help)
    }

    fn is_not_read(&self, input: usize, read: &Read) -> Diagnostic {
        let message = format!(
            "{} does not read `{}`",
            self.subject, self.inputs[input].label
        );
        let problem = UNKNOWN_INPUT.at(read.place.clone(), message);
        if self.problems.len() >= MOST_GUESSES {
            return problem;
        }
        let owner = &self.inputs[self.inputs[input].parent].label;
        match self.inputs[input].step.answer_if_present() {
            Some(true) => problem.with_help(format!("test `{owner} is defined`")),
            Some(false) => problem.with_help(format!("test `{owner} is none`")),
            None => problem.with_help(self.known_names(input)),
        }
    }

    fn is_not_used_so(&self, read: &Read) -> Diagnostic {
        let name = &self.inputs[read.input].label;
        let message = format!(
            "`{name}` cannot be {} here, as {} does not use it so",
            read.usage.participle(),
            self.subject
        );
        let problem = UNKNOWN_INPUT.at(read.place.clone(), message);
        match read.usage {
            Usage::Truth if self.lends(read.input, Usage::Text) => {
                problem.with_help(format!("it prints it, so you can test `{name} != \"\"`"))
            }
            Usage::Truth => problem.with_help(format!("test `{name} is defined`")),
            _ => problem,
        }
    }

    /// What the compiled prompt reads in the place of `unknown`.
    fn known_names(&self, unknown: usize) -> String {
        let owner = self.inputs.path(self.inputs[unknown].parent);
        let path = self.inputs.path(unknown);
        let known = BTreeSet::from_iter(self.loans.under(&owner).filter_map(first_name));
        let name = first_name(&path[owner.len()..]).unwrap_or_default();
        if let Some(guess) = nearest(name, known.iter().copied()) {
            format!("did you mean `{guess}`?")
        } else if known.is_empty() {
            "remove it".to_owned()
        } else {
            format!("there it reads `{}`", Vec::from_iter(known).join("`, `"))
        }
    }
}

/// `name` for `.name[].other`.
fn first_name(rest: &str) -> Option<&str> {
    let name = rest.trim_start_matches('.').split(['.', '[']).next()?;
    (!name.is_empty()).then_some(name)
}
