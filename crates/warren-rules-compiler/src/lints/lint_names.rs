//! The names of lints in `[lints]` and in `warren-allow`.

use super::{Check, Family, all, named};
use crate::config::Name;
use crate::diagnostic::{Diagnostic, override_lints};
use crate::discover::{Layout, Plan, Reason};
use crate::fatal::config::BAD_CONFIG;
use crate::parse::Rule;
use crate::suggest::Suggester;

pub(super) static FAMILY: Family = Family {
    lints: &[],
    checks: &[Check::Plan(check_settings), Check::Rule(check_rule)],
};

/// The lints that only `warren-rules check` runs. They are defined there, and a build accepts their names.
pub const COMMAND_LINTS: [&str; 9] = [
    "conflict",
    "python-method",
    "ungrouped-rules",
    "unnumbered-list",
    "vague-rule",
    "duplicate-rule",
    "rule-in-every-mode",
    "changing-date",
    "dead-link",
];

fn check_settings(plan: &Plan, _: &Layout, found: &mut Vec<Diagnostic>) {
    let chosen = &plan.settings.levels.chosen;
    check(&mut chosen.iter().map(|(name, _)| name), found);
}

fn check_rule(rule: &Rule, found: &mut Vec<Diagnostic>) {
    if rule.left_out != Some(Reason::Disabled) {
        check(&mut rule.allowed.iter(), found);
    }
}

fn check(names: &mut dyn Iterator<Item = &Name>, found: &mut Vec<Diagnostic>) {
    let mut suggester = Suggester::default();
    for Name { text, place } in names {
        if COMMAND_LINTS.contains(&text.as_str()) {
            continue;
        }
        let of_overrides = override_lints::ALL
            .into_iter()
            .find(|lint| lint.name == text);
        let (message, help) = match named(text).or(of_overrides) {
            Some(lint) if lint.is_adjustable() => continue,
            Some(_) => (
                format!("`{text}` is always an error"),
                "remove it from here".to_owned(),
            ),
            None => {
                let mut known = Vec::from_iter(all().iter().map(|lint| lint.name));
                known.extend(COMMAND_LINTS);
                known.extend(override_lints::ALL.map(|lint| lint.name));
                let help = suggester.help(text, "lints", known.iter().copied());
                (format!("there is no lint `{text}`"), help)
            }
        };
        found.push(BAD_CONFIG.at(place.clone(), message).with_help(help));
    }
}
