//! What only an override can get wrong.

use warren_rules_compiler::lints::{Class, Lint};
use warren_rules_compiler::{Diagnostic, Place};

const fn lint(name: &'static str, class: Class, [finds, why, help]: [&'static str; 3]) -> Lint {
    Lint {
        name,
        class,
        finds,
        why,
        help,
        wrong: &[],
        right: &[],
    }
}

pub(crate) static LOCKED_FILE: Lint = lint(
    "locked-file",
    Class::Fatal,
    [
        "An override replaces or hides a locked file.",
        "the program lists the file under `locked`, so that the model always gets it as it is",
        "remove this file",
    ],
);

pub(crate) static BAD_OVERRIDE: Lint = lint(
    "bad-override",
    Class::Fatal,
    [
        "An override has no text, or its folder cannot be read in one state.",
        "going on without all of it could leave a rule out, so the prompt keeps its last good text",
        "finish writing it",
    ],
);

pub(crate) static UNKNOWN_INPUT: Lint = lint(
    "unknown-input",
    Class::Fatal,
    [
        "An override reads what the compiled prompt does not, or in another way.",
        "the program gives an override only what its compiled prompt reads",
        "read it as the compiled prompt does",
    ],
);

pub(crate) static UNUSED_OVERRIDE: Lint = lint(
    "unused-override",
    Class::Warning,
    [
        "A file replaces and joins nothing.",
        "the model is never told what stands here",
        "give it the path of a compiled file, or remove it",
    ],
);

pub(crate) static MISNAMED_OVERRIDE: Lint = lint(
    "misnamed-override",
    Class::Warning,
    [
        "A new file is named as a compiled one, but for its letter case or ending.",
        "the model gets both the old and the new version of the rule",
        "give it the path of the compiled file",
    ],
);

pub(crate) fn unreadable(path: String, reason: &str) -> Diagnostic {
    let problem = BAD_OVERRIDE.at(Place::Path(path), format!("this cannot be read: {reason}"));
    problem.with_help("make it a readable folder, or remove it")
}

/// For a new file whose path differs from `meant` only in letter case or ending.
pub(crate) fn namesake(path: String, meant: &str) -> Diagnostic {
    let message = format!("this does not replace `{meant}`, so both are sent");
    let problem = MISNAMED_OVERRIDE.at(Place::Path(path), message);
    problem.with_help(format!(
        "name it `{meant}`; if both are meant, give it a name of its own"
    ))
}

/// The help that names the nearest of `candidates`, if one is close.
pub(crate) fn guess<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    warren_rules_compiler::nearest(name, candidates).map(|it| format!("did you mean `{it}`?"))
}
