use test_support::copy_checkout;

use crate::project::{Project, Run};

#[test]
fn the_package_holds_the_whole_starter() {
    let project = Project::new(&[]);
    let init = |layout| project.line(&format!("init --layout {layout} --root starter/{layout}"));
    let created = ["files", "folders"]
        .map(|it| init(it).exits(0).stdout)
        .concat();
    let mut list = project.command(
        env!("CARGO"),
        &["package", "--list", "--allow-dirty", "--offline"],
    );
    let packaged = Run::of(list.current_dir(env!("CARGO_MANIFEST_DIR")))
        .exits(0)
        .stdout;
    let in_starter = packaged.lines().filter(|path| path.starts_with("starter"));
    let mut created = Vec::from_iter(
        created
            .lines()
            .filter_map(|line| line.strip_prefix("Created ")),
    );
    created.sort_unstable();
    assert_eq!(Vec::from_iter(in_starter), created);
}

/// One test, since two installs at once would race for the binary in their target folder.
#[test]
#[ignore = "builds the command again"]
fn cargo_installs_it_from_a_path_and_from_git() {
    installs(&["--path", env!("CARGO_MANIFEST_DIR")]);

    let repository = Project::new(&[]);
    copy_checkout(&repository.path(""));
    let url = format!("file://{}", repository.commit().path("").display());
    installs(&["--git", &url, "warren-rules-cli"]);
}

fn installs(source: &[&str]) {
    let project = Project::new(&[]);
    let target = concat!(env!("CARGO_TARGET_TMPDIR"), "/install");
    let install = [
        "install",
        "--locked",
        "--debug",
        "--root",
        "tools",
        "--target-dir",
        target,
    ];
    Run::of(project.command(env!("CARGO"), &install).args(source)).exits(0);
    let installed = project.path("tools/bin/warren-rules");
    for arguments in [&["init"][..], &["check", "--strict"], &["stats"]] {
        Run::of(&mut project.command(installed.to_str().unwrap(), arguments)).exits(0);
    }
}
