//! `warren-rules explain`

use std::collections::{BTreeMap, HashMap};

use unicode_width::UnicodeWidthStr;
use warren_rules_compiler::{Block, Bundle, Reason, Root, Rule, visible};

use crate::arguments::OneBlock;
use crate::report::{DIM, Failure, Report};
use crate::table::Align::Left;
use crate::table::table;
use crate::{escape, root, words};

pub(crate) fn run(arguments: &OneBlock) -> Result<Report, Failure> {
    let request = arguments.root.request()?;
    let compilation = root::compile(&request);
    let mut report = Report::on(&compilation);
    let Some(bundle) = &compilation.bundle else {
        return Ok(report);
    };
    let root = &request.root;
    match root::block(root, bundle, arguments.mode.as_deref()) {
        Ok(block) => {
            report.output = [
                annotated(root, bundle, block),
                left_out(root, bundle, block),
            ]
            .join("\n")
        }
        Err(unknown) => report.add_problem(&unknown),
    }
    Ok(report)
}

fn annotated(root: &Root, bundle: &Bundle, block: &Block) -> String {
    if block.text.is_empty() {
        return "The block is empty.\n".to_owned();
    }
    // By the offset at which each line of the block ends: a list's number precedes its source.
    let mut origins: HashMap<usize, String> = HashMap::new();
    for source in block.sources() {
        let path = match bundle.list_tag {
            Some(_) => root::path(root),
            None => root::source_path(root, bundle, source),
        };
        let ends = line_ends(&block.text[source.range.clone()]);
        for ((end, _), line) in ends.zip(file_lines(&bundle.rules[source.rule])) {
            let origin = format!("{}:{line}", visible(path));
            origins.insert(source.range.start + end, origin);
        }
    }
    let width = origins.values().map(|it| it.width()).fold(0, Ord::max);
    let annotate = |(end, line): (usize, &str)| {
        let origin = origins.get(&end).map_or("", String::as_str);
        let padding = " ".repeat(width - origin.width());
        let space = if line.is_empty() { "" } else { " " };
        format!(
            "{DIM}{origin}{padding} │{DIM:#}{space}{}\n",
            escape::line(line)
        )
    };
    line_ends(&block.text).map(annotate).collect()
}

/// Each line of `text`, after the offset of its end.
fn line_ends(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split('\n').scan(0, |start, line| {
        let end = *start + line.len();
        *start = end + 1;
        Some((end, line))
    })
}

/// The number, in the user's file, of each line that `rule` gives to a block.
pub(crate) fn file_lines(rule: &Rule) -> impl Iterator<Item = usize> {
    rule.kept.iter().flat_map(move |run| {
        line_ends(&rule.document.text[run.start..run.end - 1]).map(move |(end, line)| {
            let start = run.start + end - line.len();
            let position = rule.place(start..start).position();
            position.map_or(1, |(line, _)| line)
        })
    })
}

fn left_out(root: &Root, bundle: &Bundle, block: &Block) -> String {
    let mut elsewhere: BTreeMap<usize, (&str, Vec<&str>)> = BTreeMap::new();
    for mode in &bundle.modes {
        for source in &mode.block.own_sources {
            let path = root::source_path(root, bundle, source);
            let (_, modes) = elsewhere.entry(source.rule).or_insert((path, Vec::new()));
            modes.push(&mode.name);
        }
    }
    for source in &block.own_sources {
        elsewhere.remove(&source.rule);
    }

    let in_other_modes = elsewhere.into_values().map(|(path, modes)| {
        [
            path.to_owned(),
            format!("it is only in {}", words::mode_list(&modes)),
        ]
    });
    let in_no_block = bundle.left_out.iter().map(|entry| {
        let path = root::within(root, &entry.path);
        [path.to_owned(), why(entry.reason).to_owned()]
    });
    let mut rows: Vec<[String; 2]> = in_no_block.chain(in_other_modes).collect();
    rows.sort();
    if rows.is_empty() {
        "No file was left out.\n".to_owned()
    } else {
        table([("Left out", Left), ("Why", Left)], &rows)
    }
}

fn why(reason: Reason) -> &'static str {
    match reason {
        Reason::Hidden => "it is hidden: its name starts with `.`",
        Reason::Clutter => "its name is that of a backup, a sample or a system file",
        Reason::ForPeople => "a README or LICENSE is for people",
        Reason::NotMarkdown => "its name does not end in `.md`, `.markdown` or `.mdc`",
        Reason::Stray => "it lies in the root, not in `__global__/` or a mode's folder",
        Reason::NotIncluded => "no mode includes it in `rules.toml`",
        Reason::NotAssigned => "the config assigns it to nothing",
        Reason::Disabled => "its front matter says `enabled: false`",
        Reason::Empty => "it is empty, but for any title or front matter",
        Reason::Unreadable => "it cannot be read: see the error",
    }
}
