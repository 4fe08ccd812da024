//! Decides templates by the values that a program or a user gives.

use std::fmt;

use super::evaluate::{Evaluated, Facts, Unknown, evaluate, holds};
use super::interpret::Decider;
use crate::template::{Arm, Expr, Inputs, Loop, Node, Opener, Operator, Read, Step, Usage};
use crate::value::Value;

/// The items of one list, each by its position. All inputs together are a list of one.
///
/// A method is asked only about an item itself and its parts, and not about the items of those.
/// With `None`, a printed value shows as its tag, and a comparison fails.
pub trait Values {
    /// What `read` asks for, unless that is to walk, join or search a list.
    fn read(&self, position: usize, read: &Read) -> Option<Value>;

    /// Gives `walk` the number of the items of `list`, and those items.
    fn items(&self, position: usize, list: &Read, walk: &mut dyn FnMut(usize, &dyn Values));

    /// The texts of `list`, with `separator` between them.
    fn join(&self, position: usize, list: &Read, separator: &str) -> Option<Value>;

    /// Whether `wanted` is in the text or the list that `members` names.
    fn contains(&self, position: usize, members: &Read, wanted: &str) -> Option<bool>;

    /// Writes what [`read`](Self::read) would give for `node`, if that spares an allocation.
    fn write(
        &self,
        _position: usize,
        _node: &Node,
        _read: &Read,
        _out: &mut dyn fmt::Write,
    ) -> bool {
        false
    }

    /// Hears that `read` gave `value`, where the other side of `==` calls for a value of this `usage`.
    fn note_mismatch(&self, _read: &Read, _usage: Usage, _value: Value) {}

    /// Hears that a cache boundary is behind.
    fn pass_boundary(&self) {}

    /// Hears that `node` has given `text`, unless [`write`](Self::write) wrote that.
    fn note_piece(&self, _node: &Node, _text: &str) {}

    /// Hears that a file of the block has ended.
    fn note_file_end(&self) {}

    /// Counts one step, which reads or makes so many bytes. False once there has been too much.
    fn spend(&self, _bytes: usize) -> bool {
        true
    }
}

/// The item that a loop stands at.
struct OpenItem<'a> {
    list: &'a dyn Values,
    position: usize,
    /// That of its loop, counted from 1 for the outermost.
    depth: usize,
    /// `loop.index` and `loop.last`.
    index: usize,
    is_last: bool,
    outer: Option<&'a OpenItem<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct ByValues<'a> {
    inputs: &'a Inputs,
    /// Empty in the global block.
    mode: &'a str,
    /// `None` for a block that reads no input.
    whole: Option<&'a dyn Values>,
    innermost: Option<&'a OpenItem<'a>>,
}

impl<'a> ByValues<'a> {
    pub(super) fn new(inputs: &'a Inputs, mode: &'a str, whole: Option<&'a dyn Values>) -> Self {
        Self {
            inputs,
            mode,
            whole,
            innermost: None,
        }
    }

    /// The item that the input of `read` is a part of, if it is part of one.
    fn item_of(&self, read: &Read) -> Option<&'a OpenItem<'a>> {
        let depth = self.inputs[read.input].depth;
        let mut item = self.innermost?;
        while item.depth != depth {
            item = item.outer?;
        }
        Some(item)
    }

    /// Whom to ask about `read`, and with which position.
    fn source_of(&self, read: &Read) -> Option<(&'a dyn Values, usize)> {
        match self.item_of(read) {
            Some(item) => Some((item.list, item.position)),
            None => Some((self.whole?, 0)),
        }
    }

    fn spend(&self, bytes: usize) -> bool {
        self.whole.is_none_or(|whole| whole.spend(bytes))
    }

    fn joined(&self, list: &Read, separator: &Value) -> Option<Value> {
        let (source, position) = self.source_of(list)?;
        source.join(position, list, &separator.text())
    }

    fn contains(&mut self, members: &Read, wanted: &Expr) -> Option<bool> {
        let wanted = evaluate(wanted, self).ok()?;
        let (source, position) = self.source_of(members)?;
        source.contains(position, members, &wanted.text())
    }

    /// Two inputs can be equal only if they are of one type.
    fn are_equal(&mut self, left: &Read, right: &Read) -> bool {
        let (Ok(first), Ok(second)) = (self.read(left), self.read(right)) else {
            return false;
        };
        let usage = match first {
            Value::Bool(_) => Usage::Bool,
            Value::Text(_) => Usage::String,
            _ => Usage::Integer,
        };
        if usage.allows(second.kind()) {
            return first == second;
        }
        if let Some(whole) = self.whole {
            whole.note_mismatch(right, usage, second);
        }
        false
    }

