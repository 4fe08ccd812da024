//! A template once it is understood: its names resolved, its types checked, its includes in place.

use std::ops::Range;
use std::sync::Arc;

use super::{Expr, Read};
use crate::diagnostic::Place;

/// One part of a template.
#[derive(Clone, Debug)]
pub enum Node {
    /// Text as it stands.
    Text(Origin),
    /// A tag whose text is known now.
    Constant(Origin, Arc<str>),
    /// A tag whose text is a value.
    Print(Origin, Expr),
    /// The first arm whose condition holds. The last one's always does.
    Branch(Vec<Arm>),
    /// All of the body of an [`Opener::For`].
    Loop(Box<Loop>),
    /// Another file or a macro's body, in the place of a tag.
    Include(Box<Include>),
    /// The end of a part that the provider may cache. No branch stands around it.
    Boundary(Origin),
}

/// Nodes that are written elsewhere, and put in the place of a tag.
#[derive(Clone, Debug)]
pub struct Include {
    /// The tag.
    pub tag: Origin,
    /// The index of the rule that they are written in.
    pub rule: usize,
    /// The macro, if the tag calls one.
    pub called: Option<Called>,
    /// What the tag gives.
    pub body: Vec<Node>,
}

/// A macro that a tag calls.
#[derive(Clone, Debug)]
pub struct Called {
    /// As its own file has it.
    pub name: Arc<str>,
    /// Its definition in that file's text, from its first tag to its last.
    pub span: Range<usize>,
}

/// Nodes that are written once for each item of a list.
#[derive(Clone, Debug)]
pub struct Loop {
    /// The list.
    pub list: Read,
    /// The input that stands for its item.
    pub item: usize,
    /// What an item must meet to count.
    pub filter: Option<Expr>,
    /// What each item gives.
    pub body: Vec<Node>,
}

/// Some bytes of a rule's text.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// The rule's index, which differs from the template's inside an include.
    pub rule: usize,
    /// The bytes of its text.
    pub span: Range<usize>,
}

/// One way through a branch.
#[derive(Clone, Debug)]
pub struct Arm {
    /// Unique in the root.
    pub id: usize,
    /// What opens it.
    pub opener: Opener,
    /// When it is taken, unless an earlier arm is.
    pub condition: Expr,
    /// The condition as it was written, or a loop's `x in xs`. Empty for `else`.
    pub wording: Arc<str>,
    /// The index of the rule that it is written in.
    pub rule: usize,
    /// Its tag, or its `when`.
    pub place: Place,
    /// What it gives.
    pub body: Vec<Node>,
}

/// What opens an arm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opener {
    /// `if` or `elif`.
    If,
    /// `else`.
    Else,
    /// `for`, with the condition that its list has an item that counts.
    For,
    /// `when` in the front matter.
    When,
    /// One of the values that a tag chooses from, by `if`, `or` or `default`.
    Inline,
    /// Nothing: the empty arm that ends a branch without `else`.
    Implied,
}

impl Arm {
    /// This arm, with another condition and body.
    pub(crate) fn with(&self, condition: Expr, body: Vec<Node>) -> Self {
        Self {
            condition,
            body,
            wording: self.wording.clone(),
            place: self.place.clone(),
            ..*self
        }
    }
}

impl Loop {
    /// This loop, with another filter and body.
    pub(crate) fn with(&self, filter: Option<Expr>, body: Vec<Node>) -> Node {
        Node::Loop(Box::new(Self {
            list: self.list.clone(),
            item: self.item,
            filter,
            body,
        }))
    }
}

impl Include {
    /// This include, with another body.
    pub(crate) fn with(&self, body: Vec<Node>) -> Node {
        Node::Include(Box::new(Self {
            tag: self.tag.clone(),
            rule: self.rule,
            called: self.called.clone(),
            body,
        }))
    }
}

impl Node {
    /// Gives `take` this node and all within it, in the order of the text.
    pub fn visit<'a>(&'a self, take: &mut dyn FnMut(&'a Self)) {
        take(self);
        match self {
            Self::Text(_) | Self::Constant(..) | Self::Print(..) | Self::Boundary(_) => {}
            Self::Branch(arms) => {
                for arm in arms {
                    visit(&arm.body, take);
                }
            }
            Self::Loop(each) => visit(&each.body, take),
            Self::Include(include) => visit(&include.body, take),
        }
    }

    /// Where its text is written, if it has text of its own.
    pub fn origin(&self) -> Option<&Origin> {
        match self {
            Self::Text(origin) | Self::Constant(origin, _) | Self::Print(origin, _) => Some(origin),
            Self::Branch(_) | Self::Loop(_) | Self::Include(_) | Self::Boundary(_) => None,
        }
    }

    /// Gives `take` each whole expression in it. A loop's list and filter are in its arm's.
    pub fn each_expr<'a>(&'a self, take: &mut dyn FnMut(&'a Expr)) {
        self.visit(&mut |node| match node {
            Self::Print(_, value) => take(value),
            Self::Branch(arms) => {
                for arm in arms {
                    take(&arm.condition);
                }
            }
            _ => {}
        });
    }
}

/// Gives `take` each of `nodes` and all within them, in the order of the text.
pub fn visit<'a>(nodes: &'a [Node], take: &mut dyn FnMut(&'a Node)) {
    for node in nodes {
        node.visit(take);
    }
}

/// `nodes`, with the body of each include among them in its place.
pub fn spliced(nodes: &[Node]) -> Vec<&Node> {
    let mut all = Vec::with_capacity(nodes.len());
    for node in nodes {
        match node {
            Node::Include(include) => all.append(&mut spliced(&include.body)),
            _ => all.push(node),
        }
    }
    all
}

/// Gives `take` each use of an input in `nodes`.
pub fn each_read<'a>(nodes: &'a [Node], take: &mut dyn FnMut(&'a Read)) {
    for node in nodes {
        node.each_expr(&mut |expr| expr.each_read(take));
    }
}

/// The includes and calls in `nodes` that `read`, which is one of theirs, stands in. The outermost
/// is the first.
pub fn includes_around<'a>(nodes: &'a [Node], read: &Read) -> Vec<&'a Include> {
    let mut around = Vec::new();
    visit(nodes, &mut |node| {
        if let Node::Include(include) = node {
            let mut is_within = false;
            each_read(&include.body, &mut |own| {
                is_within |= std::ptr::eq(own, read)
            });
            if is_within {
                around.push(&**include);
            }
        }
    });
    around
}
