//! A tree in which all text that a loop can send stands once, as if its list had every kind of item.

use warren_rules_runtime::filters::Argument;

use crate::template::{Arm, Expr, Node, Operator, Templates, filter_call};
use crate::value::Value;

/// How many of an arm's earlier conditions count, as each is copied.
const MOST_EARLIER: usize = 8;

pub(super) fn widen(templates: &Templates, nodes: &[Node], is_in_loop: bool) -> Vec<Node> {
    let mut wide = Vec::new();
    for node in nodes {
        match node {
            Node::Branch(arms) => {
                let is_of_item = |arm: &Arm| templates.is_of_item(&arm.condition);
                if is_in_loop && arms.iter().any(is_of_item) {
                    add_arms_apart(templates, arms, &mut wide);
                    continue;
                }
                let mut wide_arms = Vec::new();
                for arm in arms {
                    let body = widen(templates, &arm.body, is_in_loop);
                    wide_arms.push(arm.with(arm.condition.clone(), body));
                }
                wide.push(Node::Branch(wide_arms));
            }
            Node::Loop(each) => wide.push(each.with(None, widen(templates, &each.body, true))),
            Node::Include(include) => wide.append(&mut widen(templates, &include.body, is_in_loop)),
            Node::Print(origin, value) => {
                wide.push(node.clone());
                let constant = |text: &str| Node::Constant(origin.clone(), text.into());
                value.visit(&mut |expr| match expr {
                    Expr::Apply(Operator::Join, operands) => {
                        if let Expr::Known(separator) = &operands[1] {
                            wide.push(constant(&separator.text()));
                            wide.push(node.clone());
                        }
                    }
                    Expr::Apply(Operator::Filter(index), operands) => {
                        wide.push(constant(&added_by(templates, *index, operands)));
                    }
                    _ => {}
                });
            }
            Node::Text(_) | Node::Constant(..) | Node::Boundary(_) => wide.push(node.clone()),
        }
    }
    wide
}

/// Makes a branch of each arm, since each may be taken for another item.
fn add_arms_apart(templates: &Templates, arms: &[Arm], wide: &mut Vec<Node>) {
    for (index, arm) in arms.iter().enumerate() {
        if arm.body.is_empty() {
            continue;
        }
        let mut conditions = Vec::new();
        for earlier in &arms[..index.min(MOST_EARLIER)] {
            conditions.push(for_some_item(templates, &earlier.condition, false).negated());
        }
        conditions.push(for_some_item(templates, &arm.condition, true));
        let condition = Expr::Apply(Operator::All, conditions);
        let taken = arm.with(condition, widen(templates, &arm.body, true));
        let passed_over = arm.with(Expr::TRUE, Vec::new());
        wide.push(Node::Branch(vec![taken, passed_over]));
    }
}

/// What a filter adds of its own, once: its result for the text that it looks for, or for none.
fn added_by(templates: &Templates, index: usize, operands: &[Expr]) -> String {
    let (filter, arguments) = filter_call(index, operands);
    let mut added = String::new();
    let sought = match arguments.first() {
        Some(Argument::Text(text)) => text,
        _ => "",
    };
    _ = (filter.apply)(sought, &arguments, &mut added);
    // A letter may take more bytes in its other case, or when it is escaped.
    if arguments.is_empty()
        && let Some(choice) = operands[0].longest_choice(&templates.inputs, &templates.schema)
    {
        let mut filtered = String::new();
        _ = (filter.apply)(choice, &[], &mut filtered);
        let growth = filtered.len().saturating_sub(choice.len() + added.len());
        added += &"x".repeat(growth);
    }
    added
}

/// `condition`, for an item that brings it as near to `truth` as one can.
fn for_some_item(templates: &Templates, condition: &Expr, truth: bool) -> Expr {
    match condition {
        Expr::Apply(operator @ (Operator::Not | Operator::All | Operator::Any), operands) => {
            let wanted = if *operator == Operator::Not {
                !truth
            } else {
                truth
            };
            let mut nearest = Vec::new();
            for operand in operands {
                nearest.push(for_some_item(templates, operand, wanted));
            }
            Expr::Apply(operator.clone(), nearest)
        }
        _ if templates.is_of_item(condition) => Expr::Known(Value::Bool(truth)),
        _ => condition.clone(),
    }
}