    /// Runs `body` for those of the `count` items of `list` that pass the filter of `each`.
    fn walk(
        &self,
        each: &Loop,
        count: usize,
        list: &dyn Values,
        body: &mut dyn FnMut(&mut dyn Decider),
    ) -> bool {
        let open = |position: usize, index: usize, is_last: bool| OpenItem {
            list,
            position,
            depth: self.inputs[each.item].depth,
            index,
            is_last,
            outer: self.innermost,
        };
        let mut positions = Vec::new();
        for position in 0..count {
            if !self.spend(0) {
                return false;
            }
            // In a filter, `loop` is that of the loop around it, so these counters are not read.
            let item = open(position, 0, false);
            let passes = match &each.filter {
                Some(filter) => holds(filter, &mut self.at(&item)) == Ok(true),
                None => true,
            };
            if passes {
                positions.push(position);
            }
        }
        for (index, position) in (1..).zip(&positions) {
            if !self.spend(0) {
                break;
            }
            body(&mut self.at(&open(*position, index, index == positions.len())));
        }
        !positions.is_empty()
    }

    fn at<'i>(&'i self, item: &'i OpenItem) -> ByValues<'i> {
        ByValues {
            inputs: self.inputs,
            mode: self.mode,
            whole: self.whole,
            innermost: Some(item),
        }
    }
}

impl Facts for ByValues<'_> {
    fn read(&mut self, read: &Read) -> Evaluated {
        let value = match self.inputs[read.input].step {
            Step::Mode => Some(read.usage.of(&self.mode.into())),
            Step::Index => self
                .item_of(read)
                .map(|item| Value::Integer(item.index as i128)),
            Step::IsLast => self.item_of(read).map(|item| Value::Bool(item.is_last)),
            _ => self
                .source_of(read)
                .and_then(|(source, position)| source.read(position, read)),
        };
        value.ok_or(Unknown(read.input))
    }

    fn assume(&mut self, expr: &Expr) -> Option<Evaluated> {
        let Expr::Apply(operator, operands) = expr else {
            return None;
        };
        match (operator, &operands[..]) {
            (Operator::Join, [Expr::Read(list), Expr::Known(separator)]) => {
                Some(self.joined(list, separator).ok_or(Unknown(list.input)))
            }
            (Operator::In, [wanted, Expr::Read(members)]) => Some(Ok(Value::Bool(
                self.contains(members, wanted) == Some(true),
            ))),
            (Operator::Equal, [Expr::Read(left), Expr::Read(right)])
                if left.usage == Usage::Comparable =>
            {
                Some(Ok(Value::Bool(self.are_equal(left, right))))
            }
            _ => None,
        }
    }

    fn undecided(&mut self, _: Unknown) -> Evaluated<bool> {
        Ok(false)
    }

    fn may_make(&mut self, bytes: usize) -> bool {
        self.spend(bytes)
    }
}

impl Decider for ByValues<'_> {
    fn choose(&mut self, arms: &[Arm]) -> usize {
        for (position, arm) in arms.iter().enumerate() {
            // A condition that reads no input is work too. Past the limit, the loops end.
            self.spend(0);
            // To ask whether a loop has an item would walk its list a second time.
            if arm.opener == Opener::For || holds(&arm.condition, self) == Ok(true) {
                return position;
            }
        }
        arms.len() - 1
    }

    fn print(&mut self, value: &Expr) -> Option<Value> {
        evaluate(value, self).ok()
    }

    fn each_item(&mut self, each: &Loop, body: &mut dyn FnMut(&mut dyn Decider)) -> bool {
        let mut has_item = false;
        if let Some((source, position)) = self.source_of(&each.list) {
            source.items(position, &each.list, &mut |count, list| {
                has_item = self.walk(each, count, list, body);
            });
        }
        has_item
    }

    fn write(&mut self, node: &Node, read: &Read, out: &mut dyn fmt::Write) -> bool {
        !self.inputs[read.input].step.is_built_in()
            && self
                .source_of(read)
                .is_some_and(|(source, position)| source.write(position, node, read, out))
    }

    fn pass_boundary(&mut self) {
        if let Some(whole) = self.whole {
            whole.pass_boundary();
        }
    }

    fn may_add(&mut self, node: &Node, text: &str) -> bool {
        if let Some(whole) = self.whole {
            whole.note_piece(node, text);
        }
        // Outside loops, the limits on a root bound the text, and each value was counted when read.
        self.innermost.is_none() || self.spend(text.len())
    }
}
