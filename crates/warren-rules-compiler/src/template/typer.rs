//! Gives a file's statements their meaning, and keeps count of its size and its mistakes.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::mem;
use std::ops::Range;

use super::call::OpenCall;
use super::present::Present;
use super::scope::OpenLoop;
use super::term::Term;
use super::{Arm, Expr, Inputs, Node, Opener, Origin, Template, Templates};
use crate::config::schema::Schema;
use crate::config::settings::Settings;
use crate::diagnostic::{Diagnostic, Place};
use crate::discover::Layout;
use crate::fatal::Fatal;
use crate::limits;
use crate::parse::Rule;
use crate::suggest::Suggester;
use crate::syntax::when::When;
use crate::syntax::{self, Fault, Parsed, Statement};

/// Enough to spare a real file its follow-up errors.
const MOST_EXCUSED: usize = 1000;

/// One for a whole root.
pub(super) struct Typer<'a> {
    pub(super) layout: &'a Layout,
    pub(super) rules: &'a [Rule],
    pub(super) settings: &'a Settings,
    pub(super) schema: &'a Schema,
    /// The slot of the built-in `mode`.
    pub(super) mode: Option<usize>,
    /// Each rule, parsed when it is first needed.
    parsed: &'a [OnceCell<Parsed>],
    pub(super) inputs: Inputs,
    pub(super) problems: Vec<Diagnostic>,
    pub(super) suggester: Suggester,
    arms: usize,
    /// A file that is included twice has its mistakes told once.
    reported: HashSet<(String, usize, String)>,

    /// Whether `mode` is built in for the template being read.
    pub(super) knows_mode: bool,
    /// The text that spans refer to: that of the rule being read, or of its `when`.
    pub(super) source: &'a str,
    when: Option<&'a When>,
    /// The rules being read, from the outermost.
    pub(super) reading: Vec<usize>,
    /// The tag that has brought in the text being read, and what that tag does.
    pub(super) expanded_at: Option<(Place, &'static str)>,
    /// The calls of macros being read, from the outermost.
    pub(super) calls: Vec<OpenCall<'a>>,
    /// How often a parameter has been read, which shows whether an expression has one.
    pub(super) parameter_uses: usize,
    /// The innermost `if`, `for` or `when` around the text being read.
    open_branch: Option<Place>,
    /// How many branches and includes are open.
    pub(super) level: usize,
    pub(super) loops: Vec<OpenLoop<'a>>,
    pub(super) present: Present,
    /// Names that a refused tag would have defined.
    pub(super) excused: Vec<&'a str>,
    /// What the template being read amounts to so far.
    pub(super) tally: Template,
}

impl<'a> Typer<'a> {
    /// `parsed` has an empty cell for each of `rules`.
    pub(super) fn new(
        layout: &'a Layout,
        rules: &'a [Rule],
        settings: &'a Settings,
        declared: &'a Templates,
        parsed: &'a [OnceCell<Parsed>],
    ) -> Self {
        Self {
            layout,
            rules,
            settings,
            schema: &declared.schema,
            mode: declared.mode,
            parsed,
            inputs: Inputs::default(),
            problems: Vec::new(),
            suggester: Suggester::default(),
            arms: 0,
            reported: HashSet::new(),
            knows_mode: false,
            source: "",
            when: None,
            reading: Vec::new(),
            expanded_at: None,
            calls: Vec::new(),
            parameter_uses: 0,
            open_branch: None,
            level: 0,
            loops: Vec::new(),
            present: Present::default(),
            excused: Vec::new(),
            tally: Template::default(),
        }
    }

