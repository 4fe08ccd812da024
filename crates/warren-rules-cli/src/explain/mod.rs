//! `warren-rules explain`

mod conditions;

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap, HashSet};

use unicode_width::UnicodeWidthStr;
use warren_rules_compiler::template::Origin;
use warren_rules_compiler::{
    Bundle, Draft, Exclusion, Reason, Rendering, Root, RootKind, Selection, visible,
};

use crate::arguments::OneBlock;
use crate::report::{DIM, Failure, Report};
use crate::table::table;
use crate::{escape, inputs, phrases, root};
use conditions::{Omissions, Passage};

pub(crate) fn run(arguments: &OneBlock) -> Result<Report, Failure> {
    inputs::with_block(arguments, |root, bundle, selection, rendering| {
        let omissions = Omissions::of(bundle, &rendering);
        let mut sections = vec![annotated(root, bundle, &rendering)];
        sections.extend(passages(root, bundle, &omissions));
        sections.push(left_out(root, bundle, selection, &omissions));
        sections.join("\n")
    })
}

fn path_of<'a>(root: &Root, bundle: &'a Bundle, rule: usize) -> &'a str {
    root::within(root, &bundle.rules[rule].document.path)
}

fn annotated(root: &Root, bundle: &Bundle, Rendering { block, drafts, .. }: &Rendering) -> String {
    let drafts =
        HashMap::<usize, &Draft>::from_iter(drafts.iter().map(|(rule, draft)| (*rule, draft)));
    if block.text.is_empty() {
        return "The block is empty.\n".to_owned();
    }
    // For each line of the block. The wrapper and the lines between rules have none.
    let mut origins: Vec<Option<(Cow<str>, usize)>> = Vec::new();
    let (mut counted, mut line) = (0, 0);
    for source in block.sources() {
        line += block.text[counted..source.range.start]
            .matches('\n')
            .count();
        counted = source.range.start;
        origins.resize(line, None);
        let rule = &bundle.rules[source.rule];
        let path = visible(match bundle.kind {
            RootKind::Folder => &source.path,
            RootKind::NamedDirectives | RootKind::DirectiveList => &rule.document.path,
        });
        let has_tags = !bundle.templates.of(source.rule).is_verbatim;
        let Some(draft) = drafts.get(&source.rule).filter(|_| has_tags) else {
            origins.extend(rule.file_lines().map(|number| Some((path.clone(), number))));
            continue;
        };
        let located = |origin: Origin| {
            let (number, _) = bundle.place(&origin).position()?;
            let included = (origin.rule != source.rule).then(|| path_of(root, bundle, origin.rule));
            Some((included.map_or_else(|| path.clone(), visible), number))
        };
        let later = draft.text().match_indices('\n').map(|(end, _)| end + 1);
        let starts = [0].into_iter().chain(later);
        origins.extend(starts.map(|start| located(draft.origin(start..start)?)));
    }
    let label = |origin: &Option<(Cow<str>, usize)>| match origin {
        Some((path, number)) => format!("{path}:{number}"),
        None => String::new(),
    };
    let width = origins.iter().map(|it| label(it).width()).fold(0, Ord::max);
    let annotate = |(index, line): (usize, &str)| {
        let label = origins.get(index).map(label).unwrap_or_default();
        let padding = " ".repeat(width - label.width());
        let space = if line.is_empty() { "" } else { " " };
        format!(
            "{DIM}{label}{padding} │{DIM:#}{space}{}\n",
            escape::line(line)
        )
    };
    block.text.split('\n').enumerate().map(annotate).collect()
}

fn passages(root: &Root, bundle: &Bundle, omissions: &Omissions) -> Option<String> {
    let row = |passage: &Passage| {
        let (path, [first, last]) = (path_of(root, bundle, passage.rule), passage.lines);
        let end = String::from_iter((last > first).then(|| format!("-{last}")));
        let place = format!("{path}:{first}{end}");
        [place, passage.why.clone(), passage.opening.clone()]
    };
    let rows = Vec::from_iter(omissions.passages.iter().map(row));
    let columns = ["Text left out", "Why", "It starts"];
    (!rows.is_empty()).then(|| table(columns, 0..0, &rows))
}

fn left_out(root: &Root, bundle: &Bundle, selection: &Selection, omissions: &Omissions) -> String {
    let mut elsewhere: BTreeMap<usize, (&str, Vec<&str>)> = BTreeMap::new();
    for mode in &bundle.modes {
        for part in &mode.own {
            let path = root::part_path(bundle, part);
            let (_, modes) = elsewhere.entry(part.rule).or_insert((path, Vec::new()));
            modes.push(mode.name());
        }
    }
    let own = selection.own.iter().map(|it| it.rule);
    for rule in own.chain(bundle.rules_of(selection)) {
        elsewhere.remove(&rule);
    }

    let mut rows = BTreeMap::new();
    for entry in &bundle.left_out {
        rows.insert(
            root::within(root, &entry.path),
            why(entry.reason).to_owned(),
        );
    }
    for (path, modes) in elsewhere.into_values() {
        rows.insert(
            path,
            format!("it is only in {}", phrases::mode_list(&modes)),
        );
    }
    for (rule, why) in &omissions.files {
        rows.entry(path_of(root, bundle, *rule))
            .or_insert_with(|| why.clone());
    }
    for mode in bundle.selections() {
        let is_ours = mode.mode.is_none() || mode.mode == selection.mode;
        let whose = match &mode.mode {
            Some(name) => format!("of the mode `{name}`"),
            None => "at the top".to_owned(),
        };
        for Exclusion { path, pattern } in &mode.excluded {
            if is_ours
                || rows
                    .get(&**path)
                    .is_some_and(|it| it == why(Reason::Excluded))
            {
                rows.insert(
                    path,
                    format!("it matches `{pattern}` in the `exclude` {whose}"),
                );
            }
        }
    }
    // Where each file is a mode, the others were never meant for this block.
    if bundle.separate_prompts {
        let ours = bundle.rules_of(selection).into_iter();
        let mut ours = HashSet::<&str>::from_iter(ours.map(|it| path_of(root, bundle, it)));
        ours.insert(root::within(root, selection.place.path()));
        rows.retain(|path, _| ours.contains(path) || path.starts_with(root::GLOBAL_FOLDER));
    }
    let rows = Vec::from_iter(rows.into_iter().map(|(path, why)| [path.into(), why]));
    match rows.is_empty() {
        true => "No file was left out.\n".to_owned(),
        false => table(["Left out", "Why"], 0..0, &rows),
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
        Reason::Excluded => "each mode that would get it excludes it",
    }
}
