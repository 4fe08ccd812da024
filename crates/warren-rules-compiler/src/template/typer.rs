//! Gives a file's statements their meaning, and puts each file that it includes in its place.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::mem;
use std::ops::Range;

use super::scope::{OpenLoop, Shown};
use super::{Inputs, Node, Opener, Origin, Template};
use crate::config::pieces_within;
use crate::config::schema::Schema;
use crate::config::settings::{Settings, TagLines};
use crate::diagnostic::{Diagnostic, Place};
use crate::discover::{Layout, Reason, SHARED};
use crate::fatal::Fatal;
use crate::limits;
use crate::parse::Rule;
use crate::suggest::Suggester;
use crate::syntax::when::{self, When};
use crate::syntax::{self, Expression, Fault, Parsed, Statement, Surroundings};

/// One for a whole root.
pub(super) struct Typer<'a> {
    layout: &'a Layout,
    rules: &'a [Rule],
    pub(super) settings: &'a Settings,
    pub(super) schema: &'a Schema,
    /// The slot of the built-in `mode`, and whether the template being read has that name for it.
    pub(super) mode: Option<usize>,
    pub(super) knows_mode: bool,
    pub(super) inputs: Inputs,
    pub(super) problems: Vec<Diagnostic>,
    pub(super) suggester: Suggester,
    files: &'a [OnceCell<ParsedRule>],
    arms: usize,
    /// A file that is included twice has its mistakes told once.
    reported: HashSet<(String, usize, String)>,

    /// The text that spans refer to: that of the rule being read, or of its `when`.
    pub(super) source: &'a str,
    when: Option<&'a When>,
    /// The rules being read, from the outermost.
    reading: Vec<usize>,
    /// The tag that includes the rule being read.
    included_at: Option<Place>,
    /// How many branches and includes are open.
    level: usize,
    pub(super) loops: Vec<OpenLoop<'a>>,
    pub(super) shown: Shown,
    pub(super) excused: Vec<&'a str>,
    /// What the template being read amounts to so far.
    pub(super) tally: Template,
}

/// A file's text, and each `when` of its front matter with the mistakes in it.
pub(super) struct ParsedRule {
    pub(super) text: Parsed,
    whens: Vec<(When, Expression, Vec<Fault>)>,
}

impl ParsedRule {
    fn of(rule: &Rule, layout: &Layout, settings: &Settings) -> Self {
        let partial = |name: &str| {
            let mut folders = [format!("{SHARED}/")]
                .into_iter()
                .chain(settings.is_files_layout.then(String::new));
            folders.find_map(|folder| {
                [format!("{folder}{name}"), format!("{folder}{name}.")]
                    .iter()
                    .find_map(|start| {
                        let path = &layout
                            .files
                            .get(layout.files.partition_point(|it| *it.path < **start))?
                            .path;
                        let is_it =
                            **path == **start || (start.ends_with('.') && path.starts_with(start));
                        is_it.then(|| path[folder.len()..].to_owned())
                    })
            })
        };
        let surroundings = Surroundings {
            tag_lines: settings.tag_lines,
            keeps_last_line_end: match settings.tag_lines {
                TagLines::Jinja(options) => options.keep_trailing_newline,
                _ => settings.keep_whitespace,
            },
            partial: &partial,
        };
        let parse = |when: When| {
            let mut faults = Vec::new();
            let condition = syntax::read_expression(&when.condition, &mut faults);
            (when, condition, faults)
        };
        Self {
            text: syntax::parse(rule.text(), &surroundings),
            whens: when::find(rule).into_iter().map(parse).collect(),
        }
    }
}

