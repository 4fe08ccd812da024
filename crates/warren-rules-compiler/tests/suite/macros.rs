//! What a snapshot cannot show of macros: their limits, and which values a test guards.

use crate::scratch::Scratch;

fn prompt(text: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("rules/rules.toml", "layout = 'files'\ntemplates = true");
    scratch.write("rules/a.md", text);
    scratch
}

/// Thirty macros of `x`. Each has `body`, in which `earlier` is the one before it.
fn chain(first_body: &str, body: &str, argument: &str) -> String {
    let mut text = format!("{{% macro m0(x) %}}{first_body}{{% endmacro %}}");
    for number in 1..30 {
        let body = body.replace("earlier", &format!("m{}", number - 1));
        text += &format!("{{% macro m{number}(x) %}}{body}{{% endmacro %}}");
    }
    text + &format!("{{{{ m29({argument}) }}}}")
}

fn assert_refused_in_little_memory(text: &str) {
    let scratch = prompt(text);
    let refuse = || assert_eq!(scratch.lints(), ["over-limit"], "{text}");
    let used = allocation_counter::measure(refuse);
    assert!(used.bytes_total < 256 << 20, "{text}: {used:?}");
}

#[test]
fn macros_that_double_are_refused() {
    for first_body in ["", "Text.", "{{ x }}"] {
        let text = chain(first_body, "{{ earlier(x) }}{{ earlier(x) }}", "input");
        assert_refused_in_little_memory(&text);
    }
}

#[test]
fn arguments_that_double_are_refused() {
    for (doubled, first) in [
        ("x | replace('a', 'aa')", "input"),
        ("x | replace('a', 'aa')", "'a'"),
        ("x | tojson", "input"),
        ("x or x", "input"),
        ("x if x else x", "input"),
        ("x | default(x)", "input"),
        ("x == x", "input"),
        ("[x, x]", "'a'"),
        ("x.a.b.c.d.e", "input"),
    ] {
        let text = chain("{{ x }}", &format!("{{{{ earlier({doubled}) }}}}"), first);
        assert_refused_in_little_memory(&text);
    }
}

/// The inputs that tests show to be there, at the last use of the input at `path`.
fn present_at(text: &str, path: &str) -> Vec<String> {
    let bundle = prompt(text).compile().bundle.unwrap();
    let inputs = &bundle.templates.inputs;
    let mut present = None;
    bundle.tree(&bundle.modes[0]).each_read(&mut |read| {
        if inputs.path(read.input) == path {
            present = Some(read.present.clone());
        }
    });
    let mut paths = Vec::from_iter(present.unwrap().iter().map(|input| inputs.path(*input)));
    paths.sort();
    paths.dedup();
    paths
}

#[test]
fn an_item_is_guarded_by_the_test_of_its_lists_owner() {
    let each = "{% for x in a.list %}{{ x }}{% endfor %}";
    let guarded = format!("{{% if a %}}{each}{{% endif %}}");
    assert_eq!(present_at(&guarded, "a.list[]"), ["a", "a.list"]);
    assert_eq!(present_at(each, "a.list[]"), ["a.list"]);
}

#[test]
fn an_argument_is_guarded_only_by_a_test_around_its_call_or_its_use() {
    let macros = "{% macro bare(x) %}{{ x }}{% endmacro %}\
                  {% macro tests(x) %}{% if x %}{{ x }}{% endif %}{% endmacro %}";
    let present = |calls: &str| present_at(&format!("{macros}{calls}"), "goal");
    assert_eq!(present("{{ tests(goal) }}"), ["goal"]);
    assert_eq!(
        present("{% if goal %}{{ bare(goal) }}{% endif %}"),
        ["goal"]
    );
    assert!(present("{{ tests(goal) }}{{ bare(goal) }}").is_empty());
}
