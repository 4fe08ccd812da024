//! Whether a passage that names a value can be sent while a list lacks that value.

use std::collections::HashMap;

use super::Explorer;
use super::solver::Need;
use crate::template::{Expr, Node, Operator, Read, Templates, Usage};

/// So many inputs that are sought in one list are tied to the other tests of it. More only warn sooner.
const MOST_TIED: usize = 8;

/// A list that can hold names.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum List {
    /// A list of choices, by its slot in the schema.
    Declared(usize),
    /// An input that nothing declares, by its index.
    Open(usize),
}

impl List {
    fn of(templates: &Templates, input: usize) -> Self {
        match templates.inputs[input].slot {
            Some(slot) => Self::Declared(slot),
            None => Self::Open(input),
        }
    }
}

/// A value in a template's text, and the lists that can hold it.
pub(crate) struct Mention<'a> {
    pub(crate) node: &'a Node,
    /// Where it starts in the node's text.
    pub(crate) offset: usize,
    pub(crate) value: &'a str,
    pub(crate) lists: Vec<List>,
}

impl<'a> Explorer<'a> {
    /// Those mentions in the template of `rule` for which there is no proof that a list holds the
    /// value. `find` gives the mentions in one node.
    pub(crate) fn unguarded(
        &mut self,
        rule: usize,
        find: &dyn Fn(&'a Node) -> Vec<Mention<'a>>,
    ) -> Vec<Mention<'a>> {
        let template = self.bundle.templates.of(rule);
        let mut found = Vec::new();
        if template.is_verbatim || self.focus(rule) {
            self.find_unguarded(&template.nodes, find, &mut Vec::new(), &mut found);
        }
        found
    }

    /// `goal` is what must hold for `nodes` to be sent.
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
                Node::Text(_) | Node::Constant(..) | Node::Print(..) | Node::Boundary(_) => {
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
        let templates = &self.bundle.templates;
        let mut lists: Vec<&Read> = Vec::new();
        for need in goal {
            need.condition.each_read(&mut |read| {
                let can_hold_it = mention.lists.contains(&List::of(templates, read.input));
                if can_hold_it && lists.iter().all(|list| list.input != read.input) {
                    lists.push(read);
                }
            });
        }
        let value = Expr::Known(mention.value.into());
        let mut facts = Vec::new();
        for list in lists {
            facts.append(&mut facts_of(templates, list, &value, goal));
        }
        let mut needs = Vec::from_iter(facts.iter().map(|fact| Need::new(fact, true)));
        needs.extend(goal);
        let is_possible = self.solver.solve(&needs) != Some(false);
        self.solver.forget_since(0);
        is_possible
    }
}

/// The ways in which a goal asks about one list.
#[derive(Default)]
struct Questions<'e> {
    /// What it looks for with `in`.
    sought: Vec<&'e Expr>,
    /// The item of each loop over the list.
    items: Vec<Expr>,
    /// Whether it asks if the list has items, or how many.
    is_counted: bool,
}

impl<'e> Questions<'e> {
    fn of(templates: &Templates, list: &Read, goal: &[Need<'e>]) -> Self {
        let is_list = |expr: &Expr| matches!(expr, Expr::Read(read) if read.input == list.input);
        let mut questions = Self::default();
        for need in goal {
            need.condition.visit(&mut |expr| match expr {
                Expr::Apply(Operator::In, sides) if is_list(&sides[1]) => {
                    questions.sought.push(&sides[0]);
                }
                Expr::Apply(Operator::HasItem(item), _)
                    if templates.inputs[*item].parent == list.input =>
                {
                    questions.items.push(Expr::Read(Read {
                        input: *item,
                        usage: Usage::Text,
                        ..list.clone()
                    }));
                }
                Expr::Read(read) if is_list(expr) && read.usage != Usage::Members => {
                    questions.is_counted = true;
                }
                _ => {}
            });
        }
        questions
    }
}

/// That `list` lacks `value`, and what ties together the ways in which `goal` asks about it,
/// which the solver takes for unrelated.
fn facts_of(templates: &Templates, list: &Read, value: &Expr, goal: &[Need]) -> Vec<Expr> {
    let questions = Questions::of(templates, list, goal);
    let mut sought = vec![value];
    sought.extend(questions.sought);
    let mut unknowns = sought.clone();
    unknowns.retain(|expr| !matches!(expr, Expr::Known(_)));
    unknowns.truncate(MOST_TIED);

    let mut facts = Vec::new();
    if questions.is_counted {
        facts.extend(is_empty_or_holds_a_choice(templates, list));
    }
    for &one in &sought {
        for &other in &unknowns {
            if other != one {
                facts.push(holds_equals_alike(list, one, other));
                facts.push(holds_equals_alike(list, other, one));
            }
        }
        // A list holds whatever equals one of its items.
        for item in &questions.items {
            let options = vec![is_empty(list), differ(item, one), holds(list, one)];
            facts.push(Expr::Apply(Operator::Any, options));
        }
    }
    facts.push(holds(list, value).negated());
    facts
}

/// `None` if the list's choices are not declared.
fn is_empty_or_holds_a_choice(templates: &Templates, list: &Read) -> Option<Expr> {
    let slot = templates.inputs[list.input].slot?;
    let item = templates.schema.member(slot, "")?;
    let mut options = vec![is_empty(list)];
    for choice in templates.schema.values(item) {
        options.push(holds(list, &Expr::Known(choice.as_str().into())));
    }
    Some(Expr::Apply(Operator::Any, options))
}

/// If `list` holds `one`, and `other` equals that, then it holds `other`.
fn holds_equals_alike(list: &Read, one: &Expr, other: &Expr) -> Expr {
    let options = vec![
        differ(one, other),
        holds(list, one).negated(),
        holds(list, other),
    ];
    Expr::Apply(Operator::Any, options)
}

fn holds(list: &Read, value: &Expr) -> Expr {
    Expr::Apply(
        Operator::In,
        vec![value.clone(), used_as(list, Usage::Members)],
    )
}

fn is_empty(list: &Read) -> Expr {
    used_as(list, Usage::Truth).negated()
}

fn differ(one: &Expr, other: &Expr) -> Expr {
    Expr::Apply(Operator::Equal, vec![one.clone(), other.clone()]).negated()
}

fn used_as(list: &Read, usage: Usage) -> Expr {
    Expr::Read(Read {
        usage,
        ..list.clone()
    })
}
