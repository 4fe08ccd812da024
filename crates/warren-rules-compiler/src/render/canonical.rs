//! A tree written out so that two are the same text only if all inputs give the same bytes.
//!
//! Comments, spacing within tags, the names of loops' items and where files begin leave no trace.
//! Users log the fingerprints of these texts, so every word here is fixed for good.

use std::cmp::Ordering;
use std::mem;

use warren_rules_text::fingerprint;

use super::specialize::BlockTree;
use crate::config::schema::Shape;
use crate::select::Bundle;
use crate::sort;
use crate::template::{Expr, Node, Operator, Read, Step, Usage, filter_call, spliced};
use crate::value::Value;

/// Starts the text of a block that is not finished. No UTF-8 has this byte.
const UNFINISHED: u8 = 0xFF;

impl BlockTree<'_> {
    /// The same for two blocks only if all inputs give the same text, cut at the same boundaries.
    pub fn canonical(&self) -> Vec<u8> {
        if self.first_read().is_some() {
            return self.unfinished(true);
        }
        let block = self.bundle.block(self.selection);
        let mut bytes = block.text.into_bytes();
        for boundary in block.boundaries {
            bytes.push(UNFINISHED);
            bytes.extend(boundary.to_string().bytes());
        }
        bytes
    }

    /// Which wording this is, whatever the values. For a finished block, it is that of its text.
    /// The model sees no boundary, so none has a part in it.
    pub fn fingerprint(&self) -> u64 {
        if self.first_read().is_some() {
            fingerprint(&self.unfinished(false))
        } else {
            fingerprint(&self.bundle.block(self.selection).text)
        }
    }

    /// A text that no finished block is.
    fn unfinished(&self, with_boundaries: bool) -> Vec<u8> {
        let frame = &self.bundle.frame;
        let mut writer = Canonical::new(self.bundle);
        let mut was_solid = false;
        let mut is_first = true;
        for (_, nodes) in &self.files {
            let mut nodes = spliced(nodes);
            nodes.retain(|node| with_boundaries || !matches!(node, Node::Boundary(_)));
            if nodes.is_empty() {
                continue;
            }
            let is_solid = writer.starts_solid(&mut nodes.iter().copied())
                && writer.starts_solid(&mut nodes.iter().rev().copied());
            if was_solid && is_solid {
                // Between files that always have text, the separator is just more text.
                writer.pending += &frame.separator;
            } else if !is_first {
                writer.mark(&format!("file {}", quoted(&frame.separator)));
            }
            writer.file(&nodes, frame.trims_line_ends);
            if frame.trims_line_ends && !is_solid {
                writer.mark("trimmed");
            }
            was_solid = is_solid;
            is_first = false;
        }
        let open = quoted(&frame.open);
        let close = quoted(&frame.close);
        writer.mark(&format!("within {open} {close}"));
        [&[UNFINISHED], writer.whole.as_bytes()].concat()
    }
}

