//! The commands on a root where each file is a mode, and nothing declares the inputs.

use serde_json::json;
use warren_rules_compiler::fingerprint;

use crate::project::{Project, Run};

const SETTINGS: &str = "layout = 'files'\ntemplates = true\n";

/// 120 prompts in nested folders, of which all but ten include one file.
fn many() -> Project {
    let project = Project::with_rules(&[
        ("rules.toml", SETTINGS),
        ("README.md", "For people.\n"),
        ("__shared__/care.md", "Take care."),
        ("__shared__/haste.md", "Hurry."),
    ]);
    for index in 0..120 {
        let text = match index {
            0..10 => format!("Plain {index}.\n"),
            _ => format!(
                "Task {index}: {{{{ task }}}}\n{{% if risky{index} %}}{{% include 'care.md' %}}{{% endif %}}\n"
            ),
        };
        project.rule(&format!("g{}/s{}/p{index}.md", index % 4, index % 3), text);
    }
    project.rule("quick.md", "{% include 'haste.md' %}\n");
    project
}

#[test]
fn explain_speaks_only_of_the_prompts_own_files() {
    let run = many().line("explain g0/s0/p12 --set task=Sweep").exits(0);
    let left_out = "Left out            Why\n__shared__/care.md  `risky12` is false\n";
    assert!(run.stdout.ends_with(left_out), "{}", run.stdout);
    run.prints("g0/s0/p12.md:1 │ Task 12: Sweep\n");
}

#[test]
fn only_a_prompts_own_errors_stop_it() {
    let project = many();
    project.rule("quick.md", "{% if %}").rule("odd.md", b"\xFF");
    for command in ["show", "explain"] {
        let run = project.line(&format!("{command} g0/s0/p0")).exits(0);
        assert_eq!(run.prints("Plain 0.\n").stderr, "");
    }
    let run = project.line("show quick").exits(1).never_says("odd.md");
    assert_eq!(run.complains("quick.md:1").stdout, "");
    project.line("show odd").exits(1).complains("not-utf8");
    project.rule("__shared__/care.md", "{{ }}");
    project.line("show g0/s0/p12").exits(1).complains("care.md");
    project.rule("rules.toml", format!("{SETTINGS}tga = 1"));
    project.line("show g0/s0/p0").exits(1).complains("tga");
}

#[test]
fn there_is_no_global_block_and_no_message_lists_every_mode() {
    let project = many();
    for (line, status) in [("show", 2), ("explain __global__", 2), ("show zzz", 1)] {
        let run = project.line(line).exits(status);
        assert!(run.stdout.is_empty() && run.stderr.len() < 600, "{run:?}");
    }
    let stats = project.line("stats").exits(0).never_says("(global)").stdout;
    assert_eq!(stats.matches("% of the largest").count(), 121);
    assert!(stats.lines().count() < 150, "{stats}");
}

#[test]
fn an_edit_to_an_include_shows_once_with_few_of_its_modes() {
    let project = many();
    project
        .commit()
        .rule("__shared__/care.md", "Take great care.");
    project.rule(
        "quick.md",
        "Run, and do not stop until all of it is done.\n",
    );
    for format in ["text", "markdown"] {
        let run = project.line(&format!("diff --format {format}")).exits(0);
        assert_eq!(run.stdout.matches("great care").count(), 1);
        assert!(run.stdout.lines().count() < 55, "{}", run.stdout);
        assert_eq!(run.stdout.matches("quick").count(), 4, "{}", run.stdout);
        run.prints(" and 90 more:\n")
            .prints("the 91 more that change least");
    }
    let all = project.line("diff --all").never_says(" more").stdout;
    assert_eq!(all.matches("/p").count(), 220);
}

#[test]
fn a_new_prompt_shows_an_included_file_only_if_that_is_new_to_the_model() {
    let project = many();
    project.rule("__shared__/spare.md", "Spare.").commit();
    project
        .rule("new.md", "{% include 'care.md' %}{% include 'spare.md' %}")
        .line("diff")
        .prints("+{% include 'care.md' %}{% include 'spare.md' %}")
        .prints("+Spare.")
        .never_says("Take care");
}

#[test]
fn stats_and_diff_take_several_roots() {
    let project = Project::new(&[
        ("a/rules.toml", SETTINGS),
        ("a/one.md", "One {{ x }}."),
        ("a/plain.md", "Plain."),
        ("b/__global__/two.md", "Two, and a few words more.\n"),
    ]);
    let [a, b] = ["a", "b"].map(|root| {
        let mut alone = project
            .line(&format!("stats --root {root} --format json"))
            .json();
        assert!(alone.get("root").is_none() && alone["modes"].is_array());
        alone["root"] = root.into();
        alone
    });
    assert_eq!(
        a["modes"][1]["fingerprint"],
        format!("{:016x}", fingerprint("Plain."))
    );
    let both = project.line("stats a --root b --format json").exits(0);
    assert_eq!(both.json(), json!({ "roots": [a, b] }));
    project
        .line("stats a missing b --max-tokens 5")
        .exits(1)
        .prints("==> a\nMode ")
        .prints("\n\n==> b\nMode ")
        .complains("[missing-root]")
        .complains("the global block in `b` has");

    project.commit().write("b/__global__/two.md", "Three.\n");
    project
        .line("diff --root a --root b")
        .exits(0)
        .prints("==> a\nNothing changes for the model since HEAD.\n\n==> b\nIn the global block:");
    project
        .line("diff --root a --root b --format markdown")
        .prints("Nothing changes.\n\n### What changes for the model in `b` since `HEAD`\n");
}

