//! Runs the lints that read a rule's structure on what its template gives, and those that read
//! its characters on the constants.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::calls::{Calls, with_call};
use super::{Check, Markdown, prose, unclosed};
use crate::config::schema::Shape;
use crate::config::settings::Settings;
use crate::diagnostic::{Diagnostic, Place};
use crate::limits;
use crate::outcome::{Example, Explorer, Outcome};
use crate::parse::Rule;
use crate::render::Draft;
use crate::select::Bundle;
use crate::template::{Node, visit};
use crate::value::Value;

/// Stands in for a title that was dropped, so that what follows is read as in the file.
const TITLE: &str = "# Title\n";

pub(super) fn check(
    checks: &[&Check],
    bundle: &Bundle,
    settings: &Settings,
    problems: &mut Vec<Diagnostic>,
) {
    // Without templates, only an override with `{{ super() }}` has a tag.
    if !settings.templates && bundle.templates.with_tags().next().is_none() {
        return;
    }
    check_constants(checks, bundle, settings, problems);
    let (mut explorer, mut told) = (
        Explorer::new(bundle),
        HashSet::<Key>::from_iter(problems.iter().map(key)),
    );
    for (index, template) in bundle.templates.with_tags() {
        let rule = &bundle.rules[index];
        if template.has_lost_shape || !may_have_structure(bundle, &template.nodes, rule.is_markdown)
        {
            continue;
        }
        let has_title = rule.outline.as_ref().is_some_and(|it| it.title().is_some());
        let title = if has_title && rule.is_markdown && !settings.keep_titles {
            TITLE
        } else {
            ""
        };
        let mut findings = Findings::default();
        let nodes = prose::without_wordings(bundle, &template.nodes);
        let calls = Calls::of(&nodes);
        let is_complete = explorer.each_outcome(index, &nodes, &mut |outcome| {
            let lint = |draft: &Draft| {
                StandIn::new(bundle, index, draft, title).lint(checks, settings, &calls)
            };
            let mut found = lint(&outcome.draft);
            for gaps in marks_that_values_hide(&outcome.draft) {
                let with_gaps = lint(&outcome.draft.without(&gaps)).into_iter();
                found.extend(with_gaps.filter_map(unclosed::if_a_value_is_empty));
            }
            findings.add(found, &outcome);
        });
        if !is_complete {
            problems.push(limits::too_many_arms(&rule.document.path));
        }
        // A file that several others include has its mistakes told once.
        let found = findings.finish().filter(|it| !rule.allows(it.lint));
        // After a mistake in a tag, an outcome may be one that no inputs give.
        let found = found.filter(|it| !template.has_faults || (it.is_error() && !it.is_tentative));
        problems.extend(found.filter(|it| told.insert(key(it))));
    }
}

fn check_constants(
    checks: &[&Check],
    bundle: &Bundle,
    settings: &Settings,
    problems: &mut Vec<Diagnostic>,
) {
    for slot in &bundle.templates.schema.slots {
        let Shape::Constant(Value::Text(text)) = &slot.shape else {
            continue;
        };
        let (rule, mut found) = (Rule::of_text(text), Vec::new());
        for (check, file) in checks.iter().zip(std::iter::repeat(&Markdown::of(
            &rule, None, bundle, settings,
        ))) {
            if let (Check::Characters(check), Some(file)) = (check, file) {
                check(file, &mut found);
            }
        }
        // The line is not quoted, as what is wrong with it may be that it holds a secret.
        let (path, (line, column)) = (slot.place.path(), slot.place.position().unwrap_or_default());
        for problem in found {
            let (path, related) = (path.to_owned(), None);
            let place = Place::Position { path, line, column };
            problems.push(Diagnostic {
                place,
                related,
                ..problem
            });
        }
    }
}

/// Whether any text has a mark that a heading, a fence, a comment or a tag needs.
fn may_have_structure(bundle: &Bundle, nodes: &[Node], is_markdown: bool) -> bool {
    let has_marks = |text: &str| {
        text.contains('<')
            || (is_markdown && (text.contains(['#', '`', '~', '=']) || text.contains("--")))
    };
    let mut found = false;
    visit(nodes, &mut |node| match node {
        Node::Text(origin) => found = found || has_marks(bundle.text(origin)),
        Node::Constant(_, text) => found = found || has_marks(text),
        _ => {}
    });
    found
}

/// Sets of values that share a line with a fence's or a comment's marks, which may count once they
/// are empty: all such values, and each line's of the first few.
fn marks_that_values_hide(draft: &Draft) -> Vec<Vec<Range<usize>>> {
    const MOST_LINES: usize = 4;
    let (text, mut lines) = (draft.text(), Vec::new());
    let (mut placeholders, mut end) = (draft.placeholders().peekable(), 0);
    for line in text.split_inclusive('\n') {
        let start = end;
        end += line.len();
        let gaps = Vec::from_iter(std::iter::from_fn(|| {
            placeholders.next_if(|it| it.start < end)
        }));
        let Some(first) = gaps.first() else { continue };
        let opening = format!(
            "{}{}",
            &text[start..first.start],
            &text[first.end.min(end)..end]
        );
        let is_mark = ["``", "~~", "<!", "{{"]
            .iter()
            .any(|it| opening.trim_start().starts_with(it));
        lines.extend((is_mark && line.contains(['`', '~', '!'])).then_some(gaps));
    }
    let all = (lines.len() > 1).then(|| lines.concat());
    lines.into_iter().take(MOST_LINES).chain(all).collect()
}

