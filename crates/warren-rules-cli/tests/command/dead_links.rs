//! The advice on links, which is the one review that looks at other files.

use crate::project::Project;

#[test]
fn only_a_relative_link_to_no_file_is_dead() {
    let dead = [
        "[a](gone.md)",
        "![a](./img/a.png \"A\")",
        "[a](../gone/#top)",
        "[a]: gone.md",
    ];
    let fine = [
        "[a](b.md#top) [a](<c d.md>) [a](c%20d.md) [a](../__global__/) [a](docs/guide.md)",
        "[a](https://example.com/a.md) [a](#top) [a](/a.md) [a](example.com) [a](mdc:a.md)",
        "`[a](gone.md)` calls[0](event.target) [a]({{ folder }}/a.md)",
    ];
    let project = Project::new(&[
        (
            "rules/__global__/a.md",
            &[&fine[..], &dead].concat().join("\n\n"),
        ),
        ("rules/__global__/b.md", "One.\n"),
        ("rules/__global__/c d.md", "Two.\n"),
        ("docs/guide.md", "Three.\n"),
    ]);
    assert_eq!(project.problems(&["rules"]), [""; 0]);
    let mut found = project.problems(&["--advice", "rules"]);
    found.retain(|problem| problem.contains("dead-link"));
    let wanted =
        [7, 9, 11, 13].map(|line| format!("advice dead-link rules/__global__/a.md:{line}"));
    assert_eq!(found, wanted);
}
