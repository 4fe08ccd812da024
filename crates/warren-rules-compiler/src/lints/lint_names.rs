//! The names of lints in `[lints]` and in `warren-allow`.

use super::{Check, Family, all, named};
use crate::config::Name;
use crate::diagnostic::Diagnostic;
use crate::fatal::config::BAD_CONFIG;
use crate::suggest::Suggester;

pub(super) static FAMILY: Family = Family {
    lints: &[],
    checks: &[
        Check::Plan(|plan, _, found| {
            check(
                &mut plan.settings.levels.chosen.iter().map(|it| &it.0),
                found,
            )
        }),
        Check::Rule(|rule, found| check(&mut rule.allowed.iter(), found)),
    ],
};

fn check(names: &mut dyn Iterator<Item = &Name>, found: &mut Vec<Diagnostic>) {
    let mut suggester = Suggester::default();
    for Name { text, place } in names {
        let (message, help) = match named(text) {
            Some(lint) if lint.is_adjustable() => continue,
            Some(_) => (
                format!("`{text}` is always an error"),
                "remove it from here".to_owned(),
            ),
            None => {
                let help = suggester.help(text, "lints", all().into_iter().map(|lint| lint.name));
                (format!("there is no lint `{text}`"), help)
            }
        };
        found.push(BAD_CONFIG.at(place.clone(), message).with_help(help));
    }
}
