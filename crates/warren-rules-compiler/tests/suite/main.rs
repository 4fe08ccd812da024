//! The compiler, from folders on disk to blocks and messages.
//!
//! `SNAPSHOTS=overwrite` rewrites the expected results. Read the diff.

mod boundaries;
mod budgets;
mod cases;
mod keys;
mod levels;
mod limits;
mod lint_examples;
mod macros;
mod manual;
mod many_inputs;
mod proofs;
mod properties;
mod saved_forms;
mod scratch;
#[cfg(unix)]
mod special_files;
mod structure;
mod templates;
