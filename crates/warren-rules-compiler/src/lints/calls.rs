//! Leads from a finding within a macro to the call that gave it.

use std::collections::HashMap;
use std::ptr;

use crate::diagnostic::Diagnostic;
use crate::select::Bundle;
use crate::template::{Node, Origin, visit};

/// The outermost call around each node of a template that a macro has given.
pub(super) struct Calls<'a>(HashMap<*const Node, &'a Origin>);

impl<'a> Calls<'a> {
    pub(super) fn of(nodes: &'a [Node]) -> Self {
        let mut calls = HashMap::new();
        visit(nodes, &mut |node| {
            if let Node::Include(call) = node
                && call.called.is_some()
                && !calls.contains_key(&ptr::from_ref(node))
            {
                visit(&call.body, &mut |inner| {
                    calls.insert(ptr::from_ref(inner), &call.tag);
                });
            }
        });
        Self(calls)
    }

    pub(super) fn around(&self, node: &Node) -> Option<&'a Origin> {
        self.0.get(&ptr::from_ref(node)).copied()
    }
}

/// `problem`, which also points at the tag of its `call` if it has one.
pub(super) fn with_call(problem: Diagnostic, bundle: &Bundle, call: Option<&Origin>) -> Diagnostic {
    match call {
        Some(call) => problem.through_call(bundle.place(call)),
        None => problem,
    }
}
