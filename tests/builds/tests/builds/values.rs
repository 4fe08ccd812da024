//! For any type, the derive gives what the table of uses promises, or refuses at the Markdown's line.

use test_support::templates::minijinja_render;
use test_support::{Build, Consumer, checkout};
use warren_rules_compiler::template::{Type, Usage};

use crate::SCRATCH;

/// A Rust type, a value of it, that value as JSON, and what it is to a template.
const SAMPLES: &[(&str, &str, &str, Type)] = &[
    ("bool", "true", "true", Type::Bool),
    ("Arc<bool>", "false.into()", "false", Type::Bool),
    ("u8", "0", "0", Type::Integer),
    ("Box<i64>", "2.into()", "2", Type::Integer),
    ("f64", "0.5", "0.5", Type::Float),
    ("String", "\"aé\".into()", "\"aé\"", Type::Text),
    ("Cow<'static, str>", "\"\".into()", "\"\"", Type::Text),
    ("Named", "Named", "\"a\"", Type::Choice),
    (
        "Vec<&'static str>",
        "vec![\"a\", \"b\"]",
        "[\"a\", \"b\"]",
        Type::Texts,
    ),
    ("BTreeSet<u8>", "[].into()", "[]", Type::Texts),
    ("Range<u8>", "1..3", "[1, 2]", Type::Texts),
    ("Arc<[Record]>", "[Record].into()", "[{}]", Type::List),
    (
        "BTreeMap<String, u8>",
        "[(\"a\".into(), 1)].into()",
        "{\"a\": 1}",
        Type::Map,
    ),
    ("Record", "Record", "{}", Type::Record),
    ("Option<Vec<u8>>", "None", "null", Type::Absent),
];

