//! `warren-rules-overrides`, over random templates in the whole language.

use fastrand::Rng;
use test_support::templates::{MODES, OWNED_TYPES, Reads, Sample, as_owned_rust, as_rust};
use test_support::{Consumer, checkout};

use crate::SCRATCH;

const EDITS: usize = 12;

/// Holds copies to the compiled prompts, and then prints what each edit gives.
const TRY_ALL: &str = r#"
fn try_all(files: warren_rules::Files, seed: u64, prompts: &[&dyn Render]) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("mine/{seed}"));
    let copy = Overrides::new(files, folder.join("copy"));
    let assert_as_compiled = || {
        copy.refresh().unwrap();
        for it in prompts {
            let compiled: String = Render::render(it);
            assert_eq!((copy.render(it), copy.fingerprint(it)), (compiled, it.fingerprint()), "{seed}");
        }
    };
    assert_as_compiled();
    // Front matter changes no bytes, but with it the copy goes through the interpreter.
    for key in ["", "about: mine\n"] {
        for file in files {
            let (matter, text) = match file.front_matter() {
                Some(matter) => (matter, &file.source()[matter.len() + 8..]),
                None => ("", file.source()),
            };
            let path = folder.join("copy").join(file.path());
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            match key.is_empty() || text.trim().is_empty() {
                true => std::fs::write(path, file.source()).unwrap(),
                false => std::fs::write(path, format!("---\n{key}{matter}---\n{text}")).unwrap(),
            }
        }
        assert_as_compiled();
        assert_eq!(copy.overridden().is_empty(), key.is_empty());
    }
    check_spans(&Overrides::without_folder(files), files, &folder, prompts);
    check_super(files, &folder, prompts);
    for edit in 0..EDITS {
        let folder = folder.join(edit.to_string());
        let overrides = Overrides::new(files, &folder);
        print!("{}\0", overrides.refresh().is_ok());
        check_spans(&overrides, files, &folder, prompts);
        check_strings(&overrides, files, &folder, prompts);
        prompts.iter().for_each(|it| print!("{}\0", overrides.render(it)));
    }
}"#;

/// `{{ super() }}` alone changes nothing, in one file after another. Front matter keeps it from the shortcut.
const CHECK_SUPER: &str = r#"
fn check_super(files: warren_rules::Files, folder: &Path, prompts: &[&dyn Render]) {
    for text in ["{{ super() }}", "---\nabout: mine\n---\n{{ super() }}"] {
        let all = Overrides::without_folder(files);
        for file in files {
            let case = format!("{folder:?} {} {text:?}", file.path());
            all.set(file.path(), text).expect(&case);
            for prompt in prompts {
                assert_eq!(all.render(prompt), Render::render(prompt), "{case}");
                assert_eq!(all.render_parts(prompt), prompt.render_parts(), "{case}");
                assert_eq!(all.fingerprint(prompt), prompt.fingerprint(), "{case}");
            }
        }
        assert!(all.warnings().is_empty(), "{folder:?} {:?}", all.warnings());
        check_spans(&all, files, folder, prompts);
    }
}"#;

/// The files of a folder, given as strings, are refused or sent just as they are there.
const CHECK_STRINGS: &str = r#"
fn check_strings(in_folder: &Overrides, files: warren_rules::Files, folder: &Path, prompts: &[&dyn Render]) {
    let mut paths = Vec::new();
    // A shared file that nothing included is new to the program, and must be there before its includer.
    for entry in std::fs::read_dir(folder.join("__shared__")).unwrap() {
        let path = format!("__shared__/{}", entry.unwrap().file_name().display());
        if files.iter().all(|file| file.path() != path) {
            paths.push(path);
        }
    }
    paths.extend(files.iter().map(|file| file.path().to_owned()));
    let strings = Overrides::without_folder(files);
    let mut is_accepted = true;
    for path in paths {
        let text = std::fs::read_to_string(folder.join(&path)).unwrap();
        is_accepted &= strings.set(&path, text).is_ok();
    }
    if let Err(error) = in_folder.refresh() {
        // Only a string may be empty.
        if !error.to_string().contains("this file has no text") {
            assert!(!is_accepted, "{folder:?} {error}");
            assert_eq!(strings.overridden(), [""; 0], "{folder:?}");
        }
        return;
    }
    assert!(is_accepted, "{folder:?}");
    for prompt in prompts {
        assert_eq!(strings.render_parts(prompt), in_folder.render_parts(prompt), "{folder:?}");
        assert_eq!(strings.fingerprint(prompt), in_folder.fingerprint(prompt), "{folder:?}");
    }
    let prefix = folder.join("").display().to_string();
    let warnings = |overrides: &Overrides| {
        let mut texts = Vec::new();
        for warning in overrides.warnings() {
            if warning.lint() != "unused-override" {
                texts.push(warning.to_string().replace(&prefix, ""));
            }
        }
        texts.sort();
        texts
    };
    assert_eq!(warnings(&strings), warnings(in_folder), "{folder:?}");
}"#;

