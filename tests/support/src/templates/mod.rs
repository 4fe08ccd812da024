//! Random roots with templates, random inputs for them, and the block that minijinja gives.

mod caching;
mod macros;
mod oracle;
mod source;
mod values;

use std::path::Path;

use fastrand::Rng;

pub use caching::CHECK_PARTS;
use caching::Position;
pub use oracle::minijinja_render;
use source::{Generator, Token};
pub use values::{OWNED_TYPES, as_owned_rust, as_rust, random_values};

/// The modes of every root.
pub const MODES: [&str; 2] = ["chat", "news"];

const INPUTS: &str = r#"
[inputs]
a = "bool"
b = "bool"
edit = ["whole", "by-line", "patch"]
name = "text"
note = "text"
turns = "integer"
dirs = "list"
issue = { title = "text", type = ["bug", "task"] }
tools = [{ name = "text", safe = "bool", args = "list" }]
kinds = [["bug", "task"]]
"#;

const OTHER_TABLES: &str = r#"
[constants]
company = "Acme"
beta = false
most = 2

[lints]
dead-rule = "allow"
unused-input = "allow"
unused-shared = "allow"
empty-rule = "allow"
unfilled-placeholder = "allow"
"#;

/// A rules folder.
#[derive(Clone)]
pub struct Sample {
    reads: Reads,
    /// `trim_blocks`, `lstrip_blocks` and `keep_trailing_newline`, if it has a `[jinja]` table.
    jinja: Option<[bool; 3]>,
    trim_blocks: bool,
    keeps_whitespace: bool,
    tag: &'static str,
    separator: &'static str,
    /// Which file of a block has the last cache boundary, if any input is volatile.
    last_boundary: Option<usize>,
    files: Vec<File>,
}

#[derive(Clone)]
struct File {
    path: &'static str,
    position: Position,
    when: Option<String>,
    tokens: Vec<Token>,
}

/// Which inputs a sample reads.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Reads {
    /// Only `a`, `b`, `edit` and `mode`, so that every combination can be tried.
    Settings,
    /// Those of every declared type, in every way that a constant can.
    Everything,
    /// The same, through filters too.
    Filtered,
    /// Also `Option`s, maps, pairs and methods. Each file is a mode, and nothing is declared.
    Undeclared,
}

impl Sample {
    /// The same for the same `seed`.
    pub fn new(seed: u64, reads: Reads) -> Self {
        let mut random = Rng::with_seed(seed);
        // Any 16 seeds in a row have every set of options.
        let jinja = (seed % 2 == 1).then(|| [2, 4, 8].map(|bit| seed & bit > 0));
        let mut last_boundary = None;
        if reads > Reads::Settings && random.bool() {
            last_boundary = Some(random.usize(..3));
        }
        let [chat, news] = match reads {
            Reads::Undeclared => ["chat.md", "news.txt"],
            _ => ["chat/c.md", "news/c.md"],
        };
        let shared = match last_boundary {
            Some(_) => Position::Before,
            None => Position::Anywhere,
        };
        let paths = [
            ("__shared__/macros.md", shared),
            ("__shared__/cut.md", shared),
            ("__shared__/part.md", shared),
            ("__shared__/tool.j2", shared),
            ("__global__/a.md", Position::of(0, last_boundary)),
            ("__global__/b.md", Position::of(1, last_boundary)),
            (chat, Position::of(2, last_boundary)),
            (news, Position::of(2, last_boundary)),
        ];
        let files = paths.map(|(path, position)| {
            Generator::new(&mut random, reads, jinja.is_some()).file(path, position)
        });
        Self {
            reads,
            jinja,
            trim_blocks: jinja.is_none() && random.u8(..4) > 0,
            keeps_whitespace: jinja.is_some() || random.u8(..4) == 0,
            tag: ["rules", "rules", "Rü-1", ""][random.usize(..4)],
            separator: ["\n\n", "\n\n", "\n", "", " | "][random.usize(..5)],
            last_boundary,
            files: files.into(),
        }
    }

    /// The same, with each mode one file that nothing wraps or trims.
    pub fn bare(mut self) -> Self {
        self.files.retain(|it| !it.path.starts_with("__global__"));
        (self.tag, self.keeps_whitespace) = ("", true);
        self
    }

    /// The same, with one of its files written anew.
    pub fn edited(&self, random: &mut Rng) -> Self {
        let mut edited = self.clone();
        let file = &mut edited.files[random.usize(..self.files.len())];
        *file =
            Generator::new(random, self.reads, self.jinja.is_some()).file(file.path, file.position);
        edited
    }

    /// Random values for all that it may read.
    pub fn values(&self, random: &mut Rng) -> serde_json::Value {
        let mut values = random_values(random, false);
        if self.reads == Reads::Undeclared {
            values::add_undeclared(random, &mut values);
        }
        values
    }

    /// Writes it as the folder `root`.
    pub fn write(&self, root: &Path) {
        let Self {
            trim_blocks,
            tag,
            separator,
            ..
        } = self;
        let whitespace = if self.keeps_whitespace {
            "keep"
        } else {
            "trim"
        };
        let whitespace = match self.jinja {
            None => format!("trim-blocks = {trim_blocks}\nwhitespace = {whitespace:?}"),
            Some([trim, lstrip, keep]) => format!(
                "[jinja]\ntrim_blocks = {trim}\nlstrip_blocks = {lstrip}\nkeep_trailing_newline = {keep}"
            ),
        };
        let (layout, inputs) = match self.reads {
            Reads::Undeclared => ("files", ""),
            _ => ("folders", INPUTS),
        };
        let volatile = self.volatile();
        let settings = format!(
            "templates = true\nlayout = {layout:?}\ntag = {tag:?}\nseparator = {separator:?}\n\
             locked = []\nvolatile = {volatile:?}\n{whitespace}\n{inputs}{OTHER_TABLES}"
        );
        crate::write(root, "rules.toml", settings);
        for file in &self.files {
            crate::write(root, file.path, file.saved());
        }
    }

    /// The files of the block of `mode`, in order.
    fn files_of(&self, mode: &str) -> impl Iterator<Item = &File> {
        let all = self.files.iter();
        all.filter(move |file| file.path.starts_with("__global__") || file.path.starts_with(mode))
    }

    /// Every file, for the message of a failed test.
    pub fn listing(&self) -> String {
        let files = self
            .files
            .iter()
            .map(|it| format!("==> {}\n{}\n", it.path, it.saved()));
        format!(
            "jinja = {:?}, trim-blocks = {}, keep = {}\n{}",
            self.jinja,
            self.trim_blocks,
            self.keeps_whitespace,
            String::from_iter(files)
        )
    }
}

impl File {
    fn saved(&self) -> String {
        let front_matter = self
            .when
            .iter()
            .map(|when| format!("---\nwhen: {when}\n---\n"));
        front_matter
            .chain(self.tokens.iter().map(|it| it.text().to_owned()))
            .collect()
    }
}