const TYPES: &str = "#![allow(deprecated, dead_code, unused_imports)]
    use std::{borrow::Cow, collections::*, fmt, ops::{Deref, Range}, path::PathBuf, sync::Arc};
    use serde_json::Value;
    use warren_rules::Render;
    struct Record;
    struct Named;
    impl fmt::Display for Named { fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { f.write_str(\"a\") } }
    struct Key(String);
    impl Deref for Key { type Target = str; fn deref(&self) -> &str { &self.0 } }
    impl fmt::Display for Key { fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { f.write_str(\"***\") } }
    struct Broken;
    impl fmt::Display for Broken { fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result { Err(fmt::Error) } }";

fn template(usage: Usage) -> &'static str {
    match usage {
        Usage::Truth => "{{ 'y' if x else 'n' }}",
        Usage::Presence => "{{ 'y' if x is defined else 'n' }}",
        Usage::Text => "{{ x }}",
        Usage::String => "{{ x | tojson }}",
        Usage::Integer => "{{ 'y' if x > 1 else 'n' }}",
        Usage::Bool => "{{ 'y' if x == true else 'n' }}",
        Usage::Comparable => "{{ 'y' if x == x else 'n' }}",
        Usage::Length => "{{ x | length }}",
        Usage::Items => "{% for _item in x %}.{% else %}none{% endfor %}",
        Usage::Texts => "{{ x | join('+') }}",
        Usage::Members => "{{ 'y' if 'a' in x else 'n' }}",
    }
}

/// Prompts that each stand on the second line of a file of their own, with one field `x`.
struct Prompts {
    consumer: Consumer,
    items: String,
    calls: String,
    count: usize,
}

impl Prompts {
    fn new(name: &str) -> Self {
        let consumer = Consumer::bare(SCRATCH, name);
        let ours = Consumer::dependencies_in(&checkout().join("crates"), &[]);
        consumer
            .manifest(&format!("{ours}serde_json = '1'"))
            .track(&["p"])
            .write("p/rules.toml", "layout = 'files'\ntemplates = true\n");
        Self {
            consumer,
            items: String::new(),
            calls: String::new(),
            count: 0,
        }
    }

    /// `call` is an expression over `prompt`, whose value is printed.
    fn add_call(&mut self, template: &str, kind: &str, value: &str, call: &str) {
        let number = self.count;
        self.consumer
            .write(&format!("p/p{number}.md"), format!("{{# -#}}\n{template}"));
        self.items += &format!(
            "#[derive(Render)] #[render(\"p\", mode = \"p{number}\")] struct P{number} {{ x: {kind} }}\n"
        );
        self.calls +=
            &format!("let prompt = P{number} {{ x: {value} }}; print!(\"{{}}\\0\", {call});\n");
        self.count += 1;
    }

    fn add(&mut self, template: &str, kind: &str, value: &str) {
        self.add_call(template, kind, value, "prompt.render()");
    }

    fn build(&self) -> Build {
        let main = format!("{TYPES}\n{}fn main() {{\n{}}}", self.items, self.calls);
        self.consumer.write("src/main.rs", main).build()
    }
}

#[test]
fn a_type_that_fits_gives_minijinjas_bytes() {
    let mut prompts = Prompts::new("values-that-fit");
    let mut expected = Vec::new();
    for usage in Usage::ALL {
        for (kind, value, json, _) in SAMPLES.iter().filter(|sample| usage.allows(sample.3)) {
            prompts.add(template(usage), kind, value);
            let text = minijinja_render(template(usage), &format!("{{\"x\": {json}}}"));
            expected.push((text, format!("{usage:?} of {kind}")));
        }
    }
    for (template, kind, value, text) in [
        (
            "{{ x }} {{ x | length }}",
            "PathBuf",
            "\"/srv/é\".into()",
            "/srv/é 6",
        ),
        (
            "{{ x }} {{ x | tojson }} {{ x | length }}",
            "Key",
            "Key(\"hunter2\".into())",
            "*** \"***\" 3",
        ),
        (
            "{{ 'y' if x else 'n' }}",
            "Option<Range<u8>>",
            "Some(1..1)",
            "n",
        ),
        (
            "{{ 'y' if x[0] > x[1] and x[0] != x[1] }}",
            "(u128, u128)",
            "(u128::MAX, u128::MAX - 1)",
            "y",
        ),
        (
            "{{ 'y' if x[0] > x[1] }}",
            "(u128, i128)",
            "(1 << 127, i128::MAX)",
            "y",
        ),
        (
            "{{ 'y' if ('a' if x) == '' else 'n' }}",
            "bool",
            "false",
            "n",
        ),
        (
            "{% if x.is_some() %}[{{ x }}]{% endif %}",
            "Option<String>",
            "Some(\"\".into())",
            "[]",
        ),
        (
            "{% if x.is_none() %}no{% else %}[{{ x }}]{% endif %}",
            "Option<u8>",
            "Some(0)",
            "[0]",
        ),
        (
            "{{ x.as_str() | default('none') }}",
            "Value",
            "\"pro\".into()",
            "pro",
        ),
    ] {
        prompts.add(template, kind, value);
        expected.push((text.to_owned(), template.to_owned()));
    }
    let is_told = "Render::write_to(&prompt, &mut String::new()).is_err() && std::panic::catch_unwind(|| prompt.render()).is_err()";
    for (template, kind, value) in [
        ("{{ x }}", "Broken", "Broken"),
        ("{{ x | trim }}", "Broken", "Broken"),
        ("{{ 'y' if x == '' }}", "Broken", "Broken"),
        ("{{ x | join }}", "[Broken; 1]", "[Broken]"),
        ("{{ 'y' if '' in x }}", "[Broken; 1]", "[Broken]"),
    ] {
        prompts.add_call(template, kind, value, is_told);
        expected.push(("true".to_owned(), format!("{template} fails")));
    }
    let output = prompts.build().output();
    assert_eq!(output.matches('\0').count(), expected.len());
    for (text, (expected, case)) in output.split('\0').zip(expected) {
        assert_eq!(text, expected, "{case}");
    }
}

#[test]
fn any_other_type_is_refused_at_its_line() {
    let mut prompts = Prompts::new("values-that-do-not-fit");
    let mut cases = Vec::new();
    let mut add = |template: &str, kind: &str| {
        prompts.add(template, kind, "unimplemented!()");
        cases.push(format!("{template} on {kind}"));
    };
    for usage in Usage::ALL {
        for (kind, ..) in SAMPLES.iter().filter(|sample| !usage.allows(sample.3)) {
            add(template(usage), kind);
        }
        add(template(usage), "Value");
        add(template(usage), "Arc<Value>");
    }
    add(template(Usage::Truth), "Option<Value>");
    add(template(Usage::Texts), "Vec<Value>");
    add(template(Usage::Items), "HashSet<u8>");
    add(template(Usage::Items), "PathBuf");
    add(template(Usage::Members), "PathBuf");
    let build = prompts.build();
    for (number, case) in cases.iter().enumerate() {
        let place = format!("p/p{number}.md:2:");
        let is_named = build.errors.iter().any(|error| error.starts_with(&place));
        assert!(is_named, "{case}");
    }
    let strays = Vec::from_iter(
        build
            .errors
            .iter()
            .filter(|error| !error.starts_with("p/p")),
    );
    assert_eq!(strays, [""; 0]);
}

#[test]
fn a_missing_member_of_another_type_names_its_file_and_line() {
    let mut prompts = Prompts::new("values-that-are-missing");
    prompts.add("{{ x.nmae }}", "Record", "Record");
    prompts.add(
        "{% for y in x %}{{ y.nmae() }}{% endfor %}",
        "Vec<Record>",
        "vec![]",
    );
    prompts.add(
        "{% if x %}{{ x[2] }}{% endif %}",
        "Option<(u8, u8)>",
        "None",
    );
    prompts.add("{{ nmae() }}", "u8", "0");
    let build = prompts.build();
    assert_eq!(build.errors.len(), 4, "{}", build.rendered);
    for (number, error) in build.errors.iter().enumerate() {
        assert!(error.contains(&format!("p{number}_md_line_2")), "{error}");
    }
}
