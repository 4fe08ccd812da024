//! An LLM agent's always-on rules as Markdown files, checked when you compile and embedded as a
//! finished `<rules>` block for each mode.
//!
//! ```text
//! .warren/rules/
//!   __global__/care.md         in every mode's block
//!   equity-analyst/scope.md    any other folder is a mode
//!   news/sources.md
//! ```
//!
//! One line of `build.rs`, `warren_rules_build::track(".warren/rules");`, has Cargo watch the
//! folder, and [`rules!`] compiles it:
//!
//! ```
//! # macro_rules! rules { ($path:tt) => { warren_rules::rules!($path, untracked) } }
//! # use warren_rules::Rules;
//! static RULES: Rules = rules!(".warren/rules");
//!
//! assert_eq!(
//!     RULES.get("news"),
//!     Some("<rules>\n1. Say when you are unsure.\n\n1. Name the outlet.\n</rules>"),
//! );
//! assert_eq!(RULES.get("nwes"), None);
//! ```
//!
//! A malformed rule fails the compile, with its file and line. At run time nothing is read,
//! parsed or allocated, and the crate is `no_std`.
//!
//! - Rules that depend on settings, or hold values, declare typed inputs, and become a
//!   [module](rules!#rules-with-inputs). Its `render()` is all that allocates.
//! - A folder of prompts, each with its own inputs, is filled from your own structs by
//!   [`#[derive(Render)]`](derive@Render). Such prompts share macros, hold one another, and are cut
//!   for the provider's cache by [`render_parts`](Render::render_parts).
//! - [`directives!`] gives the same [`Rules`] from an application's TOML or YAML config. YAML
//!   needs the cargo feature `yaml`.
//! - [`prompt!`] and [`Prompt`] join blocks and other parts into a system prompt.
//!
//! The examples in these pages use the folder above.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

mod block;
mod context;
mod derive;
mod files;
mod index;
mod join;
mod lend;
mod macros;
mod modes;
mod module;
#[cfg(feature = "alloc")]
mod part;
mod prompt;
mod render;
mod rules;
mod size_hint;
mod source;
mod wordings;

pub use block::Block;
pub use files::{File, Files};
pub use modes::{ModeEnum, UnknownMode};
#[cfg(feature = "alloc")]
pub use part::Part;
pub use prompt::Prompt;
pub use render::Render;
pub use rules::Rules;
pub use source::Source;
#[doc = include_str!("derive/Render.md")]
pub use warren_rules_macros::Render;

/// For our macros and our other crates. Not a stable API.
#[doc(hidden)]
pub mod __private {
    #[cfg(feature = "alloc")]
    pub use alloc::{string::String, vec::Vec};

    pub use warren_rules_macros::{directives, rules};
    pub use warren_rules_runtime::*;

    pub use crate::context::{Context, Host};
    pub use crate::derive::*;
    pub use crate::files::{Folder, file, files, folder};
    pub use crate::index::Index;
    pub use crate::join::{join, joined_length};
    pub use crate::lend::{Answer, Lend, Question};
    pub use crate::modes::{Sealed, choice_index, mode_block, mode_index};
    pub use crate::module::{Each, characters, contains, same};
    #[cfg(feature = "alloc")]
    pub use crate::part::parts;
    pub use crate::render::{Facts, NotImported};
    pub use crate::rules::{DirectiveList, Table, directive_list};
    pub use crate::size_hint::SizeHint;
    pub use crate::source::Sources;
    pub use crate::wordings::{AsCompiled, fingerprint_with_nested};
}
