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
        ("news/empty.md", "# Title"),
        ("news/notes.txt", "Notes."),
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
news/notes.txt       its name does not end in `.md`, `.markdown` or `.mdc`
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
