//! Following the root itself, in development.

use warren_rules_overrides::Overrides;

use crate::{DEPLOYER, Host, full, prompts, system};

fn host() -> Host {
    let host = Host::of(prompts::FILES, Overrides::follow);
    host.copy(prompts::FILES)
        .write("drafts/broken.md", "{{")
        .accept();
    assert!(host.overridden().is_empty());
    host
}

#[test]
fn the_root_as_it_was_compiled_overrides_nothing() {
    let overrides = Overrides::follow(
        prompts::FILES,
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/roots/prompts"),
    );
    overrides.refresh().unwrap();
    assert!(overrides.overridden().is_empty() && overrides.warnings().is_empty());
}

#[test]
fn files_may_be_edited_added_and_deleted_even_if_locked() {
    let host = host();
    host.write("guard/safety.md", "Take care.")
        .write("tools/new.md", "New.")
        .remove("tools/shell.md")
        .accept();
    assert_eq!(host.render(&DEPLOYER), "Deploy to eu.\nTake care.");
    assert_eq!(
        (&*host.text("tools/new"), host.get("tools/shell")),
        ("New.", None)
    );

    host.write("__global__/.gitkeep", "");
    host.write("__global__/first.md", "First.").accept();
    assert!(host.render(&full()).starts_with("First."));
    assert_eq!(host.remove("__global__/first.md").refresh().ok(), Some(()));
    assert_eq!(host.render(&full()), full().render());
}

#[test]
fn what_the_running_program_needs_cannot_be_deleted() {
    let host = host();
    let error = host
        .remove("parts/tone.md")
        .remove("deployer.md")
        .refresh()
        .unwrap_err();
    let lints = Vec::from_iter(error.problems().iter().map(|it| it.lint()));
    assert_eq!(
        lints,
        ["unknown-mode", "bad-template", "bad-template"],
        "{error}"
    );
    assert_eq!(
        (host.render(&full()), host.render(&DEPLOYER)),
        (full().render(), DEPLOYER.render())
    );
}

#[test]
fn a_file_deleted_from_a_rules_folder_leaves_its_block() {
    let host = Host::of(system::FILES, Overrides::follow);
    host.copy(system::FILES)
        .remove("review/tone.md")
        .write("review/z.md", "Last.")
        .accept();
    assert_eq!(
        host.text("review"),
        "<rules>\nSay when you are unsure.\n\nCite each line.\n\nLast.\n</rules>"
    );
}

#[test]
fn a_folder_that_is_empty_on_purpose_is_accepted() {
    let host = host();
    host.write("later/soon/.gitkeep", "").accept();
    let error = host.remove("later/soon/.gitkeep").refresh().unwrap_err();
    assert_eq!(error.problems()[0].lint(), "empty-folder");
}