#[test]
fn a_fingerprint_follows_the_wording_and_not_the_form() {
    let texts = [
        "{{ a.b }} x.\n",
        "{# c #}{{a['b']}} x.{# c #}\n",
        "{{ a['b'] }} y.\n",
        "{{ x.b.a }} x.\n",
        "{{ x.a.b }} x.\n",
    ];
    let project = Project::with_rules(&[("rules.toml", SETTINGS), ("__global__/a.md", "First.\n")]);
    for (index, text) in texts.iter().enumerate() {
        project.rule(&format!("{index}.md"), text);
    }
    project
        .rule("5.md", "Go {{ a }}.\n")
        .rule("6.md", "Go {{ a }}.{# c #}\n");
    let stats = project.line("stats --format json").exits(0).json();
    let same =
        |a: usize, b: usize| stats["modes"][a]["fingerprint"] == stats["modes"][b]["fingerprint"];
    assert!(
        same(0, 1) && same(5, 6) && !same(0, 2) && !same(3, 4),
        "{stats}"
    );
}

fn show(template: &str, values: &str, flags: &[&str]) -> Run {
    let project = Project::with_rules(&[("rules.toml", SETTINGS), ("a.md", template)]);
    project.write("values.json", values);
    project.run(&[&["show", "a", "--values", "values.json"], flags].concat())
}

#[test]
fn values_are_taken_as_a_program_dumps_them() {
    let cases = [
        (
            "{{ a | default('-') }}{% if a is none %}!{% endif %}",
            r#"{"a": null, "b": [{}]}"#,
            "-!",
        ),
        (
            "{% if a %}{{ a.b }}{% endif %}{% for x in c %}x{% endfor %}.",
            r#"{"a": null, "c": null}"#,
            ".",
        ),
        (
            "{% for k, v in m.items() %}{{ k }}={{ v }} {% endfor %}",
            r#"{"m": {"2": 1, "10": "x"}}"#,
            "2=1 10=x ",
        ),
        (
            "{% for k, v in p %}{{ k }}{{ v.n }}{% endfor %}{{ q[1] }}",
            r#"{"p": [["a", {"n": 1}]], "q": [0, 2]}"#,
            "a12",
        ),
        (
            "{% if t.is_ready() %}{{ t.name() }}{% endif %}",
            r#"{"t": {"is_ready": true, "name": "n"}}"#,
            "n",
        ),
        (
            "{{ a }} {{ b }} {{ c }}{% if d %}!{% endif %}",
            r#"{"a": 0.5, "b": 2.0, "c": 18446744073709551615, "d": 0}"#,
            "0.5 2 18446744073709551615",
        ),
        (
            "{{ mode }}{% if 'k' in m %}!{% endif %}",
            r#"{"mode": "fast", "m": {"k": 1}}"#,
            "fast!",
        ),
    ];
    for (template, values, expected) in cases {
        assert_eq!(
            show(template, values, &["--exact"]).exits(0).stdout,
            expected
        );
    }
}

#[test]
fn a_value_that_would_not_compile_is_refused() {
    let cases = [
        ("{{ a }}", r#"{"a": null}"#, "`a` is null"),
        (
            "{{ a }}",
            r#"{"a": true}"#,
            "`a` takes an integer, a float or a string, not true",
        ),
        (
            "{% if a > 1 %}x{% endif %}",
            r#"{"a": "2"}"#,
            "`a` takes an integer, not \"2\"",
        ),
        (
            "{% for x in a %}{{ x.n }}{% endfor %}",
            r#"{"a": [{"n": []}]}"#,
            "`a[].n` takes",
        ),
    ];
    for (template, values, complaint) in cases {
        assert_eq!(
            show(template, values, &[])
                .exits(2)
                .complains(complaint)
                .stdout,
            ""
        );
    }
}

#[test]
fn set_reads_a_value_as_the_template_uses_it() {
    let template = "{{ v }} {% if on %}on{% endif %}{% if n > 1 %}{{ n }}{% endif %} {{ xs | join('+') }} \
        {% for t in ts %}{{ t.n }}{% endfor %} {{ a.b }}{{ a.c }}";
    let settings = [
        "v=1.10",
        "on=false",
        "n=2",
        "xs=a, b",
        "ts=[{n = 'x'}]",
        "a.b=null",
    ];
    let flags = Vec::from_iter(settings.into_iter().flat_map(|it| ["--set", it]));
    let run = show(template, r#"{"on": true, "a": {"b": 1, "c": 2}}"#, &flags);
    assert_eq!(run.exits(0).stdout, "1.10 2 a+b x null2");
}

#[test]
fn exact_names_all_that_is_read_and_not_given() {
    let template = "{{ a }}{% if b %}{{ c }}{% endif %}{% for t in ts %}{{ t.n }}{% endfor %}";
    let values = r#"{"b": false, "ts": [{"n": 1}, {}]}"#;
    assert_eq!(
        show(template, values, &[]).exits(0).stdout,
        "{{ a }}1{{ t.n }}"
    );
    let run = show(template, values, &["--exact"]).exits(2);
    let run = run
        .complains("`a` is missing")
        .complains("`ts[].n` is missing");
    assert_eq!(run.never_says("`c`").stdout, "");
}
