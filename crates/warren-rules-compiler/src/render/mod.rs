//! The last stage: a selection's tree and its text, and where each part of that came from.

mod block;
mod boundaries;
mod canonical;
mod draft;
mod evaluate;
mod interpret;
mod lookup;
mod specialize;
mod table;
mod values;

pub use block::{BlockText, PreparedBlock, Rendering, Source};
pub use draft::{Decision, Draft};
pub(crate) use evaluate::{Evaluated, Facts, Unknown, holds};
pub(crate) use interpret::Decider;
pub use interpret::placeholder;
pub use specialize::BlockTree;
pub use table::{Gap, Table};
pub use values::Values;
