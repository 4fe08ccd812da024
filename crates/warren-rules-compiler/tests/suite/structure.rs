//! Seeded templates: the lints on structure find what they find in the outcomes as plain files.

use std::collections::BTreeSet;

use fastrand::Rng;
use warren_rules_compiler::Compilation;

use crate::scratch::Scratch;

const BOOLS: usize = 4;
const PROSE: [&str; 9] = [
    "Be brief.\n",
    "Be brief.\n",
    "- Ask `first`.\n",
    "2. Then act.\n",
    "    indented\n",
    "so ",
    "- ",
    "\n",
    "\n\n",
];
const MARKS: [&str; 16] = [
    "## A\n",
    "\n## A\n",
    "\n## B\n",
    "\n#### C\n",
    "\n\nNext.\n",
    "#",
    "## ",
    "-",
    "---\n",
    "===\n",
    "`",
    "``",
    "```\n",
    "~~~\n",
    "<!-- ",
    "<rules>",
];
/// A template has these just if one of its outcomes does.
const EXACT: [&str; 6] = [
    "duplicate-heading",
    "empty-heading",
    "empty-section",
    "heading-without-space",
    "skipped-level",
    "wrapper-tag",
];
/// It also has these where a branch leaves something open.
const AT_LEAST: [&str; 2] = ["unclosed-comment", "unclosed-fence"];

fn text(random: &mut Rng, percent_of_marks: u8) -> String {
    let piece = |_| match random.u8(..100) < percent_of_marks {
        true => MARKS[random.usize(..MARKS.len())],
        false => PROSE[random.usize(..PROSE.len())],
    };
    (0..2).map(piece).collect()
}

fn lints(compilation: &Compilation, among: &[&str]) -> BTreeSet<&'static str> {
    let names = compilation.diagnostics.iter().map(|it| it.lint.name);
    names.filter(|it| among.contains(it)).collect()
}

#[test]
fn a_template_has_the_mistakes_of_its_outcomes() {
    let (template, plain) = (Scratch::new(), Scratch::new());
    let declared = String::from_iter((0..BOOLS).map(|n| format!("b{n} = 'bool'\n")));
    template.write(
        "rules/rules.toml",
        format!("templates = true\n[jinja]\n[inputs]\n{declared}"),
    );
    let mut seen = BTreeSet::new();
    for seed in 0..600 {
        let random = &mut Rng::with_seed(seed);
        let parts: [_; BOOLS] = std::array::from_fn(|_| {
            let otherwise = text(random, 10).repeat(random.usize(..2));
            [otherwise, text(random, 10), text(random, 50)]
        });
        let mut source = "Start.\n\n".to_owned();
        for (n, [otherwise, then, fixed]) in parts.iter().enumerate() {
            source += &format!("{{% if b{n} %}}{then}{{% else %}}{otherwise}{{% endif %}}{fixed}");
        }
        let found = template.write("rules/__global__/a.md", &source).compile();

        let (mut exact, mut at_least) = (BTreeSet::new(), BTreeSet::new());
        for bits in 0..1 << BOOLS {
            let mut outcome = "Start.\n\n".to_owned();
            for (n, part) in parts.iter().enumerate() {
                outcome.extend([&*part[bits >> n & 1], &*part[2]]);
            }
            let found = plain.write("rules/__global__/a.md", outcome).compile();
            exact.extend(lints(&found, &EXACT));
            at_least.extend(lints(&found, &AT_LEAST));
        }
        assert!(lints(&found, &["bad-config", "bad-template"]).is_empty());
        assert_eq!(lints(&found, &EXACT), exact, "{source:?}");
        assert!(
            lints(&found, &AT_LEAST).is_superset(&at_least),
            "{source:?}"
        );
        seen.extend(exact.union(&at_least).copied());
    }
    assert_eq!(seen.len(), EXACT.len() + AT_LEAST.len());
}

#[test]
fn words_that_unmake_a_heading_count() {
    let scratch = Scratch::with_rule(
        "## A\nAsk.\n{% if terse %}Briefly: {% endif %}### B\nAsk.\n#### C\nAsk.\n",
    );
    scratch.write(
        "rules/rules.toml",
        "templates = true\n[inputs]\nterse = 'bool'\n",
    );
    assert!(scratch.lints().contains(&"skipped-level"));
}
