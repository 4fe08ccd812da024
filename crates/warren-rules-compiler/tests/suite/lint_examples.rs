//! The examples in `docs/lints.md` do what the page says.

use std::path::Path;

use test_support::extremes::sparse;
use warren_rules_compiler::Style;
use warren_rules_compiler::lints::{self, Lint, Sample};

use crate::keys::api_key;
use crate::scratch::{Scratch, assert_snapshot};

/// `tests/builds` and `tests/ui` run those that need the macro.
fn compilers_own() -> impl Iterator<Item = &'static Lint> {
    let is_own = |lint: &&Lint| !lint.name.starts_with("untracked-") && lint.name != "needs-inputs";
    lints::all().into_iter().filter(is_own)
}

fn lay_out(samples: &[Sample]) -> Scratch {
    let scratch = Scratch::new();
    for sample in samples {
        match *sample {
            Sample::File(path, text) => _ = scratch.write(path, text),
            Sample::Latin1(path, text) => {
                _ = scratch.write(path, text.chars().map(|c| c as u8).collect::<Vec<_>>())
            }
            Sample::WithKey(path, text) => {
                _ = scratch.write(path, text.replace("<KEY>", &api_key()))
            }
            Sample::Large(path, mebibytes) => {
                sparse(scratch.base(), path, (mebibytes as u64) << 20)
            }
            Sample::Link(path, target) => _ = scratch.link(path, target),
            Sample::Folder(path) => scratch.folder(path),
        }
    }
    scratch
}

#[test]
#[cfg_attr(
    not(target_os = "linux"),
    ignore = "needs links, and names that differ only in case"
)]
fn each_wrong_example_gives_its_lint_and_no_other() {
    for lint in compilers_own() {
        let scratch = lay_out(lint.wrong);
        let found = scratch.compile().diagnostics;
        assert!(
            !found.is_empty() && found.iter().all(|found| found.lint == lint),
            "{}: {found:#?}",
            lint.name
        );
        let snapshot = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join(format!("tests/snapshots/{}.txt", lint.name));
        assert_snapshot(
            scratch.anonymize(&found[0].render(Style::Plain)) + "\n",
            &snapshot,
        );
    }
}

#[test]
#[cfg_attr(not(unix), ignore = "needs links")]
fn each_right_example_is_clean() {
    for lint in compilers_own() {
        assert_eq!(lay_out(lint.right).lints(), [""; 0], "{}", lint.name);
    }
}
