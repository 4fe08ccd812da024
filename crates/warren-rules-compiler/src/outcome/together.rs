//! Whether passages of templates can stand in one block.

use std::cmp::Ordering;
use std::ops::Range;

use super::solver::Need;
use super::steer::{Preference, Steered};
use super::{Example, Explorer};
use crate::discover::Selection;
use crate::render::{Decision, Draft};
use crate::select::Bundle;
use crate::template::{Expr, Node, Opener, Operator, Read, Usage};
use crate::value::Value;

impl<'a> Explorer<'a> {
    /// Inputs for which `selection` holds each of `passages`, or `None` if there are none.
    /// A passage is some bytes of a draft's text.
    pub(crate) fn together(
        &mut self,
        selection: &Selection,
        passages: &[(&Draft<'a>, Range<usize>)],
    ) -> Option<Example> {
        let is_possible = self.meet(selection, passages);
        let inputs = Example::of(&self.solver, true);
        self.solver.forget_since(0);
        is_possible.then_some(inputs)
    }

    /// What each of `rules` gives for one set of inputs, for which `selection` holds `passages`.
    /// Elsewhere too, those inputs take the arms that the passages' drafts took, where they can.
    pub(crate) fn draft_together(
        &mut self,
        selection: &Selection,
        passages: &[(&Draft<'a>, Range<usize>)],
        rules: &[usize],
    ) -> Option<Vec<Draft<'a>>> {
        if !self.meet(selection, passages) {
            return None;
        }
        for decision in passages.iter().flat_map(|(draft, _)| &draft.decisions) {
            let goal = Vec::from_iter(Need::of_arm(decision.arms, decision.taken));
            self.solver.solve(&goal);
        }
        // Two files may speak of two items of one list, though each loop runs only once.
        let mut path = Vec::new();
        if rules.len() > 1 {
            for (draft, span) in passages {
                let decisions = deciding(self.bundle, draft, span).into_iter();
                path.extend(decisions.map(|decision| (decision.arms, decision.taken)));
            }
        }
        let bundle = self.bundle;
        let mut drafts = Vec::new();
        for &rule in rules {
            let decider = &mut Steered {
                solver: &mut self.solver,
                path: &path,
                preference: Preference::Last,
            };
            drafts.push(Draft::of(bundle, &bundle.templates.of(rule).nodes, decider));
        }
        self.solver.forget_since(0);
        Some(drafts)
    }

    /// Whether `selection` can hold each of `passages`. The solver keeps the inputs that do it.
    fn meet(&mut self, selection: &Selection, passages: &[(&Draft<'a>, Range<usize>)]) -> bool {
        let mode = self
            .bundle
            .modes
            .binary_search_by(|it| it.mode.cmp(&selection.mode));
        self.solver.modes = vec![mode.map_or("", |it| self.bundle.modes[it].name())];
        let (mut goal, mut printed, mut lists) = (Vec::new(), Vec::new(), Vec::new());
        for (index, (draft, span)) in passages.iter().enumerate() {
            let is_of_other_items = index > 0;
            for Decision { arms, taken, .. } in deciding(self.bundle, draft, span) {
                goal.extend(Need::of_arm(arms, *taken).map(|it| Need {
                    is_of_other_items,
                    ..it
                }));
                if let [Node::Loop(each)] = &arms[*taken].body[..] {
                    lists.push((&each.list, is_of_other_items));
                }
            }
            for (value, text) in draft.values_within(span).filter(|it| !it.1.contains('&')) {
                let operands = vec![value.clone(), Expr::Known(text.into())];
                printed.push((Expr::Apply(Operator::Equal, operands), is_of_other_items));
            }
        }
        goal.extend(printed.iter().map(|(it, is_other)| Need {
            is_of_other_items: *is_other,
            ..Need::new(it, true)
        }));

        // Where both are in loops over one list, they may be about one item, or about two.
        let of_one = Vec::from_iter(goal.iter().map(|it| Need::new(it.condition, it.truth)));
        let common = lists
            .iter()
            .find(|(list, is_other)| !is_other && lists.contains(&(list, true)));
        let has_two = common.map(|(list, _)| {
            let length = Expr::Read(Read {
                usage: Usage::Length,
                ..(*list).clone()
            });
            Expr::Apply(
                Operator::Order(Ordering::Greater),
                vec![length, Expr::Known(Value::Integer(1))],
            )
        });
        goal.extend(has_two.iter().map(|it| Need::new(it, true)));
        self.solver.solve(&of_one) != Some(false) || self.solver.solve(&goal) != Some(false)
    }
}

/// The decisions without which `span` would not read as it does.
fn deciding<'d, 'a>(
    bundle: &Bundle,
    draft: &'d Draft<'a>,
    span: &Range<usize>,
) -> Vec<&'d Decision<'a>> {
    let decisions = &draft.decisions;
    let around = std::iter::successors(draft.decision_at(span.start), |it| decisions[*it].parent);
    let first = decisions.partition_point(|it| it.range.start < span.start);
    let within = decisions[first..]
        .iter()
        .take_while(|it| it.range.start <= span.end);
    // Whole lines that are left out next to a sentence do not change it, but words in it do.
    let matters = |Decision { range, arms, .. }: &&Decision| match range.is_empty() {
        true => arms[0].opener != Opener::When && !ends_line(bundle, &arms[0].body),
        false => range.start < span.end,
    };
    around
        .map(|it| &decisions[it])
        .chain(within.filter(matters))
        .collect()
}

fn ends_line(bundle: &Bundle, nodes: &[Node]) -> bool {
    match nodes.last() {
        Some(Node::Text(origin)) => bundle.text(origin).ends_with('\n'),
        Some(Node::Loop(each)) => ends_line(bundle, &each.body),
        Some(Node::Include(include)) => ends_line(bundle, &include.body),
        Some(Node::Branch(arms)) => ends_line(bundle, &arms[0].body),
        _ => false,
    }
}
