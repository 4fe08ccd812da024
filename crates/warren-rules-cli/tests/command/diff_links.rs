//! `diff` on roots that reach beyond their folder.

use std::fs;

use crate::project::Project;

#[test]
fn links_lead_where_they_did_at_the_revision() {
    let project = Project::new(&[
        ("docs/one.md", "One.\n"),
        ("docs/two.md", "Two.\n"),
        ("lib/deep/x.md", "Ex.\n"),
        ("far.md", "Far.\n"),
    ]);
    project
        .link("rules/file/a.md", "../../docs/one.md")
        .link("rules/folder", "../alias/../deep")
        .link("alias", "lib/deep")
        .link("rules/absolute/a.md", project.path("far.md"))
        .link("agent/.warren/rules", "../../rules")
        .commit();
    project
        .run_in("agent", &["diff"])
        .exits(0)
        .prints("Nothing changes")
        .never_says("revision");

    fs::remove_file(project.path("rules/file/a.md")).unwrap();
    project
        .link("rules/file/a.md", "../../docs/two.md")
        .write("lib/deep/x.md", "Why.\n")
        .write("far.md", "Near.\n");
    project
        .run_in("agent", &["diff"])
        .exits(0)
        .prints("-One.\n+Two.\n")
        .prints("-Ex.\n+Why.\n")
        .prints("-Far.\n+Near.\n");
}

#[test]
fn a_file_outside_the_repository_is_the_same_on_both_sides() {
    let project = Project::new(&[("../outside/m/a.md", "Outside.\n")]);
    project
        .link("rules/m/a.md", "../../../outside/m/a.md")
        .link("linked", "../outside")
        .commit();
    let run = project.run(&["diff", "--root", "rules"]).exits(0);
    assert_eq!(run.stdout, "Nothing changes for the model since HEAD.\n");
    for root in ["linked", "../outside"] {
        project
            .run(&["diff", "--root", root])
            .exits(0)
            .prints("outside the repository")
            .prints("Nothing changes");
    }
    assert_eq!(project.read("../outside/m/a.md"), "Outside.\n");
}

#[test]
fn bad_links_at_the_revision_are_refused_as_the_compiler_refuses_them() {
    let links = [
        ("loop.md", "loop.md"),
        ("up", ".."),
        ("gone.md", "nowhere.md"),
        ("key.md", "../../.env"),
    ];
    for (name, target) in links {
        let project = Project::new(&[("rules/m/a.md", "One.\n"), (".env", "SECRET\n")]);
        let link = format!("rules/m/{name}");
        fs::remove_file(project.link(&link, target).commit().path(&link)).unwrap();
        project
            .run(&["diff", "--root", "rules"])
            .exits(0)
            .prints("at the revision (unreadable)")
            .never_says("SECRET");
    }
}

#[test]
fn a_submodule_is_read_at_the_commit_that_the_revision_records() {
    let library = Project::new(&[("m/a.md", "One.\n")]);
    let url = library.commit().path("");
    let project = Project::new(&[]);
    project.commit().git(&[
        "-c",
        "protocol.file.allow=always",
        "submodule",
        "add",
        url.to_str().unwrap(),
        "rules",
    ]);
    project.commit().write("rules/m/a.md", "Two.\n").git(&[
        "-C",
        "rules",
        "commit",
        "--all",
        "--message",
        "Edit",
    ]);
    project
        .run(&["diff", "--root", "rules"])
        .exits(0)
        .prints("-One.\n+Two.\n");
    project
        .run_in("rules", &["diff", "--root", "."])
        .exits(0)
        .prints("Nothing changes");
}
