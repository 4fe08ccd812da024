//! How a prompt lends its values to an override.
//!
//! The override asks for one use of one value, and the prompt answers with the code that a build
//! would run for that use.

use core::fmt;

use crate::context::Context;
use crate::derive::Integer;

/// What an override asks.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    /// Stands for the value's path and its use.
    pub key: u64,
    /// Which item is meant, if the question is put to a list.
    pub position: usize,
    /// What `join` puts between items, or what `in` looks for.
    pub argument: &'a str,
    /// That of the rendering which asks.
    pub context: &'a Context<'a>,
}

/// Takes a value. What is written to it is a text.
pub trait Answer: fmt::Write {
    /// The value is a bool.
    fn flag(&mut self, flag: bool);

    /// The value is an integer.
    fn integer(&mut self, integer: Integer);

    /// The value is a list of `count` items, which has been walked. `ask` reaches them.
    fn items(&mut self, count: usize, ask: &dyn Fn(Question<'_>, &mut dyn Answer));
}

/// A bool, an integer or a string.
pub trait Lend {
    /// Gives it as the answer.
    fn lend(&self, answer: &mut dyn Answer);
}
