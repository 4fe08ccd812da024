//! Templates and values that a careless command would spend all its time or memory on.

use crate::project::Project;

fn prompt(template: &str) -> Project {
    let settings = "layout = 'files'\ntemplates = true\n";
    Project::with_rules(&[("rules.toml", settings), ("a.md", template)])
}

#[test]
fn deep_values_are_refused() {
    let project = prompt("{% for x in a %}x{% endfor %}");
    let dotted = format!("a{}=1", ".a".repeat(50_000));
    let run = project.run(&["show", "a", "--set", &dotted]);
    run.exits(2).complains("127 levels");

    let brackets = "[".repeat(50_000);
    project.write("v.json", format!("{{\"a\": {brackets}"));
    let run = project.line("show a --values v.json");
    run.exits(1).complains("127 levels");
    for toml in [format!("a = {brackets}"), dotted] {
        project.write("v.toml", toml);
        let run = project.line("show a --values v.toml");
        run.exits(1).complains("cannot read the values");
    }
}

#[test]
fn a_rendering_past_the_limit_is_refused() {
    let project =
        prompt("{% for a in xs %}{% for b in xs %}{% if s %}x{% endif %}{% endfor %}{% endfor %}");
    let values = serde_json::json!({ "xs": vec![0; 1_000], "s": "a".repeat(1 << 20) });
    project.write("v.json", values.to_string());
    for command in ["show", "explain"] {
        let run = project.line(&format!("{command} a --values v.json"));
        assert_eq!(run.exits(1).complains("256 MiB").stdout, "");
    }
}

#[test]
fn a_long_map_is_searched_in_a_loop() {
    let project = prompt("{% for k in keys %}{% if k in map %}x{% endif %}{% endfor %}");
    let keys = Vec::from_iter((0..40_000).map(|number| format!("k{number}")));
    let even = keys.iter().step_by(2).map(|key| (key.clone(), 0.into()));
    let values = serde_json::json!({ "keys": keys, "map": serde_json::Map::from_iter(even) });
    project.write("v.json", values.to_string());
    let run = project.line("show a --values v.json");
    assert_eq!(run.exits(0).stdout, "x".repeat(20_000));
}

/// The status of each command, where `template` is what a change has made of a prompt.
fn statuses(template: &str) -> [i32; 5] {
    let project = prompt("Old.");
    project.commit().rule("a.md", template);
    ["check", "show a", "explain a", "stats", "diff"].map(|line| {
        let run = project.line(line);
        let is_refused = (run.stdout.clone() + &run.stderr).contains("[over-limit]");
        run.exits(is_refused.into());
        is_refused.into()
    })
}

#[test]
fn every_command_takes_20_000_operands_or_refuses_them_at_a_limit() {
    let names = Vec::from_iter((0..20_000).map(|number| format!("a{number}")));
    let operands = names.join(" or ");
    for (template, status) in [
        ("{{ OPERANDS }}", 0),
        ("{{ (OPERANDS) | trim }}", 0),
        ("{% if OPERANDS %}x{% endif %}", 0),
        ("{% if (OPERANDS) == 'x' %}x{% endif %}", 1),
    ] {
        let found = statuses(&template.replace("OPERANDS", &operands));
        assert_eq!(found, [status; 5], "{template}");
    }
}

#[test]
fn every_command_refuses_filters_that_multiply_a_text() {
    let filters = " | replace('', 'abcdefgh')".repeat(12);
    for template in [
        "{{ aFILTERS }}",
        "{{ 'a'FILTERS }}",
        "{% if aFILTERS %}x{% endif %}",
    ] {
        let found = statuses(&template.replace("FILTERS", &filters));
        assert_eq!(found, [1; 5], "{template}");
    }
}

#[test]
fn a_very_long_tag_shows_only_its_start() {
    let run = prompt(&format!("{{{{ a{} }}}}", " or a".repeat(5_000))).line("show a");
    let shown = run.exits(0).stdout;
    assert!(shown.starts_with("{{ a or a") && shown.ends_with(" ... }}"));
    assert!(shown.len() < 1_100);
}

#[test]
fn every_command_refuses_a_long_text_for_each_of_many_operands() {
    let operands = format!("(a{})", " or a".repeat(100));
    let text = "b".repeat(200_000);
    for template in [
        format!("{{{{ {operands} | replace('a', '{text}') }}}}"),
        format!("{{{{ {operands} | join('{text}') }}}}"),
        format!("{{% if {operands} == '{text}' %}}x{{% endif %}}"),
    ] {
        assert_eq!(statuses(&template), [1; 5]);
    }
}
