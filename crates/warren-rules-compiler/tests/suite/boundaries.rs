//! Seeded random templates: no volatile input changes a byte before a cache boundary.

use std::cell::Cell;
use std::fs;

use fastrand::Rng;
use serde_json::Value as Json;
use test_support::templates::{MODES, Reads, Sample};
use warren_rules_compiler::{Bundle, Table};

use crate::scratch::Scratch;
use crate::templates::{each_sample, value};

const REFUSAL: &str = "volatile-before-boundary";

/// The text before each boundary, and last the rest.
fn cut(text: &str, boundaries: &[usize]) -> Vec<String> {
    let mut parts = Vec::new();
    let mut start = 0;
    for &end in boundaries {
        parts.push(text[start..end].to_owned());
        start = end;
    }
    parts.push(text[start..].to_owned());
    parts
}

/// Varies the `volatile` inputs. Gives how often that changed a block which has stable text.
fn assert_stable(sample: &Sample, bundle: &Bundle, volatile: &[&str], random: &mut Rng) -> usize {
    let mut changes = 0;
    for (mode, selection) in MODES.into_iter().zip(&bundle.modes) {
        let tree = bundle.tree(selection);
        let prepared = bundle.prepare(selection);
        let parts = |values: &Json| {
            let marked = prepared.render(bundle, &Table::new(&tree, &value(values)));
            cut(&marked.text, marked.boundaries())
        };
        let values = sample.values(random);
        let context = || format!("{mode} {volatile:?} {values}\n{}", sample.listing());
        let mut stable = parts(&values);
        assert_eq!(
            stable.concat(),
            sample.expected(mode, &values),
            "{}",
            context()
        );
        assert_eq!(stable.len(), sample.boundaries(mode) + 1, "{}", context());

        // What `explain` marks is what is sent.
        let traced = bundle
            .trace(selection, &Table::new(&tree, &value(&values)))
            .block;
        assert_eq!(
            cut(&traced.text, &traced.boundaries),
            stable,
            "{}",
            context()
        );

        let rest = stable.pop();
        for _ in 0..6 {
            let varied = sample.varied(&values, volatile, random);
            let mut other_stable = parts(&varied);
            let other_rest = other_stable.pop();
            assert_eq!(stable, other_stable, "{varied}\n{}", context());
            if rest != other_rest && !stable.concat().is_empty() {
                changes += 1;
            }
        }
    }
    changes
}

#[test]
fn values_that_differ_only_in_volatile_inputs_give_the_same_stable_parts() {
    for reads in [Reads::Filtered, Reads::Undeclared] {
        let changes = Cell::new(0);
        each_sample(60, reads, |sample, bundle, _, random| {
            if !sample.volatile().is_empty() {
                let more = assert_stable(sample, bundle, sample.volatile(), random);
                changes.update(|count| count + more);
            }
        });
        assert!(changes.get() > 50, "{}", changes.get());
    }
}

/// Here the samples take no care where they read the input, so only the compiler's check helps.
#[test]
fn whichever_input_the_compiler_accepts_as_volatile_changes_no_stable_part() {
    let inputs = [
        "a",
        "edit",
        "name",
        "turns",
        "tools",
        "kinds",
        "issue",
        "issue.type",
    ];
    let refusals = Cell::new(0);
    let changes = Cell::new(0);
    each_sample(32, Reads::Filtered, |sample, _, scratch, random| {
        let settings = read(scratch, "rules/rules.toml");
        for input in random.choose_multiple(inputs, 3) {
            let edited = settings.replace("volatile = [", &format!("volatile = [{input:?}, "));
            let compilation = scratch.write("rules/rules.toml", edited).compile();
            if compilation
                .diagnostics
                .iter()
                .any(|found| found.lint.name == REFUSAL)
            {
                refusals.update(|count| count + 1);
                continue;
            }
            let bundle = compilation.bundle.unwrap();
            changes.update(|count| count + assert_stable(sample, &bundle, &[input], random));
        }
    });
    assert!(
        refusals.get() > 20 && changes.get() > 10,
        "{refusals:?} {changes:?}"
    );
}

/// Each reads one of a sample's volatile inputs.
const VOLATILE_READS: [&str; 16] = [
    "{{ note }}",
    "{{ name or note }}",
    "{{ name if b }}",
    "{{ note | trim | length }}",
    "{{ issue['title'] }}",
    "{{ dirs | join }}",
    "{% if name in dirs %}x{% endif %}",
    "{% if a %}x{% elif b %}y{% endif %}",
    "{% for each in dirs %}x{% endfor %}",
    "{% for each in tools if b %}x{% endfor %}",
    "{% for each in tools %}x{% else %}{{ note }}{% endfor %}",
    "{% include 'leak.md' %}",
    "{% from 'leak.md' import leak %}{{ leak(issue) }}",
    "{% macro direct() %}{{ note }}{% endmacro %}{{ direct() }}",
    "{% macro given(name) %}{{ name }}{% endmacro %}{{ given(name=note) }}",
    "{% macro inner(flag) %}{{ 'x' if flag }}{% endmacro %}\
     {% macro outer(flag) %}{{ inner(not flag) }}{% endmacro %}{{ outer(b) }}",
];

const LEAK: &str = "{% macro leak(record) %}{{ record.title }}{% endmacro %}{{ note }}";

#[test]
fn a_volatile_read_before_the_last_boundary_is_refused() {
    for reads in [Reads::Filtered, Reads::Undeclared] {
        let tried = Cell::new(0);
        each_sample(20, reads, |sample, _, scratch, random| {
            if sample.volatile().is_empty() {
                return;
            }
            for _ in 0..4 {
                let tags = VOLATILE_READS[tried.get() % VOLATILE_READS.len()];
                tried.update(|count| count + 1);
                let leaking = sample.with_tags_before_the_last_boundary(tags, random);
                leaking.write(&scratch.base().join("rules"));
                let lints = scratch.write("rules/__shared__/leak.md", LEAK).lints();
                assert!(lints.contains(&REFUSAL), "{lints:?}\n{}", leaking.listing());
            }
        });
        assert!(tried.get() >= VOLATILE_READS.len());
    }
}

fn read(scratch: &Scratch, path: &str) -> String {
    fs::read_to_string(scratch.base().join(path)).unwrap()
}
