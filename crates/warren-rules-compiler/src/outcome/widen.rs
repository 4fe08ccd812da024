//! A tree in which all text that a loop can send stands once, as if its list had every kind of item.

use warren_rules_runtime::filters::Argument;

use crate::template::{Arm, Expr, Loop, Node, Operator, Templates, filter_call};
use crate::value::Value;

/// How many of an arm's earlier conditions count, as each is copied.
const MOST_EARLIER: usize = 8;

pub(super) fn widen(templates: &Templates, nodes: &[Node], is_in_loop: bool) -> Vec<Node> {
    let mut wide = Vec::new();
    for node in nodes {
        let widened = |arm: &Arm, condition: Expr| {
            arm.with(condition, widen(templates, &arm.body, is_in_loop))
        };
        match node {
            Node::Branch(arms)
                if is_in_loop && arms.iter().any(|it| templates.is_of_item(&it.condition)) =>
            {
                for (index, arm) in arms.iter().enumerate().filter(|it| !it.1.body.is_empty()) {
                    let earlier = arms[..index].iter().take(MOST_EARLIER);
                    let earlier =
                        earlier.map(|it| for_some_item(templates, &it.condition, false).negated());
                    let all = earlier.chain([for_some_item(templates, &arm.condition, true)]);
                    let condition = Expr::Apply(Operator::All, all.collect());
                    wide.push(Node::Branch(vec![
                        widened(arm, condition),
                        arm.with(Expr::TRUE, Vec::new()),
                    ]));
                }
            }
            Node::Branch(arms) => {
                wide.push(Node::Branch(
                    arms.iter()
                        .map(|it| widened(it, it.condition.clone()))
                        .collect(),
                ));
            }
            Node::Loop(each) => {
                let (list, body) = (each.list.clone(), widen(templates, &each.body, true));
                wide.push(Node::Loop(Box::new(Loop {
                    list,
                    item: each.item,
                    filter: None,
                    body,
                })));
            }
            Node::Include(include) => wide.append(&mut widen(templates, &include.body, is_in_loop)),
            Node::Print(origin, value) => {
                wide.push(node.clone());
                let constant = |text: &str| Node::Constant(origin.clone(), text.into());
                value.visit(&mut |expr| match expr {
                    Expr::Apply(Operator::Join, operands) => {
                        if let Expr::Known(separator) = &operands[1] {
                            wide.extend([constant(&separator.text()), node.clone()]);
                        }
                    }
                    Expr::Apply(Operator::Filter(index), operands) => {
                        wide.push(constant(&added_by(*index, operands)));
                    }
                    _ => {}
                });
            }
            Node::Text(_) | Node::Constant(..) => wide.push(node.clone()),
        }
    }
    wide
}

/// What a filter adds of its own, once: its result for the text that it looks for, or for none.
fn added_by(index: usize, operands: &[Expr]) -> String {
    let ((filter, arguments), mut added) = (filter_call(index, operands), String::new());
    let sought = match arguments.first() {
        Some(Argument::Text(text)) => text,
        _ => "",
    };
    _ = (filter.apply)(sought, &arguments, &mut added);
    added
}

/// `condition`, for an item that brings it as near to `truth` as one can.
fn for_some_item(templates: &Templates, condition: &Expr, truth: bool) -> Expr {
    match condition {
        Expr::Apply(operator @ (Operator::Not | Operator::All | Operator::Any), operands) => {
            let truth = truth != (*operator == Operator::Not);
            let operands = operands
                .iter()
                .map(|it| for_some_item(templates, it, truth));
            Expr::Apply(operator.clone(), operands.collect())
        }
        _ if templates.is_of_item(condition) => Expr::Known(Value::Bool(truth)),
        _ => condition.clone(),
    }
}
