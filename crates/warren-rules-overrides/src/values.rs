//! The values of a program's struct, as the interpreter asks for them.

use std::cell::RefCell;
use std::fmt;

use warren_rules::__private::{Answer, Context, Integer, Question};
use warren_rules_compiler::template::{Node, Read};
use warren_rules_compiler::{Value, Values};

use crate::recording::Recording;
use crate::uses::Keys;

/// Puts a question to a prompt, or to a list of it that has been walked.
pub(crate) type Ask<'a> = &'a dyn Fn(Question<'_>, &mut dyn Answer);

/// Takes the length of a list, and the way to ask about its items.
type Walk<'a> = &'a mut dyn FnMut(usize, Ask<'_>);

pub(crate) struct LentValues<'a> {
    pub(crate) ask: Ask<'a>,
    pub(crate) keys: &'a Keys,
    pub(crate) context: &'a Context<'a>,
    pub(crate) recording: Option<&'a RefCell<Recording>>,
}

impl LentValues<'_> {
    fn ask(&self, position: usize, read: &Read, argument: &str, answer: &mut dyn Answer) {
        // A use has no key if the mode settles its condition, as in `x and mode == "other"`.
        let Some(&key) = self.keys.get(&(read.input, read.usage)) else {
            return;
        };
        let question = Question {
            key,
            position,
            argument,
            context: self.context,
        };
        (self.ask)(question, answer);
    }

    fn write_text(&self, position: usize, read: &Read, out: &mut dyn fmt::Write) {
        let mut receiver = Receiver::writing_to(out);
        self.ask(position, read, "", &mut receiver);
        if let Some(number) = receiver.scalar {
            _ = out.write_str(&number.text());
        }
    }

    /// With no answer, as for what is absent, it is an empty text, which is false.
    fn value(&self, position: usize, read: &Read, argument: &str) -> Value {
        let mut text = String::new();
        let mut receiver = Receiver::writing_to(&mut text);
        self.ask(position, read, argument, &mut receiver);
        receiver.scalar.unwrap_or_else(|| text.as_str().into())
    }
}

impl Values for LentValues<'_> {
    fn read(&self, position: usize, read: &Read) -> Option<Value> {
        Some(self.value(position, read, ""))
    }

    fn items(&self, position: usize, list: &Read, walk: &mut dyn FnMut(usize, &dyn Values)) {
        let mut receiver = Receiver {
            out: &mut String::new(),
            scalar: None,
            walk: Some(&mut |count, ask| walk(count, &LentValues { ask, ..*self })),
        };
        self.ask(position, list, "", &mut receiver);
    }

    fn join(&self, position: usize, list: &Read, separator: &str) -> Option<Value> {
        Some(self.value(position, list, separator))
    }

    fn contains(&self, position: usize, members: &Read, wanted: &str) -> Option<bool> {
        Some(self.value(position, members, wanted).is_true())
    }

    fn pass_boundary(&self) {
        self.context.pass_boundary();
    }

    fn note_piece(&self, node: &Node, text: &str) {
        if let Some(recording) = self.recording {
            recording.borrow_mut().add(node, text);
        }
    }

    fn note_file_end(&self) {
        if let Some(recording) = self.recording {
            recording.borrow_mut().end_file();
        }
    }

    fn write(&self, position: usize, node: &Node, read: &Read, out: &mut dyn fmt::Write) -> bool {
        let Some(recording) = self.recording else {
            self.write_text(position, read, out);
            return true;
        };
        // A nested prompt borrows the recording while it is written.
        let mut text = recording.borrow_mut().start_value();
        self.write_text(position, read, &mut text);
        _ = out.write_str(&text);
        recording.borrow_mut().end_value(node, text);
        true
    }
}

/// Takes a prompt's answer.
struct Receiver<'a> {
    out: &'a mut dyn fmt::Write,
    scalar: Option<Value>,
    walk: Option<Walk<'a>>,
}

impl<'a> Receiver<'a> {
    fn writing_to(out: &'a mut dyn fmt::Write) -> Self {
        Self {
            out,
            scalar: None,
            walk: None,
        }
    }
}

impl fmt::Write for Receiver<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.out.write_str(text)
    }
}

impl Answer for Receiver<'_> {
    fn flag(&mut self, flag: bool) {
        self.scalar = Some(Value::Bool(flag));
    }

    fn integer(&mut self, Integer { signed, excess }: Integer) {
        self.scalar = Some(match excess {
            0 => Value::Integer(signed),
            _ => Value::LargeInteger(signed.unsigned_abs() + excess),
        });
    }

    fn items(&mut self, count: usize, ask: Ask<'_>) {
        if let Some(walk) = &mut self.walk {
            walk(count, ask);
        }
    }
}
