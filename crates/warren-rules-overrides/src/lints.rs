//! What only an override can get wrong.

use warren_rules_compiler::lints::{Class, Lint};
pub(crate) use warren_rules_compiler::override_lints::{
    BAD_OVERRIDE, DROPPED_VALUE, LOCKED_FILE, MISNAMED_OVERRIDE, UNUSED_OVERRIDE,
};
use warren_rules_compiler::{Bundle, Diagnostic, Levels, Place};

/// For so many mistakes the nearest name is sought, as each search reads every name.
pub(crate) const MOST_GUESSES: usize = 100;

pub(crate) static UNKNOWN_INPUT: Lint = Lint {
    name: "unknown-input",
    class: Class::Fatal,
    finds: "An override uses a value that the compiled prompt does not, or in another way.",
    why: "the program gives an override only what its compiled prompt reads",
    help: "read it as the compiled prompt does",
    wrong: &[],
    right: &[],
};

/// Gives `problems` the levels that `[lints]` sets. A root's `strict` does not raise them, as a
/// spare file in a user's folder is no reason to refuse anything.
pub(crate) fn apply_chosen_levels(levels: &Levels, problems: &mut Vec<Diagnostic>) {
    problems.retain(|problem| levels.of(problem.lint).is_some());
    for problem in problems {
        if levels.is_chosen(problem.lint) {
            problem.level = levels.of(problem.lint).unwrap_or(problem.level);
        }
    }
}

/// Drops each of `problems` that the `warren-allow` of its file names.
pub(crate) fn drop_allowed(bundle: &Bundle, problems: &mut Vec<Diagnostic>) {
    for lint in [&MISNAMED_OVERRIDE, &UNUSED_OVERRIDE] {
        for rule in bundle.rules.iter().filter(|rule| rule.allows(lint)) {
            problems.retain(|problem| {
                problem.lint != lint || problem.place.path() != rule.document.path
            });
        }
    }
}

pub(crate) fn is_unreadable(problem: &Diagnostic) -> bool {
    problem.lint.name == "unreadable"
}

pub(crate) fn unreadable_folder(place: Place, message: String) -> Diagnostic {
    let problem = BAD_OVERRIDE.at(place, message);
    problem.with_help("make it a readable folder, or remove it")
}

/// For a new file whose path differs from `meant` only in letter case or ending.
pub(crate) fn namesake(place: Place, meant: &str) -> Diagnostic {
    let message = format!("this does not replace `{meant}`, so both are sent");
    let help = format!("name it `{meant}`; if both are meant, give it a name of its own");
    MISNAMED_OVERRIDE.at(place, message).with_help(help)
}
