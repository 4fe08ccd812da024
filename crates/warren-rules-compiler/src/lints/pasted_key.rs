//! A key in anything that is compiled into the program.

use warren_rules_text::secrets::{self, Secret};

use super::{Check, Class, Family, Lint, Markdown, Sample, rule};
use crate::config::schema::Shape;
use crate::diagnostic::{Diagnostic, Place};
use crate::discover::{Layout, Plan, Reason};
use crate::parse::Rule;
use crate::value::Value;

pub(super) static FAMILY: Family = Family {
    lints: &[&PASTED_KEY],
    checks: &[
        Check::Rule(check_rule),
        Check::Characters(check_constant),
        Check::Plan(check_settings),
        Check::Plan(check_names),
    ],
};

static PASTED_KEY: Lint = Lint {
    name: "pasted-key",
    class: Class::Error,
    finds: "A rule file or `rules.toml` holds a private key, a key with a well-known provider's prefix, or a \
            random string after a name such as `api_key` or `Bearer`. Front matter, comments and files that \
            are switched off count too. Placeholders are fine. No message quotes a line that holds a key.",
    why: "whole files are compiled into the program, and the model may repeat to anyone what it is sent",
    help: "revoke the key and remove it; if it is only an example, write `YOUR_KEY` in its place",
    wrong: &[Sample::WithKey(
        "rules/__global__/example.md",
        "1. Call the search API with the key <KEY>.\n",
    )],
    right: &[rule(
        "1. Search with the `search` tool, which holds the key.\n",
    )],
};

/// A module's `FILES` holds each file whole, even one that reaches no block.
fn check_rule(rule: &Rule, found: &mut Vec<Diagnostic>) {
    if rule.left_out == Some(Reason::NotAssigned) {
        return;
    }
    for secret in rule.document.secrets() {
        found.push(PASTED_KEY.at(rule.place(secret.span.clone()), message(secret)));
    }
}

fn check_constant(file: &Markdown, found: &mut Vec<Diagnostic>) {
    if file.index.is_none() {
        check_rule(file.rule, found);
    }
}

/// `FILES` holds `rules.toml` too, with its comments.
fn check_settings(plan: &Plan, _: &Layout, found: &mut Vec<Diagnostic>) {
    let Some(document) = plan
        .configs
        .first()
        .filter(|_| plan.saved_settings().is_some())
    else {
        return;
    };
    for secret in document.secrets() {
        let key = &document.text[secret.span.clone()];
        let is_told_as_constant = plan
            .settings
            .schema
            .slots
            .iter()
            .any(|slot| match &slot.shape {
                Shape::Constant(Value::Text(text)) => {
                    text.contains(key) && !secrets::find(text).is_empty()
                }
                _ => false,
            });
        if !is_told_as_constant {
            let path = document.path.clone();
            let (line, column) = document.position(secret.span.start);
            found.push(PASTED_KEY.at(Place::Position { path, line, column }, message(secret)));
        }
    }
}

/// The finding stands at the root, as the file's own path would quote the key.
fn check_names(_: &Plan, layout: &Layout, found: &mut Vec<Diagnostic>) {
    if layout
        .files
        .iter()
        .any(|file| !secrets::find(&file.path).is_empty())
    {
        let message = "the name of a file in this folder seems to hold an API key";
        found.push(PASTED_KEY.at(Place::Path(layout.root.clone()), message));
    }
}

fn message(secret: &Secret) -> &'static str {
    if secret.is_private_key {
        "a private key starts on this line"
    } else {
        "this line seems to hold an API key"
    }
}
