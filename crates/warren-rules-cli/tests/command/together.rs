//! With templates, `conflict` and the hints on repeats compare only what can be sent together.

use std::collections::BTreeSet;

use crate::project::Project;

const SETTINGS: &str = r#"templates = true
[inputs]
edit = ["whole", "patch"]
alone = "bool"
retries = "integer"
"#;

const OPPOSITES: (&str, [&str; 2]) = ("conflict", ["Reply in English.", "Reply in French."]);
const COPIES: (&str, [&str; 2]) = ("duplicate-rule", ["Name each source."; 2]);

type Files<'a> = &'a [(&'a str, &'a str)];

/// The messages of `lint`, once `sides` stand for the `ONE` and the `TWO` in `files`.
fn messages((lint, sides): (&str, [&str; 2]), files: Files) -> Vec<String> {
    let project = Project::with_rules(&[("rules.toml", SETTINGS)]);
    for (path, text) in files {
        project.rule(path, text.replace("ONE", sides[0]).replace("TWO", sides[1]));
    }
    let run = project.run(&["check", "--advice", "--format", "json"]);
    let json = run.exits(0).json();
    let problems = json["problems"].as_array().unwrap().iter();
    let of_lint = problems.filter(|it| it["lint"] == lint);
    Vec::from_iter(of_lint.map(|it| it["message"].as_str().unwrap().to_owned()))
}

fn under(condition: &str, rule: &str) -> String {
    format!("{{% if {condition} %}}\n- {rule}\n{{% endif %}}\n")
}

#[test]
fn rules_that_never_meet_are_not_compared() {
    let (patch, whole) = (
        under("edit == 'patch'", "ONE"),
        under("edit != 'patch'", "TWO"),
    );
    let (many, few) = (under("retries > 3", "ONE"), under("retries < 4", "TWO"));
    let apart: [Files; 6] = [
        &[(
            "chat/a.md",
            "{% if alone %}\n- ONE\n{% else %}\n- TWO\n{% endif %}\n",
        )],
        &[("chat/a.md", &format!("{patch}{whole}"))],
        &[("__global__/a.md", &patch), ("chat/b.md", &whole)],
        &[("chat/a.md", &many), ("chat/b.md", &few)],
        &[
            ("chat/a.md", &patch),
            (
                "chat/b.md",
                "---\nwhen: edit == 'whole'\n---\n{% include 'b.md' %}\n",
            ),
            ("__shared__/b.md", "- TWO\n"),
        ],
        &[
            ("__global__/a.md", &under("mode == 'code'", "ONE")),
            ("chat/b.md", "- TWO\n"),
            ("code/.gitkeep", ""),
        ],
    ];
    for files in apart {
        for pair in [OPPOSITES, COPIES] {
            assert_eq!(messages(pair, files), [""; 0], "{files:?}");
        }
    }
}

#[test]
fn rules_that_meet_are_reported_once_with_inputs_for_which_they_do() {
    let (patch, alone) = (under("edit == 'patch'", "ONE"), under("not alone", "TWO"));
    let both = "with `edit = \"patch\"` and `alone = false`";
    let meeting: [(Files, &str); 4] = [
        (&[("chat/a.md", &format!("{patch}{alone}"))], both),
        (&[("__global__/a.md", &patch), ("chat/b.md", &alone)], both),
        (
            &[
                ("chat/a.md", &patch),
                (
                    "chat/b.md",
                    "---\nwhen: not alone\n---\n{% include 'b.md' %}\n",
                ),
                ("__shared__/b.md", "- TWO\n"),
            ],
            both,
        ),
        (
            &[
                ("chat/a.md", &under("retries > 3", "ONE")),
                ("chat/b.md", &under("retries < 5", "TWO")),
            ],
            "with `retries = 4`",
        ),
    ];
    for (files, inputs) in meeting {
        for pair in [OPPOSITES, COPIES] {
            let found = messages(pair, files);
            let is_named = matches!(&*found, [only] if only.contains(inputs));
            assert!(is_named, "{found:?} for {files:?}");
        }
    }
}

#[test]
fn a_copy_under_a_condition_is_no_rule_of_every_mode() {
    let hints = |chat: &str, code: &str| {
        let files = [("chat/a.md", chat), ("code/a.md", code)];
        messages(("rule-in-every-mode", COPIES.1), &files).len()
    };
    let sometimes = under("alone", "ONE");
    let always = format!("- ONE\n{}", under("alone", "Decide."));
    assert_eq!(hints(&always, "- TWO\n"), 1);
    assert_eq!(
        [hints(&sometimes, &always), hints(&always, &sometimes)],
        [0, 0]
    );
}

/// Lines that conflict, that seem to from one file to another, or that change the meaning of others.
const LINES: [&str; 16] = [
    "- Reply in French.",
    "- Reply in German.",
    "- Use emoji.",
    "- Use emoji in greetings.",
    "- Never use emoji.",
    "Never:",
    "When reviewing:",
    "1. Add a key:",
    "   - The CLI: `acme key set`",
    "   - The CLI: `acme plugin add`",
    "Save useful notes.",
    "Never save:",
    "## Releases",
    "## Examples",
    "## Don't",
    "",
];

