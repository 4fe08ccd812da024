//! Seeded random templates: their bytes are minijinja's, and what the checks say of them is true.

use std::collections::HashSet;

use fastrand::Rng;
use serde_json::Value as Json;
use test_support::templates::{MODES, Reads, Sample, random_values};
use warren_rules_compiler::{Bundle, Explorer, Rendering, Selection, Table, Value};

use crate::scratch::Scratch;

pub(crate) fn value(json: &Json) -> Value {
    match json {
        Json::Bool(flag) => Value::Bool(*flag),
        Json::Number(number) => Value::Integer(number.as_i64().unwrap().into()),
        Json::String(text) => Value::Text(text.as_str().into()),
        Json::Array(items) => Value::List(items.iter().map(value).collect()),
        Json::Object(fields) => Value::Record(
            fields
                .iter()
                .map(|(name, it)| (name.as_str().into(), value(it)))
                .collect(),
        ),
        Json::Null => Value::Absent,
    }
}

fn render<'a>(bundle: &'a Bundle, selection: &Selection, values: &Value) -> Rendering<'a> {
    let table = Table::new(&bundle.tree(selection), values);
    let rendering = bundle.trace(selection, &table);
    assert!(table.gaps().is_empty());
    rendering
}

pub(crate) fn each_sample(
    count: u64,
    reads: Reads,
    check: impl Fn(&Sample, &Bundle, &Scratch, &mut Rng),
) {
    let scratch = Scratch::new();
    for seed in 0..count {
        let sample = Sample::new(seed, reads);
        sample.write(&scratch.base().join("rules"));
        let compilation = scratch.compile();
        let refusal = compilation
            .diagnostics
            .iter()
            .find(|it| it.is_error() && it.lint.name != "no-rules");
        assert!(
            refusal.is_none(),
            "{:?}\n{}",
            refusal.map(|it| (&it.message, it.place.location())),
            sample.listing()
        );
        check(
            &sample,
            &compilation.bundle.unwrap(),
            &scratch,
            &mut Rng::with_seed(seed),
        );
    }
}

#[test]
fn the_samples_have_every_way_to_compose() {
    let mut listings = String::new();
    for seed in 0..48 {
        listings += &Sample::new(seed, Reads::Undeclared).listing();
    }
    let constructs = [
        "macro own_",
        "import 'macros.md' as lib",
        "import say",
        "say as my_say",
        "lib.rule()",
        "my_flags(",
        "lib.row(tool",
        "lib.listed(dirs",
        "lib.offer(maybe",
        "lib.say(name=",
        "say(company",
        "{% cache_boundary %}",
        "{%- cache_boundary",
        "{%+ cache_boundary",
        "cache_boundary -%}",
        "cache_boundary +%}",
        "include 'cut.md'",
        "| upper",
        "| lower",
    ];
    for construct in constructs {
        assert!(listings.contains(construct), "{construct}");
    }
    // Only the library's macros have these names, so this is a macro that calls a macro.
    let mut libraries = listings
        .split("==> ")
        .filter(|file| file.starts_with("__shared__/macros.md"));
    assert!(libraries.any(|library| library.contains("{{ flags(")));
}

#[test]
fn the_bytes_are_minijinjas() {
    compare_with_minijinja(Reads::Filtered);
}

#[test]
fn so_are_those_of_a_folder_of_prompts() {
    compare_with_minijinja(Reads::Undeclared);
}

fn compare_with_minijinja(reads: Reads) {
    each_sample(200, reads, |sample, bundle, _, random| {
        for (mode, selection) in MODES.into_iter().zip(&bundle.modes).cycle().take(6) {
            let values = sample.values(random);
            let rendering = render(bundle, selection, &value(&values));
            assert_eq!(
                rendering.block.text,
                sample.expected(mode, &values),
                "{mode} {values}\n{}",
                sample.listing()
            );
        }
    });
}

#[test]
fn no_outcome_is_larger_or_smaller_than_the_checks_say() {
    each_sample(40, Reads::Everything, |sample, bundle, _, random| {
        let mut explorer = Explorer::new(bundle);
        for selection in &bundle.modes {
            let smallest = explorer.smallest(selection);
            let sizes = smallest.bytes..=explorer.widest(selection, None).unwrap().bytes;
            for values in (0..30).map(|_| random_values(random, true)) {
                let text = render(bundle, selection, &value(&values)).block.text;
                assert!(
                    sizes.contains(&text.len()),
                    "{text:?} {sizes:?} {:?} {values}\n{}",
                    smallest.text,
                    sample.listing()
                );
            }
        }
    });
}

fn every_setting() -> impl Iterator<Item = Value> {
    (0..12).map(|n| {
        let edit = ["whole", "by-line", "patch"][n / 4];
        value(&serde_json::json!({ "a": n & 1 == 0, "b": n & 2 == 0, "edit": edit }))
    })
}

#[test]
fn with_bools_and_choices_the_sizes_are_those_of_real_outcomes() {
    each_sample(150, Reads::Settings, |sample, bundle, _, _| {
        let mut explorer = Explorer::new(bundle);
        for selection in &bundle.modes {
            let lengths = Vec::from_iter(
                every_setting().map(|it| render(bundle, selection, &it).block.text.len()),
            );
            let said = [
                explorer.smallest(selection),
                explorer.largest(selection, None).unwrap(),
            ];
            let real = [lengths.iter().min(), lengths.iter().max()].map(|it| *it.unwrap());
            assert_eq!(said.map(|it| it.bytes), real, "{}", sample.listing());
            assert!(explorer.largest(selection, Some(real[1])).is_none());
        }
    });
}

#[test]
fn a_branch_that_some_inputs_take_is_never_called_dead() {
    let dead_arms = std::cell::Cell::new(0);
    each_sample(100, Reads::Everything, |sample, bundle, scratch, random| {
        let settings = std::fs::read_to_string(scratch.base().join("rules/rules.toml")).unwrap();
        let found = scratch
            .write(
                "rules/rules.toml",
                settings.replace("dead-rule = \"allow\"", ""),
            )
            .compile();
        let dead = found
            .diagnostics
            .iter()
            .filter(|it| it.lint.name == "dead-rule");
        let dead: HashSet<_> = dead.map(|it| it.place.order()).collect();
        dead_arms.set(dead_arms.get() + dead.len());
        for selection in bundle.modes.iter().cycle().take(40) {
            let values = random_values(random, false);
            for (_, draft) in render(bundle, selection, &value(&values)).drafts {
                let taken = draft.decisions.iter().map(|it| &it.arms[it.taken]);
                for arm in
                    taken.filter(|it| it.opener != warren_rules_compiler::template::Opener::Implied)
                {
                    assert!(
                        !dead.contains(&arm.place.order()),
                        "{} {values}\n{}",
                        arm.wording,
                        sample.listing()
                    );
                }
            }
        }
    });
    assert!(dead_arms.get() > 20);
}

#[test]
fn a_long_text_can_equal_another() {
    for test in ["> 2", "== 40", ">= 5000"] {
        let rule =
            format!("Hello.{{% if name | length {test} and name == note %}} Same.{{% endif %}}");
        let scratch = Scratch::with_rule(rule);
        let settings = "templates = true\ninputs = { name = 'text', note = 'text' }";
        let lints = scratch.write("rules/rules.toml", settings).lints();
        assert!(lints.is_empty(), "{test}: {lints:?}");
    }
}
