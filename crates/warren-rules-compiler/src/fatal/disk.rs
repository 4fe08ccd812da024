//! A root that cannot be reached, and files that cannot be read.

use std::io;
use std::str::Utf8Error;
use std::sync::Arc;

use warren_rules_text::{Document, with_lf};

use crate::diagnostic::Sample::{self, File, Large, Link};
use crate::diagnostic::{ANY_RULE, Class, Diagnostic, Lint, Place, rule};

pub(crate) static MISSING_ROOT: Lint = Lint {
    name: "missing-root",
    class: Class::Fatal,
    finds: "The rules folder or the config does not exist.",
    why: "a path in a macro is relative to the folder of the crate's `Cargo.toml`",
    help: "create it, or correct the path",
    wrong: &[File("ruels/__global__/example.md", ANY_RULE)],
    right: &[rule(ANY_RULE)],
};

pub(crate) static UNREADABLE: Lint = Lint {
    name: "unreadable",
    class: Class::Fatal,
    finds: "An entry cannot be read as a rule: an I/O failure, a dangling link, a link loop, a pipe or \
            device, a name that is not UTF-8, or a link to a file that is not Markdown.",
    why: "going on without it could leave a rule out",
    help: "make it a readable file or folder, or remove it",
    wrong: &[
        File("legal/terms.md", ANY_RULE),
        Link("rules/__global__/terms.md", "legal/terms.md"),
    ],
    right: &[
        File("legal/terms.md", ANY_RULE),
        Link("rules/__global__/terms.md", "../../legal/terms.md"),
    ],
};

pub(crate) fn unreadable(path: &str, message: &'static str, help: &'static str) -> Diagnostic {
    UNREADABLE
        .at(Place::Path(path.to_owned()), message)
        .with_help(help)
}

pub(crate) fn io_failure(path: String, error: &io::Error) -> Diagnostic {
    UNREADABLE.at(Place::Path(path), format!("this cannot be read: {error}"))
}

pub(crate) fn broken_link(path: String, error: &io::Error) -> Diagnostic {
    let help = "correct the link, whose target is relative to its own folder, or remove it";
    UNREADABLE
        .at(
            Place::Path(path),
            format!("this link leads nowhere: {error}"),
        )
        .with_help(help)
}

pub(crate) fn not_a_file(path: &str) -> Diagnostic {
    unreadable(
        path,
        "this is not an ordinary file",
        "replace it with a file of text, or remove it",
    )
}

pub(super) static UNTRACKED_ROOT: Lint = Lint {
    name: "untracked-root",
    class: Class::Fatal,
    finds: "No build script tracks the rules folder.",
    why: "a macro cannot watch a folder, so a changed rule would not reach the program",
    help: "call `warren_rules_build::track` in `build.rs`, or add `untracked` to the macro if \
           something other than Cargo watches the folder",
    wrong: &[File("build.rs", "fn main() {}\n"), rule(ANY_RULE)],
    right: &[
        File(
            "build.rs",
            "fn main() {\n    warren_rules_build::track(\"rules\");\n}\n",
        ),
        rule(ANY_RULE),
    ],
};

/// The error for a root that no build script tracks, with the lines to add.
pub fn untracked_root(root: &str) -> Diagnostic {
    let place = Place::Path(root.to_owned());
    let problem = UNTRACKED_ROOT.at(place, "no build script tracks this folder");
    let problem = problem.with_help(
        "add `warren-rules-build` to `[build-dependencies]` in `Cargo.toml`, from the same source as \
         `warren-rules`, and put this in `build.rs` beside it:",
    );
    let rest = format!(
        "\n    fn main() {{\n        warren_rules_build::track({root:?});\n    }}\n\n\
         if something other than Cargo watches the folder, add `, untracked` to the macro instead"
    );
    rest.lines().fold(problem, Diagnostic::and_help)
}

pub(crate) static OVER_LIMIT: Lint = Lint {
    name: "over-limit",
    class: Class::Fatal,
    finds: "A file is over 4 MiB, or a root has over 100,000 entries, over 32 levels of folders, or over \
            256 MiB of file sizes summed over all blocks.",
    why: "this is far more than a model reads, and would slow every build",
    help: "remove what is not a rule",
    wrong: &[Large("rules/__global__/example.md", 5)],
    right: &[rule(ANY_RULE)],
};

pub(super) static NOT_UTF8: Lint = Lint {
    name: "not-utf8",
    class: Class::Fatal,
    finds: "A file is not UTF-8.",
    why: "a guess at its encoding could change its words",
    help: "save the file as UTF-8",
    wrong: &[Sample::Latin1(
        "rules/__global__/example.md",
        "1. Call the shop a café.\n",
    )],
    right: &[rule("1. Call the shop a café.\n")],
};

/// The line is shown only if the file is `quotable`.
pub(crate) fn not_utf8(path: &str, bytes: &[u8], error: Utf8Error, quotable: bool) -> Diagnostic {
    let valid = &bytes[..error.valid_up_to()];
    let start = with_lf(&String::from_utf8_lossy(valid)).len();
    let document = Document::new(path, with_lf(&String::from_utf8_lossy(bytes)).into_owned());
    let (line, column) = document.position(start);
    let is_utf16 = matches!(bytes, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
    let place = if quotable && !is_utf16 {
        Place::Span {
            document: Arc::new(document),
            span: start..start + char::REPLACEMENT_CHARACTER.len_utf8(),
        }
    } else {
        Place::Position {
            path: path.to_owned(),
            line,
            column,
        }
    };
    NOT_UTF8.at(
        place,
        if is_utf16 {
            "this file is UTF-16, not UTF-8"
        } else {
            "this file is not UTF-8"
        },
    )
}
