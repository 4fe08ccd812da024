//! Changes for a terminal, and for a pull request.

use std::cmp::Reverse;

use anstyle::{AnsiColor, Style};
use warren_rules_compiler::visible;

use super::changes::{Changes, Edit};
use super::hunks::{Line, header, hunks, paths};
use crate::escape::{code_cell, code_span, fenced};
use crate::phrases::GLOBAL_LABEL;
use crate::report::{BOLD, RED};
use crate::table::table;
use crate::tokens::TOKENIZER;

const UNSEEN: &str = "Changed, but not in what the model sees:";

/// All that `diff` has to say.
pub(super) struct Comparison<'a> {
    pub(super) revision: Option<&'a str>,
    pub(super) overrides: Option<&'a str>,
    pub(super) most_modes: usize,
    pub(super) notes: Vec<String>,
    pub(super) changes: Changes<'a>,
    pub(super) declarations: Vec<(&'static str, Vec<(Line, String)>)>,
    pub(super) unseen: Vec<String>,
}

impl Comparison<'_> {
    pub(super) fn text(&self) -> String {
        let (mut text, plain) = (String::new(), |it: &str| visible(it).into_owned());
        for (reach, lines) in self.edits(plain) {
            text += &format!("{BOLD}In {reach}:{BOLD:#}\n{}\n", coloured(&lines));
        }
        let columns = ["Mode", "Before", "After", "Change"];
        text += &match &self.rows(str::to_owned)[..] {
            [] => format!("Nothing changes for the model{}.\n", self.sides(plain)),
            rows => table(columns, 1..4, rows) + &self.legend(TOKENIZER),
        };
        for (title, lines) in &self.declarations {
            text += &format!("\n{BOLD}{title}:{BOLD:#}\n{}", coloured(lines));
        }
        self.around(&text, |path| format!("  {}\n", visible(path)))
    }

    pub(super) fn markdown(&self, root: Option<&str>) -> String {
        let rows = self.rows(code_cell).into_iter();
        let mut text = match String::from_iter(rows.map(|it| format!("| {} |\n", it.join(" | ")))) {
            rows if rows.is_empty() => "Nothing changes.\n".to_owned(),
            rows => {
                let legend = self.legend(&code_span(TOKENIZER));
                format!("| Mode | Before | After | Change |\n|---|--:|--:|--:|\n{rows}{legend}")
            }
        };
        for (reach, lines) in self.edits(code_span) {
            text += &format!("\nIn {reach}:\n\n{}", fenced_diff(&lines));
        }
        for (title, lines) in &self.declarations {
            text += &format!("\n{title}:\n\n{}", fenced_diff(lines));
        }
        let body = self.around(&text, |path| format!("- {}\n", code_span(path)));
        format!("{}{}\n\n{body}", heading(root), self.sides(code_span))
    }

    fn sides(&self, quote: fn(&str) -> String) -> String {
        let since = self.revision.map(|it| format!(" since {}", quote(it)));
        let with = self.overrides.map(|it| format!(" with {}", quote(it)));
        String::from_iter(since.into_iter().chain(with))
    }

    fn around(&self, changes: &str, item: fn(&str) -> String) -> String {
        let mut output = String::from_iter(self.notes.iter().map(|note| format!("{note}\n\n")));
        output += changes;
        if !self.unseen.is_empty() {
            output += &format!("\n{UNSEEN}\n");
            output.extend(self.unseen.iter().map(|path| item(path)));
        }
        output
    }

    /// Each run of edits that reach the same blocks, after the names of those.
    fn edits(
        &self,
        quote: fn(&str) -> String,
    ) -> impl Iterator<Item = (String, Vec<(Line, String)>)> {
        let runs = self.changes.edits.chunk_by(|a, b| a.blocks == b.blocks);
        runs.map(move |edits| {
            let mut lines = Vec::new();
            // The macros of one file stand under one header.
            for of_file in edits.chunk_by(|a, b| paths(&a.pair) == paths(&b.pair)) {
                lines.extend(header(&of_file[0].pair));
                lines.extend(of_file.iter().flat_map(|edit| hunks(&edit.pair)));
            }
            (self.reach(&edits[0], quote), lines)
        })
    }

    fn reach(&self, edit: &Edit, quote: fn(&str) -> String) -> String {
        let mut modes = Vec::from_iter(edit.blocks.iter().flatten().map(|it| quote(it)));
        let count = modes.len();
        modes.truncate(self.most_modes);
        let names = match count - modes.len() {
            0 => modes.join(", "),
            more => format!("{} and {more} more", modes.join(", ")),
        };
        match (edit.blocks.contains(&None), count == self.changes.modes) {
            (true, _) if count == 0 => "the global block".to_owned(),
            (true, true) => "the global block and every mode".to_owned(),
            (true, false) => format!("the global block and {names}"),
            (false, true) if count > 1 && !self.changes.has_global => "every mode".to_owned(),
            (false, _) => names,
        }
    }

    /// Of too many blocks, those that change the most.
    fn rows(&self, quote: fn(&str) -> String) -> Vec<[String; 4]> {
        let change =
            |[old, new]: [Option<usize>; 2]| new.unwrap_or(0) as i64 - old.unwrap_or(0) as i64;
        let mut blocks = self.changes.blocks.clone();
        blocks.sort_by_key(|it| Reverse(change(it.1).abs()));
        blocks.truncate(self.most_modes);
        blocks.sort();
        let rows = blocks.into_iter().map(|(mode, [old, new])| {
            [
                mode.map_or(GLOBAL_LABEL.to_owned(), quote),
                old.map_or("new".to_owned(), |it| it.to_string()),
                new.map_or("gone".to_owned(), |it| it.to_string()),
                format!("{:+}", change([old, new])),
            ]
        });
        rows.collect()
    }

    fn legend(&self, tokenizer: &str) -> String {
        let outcome = ["", ", for the largest outcome"][usize::from(self.changes.has_inputs)];
        let rest = match self.changes.blocks.len().saturating_sub(self.most_modes) {
            0 => String::new(),
            more => format!(" `--all` adds the {more} more that change least."),
        };
        format!("\nIn tokens of {tokenizer}{outcome}.{rest}\n")
    }
}

/// For a root that cannot be compared.
pub(super) fn markdown_of_notes(root: Option<&str>, notes: &[String]) -> String {
    format!("{}\n\n{}\n", heading(root), notes.join("\n\n"))
}

fn heading(root: Option<&str>) -> String {
    match root {
        Some(root) => format!("### What changes for the model in {}", code_span(root)),
        None => "### What changes for the model".to_owned(),
    }
}

fn coloured(lines: &[(Line, String)]) -> String {
    let colour = |(kind, line): &(Line, String)| {
        let style = match kind {
            Line::Header => BOLD,
            Line::Hunk => AnsiColor::Cyan.on_default(),
            Line::Context => Style::new(),
            Line::Removed => RED,
            Line::Added => AnsiColor::Green.on_default(),
        };
        format!("{style}{line}{style:#}\n")
    };
    lines.iter().map(colour).collect()
}

fn fenced_diff(lines: &[(Line, String)]) -> String {
    let lines = lines.iter().flat_map(|(_, line)| [line, "\n"]);
    fenced("diff", &String::from_iter(lines))
}
