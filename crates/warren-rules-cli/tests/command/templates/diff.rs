//! `diff`, with each line's condition.

use super::{SETTINGS, project};
use crate::project::Project;

impl Project {
    fn edit(&self, path: &str, from: &str, to: &str) -> &Self {
        let text = self.read(&format!(".warren/rules/{path}"));
        assert!(text.contains(from), "{from}");
        self.rule(path, text.replace(from, to))
    }

    /// What `diff` prints before its table, without lines of context.
    fn changed_lines(&self) -> String {
        let printed = self.run(&["diff"]).exits(0).stdout;
        let lines = printed.lines().take_while(|it| !it.starts_with("Mode "));
        let is_change = |line: &&str| {
            !line.starts_with([' ', '@']) && !line.starts_with("--- ") && !line.is_empty()
        };
        lines.filter(is_change).flat_map(|it| [it, "\n"]).collect()
    }
}

#[test]
fn diff_shows_each_line_once_with_its_condition_and_the_modes_that_it_reaches() {
    let project = project();
    project
        .rule(
            "chat/c.md",
            "{% if edit == 'whole' %}\n- Chat.\n{% endif %}\n",
        )
        .commit()
        .edit("__global__/a.md", "the file", "all of it")
        .edit("__shared__/alone.md", "alone", "at once")
        .edit("__global__/b.md", "with care", "slowly")
        .edit("chat/c.md", "edit == 'whole'", "retries > most");
    let expected = r#"In every mode:
+++ b/__global__/a.md
-- Send the file.    [unless edit == "patch", unless unattended]
+- Send all of it.    [unless edit == "patch", unless unattended]
+++ b/__shared__/alone.md
-- Decide alone.
+- Decide at once.
In chat:
+++ b/chat/c.md
-- Chat.    [if edit == 'whole']
+- Chat.    [if retries > most (most = 3)]
In code:
+++ b/__global__/b.md
-- {{ t.name }}{% if t.risky %}, with care{% endif %}.    [if mode != "chat", for t in tools]
+- {{ t.name }}{% if t.risky %}, slowly{% endif %}.    [if mode != "chat", for t in tools]
"#;
    assert_eq!(project.changed_lines(), expected);
}

#[test]
fn diff_shows_changed_constants_and_inputs_and_what_they_change() {
    let project = project();
    project
        .rule(
            "chat/c.md",
            "{% if retries > most %}\n- Stop.\n{% endif %}\n",
        )
        .commit()
        .edit("rules.toml", "Acme", "Apex")
        .edit(
            "rules.toml",
            "beta = false\nmost = 3",
            "beta = true\nmost = 4",
        )
        .edit("rules.toml", "\"patch\"]", "\"patch\", \"line\"]")
        .edit("rules.toml", "risky =", "cost = \"integer\", risky =");
    let expected = r#"In every mode:
+++ b/__global__/a.md
-- You work on {{ project }} for Acme.
+- You work on {{ project }} for Apex.
+- Try the new tools.
In chat:
+++ b/chat/c.md
-- Stop.    [if retries > most (most = 3)]
+- Stop.    [if retries > most (most = 4)]
"#;
    assert_eq!(project.changed_lines(), expected);
    project
        .line("diff --format markdown")
        .prints("Inputs:\n\n```diff\n-edit = [\"whole\", \"patch\"]\n+edit = [\"whole\", \"patch\", \"line\"]\n+tools[].cost = \"integer\"\n```\n")
        .prints("Constants:\n\n```diff\n-beta = false\n+beta = true\n-company = \"Acme\"\n+company = \"Apex\"\n");
}

#[test]
fn a_long_condition_over_very_many_lines_is_cut_short() {
    let values = String::from_iter((0..50).map(|it| format!(" or retries == {it}")));
    let text = format!(
        "{{% if unattended{values} %}}\n{}One.\n{{% endif %}}\n",
        "a\n".repeat(50_000)
    );
    let project = Project::with_rules(&[("rules.toml", SETTINGS), ("chat/a.md", &text)]);
    project.commit().edit("chat/a.md", "One", "Two");
    project
        .line("diff")
        .exits(0)
        .prints("+Two.    [#")
        .prints(" or retries == 49]\n")
        .never_says("== 48");
}

