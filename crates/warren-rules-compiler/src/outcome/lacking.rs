//! Whether a passage that names a value can be sent while a list of choices lacks that value.

use std::collections::HashMap;

use super::Explorer;
use super::solver::Need;
use crate::template::{Expr, Node, Operator, Read, Usage};

/// So many inputs that are sought in one list are tied to the other tests of it. More only warn sooner.
const MOST_TIED: usize = 8;

/// A value in a template's text, and the slots of the lists that can hold it.
pub(crate) struct Mention<'m> {
    pub(crate) node: &'m Node,
    /// Where it starts in the node's text.
    pub(crate) offset: usize,
    pub(crate) value: &'m str,
    pub(crate) lists: &'m [usize],
}

impl<'a> Explorer<'a> {
    /// Those mentions in the template of `rule` for which there is no proof that a list holds the
    /// value. `find` gives the mentions in one node.
    pub(crate) fn unguarded(
        &mut self,
        rule: usize,
        find: &dyn Fn(&'a Node) -> Vec<Mention<'a>>,
    ) -> Vec<Mention<'a>> {
        let (template, mut found) = (self.bundle.templates.of(rule), Vec::new());
        if template.is_verbatim || self.focus(rule) {
            self.find_unguarded(&template.nodes, find, &mut Vec::new(), &mut found);
        }
        found
    }

    fn find_unguarded(
        &mut self,
        nodes: &'a [Node],
        find: &dyn Fn(&'a Node) -> Vec<Mention<'a>>,
        goal: &mut Vec<Need<'a>>,
        found: &mut Vec<Mention<'a>>,
    ) {
        let mut answers = HashMap::new();
        for node in nodes {
            match node {
                Node::Loop(each) => self.find_unguarded(&each.body, find, goal, found),
                Node::Include(include) => self.find_unguarded(&include.body, find, goal, found),
                Node::Branch(arms) => {
                    let outside = goal.len();
                    for arm in arms {
                        goal.push(Need::new(&arm.condition, true));
                        self.find_unguarded(&arm.body, find, goal, found);
                        goal.pop();
                        goal.push(Need::new(&arm.condition, false));
                    }
                    goal.truncate(outside);
                }
                _ => {
                    for mention in find(node) {
                        let answer = answers.entry(mention.value);
                        if *answer.or_insert_with(|| self.may_lack(goal, &mention)) {
                            found.push(mention);
                        }
                    }
                }
            }
        }
    }

    /// Whether some inputs meet `goal` while no list holds the value, or that is too hard to tell.
    fn may_lack(&mut self, goal: &[Need], mention: &Mention) -> bool {
        let (inputs, mut lists) = (&self.bundle.templates.inputs, Vec::<&Read>::new());
        for need in goal {
            need.condition.each_read(&mut |read| {
                let is_list = inputs[read.input]
                    .slot
                    .is_some_and(|it| mention.lists.contains(&it));
                if is_list && lists.iter().all(|it| it.input != read.input) {
                    lists.push(read);
                }
            });
        }
        let facts = Vec::from_iter(
            lists
                .iter()
                .flat_map(|list| self.facts_of(list, mention.value, goal)),
        );
        let mut needs = Vec::from_iter(facts.iter().map(|it| Need::new(it, true)));
        needs.extend(goal);
        let is_possible = self.solver.solve(&needs) != Some(false);
        self.solver.forget_since(0);
        is_possible
    }

    /// That `list` lacks `value`, and what ties together the ways in which `goal` asks about it,
    /// which the solver takes for unrelated.
    fn facts_of(&self, list: &Read, value: &str, goal: &[Need]) -> Vec<Expr> {
        let templates = &self.bundle.templates;
        let read = |input, usage| {
            Expr::Read(Read {
                input,
                usage,
                ..list.clone()
            })
        };
        let holds = |it: &Expr| {
            Expr::Apply(
                Operator::In,
                vec![it.clone(), read(list.input, Usage::Members)],
            )
        };
        let differ =
            |a: &Expr, b: &Expr| Expr::Apply(Operator::Equal, vec![a.clone(), b.clone()]).negated();
        let any = |options| Expr::Apply(Operator::Any, options);
        let (value, is_empty) = (
            Expr::Known(value.into()),
            read(list.input, Usage::Truth).negated(),
        );

        let (mut sought, mut items, mut is_counted) = (vec![&value], Vec::new(), false);
        for need in goal {
            need.condition.visit(&mut |expr| match expr {
                Expr::Apply(Operator::In, sides) if matches!(&sides[1], Expr::Read(it) if it.input == list.input) => {
                    sought.push(&sides[0]);
                }
                Expr::Apply(Operator::HasItem(item), _) if templates.inputs[*item].parent == list.input => {
                    items.push(read(*item, Usage::Text));
                }
                Expr::Read(it) => is_counted |= it.input == list.input && it.usage != Usage::Members,
                _ => {}
            });
        }
        let mut facts = Vec::new();
        if let Some(slot) = templates.inputs[list.input].slot.filter(|_| is_counted)
            && let Some(item) = templates.schema.member(slot, "")
        {
            let values = templates.schema.values(item).iter();
            let held = values.map(|it| holds(&Expr::Known(it.as_str().into())));
            facts.push(any([is_empty.clone()].into_iter().chain(held).collect()));
        }
        let unknown = Vec::from_iter(
            sought
                .iter()
                .filter(|it| !matches!(it, Expr::Known(_)))
                .take(MOST_TIED),
        );
        for one in &sought {
            for other in unknown.iter().filter(|it| **it != one) {
                for (held, lacked) in [(one, *other), (*other, one)] {
                    facts.push(any(vec![
                        differ(held, lacked),
                        holds(held).negated(),
                        holds(lacked),
                    ]));
                }
            }
            let is_held_if_item = |item| any(vec![is_empty.clone(), differ(item, one), holds(one)]);
            facts.extend(items.iter().map(is_held_if_item));
        }
        facts.push(holds(&value).negated());
        facts
    }
}
