//! A tree written out so that two are the same text only if all inputs give the same bytes.
//!
//! Comments, spacing within tags, the names of loops' items and where files begin leave no trace.

use std::fmt::Write;

use warren_rules_text::fingerprint;

use super::specialize::BlockTree;
use crate::config::schema::Shape;
use crate::select::Bundle;
use crate::template::{Expr, Node, Operator, Read, Step, Usage, filter_call};
use crate::value::Value;

impl BlockTree<'_> {
    /// A finished block itself, and otherwise a text that no finished block is.
    pub fn canonical(&self) -> Vec<u8> {
        if self.first_read().is_none() {
            return self.bundle.block(self.selection).text.into_bytes();
        }
        let (frame, mut writer) = (&self.bundle.frame, Canonical::new(self.bundle));
        // Between files that always have text, the separator is just more text.
        let mut was_solid = false;
        for (index, (_, nodes)) in self.files.iter().enumerate() {
            let is_solid = writer.is_solid(nodes.iter()) && writer.is_solid(nodes.iter().rev());
            match index {
                0 => {}
                _ if was_solid && is_solid => writer.pending += &frame.separator,
                _ => writer.mark(&format!("file {}", quoted(&frame.separator))),
            }
            writer.file(nodes, is_solid);
            was_solid = is_solid;
        }
        writer.mark(&format!(
            "within {} {}",
            quoted(&frame.open),
            quoted(&frame.close)
        ));
        // No UTF-8 has this byte.
        [&[0xFF], writer.whole.as_bytes()].concat()
    }

    /// Which wording this is, whatever the values. For a finished block, it is that of its text.
    pub fn fingerprint(&self) -> u64 {
        fingerprint(&self.canonical())
    }
}

impl Bundle {
    /// The same for some `nodes` within a file.
    pub fn canonical(&self, nodes: &[Node]) -> String {
        let mut writer = Canonical::new(self);
        writer.nodes(nodes);
        writer.whole + &writer.pending
    }

    /// The same for an arm's condition.
    pub fn canonical_condition(&self, condition: &Expr) -> String {
        Canonical::new(self).expr(condition, false)
    }

    /// What `read` can print, if it is of a choice or a list of them. These are wording too.
    pub fn choices(&self, read: &Read) -> &[String] {
        match self.templates.shape(read.input) {
            _ if !self.templates.is_given(read) => &[],
            Some(Shape::List(_)) if read.usage == Usage::Length => &[],
            Some(Shape::List(item)) => self.templates.schema.values(*item),
            _ => self.templates.values(read),
        }
    }
}

/// By its length, as the escapes of `Debug` may differ between versions of Rust.
fn quoted(text: &str) -> String {
    format!("{}:{text}", text.len())
}

struct Canonical<'a> {
    bundle: &'a Bundle,
    whole: String,
    /// The text since the last mark.
    pending: String,
}

impl<'a> Canonical<'a> {
    fn new(bundle: &'a Bundle) -> Self {
        let (whole, pending) = Default::default();
        Self {
            bundle,
            whole,
            pending,
        }
    }

    fn text_of(&self, node: &'a Node) -> Option<&'a str> {
        match node {
            Node::Text(origin) => Some(self.bundle.text(origin)),
            Node::Constant(_, text) => Some(text),
            _ => None,
        }
    }

    /// Whether `nodes` open with fixed text that is more than line ends.
    fn is_solid(&self, nodes: impl Iterator<Item = &'a Node>) -> bool {
        let mut texts = nodes.map_while(|it| self.text_of(it));
        texts.any(|it| it.contains(|c| c != '\n'))
    }

    fn file(&mut self, nodes: &'a [Node], is_solid: bool) {
        let trims = self.bundle.frame.trims_line_ends;
        let is_dropped = |c: char| trims && c == '\n';
        let opening = Vec::from_iter(nodes.iter().map_while(|it| self.text_of(it)));
        self.pending += opening.concat().trim_start_matches(is_dropped);
        self.nodes(&nodes[opening.len()..]);
        self.pending
            .truncate(self.pending.trim_end_matches(is_dropped).len());
        if trims && !is_solid {
            self.mark("trimmed");
        }
    }

    fn mark(&mut self, mark: &str) {
        _ = write!(
            self.whole,
            "{}({mark})",
            quoted(&std::mem::take(&mut self.pending))
        );
    }

    fn nodes(&mut self, nodes: &'a [Node]) {
        for node in nodes {
            match node {
                Node::Text(_) | Node::Constant(..) => {
                    self.pending += self.text_of(node).unwrap_or_default()
                }
                Node::Print(_, value) => self.mark(&format!("print {}", self.expr(value, true))),
                Node::Loop(each) => self.nodes(&each.body),
                Node::Branch(arms) => {
                    self.mark("branch");
                    for arm in arms {
                        self.mark(&self.expr(&arm.condition, false));
                        self.nodes(&arm.body);
                    }
                    self.mark("end");
                }
            }
        }
    }

    fn expr(&self, expr: &Expr, is_printed: bool) -> String {
        let (operator, operands) = match expr {
            Expr::Known(Value::Text(text)) => return quoted(text),
            Expr::Known(Value::Bool(flag)) => return flag.to_string(),
            Expr::Known(value) => return value.text().into_owned(),
            Expr::Read(read) => return self.input(read, is_printed),
            Expr::Apply(operator, operands) => (operator, operands),
        };
        let name = match operator {
            Operator::Filter(index) => filter_call(*index, operands).0.names[0].to_owned(),
            Operator::HasItem(_) => "for".to_owned(),
            other => format!("{other:?}"),
        };
        let operands = Vec::from_iter(operands.iter().map(|it| self.expr(it, is_printed)));
        format!("{name}({})", operands.join(","))
    }

    fn input(&self, read: &Read, is_printed: bool) -> String {
        let (inputs, mut text) = (&self.bundle.templates.inputs, format!("{:?} ", read.usage));
        for input in inputs.way_to(read.input) {
            text += &match &inputs[input].step {
                Step::Field(name) => format!(".{name}"),
                Step::Method(name) => format!(".{name}()"),
                other => format!(".<{other:?}>"),
            };
        }
        let mut values = Vec::from_iter(self.bundle.choices(read).iter().filter(|_| is_printed));
        crate::sort::by(&mut values, Ord::cmp);
        text.extend(values.into_iter().map(|it| format!(" {}", quoted(it))));
        text
    }
}
