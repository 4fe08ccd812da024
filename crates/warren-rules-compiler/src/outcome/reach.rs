//! Which arms no inputs can reach.

use std::collections::HashMap;

use super::Explorer;
use super::solver::Need;
use crate::template::{Arm, Node, Opener, Origin};

/// An arm, and the tag of the outermost call of a macro around it.
type Met<'a> = (&'a Arm, Option<&'a Origin>);

#[derive(Default)]
struct Verdicts<'a> {
    /// Each arm that was met, by where it is written, and whether it was reached anywhere.
    by_place: HashMap<(usize, usize), (Met<'a>, bool)>,
    /// The outermost call that is being gone through.
    call: Option<&'a Origin>,
}

impl<'a> Explorer<'a> {
    /// The outermost such arms, in no order. An included file's count only if every include
    /// leaves them dead.
    pub(crate) fn dead_arms(&mut self) -> Vec<Met<'a>> {
        let mut verdicts = Verdicts::default();
        self.solver.frees_switches = true;
        for (rule, template) in self.bundle.templates.with_tags() {
            if self.focus(rule) && !template.has_faults {
                self.visit(&template.nodes, &mut Vec::new(), &mut verdicts);
            }
        }
        self.solver.frees_switches = false;
        let mut dead = Vec::new();
        for (arm, is_reached) in verdicts.by_place.into_values() {
            if !is_reached {
                dead.push(arm);
            }
        }
        dead
    }

    fn visit(&mut self, nodes: &'a [Node], goal: &mut Vec<Need<'a>>, verdicts: &mut Verdicts<'a>) {
        for node in nodes {
            match node {
                Node::Branch(arms) => self.visit_branch(arms, goal, verdicts),
                Node::Loop(each) => self.visit(&each.body, goal, verdicts),
                Node::Include(include) => {
                    let outer_call = verdicts.call;
                    if outer_call.is_none() && include.called.is_some() {
                        verdicts.call = Some(&include.tag);
                    }
                    self.visit(&include.body, goal, verdicts);
                    verdicts.call = outer_call;
                }
                Node::Text(_) | Node::Constant(..) | Node::Print(..) | Node::Boundary(_) => {}
            }
        }
    }

    fn visit_branch(
        &mut self,
        arms: &'a [Arm],
        goal: &mut Vec<Need<'a>>,
        verdicts: &mut Verdicts<'a>,
    ) {
        let outside = goal.len();
        for arm in arms {
            // A default that is never needed is no lost rule.
            if matches!(arm.opener, Opener::Implied | Opener::Inline) {
                continue;
            }
            goal.push(Need::new(&arm.condition, true));
            let is_reached = self.solver.solve(goal) != Some(false);
            self.solver.forget_since(0);
            let (_, _, offset) = arm.place.order();
            let verdict = verdicts.by_place.entry((arm.rule, offset));
            let (_, was_reached) = verdict.or_insert(((arm, verdicts.call), false));
            if is_reached {
                *was_reached = true;
                self.visit(&arm.body, goal, verdicts);
            }
            goal.pop();
            goal.push(Need::new(&arm.condition, false));
        }
        goal.truncate(outside);
    }
}
