//! The lints that only `warren-rules check` runs, as they would slow every build. The compiler
//! knows them so that settings may name them.

use super::Sample::File;
use super::{Class, Lint, rule};

/// Two statements of one block probably contradict each other.
pub static CONFLICT: Lint = Lint {
    name: "conflict",
    class: Class::Review,
    finds: "Two statements of one block probably contradict each other. English only.",
    why: "the model gets both, and will follow one of them without saying which",
    help: "remove or reword one, or say when each applies",
    wrong: &[
        rule("1. Keep answers under 200 words.\n"),
        File(
            "rules/tutor/depth.md",
            "1. Always explain in full detail.\n",
        ),
    ],
    right: &[
        rule("1. Keep answers under 200 words.\n"),
        File("rules/tutor/depth.md", "1. Give one worked example.\n"),
    ],
};
