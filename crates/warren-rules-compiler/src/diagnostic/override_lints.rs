//! The lints that only an override can set off. They stand here so that `[lints]` knows them.

use super::{Class, Lint};

/// Each of them.
pub const ALL: [&Lint; 5] = [
    &BAD_OVERRIDE,
    &DROPPED_VALUE,
    &LOCKED_FILE,
    &MISNAMED_OVERRIDE,
    &UNUSED_OVERRIDE,
];

/// An override replaces or hides a locked file.
pub static LOCKED_FILE: Lint = Lint {
    name: "locked-file",
    class: Class::Fatal,
    finds: "An override replaces or hides a locked file.",
    why: "`locked` in the program's `rules.toml` covers the file, as by default it does all of `__global__/`, so that the model always gets it as it is",
    help: "remove this file",
    wrong: &[],
    right: &[],
};

/// An override has no text, or its folder cannot be read in one state.
pub static BAD_OVERRIDE: Lint = Lint {
    name: "bad-override",
    class: Class::Fatal,
    finds: "An override has no text, or its folder cannot be read in one state.",
    why: "going on without all of it could leave a rule out, so the prompt keeps its last good text",
    help: "finish writing it",
    wrong: &[],
    right: &[],
};

/// An override no longer sends a value that the compiled prompt prints.
pub static DROPPED_VALUE: Lint = Lint {
    name: "dropped-value",
    class: Class::Warning,
    finds: "An override no longer sends a value that the compiled prompt prints.",
    why: "the program counts on the model being told, and this may be the very text that the prompt is about",
    help: "print it as the compiled file does, or keep that file's text with `{{ super() }}`",
    wrong: &[],
    right: &[],
};

/// A file replaces and joins nothing.
pub static UNUSED_OVERRIDE: Lint = Lint {
    name: "unused-override",
    class: Class::Warning,
    finds: "A file replaces and joins nothing.",
    why: "the model is never told what stands here",
    help: "give it the path of a compiled file, or remove it",
    wrong: &[],
    right: &[],
};

/// A new file is named as a compiled one, but for its letter case or ending.
pub static MISNAMED_OVERRIDE: Lint = Lint {
    name: "misnamed-override",
    class: Class::Warning,
    finds: "A new file is named as a compiled one, but for its letter case or ending.",
    why: "the model gets both the old and the new version of the rule",
    help: "give it the path of the compiled file",
    wrong: &[],
    right: &[],
};
