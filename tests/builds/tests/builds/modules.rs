//! The module form, compiled for real.

use std::fs;

use fastrand::Rng;
use test_support::templates::{MODES, Reads, Sample, as_rust, random_values};
use test_support::{Consumer, checkout, fenced_blocks, holds};

use crate::{CHAT, SCRATCH, agent};

/// Prints the block of each of some constant inputs, once every way to get it has agreed.
const PRINT_EACH: &str = r#"
macro_rules! print_each { ($($inputs:expr),*) => { $({
    const BLOCK: &str = warren_rules::render!($inputs);
    let inputs = std::hint::black_box($inputs);
    assert_eq!([inputs.render(), inputs.to_string()], [BLOCK; 2]);
    assert_eq!((inputs.len(), inputs.is_empty()), (BLOCK.len(), BLOCK.is_empty()));
    print!("{BLOCK}\0");
})* } }
"#;

fn blocks(consumer: &Consumer, items: &str, inputs: &[String]) -> Vec<String> {
    let main = format!(
        "#![allow(deprecated)]{PRINT_EACH}{items}\nfn main() {{ print_each!({}); }}",
        inputs.join(",\n")
    );
    let build = consumer
        .track(&["rules"])
        .write("src/main.rs", main)
        .build();
    assert_eq!(build.rendered, "");
    build
        .output()
        .split_terminator('\0')
        .map(str::to_owned)
        .collect()
}

#[test]
fn random_templates_give_minijinjas_bytes_in_every_way() {
    let consumer = Consumer::new(SCRATCH, "random-templates");
    let (mut items, mut inputs, mut expected) = (String::new(), Vec::new(), Vec::new());
    for seed in 0..24 {
        let (sample, mut random) = (Sample::new(seed, Reads::Everything), Rng::with_seed(seed));
        sample.write(&consumer.path(&format!("rules/{seed}")));
        items += &format!("warren_rules::rules!(mod m{seed} = \"rules/{seed}\");\n");
        for mode in MODES.repeat(3) {
            let values = random_values(&mut random, false);
            inputs.push(as_rust(&format!("m{seed}"), mode, &values));
            expected.push(sample.expected(mode, &values));
        }
    }
    assert!(expected.iter().any(|it| it.contains("&lt;")));
    assert_eq!(blocks(&consumer, &items, &inputs), expected);
}

#[test]
fn long_templates_are_cut_into_functions_without_a_change() {
    let consumer = Consumer::new(SCRATCH, "long-templates");
    let each = |piece: fn(usize) -> String| String::from_iter((0..300).map(piece));
    let chain = each(|n| format!("{{% elif row.n == {n} and word == 'w' %}}{n},"));
    let any = each(|n| format!("row.n == {n} or "));
    let lines = each(|n| format!("{{% if row.n > {n} %}}{{{{ loop.index }}}}{{% endif %}}"));
    let rule = format!(
        "{{% for row in rows %}}{{% for word in row.words %}}\
         {{% if not word %}}{chain}{{% else %}}none,{{% endif %}}{{% if {any}false %}}low,{{% endif %}}\
         {{% endfor %}}{lines};{{% endfor %}}"
    );
    consumer
        .write(
            "rules/rules.toml",
            "templates = true\ntag = ''\ninputs.rows = [{ n = 'integer', words = 'list' }]",
        )
        .write("rules/__global__/a.md", rule);
    let row = |n: i64| format!("m::RowsItem {{ n: {n}, words: &[\"w\"] }}");
    let inputs = format!(
        "m::Inputs {{ rows: &[{}] }}",
        [2, 299, 300].map(row).join(", ")
    );
    let expected = format!(
        "2,low,11;299,low,{};none,{};",
        "2".repeat(299),
        "3".repeat(300)
    );
    assert_eq!(
        blocks(
            &consumer,
            "warren_rules::rules!(mod m = \"rules\");",
            &[inputs]
        ),
        [expected]
    );
}

