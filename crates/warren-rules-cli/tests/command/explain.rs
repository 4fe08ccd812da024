use crate::project::Project;

#[test]
fn each_line_has_its_place_and_each_other_file_a_reason() {
    let project = Project::with_rules(&[
        (
            "rules.toml",
            "comments = 'strip'\nmodes.news.include = ['used.md']\n",
        ),
        ("README.md", "For people."),
        (
            "__global__/a.md",
            "---\r\nx: y\r\n---\r\n# T\r\n\r\nOne.\r\n\r\n<!-- c -->\r\n\r\nTwo.\r\n",
        ),
        ("__shared__/used.md", "Three."),
        ("__shared__/spare.md", "Spare."),
        ("news/.draft.md", "Draft."),
        ("news/b.md.bak", "Old."),
        ("news/empty.md", ""),
        ("news/notes.png", "Notes."),
        ("news/off.md", "---\nenabled: false\n---\nOff."),
        ("tutor/c.md", "Other."),
    ]);
    let expected = "                     │ <rules>
__global__/a.md:6    │ One.
__global__/a.md:7    │
__global__/a.md:10   │ Two.
                     │
__shared__/used.md:1 │ Three.
                     │ </rules>

Left out             Why
README.md            a README or LICENSE is for people
__shared__/spare.md  no mode includes it in `rules.toml`
news/.draft.md       it is hidden: its name starts with `.`
news/b.md.bak        its name is that of a backup, a sample or a system file
news/empty.md        it is empty, but for any title or front matter
news/notes.png       its name does not end in `.md`, `.markdown` or `.mdc`
news/off.md          its front matter says `enabled: false`
tutor/c.md           it is only in the mode `tutor`
";
    assert_eq!(project.run(&["explain", "news"]).exits(0).stdout, expected);
    project
        .run(&["explain"])
        .prints("__shared__/used.md   it is only in the mode `news`");
}

#[test]
fn a_root_with_errors_is_still_explained() {
    let project = Project::with_rules(&[("stray.md", "One.")]);
    project
        .run(&["explain"])
        .exits(1)
        .prints("The block is empty.")
        .prints("stray.md  it lies in the root")
        .complains("[stray-rule]");
}

#[test]
fn directives_are_traced_to_their_files_or_the_configs_lines() {
    let project = Project::new(&[
        (
            "c.yaml",
            "key: x\ndirectives:\n  - One.\n  - |\n    Two,\n    three.\n",
        ),
        ("c.toml", "sandbox_universal.directives = ['a', 'b']\n"),
        ("directives/a.md", "One."),
        ("directives/b.md", "\nTwo."),
        ("directives/c.md", "Three."),
    ]);
    project
        .run(&["explain", "--root", "c.yaml"])
        .exits(0)
        .prints("c.yaml:3 │ 1. One.\nc.yaml:5 │ 2. Two,\nc.yaml:6 │    three.\n");
    project
        .run(&["explain", "--root", "c.toml"])
        .exits(0)
        .prints("  │ ---\n")
        .prints("directives/b.md:2 │ Two.")
        .prints("directives/c.md  the config assigns it to nothing");
}

#[test]
fn an_excluded_file_has_its_pattern() {
    let project = Project::with_rules(&[
        (
            "rules.toml",
            "exclude = ['drafts/**', '**/*.old.md']\n\
             modes.news.exclude = ['__global__/b*', 'news/wip/**']\n",
        ),
        ("__global__/a.md", "One."),
        ("__global__/b.md", "Two."),
        ("drafts/c.md", "Three."),
        ("news/wip/d.md", "Four."),
        ("tutor/e.old.md", "Five."),
        ("tutor/f.md", "Six."),
    ]);
    let left_out = |mode: &str| {
        let printed = project.run(&["explain", mode]).exits(0).stdout;
        printed.split_once("Why\n").unwrap().1.to_owned()
    };
    let news = "\
__global__/b.md  it matches `__global__/b*` in the `exclude` of the mode `news`
drafts           it matches `drafts/**` in the `exclude` at the top
news/wip/d.md    it matches `news/wip/**` in the `exclude` of the mode `news`
tutor/e.old.md   it matches `**/*.old.md` in the `exclude` at the top
tutor/f.md       it is only in the mode `tutor`
";
    assert_eq!(left_out("news"), news);
    let tutor = left_out("tutor");
    assert!(
        tutor.contains("`news/wip/**`") && !tutor.contains("b.md"),
        "{tutor}"
    );
}
