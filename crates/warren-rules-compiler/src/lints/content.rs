//! Lints on what a rule file amounts to.

use super::{ANY_RULE, Check, Class, Family, Lint, Markdown, Sample, rule};
use crate::diagnostic::{Diagnostic, Place};
use crate::parse::front_matter::KeyValue;

pub(super) static FAMILY: Family = Family {
    lints: &[&EMPTY_RULE, &CONDITIONAL_RULE],
    checks: &[Check::File(check)],
};

const OTHER_RULE: Sample = Sample::File("rules/__global__/sources.md", ANY_RULE);

static EMPTY_RULE: Lint = Lint {
    name: "empty-rule",
    class: Class::Error,
    finds: "A rule file gives no text. It is only a warning if the file has no title that is dropped.",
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
    class: Class::Error,
    finds: "Front matter has another tool's condition, such as `globs`, `paths`, `applyTo`, `alwaysApply: false`, \
            `inclusion`, `trigger` or, without `templates`, `when`. It is fine if it says \"always\", as \
            `alwaysApply: true`, `trigger: always_on` and `applyTo: \"**\"` do. Only `when` is an error, and the \
            other keys are warnings.",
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
        let has_title = file.title.is_some();
        let message = if has_title {
            "this file's only text is its title, which is dropped"
        } else {
            "this file gives no text"
        };
        let problem = EMPTY_RULE.at(Place::Path(file.document.path.clone()), message);
        // Settings with a mistake may have been meant to keep titles.
        found.push(problem.error_only_if(has_title && file.settings.is_valid));
    }
    let mut condition = None;
    let mut is_always = false;
    for entry in &front_matter.entries {
        let is_ours = entry.key.eq_ignore_ascii_case("when");
        match says(entry) {
            // Settings with a mistake may have been meant to turn templates on.
            _ if is_ours && (file.settings.templates || !file.settings.is_valid) => {}
            Says::Sometimes if is_ours => {
                let help = "put `templates = true` in the settings and declare what the condition reads, or state it in the rule and remove the key";
                found.push(idle_condition(file, entry).with_help(help));
            }
            Says::Always => is_always = true,
            Says::Sometimes => condition = condition.or(Some(entry)),
            Says::Nothing => {}
        }
    }
    if let Some(entry) = condition.filter(|_| !is_always) {
        found.push(idle_condition(file, entry).error_only_if(false));
    }
}

fn idle_condition(file: &Markdown, KeyValue { key, start, .. }: &KeyValue) -> Diagnostic {
    let message = format!("`{key}` does not limit when this rule applies");
    let line = file.document.line_span(*start);
    let start = start + file.text[line].find(&**key).unwrap_or(0);
    file.report(&CONDITIONAL_RULE, start..start + key.len(), message)
}

/// When another tool would apply a rule, going by one entry.
enum Says {
    /// Whatever the other entries say.
    Always,
    Sometimes,
    Nothing,
}

fn says(entry: &KeyValue) -> Says {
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
