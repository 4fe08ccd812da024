//! A tree with all folded away that is known before a program runs: constants, and the mode.

use super::evaluate::{Evaluated, Facts, Unknown, evaluate};
use crate::discover::{Part, Selection};
use crate::select::Bundle;
use crate::template::{Arm, Expr, Loop, Node, Opener, Operator, Read, each_read};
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
    /// Gives `take` each reading of an input, in the order of the text.
    pub fn each_read<'t>(&'t self, take: &mut dyn FnMut(&'t Read)) {
        self.files
            .iter()
            .for_each(|(_, nodes)| each_read(nodes, take));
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
        let file = |part: &'a Part| (part, self.specialize(part.rule, Some(selection.name())));
        let files = selection.parts().map(file).filter(|it| !it.1.is_empty());
        BlockTree {
            bundle: self,
            selection,
            files: files.collect(),
        }
    }

    /// The nodes of `rule` in `mode`, which is empty for the global block, or else in any mode.
    pub fn specialize(&self, rule: usize, mode: Option<&str>) -> Vec<Node> {
        let mut nodes = Vec::new();
        Folder { bundle: self, mode }.fold_nodes(&self.templates.of(rule).nodes, &mut nodes);
        nodes
    }
}

struct Folder<'a> {
    bundle: &'a Bundle,
    mode: Option<&'a str>,
}

impl Facts for Folder<'_> {
    fn read(&mut self, read: &Read) -> Evaluated {
        let mode = self.mode.filter(|_| !self.bundle.templates.is_given(read));
        mode.map(|it| read.usage.of(&it.into()))
            .ok_or(Unknown(read.input))
    }
}

impl Folder<'_> {
    fn fold_nodes(&mut self, nodes: &[Node], folded: &mut Vec<Node>) {
        for node in nodes {
            match node {
                Node::Text(_) | Node::Constant(..) => folded.push(node.clone()),
                Node::Print(origin, value) => folded.push(match self.fold(value) {
                    // With a bracket, it must still be escaped as a value.
                    Expr::Known(value) if !value.text().contains('<') => {
                        Node::Constant(origin.clone(), value.text().into())
                    }
                    value => Node::Print(origin.clone(), value),
                }),
                Node::Branch(arms) => self.fold_branch(arms, folded),
                Node::Loop(each) => {
                    let (list, mut body) = (each.list.clone(), Vec::new());
                    self.fold_nodes(&each.body, &mut body);
                    let filter = each.filter.as_ref().map(|it| self.fold(it));
                    folded.push(Node::Loop(Box::new(Loop {
                        list,
                        item: each.item,
                        filter,
                        body,
                    })));
                }
            }
        }
    }

    fn fold_branch(&mut self, arms: &[Arm], folded: &mut Vec<Node>) {
        let mut open = Vec::new();
        for arm in arms {
            let (condition, mut body) = (self.fold(&arm.condition), Vec::new());
            if condition == Expr::FALSE {
                continue;
            }
            self.fold_nodes(&arm.body, &mut body);
            if condition != Expr::TRUE {
                open.push(arm.with(condition, body));
            } else if open.is_empty() {
                return folded.append(&mut body);
            } else {
                let opener = if body.is_empty() {
                    Opener::Implied
                } else {
                    Opener::Else
                };
                open.push(Arm {
                    opener,
                    ..arm.with(condition, body)
                });
                return folded.push(Node::Branch(open));
            }
        }
    }

    fn fold(&mut self, expr: &Expr) -> Expr {
        let Expr::Apply(operator, operands) = expr else {
            return evaluate(expr, self).map_or_else(|_| expr.clone(), Expr::Known);
        };
        let mut operands = Vec::from_iter(operands.iter().map(|it| self.fold(it)));
        let is_junction = matches!(operator, Operator::All | Operator::Any);
        let neutral = Expr::Known(Value::Bool(*operator == Operator::All));
        operands.retain(|it| !is_junction || *it != neutral);
        if matches!(operator, Operator::Switch(_)) || (is_junction && operands.len() == 1) {
            return operands.remove(0);
        }
        let expr = Expr::Apply(operator.clone(), operands);
        evaluate(&expr, self).map_or(expr, Expr::Known)
    }
}
