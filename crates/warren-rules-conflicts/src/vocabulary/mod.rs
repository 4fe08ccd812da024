//! Everything the reader knows about English, as lists.

pub(crate) mod amounts;
mod list;
pub(crate) mod nouns;
mod term;
pub(crate) mod verbs;
pub(crate) mod words;

pub(crate) use list::List;
pub(crate) use term::{Family, Term};
