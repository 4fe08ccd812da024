//! Lints on what a rule file amounts to.

use super::{ANY_RULE, Check, Class, Family, Lint, Markdown, Sample, rule};
use crate::diagnostic::{Diagnostic, Place};
use crate::parse::front_matter::Entry;

pub(super) static FAMILY: Family = Family {
    lints: &[&EMPTY_RULE, &CONDITIONAL_RULE],
    checks: &[Check::File(check)],
};

const OTHER_RULE: Sample = Sample::File("rules/__global__/sources.md", ANY_RULE);

static EMPTY_RULE: Lint = Lint {
    name: "empty-rule",
    class: Class::Warning,
    finds: "A rule file gives no text.",
    why: "front matter and a title do not reach the model",
    help: "write the rule below the title, or remove the file",
    wrong: &[rule("# Keep names out of logs\n"), OTHER_RULE],
    right: &[
        rule("# Privacy\n\n1. Keep names out of logs.\n"),
        OTHER_RULE,
    ],
};

static CONDITIONAL_RULE: Lint = Lint {
    name: "conditional-rule",
    class: Class::Warning,
    finds: "Front matter has another tool's condition, such as `globs`, `paths`, `applyTo`, `alwaysApply: false`, \
            `inclusion`, `trigger` or, without `templates`, `when`. It is fine if it says \"always\", as \
            `alwaysApply: true`, `trigger: always_on` and `applyTo: \"**\"` do.",
    why: "other tools apply such a rule only at times, but here it is always on",
    help: "state the condition in the rule or move it to a mode, and remove the key; or set `alwaysApply: true`",
    wrong: &[rule(
        "---\nglobs: **/*.ts\n---\n1. Give each function a return type.\n",
    )],
    right: &[rule(
        "1. In TypeScript, give each function a return type.\n",
    )],
};

fn check(file: &Markdown, found: &mut Vec<Diagnostic>) {
    let front_matter = file.front_matter;
    if file.rule.text().trim_ascii().is_empty() {
        found.push(EMPTY_RULE.at(
            Place::Path(file.rule.document.path.clone()),
            "this file gives no text",
        ));
    }
    let (mut condition, mut is_always) = (None, false);
    for entry in &front_matter.entries {
        match says(entry) {
            _ if entry.key.eq_ignore_ascii_case("when") && file.settings.templates => {}
            Says::Always => is_always = true,
            Says::Sometimes => condition = condition.or(Some(entry)),
            Says::Nothing => {}
        }
    }
    if let Some(Entry { key, start, .. }) = condition.filter(|_| !is_always) {
        let message = format!("`{key}` does not limit when this rule applies");
        let line = file.document.line_span(*start);
        let start = start + file.text[line].find(&**key).unwrap_or(0);
        found.push(file.report(&CONDITIONAL_RULE, start..start + key.len(), message));
    }
}

/// When another tool would apply a rule, going by one entry.
enum Says {
    /// Whatever the other entries say.
    Always,
    Sometimes,
    Nothing,
}

fn says(entry: &Entry) -> Says {
    let folded = |word: &str| word.to_ascii_lowercase().replace(['_', '-'], "");
    let value = || String::from_iter(entry.words().map(|(_, word)| folded(word)));
    let is_every_file = |(_, glob)| matches!(glob, "*" | "**" | "**/*" | "**/**" | "**/*.*");
    match &*folded(&entry.key) {
        "alwaysapply" => match entry.flag() {
            Some(true) => Says::Always,
            Some(false) => Says::Sometimes,
            None => Says::Nothing,
        },
        "globs" | "glob" | "paths" | "applyto" | "filematchpattern" | "regex" | "triggers" => {
            let has_exception = entry.words().any(|(_, glob)| glob.starts_with('!'));
            let is_whole = entry.words().any(is_every_file) && !has_exception;
            if is_whole || matches!(&*value(), "" | "null" | "~") {
                Says::Nothing
            } else {
                Says::Sometimes
            }
        }
        key @ ("inclusion" | "trigger" | "when" | "apply" | "type") => match &*value() {
            "always" | "alwayson" | "alwaysapply" => Says::Always,
            "" | "true" | "null" => Says::Nothing,
            "manual" | "agentrequested" => Says::Sometimes,
            _ if key == "type" => Says::Nothing,
            _ => Says::Sometimes,
        },
        _ => Says::Nothing,
    }
}
