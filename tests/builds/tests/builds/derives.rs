//! `#[derive(Render)]`, compiled for real.

use fastrand::Rng;
use test_support::templates::{
    CHECK_PARTS, MODES, OWNED_TYPES, Reads, Sample, as_owned_rust, as_rust,
};
use test_support::{Build, Consumer, checkout, holds};

use crate::SCRATCH;

const SETTINGS: &str = "layout = 'files'\ntemplates = true\n";

fn prompts(name: &str, files: &[(&str, &str)]) -> Consumer {
    let consumer = Consumer::new(SCRATCH, name);
    consumer.track(&["p"]).write("p/rules.toml", SETTINGS);
    for (path, text) in files {
        consumer.write(&format!("p/{path}"), text);
    }
    consumer
}

fn build(consumer: &Consumer, main: &str) -> Build {
    consumer.write("src/main.rs", main).build()
}

#[test]
fn random_templates_give_minijinjas_bytes_from_owned_values() {
    let consumer = Consumer::new(SCRATCH, "random-derives");
    let (mut items, mut calls, mut expected) = (String::new(), String::new(), Vec::new());
    let fields = OWNED_TYPES.split_once("struct Context").unwrap().1;
    let samples = (0..16).map(|seed| (seed, Reads::Undeclared));
    for (seed, reads) in samples.chain((16..20).map(|seed| (seed, Reads::Filtered))) {
        let (sample, mut random) = (Sample::new(seed, reads), Rng::with_seed(seed));
        let sample = if seed % 3 == 0 { sample.bare() } else { sample };
        sample.write(&consumer.path(&format!("p/{seed}")));
        let has_module = reads == Reads::Filtered;
        if has_module {
            items += &format!("warren_rules::rules!(mod m{seed} = \"p/{seed}\");\n");
        }
        for mode in MODES {
            // The derive sees how types are spelt only in the struct's own fields.
            let (name, is_wrapper) = (format!("P{seed}{mode}"), mode == MODES[0]);
            let body = if is_wrapper { "(Context);" } else { fields };
            items += &format!(
                "#[derive(Render)] #[render(\"p/{seed}\", mode = {mode:?})] struct {name}{body}\n"
            );
            // The second of each pair differs from the first only in volatile inputs, if any are.
            let mut all_values = Vec::new();
            for _ in 0..2 {
                let first = sample.values(&mut random);
                let second = match sample.volatile() {
                    [] => sample.values(&mut random),
                    volatile => sample.varied(&first, volatile, &mut random),
                };
                all_values.extend([first, second]);
            }
            for (index, values) in all_values.into_iter().enumerate() {
                let context = as_owned_rust(&values);
                let value = match is_wrapper {
                    true => format!("{name}({context})"),
                    false => context.replacen("Context", &name, 1),
                };
                calls += &format!("{{ let it = {value}; show(it.render(), &it);");
                if index % 2 == 0 {
                    calls += "earlier = it.render_parts();";
                } else if !sample.volatile().is_empty() {
                    calls += "changes += compare(&earlier, &it.render_parts());";
                }
                if has_module {
                    calls += &format!(
                        "let m = {}; assert_eq!((m.render(), m.len(), m.fingerprint()), (it.render(), it.render().len(), it.fingerprint())); assert_eq!(m.render_parts(), it.render_parts());",
                        as_rust(&format!("m{seed}"), mode, &values)
                    );
                }
                calls += "}\n";
                expected.push((
                    sample.expected(mode, &values),
                    format!("{seed} {mode} {values}"),
                ));
            }
        }
    }
    let main = format!(
        "#![allow(deprecated, dead_code, unused_assignments)] use warren_rules::Render; {OWNED_TYPES} {CHECK_PARTS} {items}
        fn show(text: String, it: &(impl Render + std::fmt::Display)) {{
            assert_eq!([it.to_string(), it.render()], [&*text; 2]);
            assert_parts_make(&text, &it.render_parts());
            print!(\"{{text}}\\0\");
        }}
        fn main() {{ let mut earlier; let mut changes = 0; {calls} assert!(changes >= 5, \"{{changes}}\"); }}"
    );
    let build = build(consumer.track(&["p"]), &main);
    assert_eq!(build.rendered, "");
    let output = build.output();
    assert_eq!(output.matches('\0').count(), expected.len());
    for (text, (expected, case)) in output.split('\0').zip(expected) {
        assert_eq!(text, expected, "{case}");
    }
}

#[test]
fn every_kind_of_struct_and_field_derives_and_passes_pedantic_clippy() {
    let files = [
        (
            "all.md",
            "{{ text }} {{ path }} {{ big }} {{ ratio }}{% if ratio and set %} {{ set | length }}{% endif %}{% if 'a' in set %} a{% endif %}{% for n in range %} {{ n }}{% endfor %} {{ total() }}",
        ),
        (
            "generic.md",
            "{{ one }}{% for it in many %} {{ it }}{% endfor %}{% if many and some is defined %} {{ some }}{% endif %} {{ type }}",
        ),
        ("tools/plain.md", "Plain."),
        (
            "spelt.md",
            "{% if loop_ and not r %}{{ type }}{% endif %}{% if type == 'a' %}!{% endif %}{{ r }}{% for k, v in pairs if v %}{{ k }}{% endfor %}",
        ),
    ];
    let main = r#"//! A crate.
        #![deny(warnings, missing_docs, clippy::pedantic)]
        use std::{collections::HashSet, fmt, ops::Range, path::Path, sync::Arc};
        use warren_rules::Render;
        extern crate warren_rules as ours;

        ours::rules!(pub mod prompts = "p");

        /// Types behind pointers.
        #[derive(Render)]
        #[render("p", mode = "all", crate = ours)]
        pub struct All<'a> { text: &'a &'a String, path: &'a Arc<Path>, big: u128, ratio: f32, set: HashSet<&'a str>, range: Range<u8> }
        impl All<'_> { fn total(&self) -> usize { self.set.len() + 1 } }

        #[derive(Render)]
        #[render("p", mode = "generic")]
        #[render(display = false, untracked)]
        struct Generic<'a, T: fmt::Display + 'a, F = fn() -> u8, const N: usize = 2> where F: Fn() -> u8 {
            /// Documented.
            pub(crate) one: T, many: [&'a T; N], some: Option<T>, r#type: u8, _call: F,
        }
        impl<T: fmt::Display, F: Fn() -> u8> fmt::Display for Generic<'_, T, F> {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { f.write_str("own") }
        }

        macro_rules! declare { ($vis:vis $name:ident, $mode:literal) => { #[derive(Render)] #[render("p", mode = $mode)] $vis struct $name; } }
        declare!(pub(crate) Plain, "tools/plain");

        macro_rules! spelt { ($($field:ident: $type:ty),*) => { #[derive(Render)] #[render("p", mode = "spelt")] struct Spelt<'a> { r: &'a str, pairs: &'a [(u8, bool)], $($field: $type),* } } }
        spelt!(loop_: bool, r#type: String);

        fn main() {
            assert_eq!(Spelt { r: "", pairs: &[(1, false), (2, true)], loop_: true, r#type: "a".to_owned() }.render(), "a!2");
            let (text, path) = ("t".to_owned(), Path::new("/p").into());
            let all = All { text: &&text, path: &path, big: u128::MAX, ratio: 0.5, set: ["a"].into(), range: 1..3 };
            let generic = Generic { one: 'x', many: [&'y', &'z'], some: Some('s'), r#type: 7, _call: || 0 };
            assert_eq!(Plain.render(), prompts::tools::PLAIN);
            print!("{all}|{}|{generic}|{Plain}|{:?}|{:?}", generic.render(), prompts::get("tools/plain"), prompts::get("all"));
        }"#;
    let consumer = prompts("derive-kinds", &files);
    let expected = format!(
        "t /p {} 0.5 1 a 1 2 2|x y z s 7|own|Plain.|Some(\"Plain.\")|None",
        u128::MAX
    );
    assert_eq!(build(&consumer, main).output(), expected);
    consumer.run(&["clippy"]).unwrap();
}

#[test]
fn a_derive_reports_only_its_own_files_and_each_problem_once() {
    let files = [
        ("a.md", "{% include 'part.md' %}"),
        ("b.md", "{% include 'part.md' %}"),
        ("part.md", "## Empty\n\n## Tone\nPlain.\n"),
        ("other.md", "{{ broken"),
    ];
    let consumer = prompts("derive-once", &files);
    let main = "#[derive(warren_rules::Render)] #[render(\"p\", mode = \"a\")] struct A;
        #[derive(warren_rules::Render)] #[render(\"p\", mode = \"b\")] struct B;
        fn main() { print!(\"{}{B}{}\", A.render(), warren_rules::rules!(\"p\", mode = \"b\")); }";
    let warned = build(&consumer, main);
    assert_eq!(
        (warned.errors.len(), warned.warnings.len()),
        (0, 1),
        "{}",
        warned.rendered
    );
    let failed = consumer.write("p/part.md", "{% if %}{% endif %}").build();
    assert!(
        matches!(&failed.errors[..], [one] if one.contains("part.md:1")),
        "{}",
        failed.rendered
    );
}

#[test]
fn each_change_to_the_folder_reaches_a_derive() {
    let consumer = prompts("derive-rebuilds", &[("a.md", "One {{ n }}.")]);
    let main = "#[derive(warren_rules::Render)] #[render(\"p\", mode = \"a\")] struct A { n: u8 }
        fn main() { print!(\"{}\", A { n: 1 }); }";
    assert_eq!(build(&consumer, main).output(), "One 1.");
    assert!(consumer.build().fresh);
    assert_eq!(
        consumer.write("p/a.md", "Two {{ n }}.").build().output(),
        "Two 1."
    );
    assert_eq!(
        consumer.write("p/__global__/g.md", "All.").build().output(),
        "All.\n\nTwo 1."
    );
    std::fs::remove_dir_all(consumer.path("p/__global__")).unwrap();
    assert_eq!(consumer.build().output(), "Two 1.");
    consumer.rename("p/a.md", "p/b.md");
    assert!(consumer.build().errors[0].contains("there is no mode `a`"));
}

#[test]
fn a_program_holds_only_the_files_that_it_uses() {
    let files = [
        ("used.md", "---\r\nsecret-key: 1\r\n---\r\nUsed.\r\n"),
        ("spare.md", "Spare text."),
        ("files.md", "x"),
        ("2fa.md", "y"),
    ];
    let consumer = prompts("files-unused", &files);
    let program = |value: &str| {
        build(
            &consumer,
            &format!(
                "warren_rules::rules!(mod p = \"p\"); fn main() {{ print!(\"{{:?}}\", {value}) }}"
            ),
        )
    };
    let lean = program("p::USED");
    assert_eq!(
        (lean.output(), &*lean.rendered),
        ("\"Used.\\n\"".to_owned(), "")
    );
    let binary = std::fs::read(lean.binary()).unwrap();
    assert!(!holds(&binary, "secret-key") && !holds(&binary, "Spare text."));
    assert_eq!(
        program("(p::FILES, p::FILES[3].front_matter(), p::get(\"2fa\"))").output(),
        r#"(["2fa.md", "files.md", "spare.md", "used.md"], Some("secret-key: 1\n"), Some("y"))"#
    );
}

#[test]
fn a_derive_links_with_no_allocator() {
    let consumer = prompts(
        "derive-no-allocator",
        &[("a.md", "{% for x in xs if x != 'b' %}{{ x }}{% endfor %}")],
    );
    let tables = Consumer::dependencies_in(&checkout().join("crates"), &[])
        .replace("features = []", "default-features = false");
    let library = "#![no_std] #[panic_handler] fn panic(_: &core::panic::PanicInfo) -> ! { loop {} }
        #[derive(warren_rules::Render)] #[render(\"p\", mode = \"a\")] pub struct A { pub xs: [&'static str; 2] }";
    consumer
        .manifest(&format!(
            "{tables}[lib]\ncrate-type = ['staticlib']\n[profile.dev]\npanic = 'abort'"
        ))
        .write("src/lib.rs", library);
    assert_eq!(consumer.build().rendered, "");
    assert!(
        consumer
            .write("p/a.md", "{{ xs | join | trim }}")
            .build()
            .errors[0]
            .contains("feature `alloc`")
    );
}
