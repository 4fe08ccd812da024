//! Macros in each command.

use crate::project::{Project, Run};

const SETTINGS: &str = "layout = 'files'\ntemplates = true\n[constants]\nfirm = 'Acme'\n";
const MACROS: &str = "{% from 'n.md' import sign %}
{% macro hi(who, loud=false, mark='-') %}Hi {{ who }}.
{% if loud %}Shout.{% else %}Whisper.{% endif %}
{{ sign(mark) }}{% endmacro %}
{% macro unused() %}Spare.{% endmacro %}
{% macro late(on) %}{% if on %}Late.{% endif %}{% endmacro %}
";
const SIGN: &str = "{% macro sign(mark) %}{{ mark }} Yours, {{ firm }}{% endmacro %}\n";
const FIRST: &str = "{% import 'm.md' as m %}{{ m.hi(name) }}\n{{ m.hi('Bo', loud=true) }}\n";
const SECOND: &str = "{% import 'm.md' as m %}{% macro own(x) %}Own {{ x }}.{% endmacro %}
{{ own(name) }} {{ own(1) }}{{ m.late(false) }}
{{ m.hi(name, true) }}
";

fn project() -> Project {
    Project::with_rules(&[
        ("rules.toml", SETTINGS),
        ("m.md", MACROS),
        ("n.md", SIGN),
        ("o.md", &SIGN.replace("Yours", "Best")),
        ("a.md", FIRST),
        ("b.md", SECOND),
    ])
}

/// Each edit is a file, a text in it, and what that becomes.
fn diff_after(edits: &[(&str, &str, &str)]) -> Run {
    let project = project();
    project.commit();
    for (file, old, new) in edits {
        let text = project.read(&format!(".warren/rules/{file}"));
        assert!(text.contains(old), "{old}");
        project.rule(file, text.replace(old, new));
    }
    project.line("diff").exits(0)
}

fn files_shown(run: &Run) -> Vec<&str> {
    let lines = run.stdout.lines();
    lines
        .filter_map(|line| line.strip_prefix("+++ b/"))
        .collect()
}

#[test]
fn diff_shows_each_edit_once_under_its_own_file() {
    for (file, old, new, reach) in [
        ("m.md", "Hi ", "Hello ", "every mode"),
        ("m.md", "Shout", "Yell", "every mode"),
        ("m.md", "Whisper", "Murmur", "a"),
        ("m.md", "mark='-'", "mark='*'", "every mode"),
        ("m.md", "loud=false", "loud=true", "a"),
        ("m.md", "{% if on %}", "{% if not on %}", "b"),
        ("m.md", "'n.md'", "'o.md'", "every mode"),
        ("n.md", "Yours", "Kindly", "every mode"),
        ("a.md", "'Bo'", "'Cy'", "a"),
        ("b.md", "Own ", "Mine ", "b"),
        ("b.md", "own(1)", "own(2)", "b"),
    ] {
        let run = diff_after(&[(file, old, new)]).prints(&format!("In {reach}:\n"));
        let mut shown = files_shown(&run);
        // A macro that nothing called before is new to the model.
        shown.retain(|path| *path != "o.md");
        assert_eq!(shown, [file], "{}", run.stdout);
        let added = run.stdout.lines().filter(|line| line.starts_with('+'));
        let count = added.filter(|line| line.contains(new)).count();
        assert_eq!(count, 1, "{}", run.stdout);
        run.never_says("not in what");
    }
}

#[test]
fn diff_numbers_a_macro_by_the_lines_of_its_file() {
    diff_after(&[("m.md", "Shout", "Yell")]).prints("@@ -2,3 +2,3 @@\n {% macro hi(");
}

#[test]
fn one_edit_hides_no_other() {
    let run = diff_after(&[
        ("b.md", "own(1)", "own(2)"),
        ("b.md", "Own ", "Mine "),
        ("m.md", "mark='-'", "mark='*'"),
        ("n.md", "Yours", "Kindly"),
        ("a.md", "\n{{", "\n{# why #}{{"),
    ]);
    assert_eq!(files_shown(&run), ["m.md", "n.md", "b.md"]);
    for text in ["own(2)", "Mine ", "mark='*'", "Kindly"] {
        assert_eq!(run.stdout.matches(text).count(), 1, "{}", run.stdout);
    }
    run.prints("model sees:\n  a.md\n");
}