#[test]
fn each_file_is_stored_once_and_each_mode_gets_what_the_enum_form_gives() {
    let consumer = agent("module-text");
    let mut settings = "templates = true\nconstants.beta = false\n".to_owned();
    for mode in 0..100 {
        consumer.write(
            &format!("rules/m{mode}/a.md"),
            format!("Mode {mode}. {{% include 'part.md' %}}"),
        );
        settings += &match mode % 4 {
            0 => format!("modes.m{mode}.exclude = ['__global__/b.md']\n"),
            1 => format!("modes.m{mode}.include = ['one.md', 'two.md']\n"),
            2 => format!("modes.m{mode}.include = ['two.md']\n"),
            _ => String::new(),
        };
    }
    let texts = [
        "Second global.",
        "Third global.",
        "Shared one.",
        "Shared two.",
        "Included part.",
    ];
    let paths = [
        "__global__/b",
        "__global__/c",
        "__shared__/one",
        "__shared__/two",
        "__shared__/part",
    ];
    for (path, text) in paths.into_iter().zip(texts) {
        consumer.write(&format!("rules/{path}.md"), text);
    }
    consumer
        .write(
            "rules/__global__/d.md",
            "---\nwhen: beta and mode == 'chat'\n---\nSwitched off.",
        )
        .write("rules/rules.toml", settings);
    let print = |item: &str, all: &str| {
        let main = format!(
            "warren_rules::rules!({item} = \"rules\"); fn main() {{ print!(\"{{:?}}\", Vec::from_iter({all})) }}"
        );
        consumer.write("src/main.rs", main).build()
    };
    let expected = print(
        "enum Mode",
        "Mode::ALL.iter().map(|it| it.rules()).flat_map(|it| [it; 2])",
    )
    .output();
    let build = print(
        "mod m",
        "m::Mode::ALL.iter().map(|&mode| m::Inputs { mode }).flat_map(|it| [it.render(), it.to_string()])",
    );
    assert_eq!(build.output(), expected);
    let binary = fs::read(build.binary()).unwrap();
    let counts = texts.map(|text| String::from_utf8_lossy(&binary).matches(text).count());
    assert_eq!((counts, holds(&binary, "Switched off.")), ([1; 5], false));
}

