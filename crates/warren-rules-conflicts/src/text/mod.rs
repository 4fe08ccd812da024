//! Turns text into sentences of tokens, with each known phrase and each amount as one token.

mod fold;
mod lex;
mod sentence;
mod stem;
mod token;

pub(crate) use lex::lex;
pub(crate) use sentence::sentences;
pub(crate) use token::{
    Amount, Form, Id, Link, MENTIONING, TELLING, Token, TokenKind, USING, WORDING, hash, join,
};
