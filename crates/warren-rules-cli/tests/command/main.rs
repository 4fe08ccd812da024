//! Each command, end to end on the built binary.

mod advice;
mod check;
mod conflict;
mod dead_links;
mod diff;
#[cfg(unix)]
mod diff_links;
#[cfg(unix)]
mod docs;
mod explain;
mod init;
mod install;
#[cfg(unix)]
mod judge;
#[cfg(unix)]
mod keys;
mod lints;
mod overrides;
mod process;
mod project;
mod prompts;
#[cfg(unix)]
mod random_edits;
#[cfg(unix)]
mod random_templates;
mod recipes;
mod roots;
mod show;
mod stats;
mod templates;
mod together;
