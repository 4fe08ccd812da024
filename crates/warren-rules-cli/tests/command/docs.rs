//! Runs the `console` blocks of a page in order, in one new crate.
//! `SNAPSHOTS=overwrite` writes what they print into the page.

use std::{env, fs};

use test_support::checkout;

use crate::project::{Project, Run};

#[test]
fn the_manual_shows_real_output() {
    shows_real_output("docs/cli.md");
}

#[test]
fn the_guide_shows_real_output() {
    shows_real_output("docs/guide.md");
}

fn shows_real_output(page: &str) {
    let project = Project::new(&[("Cargo.toml", "[package]\nname = \"agent\"\n")]);
    project.commit();
    let file = checkout().join(page);
    let page = fs::read_to_string(&file).unwrap();

    let (mut actual, mut in_console) = (String::new(), false);
    for line in page.lines() {
        in_console &= line != "```";
        let script = line.strip_prefix("$ ").filter(|_| in_console);
        if script.is_some() || !in_console {
            actual.extend([line, "\n"]);
        }
        if let Some(script) = script {
            let mut shell = project.with_tools("sh", &["-c", &format!("exec 2>&1; {script}")]);
            let printed = Run::of(&mut shell).stdout;
            actual.extend(printed.lines().flat_map(|line| [line, "\n"]));
        }
        in_console |= line == "```console";
    }
    if env::var_os("SNAPSHOTS").is_some_and(|it| it == "overwrite") {
        return fs::write(file, actual).unwrap();
    }
    let difference = similar::udiff::unified_diff(Default::default(), &page, &actual, 2, None);
    assert!(
        page == actual,
        "set SNAPSHOTS=overwrite to accept:\n{difference}"
    );
}