/// The spans cover the text, and each stands at its line in its file.
const CHECK_SPANS: &str = r#"
fn check_spans(overrides: &Overrides, files: warren_rules::Files, folder: &Path, prompts: &[&dyn Render]) {
    const FRAMES: [&str; 7] = ["<rules>\n", "\n</rules>", "<Rü-1>\n", "\n</Rü-1>", "\n\n", "\n", " | "];
    for prompt in prompts {
        let sent = overrides.explain(prompt);
        assert_eq!(sent.text(), overrides.render(prompt), "{folder:?}");
        let mut end = 0;
        for span in sent.spans() {
            assert!(span.range().start == end && span.range().end > end, "{folder:?} {sent:?}");
            end = span.range().end;
            let text = &sent.text()[span.range()];
            let Some(path) = span.path() else {
                assert!(FRAMES.contains(&text), "{folder:?} {span:?} {text:?}");
                continue;
            };
            let source = if span.is_override() {
                std::fs::read_to_string(folder.join(path)).unwrap()
            } else {
                files.iter().find(|file| file.path() == path).unwrap().source().to_owned()
            };
            let rest = String::from_iter(source.split_inclusive('\n').skip(span.line().unwrap() - 1));
            // A value may complete a tag that fixed text begins, which is then escaped.
            let rest = rest.replace("&lt;", "<");
            let wanted = match span.input() {
                Some(_) => "{{".to_owned(),
                None => text.replace("&lt;", "<"),
            };
            let line_end = rest.find('\n').unwrap_or(rest.len());
            let is_there = rest.find(&wanted).is_some_and(|start| start <= line_end);
            assert!(is_there, "{folder:?} {span:?} {text:?}");
        }
        assert_eq!(end, sent.text().len(), "{folder:?}");
    }
}"#;

#[test]
fn a_copy_gives_the_compiled_bytes_and_an_accepted_edit_gives_minijinjas() {
    let consumer = Consumer::bare(SCRATCH, "random-overrides");
    let (mut items, mut calls, mut cases) = (String::new(), String::new(), Vec::new());
    let samples = (0..8).map(|seed| (seed, Reads::Undeclared));
    let declared = [
        (8, Reads::Everything),
        (9, Reads::Everything),
        (10, Reads::Filtered),
        (11, Reads::Filtered),
    ];
    for (seed, reads) in samples.chain(declared) {
        let (sample, mut random) = (Sample::new(seed, reads), Rng::with_seed(seed));
        sample.write(&consumer.path(&format!("p/{seed}")));
        items += &format!("warren_rules::rules!(mod m{seed} = \"p/{seed}\");\n");
        let (mut prompts, mut inputs) = (String::new(), Vec::new());
        for mode in MODES {
            items += &format!(
                "#[derive(Render)] #[render(\"p/{seed}\", mode = {mode:?})] struct P{seed}{mode}(Context);\n"
            );
            for values in [(); 4].map(|()| sample.values(&mut random)) {
                prompts += &format!("&P{seed}{mode}({}), ", as_owned_rust(&values));
                if reads != Reads::Undeclared {
                    prompts += &format!("&{}, ", as_rust(&format!("m{seed}"), mode, &values));
                    inputs.push((mode, values.clone()));
                }
                inputs.push((mode, values));
            }
        }
        calls += &format!("try_all(m{seed}::FILES, {seed}, &[{prompts}]);\n");
        for edit in 0..EDITS {
            let edited = sample.edited(&mut random);
            edited.write(&consumer.path(&format!("mine/{seed}/{edit}")));
            let texts =
                |(mode, values): &(&str, _)| [&sample, &edited].map(|it| it.expected(mode, values));
            cases.push((
                format!("mine/{seed}/{edit}"),
                Vec::from_iter(inputs.iter().map(texts)),
            ));
        }
    }
    let crates = checkout().join("crates");
    let (ours, path) = (
        Consumer::dependencies_in(&crates, &[]),
        crates.join("warren-rules-overrides"),
    );
    let main = format!(
        "#![allow(deprecated, dead_code)] use warren_rules::Render; use warren_rules_overrides::Overrides;
        use std::path::Path; {CHECK_SUPER} {CHECK_STRINGS} {CHECK_SPANS}
        const EDITS: usize = {EDITS}; {OWNED_TYPES} {items} {TRY_ALL} fn main() {{ {calls} }}"
    );
    consumer.manifest(&format!(
        "{ours}warren-rules-overrides = {{ path = {path:?} }}"
    ));
    let build = consumer.track(&["p"]).write("src/main.rs", main).build();
    assert_eq!(build.rendered, "");

    let output = build.output();
    let (mut printed, mut changes, mut refusals) = (output.split('\0'), 0, 0);
    for (folder, texts) in cases {
        let is_accepted = printed.next() == Some("true");
        changes += usize::from(is_accepted && texts.iter().any(|[old, new]| old != new));
        refusals += usize::from(!is_accepted);
        for [compiled, edited] in texts {
            // A file that is refused for one mode may still do for the other.
            let text = printed.next().unwrap();
            if is_accepted || text != compiled {
                assert_eq!(text, edited, "{folder}");
            }
        }
    }
    println!("{changes} accepted edits changed a text, and {refusals} were refused");
    assert!(changes >= 20 && refusals >= 20);
}

