//! `stats`, over every outcome.

use serde_json::json;
use tiktoken_rs::o200k_base_singleton;

use super::project;
use crate::project::Project;

#[test]
fn stats_gives_the_extremes_and_the_inputs_of_the_largest() {
    let project = project();
    let stats = project.line("stats --format json").exits(0).json();
    let texts = "--set project= --set names= --set issue.title=";
    let show = |inputs: &str| {
        project
            .line(&format!("show code {texts} {inputs}"))
            .exits(0)
            .stdout
    };
    let largest = show(&format!(
        "--set edit=patch --set unattended=true --set retries={} --set tools=[{{name='',risky=true}}]",
        i64::MIN
    ));
    let smallest = show("--set edit=whole --set unattended=true --set retries=0 --set tools=");
    let code = &stats["modes"][1];
    assert_eq!(
        [&code["bytes"], &code["smallest_bytes"]],
        [largest.len(), smallest.len()]
    );
    assert_eq!(
        code["tokens"],
        o200k_base_singleton().encode_ordinary(&largest).len()
    );
    let inputs = code["largest_inputs"].as_array().unwrap();
    assert!(inputs.contains(&json!("edit = \"patch\"")), "{stats}");
    assert!(stats["global"].is_null() && code["fingerprint"].is_string());
    assert_eq!([&stats["modes"][0]["files"], &code["files"]], [2, 3]);
}

/// With 40 bools, and for each the text that `rule` gives for its number.
fn with_bools(rule: fn(usize) -> String) -> Project {
    let inputs = String::from_iter((0..40).map(|it| format!("b{it} = 'bool'\n")));
    Project::with_rules(&[
        (
            "rules.toml",
            &format!("templates = true\n[inputs]\n{inputs}"),
        ),
        ("__global__/a.md", &String::from_iter((0..40).map(rule))),
    ])
}

#[test]
fn independent_inputs_are_solved_exactly_however_many() {
    with_bools(|it| format!("{{% if b{it} %}}\nNo\n{{% else %}}\nRule {it:02}\n{{% endif %}}\n"))
        .line("stats --max-tokens 150")
        .exits(1)
        .prints("(global)       136      336")
        .prints("b39 = false")
        .never_says("bounds")
        .complains("the global block has");
}

#[test]
fn stats_says_when_too_many_inputs_depend_on_each_other() {
    let project = with_bools(|it| {
        let [b, c] = [(it + 1) % 40, (it * 7 + 3) % 40];
        format!("{{% if b{it} == b{b} and b{c} %}}A{{% elif b{it} != b{c} %}}Rule{{% endif %}}\n")
    });
    project
        .line("stats")
        .exits(0)
        .prints("these sizes are bounds");
}

#[test]
fn without_inputs_a_template_is_measured_as_it_is_sent() {
    let project = Project::with_rules(&[
        ("rules.toml", "templates = true\n"),
        (
            "__global__/a.md",
            "{% if mode == 'chat' %}\nChat more.\n{% endif %}\n",
        ),
        ("chat/b.md", "Chat.\n"),
    ]);
    let stats = project.line("stats --format json").exits(0).json();
    assert_eq!(
        [
            &stats["global"]["bytes"],
            &stats["largest_files"][0]["bytes"]
        ],
        [0, 10]
    );
    assert_eq!(
        stats["modes"][0]["bytes"],
        project.line("show chat").stdout.len()
    );
    project
        .line("explain")
        .exits(0)
        .prints("`mode == 'chat'` is false")
        .prints("its conditions leave no text");
}