#[test]
fn a_list_of_directives_is_a_module_too() {
    let consumer = Consumer::with_features(SCRATCH, "module-list", &["yaml"]);
    consumer.write(
        "rules/config.yaml",
        "directives:\n  - One.\n  - |\n    Two\n    lines.\n",
    );
    let items = "warren_rules::directives!(mod m = \"rules/config.yaml\");
        const _: () = assert!(m::Inputs {}.len() == warren_rules::directives!(\"rules/config.yaml\").global().len());";
    let blocks = blocks(&consumer, items, &["m::Inputs {}".to_owned()]);
    assert!(
        blocks[0].ends_with("\n\n1. One.\n2. Two\n   lines.\n</directives>"),
        "{blocks:?}"
    );
}

#[test]
fn constants_can_name_self_and_records_nest_to_their_limit() {
    let consumer = Consumer::new(SCRATCH, "module-self");
    let nested = |levels: usize| "r.".repeat(levels) + "n";
    consumer
        .track(&["rules"])
        .write(
            "rules/flat/rules.toml",
            "templates = true\ntag = ''\ninputs.n = 'integer'",
        )
        .write("rules/flat/__global__/a.md", "{{ n }}")
        .write(
            "rules/deep/rules.toml",
            format!(
                "templates = true\n[inputs.{}]\n{} = 'bool'",
                ["r"; 60].join("."),
                nested(60)
            ),
        )
        .write(
            "rules/deep/__global__/a.md",
            format!("{{% if {} %}}On.{{% endif %}}", nested(120)),
        );
    let main = r#"warren_rules::rules!(mod m = "rules/flat"); warren_rules::rules!(mod deep = "rules/deep");
        struct Agent;
        impl Agent {
            const N: i64 = 7;
            const BLOCK: &str = warren_rules::render!(m::Inputs { n: Self::N });
            const ALL: &str = warren_rules::prompt!(Self::BLOCK, "End.");
        }
        fn main() { print!("{} {}", Agent::ALL, size_of::<deep::Inputs>()) }"#;
    assert_eq!(
        consumer.write("src/main.rs", main).build().output(),
        "7\n\nEnd. 1"
    );
}

/// A static library is linked whole, so rustc refuses it if anything needs an allocator.
#[test]
fn a_program_with_no_allocator_links() {
    let consumer = agent("no-allocator");
    let tables = Consumer::dependencies_in(&checkout().join("crates"), &[]);
    let link = |features: &str, item: &str| {
        let tables = tables.replace("features = []", features);
        let profile = "[lib]\ncrate-type = ['staticlib']\n[profile.dev]\npanic = 'abort'";
        let handler = "#[panic_handler] fn panic(_: &core::panic::PanicInfo) -> ! { loop {} }";
        let library = format!(
            "#![no_std]\n{handler}\n{item}\nconst _: () = assert!(BLOCK.len() == {});",
            CHAT.len()
        );
        consumer
            .manifest(&format!("{tables}{profile}"))
            .write("src/lib.rs", library)
            .build()
            .errors
    };
    let module = "warren_rules::rules!(mod m = \"rules\");
        const BLOCK: &str = warren_rules::render!(m::Inputs { mode: m::Mode::Chat });";
    let plain = "const BLOCK: &str = warren_rules::rules!(\"rules\", mode = \"chat\");";
    assert_eq!(link("default-features = false", plain), [""; 0]);
    assert_eq!(link("default-features = false", module), [""; 0]);
    assert!(link("features = []", module)[0].contains("allocator"));
}

#[test]
#[ignore = "needs rustdoc"]
fn rustdoc_shows_the_inputs() {
    let consumer = Consumer::new(SCRATCH, "documented");
    Sample::new(0, Reads::Everything).write(&consumer.path("rules"));
    let library = "//! Docs.\n#![deny(warnings, missing_docs)]\n#![allow(deprecated)]\nwarren_rules::rules!(\n/// Our prompt.\npub mod system = \"rules\");";
    consumer
        .track(&["rules"])
        .write("src/lib.rs", library)
        .run(&["doc", "--no-deps"])
        .unwrap();
    let page = |name: &str| {
        fs::read_to_string(
            consumer
                .target
                .join(format!("doc/documented/system/{name}.html")),
        )
        .unwrap()
    };
    assert!(page("index").contains("Our prompt.") && page("index").contains("IssueType"));
    assert!(
        page("struct.Inputs").contains("structfield.tools")
            && page("struct.Inputs").contains("method.render")
    );
    assert!(page("enum.Edit").contains("ByLine") && !page("struct.Inputs").contains("__write"));
}

#[test]
fn the_manuals_template_prints_what_it_shows() {
    let [settings, rule, main, block] = &fenced_blocks("docs/templates.md")[..] else {
        panic!("the page's code blocks have changed");
    };
    let consumer = Consumer::new(SCRATCH, "manual");
    consumer
        .track(&[".warren/rules"])
        .write(".warren/rules/rules.toml", settings)
        .write(".warren/rules/coding/work.md", rule)
        .write("src/main.rs", main);
    assert_eq!(consumer.build().output(), *block);
}

#[test]
fn a_folder_of_prompts_renders_those_whose_inputs_are_declared() {
    let consumer = Consumer::new(SCRATCH, "declared-prompts");
    let settings = "layout = 'files'\ntemplates = true\nlints.unused-input = 'allow'\n[inputs]\n";
    let lead = "{% if mode == 'b-open' %}{{ secret }}{% elif mode == 'worker' %}W{% else %}{{ mode }}{% endif %}";
    consumer
        .write(
            "rules/a/rules.toml",
            format!("{settings}tools = [['search', 'edit']]"),
        )
        .write("rules/a/__global__/1.md", lead)
        .write(
            "rules/a/__global__/2.md",
            "{% if mode == 'c-open' %}C{% elif mode == 'worker' %}!{% else %}?{% endif %}",
        )
        .write("rules/a/2fa.md", "No variant.")
        .write("rules/a/b-open.md", "Open by its lead.")
        .write("rules/a/c-open.md", "Hello {{ user }}.")
        .write("rules/a/constant/x.md", "One.")
        .write("rules/a/constant_x.md", "Taken.")
        .write("rules/a/streamed/y.md", "Two.")
        .write("rules/a/worker.md", "Use {{ tools | join(', ') }}.")
        .write(
            "rules/own-mode/rules.toml",
            format!("{settings}mode = ['fast', 'slow']"),
        )
        .write("rules/own-mode/p.md", "Be {{ mode }}.")
        .write(
            "rules/filter/rules.toml",
            format!("{settings}user = 'text'"),
        )
        .write(
            "rules/filter/__global__/1.md",
            "{% if mode == 'q' %}Q{% endif %}",
        )
        .write("rules/filter/p.md", "{{ open }}")
        .write("rules/filter/q.md", "Hi {{ user | trim }}.")
        .write(
            "rules/all-open/rules.toml",
            format!("{settings}tone = ['dry', 'warm']"),
        )
        .write("rules/all-open/p.md", "Be {{ tone }} to {{ user }}.");
    let items = r#"
        warren_rules::rules!(mod a = "rules/a", default = "worker");
        warren_rules::rules!(mod own_mode = "rules/own-mode");
        warren_rules::rules!(mod all_open = "rules/all-open");
        warren_rules::rules!(mod unused = "rules/a");
        warren_rules::rules!(mod filter = "rules/filter");
        const _: () = assert!(matches!(a::Mode::ALL, [a::Mode::ConstantX, a::Mode::StreamedY, a::Mode::Worker]));
        const _: (own_mode::Mode, all_open::Tone) = (own_mode::Mode::Fast, all_open::Tone::Dry);
        const _: [&str; 2] = [a::constant::X, a::streamed::Y];

        #[derive(warren_rules::Render)]
        #[render("rules/a", mode = "worker")]
        struct Worker { tools: Vec<a::ToolsItem> }

        fn check() {
            use warren_rules::Render;
            let inputs = a::Inputs { mode: a::Mode::default(), tools: a::ToolsItem::ALL };
            let derived = Worker { tools: a::ToolsItem::ALL.to_vec() };
            assert_eq!(inputs.render(), derived.render());
            assert_eq!(inputs.fingerprint(), derived.fingerprint());
            assert_eq!(inputs.__facts().unwrap().identity, derived.__facts().unwrap().identity);
            let filtered = filter::Inputs { mode: filter::Mode::Q, user: " Al " };
            assert_eq!(filtered.render(), "Q\n\nHi Al.");
            assert!("c-open".parse::<a::Mode>().is_err());
        }"#;
    let main = format!(
        "#![allow(deprecated)]{PRINT_EACH}{items}
        fn main() {{
            check();
            print_each!(
                a::Inputs {{ mode: a::Mode::ConstantX, tools: &[] }},
                a::Inputs {{ mode: a::Mode::Worker, tools: &[a::ToolsItem::Edit] }}
            );
        }}"
    );
    let build = consumer
        .track(&["rules"])
        .write("src/main.rs", main)
        .build();
    assert_eq!(build.rendered, "");
    assert_eq!(
        build.output(),
        "constant/x\n\n?\n\nOne.\0W\n\n!\n\nUse edit.\0"
    );

    let main = r#"#![allow(deprecated)]
        warren_rules::rules!(mod a = "rules/a", default = "c-open");
        fn main() {}"#;
    let build = consumer.write("src/main.rs", main).build();
    assert!(build.rendered.contains("this prompt is not in `Mode`"));
}

#[test]
fn one_file_with_no_wrapper_is_trimmed_in_each_of_many_modes() {
    let consumer = Consumer::new(SCRATCH, "trimmed-modes");
    let settings = "templates = true\nfile-modes = true\ntag = ''\ninputs.word = 'text'";
    consumer.write("rules/rules.toml", settings);
    for mode in 0..300 {
        consumer.write(
            &format!("rules/p{mode:03}.md"),
            format!("{{{{ word }}}}{mode}{{{{ word }}}}"),
        );
    }
    let mut inputs = Vec::new();
    let mut expected = Vec::new();
    for mode in [0, 149, 150, 299] {
        inputs.push(format!(
            r#"m::Inputs {{ mode: m::Mode::P{mode:03}, word: "\n\né\n" }}"#
        ));
        expected.push(format!("é\n{mode}\n\né"));
    }
    let items = r#"warren_rules::rules!(mod m = "rules");"#;
    assert_eq!(blocks(&consumer, items, &inputs), expected);
}
