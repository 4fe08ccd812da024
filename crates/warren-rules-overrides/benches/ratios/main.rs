//! What overrides cost a program that has 120 prompts, as ratios to what it would do without them.

use test_support::{Consumer, checkout};

const FILES: usize = 120;

/// About 3 KB, with 10 values, 10 conditions and a loop.
fn long_prompt() -> String {
    let rule = "Always read the file that you were asked about before you say anything of it.\n";
    let section = |number: usize| {
        let value = ["project", "user"][number % 2];
        let condition = ["is_careful", "notes"][number % 2];
        format!(
            "Part {number}\n{rule}{rule}Work for {{{{ {value} }}}}.\n{{% if {condition} %}}{rule}{{% endif %}}"
        )
    };
    String::from_iter((0..10).map(section))
        + "{% for tool in tools %}- {{ tool.name }}: {{ tool.about }}\n{% endfor %}End."
}

fn main() {
    let consumer = Consumer::bare(env!("CARGO_TARGET_TMPDIR"), "overrides-benchmark");
    let crates = checkout().join("crates");
    consumer
        .manifest(&format!(
            "{}warren-rules-overrides = {{ path = {:?} }}\n\
             minijinja = {{ version = '*', default-features = false, features = ['serde'] }}",
            Consumer::dependencies_in(&crates, &[]),
            crates.join("warren-rules-overrides"),
        ))
        .track(&["prompts"])
        .write("prompts/rules.toml", "layout = 'files'\ntemplates = true\n")
        .write("src/main.rs", include_str!("program.rs"));

    let (long, short) = (long_prompt(), "Give {{ project }} a title of four words.");
    let others = (5..FILES).map(|number| (format!("group-{}/other-{number}", number % 8), &*long));
    let measured = [("long", &*long), ("short", short)].map(|(name, text)| (name.to_owned(), text));
    for (name, text) in measured {
        consumer.write(&format!("prompts/kept/{name}.md"), text);
        consumer.write(&format!("mine/kept/{name}.md"), text);
        consumer.write(&format!("prompts/{name}.md"), text);
        consumer.write(&format!("mine/{name}.md"), format!("Mine. {text}"));
    }
    for (name, text) in others {
        consumer.write(&format!("prompts/{name}.md"), text);
        consumer.write(&format!("mine/{name}.md"), format!("Mine. {text}"));
    }
    // `get` needs a prompt that reads no input.
    let plain = "Lists the lines that match a pattern.\n".repeat(80);
    consumer.write("prompts/plain.md", &plain);
    consumer.write("mine/plain.md", format!("Mine. {plain}"));
    print!("{}", consumer.build_with(&["--release"]).output());
}
