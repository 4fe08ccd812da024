//! The checks on templates that have far too many outcomes to try.

use warren_rules_compiler::Diagnostic;

use crate::scratch::Scratch;

fn repeated(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

/// What a root with the bools `b0` to `b39` and this one rule gives.
fn with_forty_bools(settings: &str, rule: &str) -> Vec<Diagnostic> {
    let inputs = repeated(40, |n| format!("b{n} = 'bool'\n"));
    let scratch = Scratch::with_rule(rule);
    scratch.write(
        "rules/rules.toml",
        format!("templates = true\n{settings}\n[inputs]\n{inputs}"),
    );
    scratch.compile().diagnostics
}

fn sections() -> String {
    repeated(40, |n| {
        format!("{{% if b{n} %}}\n## Part {n:02}\nRule.\n{{% endif %}}\n")
    })
}

#[test]
fn the_budget_of_forty_independent_bools_is_exact() {
    let largest = "<rules>\n</rules>".len() + 40 * "## Part 00\nRule.\n".len();
    assert_eq!(
        with_forty_bools(&format!("max-bytes = {largest}"), &sections()),
        []
    );
    let found = with_forty_bools(&format!("max-bytes = {}", largest - 1), &sections());
    assert!(
        found[0].message.contains("1 over") && found[0].message.contains("`b0 = true`"),
        "{found:?}"
    );
}

#[test]
fn a_mistake_is_found_however_few_outcomes_have_it() {
    let all = repeated(39, |n| {
        format!("{}b{n} and ", if n % 2 == 0 { "" } else { "not " })
    });
    let rule = format!("{}{{% if {all}b39 %}}\n</rules>\n{{% endif %}}", sections());
    let found = with_forty_bools("", &rule);
    assert_eq!(
        Vec::from_iter(found.iter().map(|it| it.lint.name)),
        ["wrapper-tag"]
    );
    assert!(
        found[0].message.contains("`b0 = true`, `b1 = false`"),
        "{}",
        found[0].message
    );
}

#[test]
fn headings_of_independent_branches_are_compared() {
    let rule = sections() + "{% if not b7 and b8 %}\n## Part 31\nRule.\n{% endif %}";
    let found = with_forty_bools("", &rule);
    assert_eq!(
        Vec::from_iter(found.iter().map(|it| it.lint.name)),
        ["duplicate-heading"]
    );
}

#[test]
fn a_condition_too_hard_to_decide_is_linted_and_not_called_dead() {
    // It never holds, but no search sees that before it has tried every value of 31 bools.
    let ring = repeated(39, |n| format!("(b{n} or b39) == b{n} and "));
    let parity = (0..30).fold("b30".to_owned(), |inner, n| format!("({inner} == b{n})"));
    let rule = format!("{{% if {ring}{parity} != {parity} %}}\n##Joined\n{{% endif %}}");
    let found = with_forty_bools("", &rule);
    assert_eq!(
        Vec::from_iter(found.iter().map(|it| it.lint.name)),
        ["heading-without-space"]
    );
}

#[test]
fn each_arm_of_a_long_chain_is_linted() {
    let values = repeated(300, |n| format!("'v{n}', "));
    let arms = repeated(299, |n| {
        format!(
            "{{% elif model == 'v{n}' %}}\n##{}Notes\nRule.\n",
            if n == 250 { "" } else { " " }
        )
    });
    let scratch = Scratch::with_rule(format!("{{% if model == 'v299' %}}\n{arms}{{% endif %}}"));
    scratch.write(
        "rules/rules.toml",
        format!("templates = true\ninputs.model = [{values}]"),
    );
    let found = scratch.compile().diagnostics;
    assert_eq!(found.len(), 1);
    assert!(
        found[0].message.ends_with("with `model = \"v250\"`"),
        "{}",
        found[0].message
    );
}

#[test]
fn nesting_stops_at_32_levels() {
    let lints = |levels: usize| {
        let rule = format!(
            "{}a{}",
            "{% if on %}".repeat(levels),
            "{% endif %}".repeat(levels)
        );
        Scratch::with_rule(rule)
            .write("rules/rules.toml", "templates = true\ninputs.on = 'bool'")
            .lints()
    };
    assert_eq!((lints(32), lints(33)), (vec![], vec!["over-limit"]));
}
