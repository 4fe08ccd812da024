//! A template in a root that reads none.

use std::collections::HashMap;
use std::ops::Range;

use super::{Check, Class, Family, Lint, Markdown, WITH_SHELL, rule};
use crate::config::RootKind;
use crate::diagnostic::Diagnostic;
use crate::syntax::tags::statements;

pub(super) static FAMILY: Family = Family {
    lints: &[&TEMPLATES_OFF],
    checks: &[Check::File(check), Check::Item(check)],
};

const TEMPLATE: &str = "{% if shell %}\n1. Quote each path.\n{% endif %}\n";

static TEMPLATES_OFF: Lint = Lint {
    name: "templates-off",
    class: Class::Error,
    finds: "Without `templates = true`, a file that a struct derives from has a tag outside code, or one that \
            names a field. In any other file, a tag outside code is a warning if it has an end, as `if` and `macro` \
            do, or is an `import`, a `from` or a `cache_boundary`.",
    why: "the model gets the tags as text, and every branch",
    help: "put `templates = true` in `rules.toml`; if the tags are meant for the model, put them in backticks",
    wrong: &[rule(TEMPLATE)],
    right: &[WITH_SHELL, rule(TEMPLATE)],
};

fn check(file: &Markdown, found: &mut Vec<Diagnostic>) {
    if !file.settings.templates
        && let Some(tag) = first_sure_tag(file)
    {
        // A plain rule may well be about templates.
        let mut problem = report(file, tag);
        problem.is_tentative = true;
        found.push(problem);
    }
}

/// Checks a file that a struct with `fields` derives from.
pub(super) fn check_derived(file: &Markdown, fields: &[&str], found: &mut Vec<Diagnostic>) {
    if !file.settings.templates
        && let Some(tag) = first_sure_tag(file).or_else(|| first_meant_tag(file, fields))
    {
        found.push(report(file, tag));
    }
}

/// The first tag outside code that has its end, or that has none and can mean nothing else.
fn first_sure_tag(file: &Markdown) -> Option<Range<usize>> {
    let mut openers = HashMap::new();
    for (tag, keyword) in statements(file.text) {
        if !file.is_prose(tag.start) {
            continue;
        }
        if matches!(keyword, "import" | "from" | "cache_boundary") {
            return Some(tag);
        }
        let closed = keyword.strip_prefix("end");
        if let Some(opener) = closed.and_then(|opened| openers.remove(opened)) {
            return Some(opener);
        }
        openers.entry(keyword).or_insert(tag);
    }
    None
}

/// The first tag of any kind that stands outside code, or names one of `fields`.
fn first_meant_tag(file: &Markdown, fields: &[&str]) -> Option<Range<usize>> {
    let is_meant = |tag: &Range<usize>| {
        let is_in_path = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
        let paths = file.text[tag.clone()].split(|c: char| !is_in_path(c));
        let mut names = paths.filter_map(|path| path.split('.').next());
        file.is_prose(tag.start)
            || (file.rule.kept.holds(tag.start) && names.any(|name| fields.contains(&name)))
    };
    let braces = file.text.match_indices('{');
    let mut tags = braces.filter_map(|(start, _)| tag_at(file.text, start));
    tags.find(is_meant)
}

fn tag_at(text: &str, start: usize) -> Option<Range<usize>> {
    let closer = match text.get(start..start + 2)? {
        "{{" => "}}",
        "{%" => "%}",
        "{#" => "#}",
        _ => return None,
    };
    let rest = &text[start + 2..];
    let until_brace = &rest[..rest.find('{').unwrap_or(rest.len())];
    let inner = &rest[..until_brace.find(closer)?];
    // JSON has `{{"a": 1}}` too.
    let words = inner.trim_start_matches(['-', '+', '#', '>', '(', ' ', '\t', '\n']);
    let is_tag = words.starts_with(|first: char| first.is_alphabetic() || first == '_');
    is_tag.then_some(start..start + inner.len() + 4)
}

fn report(file: &Markdown, tag: Range<usize>) -> Diagnostic {
    let message = "this tag has no effect, as templates are off";
    let problem = file.report(&TEMPLATES_OFF, tag, message);
    if file.bundle.kind == RootKind::Folder {
        return problem;
    }
    let settings = "the file that `settings` names";
    problem.with_help(TEMPLATES_OFF.help.replace("`rules.toml`", settings))
}
