//! Seeded templates that name tools: `unguarded-choice` agrees with rendering for every input.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::json;
use warren_rules_compiler::Table;

use crate::scratch::Scratch;
use crate::templates::value;

const TOOLS: [&str; 3] = ["a", "b", "c"];
const SETTINGS: &str =
    "templates = true\n[inputs]\ntools = [['a', 'b', 'c']]\npick = ['a', 'b', 'c']\non = 'bool'\n";

fn condition(random: &mut Rng, is_in_loop: bool, level: usize) -> String {
    let tool = TOOLS[random.usize(..3)];
    let mut operand = |word: &str| format!("({}) {word}", condition(random, is_in_loop, level + 1));
    let joined = (level < 2).then(|| {
        [
            operand("and") + " " + &operand(""),
            operand("or") + " " + &operand(""),
        ]
    });
    match (random.usize(..12), joined) {
        (0, _) => format!("'{tool}' not in tools"),
        (1, _) => ["on", "tools", "pick in tools"][random.usize(..3)].to_owned(),
        (2, _) => format!("pick == '{tool}'"),
        (3, _) if is_in_loop => format!("t != '{tool}'"),
        (4 | 5, _) if is_in_loop => format!("t == '{tool}'"),
        (which @ 6..9, Some(joined)) => joined[which / 8].clone(),
        _ => format!("'{tool}' in tools"),
    }
}

/// Each mention is on a line of its own, with that line's number.
fn write(random: &mut Rng, lines: &mut Vec<String>, is_in_loop: bool, level: usize) {
    if level > 0 {
        lines.push(format!(
            "`{}` {}",
            TOOLS[random.usize(..3)],
            lines.len() + 1
        ));
    }
    if level == 3 {
        return;
    }
    let is_loop = !is_in_loop && random.usize(..3) == 0;
    let test = condition(random, is_in_loop || is_loop, 0);
    let (opener, end) = match (is_loop, random.bool()) {
        (true, true) => ("for t in tools".to_owned(), "endfor"),
        (true, false) => (format!("for t in tools if {test}"), "endfor"),
        _ => (format!("if {test}"), "endif"),
    };
    lines.push(format!("{{% {opener} %}}"));
    write(random, lines, is_in_loop || is_loop, level + 1);
    if !is_loop && random.bool() {
        lines.push(format!("{{% elif {} %}}", condition(random, is_in_loop, 0)));
        write(random, lines, is_in_loop, level + 1);
    }
    // What holds of every item is beyond the proof, so a filtered loop has no `else` here.
    if !opener.contains("tools if") {
        lines.push("{% else %}".to_owned());
        write(random, lines, is_in_loop, level + 1);
    }
    lines.push(format!("{{% {end} %}}"));
}

#[test]
fn a_mention_warns_exactly_if_some_inputs_send_it_without_its_tool() {
    let (scratch, mut proven) = (Scratch::new(), 0);
    scratch.write("rules/rules.toml", SETTINGS);
    for seed in 0..150 {
        let mut lines = Vec::new();
        write(&mut Rng::with_seed(seed), &mut lines, false, 0);
        let text = lines.join("\n");
        let compilation = scratch.write("rules/__global__/a.md", &text).compile();
        assert!(!compilation.has_errors(), "{:?}", compilation.diagnostics);
        let found = compilation
            .diagnostics
            .iter()
            .filter(|it| it.lint.name == "unguarded-choice");
        let warned = BTreeSet::from_iter(found.map(|it| it.place.position().unwrap().0));

        let (bundle, mut sent_without, mut sent) = (
            compilation.bundle.unwrap(),
            BTreeSet::new(),
            BTreeSet::new(),
        );
        for bits in 0..48 {
            let tools = Vec::from_iter((0..3).filter(|it| bits >> it & 1 == 1).map(|it| TOOLS[it]));
            let values =
                value(&json!({"tools": tools, "on": bits & 8 > 0, "pick": TOOLS[bits / 16]}));
            let block = bundle.render(
                &bundle.global,
                &Table::new(&bundle.tree(&bundle.global), &values),
            );
            for (tool, line) in block
                .lines()
                .filter_map(|it| it.strip_prefix('`')?.split_once("` "))
            {
                let line: usize = line.parse().unwrap();
                sent.insert(line);
                sent_without.extend((!tools.contains(&tool)).then_some(line));
            }
        }
        assert_eq!(warned, sent_without, "seed {seed}\n{text}");
        proven += sent.len() - warned.len();
    }
    assert!(proven > 100, "{proven}");
}
