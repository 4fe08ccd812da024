//! Compiles each file of `cases`. `TRYBUILD=overwrite` rewrites the expected output.

use std::path::Path;

const INPUTS: &str = "templates = true\n\n[inputs]\nproject = \"text\"\non = \"bool\"\n";

const FILES: &[(&str, &str)] = &[
    ("inputs/rules.toml", INPUTS),
    (
        "inputs/__global__/a.md",
        "{% if on %}{{ project }}{% endif %}",
    ),
    ("misspelt/rules.toml", INPUTS),
    (
        "misspelt/__global__/a.md",
        "{% if on %}\n{% include \"part.md\" %}\n{% endif %}",
    ),
    (
        "misspelt/__shared__/part.md",
        "# Part\n\nWork on {{ projcet }}.",
    ),
    (
        "undeclared/rules.toml",
        "templates = true\ninputs.anything = \"int\"",
    ),
    ("undeclared/__global__/a.md", "{{ anything }}"),
    ("prompts/rules.toml", "layout = \"files\"\ntemplates = true"),
    ("prompts/prints.md", "Intro.\nNote: {{ it }}"),
    ("prompts/tests.md", "{% if it %}On.{% endif %}"),
    ("prompts/defined.md", "{% if it is defined %}On.{% endif %}"),
    (
        "prompts/loops.md",
        "{% for x in it %}{{ x.name }}{% endfor %}",
    ),
    ("prompts/joins.md", "{{ it | join(', ') }}"),
    ("prompts/field.md", "{{ it.name }}"),
    ("prompts/orders.md", "{% if it > 1 %}Many.{% endif %}"),
    ("prompts/flag.md", "{% if it == true %}On.{% endif %}"),
    ("prompts/equal.md", "{% if it == other %}Same.{% endif %}"),
    ("prompts/length.md", "{{ it | length }}"),
    ("prompts/searches.md", "{% if 'a' in it %}Found.{% endif %}"),
    ("prompts/json.md", "{{ it | tojson }}"),
    ("prompts/twice.md", "{{ projcet }} and {{ projcet }}"),
    (
        "filtered/rules.toml",
        "templates = true\ninputs.name = \"text\"",
    ),
    ("filtered/__global__/a.md", "Greet\n{{ name | trim }}."),
    (
        "lookalikes/rules.toml",
        "templates = true\n[inputs]\n\"caf\u{E9}\" = \"text\"\n\"cafe\u{301}\" = \"text\"",
    ),
    (
        "lookalikes/__global__/a.md",
        "{{ caf\u{E9} }} {{ cafe\u{301} }}",
    ),
    (
        "cached/rules.toml",
        "layout = \"files\"\ntemplates = true\nvolatile = [\"now\"]",
    ),
    ("cached/clock.md", "It is {{ now }}."),
    (
        "cached/list.md",
        "{% for section in sections %}{{ section }}\n{% endfor %}",
    ),
    (
        "cached/macros.md",
        "{% macro quote(text) %}> {{ text }}{% endmacro %}\n{% macro hi(who) %}Hi {{ woh }}, {{ who }}.{% endmacro %}",
    ),
    (
        "cached/system.md",
        "{% import 'macros.md' as m %}\nYou are {{ name }}.\n{{ m.quote(section) }}\n{% cache_boundary %}\nGo.",
    ),
    (
        "cached/slip.md",
        "{% import 'macros.md' as m %}\n{{ m.hi(nmae) }}",
    ),
    ("rules/chat/a.md", "1. Be plain."),
    ("rules/code-review/a.md", "1. Quote the line."),
    ("broken/chat/tone.md", "# Tone\n\n##Words\n1. Be plain.\n"),
    (
        "broken/__global__/format.md",
        "1. Answer like this:\n\n```json\n{}\n",
    ),
    ("broken/stray.md", "1. Lost."),
    ("warned/chat/a.md", "## Empty\n\n## Tone\n1. Be plain.\n"),
    ("clashing/2fa/a.md", "a"),
    ("clashing/code-review/a.md", "a"),
    ("clashing/code_review/a.md", "a"),
    (
        "config.toml",
        "[workspaces.night]\ndirectives = [\"bsae\"]\n",
    ),
    ("directives/base.md", "a"),
    ("unparsed.toml", "[workspaces.night\n"),
];

#[test]
fn messages() {
    // A macro's paths count from the crate that trybuild generates.
    let generated = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("tests/trybuild/ui");
    for (path, text) in FILES {
        test_support::write(&generated, path, text);
    }
    trybuild::TestCases::new().compile_fail("cases/*.rs");
}