    /// The template of a rule that a block holds.
    pub(super) fn template(&mut self, rule: usize, knows_mode: bool) -> Template {
        self.knows_mode = knows_mode && self.mode.is_some();
        match self.file(rule) {
            Ok(_) if self.parsed(rule).has_only_macros(self.rules[rule].text()) => {
                self.tally.has_only_macros = true;
            }
            Ok(nodes) => self.tally.nodes = nodes,
            Err(fatal) => {
                self.problems.push(*fatal);
                self.tally.has_faults = true;
                self.tally.has_lost_shape = true;
            }
        }
        self.when = None;
        self.reading.clear();
        self.expanded_at = None;
        self.calls.clear();
        self.open_branch = None;
        self.level = 0;
        self.loops.clear();
        self.present.forget_since(0);
        self.excused.clear();
        self.tally.is_verbatim = self.tally.tags == 0 && !self.tally.has_faults;
        mem::take(&mut self.tally)
    }

    pub(super) fn parsed(&self, rule: usize) -> &'a Parsed {
        let parse = || syntax::parse(&self.rules[rule], self.settings.tag_lines);
        self.parsed[rule].get_or_init(parse)
    }

    pub(super) fn file(&mut self, index: usize) -> Result<Vec<Node>, Fatal> {
        let rule = &self.rules[index];
        let parsed = self.parsed(index);
        let outer_source = mem::replace(&mut self.source, rule.text());
        self.reading.push(index);
        self.tally.bytes += rule.text().len();
        for when in &parsed.whens {
            self.tally.bytes += when.condition.len();
        }
        self.tally.tags += parsed.split.tags.len() + parsed.whens.len();
        self.check_size()?;
        if let Some(tag) = &parsed.too_deep {
            return Err(limits::too_deep(self.place(tag.clone())));
        }

        let mark = self.present.mark();
        let guard = self.guard(&parsed.whens);
        self.take_faults(parsed);
        let outer_branch = self.open_branch.clone();
        if let Some(guard) = &guard {
            self.open_branch = Some(guard.place.clone());
        }
        let mut nodes = self.nodes(&parsed.statements)?;
        self.open_branch = outer_branch;
        if let Some(guard) = guard {
            let arm = Arm {
                body: nodes,
                ..guard
            };
            nodes = vec![self.closed(vec![arm])];
        }
        self.present.forget_since(mark);

        self.check_size()?;
        self.reading.pop();
        self.source = outer_source;
        Ok(nodes)
    }

    /// The arm that the file's `when` opens, if it has one.
    fn guard(&mut self, whens: &'a [When]) -> Option<Arm> {
        let rule = &self.rules[self.rule()];
        let (when, others) = whens.split_first()?;
        for other in others {
            let fault = Fault::new(0..0, "`when` is given twice".to_owned())
                .help("join the two conditions with `and`");
            self.report(fault.at(rule.place(other.key.clone())));
        }
        self.source = &when.condition;
        self.when = Some(when);
        for fault in &when.faults {
            self.fail(fault.clone());
        }
        let condition = self.condition(&when.expression);
        self.learn(&condition, true);
        self.source = rule.text();
        self.when = None;
        let wording = &when.condition[when.expression.span.clone()];
        let place = rule.place(when.key.clone());
        Some(self.arm(Opener::When, condition, wording.into(), place))
    }

    pub(super) fn take_faults(&mut self, parsed: &'a Parsed) {
        self.tally.has_lost_shape |= parsed.has_lost_shape;
        for name in &parsed.excused {
            if self.excused.len() < MOST_EXCUSED {
                self.excused.push(name);
            }
        }
        for fault in &parsed.faults {
            self.fail(fault.clone());
        }
    }

    pub(super) fn nodes(&mut self, statements: &[Statement]) -> Result<Vec<Node>, Fatal> {
        let mut nodes = Vec::new();
        for statement in statements {
            match statement {
                Statement::Text(span) => nodes.push(Node::Text(self.origin(span.clone()))),
                Statement::Print(tag, value) if self.is_super(value) => {
                    nodes.extend(self.extend(tag, value)?);
                }
                Statement::Print(tag, value) => nodes.push(match self.call(tag, value)? {
                    Some(call) => call,
                    None => self.print(tag, value),
                }),
                Statement::Branch(clauses) => {
                    self.descend(&clauses[0].tag)?;
                    let place = self.place(clauses[0].tag.clone());
                    let outer_branch = self.open_branch.replace(place);
                    nodes.push(self.branch(clauses)?);
                    self.open_branch = outer_branch;
                    self.level -= 1;
                }
                Statement::Import(import) => self.import(import)?,
                Statement::Boundary(tag) => self.boundary(tag, &mut nodes),
                Statement::Include(tag, name) => {
                    if let Some(include) = self.include(tag, name)? {
                        nodes.push(include);
                    }
                }
            }
            self.check_size()?;
        }
        Ok(nodes)
    }

    fn boundary(&mut self, tag: &Range<usize>, nodes: &mut Vec<Node>) {
        let Some(branch) = self.open_branch.clone() else {
            self.tally.has_boundary = true;
            return nodes.push(Node::Boundary(self.origin(tag.clone())));
        };
        let message = "a cache boundary cannot stand under `if`, `for` or `when`".to_owned();
        let fault = Fault::new(tag.clone(), message)
            .help("move it out, so that every request is cut at the same place");
        let problem = fault.at(self.place(tag.clone()));
        self.report(problem.with_related(branch, "it stands under this"));
    }

    pub(super) fn descend(&mut self, tag: &Range<usize>) -> Result<(), Fatal> {
        self.level += 1;
        if self.level > limits::LEVELS {
            return Err(limits::too_deep(self.place(tag.clone())));
        }
        Ok(())
    }

    /// Notes what is there if `condition` is `truth`.
    pub(super) fn learn(&mut self, condition: &Expr, truth: bool) {
        self.present.learn(&self.inputs, condition, truth);
    }

    pub(super) fn check_size(&self) -> Result<(), Fatal> {
        let path = &self.rules[self.reading[0]].document.path;
        limits::check_template(self.tally.bytes, self.tally.tags, path)
    }

    /// Counts `tests` as tags, as they cost as much. False if the file will be refused for its size.
    pub(super) fn spend(&mut self, tests: usize) -> bool {
        self.tally.tags += tests;
        self.is_within_limits()
    }

    /// The same for `bytes` that are made or copied.
    pub(super) fn spend_bytes(&mut self, bytes: usize) -> bool {
        self.tally.bytes += bytes;
        self.is_within_limits()
    }

    fn is_within_limits(&self) -> bool {
        self.tally.tags <= limits::FILE_TAGS && self.tally.bytes as u64 <= limits::FILE_BYTES
    }

    pub(super) fn next_arm(&mut self) -> usize {
        self.arms += 1;
        self.arms - 1
    }

    /// The index of the rule being read.
    pub(super) fn rule(&self) -> usize {
        self.reading[self.reading.len() - 1]
    }

    pub(super) fn origin(&self, span: Range<usize>) -> Origin {
        let rule = self.rule();
        Origin { rule, span }
    }

    pub(super) fn place(&self, span: Range<usize>) -> Place {
        let rule = &self.rules[self.rule()];
        match self.when {
            Some(when) if when.is_verbatim => {
                rule.place(when.start + span.start..when.start + span.end)
            }
            Some(when) => rule.place(when.key.clone()),
            None => rule.place_of_text(span),
        }
    }

    pub(super) fn fail(&mut self, fault: Fault) -> Term {
        if self.is_within_limits() {
            let place = self.place(fault.span.clone());
            self.report(fault.at(place));
        }
        Term::Failed
    }

    fn report(&mut self, mut problem: Diagnostic) {
        self.tally.has_faults = true;
        let (path, _, offset) = problem.place.order();
        let key = (path.to_owned(), offset, problem.message.to_string());
        if !self.reported.insert(key) {
            return;
        }
        if let Some((tag, label)) = &self.expanded_at
            && problem.related.is_none()
        {
            problem = problem.with_related(tag.clone(), label);
        }
        // The call that a prompt's author wrote is the outermost.
        if let Some(call) = self.calls.first() {
            problem = problem.through_call(call.place.clone());
        }
        self.problems.push(problem);
    }
}