impl<'a> Typer<'a> {
    /// `files` has an empty cell for each of `rules`.
    pub(super) fn new(
        (layout, rules, settings): (&'a Layout, &'a [Rule], &'a Settings),
        schema: &'a Schema,
        mode: Option<usize>,
        files: &'a [OnceCell<ParsedRule>],
    ) -> Self {
        Self {
            layout,
            rules,
            settings,
            schema,
            mode,
            knows_mode: false,
            inputs: Inputs::default(),
            problems: Vec::new(),
            suggester: Suggester::default(),
            files,
            arms: 0,
            reported: HashSet::new(),
            source: "",
            when: None,
            reading: Vec::new(),
            included_at: None,
            level: 0,
            loops: Vec::new(),
            shown: Shown::default(),
            excused: Vec::new(),
            tally: Template::default(),
        }
    }

    /// The template of a rule that a block holds.
    pub(super) fn template(&mut self, rule: usize, knows_mode: bool) -> Template {
        self.knows_mode = knows_mode && self.mode.is_some();
        self.tally.nodes = self.file(rule).unwrap_or_else(|fatal| {
            self.problems.push(*fatal);
            (self.tally.has_faults, self.tally.has_lost_shape) = (true, true);
            Vec::new()
        });
        (self.level, self.included_at, self.when) = (0, None, None);
        self.reading.clear();
        self.loops.clear();
        self.excused.clear();
        self.shown.forget_since(0);
        mem::take(&mut self.tally)
    }

    fn file(&mut self, index: usize) -> Result<Vec<Node>, Fatal> {
        let (rule, outer) = (&self.rules[index], self.source);
        let ParsedRule { text, whens } =
            self.files[index].get_or_init(|| ParsedRule::of(rule, self.layout, self.settings));
        self.reading.push(index);
        self.tally.bytes +=
            rule.text().len() + whens.iter().map(|it| it.0.condition.len()).sum::<usize>();
        self.tally.tags += text.split.tags.len() + whens.len();
        self.check_size()?;
        if let Some(tag) = text.too_deep.clone() {
            return Err(limits::too_deep(rule.place_of_text(tag)));
        }
        for (when, ..) in whens.iter().skip(1) {
            let fault = Fault::new(0..0, "`when` is given twice".to_owned());
            self.report(
                fault
                    .help("join the two conditions with `and`")
                    .at(rule.place(when.key.clone())),
            );
        }
        let mark = self.shown.mark();
        let arm = whens.first().map(|(when, expression, faults)| {
            (self.source, self.when) = (&when.condition, Some(when));
            faults.iter().for_each(|it| _ = self.fail(it.clone()));
            let condition = self.condition(expression);
            self.shown.learn(&condition, true);
            self.arm(
                Opener::When,
                condition,
                expression.span.clone(),
                rule.place(when.key.clone()),
            )
        });
        (self.source, self.when) = (rule.text(), None);
        self.tally.has_lost_shape |= text.has_lost_shape;
        self.excused.extend(
            text.excused
                .iter()
                .map(String::as_str)
                .take(1000 - self.excused.len()),
        );
        text.faults.iter().for_each(|it| _ = self.fail(it.clone()));

        let mut nodes = self.nodes(&text.statements)?;
        if let Some(mut arm) = arm {
            arm.body = nodes;
            nodes = vec![self.closed(vec![arm])];
        }
        self.shown.forget_since(mark);
        self.check_size()?;
        self.reading.pop();
        self.source = outer;
        Ok(nodes)
    }

    pub(super) fn nodes(&mut self, statements: &[Statement]) -> Result<Vec<Node>, Fatal> {
        let mut nodes = Vec::new();
        for statement in statements {
            match statement {
                Statement::Text(span) => nodes.push(Node::Text(self.origin(span.clone()))),
                Statement::Print(tag, value) => {
                    let term = self.term(value);
                    nodes.push(self.print(term, tag, &value.span));
                }
                Statement::Branch(clauses) => {
                    self.descend(&clauses[0].tag)?;
                    nodes.push(self.branch(clauses)?);
                    self.level -= 1;
                }
                Statement::Include {
                    tag,
                    path,
                    path_span,
                } => match self.included(path, path_span) {
                    Ok(rule) => nodes.append(&mut self.include(rule, tag)?),
                    Err(fault) => {
                        self.tally.has_lost_shape = true;
                        self.fail(fault);
                    }
                },
            }
            self.check_size()?;
        }
        Ok(nodes)
    }

    fn descend(&mut self, tag: &Range<usize>) -> Result<(), Fatal> {
        self.level += 1;
        match self.level > limits::LEVELS {
            true => Err(limits::too_deep(self.place(tag.clone()))),
            false => Ok(()),
        }
    }

    /// The rule that an `include` names.
    fn included(&mut self, written: &str, span: &Range<usize>) -> Result<usize, Fault> {
        let (files, is_anywhere) = (&self.layout.files, self.settings.is_files_layout);
        let (folder, plural) = match is_anywhere {
            true => ("the root", "files"),
            false => ("`__shared__/`", "shared files"),
        };
        let refused =
            |fault: &str| Fault::new(span.clone(), format!("the include `{written}` {fault}"));
        let path = pieces_within(written)
            .map_err(|fault| refused(fault).help(format!("name a file within {folder}")))?
            .join("/");
        let find =
            |path: &str| Some(files[files.binary_search_by(|it| (*it.path).cmp(path)).ok()?].rule);
        match find(&format!("{SHARED}/{path}")).or_else(|| find(&path).filter(|_| is_anywhere)) {
            Some(rule) if self.reading.contains(&rule) => {
                Err(refused("leads back to itself").help("remove one include of the circle"))
            }
            Some(rule) => Ok(rule),
            None => {
                let shared = |path: &'a str| path.strip_prefix("__shared__/");
                let known = files
                    .iter()
                    .filter_map(|it| shared(&it.path).or(is_anywhere.then_some(&it.path)));
                let help =
                    self.suggester
                        .help(path.trim_start_matches("__shared__/"), plural, known);
                Err(refused(&format!("is no rule file in {folder}")).help(help))
            }
        }
    }

    fn include(&mut self, rule: usize, tag: &Range<usize>) -> Result<Vec<Node>, Fatal> {
        let (origin, place) = (self.origin(tag.clone()), self.place(tag.clone()));
        self.tally.includes.push((origin, rule));
        if self.rules[rule].left_out == Some(Reason::Disabled) {
            return Ok(Vec::new());
        }
        self.descend(tag)?;
        let outer = self.included_at.replace(place);
        let nodes = self.file(rule)?;
        (self.level, self.included_at) = (self.level - 1, outer);
        Ok(nodes)
    }

    fn check_size(&self) -> Result<(), Fatal> {
        let path = &self.rules[self.reading[0]].document.path;
        limits::check_template(self.tally.bytes, self.tally.tags, path)
    }

    /// Counts `tests` as tags, as they cost as much. False if the file will be refused for its size.
    pub(super) fn spend(&mut self, tests: usize) -> bool {
        self.tally.tags += tests;
        self.is_within_limits()
    }

    fn is_within_limits(&self) -> bool {
        self.tally.tags <= limits::FILE_TAGS && self.tally.bytes as u64 <= limits::FILE_BYTES
    }

    pub(super) fn next_arm(&mut self) -> usize {
        self.arms += 1;
        self.arms - 1
    }

    pub(super) fn origin(&self, span: Range<usize>) -> Origin {
        let rule = self.reading[self.reading.len() - 1];
        Origin { rule, span }
    }

    pub(super) fn place(&self, span: Range<usize>) -> Place {
        let rule = &self.rules[self.origin(0..0).rule];
        match self.when {
            Some(when) if when.is_verbatim => {
                rule.place(when.start + span.start..when.start + span.end)
            }
            Some(when) => rule.place(when.key.clone()),
            None => rule.place_of_text(span),
        }
    }

    pub(super) fn fail(&mut self, fault: Fault) -> super::term::Term {
        if self.is_within_limits() {
            let place = self.place(fault.span.clone());
            self.report(fault.at(place));
        }
        super::term::Term::Failed
    }

    fn report(&mut self, problem: Diagnostic) {
        self.tally.has_faults = true;
        let (path, _, offset) = problem.place.order();
        if self
            .reported
            .insert((path.to_owned(), offset, problem.message.to_string()))
        {
            self.problems.push(match self.included_at.clone() {
                Some(include) => problem.with_related(include, "included here"),
                None => problem,
            });
        }
    }
}
