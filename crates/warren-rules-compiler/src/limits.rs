//! The sizes past which a root is refused, before its data is read.

use crate::diagnostic::{Diagnostic, Place};
use crate::fatal::Fatal;
use crate::fatal::disk::OVER_LIMIT;

const MIB: u64 = 1024 * 1024;
pub(crate) const FILE_BYTES: u64 = 4 * MIB;
const TOTAL_BYTES: u64 = 256 * MIB;
const ENTRIES: usize = 100_000;
pub(crate) const LEVELS: usize = 32;
/// In one block, which is Anthropic's limit on the marks in a request.
pub(crate) const BOUNDARIES: usize = warren_rules_runtime::MOST_BOUNDARIES;
/// Of records within records. At 128, rustc gives up on their types.
pub(crate) const RECORD_LEVELS: usize = 120;
/// With those of its includes. Each becomes code that rustc must compile.
pub(crate) const FILE_TAGS: usize = 50_000;
const TOTAL_TAGS: usize = 200_000;
/// Inputs, their fields and the values of their choices; and, apart from those, constants.
pub(crate) const DECLARATIONS: usize = 100_000;

/// How much of what a whole root may have these are. At 1, they are at a limit.
#[cfg(feature = "overlay")]
pub(crate) fn share_of_totals(bytes: usize, tags: usize) -> f64 {
    (bytes as f64 / TOTAL_BYTES as f64).max(tags as f64 / TOTAL_TAGS as f64)
}

pub(crate) fn check_file(bytes: u64, path: &str) -> Result<(), Fatal> {
    check(
        bytes > FILE_BYTES,
        path,
        "this file is larger than 4 MiB",
        "remove it, or keep only what the model must be told",
    )
}

pub(crate) fn check_total(bytes: u64, root: &str) -> Result<(), Fatal> {
    let help = "shorten the global rules first, since every block repeats them";
    check(
        bytes > TOTAL_BYTES,
        root,
        "the blocks add up to more than 256 MiB",
        help,
    )
}

pub(crate) fn check_entries(entries: usize, root: &str) -> Result<(), Fatal> {
    let help = "check that this is the right path, and that no link in it leads to a large folder";
    check(
        entries > ENTRIES,
        root,
        "there are more than 100,000 entries here",
        help,
    )
}

pub(crate) fn check_level(level: usize, path: &str) -> Result<(), Fatal> {
    check(
        level > LEVELS,
        path,
        "this folder is more than 32 levels below the root",
        "move its files further up",
    )
}

/// `bytes` and `tags` are what a template has with the includes, calls and constants met so far.
pub(crate) fn check_template(bytes: usize, tags: usize, path: &str) -> Result<(), Fatal> {
    let message = "with its includes, macros and constants, this file is larger than 4 MiB";
    let help = "keep only what the model must be told, and repeat no include or call over and over";
    check(bytes as u64 > FILE_BYTES, path, message, help)?;
    let message =
        "with its includes and macros, this file has more than 50,000 tags and comparisons";
    check(
        tags > FILE_TAGS,
        path,
        message,
        "let a loop over a list input do the repeating",
    )
}

pub(crate) fn check_tags(tags: usize, root: &str) -> Result<(), Fatal> {
    let message = "the rules have more than 200,000 tags and comparisons";
    check(
        tags > TOTAL_TAGS,
        root,
        message,
        "split them among several roots",
    )
}

pub(crate) fn too_deep(tag: Place) -> Fatal {
    let problem = OVER_LIMIT.at(tag, "this tag is more than 32 levels deep");
    Box::new(problem.with_help(
        "each `if`, `for`, `include` and call of a macro is a level: join conditions with `and`, or use `elif`",
    ))
}

pub(crate) fn too_many_declarations(settings: &str) -> Diagnostic {
    let message = "more than 100,000 names and values are declared here";
    let problem = OVER_LIMIT.at(Place::Path(settings.to_owned()), message);
    problem.with_help("pass what repeats as a list")
}

pub(crate) fn too_many_arms(path: &str) -> Diagnostic {
    let message = "this file has too many branches that exclude each other for all to be checked";
    let problem = OVER_LIMIT.at(Place::Path(path.to_owned()), message);
    problem.with_help("split it into several files")
}

fn check(
    is_over: bool,
    path: &str,
    message: &'static str,
    help: &'static str,
) -> Result<(), Fatal> {
    if is_over {
        Err(Box::new(
            OVER_LIMIT
                .at(Place::Path(path.to_owned()), message)
                .with_help(help),
        ))
    } else {
        Ok(())
    }
}
