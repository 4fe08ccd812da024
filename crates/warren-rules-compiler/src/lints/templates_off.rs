//! A template in a root that reads none.

use std::collections::HashMap;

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
    class: Class::Warning,
    finds: "Without `templates = true`, a tag such as `{% if … %}` and its end stand outside code.",
    why: "the model gets the tags as text, and every branch",
    help: "put `templates = true` in `rules.toml`; if the tags are meant for the model, put them in backticks",
    wrong: &[rule(TEMPLATE)],
    right: &[WITH_SHELL, rule(TEMPLATE)],
};

fn check(file: &Markdown, found: &mut Vec<Diagnostic>) {
    if file.settings.templates {
        return;
    }
    let mut openers = HashMap::new();
    for (tag, keyword) in statements(file.text).filter(|it| file.is_prose(it.0.start)) {
        let Some(opener) = keyword
            .strip_prefix("end")
            .and_then(|it| openers.remove(it))
        else {
            openers.entry(keyword).or_insert(tag);
            continue;
        };
        let problem = file.report(
            &TEMPLATES_OFF,
            opener,
            "this tag has no effect, as templates are off",
        );
        return found.push(match file.bundle.kind {
            RootKind::Folder => problem,
            _ => problem.with_help(
                TEMPLATES_OFF
                    .help
                    .replace("`rules.toml`", "the file that `settings` names"),
            ),
        });
    }
}
