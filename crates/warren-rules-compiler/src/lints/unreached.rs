//! Lints on what a root's templates declare or say in vain.

use std::collections::HashSet;

use super::Sample::File;
use super::calls::with_call;
use super::{Check, Class, Family, Lint, Sample, rule};
use crate::config::schema::Schema;
use crate::diagnostic::Diagnostic;
use crate::outcome::Explorer;
use crate::select::Bundle;
use crate::template::Opener;

pub(super) static FAMILY: Family = Family {
    lints: &[&DEAD_RULE, &UNUSED_INPUT],
    checks: &[Check::Bundle(check)],
};

const EDIT: Sample = File(
    "rules/rules.toml",
    "templates = true\n\n[inputs]\nedit = [\"whole\", \"patch\"]\n",
);

static DEAD_RULE: Lint = Lint {
    name: "dead-rule",
    class: Class::Warning,
    finds: "No inputs reach a branch or meet a `when`. A constant that turns one off is a switch, and no cause.",
    why: "the model is never told what stands here",
    help: "correct this condition or those around it, or remove the text; to switch it off, use a constant",
    wrong: &[
        EDIT,
        rule(
            "{% if edit == \"whole\" and edit == \"patch\" %}\n1. Read a file before you edit it.\n{% endif %}\n",
        ),
    ],
    right: &[
        EDIT,
        rule("{% if edit == \"whole\" %}\n1. Read a file before you edit it.\n{% endif %}\n"),
    ],
};

static UNUSED_INPUT: Lint = Lint {
    name: "unused-input",
    class: Class::Warning,
    finds: "No rule reads an input.",
    why: "the program must pass it, and may count on the model being told",
    help: "use it in a rule, or remove it",
    wrong: &[EDIT, rule("1. Edit files by patch.\n")],
    right: &[EDIT, rule("1. Edit files by {{ edit }}.\n")],
};

fn check(bundle: &Bundle, found: &mut Vec<Diagnostic>) {
    let templates = &bundle.templates;
    let is_read = HashSet::<usize>::from_iter(
        (0..templates.inputs.count()).filter_map(|it| templates.inputs[it].slot),
    );
    for &input in templates.schema.fields(Schema::INPUTS) {
        if !templates.has_errors && !is_read.contains(&input) && templates.mode != Some(input) {
            let slot = &templates.schema.slots[input];
            let message = format!("no rule reads the input `{}`", slot.name);
            found.push(UNUSED_INPUT.at(slot.place.clone(), message));
        }
    }
    // In a folder of prompts, a mistake in one says nothing of the others.
    if templates.has_errors && !bundle.separate_prompts {
        return;
    }
    for (arm, call) in Explorer::new(bundle).dead_arms() {
        let message = match arm.opener {
            Opener::When => "this never holds in a block that has this file",
            Opener::For => "this list is always empty here",
            Opener::Else => "an earlier branch is always taken",
            Opener::If | Opener::Inline | Opener::Implied => "no inputs reach this branch",
        };
        if !bundle.rules[arm.rule].allows(&DEAD_RULE) {
            let problem = DEAD_RULE.at(arm.place.clone(), message);
            found.push(with_call(problem, bundle, call));
        }
    }
}
