use test_support::Consumer;

use crate::project::{BINARY, Project, Run, command};

#[test]
fn the_block_is_all_that_is_printed() {
    let project = Project::with_rules(&[
        ("__global__/a.md", "# T\n\nOne.\n"),
        ("news/b.md", "## A\n#### B\nTwo.\n"),
    ]);
    let run = project.run(&["show"]).exits(0);
    assert_eq!(
        (&*run.stdout, &*run.stderr),
        ("<rules>\nOne.\n</rules>", "")
    );
    assert_eq!(project.run(&["show", "__global__"]), run);
    assert_eq!(
        project.run(&["show", "news"]).stdout,
        "<rules>\nOne.\n\n## A\n#### B\nTwo.\n</rules>"
    );
}

#[test]
fn an_error_or_an_unknown_mode_gives_no_block() {
    let project = Project::with_rules(&[("support/a.md", "One.\n")]);
    for command in ["show", "explain"] {
        let run = project
            .run(&[command, "suport"])
            .exits(1)
            .complains("did you mean `support`?");
        assert_eq!(run.stdout, "");
    }
    project.rule("other/a.md", "```\n");
    assert_eq!(
        project
            .run(&["show", "support"])
            .exits(1)
            .complains("[unclosed-fence]")
            .stdout,
        ""
    );
}

#[test]
fn the_command_and_the_macros_agree_on_each_byte_and_error() {
    let consumer = Consumer::with_features(env!("CARGO_TARGET_TMPDIR"), "same-bytes", &["yaml"]);
    consumer
        .track(&["rules"])
        .write(
            "rules/rules.toml",
            "modes.news.include = ['s.md']\nlints.hidden-text = 'allow'\n",
        )
        .write(
            "rules/__global__/a.MD",
            "\u{FEFF}---\r\nx: y\r\n---\r\n# T\r\n\r\n\"é\" \\n {x}\t \r\n",
        )
        .write("rules/__shared__/s.md", "Shared \x1B[31m\u{202E}.")
        .write("rules/news/b.md", "```\n\tcode\n```\n")
        .write(
            "c.toml",
            "sandbox_universal.directives = ['a']\nworkspaces.ops.directives = ['b']\n",
        )
        .write("texts/a.md", "# A\nOne.\n")
        .write("texts/b.md", "# B\nTwo.\n")
        .write("settings.toml", "tag = 'policy'\ntitles = 'strip'\n")
        .write(
            "c.yaml",
            "directives:\n  - One.\n  - |\n    Two,\n    three.\n",
        );
    let cases = [
        (r#"rules!("rules").global()"#, "--root rules"),
        (r#"rules!("rules", mode = "news")"#, "news --root rules"),
        (
            r#"directives!("c.toml", dir = "texts", settings = "settings.toml", mode = "ops")"#,
            "ops --root c.toml --dir texts --settings settings.toml",
        ),
        (r#"directives!("c.yaml").global()"#, "--root c.yaml"),
    ];
    let run = |line: &str| {
        Run::of(&mut command(
            &consumer.root,
            BINARY,
            &Vec::from_iter(line.split(' ')),
        ))
    };
    let calls = cases
        .map(|(call, _)| format!("warren_rules::{call}"))
        .join(", ");
    consumer.print(&format!("[{calls}].join(\"\\0\")"));
    let shown = cases.map(|(_, arguments)| run(&format!("show {arguments}")).exits(0).stdout);
    assert_eq!(consumer.build().output(), shown.join("\0"));

    consumer
        .write("rules/news/b.md", "##A\n```\n")
        .write("rules/stray.md", "One.");
    let compiled = consumer
        .print(r#"warren_rules::rules!("rules").global()"#)
        .build()
        .errors;
    let checked = run("check rules").exits(1).stdout;
    let checked = checked.replace("error[", "[").replace("]: ", "] ");
    assert_eq!(compiled.len(), 3);
    let words = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    assert!(
        words(&checked).starts_with(&words(&compiled.join("\n"))),
        "{checked}\n{compiled:#?}"
    );
}
