//! Seeded Handlebars templates: once each hint is applied, they compile to Handlebars' own bytes.

use fastrand::Rng;
use handlebars::Handlebars;
use serde_json::{Value as Json, json};
use warren_rules_compiler::{Place, Table};

use crate::scratch::Scratch;
use crate::templates::value;

const PARTIAL: &str = "- part\n- of two lines\n";

/// `depth` is how many loops are open. Every record has the same fields, so a wrong path shows.
struct Writer(Rng);

impl Writer {
    fn pick<'a>(&mut self, options: &[&'a str]) -> &'a str {
        options[self.0.usize(..options.len())]
    }

    fn path(&mut self, field: &str, depth: usize) -> String {
        let starts = ["", "@root.", "", "this.", "../", "../../"];
        format!("{}{field}", self.pick(&starts[..[2, 5, 6][depth]]))
    }

    fn condition(&mut self, depth: usize) -> String {
        match self.0.usize(..if depth > 0 { 9 } else { 7 }) {
            0 | 1 => self.path("on", depth),
            2 => format!(
                "({} {} \"a\")",
                self.pick(&["eq", "ne"]),
                self.path("k", depth)
            ),
            3 => format!(
                "({} {} 1)",
                self.pick(&["gt", "gte", "lt", "lte"]),
                self.path("n", depth)
            ),
            4 => format!("(not {})", self.condition(depth)),
            5 => format!(
                "({} {} {})",
                self.pick(&["and", "or"]),
                self.condition(depth),
                self.condition(depth)
            ),
            6 => format!("(gt (len {}) 1)", self.path("tags", depth)),
            _ => self.pick(&["@first", "@last"]).to_owned(),
        }
    }

    fn tag(&mut self, inner: &str) -> String {
        let [left, right] = [(); 2].map(|()| self.pick(&["", "", "", "~"]));
        format!("{{{{{left}{inner}{right}}}}}")
    }

    /// Either on a line of its own, or between words.
    fn block_tag(&mut self, inner: &str) -> String {
        let [before, after] = [["a\n", "\nb"], ["c\n  ", "\n d"], ["e ", " f"]][self.0.usize(..3)];
        format!("{before}{}{after}", self.tag(inner))
    }

    fn text(&mut self, depth: usize, level: usize) -> String {
        (0..self.0.usize(1..4))
            .map(|_| self.piece(depth, level))
            .collect()
    }

    fn piece(&mut self, depth: usize, level: usize) -> String {
        match self.0.usize(..if level < 3 { 9 } else { 5 }) {
            0 | 1 => {
                let field = self.pick(&["k", "p", "n"]);
                let path = self.path(field, depth);
                format!("[ {} ]", self.tag(&path))
            }
            2 if depth > 0 => {
                self.tag("@index") + &format!("{{{{{{{}}}}}}}.", self.path("k", depth))
            }
            2 => "{{! a note }}.".to_owned(),
            3 => format!("g\n{{{{> part}}}}\n{}h", self.pick(&["", "\n", "  "])),
            4 => {
                let list = self.path("tags", depth);
                format!(
                    "i{{{{#each {list}}}}}{{{{this}}}}{{{{#unless @last}}}}, {{{{/unless}}}}{{{{/each}}}}."
                )
            }
            5 | 6 if depth < 2 => {
                let (list, alias) = (self.path("ps", depth), self.pick(&["", " as |it|"]));
                let first = if alias.is_empty() { "" } else { "{{it.k}}" };
                let mut text = self.block_tag(&format!("#each {list}{alias}"))
                    + first
                    + &self.text(depth + 1, level + 1);
                if self.0.bool() {
                    text += &(self.block_tag("else") + &self.text(depth, level + 1));
                }
                text + &self.block_tag("/each")
            }
            _ => {
                let (helper, condition) = (self.pick(&["if", "unless"]), self.condition(depth));
                let mut text = self.block_tag(&format!("#{helper} {condition}"))
                    + &self.text(depth, level + 1);
                if self.0.bool() {
                    text += &(self.block_tag("else") + &self.text(depth, level + 1));
                }
                text + &self.block_tag(&format!("/{helper}"))
            }
        }
    }

    fn record(&mut self, levels: usize) -> Json {
        let count = if levels > 0 { self.0.usize(..3) } else { 0 };
        let items = Vec::from_iter((0..count).map(|_| self.record(levels - 1)));
        let tags = &["x", "y", "z"][..self.0.usize(..4)];
        json!({
            "on": self.0.bool(), "k": self.pick(&["a", "b"]), "n": self.0.u8(..3),
            "p": format!("p{}", self.0.u8(..)), "tags": tags, "ps": items,
        })
    }
}

/// `text` and the settings, after all that the messages say to do.
fn with_hints_applied(scratch: &Scratch, mut text: String) -> (String, String) {
    let mut settings = "layout = \"files\"\ntemplates = true\n".to_owned();
    scratch
        .write("rules/rules.toml", &settings)
        .write("rules/a.txt", &text);
    for problem in scratch
        .compile()
        .diagnostics
        .iter()
        .rev()
        .filter(|it| it.is_error())
    {
        let (Place::Span { span, .. }, Some(hint)) =
            (&problem.place, problem.help.strip_prefix("write `"))
        else {
            panic!("{}: {}\n{text}", problem.place.location(), problem.help);
        };
        let has_line_end = problem.help.contains("remove the line end after it");
        text.replace_range(
            span.start..span.end + usize::from(has_line_end),
            hint.split('`').next().unwrap(),
        );
        if problem.help.contains("set `trim-blocks = true`") {
            settings += "trim-blocks = true\n";
        }
    }
    (text, settings)
}

#[test]
fn applied_hints_give_the_bytes_of_handlebars() {
    let (scratch, mut oracle) = (Scratch::new(), Handlebars::new());
    scratch.write("rules/part.md", PARTIAL);
    oracle.register_partial("part", PARTIAL).unwrap();
    for seed in 0..300 {
        let mut writer = Writer(Rng::with_seed(seed));
        let original = writer.text(0, 0) + "\n";
        let (rewritten, settings) = with_hints_applied(&scratch, original.clone());
        let bundle = scratch
            .write("rules/rules.toml", settings)
            .write("rules/a.txt", &rewritten)
            .bundle();
        for _ in 0..3 {
            let (data, mode) = (writer.record(2), &bundle.modes[0]);
            let values = value(&data);
            let ours = bundle.render(mode, &mut Table::new(&bundle.tree(mode), &values));
            let theirs = oracle.render_template(&original, &data).unwrap();
            assert_eq!(ours, theirs, "seed {seed}: {data}\n{original}\n{rewritten}");
        }
    }
}
