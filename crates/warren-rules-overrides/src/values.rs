//! The values of a program's struct, as the interpreter asks for them.

use std::fmt;

use warren_rules::__private::Reply;
use warren_rules_compiler::template::{Read, Usage};
use warren_rules_compiler::{Value, Values};

use crate::readings::{Readings, Source};

/// `Render::__read` of one prompt.
pub(crate) type Lender<'a> = &'a dyn Fn(u64, &[usize], &mut dyn Reply);

pub(crate) struct Borrowed<'a> {
    lender: Lender<'a>,
    readings: &'a Readings,
    /// Those of the items on the way to the input being read.
    positions: Vec<usize>,
    answer: Answer,
    /// The list that an item was last taken from, so that a loop asks for it once.
    list: Option<(u64, Vec<usize>, Value)>,
}

impl<'a> Borrowed<'a> {
    pub(crate) fn new(lender: Lender<'a>, readings: &'a Readings) -> Self {
        let (positions, answer, list) = Default::default();
        Self {
            lender,
            readings,
            positions,
            answer,
            list,
        }
    }

    /// Finds who answers `read`, and takes the positions for that from those of the open loops.
    fn prepare(&mut self, read: &Read, positions: &[usize]) -> Option<Source> {
        let reading = self.readings.get(&(read.input, read.usage))?;
        self.positions.clear();
        self.positions
            .extend(reading.loops.iter().map(|depth| positions[depth - 1]));
        Some(reading.source)
    }

    fn reply(&mut self, reading: u64) -> &mut Answer {
        self.answer.text.clear();
        (self.lender)(reading, &self.positions, &mut self.answer);
        &mut self.answer
    }

    fn ask(&mut self, reading: u64) -> Value {
        self.reply(reading).take()
    }

    fn item(&mut self, reading: u64) -> Option<Value> {
        let position = self.positions.pop()?;
        if !matches!(&self.list, Some((key, at, _)) if *key == reading && *at == self.positions) {
            self.list = Some((reading, self.positions.clone(), self.ask(reading)));
        }
        match &self.list.as_ref()?.2 {
            Value::List(items) => items.get(position).cloned(),
            _ => None,
        }
    }

    fn gather(&mut self, count: u64, text: u64) -> Value {
        let items = (0..self.ask(count).number() as usize).map(|position| {
            self.positions.push(position);
            let item = self.ask(text);
            self.positions.pop();
            item
        });
        Value::List(items.collect())
    }
}

impl Values for Borrowed<'_> {
    fn read(&mut self, read: &Read, positions: &[usize]) -> Option<Value> {
        let source = self.prepare(read, positions)?;
        Some(match (source, read.usage) {
            (Source::Other(key), Usage::Truth) => Value::Bool(self.ask(key).is_true()),
            (Source::Other(key), Usage::Length | Usage::Items) => {
                Value::Integer(self.ask(key).number())
            }
            (Source::Same(key) | Source::Other(key), _) => self.ask(key),
            (Source::AlwaysThere, _) => Value::Bool(true),
            (Source::ItemOf(key), _) => self.item(key)?,
            (Source::Gathered { count, text }, _) => self.gather(count, text),
        })
    }

    fn lend(&mut self, read: &Read, positions: &[usize]) -> Option<&str> {
        match (self.prepare(read, positions)?, read.usage) {
            (Source::Same(key), Usage::Text) => Some(&self.reply(key).text),
            _ => None,
        }
    }
}

/// What a prompt replies. With no reply, as for what is absent, it is an empty text, which is false.
#[derive(Default)]
struct Answer {
    scalar: Option<Value>,
    text: String,
    /// For a list, where each item starts in the text.
    starts: Option<Vec<usize>>,
}

impl Answer {
    fn take(&mut self) -> Value {
        match (self.scalar.take(), self.starts.take()) {
            (Some(scalar), _) => scalar,
            (None, Some(starts)) => {
                let ends = starts.iter().copied().skip(1).chain([self.text.len()]);
                let items = starts.iter().zip(ends);
                Value::List(
                    items
                        .map(|(start, end)| self.text[*start..end].into())
                        .collect(),
                )
            }
            (None, None) => self.text.as_str().into(),
        }
    }
}

impl fmt::Write for Answer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.text.push_str(text);
        Ok(())
    }
}

impl Reply for Answer {
    fn flag(&mut self, flag: bool) {
        self.scalar = Some(Value::Bool(flag));
    }

    fn integer(&mut self, integer: i128) {
        self.scalar = Some(Value::Integer(integer));
    }

    fn list(&mut self) {
        self.starts = Some(Vec::new());
    }

    fn item(&mut self) {
        self.starts.get_or_insert_default().push(self.text.len());
    }
}
