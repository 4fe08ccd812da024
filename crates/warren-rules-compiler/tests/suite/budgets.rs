//! The budget against every combination of inputs, each rendered.

use fastrand::Rng;
use warren_rules_compiler::{Explorer, Table, Value};

use crate::scratch::Scratch;

const TESTS: [&str; 14] = [
    "a", "not a", "b", "a == b", "m < n", "m > n", "m == n", "n <= k", "k < m", "m > 0", "n == 1",
    "s == t", "s == 'x'", "t != 'x'",
];

fn body(random: &mut Rng, depth: u8) -> String {
    let test = |random: &mut Rng| TESTS[random.usize(..TESTS.len())];
    let part = |random: &mut Rng| match random.u8(..if depth == 0 { 2 } else { 5 }) {
        0 => "x".repeat(random.usize(..9)),
        1 => "\n".to_owned(),
        2 => format!(
            "{{% if {} %}}{}{{% endif %}}",
            test(random),
            body(random, depth - 1)
        ),
        _ => {
            let (tests, word) = (
                [test(random), test(random)],
                random.choice([" and ", " or "]).unwrap(),
            );
            format!(
                "{{% if {} %}}{}{{% else %}}{}{{% endif %}}",
                tests.join(word),
                body(random, depth - 1),
                body(random, depth - 1)
            )
        }
    };
    (0..random.u8(1..4)).map(|_| part(random)).collect()
}

/// Enough values for three integers and two texts to stand in every order with those named.
fn every_input() -> Vec<Value> {
    let integers = Vec::from_iter((-2..=4).map(Value::Integer));
    let (flags, texts) = (
        vec![Value::Bool(true), Value::Bool(false)],
        ["x", "y", "z"].map(Value::from).to_vec(),
    );
    let mut all = vec![Vec::new()];
    for (name, values) in [
        ("a", &flags),
        ("b", &flags),
        ("m", &integers),
        ("n", &integers),
        ("k", &integers),
        ("s", &texts[..2].to_vec()),
        ("t", &texts),
    ] {
        let extended = |fields: &Vec<_>| {
            Vec::from_iter(
                values
                    .iter()
                    .map(|it| [&fields[..], &[(name.into(), it.clone())]].concat()),
            )
        };
        all = all.iter().flat_map(extended).collect();
    }
    all.into_iter().map(|it| Value::Record(it.into())).collect()
}

#[test]
fn with_inputs_that_are_compared_with_each_other_the_largest_is_a_real_one_and_none_is_larger() {
    let (scratch, inputs) = (Scratch::new(), every_input());
    let declared = "a = 'bool', b = 'bool', m = 'integer', n = 'integer', k = 'integer', s = 'text', t = 'text'";
    scratch.write(
        "rules/rules.toml",
        format!("templates = true\ninputs = {{ {declared} }}"),
    );
    for seed in 0..25 {
        let mut random = Rng::with_seed(seed);
        let files = ["a", "b"].map(|name| (name, format!("{{# first #}}{}", body(&mut random, 2))));
        for (name, text) in &files {
            scratch.write(&format!("rules/__global__/{name}.md"), text);
        }
        let bundle = scratch.compile().bundle.unwrap();
        let tree = bundle.tree(&bundle.global);
        let length = |values| {
            bundle
                .render(&bundle.global, &Table::new(&tree, values))
                .len()
        };
        let said = Explorer::new(&bundle)
            .largest(&bundle.global, None)
            .unwrap();
        assert_eq!(
            Some(said.bytes),
            inputs.iter().map(length).max(),
            "{files:?}"
        );
        assert!(said.inputs.is_some());
    }
}

#[test]
fn the_work_for_independent_inputs_grows_as_their_number() {
    let allocations = |count: usize| {
        let each = |piece: &dyn Fn(usize) -> String| String::from_iter((0..count).map(piece));
        let rule = each(&|n| format!("{{% if b{n} %}}on {{% endif %}}"))
            + &each(&|n| format!("{{% if not b{n} %}}off {{% endif %}}"));
        let scratch = Scratch::with_rule(rule + "end");
        scratch.write(
            "rules/rules.toml",
            format!(
                "templates = true\ntag = ''\n[inputs]\n{}",
                each(&|n| format!("b{n} = 'bool'\n"))
            ),
        );
        let bundle = scratch.compile().bundle.unwrap();
        let search = || {
            assert_eq!(
                Explorer::new(&bundle)
                    .largest(&bundle.global, None)
                    .unwrap()
                    .bytes,
                4 * count + 3
            )
        };
        allocation_counter::measure(search).count_total
    };
    assert!(allocations(1000) < 11 * allocations(100));
}

#[test]
fn the_wider_count_has_what_filters_add_and_the_choices_that_pass_through_them() {
    for (value, sent) in [
        ("t | tojson", "\"\""),
        ("t | replace('a', 'a long text')", "a long text"),
        ("t | indent(4, true, true)", "    "),
        ("e | trim", "the-longer"),
        ("e | upper", "THE-LONGER"),
        ("growing | upper", "ʼN"),
        ("e | trim | tojson", "\"the-longer\""),
        ("es | join | trim", "the-longerthe-longer"),
    ] {
        let scratch = Scratch::with_rule(format!("{{{{ {value} }}}}"));
        let choices = "['short', 'the-longer']";
        scratch.write(
            "rules/rules.toml",
            format!(
                "templates = true\ntag = ''\n[inputs]\nt = 'text'\ne = {choices}\nes = [{choices}]\n\
                 growing = ['a', 'ŉ']"
            ),
        );
        let bundle = scratch.compile().bundle.unwrap();
        let widest = Explorer::new(&bundle).widest(&bundle.global, None);
        assert_eq!(widest.unwrap().bytes, sent.len(), "{value}");
    }
}
