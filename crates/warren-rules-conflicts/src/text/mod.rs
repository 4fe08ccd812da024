//! Turns text into sentences of tokens, with amounts and known terms folded into one token each.

mod amount;
mod number;
mod sentence;
mod stem;
mod token;
mod tokenize;

pub(crate) use amount::{Amount, Bound};
pub(crate) use sentence::sentences;
pub(crate) use stem::stem;
pub(crate) use token::{Kind, Token};
