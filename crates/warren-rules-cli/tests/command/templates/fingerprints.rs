//! Users log fingerprints, so these numbers may never change.

use crate::project::Project;

/// With the declared root below, these have every operator, use and step.
const OPEN: &[(&str, &str)] = &[
    (
        "{% if not a and (b or c is defined) %}1{% elif d == true %}2{% else %}3{% endif %}",
        "c9d89cc8ca9aa5ce",
    ),
    (
        "{% if n < 1 %}1{% elif n == 2 %}2{% elif n > 3 %}3{% elif n >= m %}4{% endif %}",
        "ab5ba1e4ba18431f",
    ),
    (
        r#"{% if s == "k" %}1{% elif s != t %}2{% elif "x" in xs %}3{% elif s in ["p", "q"] %}4{% endif %}"#,
        "78d6cb2eb1c5e294",
    ),
    (
        "{% for x in xs if x.on %}{{ loop.index }}{{ loop.index0 }}{% if loop.last %}.{% endif %}{% for k, v in x.m.items() %}{{ k }}{{ v }}{% endfor %}{% else %}-{% endfor %}",
        "dfa2d48d67f84697",
    ),
    (
        r#"{{ a.b }}{{ a.c() }}{{ p[1] }}{{ own() }}{{ o | default("-") }}"#,
        "7143a0933525dbd3",
    ),
    (
        r#"{{ xs | join(", ") }}{{ xs | length }}{{ s | trim | length }}{{ s | indent(2) }}{{ s | replace("a", "b") }}{{ s | e }}{{ s | tojson }}"#,
        "38ec6de1557e78c6",
    ),
    (
        "A {{ a }}\n{% include \"part.md\" %}\nB\n",
        "1da69f6dd432c1b9",
    ),
];

fn fingerprint(project: &Project) -> serde_json::Value {
    let stats = project.line("stats --format json").exits(0).json();
    stats["modes"][0]["fingerprint"].clone()
}

#[test]
fn prompts_with_open_inputs_keep_their_fingerprints() {
    let project = Project::with_rules(&[
        ("rules.toml", "layout = 'files'\ntemplates = true\n"),
        ("__shared__/part.md", "{% if b %}Part.{% endif %}"),
    ]);
    for (template, expected) in OPEN {
        project.rule("a.md", template);
        assert_eq!(fingerprint(&project), *expected, "{template}");
    }
}

#[test]
fn a_block_with_choices_constants_and_a_mode_keeps_its_fingerprint() {
    let settings = "templates = true\nconstants.beta = true\ninputs = { edit = ['whole', 'patch'], on = 'bool' }\n";
    let global = "{% if beta and on %}{{ edit }}{% endif %}{% if mode == edit %}!{% endif %}\n";
    let project = Project::with_rules(&[
        ("rules.toml", settings),
        ("__global__/a.md", global),
        ("chat/b.md", "In {{ mode }}.\n"),
    ]);
    assert_eq!(fingerprint(&project), "2ce9d09dda3b66a5");
}