#[test]
fn a_templates_form_is_no_change() {
    let project = project();
    project
        .commit()
        .edit(
            "__global__/a.md",
            "{{ project }}",
            "{{project}}{# A note. #}",
        )
        .edit("__global__/a.md", "{{ company }}", "Acme")
        .edit("__global__/a.md", "Try the new", "Use the new");
    project
        .line("diff")
        .exits(0)
        .prints("Nothing changes")
        .prints("sees:\n  __global__/a.md\n");
}

#[test]
fn a_file_that_becomes_a_template_changes_only_where_it_differs() {
    let project = Project::with_rules(&[
        ("__global__/a.md", "One.\nTwo.\n"),
        ("chat/.gitkeep", ""),
        ("code/.gitkeep", ""),
        ("docs/.gitkeep", ""),
    ]);
    project
        .commit()
        .rule("rules.toml", "templates = true\n")
        .rule(
            "__global__/a.md",
            "One.\n{% if mode != 'chat' and mode != 'docs' %}\nTwo.\n{% endif %}\n",
        );
    let expected = "In chat, docs:\n+++ b/__global__/a.md\n-Two.\n+Two.    [if mode != 'chat' and mode != 'docs']\n";
    assert_eq!(project.changed_lines(), expected);
}

#[test]
fn kept_whitespace_and_the_separator_are_changes() {
    let project = Project::with_rules(&[
        (
            "rules.toml",
            "templates = true\nwhitespace = 'keep'\ninputs.name = 'text'\n",
        ),
        ("__global__/a.md", "Greet {{ name }}.\n"),
        ("__global__/b.md", "Leave.\n"),
    ]);
    project
        .commit()
        .rule("__global__/a.md", "Greet {{ name }}.")
        .edit("rules.toml", "inputs.", "separator = ''\ninputs.");
    project
        .line("diff")
        .prints("-Greet {{ name }}.\n+Greet {{ name }}.    [no line end]\n")
        .prints("-\"\\n\\n\"\n+\"\"\n");
}

/// A root whose only rule is `text`, with files for it to include.
fn with_text(text: &str) -> Project {
    let project = Project::with_rules(&[
        ("rules.toml", SETTINGS),
        ("__global__/a.md", text),
        ("__shared__/outer.md", "{% include 'inner.md' %}"),
        ("__shared__/inner.md", "Ask."),
    ]);
    project.commit();
    project
}

#[test]
fn each_kind_of_edit_to_a_tag_shows_on_its_line() {
    let each = "{% for n in names %}x{% endfor %}";
    let cases = [
        [
            "{{ project }} {% raw %}{{ project }}{% endraw %}",
            "{{ project }} {{ project }}",
        ],
        [
            "{{ names | join(\"\\n  - \") }}",
            "{{ names | join(\"\\n    - \") }}",
        ],
        ["{{ project | indent(2) }}", "{{ project | indent(4) }}"],
        [
            "{{ 'a' if unattended else 'b' }}",
            "{{ 'a' if unattended else 'c' }}",
        ],
        ["{{ project or 'a' }}", "{{ issue.title or 'a' }}"],
        [each, "{% for n in names if n %}x{% endfor %}"],
        [each, "{% for n in names %}x{% else %}y{% endfor %}"],
        [
            "{% include 'inner.md' %}",
            "{% include 'inner.md' %}{% include 'inner.md' %}",
        ],
    ];
    let project = Project::with_rules(&[("rules.toml", SETTINGS), ("__shared__/inner.md", "Ask.")]);
    let mut expected = String::new();
    for (index, [old, new]) in cases.iter().enumerate() {
        project.rule(&format!("m{index}/a.md"), format!("- {old}\n"));
        expected += &format!("In m{index}:\n+++ b/m{index}/a.md\n-- {old}\n+- {new}\n");
    }
    project.commit();
    for (index, [old, new]) in cases.iter().enumerate() {
        project.edit(&format!("m{index}/a.md"), old, new);
    }
    assert_eq!(project.changed_lines(), expected);
}

