//! Roots at and past the limits, for the tests and the benchmark.

use std::fs;
use std::path::Path;

use crate::write;

/// The largest file that a root may hold.
pub const FILE_LIMIT: usize = 4 << 20;

const RULE: &str = "rules/__global__/a.md";

/// A file that a careless compiler would take quadratic time over.
pub struct Shape {
    /// What it is.
    pub name: &'static str,
    /// Its path in the crate.
    pub path: &'static str,
    /// Its text, of at most so many bytes.
    pub text: fn(usize) -> String,
}

const fn shape(name: &'static str, path: &'static str, text: fn(usize) -> String) -> Shape {
    Shape { name, path, text }
}

/// Every shape.
pub const SHAPES: &[Shape] = &[
    shape("one line", RULE, |size| fill("", "é word ", "", size)),
    shape("one line of `<`", RULE, |size| fill("", "< /", ">", size)),
    shape("one line of tags in code", RULE, |size| {
        fill("", "`<rules>` ", "", size)
    }),
    shape("one line of comments", RULE, |size| {
        fill("a", "<!--a-->", "", size)
    }),
    shape("open comments", RULE, |size| fill("a", "<!-- a", "", size)),
    shape("open links", RULE, |size| fill("", "[a](", "", size)),
    shape("open emphasis", RULE, |size| fill("", "*a _b ", "", size)),
    shape("link references", RULE, |size| {
        numbered(|n| format!("[{n}]: a\n\n[{n}]\n\n"), size)
    }),
    shape("headings", RULE, |size| {
        numbered(|n| format!("## {n}\nA rule.\n"), size)
    }),
    shape("warnings", RULE, |size| {
        fill("", "## The same, and with no text\n", "", size)
    }),
    shape("hidden characters", RULE, |size| {
        fill("", "A hidden \u{202E}character\n", "", size)
    }),
    shape("blank lines", RULE, |size| fill("# Title", "\n", "a", size)),
    shape("comment lines", RULE, |size| {
        fill("", "<!--a-->\n\n", "a", size)
    }),
    shape("deep quotes", RULE, |size| fill("", ">", " a", size)),
    shape("deep lists", RULE, |size| fill("", "- ", "a", size)),
    shape("deep lists, then blank lines", RULE, |size| {
        fill("", "- ", "a", size / 2) + &fill("", "\n", "b", size / 2)
    }),
    shape("deep quotes, then lazy lines", RULE, |size| {
        fill("", ">", "a", size / 2) + &fill("", "\nb", "", size / 2)
    }),
    shape("deep lists, then lazy lines", RULE, |size| {
        fill("", "1. ", "a", size / 2) + &fill("", "\nb", "", size / 2)
    }),
    shape("unknown lints on one line", RULE, |size| {
        fill("---\nwarren-allow: ", "no-such-lint, ", "\n---\na", size)
    }),
    shape("unknown settings", "rules/rules.toml", |size| {
        numbered(|n| format!("unknown-setting-{n} = 1\n"), size)
    }),
    shape("nested settings", "rules/rules.toml", |size| {
        fill("tag = ", "[", "", size)
    }),
    shape("names on one line", "config.toml", |size| {
        fill(
            "[sandbox_universal]\ndirectives = [",
            "\"no-such-directive\", ",
            "]",
            size,
        )
    }),
    shape("nested YAML", "config.yaml", |size| {
        fill("directives:\n", "- ", "a", size)
    }),
];

fn fill(start: &str, piece: &str, end: &str, size: usize) -> String {
    let count = (size - start.len() - end.len()) / piece.len();
    [start, &piece.repeat(count), end].concat()
}

fn numbered(piece: fn(usize) -> String, size: usize) -> String {
    let mut text = String::new();
    for piece in (0..).map(piece) {
        if text.len() + piece.len() > size {
            break;
        }
        text += &piece;
    }
    text
}

/// What is past a limit, and how to write it as `rules` into a crate.
pub type Excess = (&'static str, fn(&Path));

/// One root for each limit.
pub const EXCESSES: &[Excess] = &[
    ("a file of 64 GiB", |base| sparse(base, RULE, 64 << 30)),
    ("100,001 entries", |base| {
        write(base, RULE, "a");
        for entry in 0..100_000 - 1 {
            write(base, &format!("rules/__global__/{entry}.md"), "");
        }
    }),
    ("33 levels", |base| {
        write(base, &format!("rules/{}a.md", "d/".repeat(33)), "a")
    }),
    ("includes that double 31 times", |base| {
        write(base, "rules/rules.toml", "templates = true");
        write(base, RULE, "{% include '0.md' %}");
        write(base, "rules/__shared__/31.md", "a");
        for level in 0..31 {
            let include = format!("{{% include '{}.md' %}}", level + 1);
            write(
                base,
                &format!("rules/__shared__/{level}.md"),
                include.repeat(2),
            );
        }
    }),
    ("4 MiB of tags", |base| {
        write(
            base,
            "rules/rules.toml",
            "templates = true\ninputs.a = 'text'",
        );
        write(base, RULE, fill("", "{{ a }}", "", FILE_LIMIT));
    }),
    ("a condition of 4 MiB", |base| {
        write(
            base,
            "rules/rules.toml",
            "templates = true\ninputs.a = 'text'",
        );
        write(
            base,
            RULE,
            fill("{% if ", "a or ", "a %}a{% endif %}", FILE_LIMIT),
        );
    }),
    ("a constant of 1 MiB, printed 1,000 times", |base| {
        let settings = fill("templates = true\nconstants.a = '", "a", "'", 1 << 20);
        write(base, "rules/rules.toml", settings);
        write(base, RULE, "{{ a }}".repeat(1_000));
    }),
    ("a choice of 64 KiB, filtered 1,000 times", |base| {
        let settings = fill("templates = true\ninputs.a = ['", "a", "']", 1 << 16);
        write(base, "rules/rules.toml", settings);
        write(base, RULE, "{{ a | trim }}".repeat(1_000));
    }),
    ("4 MiB in each of 1,000 blocks", |base| {
        sparse(base, RULE, FILE_LIMIT as u64);
        for mode in 0..1_000 {
            write(base, &format!("rules/{mode}/.gitkeep"), "");
        }
    }),
];

/// A file of zeros that takes no room on disk.
pub fn sparse(base: &Path, path: &str, size: u64) {
    write(base, path, "");
    let file = fs::File::options().write(true).open(base.join(path));
    file.and_then(|file| file.set_len(size))
        .expect("the file can grow");
}
