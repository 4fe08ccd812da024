//! Values for inputs that nothing declares.

use crate::project::{Project, Run};

const SETTINGS: &str = "layout = 'files'\ntemplates = true\n";

fn prompt(template: &str) -> Project {
    Project::with_rules(&[("rules.toml", SETTINGS), ("a.md", template)])
}

/// `values` is JSON if it starts with a brace, and otherwise TOML.
fn show(project: &Project, values: &str) -> Run {
    project
        .write("values", values)
        .line("show a --exact --values values")
}

#[test]
fn numbers_print_as_rust_prints_them() {
    let mut random = fastrand::Rng::with_seed(26);
    let mut written = vec![u128::MAX.to_string(), i128::MIN.to_string()];
    let mut printed = written.clone();
    for _ in 0..300 {
        let unsigned = random.u128(..) >> random.u32(..128);
        let signed = random.i128(..) >> random.u32(..128);
        let float = f64::from_bits(random.u64(..f64::INFINITY.to_bits()));
        written.extend([
            unsigned.to_string(),
            signed.to_string(),
            format!("{float:e}"),
        ]);
        printed.extend([unsigned.to_string(), signed.to_string(), float.to_string()]);
    }
    let list = format!("[{}]", written.join(","));
    let expected = printed.join(" ");
    let project = prompt("{{ xs | join(' ') }}");
    // Digits and quotes in strings are no numbers.
    let json = format!(r#"{{"1\"-2\\": "3", "e": [true, 4], "xs": {list}}}"#);
    assert_eq!(show(&project, &json).exits(0).stdout, expected);
    let toml = format!("xs = {list}");
    assert_eq!(show(&project, &toml).exits(0).stdout, expected);
    let set = project.line(&format!("show a --set xs={list}"));
    assert_eq!(set.exits(0).stdout, expected);

    let special = show(&project, "xs = [0xff, 1_000, +1_0.5, nan, -inf, -0.0]");
    assert_eq!(special.exits(0).stdout, "255 1000 10.5 NaN -inf -0");
}

#[test]
fn an_integer_past_128_bits_is_refused_or_kept_as_text() {
    let digits = "340282366920938463463374607431768211456";
    let project = prompt("{{ n }}");
    for values in [format!(r#"{{"n": {digits}}}"#), format!("n = {digits}")] {
        show(&project, &values).exits(1).complains("128 bits");
    }
    let line = format!("show a --set n={digits}");
    assert_eq!(project.line(&line).exits(0).stdout, digits);
    prompt("{% if n > 1 %}x{% endif %}").line(&line).exits(2);
}

#[test]
fn tables_keep_their_written_order() {
    let project = prompt("{% for k, v in m.items() %}{{ k }}{{ v.n }}{% endfor %}");
    for values in [
        "m = { z = { n = 1 }, a = { n = 2 } }",
        "m.z.n = 1\nm.a.n = 2\nm.z.other = 3",
        "[m.z]\nn = 1\n[m.a]\nn = 2\n[m.z.more]",
        r#"{"m": {"z": 0, "a": {"n": 2}, "z": {"n": 1}}}"#,
    ] {
        assert_eq!(show(&project, values).exits(0).stdout, "z1a2", "{values}");
    }
    for flags in ["m.z.n=1 --set m.a.n=2", "m={z={n=1},a={n=2}}"] {
        let run = project.line(&format!("show a --set {flags}"));
        assert_eq!(run.exits(0).stdout, "z1a2");
    }
}

#[test]
fn only_inputs_of_one_type_are_compared() {
    let project = prompt("{% if a == b %}same{% else %}other{% endif %}");
    let largest = format!("a = {}\nb = {}", u128::MAX, u128::MAX - 1);
    assert_eq!(show(&project, &largest).exits(0).stdout, "other");
    assert_eq!(show(&project, "a = 'x'\nb = 'x'").exits(0).stdout, "same");
    for (values, complaint) in [
        ("a = '1'\nb = 1", "`b` takes a string, not 1"),
        ("a = 1\nb = '1'", "`b` takes an integer, not \"1\""),
        ("a = true\nb = 1", "`b` takes a bool, not 1"),
        ("a = 1.0\nb = 1", "not the float 1"),
    ] {
        show(&project, values).exits(2).complains(complaint);
    }
}

#[test]
fn a_float_can_only_be_printed_and_tested() {
    for template in [
        "{% if x > 1 %}a{% endif %}",
        "{{ x | tojson }}",
        "{{ x | length }}",
    ] {
        show(&prompt(template), "x = 2.0")
            .exits(2)
            .complains("float");
    }
    let project = prompt("{% if x == '0.5' %}{{ x }}{% endif %}");
    assert_eq!(show(&project, "x = 0.5").exits(0).stdout, "0.5");
    let project = prompt("{{ 'y' if x else 'n' }}");
    assert_eq!(show(&project, "x = 0.5").exits(0).stdout, "y");
    assert_eq!(show(&project, "x = -0.0").exits(0).stdout, "n");
}

#[test]
fn the_methods_of_options_and_collections_are_known() {
    let project = prompt(
        "{% if a.is_none() %}N{% endif %}{% if b.is_some() %}S{{ b }}{% endif %}\
         {% if xs.is_empty() %}E{% endif %}{{ text.len() }}",
    );
    let values = r#"{"a": null, "b": "", "xs": [], "text": "é"}"#;
    assert_eq!(show(&project, values).exits(0).stdout, "NSE2");
}

#[test]
fn an_unknown_name_in_set_is_wrong_usage() {
    let project = prompt(
        "{% if quiet %}{{ user.name }}{% endif %}{% for t in tools %}{{ t.title }}{% endfor %}",
    );
    project.rule("b.md", "{{ elsewhere }}");
    for (assignment, complaint) in [
        ("queit=true", "no input `queit`; did you mean `quiet`?"),
        (
            "user.nmae=A",
            "no field `nmae` of `user`; did you mean `name`?",
        ),
        ("user={nmae='A'}", "did you mean `name`?"),
        ("tools=[{titel='A'}]", "of `tools[]`; did you mean `title`?"),
        ("quiet.very=true", "no field `very` of `quiet`"),
        ("elsewhere=1", "it reads `quiet`, `tools`, `user`"),
    ] {
        let run = project.line(&format!("show a --set {assignment}"));
        assert_eq!(run.exits(2).complains(complaint).stdout, "");
    }
    let run = project.line("show a --set user.name=A --set tools=[{title='T',unread=1}]");
    assert_eq!(run.exits(0).stdout, "T");
}

#[test]
fn a_declared_input_is_checked_beside_open_ones() {
    let project = prompt("{{ name }} {{ mode }}{% if level == 'low' %}!{% endif %}");
    project.rule(
        "rules.toml",
        format!("{SETTINGS}inputs.level = ['low', 'high']"),
    );
    let values = "name = 1\nmode = 'fast'\nunread = 2\nlevel = 'low'";
    assert_eq!(show(&project, values).exits(0).stdout, "1 fast!");
    for (flags, complaint) in [
        ("level=lwo", "`level` takes `low` or `high`"),
        ("levle=low", "did you mean `level`?"),
        ("name=A", "`level` is missing"),
    ] {
        let run = project.line(&format!("show a --set {flags}"));
        run.exits(2).complains(complaint);
    }
    show(&project, "level = 3").exits(2).complains("not 3");
}
