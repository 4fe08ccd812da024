//! A key in a rule.

use super::{Check, Class, Family, Lint, Markdown, Sample, rule};
use crate::diagnostic::Diagnostic;

pub(super) static FAMILY: Family = Family {
    lints: &[&PASTED_KEY],
    checks: &[Check::Characters(check), Check::Item(check)],
};

static PASTED_KEY: Lint = Lint {
    name: "pasted-key",
    class: Class::Warning,
    finds: "A rule holds a private key, a key with a well-known provider's prefix, or a random string \
            after a name such as `api_key` or `Bearer`. Placeholders are fine. No message quotes a line \
            that holds a key.",
    why: "a rule is compiled into the program and sent to the model, which may repeat it to anyone",
    help: "revoke the key and remove it; if it is only an example, write `YOUR_KEY` in its place",
    wrong: &[Sample::WithKey(
        "rules/__global__/example.md",
        "1. Call the search API with the key <KEY>.\n",
    )],
    right: &[rule(
        "1. Search with the `search` tool, which holds the key.\n",
    )],
};

fn check(file: &Markdown, found: &mut Vec<Diagnostic>) {
    for secret in file.document.secrets() {
        let message = if secret.is_private_key {
            "a private key starts on this line"
        } else {
            "this line seems to hold an API key"
        };
        found.push(file.report(&PASTED_KEY, secret.span.clone(), message));
    }
}
