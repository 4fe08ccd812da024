//! A tree with all folded away that is known before a program runs: constants, and the mode.

use super::evaluate::{Evaluated, Facts, Unknown, evaluate};
use crate::discover::{Part, Selection};
use crate::select::Bundle;
use crate::template::{Arm, Expr, Node, Opener, Operator, Read, each_read};
use crate::value::Value;

/// All that one block is made of, within its bundle's frame.
#[derive(Debug)]
pub struct BlockTree<'a> {
    /// Where it is from.
    pub bundle: &'a Bundle,
    /// Which block it is.
    pub selection: &'a Selection,
    /// Each rule that can give text, in order, and its nodes.
    pub files: Vec<(&'a Part, Vec<Node>)>,
}

impl BlockTree<'_> {
    /// Gives `take` each use of an input, in the order of the text.
    pub fn each_read<'t>(&'t self, take: &mut dyn FnMut(&'t Read)) {
        for (_, nodes) in &self.files {
            each_read(nodes, take);
        }
    }

    /// The first of them. A block without one is finished.
    pub fn first_read(&self) -> Option<&Read> {
        let mut first = None;
        self.each_read(&mut |read| _ = first.get_or_insert(read));
        first
    }
}

impl Bundle {
    /// The tree of one of this bundle's selections.
    pub fn tree<'a>(&'a self, selection: &'a Selection) -> BlockTree<'a> {
        let mut files = Vec::new();
        for part in selection.parts() {
            let nodes = self.specialize(part.rule, Some(selection.name()));
            if !nodes.is_empty() {
                files.push((part, nodes));
            }
        }
        BlockTree {
            bundle: self,
            selection,
            files,
        }
    }

    /// The nodes of `rule` in `mode`, which is empty for the global block, or else in any mode.
    pub fn specialize(&self, rule: usize, mode: Option<&str>) -> Vec<Node> {
        Specializer { bundle: self, mode }.nodes(&self.templates.of(rule).nodes)
    }
}

struct Specializer<'a> {
    bundle: &'a Bundle,
    mode: Option<&'a str>,
}

impl Facts for Specializer<'_> {
    fn read(&mut self, read: &Read) -> Evaluated {
        match self.mode {
            Some(mode) if !self.bundle.templates.is_given(read) => Ok(read.usage.of(&mode.into())),
            _ => Err(Unknown(read.input)),
        }
    }
}

impl Specializer<'_> {
    fn nodes(&mut self, nodes: &[Node]) -> Vec<Node> {
        let mut folded = Vec::new();
        for node in nodes {
            match node {
                Node::Text(_) | Node::Constant(..) | Node::Boundary(_) => folded.push(node.clone()),
                Node::Print(origin, value) => folded.push(match self.expr(value) {
                    // With a bracket, it must still be escaped as a value.
                    Expr::Known(value) if !value.text().contains('<') => {
                        Node::Constant(origin.clone(), value.text().into())
                    }
                    value => Node::Print(origin.clone(), value),
                }),
                Node::Branch(arms) => folded.append(&mut self.branch(arms)),
                Node::Loop(each) => {
                    let filter = each.filter.as_ref().map(|filter| self.expr(filter));
                    folded.push(each.with(filter, self.nodes(&each.body)));
                }
                Node::Include(include) => {
                    let body = self.nodes(&include.body);
                    if !body.is_empty() {
                        folded.push(include.with(body));
                    }
                }
            }
        }
        folded
    }

    /// The branch without the arms that are never taken, or the body of the one that always is.
    fn branch(&mut self, arms: &[Arm]) -> Vec<Node> {
        let mut open = Vec::new();
        for arm in arms {
            let condition = self.expr(&arm.condition);
            if condition == Expr::FALSE {
                continue;
            }
            let body = self.nodes(&arm.body);
            if condition != Expr::TRUE {
                open.push(arm.with(condition, body));
                continue;
            }
            if open.is_empty() {
                return body;
            }
            let opener = if body.is_empty() {
                Opener::Implied
            } else {
                Opener::Else
            };
            open.push(Arm {
                opener,
                ..arm.with(condition, body)
            });
            break;
        }
        vec![Node::Branch(open)]
    }

    fn expr(&mut self, expr: &Expr) -> Expr {
        let folded = match expr {
            Expr::Known(_) | Expr::Read(_) => expr.clone(),
            Expr::Apply(Operator::Switch(_), operands) => return self.expr(&operands[0]),
            Expr::Apply(operator, operands) => {
                let mut operands =
                    Vec::from_iter(operands.iter().map(|operand| self.expr(operand)));
                if matches!(operator, Operator::All | Operator::Any) {
                    let neutral = Expr::Known(Value::Bool(*operator == Operator::All));
                    operands.retain(|operand| *operand != neutral);
                    if operands.len() == 1 {
                        return operands.remove(0);
                    }
                }
                Expr::Apply(operator.clone(), operands)
            }
        };
        match evaluate(&folded, self) {
            Ok(value) => Expr::Known(value),
            Err(_) => folded,
        }
    }
}
