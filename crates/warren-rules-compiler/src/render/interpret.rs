//! The one interpreter of a template's tree.

use warren_rules_runtime::{Buffer, Output, Writer};

use super::draft::{Draft, PieceKind};
use crate::select::Bundle;
use crate::template::{Arm, Expr, Loop, Node, Origin, Read};
use crate::value::Value;

/// What decides a template's branches and fills in its values.
pub(crate) trait Decider {
    /// The position of the arm to take.
    fn choose(&mut self, arms: &[Arm]) -> usize;

    /// `None` for a value that is not known, which then shows as its tag.
    fn print(&mut self, value: &Expr) -> Option<Value>;

    /// What [`print`](Self::print) would give, if that can be had without an allocation.
    fn lend(&mut self, _read: &Read) -> Option<&str> {
        None
    }

    /// The positions in its list of the items that a loop runs for.
    fn positions(&mut self, _each: &Loop) -> Vec<usize> {
        vec![0]
    }

    /// Starts the run of a loop for the one at `index` of its `positions`.
    fn begin_item(&mut self, _each: &Loop, _positions: &[usize], _index: usize) {}
}

pub(crate) type BlockWriter<'a> = Writer<'a, Buffer<String>>;

/// Writes one file to a block, to a draft, or to both.
pub(crate) struct Interpreter<'i, 'a, 'f> {
    pub(crate) bundle: &'a Bundle,
    pub(crate) decider: &'i mut dyn Decider,
    pub(crate) block: Option<&'i mut BlockWriter<'f>>,
    pub(crate) draft: Option<&'i mut Draft<'a>>,
}

impl<'a> Interpreter<'_, 'a, '_> {
    pub(crate) fn file(mut self, nodes: &'a [Node]) {
        self.run(nodes);
        if let Some(block) = self.block {
            block.end_file();
        }
        if let Some(draft) = self.draft {
            draft.finish(self.bundle.frame.trims_line_ends);
        }
    }

    fn run(&mut self, nodes: &'a [Node]) {
        for node in nodes {
            match node {
                Node::Text(origin) => {
                    self.write(node, self.bundle.text(origin), PieceKind::Verbatim)
                }
                Node::Constant(_, text) => self.write(node, text, PieceKind::Constant),
                Node::Print(origin, value) => self.print(node, origin, value),
                Node::Branch(arms) => {
                    let taken = self.decider.choose(arms);
                    self.draft.iter_mut().for_each(|it| it.open(arms, taken));
                    self.run(&arms[taken].body);
                    self.draft.iter_mut().for_each(|it| it.close());
                }
                Node::Loop(each) => {
                    let positions = self.decider.positions(each);
                    for index in 0..positions.len() {
                        self.decider.begin_item(each, &positions, index);
                        self.run(&each.body);
                    }
                }
            }
        }
    }

    fn print(&mut self, node: &'a Node, origin: &Origin, value: &Expr) {
        if let (Expr::Read(read), Some(block), None) = (value, &mut self.block, &self.draft)
            && let Some(text) = self.decider.lend(read)
        {
            return block.value(text);
        }
        match self.decider.print(value) {
            Some(value) => self.write(node, &value.text(), PieceKind::Value),
            None => {
                let tag = placeholder(self.bundle.text(origin));
                self.write(node, &tag, PieceKind::Placeholder);
            }
        }
    }

    fn write(&mut self, node: &'a Node, text: &str, kind: PieceKind) {
        match &mut self.block {
            Some(block) if kind == PieceKind::Value => block.value(text),
            Some(block) => Output::any_text(*block, text),
            None => {}
        }
        if let Some(draft) = &mut self.draft {
            match kind {
                PieceKind::Value if text.contains('<') => {
                    draft.push(node, &self.bundle.frame.escaped(text), kind)
                }
                _ => draft.push(node, text, kind),
            }
        }
    }
}

/// `tag` on one line, and without its dashes.
pub fn placeholder(tag: &str) -> String {
    let words = tag[2..tag.len() - 2]
        .trim_matches(['-', '+'])
        .split_whitespace();
    format!("{{{{ {} }}}}", Vec::from_iter(words).join(" "))
}
