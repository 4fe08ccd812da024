//! The lints' explanations as Markdown, for `docs/lints.md` and the command.

use warren_rules_text::visible::visible;

use super::{Class, Lint, Sample, all};

const INTRODUCTION: &str = "\
# Lints

<!-- Generated from crates/warren-rules-compiler/src/lints. To refresh it:
     SNAPSHOTS=overwrite cargo test -p warren-rules-compiler -->

Each message names its lint in brackets. Unless a lint is always an error, `[lints]` in `rules.toml`
sets its level, and `warren-allow` in a file's front matter allows it there: see [Settings](rules.md#settings).
Some errors are only warnings where the lint cannot be sure. A level in `[lints]` holds for those findings too.

With `layout = \"files\"`, `unclosed-fence`, `unclosed-comment`, `heading-without-space` and `empty-heading` are
warnings by default. A `.txt`, `.xml` or `.prompt` file gets none of them, nor any other lint on headings.

The examples are crates that call `rules!(\"rules\")`, or `directives!` where they have a config.
A character that you could not see is shown by its name, as in `<U+202E>`.
";

/// The text of `docs/lints.md`.
pub fn reference() -> String {
    let mut page = format!("{INTRODUCTION}\n| Lint | Level |\n|---|---|\n");
    for Lint { name, class, .. } in all() {
        page += &format!("| [`{name}`](#{name}) | {} |\n", class.description());
    }
    for lint in all() {
        page.extend(["\n", &lint.explanation()]);
    }
    page
}

impl Class {
    /// Its level, in words.
    pub fn description(self) -> &'static str {
        match self {
            Self::Fatal => "always an error",
            Self::Error => "error by default",
            Self::Warning => "warning by default",
            Self::Review => "warning, only in `warren-rules check`",
            Self::Advice => "advice, only in `warren-rules check --advice`",
        }
    }
}

impl Lint {
    /// Its section of the reference.
    pub fn explanation(&self) -> String {
        let Self {
            name,
            class,
            finds,
            why,
            help,
            ..
        } = self;
        let level = class.description();
        let mut section =
            format!("## {name}\n\n{finds}\n\n- Level: {level}.\n- Why: {why}.\n- Fix: {help}.\n");
        for (verdict, samples) in [("Wrong", self.wrong), ("Right", self.right)] {
            section += &format!("\n**{verdict}**\n");
            section.extend(samples.iter().map(|sample| sample.description()));
        }
        section
    }
}

impl Sample {
    fn description(self) -> String {
        match self {
            Self::File(path, "") => format!("\n`{path}`, an empty file.\n"),
            Self::File(path, text) => format!("\n`{path}`:\n\n{}", fenced(path, text)),
            Self::Latin1(path, text) => {
                format!("\n`{path}`, saved as Latin-1:\n\n{}", fenced(path, text))
            }
            Self::WithKey(path, text) => {
                format!(
                    "\n`{path}`, with a real key for `<KEY>`:\n\n{}",
                    fenced(path, text)
                )
            }
            Self::Large(path, mebibytes) => format!("\n`{path}`, a file of {mebibytes} MiB.\n"),
            Self::Link(path, target) => format!("\n`{path}`, a link to `{target}`.\n"),
            Self::Folder(path) => format!("\n`{path}/`, an empty folder.\n"),
        }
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