impl Bundle {
    /// The same for the `nodes` of one file, where each include stands as its file's path.
    /// It is empty if the file gives nothing.
    pub fn canonical_file(&self, nodes: &[Node], trims_line_ends: bool) -> String {
        let mut writer = Canonical::new(self);
        writer.follows_includes = false;
        writer.file(&Vec::from_iter(nodes), trims_line_ends);
        if !writer.pending.is_empty() {
            writer.mark("end of file");
        }
        writer.whole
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
    follows_includes: bool,
    whole: String,
    /// The text since the last mark.
    pending: String,
}

impl<'a> Canonical<'a> {
    fn new(bundle: &'a Bundle) -> Self {
        Self {
            bundle,
            follows_includes: true,
            whole: String::new(),
            pending: String::new(),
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
    fn starts_solid(&self, nodes: &mut dyn Iterator<Item = &'a Node>) -> bool {
        while let Some(text) = nodes.next().and_then(|node| self.text_of(node)) {
            if text.contains(|c| c != '\n') {
                return true;
            }
        }
        false
    }

    fn file(&mut self, mut nodes: &[&'a Node], trims_line_ends: bool) {
        let is_dropped = |c: char| trims_line_ends && c == '\n';
        let mut opening = String::new();
        while let [first, rest @ ..] = nodes
            && let Some(text) = self.text_of(first)
        {
            opening += text;
            nodes = rest;
        }
        self.pending += opening.trim_start_matches(is_dropped);
        for node in nodes {
            self.node(node);
        }
        let kept = self.pending.trim_end_matches(is_dropped).len();
        self.pending.truncate(kept);
    }

    fn mark(&mut self, mark: &str) {
        let text = quoted(&mem::take(&mut self.pending));
        self.whole += &format!("{text}({mark})");
    }

    fn nodes(&mut self, nodes: &'a [Node]) {
        for node in nodes {
            self.node(node);
        }
    }

    fn node(&mut self, node: &'a Node) {
        match node {
            Node::Text(origin) => self.pending += self.bundle.text(origin),
            Node::Constant(_, text) => self.pending += text,
            Node::Print(_, value) => self.mark(&format!("print {}", self.expr(value, true))),
            Node::Loop(each) => self.nodes(&each.body),
            Node::Boundary(_) => self.mark("boundary"),
            Node::Include(include) if self.follows_includes => self.nodes(&include.body),
            Node::Include(include) => {
                let path = &self.bundle.rules[include.rule].document.path;
                self.mark(&format!("include {}", quoted(path)));
            }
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

    fn expr(&self, expr: &Expr, is_printed: bool) -> String {
        match expr {
            Expr::Known(Value::Text(text)) => quoted(text),
            Expr::Known(Value::Bool(flag)) => flag.to_string(),
            Expr::Known(value) => value.text().into_owned(),
            Expr::Read(read) => self.input(read, is_printed),
            Expr::Apply(operator, operands) => {
                let mut written = Vec::new();
                for operand in operands {
                    written.push(self.expr(operand, is_printed));
                }
                format!(
                    "{}({})",
                    operator_name(operator, operands),
                    written.join(",")
                )
            }
        }
    }

    fn input(&self, read: &Read, is_printed: bool) -> String {
        let inputs = &self.bundle.templates.inputs;
        let mut text = format!("{} ", usage_name(read.usage));
        for input in inputs.way_to(read.input) {
            text += &step_name(&inputs[input].step);
        }
        if is_printed {
            let mut values = Vec::from_iter(self.bundle.choices(read));
            sort::by(&mut values, Ord::cmp);
            for value in values {
                text += &format!(" {}", quoted(value));
            }
        }
        text
    }
}

fn operator_name(operator: &Operator, operands: &[Expr]) -> &'static str {
    match operator {
        Operator::Not => "Not",
        Operator::All => "All",
        Operator::Any => "Any",
        Operator::Equal => "Equal",
        Operator::Order(Ordering::Less) => "Order(Less)",
        Operator::Order(Ordering::Equal) => "Order(Equal)",
        Operator::Order(Ordering::Greater) => "Order(Greater)",
        Operator::In => "In",
        Operator::HasItem(_) => "for",
        Operator::Switch(_) => "Switch",
        Operator::Length => "Length",
        Operator::Predecessor => "Predecessor",
        Operator::Join => "Join",
        Operator::Filter(index) => filter_call(*index, operands).0.names[0],
    }
}

fn usage_name(usage: Usage) -> &'static str {
    match usage {
        Usage::Truth => "Truth",
        Usage::Presence => "Presence",
        Usage::Text => "Text",
        Usage::String => "String",
        Usage::Integer => "Integer",
        Usage::Bool => "Bool",
        Usage::Comparable => "Comparable",
        Usage::Length => "Length",
        Usage::Items => "Items",
        Usage::Texts => "Texts",
        Usage::Members => "Members",
    }
}

fn step_name(step: &Step) -> String {
    match step {
        Step::Field(name) => format!(".{name}"),
        Step::Method(name) => format!(".{name}()"),
        Step::Position(position) => format!(".<Position({position})>"),
        Step::Item(depth) => format!(".<Item({depth})>"),
        Step::Index => ".<Index>".to_owned(),
        Step::IsLast => ".<IsLast>".to_owned(),
        Step::Mode => ".<Mode>".to_owned(),
    }
}