const FLAGS: [&str; 3] = ["a", "b", "c"];

/// A line's text, and the flag and value under which it is sent, if any.
type Line = (&'static str, Option<(usize, bool)>);

/// A text, and for each of its lines the index of the [`Line`] that it is from.
type TracedText = (String, Vec<usize>);

fn random_lines(random: &mut fastrand::Rng) -> Vec<Line> {
    let mut lines = Vec::new();
    for _ in 0..random.usize(2..8) {
        let text = LINES[random.usize(..LINES.len())];
        let condition = (random.usize(..FLAGS.len()), random.bool());
        lines.push((text, random.bool().then_some(condition)));
    }
    lines
}

fn as_template(lines: &[Line]) -> TracedText {
    let mut text = String::new();
    let mut sources = Vec::new();
    for (index, (line, condition)) in lines.iter().enumerate() {
        let written = match *condition {
            None => format!("{line}\n"),
            Some((flag, value)) => {
                let not = if value { "" } else { "not " };
                format!("{{% if {not}{} %}}\n{line}\n{{% endif %}}\n", FLAGS[flag])
            }
        };
        sources.extend(written.lines().map(|_| index));
        text += &written;
    }
    (text, sources)
}

/// A plain file, for the flags whose bits are set in `values`.
fn as_outcome(lines: &[Line], values: usize) -> TracedText {
    let mut text = String::new();
    let mut sources = Vec::new();
    for (index, (line, condition)) in lines.iter().enumerate() {
        if condition.is_none_or(|(flag, value)| (values >> flag & 1 == 1) == value) {
            text += &format!("{line}\n");
            sources.push(index);
        }
    }
    (text, sources)
}

/// A sample's number, and the file and the index of each of two of its lines.
type Finding = (usize, [(usize, usize); 2]);

/// The conflicts in a root whose modes each have two files of a sample.
fn findings(settings: &str, modes: &[(usize, [TracedText; 2])]) -> BTreeSet<Finding> {
    let project = Project::with_rules(&[("rules.toml", settings)]);
    for (mode, (_, files)) in modes.iter().enumerate() {
        for (file, (text, _)) in files.iter().enumerate() {
            project.rule(&format!("m{mode}/{file}.md"), text);
        }
    }
    let json = project.run(&["check", "--format", "json"]).json();
    let mut found = BTreeSet::new();
    for problem in json["problems"].as_array().unwrap() {
        if problem["lint"] != "conflict" {
            continue;
        }
        let own = format!("{}:{}", problem["path"].as_str().unwrap(), problem["line"]);
        let mut sample = 0;
        let mut sides = [&own, problem["message"].as_str().unwrap()].map(|text| {
            let pieces = text.split(|c: char| !c.is_ascii_digit());
            let mut numbers = pieces.filter_map(|piece| piece.parse::<usize>().ok());
            let [mode, file, line] = std::array::from_fn(|_| numbers.next().unwrap());
            sample = modes[mode].0;
            (file, modes[mode].1[file].1[line - 1])
        });
        sides.sort_unstable();
        found.insert((sample, sides));
    }
    found
}

#[test]
fn branches_give_no_conflict_that_their_outcomes_would_not() {
    let mut random = fastrand::Rng::with_seed(25);
    let mut samples = Vec::new();
    let mut templates = Vec::new();
    let mut outcomes = Vec::new();
    for sample in 0..300 {
        let files = [random_lines(&mut random), random_lines(&mut random)];
        templates.push((sample, files.each_ref().map(|lines| as_template(lines))));
        for values in 0..1 << FLAGS.len() {
            outcomes.push((
                sample,
                files.each_ref().map(|lines| as_outcome(lines, values)),
            ));
        }
        samples.push(files);
    }
    let settings = "templates = true\n[inputs]\na = 'bool'\nb = 'bool'\nc = 'bool'\n";
    let of_templates = findings(settings, &templates);
    let of_outcomes = findings("", &outcomes);

    if let Some((sample, sides)) = of_templates.difference(&of_outcomes).next() {
        panic!("no outcome has {sides:?} of {:#?}", samples[*sample]);
    }
    // To report nothing would pass the test above.
    let found = of_templates.len();
    let all = of_outcomes.len();
    assert!(all > 100 && found * 10 >= all * 9, "{found} of {all}");
}

#[test]
fn a_lead_in_under_a_branch_counts_only_when_it_is_sent() {
    let ban = "{% if alone %}\nNever:\n{% endif %}\n- Use emoji.\n";
    let count = |condition: &str| {
        let files = [
            ("chat/a.md", ban),
            ("chat/b.md", &under(condition, "Use emoji.")),
        ];
        messages(OPPOSITES, &files).len()
    };
    assert_eq!([count("alone"), count("not alone")], [1, 0]);
}
