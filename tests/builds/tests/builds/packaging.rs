//! The crates work as they would be fetched, outside the checkout.

use std::path::Path;
use std::process::Command;

use tempfile::TempDir;
use test_support::{Consumer, copy_checkout};

use crate::{CHAT, PRINT_CHAT, add_rules, elsewhere};

const CORE: [&str; 8] = [
    "warren-rules",
    "warren-rules-build",
    "warren-rules-compiler",
    "warren-rules-conflicts",
    "warren-rules-macros",
    "warren-rules-overrides",
    "warren-rules-runtime",
    "warren-rules-text",
];

fn run(folder: &Path, program: &str, arguments: &[&str]) {
    let output = Command::new(program)
        .args(arguments)
        .current_dir(folder)
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
}

/// Packages `names` of `workspace`, and unpacks each into `into` as `name-version`.
fn package(workspace: &Consumer, names: &[&str], into: &Path) {
    let mut arguments = vec![
        "package",
        "--no-verify",
        "--allow-dirty",
        "--exclude-lockfile",
    ];
    arguments.extend(names.iter().flat_map(|name| ["--package", name]));
    workspace.run(&arguments).unwrap();
    for archive in workspace.target.join("package").read_dir().unwrap() {
        let archive = archive.unwrap().path();
        if archive.extension().is_some_and(|ending| ending == "crate") {
            run(into, "tar", &["xf", archive.to_str().unwrap()]);
        }
    }
}

fn unpacked(folder: &Path, name: &str) -> std::path::PathBuf {
    let is_wanted = |path: &std::path::PathBuf| {
        path.file_name()
            .unwrap()
            .to_str()
            .unwrap()
            .rsplit_once('-')
            .is_some_and(|it| it.0 == name)
    };
    folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .find(is_wanted)
        .unwrap()
}

#[test]
#[ignore = "slow, and needs tar"]
fn packaged_crates_serve_a_packaged_library() {
    let scratch = TempDir::new().unwrap();
    let ours = Consumer::bare(&scratch, "checkout");
    copy_checkout(&ours.root);
    package(&ours, &CORE, scratch.path());
    let patches: String = CORE
        .map(|name| {
            format!(
                "{name} = {{ path = {:?} }}\n",
                unpacked(scratch.path(), name)
            )
        })
        .concat();
    for name in CORE {
        for file in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"] {
            assert!(
                unpacked(scratch.path(), name).join(file).is_file(),
                "{name} has {file}"
            );
        }
    }

    let library = Consumer::bare(&scratch, "library");
    add_rules(&library, ".warren/rules");
    library
        .write(
            "Cargo.toml",
            format!(
                "[package]\nname = 'library'\nversion = '0.1.0'\nedition = '2024'\n\
                 include = ['src', 'build.rs', '/.warren']\n\
                 [dependencies]\nwarren-rules = '0'\n[build-dependencies]\nwarren-rules-build = '0'\n\
                 [patch.crates-io]\n{patches}"
            ),
        )
        .track(&[".warren/rules"])
        .write("src/lib.rs", r#"warren_rules::rules!(pub enum Mode = ".warren/rules");"#);
    package(&library, &["library"], scratch.path());
    std::fs::remove_dir_all(&library.root).unwrap();
    std::fs::remove_dir_all(&ours.root).unwrap();

    let agent = elsewhere(&scratch, "from-packages");
    let library = unpacked(scratch.path(), "library");
    agent.manifest(&format!(
        "[dependencies]\nlibrary = {{ path = {library:?} }}\n[patch.crates-io]\n{patches}"
    ));
    assert_eq!(
        agent.print("library::Mode::Chat.rules()").build().output(),
        CHAT
    );
}

#[test]
#[ignore = "slow, and needs git"]
fn the_crates_install_from_a_git_url() {
    let scratch = TempDir::new().unwrap();
    let repository = scratch.path().join("warren-rules");
    copy_checkout(&repository);
    run(&repository, "git", &["init"]);
    run(&repository, "git", &["add", "."]);
    run(
        &repository,
        "git",
        &[
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@localhost",
            "commit",
            "-m",
            "All",
        ],
    );

    let agent = elsewhere(&scratch, "from-git");
    add_rules(&agent, "rules");
    let source = format!("{{ git = 'file://{}' }}", repository.display());
    agent.manifest(&format!("[dependencies]\nwarren-rules = {source}\n[build-dependencies]\nwarren-rules-build = {source}"));
    assert_eq!(
        agent.track(&["rules"]).print(PRINT_CHAT).build().output(),
        CHAT
    );
}
