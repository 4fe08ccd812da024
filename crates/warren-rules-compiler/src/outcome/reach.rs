//! Which arms no inputs can reach.

use std::collections::HashMap;

use super::Explorer;
use super::solver::Need;
use crate::template::{Arm, Node, Opener};

/// Each arm that was met, by where it is written, and whether it was reached anywhere.
type Verdicts<'a> = HashMap<(usize, usize), (&'a Arm, bool)>;

impl<'a> Explorer<'a> {
    /// The outermost such arms, in no order. An included file's count only if every include
    /// leaves them dead.
    pub(crate) fn dead_arms(&mut self) -> Vec<&'a Arm> {
        let mut verdicts = Verdicts::new();
        self.solver.frees_switches = true;
        for (rule, template) in self.bundle.templates.with_tags() {
            if self.focus(rule) && !template.has_faults {
                self.visit(&template.nodes, &mut Vec::new(), &mut verdicts);
            }
        }
        self.solver.frees_switches = false;
        let dead = verdicts.into_values().filter(|(_, is_reached)| !is_reached);
        dead.map(|(arm, _)| arm).collect()
    }

    fn visit(&mut self, nodes: &'a [Node], goal: &mut Vec<Need<'a>>, verdicts: &mut Verdicts<'a>) {
        for node in nodes {
            let arms = match node {
                Node::Branch(arms) => arms,
                Node::Loop(each) => {
                    self.visit(&each.body, goal, verdicts);
                    continue;
                }
                Node::Include(include) => {
                    self.visit(&include.body, goal, verdicts);
                    continue;
                }
                _ => continue,
            };
            let outside = goal.len();
            // A default that is never needed is no lost rule.
            for arm in arms
                .iter()
                .filter(|it| !matches!(it.opener, Opener::Implied | Opener::Inline))
            {
                goal.push(Need::new(&arm.condition, true));
                let is_reached = self.solver.solve(goal) != Some(false);
                self.solver.forget_since(0);
                let place = (arm.rule, arm.place.order().2);
                verdicts.entry(place).or_insert((arm, false)).1 |= is_reached;
                if is_reached {
                    self.visit(&arm.body, goal, verdicts);
                }
                goal.pop();
                goal.push(Need::new(&arm.condition, false));
            }
            goal.truncate(outside);
        }
    }
}
