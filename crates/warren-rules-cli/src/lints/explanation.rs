//! A lint's explanation as Markdown. `docs/lints.md` is made of these.

use warren_rules_compiler::lints::{Class, Lint, Sample};
use warren_rules_text::visible::visible;

/// The level of a class of lints, in words.
pub(super) fn level(class: Class) -> &'static str {
    match class {
        Class::Fatal => "always an error",
        Class::Error => "error by default",
        Class::Warning => "warning by default",
        Class::Review => "warning, only in `warren-rules check`",
        Class::Advice => "advice, only in `warren-rules check --advice`",
    }
}

/// What `lint` finds and why, with its examples.
pub(super) fn explanation(lint: &Lint) -> String {
    let Lint {
        name,
        class,
        finds,
        why,
        help,
        ..
    } = lint;
    let level = level(*class);
    let mut section =
        format!("## {name}\n\n{finds}\n\n- Level: {level}.\n- Why: {why}.\n- Fix: {help}.\n");
    for (verdict, samples) in [("Wrong", lint.wrong), ("Right", lint.right)] {
        section += &format!("\n**{verdict}**\n");
        section.extend(samples.iter().map(describe));
    }
    section
}

fn describe(sample: &Sample) -> String {
    match *sample {
        Sample::File(path, "") => format!("\n`{path}`, an empty file.\n"),
        Sample::File(path, text) => format!("\n`{path}`:\n\n{}", fenced(path, text)),
        Sample::Latin1(path, text) => {
            format!("\n`{path}`, saved as Latin-1:\n\n{}", fenced(path, text))
        }
        Sample::WithKey(path, text) => {
            format!(
                "\n`{path}`, with a real key for `<KEY>`:\n\n{}",
                fenced(path, text)
            )
        }
        Sample::Large(path, mebibytes) => format!("\n`{path}`, a file of {mebibytes} MiB.\n"),
        Sample::Link(path, target) => format!("\n`{path}`, a link to `{target}`.\n"),
        Sample::Folder(path) => format!("\n`{path}/`, an empty folder.\n"),
    }
}

fn fenced(path: &str, text: &str) -> String {
    let language = match path.rsplit('.').next() {
        Some("toml") => "toml",
        Some("yaml") => "yaml",
        Some("rs") => "rust",
        _ => "markdown",
    };
    let fence = if text.contains("```") { "````" } else { "```" };
    let lines: String = text
        .lines()
        .map(|line| visible(line).into_owned() + "\n")
        .collect();
    format!("{fence}{language}\n{lines}{fence}\n")
}
