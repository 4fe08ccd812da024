//! A line of front matter that seems meant to be a `when`, and is none.

use super::Sample::File;
use super::front_matter_signs::outer_pairs;
use super::{Check, Class, Family, Lint, Markdown, Sample, rule};
use crate::diagnostic::Diagnostic;

pub(super) static FAMILY: Family = Family {
    lints: &[&MISSPELT_WHEN],
    checks: &[Check::File(check)],
};

const SWITCH: Sample = File(
    "rules/rules.toml",
    "templates = true\n\n[constants]\nshell = true\n",
);

static MISSPELT_WHEN: Lint = Lint {
    name: "misspelt-when",
    class: Class::Error,
    finds: "Front matter misspells or indents the key `when`, or says the same in other words, as `if` and \
            `unless` do.",
    why: "only `when` gives a file a condition, so the model always gets this rule",
    help: "write `when:`, in small letters, at the start of the line",
    wrong: &[SWITCH, rule("---\nif: shell\n---\n1. Quote each path.\n")],
    right: &[SWITCH, rule("---\nwhen: shell\n---\n1. Quote each path.\n")],
};

const OTHER_WORDS: [&str; 10] = [
    "if",
    "unless",
    "condition",
    "onlyif",
    "onlywhen",
    "showif",
    "includeif",
    "enabledif",
    "enabledwhen",
    "whennot",
];

fn check(file: &Markdown, found: &mut Vec<Diagnostic>) {
    let entries = &file.front_matter.entries;
    // Most keys are told apart by their first letter, which is much cheaper than the rest.
    let may_be_meant = |key: &str| {
        key.len() <= 16
            && key
                .bytes()
                .next()
                .is_some_and(|it| !matches!(it, b'a' | b'd' | b'n' | b'p'))
    };
    for (start, line, (key, _)) in outer_pairs(file.rule).filter(|it| may_be_meant(it.2.0)) {
        let word = key.to_ascii_lowercase().replace(['_', '-', ' '], "");
        let is_meant = if word == "when" {
            // Without templates, this is `conditional-rule`.
            let entry = entries.binary_search_by_key(&start, |it| it.start);
            file.settings.templates && !entry.is_ok_and(|it| entries[it].key == "when")
        } else {
            let is_near = word.len() <= 5
                && word.contains(['w', 'h'])
                && word != "then"
                && strsim::osa_distance(&word, "when") == 1;
            is_near || OTHER_WORDS.contains(&&*word)
        };
        if is_meant {
            let message = "this is not read as a condition";
            let mut problem = file.report(&MISSPELT_WHEN, start..start + line.len(), message);
            if matches!(&*word, "unless" | "whennot") {
                problem = problem.with_help("write `when: not (…)`");
            }
            if !file.settings.templates {
                problem = problem.and_help("and put `templates = true` in the settings");
            }
            found.push(problem);
        }
    }
}
