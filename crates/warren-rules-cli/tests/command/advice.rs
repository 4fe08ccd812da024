use crate::project::Project;

/// The lines of a file of `text` at which `lint` fires.
fn lines(lint: &str, text: &str) -> Vec<usize> {
    let problems = Project::with_rules(&[("__global__/a.md", text)]).problems(&["--advice"]);
    let start = format!("advice {lint} __global__/a.md:");
    problems
        .iter()
        .filter_map(|it| it.strip_prefix(&start)?.parse().ok())
        .collect()
}

/// Asserts that `lint` fires on each item of `yes`, and on none of `no`.
#[track_caller]
fn tells_apart(lint: &str, yes: &[&str], no: &[&str]) {
    let text: String = yes
        .iter()
        .chain(no)
        .map(|item| format!("1. {item}\n"))
        .collect();
    assert_eq!(lines(lint, &text), Vec::from_iter(1..=yes.len()));
}

#[test]
fn advice_comes_only_when_asked_for_and_never_fails() {
    let project = Project::with_rules(&[("__global__/a.md", "1. Be helpful.\n")]);
    assert_eq!(project.problems(&[]), [""; 0]);
    project.rule(
        "rules.toml",
        "strict = true\n[lints]\nvague-rule = \"deny\"\n",
    );
    project
        .run(&["check", "--advice"])
        .exits(0)
        .prints("advice[vague-rule]")
        .prints("1 hint");
    project
        .run(&["check", "--advice", "--format", "github"])
        .exits(0)
        .prints("::notice ");
    project.rule("rules.toml", "[lints]\nvague-rule = \"allow\"\n");
    assert_eq!(project.problems(&["--advice"]), [""; 0]);
    assert_eq!(
        lines(
            "vague-rule",
            "---\nwarren-allow: vague-rule\n---\nBe helpful.\n"
        ),
        [0; 0]
    );
}

#[test]
fn a_rule_is_vague_if_no_word_of_it_is_particular() {
    tells_apart(
        "vague-rule",
        &[
            "Be helpful",
            "**Always** be nice and professional!",
            "Follow best practices.",
            "Use common sense.",
            "Do your best.",
            "Write clean, maintainable code.",
        ],
        &[
            "Be helpful: link the manual.",
            "Follow React best practices.",
            "Be concise.",
            "Clean code",
            "Write code.",
            "Be careful with `rm`.",
        ],
    );
    assert_eq!(
        lines(
            "vague-rule",
            "> Be helpful.\n\n```\nBe helpful.\n```\n\n1. Be helpful\n   - Link the manual.\n"
        ),
        [0; 0]
    );
}

#[test]
fn a_date_changes_if_it_is_tied_to_the_present() {
    tells_apart(
        "changing-date",
        &[
            "Today is Friday, March 6, 2026.",
            "Today's date: 06/03/2026",
            "**Last updated:** 6 March 2026",
            "Generated 2026-03-06",
            "Build 2026-03-06T10:00:00Z",
            "Prices as of 2026-03-06",
            "The current date is 2026-03-06.",
        ],
        &[
            "The law applies from 2018-05-25.",
            "Use a format such as 2026-03-06T10:00:00Z.",
            "Send `2026-03-06T10:00:00Z`.",
            "It is in preview as of March 2026.",
            "Pass '2026-03-06 10:00' to it.",
        ],
    );
}

#[test]
fn a_long_file_may_be_grouped_by_headings_tags_or_labels() {
    let items =
        |count: usize| String::from_iter((1..=count).map(|n| format!("{n}. Check part {n}.\n")));
    assert_eq!(
        lines("ungrouped-rules", &format!("# Title\n\n{}", items(20))),
        [3]
    );
    let (short, long) = (items(19), items(20));
    let fine = [
        short,
        format!("## Parts\n{long}"),
        format!("<parts>\n\n{long}\n</parts>\n"),
        format!("Old:\n{long}\nNew:\n{long}"),
    ];
    for text in fine {
        assert_eq!(lines("ungrouped-rules", &text), [0; 0]);
    }
}

#[test]
fn bullets_are_hinted_at_for_steps_and_for_a_plain_list_of_rules() {
    let (rules, things) = (
        "- Ask first\n- Never guess\n- Tabs are fine.\n",
        "- Rust\n- SQLite\n- axum\n",
    );
    assert_eq!(lines("unnumbered-list", rules), [1]);
    assert_eq!(
        lines(
            "unnumbered-list",
            &format!("## A\n{rules}## B\nTry these, in this order:\n{things}")
        ),
        [7]
    );
    let checklist = "- [ ] It builds.\n- [ ] It runs.\n- [ ] It stops.\n";
    for text in [
        things,
        checklist,
        &format!("## A\n{rules}## B\n{things}"),
        "-\n-\n-\n",
    ] {
        assert_eq!(lines("unnumbered-list", text), [0; 0]);
    }
}

#[test]
fn sections_may_repeat_what_is_not_absolute() {
    let section = "1. Branch from develop.\n2. Never push to main.\n";
    let text = format!("## A\n{section}## B\n{section}3. branch from *develop*\n");
    assert_eq!(lines("duplicate-rule", &text), [6, 7]);
    assert_eq!(
        lines(
            "duplicate-rule",
            "1. Keep x < 10 here.\n2. Keep x > 10 here.\n"
        ),
        [0; 0]
    );
}

#[test]
fn a_global_duplicate_is_hinted_at_once_and_two_modes_are_no_block() {
    let (cite, name) = ("1. Cite each source.\n", "1. Name the outlet.\n");
    let project = Project::with_rules(&[
        ("__global__/a.md", cite),
        ("__global__/b.md", cite),
        ("x/a.md", name),
        ("y/a.md", name),
        ("z/a.md", "1. Rhyme.\n"),
    ]);
    let duplicate = "advice duplicate-rule __global__/b.md:1";
    assert_eq!(project.problems(&["--advice"]), [duplicate]);
    project.rule("z/b.md", name);
    assert_eq!(
        project.problems(&["--advice"]),
        [duplicate, "advice rule-in-every-mode x/a.md:1"]
    );
}

#[test]
fn one_file_that_every_mode_includes_is_no_copy() {
    let project = Project::with_rules(&[
        ("__shared__/a.md", "1. Cite each source.\n"),
        ("x/a.md", "1. Rhyme.\n"),
        ("y/a.md", "1. Sing.\n"),
        (
            "rules.toml",
            "modes.x.include = ['a.md']\nmodes.y.include = ['a.md']\n",
        ),
    ]);
    assert_eq!(project.problems(&["--advice"]), [""; 0]);
}