#[test]
fn an_edit_to_another_prompt_does_not_stop_an_override_of_a_librarys_prompt() {
    let consumer = Consumer::bare(SCRATCH, "overrides-of-a-library");
    let crates = checkout().join("crates");
    let dependencies = Consumer::dependencies_in(&crates, &[]);
    let overrides = crates.join("warren-rules-overrides");
    let package = "[package]\nname = 'greeter'\nversion = '0.1.0'\nedition = '2024'\n";
    let library = r#"
        #[derive(warren_rules::Render)]
        #[render("../prompts", mode = "hello", untracked)]
        pub struct Hello { pub name: &'static str }"#;
    let program = r#"
        warren_rules::rules!(mod prompts = "prompts", untracked);
        fn main() {
            let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/mine");
            let overrides = warren_rules_overrides::Overrides::new(prompts::FILES, folder);
            overrides.refresh().unwrap();
            let hello = overrides.render(&greeter::Hello { name: "Ada" });
            print!("{hello} {} {:?}", prompts::OTHER, overrides.overridden());
        }"#;
    consumer
        .manifest(&format!(
            "{dependencies}warren-rules-overrides = {{ path = {overrides:?} }}\n\
             greeter = {{ path = 'greeter' }}"
        ))
        .write("greeter/Cargo.toml", format!("{package}{dependencies}"))
        .write("greeter/src/lib.rs", library)
        .write("prompts/rules.toml", "layout = 'files'\ntemplates = true\n")
        .write("prompts/hello.md", "Greet {{ name }}.")
        .write("mine/hello.md", "Hail {{ name }}.");
    for other in ["One.", "Two."] {
        // To write the program anew has it built again, while the library stays as it was built.
        consumer
            .write("prompts/other.md", other)
            .write("src/main.rs", program);
        let expected = format!("Hail Ada. {other} [\"hello.md\"]");
        assert_eq!(consumer.build().output(), expected);
    }
}

#[test]
fn nothing_of_it_is_in_the_build_of_a_crate_that_does_not_use_it() {
    let consumer = Consumer::new(SCRATCH, "no-overrides");
    let tree = consumer
        .print("0")
        .run(&["tree", "--format", "{lib} {f}"])
        .unwrap();
    let ours = Vec::from_iter(tree.lines().filter(|it| it.contains("warren_rules")));
    assert!(
        ours.iter().any(|it| it.contains("warren_rules_compiler")),
        "{tree}"
    );
    assert!(
        !ours
            .iter()
            .any(|it| it.contains("overrides") || it.contains("overlay")),
        "{tree}"
    );
}