pub(super) type Key = (&'static str, String, usize);

pub(super) fn key(problem: &Diagnostic) -> Key {
    let (path, _, offset) = problem.place.order();
    (problem.lint.name, path.to_owned(), offset)
}

/// What the outcomes of one template have given so far.
#[derive(Default)]
pub(super) struct Findings {
    outcomes: usize,
    positions: HashMap<Key, usize>,
    all: Vec<Finding>,
}

struct Finding {
    problem: Diagnostic,
    /// How many outcomes have it.
    outcomes: usize,
    first_inputs: Example,
    /// What those outcomes' inputs have in common, which is most likely its cause.
    common_inputs: Example,
}

impl Findings {
    pub(super) fn add(&mut self, mut problems: Vec<Diagnostic>, Outcome { inputs, .. }: &Outcome) {
        self.outcomes += 1;
        let mut seen = HashSet::new();
        problems.retain(|it| seen.insert(key(it)));
        for problem in problems {
            let position = *self
                .positions
                .entry(key(&problem))
                .or_insert(self.all.len());
            match self.all.get_mut(position) {
                Some(known) => {
                    known.outcomes += 1;
                    known.common_inputs.narrow(inputs);
                }
                None => self.all.push(Finding {
                    problem,
                    outcomes: 1,
                    first_inputs: inputs.clone(),
                    common_inputs: inputs.clone(),
                }),
            }
        }
    }

    pub(super) fn finish(self) -> impl Iterator<Item = Diagnostic> {
        self.all.into_iter().map(move |mut it| {
            if it.outcomes < self.outcomes {
                let inputs = if it.common_inputs.is_empty() {
                    it.first_inputs
                } else {
                    it.common_inputs
                };
                *it.problem.message.to_mut() += &inputs.clause();
            }
            it.problem
        })
    }
}

/// A draft as a file of its own.
struct StandIn<'a> {
    bundle: &'a Bundle,
    /// That of the rule whose outcome it is.
    index: usize,
    draft: &'a Draft<'a>,
    title: &'static str,
    rule: Rule,
    /// Where each line of the draft starts. The stand-in's lines lack their last spaces.
    line_starts: Vec<usize>,
}

impl<'a> StandIn<'a> {
    fn new(bundle: &'a Bundle, index: usize, draft: &'a Draft<'a>, title: &'static str) -> Self {
        // Only a constant can bring these, and reading a file would take them out.
        let text = draft.text().replace('\r', " ").replace('\u{FEFF}', "...");
        let later_lines = text.match_indices('\n').map(|(end, _)| end + 1);
        let mut rule = Rule::of_text(&[title, &text].concat());
        rule.is_markdown = bundle.rules[index].is_markdown;
        Self {
            bundle,
            index,
            draft,
            title,
            line_starts: [0].into_iter().chain(later_lines).collect(),
            rule,
        }
    }

    fn lint(&self, checks: &[&Check], settings: &Settings, calls: &Calls) -> Vec<Diagnostic> {
        let Some(mut file) = Markdown::of(&self.rule, Some(self.index), self.bundle, settings)
        else {
            return Vec::new();
        };
        file.title = file.title.filter(|_| !self.title.is_empty());
        let mut found = Vec::new();
        for check in checks {
            match check {
                Check::Sent(check) => check(&file, &mut found),
                Check::Structure(check) if self.rule.is_markdown => check(&file, &mut found),
                _ => {}
            }
        }
        for enclosure in file
            .outline
            .enclosures
            .iter()
            .filter(|_| self.rule.is_markdown)
        {
            let (start, last) = (
                self.in_draft(enclosure.start),
                self.in_draft(enclosure.end - 1),
            );
            let decision = self
                .draft
                .decision_at(start)
                .map(|it| &self.draft.decisions[it]);
            if decision.is_some_and(|it| it.range.end <= last) {
                found.push(unclosed::in_branch(&file, enclosure.start));
            }
        }
        let relocated = |problem| self.relocated(problem, calls);
        found.into_iter().filter_map(relocated).collect()
    }

    /// `None` if the file that it is in allows its lint.
    fn relocated(&self, mut problem: Diagnostic, calls: &Calls) -> Option<Diagnostic> {
        let origin = |place: &Place| match place {
            Place::Span { span, .. } => self.draft.origin(self.span_in_draft(span)),
            _ => None,
        };
        let own = origin(&problem.place)?;
        let (_, _, offset) = problem.place.order();
        let node = self.draft.node_at(self.in_draft(offset))?;
        problem.place = self.bundle.place(&own);
        if let Some(related) = &mut problem.related {
            related.0 = self.bundle.place(&origin(&related.0)?);
        }
        if self.bundle.rules[own.rule].allows(problem.lint) {
            return None;
        }
        Some(with_call(problem, self.bundle, calls.around(node)))
    }

    fn span_in_draft(&self, span: &Range<usize>) -> Range<usize> {
        self.in_draft(span.start)..self.in_draft(span.end)
    }

    fn in_draft(&self, offset: usize) -> usize {
        let document = &self.rule.document;
        let line = (document.line(offset) - 1).checked_sub(usize::from(!self.title.is_empty()));
        let Some(line) = line else { return 0 };
        let start = self.line_starts.get(line).copied();
        start.map_or(self.draft.text().len(), |it| {
            it + offset - document.line_span(offset).start
        })
    }
}
