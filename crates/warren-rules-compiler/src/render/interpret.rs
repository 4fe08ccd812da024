//! The one interpreter of a template's tree.

use std::fmt;

use warren_rules_runtime::{MarkedText, Output, Writer};

use super::draft::{Draft, PieceKind};
use crate::select::Bundle;
use crate::template::{Arm, Expr, Loop, Node, Origin, Read};
use crate::value::Value;

/// In bytes. Each operand of a long `or` is an outcome that shows the tag, and lints read them all.
const LONGEST_PLACEHOLDER: usize = 1_000;

/// What decides a template's branches and fills in its values.
pub(crate) trait Decider {
    /// The position of the arm to take. If that is a loop with no item, the next one is taken.
    fn choose(&mut self, arms: &[Arm]) -> usize;

    /// `None` for a value that is not known, which then shows as its tag.
    fn print(&mut self, value: &Expr) -> Option<Value>;

    /// Runs `body` for each item of a loop, and says whether there was one.
    fn each_item(&mut self, each: &Loop, body: &mut dyn FnMut(&mut dyn Decider)) -> bool;

    /// Writes what [`print`](Self::print) would give for `node`, if that spares an allocation.
    fn write(&mut self, _node: &Node, _read: &Read, _out: &mut dyn fmt::Write) -> bool {
        false
    }

    /// Hears that a cache boundary is behind.
    fn pass_boundary(&mut self) {}

    /// Whether the `text` that `node` gives may be added.
    fn may_add(&mut self, _node: &Node, _text: &str) -> bool {
        true
    }
}

pub(crate) type BlockWriter<'a> = Writer<'a, MarkedText>;

/// Writes one file to a block, to a draft, or to both.
pub(super) struct Interpreter<'i, 'a, 'f> {
    pub(super) bundle: &'a Bundle,
    pub(super) block: Option<&'i mut BlockWriter<'f>>,
    pub(super) draft: Option<&'i mut Draft<'a>>,
}

impl<'a> Draft<'a> {
    /// What the `nodes` of one file give, as `decider` has them go.
    pub(crate) fn of(bundle: &'a Bundle, nodes: &'a [Node], decider: &mut dyn Decider) -> Self {
        let mut draft = Self::default();
        let interpreter = Interpreter {
            bundle,
            block: None,
            draft: Some(&mut draft),
        };
        interpreter.file(nodes, decider);
        draft
    }
}

impl<'a> Interpreter<'_, 'a, '_> {
    pub(super) fn file(mut self, nodes: &'a [Node], decider: &mut dyn Decider) {
        self.run(nodes, decider);
        if let Some(block) = self.block {
            block.end_file();
        }
        if let Some(draft) = self.draft {
            draft.finish(self.bundle.frame.trims_line_ends);
        }
    }

    fn run(&mut self, nodes: &'a [Node], decider: &mut dyn Decider) {
        for node in nodes {
            match node {
                Node::Text(origin) => {
                    self.write(node, self.bundle.text(origin), PieceKind::Verbatim, decider);
                }
                Node::Constant(_, text) => self.write(node, text, PieceKind::Constant, decider),
                Node::Print(origin, value) => self.print(node, origin, value, decider),
                Node::Branch(arms) => self.branch(arms, decider),
                Node::Loop(each) => _ = self.each(each, decider),
                Node::Boundary(_) => {
                    decider.pass_boundary();
                    if let Some(block) = &mut self.block {
                        Output::boundary(*block);
                    }
                }
                Node::Include(include) => self.run(&include.body, decider),
            }
        }
    }

    fn branch(&mut self, arms: &'a [Arm], decider: &mut dyn Decider) {
        let taken = decider.choose(arms);
        if let Some(draft) = &mut self.draft {
            draft.open(arms, taken);
        }
        match &arms[taken].body[..] {
            [Node::Loop(each)] => {
                if !self.each(each, decider) {
                    if let Some(draft) = &mut self.draft {
                        draft.take_next_arm();
                    }
                    self.run(&arms[taken + 1].body, decider);
                }
            }
            body => self.run(body, decider),
        }
        if let Some(draft) = &mut self.draft {
            draft.close();
        }
    }

    fn each(&mut self, each: &'a Loop, decider: &mut dyn Decider) -> bool {
        decider.each_item(each, &mut |decider| self.run(&each.body, decider))
    }

    fn print(&mut self, node: &'a Node, origin: &Origin, value: &Expr, decider: &mut dyn Decider) {
        if let Expr::Read(read) = value
            && let Some(block) = &mut self.block
            && self.draft.is_none()
            && decider.write(node, read, block)
        {
            return block.end_value();
        }
        match decider.print(value) {
            Some(value) => self.write(node, &value.text(), PieceKind::Value, decider),
            None => {
                let tag = placeholder(self.bundle.text(origin));
                self.write(node, &tag, PieceKind::Placeholder, decider);
            }
        }
    }

    fn write(&mut self, node: &'a Node, text: &str, kind: PieceKind, decider: &mut dyn Decider) {
        if !decider.may_add(node, text) {
            return;
        }
        if let Some(block) = &mut self.block {
            if kind == PieceKind::Value {
                block.value(text);
            } else {
                Output::any_text(*block, text);
            }
        }
        if let Some(draft) = &mut self.draft {
            if kind == PieceKind::Value && text.contains('<') {
                draft.push(node, &self.bundle.frame.escaped(text), kind);
            } else {
                draft.push(node, text, kind);
            }
        }
    }
}

/// `tag` on one line, and without its dashes. Of a very long one, only the start is kept.
pub fn placeholder(tag: &str) -> String {
    let inner = tag[2..tag.len() - 2].trim_matches(['-', '+']);
    let mut text = "{{".to_owned();
    for word in inner.split_whitespace() {
        if text.len() + word.len() > LONGEST_PLACEHOLDER {
            text += " ...";
            break;
        }
        text.push(' ');
        text += word;
    }
    text + " }}"
}