#[test]
fn diff_passes_over_what_no_call_sends() {
    for (old, new) in [("Spare", "Extra"), ("Late", "Soon"), ("who", "person")] {
        let run = diff_after(&[("m.md", old, new)]).prints("Nothing changes");
        run.prints("model sees:\n  m.md\n");
    }
}

#[test]
fn diff_shows_what_a_constant_does_to_a_macro() {
    let run = diff_after(&[("rules.toml", "Acme", "Apex")]).prints("+- Yours, Apex");
    assert_eq!(files_shown(&run), ["n.md"]);
}

#[test]
fn explain_gives_the_lines_of_the_macros() {
    project().line("explain a --set name=Al").exits(0).prints(
        "m.md:2 │ Hi Al.\n\
         m.md:3 │ Whisper.\n\
         n.md:1 │ - Yours, Acme\n\
         m.md:2 │ Hi Bo.\n\
         m.md:3 │ Shout.\n\
         n.md:1 │ - Yours, Acme\n",
    );
    project().line("explain b").prints("No file was left out.");
}

#[test]
fn explain_says_why_a_macro_gives_no_text() {
    let project = project();
    project.rule(
        "c.md",
        "{% import 'n.md' as n %}{% macro own(on) %}{% if on %}On.{% endif %}{% endmacro %}\n\
         {{ own(yes) }}{{ own(no) }}\n\
         {% if no %}Text.\n{{ own(true) }}{% endif %}",
    );
    project
        .line("explain c --set yes=true --set no=false")
        .prints("c.md:1         `on` is false in some calls  On.\n")
        .prints("c.md:3-4       `no` is false ")
        .prints("n.md      none of its macros gives text here\n");
}

#[test]
fn explain_gives_the_right_reason_for_macros_among_rules() {
    let project = Project::with_rules(&[
        ("rules.toml", "templates = true\n"),
        ("__shared__/m.md", "{% macro go() %}- Go.{% endmacro %}\n"),
        ("code/a.md", "{% import 'm.md' as m %}{{ m.go() }}\n"),
        ("__shared__/n.md", "{% macro no() %}- No.{% endmacro %}\n"),
        ("chat/a.md", "{% import 'n.md' as n %}- Chat.\n"),
    ]);
    let run = project.line("explain code").exits(0);
    let run = run.prints("__shared__/m.md:1 │ - Go.");
    run.never_says("__shared__/m.md  ");
    let run = project.line("explain chat");
    run.prints("__shared__/m.md  none of its macros gives text here")
        .prints("__shared__/n.md  none of its macros gives text here");
}

#[test]
fn check_reports_a_macro_once_however_often_it_is_called() {
    let project = Project::with_rules(&[
        ("rules.toml", SETTINGS),
        (
            "m.md",
            "{% macro rules(task) %}\n\
             1. Always use emoji.\n\
             2. Never use emoji.\n\
             3. Be helpful.\n\
             4. Work on {{ task.strip() }} now.\n\
             {% endmacro %}\n",
        ),
        (
            "a.md",
            "{% import 'm.md' as m %}{{ m.rules(one) }}{{ m.rules(two) }}",
        ),
        ("b.md", "{% import 'm.md' as m %}{{ m.rules(two) }}"),
    ]);
    let expected = [
        "warning conflict m.md:3",
        "advice vague-rule m.md:4",
        "warning python-method m.md:5",
    ];
    assert_eq!(project.problems(&["--advice"]), expected);
}

#[test]
fn an_override_of_a_macro_reaches_its_callers_and_is_reported_once() {
    let project = project();
    project.write("mine/n.md", SIGN.replace("Yours", "Kindly"));
    assert_eq!(project.problems(&["--overrides", "mine"]), [""; 0]);
    let shown = project.line("show a --set name=Al --overrides mine");
    shown.exits(0).prints("- Kindly, Acme");
    let run = project.line("diff --overrides mine").exits(0);
    assert_eq!(files_shown(&run), ["n.md"]);

    project.write("mine/n.md", SIGN.replace("firm", "frim"));
    let problems = project.problems(&["--overrides", "mine"]);
    assert_eq!(problems, ["error unknown-input mine/n.md:1"]);
}
