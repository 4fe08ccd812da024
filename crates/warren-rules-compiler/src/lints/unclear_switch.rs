//! A line of front matter that seems meant to switch the rule off, and does not.

use super::front_matter_signs::outer_pairs;
use super::{ANY_RULE, Check, Class, Family, Lint, Markdown, Sample, rule};
use crate::diagnostic::Diagnostic;
use crate::parse::front_matter::flag;

pub(super) static FAMILY: Family = Family {
    lints: &[&UNCLEAR_SWITCH],
    checks: &[Check::File(check)],
};

static UNCLEAR_SWITCH: Lint = Lint {
    name: "unclear-switch",
    class: Class::Error,
    finds: "Front matter gives `enabled` a value that is neither true nor false, misspells or indents that \
            key, or says the same in other words, as `disabled: true` and `draft: true` do.",
    why: "only `enabled: false` leaves a file out, so the model still gets this rule",
    help: "write `enabled: false` once, at the start of its line; to keep the rule, remove the line",
    wrong: &[rule("---\ndisabled: true\n---\n1. Offer a discount.\n")],
    right: &[
        rule("---\nenabled: false\n---\n1. Offer a discount.\n"),
        Sample::File("rules/__global__/sources.md", ANY_RULE),
    ],
};

const ON: [&str; 6] = [
    "enabled",
    "isenabled",
    "active",
    "isactive",
    "activated",
    "published",
];
const OFF: [&str; 13] = [
    "disabled",
    "isdisabled",
    "inactive",
    "deactivated",
    "off",
    "draft",
    "archived",
    "deprecated",
    "obsolete",
    "retired",
    "ignored",
    "excluded",
    "skip",
];

fn check(file: &Markdown, found: &mut Vec<Diagnostic>) {
    let switch = file.front_matter.entry("enabled");
    let plainly_on = switch
        .filter(|it| it.flag() == Some(true))
        .map(|it| it.start);
    for (start, line, (key, value)) in outer_pairs(file.rule) {
        if plainly_on != Some(start) && seems_off(key, value) {
            let message = "this does not switch the rule off";
            found.push(file.report(&UNCLEAR_SWITCH, start..start + line.len(), message));
        }
    }
}

fn seems_off(key: &str, value: &str) -> bool {
    if key.len() > 16 {
        return false;
    }
    let key = key.to_ascii_lowercase().replace(['_', '-', ' '], "");
    let value = value.split('#').next().unwrap_or_default();
    let word = value.trim_matches(|c: char| !c.is_alphanumeric());
    let said = match word {
        "1" | "y" | "Y" => Some(true),
        "0" | "n" | "N" => Some(false),
        _ => flag(word),
    };
    let is_among = |names: &[&str]| names.iter().any(|name| is_near(&key, name));
    if key == "enabled" {
        said != Some(true)
    } else if key == "status" || key == "state" {
        OFF.iter().any(|it| it.eq_ignore_ascii_case(word))
    } else {
        said.is_some_and(|said| is_among(if said { &OFF } else { &ON }))
    }
}

fn is_near(key: &str, name: &str) -> bool {
    let slips = match name {
        "enabled" | "disabled" => 2,
        "ignored" | "excluded" => 1,
        _ => 0,
    };
    // With another first letter, two slips make other words, such as `tabled`.
    let slips = if key.get(..1) == name.get(..1) {
        slips
    } else {
        slips / 2
    };
    key == name || (slips > 0 && strsim::osa_distance(key, name) <= slips)
}
