//! Seeded random edits to random templates: what `diff` says is held to what `show` renders, which
//! `random_templates` holds to minijinja.

use std::collections::BTreeMap;
use std::fs;

use fastrand::Rng;
use test_support::templates::{MODES, Reads, Sample};
use warren_rules_compiler::{Request, Root, compile};

use crate::project::Project;

const ROOTS: u64 = 40;
const VALUES: usize = 3;

/// Most change little, and some nothing, since those are the ones that a comparison can miss.
const EDITS: &[(&str, &str)] = &[
    ("{% ", "{%- "),
    (" %}", " -%}"),
    ("{{ ", "{{- "),
    (" -}}", " }}"),
    ("{{ ", "{{   "),
    ("{{", "{# why #}{{"),
    ("\n", "{# why #}\n"),
    ("\n", "\n\n"),
    ("\n", " \n"),
    ("\n", ""),
    ("'", "' "),
    ("\\n", "\\n "),
    (" and ", " or "),
    ("not ", ""),
    ("==", "!="),
    ("elif", "endif %}{% if"),
    ("endfor", "else %}none{% endfor"),
    ("endfor", "endfor %}{% for dir in dirs %}.{% endfor"),
    (
        " in dirs %}",
        " in dirs %}.{% endfor %}{% for dir in dirs %}",
    ),
    (" in dirs", " in dirs if dir"),
    (" in tools", " in tools if tool.safe"),
    ("loop.first", "loop.last"),
    ("loop.index", "loop.index0"),
    ("{{ name", "{{ note"),
    ("{{ name", "{{ name | trim"),
    ("{{ note", "{{ note if a"),
    ("{{ company }}", "Acme"),
    ("{{ name }}", "{% raw %}{{ name }}{% endraw %}"),
    ("{{ note }}", "{% raw %}{{ note }}{% endraw %}"),
    ("word", "{% if beta %}more{% endif %}word"),
    ("word", "{% include 'part.md' %}"),
    ("word", "verb"),
];

const EDITS_TO_SETTINGS: &[(&str, &str)] = &[
    ("trim-blocks = true", "trim-blocks = false"),
    ("\"trim\"", "\"keep\""),
    ("separator = \"", "separator = \"\\n"),
    ("beta = false", "beta = true"),
    ("most = 2", "most = 1"),
    ("Acme", "Apex"),
    ("_blocks = true", "_blocks = false"),
    ("newline = true", "newline = false"),
];

/// Makes one edit that leaves `root` without errors, and gives the file's name and its text before.
fn edit(project: &Project, root: &str, random: &mut Rng) -> (String, String) {
    let listed = project.git(&["-C", root, "ls-files"]);
    loop {
        let file = random.choice(Vec::from_iter(listed.lines())).unwrap();
        let path = format!("{root}/{file}");
        let (old, is_settings) = (project.read(&path), file == "rules.toml");
        let edits = [EDITS, EDITS_TO_SETTINGS][usize::from(is_settings)];
        let (from, to) = random.choice(edits).unwrap();
        let Some((at, _)) = random.choice(Vec::from_iter(old.match_indices(from))) else {
            continue;
        };
        if is_settings && random.u8(..8) > 0 {
            continue;
        }
        project.write(&path, [&old[..at], to, &old[at + from.len()..]].concat());
        let request = Request {
            base: project.path(""),
            root: Root::Folder(root.into()),
            strict: false,
        };
        if !compile(&request).has_errors() {
            return (file.to_owned(), old);
        }
        project.write(&path, old);
    }
}

fn sample(seed: u64) -> Sample {
    let reads = [Reads::Everything, Reads::Filtered, Reads::Undeclared];
    Sample::new(seed, reads[seed as usize % reads.len()])
}

fn renderings(project: &Project, root: &str) -> Vec<String> {
    let (sample, mut random) = (sample(root.parse().unwrap()), Rng::with_seed(7));
    let mut all = Vec::new();
    for mode in MODES.repeat(VALUES) {
        project.write("../values.json", sample.values(&mut random).to_string());
        let show = ["show", mode, "--root", root, "--values", "../values.json"];
        all.push(project.run(&show).exits(0).stdout);
    }
    all
}

#[test]
fn diff_passes_over_no_edit_that_changes_a_rendering_and_blames_no_other_file() {
    let (project, mut random) = (Project::new(&[]), Rng::with_seed(18));
    let roots = Vec::from_iter((0..ROOTS).map(|seed| {
        sample(seed).write(&project.path(&seed.to_string()));
        seed.to_string()
    }));
    project.commit();
    // One edit may hide behind another.
    let edited = Vec::from_iter(roots.iter().map(|root| {
        let mut before = BTreeMap::new();
        for _ in 0..random.u8(1..3) {
            let (file, old) = edit(&project, root, &mut random);
            before.entry(file).or_insert(old);
        }
        before
    }));

    let flags = roots.iter().flat_map(|it| ["--root", it]);
    let printed = project.run(&Vec::from_iter(["diff"].into_iter().chain(flags)));
    let printed = format!("\n{}", printed.exits(0).stdout);
    let sections = Vec::from_iter(printed.split("\n==> ").skip(1));
    assert_eq!(sections.len(), roots.len());
    let (mut silent, mut shown) = (0, 0);
    for ((root, before), section) in roots.iter().zip(&edited).zip(sections) {
        let context = || format!("{section}\n{}", project.git(&["diff", "-U99", "--", root]));
        let (changes, unseen) = section.split_once("model sees:\n").unwrap_or((section, ""));
        let is_silent = changes.contains("Nothing changes");
        let hunks = Vec::from_iter(changes.lines().filter(|it| it.starts_with("+++ ")));
        assert_eq!(is_silent, hunks.is_empty(), "{}", context());
        assert!(
            hunks.len() <= changes.matches("\n@@ ").count(),
            "{}",
            context()
        );

        // The settings can change what any file gives.
        let is_excused = |file: &str| file == "rules.toml" && !is_silent;
        for file in hunks.iter().filter_map(|it| it.strip_prefix("+++ b/")) {
            let is_new = changes.contains(&format!("--- /dev/null\n+++ b/{file}\n"));
            let is_edited = before.contains_key(file) || before.contains_key("rules.toml");
            assert!(is_edited || is_new, "{file}: {}", context());
            shown += 1;
        }
        let is_shown = |file: &str| {
            ["--- a/", "+++ b/"]
                .iter()
                .any(|it| changes.contains(&format!("{it}{file}\n")))
        };
        let passed_over = Vec::from_iter(
            before
                .iter()
                .filter(|it| !is_shown(it.0) && !is_excused(it.0)),
        );
        for file in unseen.split_whitespace() {
            assert!(passed_over.iter().any(|it| it.0 == file), "{}", context());
        }
        // With new settings, an old text may mean something that it never did.
        if !passed_over.is_empty() && (is_silent || !before.contains_key("rules.toml")) {
            let (now, context) = (renderings(&project, root), context());
            for (file, old) in passed_over {
                fs::write(project.path(root).join(file), old).unwrap();
                silent += 1;
            }
            assert_eq!(renderings(&project, root), now, "{context}");
        }
    }
    assert!(silent >= 5 && shown >= 5, "{silent} and {shown}");
}
