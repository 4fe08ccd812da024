//! A numbered step under a condition, without which the numbers have a gap.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::line_marks::{after_item_mark, unindented};
use super::outcomes::{Findings, key};
use super::{Check, Class, Family, Lint, WITH_SHELL, report_at, rule};
use crate::diagnostic::Diagnostic;
use crate::outcome::Explorer;
use crate::render::{Decision, Draft};
use crate::select::Bundle;
use crate::template::{Node, visit};

pub(super) static FAMILY: Family = Family {
    lints: &[&SKIPPED_STEP],
    checks: &[Check::Bundle(check)],
};

static SKIPPED_STEP: Lint = Lint {
    name: "skipped-step",
    class: Class::Warning,
    finds: "A numbered step stands under a condition, and in some outcome the list goes on without its number.",
    why: "the model sees that a step is missing, and may look for it or make it up",
    help: "use bullets, number each step `1.`, or move the step that depends on a condition to the end",
    wrong: &[
        WITH_SHELL,
        rule("1. Read the task.\n{% if shell %}\n2. Run the tests.\n{% endif %}\n3. Report.\n"),
    ],
    right: &[
        WITH_SHELL,
        rule("- Read the task.\n{% if shell %}\n- Run the tests.\n{% endif %}\n- Report.\n"),
    ],
};

/// A line that starts with a number and a `.` or a `)`.
struct Step {
    number: u32,
    indent: usize,
    /// Where the number stands.
    span: Range<usize>,
}

/// The numbers of the steps within each arm that has any, by the arm's id.
type Numbers = HashMap<usize, HashSet<u32>>;

fn check(bundle: &Bundle, found: &mut Vec<Diagnostic>) {
    let mut explorer = None;
    let mut told = HashSet::new();
    for (index, template) in bundle.templates.with_tags() {
        if template.has_faults || bundle.rules[index].allows(&SKIPPED_STEP) {
            continue;
        }
        let mut numbers = Numbers::new();
        collect(bundle, &template.nodes, &mut Vec::new(), &mut numbers);
        // Outcomes are costly, and few templates have a step that follows one under a condition.
        if numbers.is_empty() {
            continue;
        }
        let awaited = awaited_numbers(bundle, &template.nodes);
        if numbers.values().all(|within| within.is_disjoint(&awaited)) {
            continue;
        }
        let mut findings = Findings::default();
        let explorer = explorer.get_or_insert_with(|| Explorer::new(bundle));
        explorer.each_outcome(index, &template.nodes, &mut |outcome| {
            findings.add(gaps(bundle, &outcome.draft, &numbers), &outcome);
        });
        found.extend(findings.finish().filter(|gap| told.insert(key(gap))));
    }
}

/// `open` has the ids of the arms around `nodes`.
fn collect(bundle: &Bundle, nodes: &[Node], open: &mut Vec<usize>, numbers: &mut Numbers) {
    for node in nodes {
        match node {
            Node::Text(origin) if !open.is_empty() => {
                for step in steps(bundle.text(origin)) {
                    for arm in open.iter() {
                        numbers.entry(*arm).or_default().insert(step.number);
                    }
                }
            }
            Node::Branch(arms) => {
                for arm in arms {
                    open.push(arm.id);
                    collect(bundle, &arm.body, open, numbers);
                    open.pop();
                }
            }
            Node::Loop(each) => collect(bundle, &each.body, open, numbers),
            Node::Include(include) => collect(bundle, &include.body, open, numbers),
            _ => {}
        }
    }
}

/// The number before that of each step, unless that number comes just before it in the same text.
fn awaited_numbers(bundle: &Bundle, nodes: &[Node]) -> HashSet<u32> {
    let mut awaited = HashSet::new();
    visit(nodes, &mut |node| {
        let text = match node {
            Node::Text(origin) => bundle.text(origin),
            Node::Constant(_, text) => text,
            _ => return,
        };
        // A tag may print only the number.
        if let Ok(number) = text.parse::<u32>() {
            awaited.insert(number.saturating_sub(1));
        }
        let mut previous = None;
        for step in steps(text) {
            let before = step.number.saturating_sub(1);
            if previous != Some((before, step.indent)) {
                awaited.insert(before);
            }
            previous = Some((step.number, step.indent));
        }
    });
    awaited
}

fn steps(text: &str) -> Vec<Step> {
    let mut steps = Vec::new();
    let mut end = 0;
    for line in text.split_inclusive('\n') {
        end += line.len();
        let words = unindented(line);
        let digits = words.bytes().take_while(u8::is_ascii_digit).count();
        if let Ok(number) = words[..digits].parse()
            && after_item_mark(words).is_some()
        {
            let start = end - words.len();
            steps.push(Step {
                number,
                indent: line.len() - words.len(),
                span: start..start + digits,
            });
        }
    }
    steps
}

fn gaps(bundle: &Bundle, draft: &Draft, numbers: &Numbers) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    // The last step of each open list, the outermost first.
    let mut open: Vec<Step> = Vec::new();
    for step in steps(draft.text()) {
        while open.pop_if(|last| last.indent > step.indent).is_some() {}
        let since = open.last().map_or(0, |last| last.span.start);
        let previous = open.pop_if(|last| last.indent == step.indent);
        // A lower number starts a new list.
        let previous = previous.filter(|previous| previous.number <= step.number);
        let last_number = previous.map_or(0, |previous| previous.number);
        if step.number - last_number > 1
            && is_left_out(draft, numbers, step.number - 1, since..step.span.start)
            && let Some(origin) = draft.origin(step.span.clone())
        {
            let message = match last_number {
                0 => format!("this list starts at step {}", step.number),
                _ => format!("step {} follows step {last_number}", step.number),
            };
            found.extend(report_at(bundle, &SKIPPED_STEP, &origin, message));
        }
        open.push(step);
    }
    found
}

/// Whether a branch that reaches into `span` of the text has step `number` in an arm not taken.
fn is_left_out(draft: &Draft, numbers: &Numbers, number: u32, span: Range<usize>) -> bool {
    let hides_step = |decision: &Decision| {
        decision.arms.iter().enumerate().any(|(position, arm)| {
            let within = numbers.get(&arm.id);
            position != decision.taken && within.is_some_and(|within| within.contains(&number))
        })
    };
    let decisions = &draft.decisions;
    let first = decisions.partition_point(|decision| decision.range.start < span.start);
    let end = decisions.partition_point(|decision| decision.range.start <= span.end);
    let mut around = std::iter::successors(draft.decision_at(span.start), |inner| {
        decisions[*inner].parent
    });
    decisions[first..end].iter().any(hides_step)
        || around
            .any(|index| decisions[index].range.end <= span.end && hides_step(&decisions[index]))
}