#[test]
fn a_split_loop_shows_where_the_second_starts() {
    let project = with_text("{% for n in names %}\n- A.\n- B.\n{% endfor %}\n");
    project.edit(
        "__global__/a.md",
        "- B",
        "{% endfor %}\n{% for n in names %}\n- B",
    );
    let lines = project.changed_lines();
    assert!(
        lines.ends_with("a.md\n-- B.    [for n in names]\n+- B.    [again for n in names]\n"),
        "{lines}"
    );
}

#[test]
fn a_change_of_the_settings_shows_in_the_text_that_it_changes() {
    let project = with_text("- Send {{ edit }} to {{ project }}.\n");
    let after = |settings: &str| project.rule("rules.toml", settings).changed_lines();
    let old = "In the global block:\n+++ b/__global__/a.md\n-- Send {{ edit (whole|patch) }} to {{ project }}.\n";
    assert_eq!(
        after(&SETTINGS.replace("whole", "all")),
        old.to_owned() + "+- Send {{ edit (all|patch) }} to {{ project }}.\n"
    );
    assert_eq!(
        after(""),
        old.to_owned() + "+- Send {% raw %}{{ edit }} to {{ project }}{% endraw %}.\n"
    );
    let kept = after(&format!("whitespace = 'keep'\n{SETTINGS}"));
    assert!(kept.contains("(whitespace)\n-trim\n+keep\n"), "{kept}");
}

#[test]
fn an_edit_is_blamed_on_its_own_file_however_that_is_included() {
    let project = with_text("{% if unattended %}- Now: {% include 'outer.md' %} Go.{% endif %}\n");
    let blamed = || {
        project
            .line("diff")
            .never_says("not in what the model sees");
        let lines = project.changed_lines();
        project.commit();
        Vec::from_iter(lines.lines().filter_map(|it| it.strip_prefix("+++ b/"))).join(" ")
    };
    project.edit("__shared__/inner.md", "Ask", "Tell");
    assert_eq!(blamed(), "__shared__/inner.md");
    project.edit("__shared__/outer.md", "%}", "%}{% include 'inner.md' %}");
    assert_eq!(blamed(), "__shared__/outer.md");
    project.edit("__global__/a.md", "if unattended", "if not unattended");
    assert_eq!(blamed(), "__global__/a.md");
}

#[test]
fn an_edit_that_no_listing_shows_is_shown_as_written_even_beside_another() {
    let project = with_text("- {{ names | join('\n ') }} {% include 'inner.md' %}\n");
    project
        .edit("__global__/a.md", "\n ')", "\n   ')")
        .edit("__shared__/inner.md", "Ask", "Tell")
        .line("diff")
        .prints("\n+   ') }}")
        .prints("\n+Tell.\n")
        .never_says("not in what the model sees");
}

#[test]
fn includes_that_double_at_each_level_are_listed_once() {
    let project = with_text(
        "{% if beta %}{% include '0.md' %}{% endif %}{% include 'inner.md' %}{% include '0.md' %}",
    );
    for level in 0..10 {
        let include = format!("{{% include '{}.md' %}}", level + 1);
        project.rule(&format!("__shared__/{level}.md"), include.repeat(2));
    }
    project
        .rule("__shared__/10.md", "a")
        .commit()
        .rule("__shared__/10.md", "b");
    assert_eq!(
        project.changed_lines(),
        "In the global block:\n+++ b/__shared__/10.md\n-a\n+b\n"
    );
}

#[test]
fn a_loops_new_name_is_a_change_if_an_included_file_reads_the_old() {
    let project = Project::with_rules(&[
        ("rules.toml", "layout = 'files'\ntemplates = true\n"),
        (
            "a.md",
            "{% for x in xs %}{% include 'item.md' %}{% endfor %}",
        ),
        ("__shared__/item.md", "{{ x }}"),
    ]);
    project.commit().edit("a.md", "x in", "y in");
    project
        .line("diff")
        .prints("+++ b/a.md")
        .never_says("not in what the model sees");
}
