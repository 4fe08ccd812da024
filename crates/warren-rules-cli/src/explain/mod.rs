//! `warren-rules explain`

mod conditions;
mod lines;

use std::collections::{BTreeMap, HashSet};

use warren_rules_compiler::{Bundle, Exclusion, Reason, Root, Selection};

use crate::arguments::OneBlock;
use crate::report::{Failure, Report};
use crate::table::table;
use crate::{inputs, phrases, root};
use conditions::{NO_MACRO_SENT, Omissions, Passage};

pub(crate) fn run(arguments: &OneBlock) -> Result<Report, Failure> {
    inputs::with_block(arguments, |root, bundle, selection, rendering| {
        let omissions = Omissions::of(bundle, &rendering);
        let mut sections = vec![lines::annotated(root, bundle, selection, &rendering)];
        sections.extend(passages(root, bundle, &omissions));
        sections.push(left_out(root, bundle, selection, &omissions));
        sections.join("\n")
    })
}

fn path_of<'a>(root: &Root, bundle: &'a Bundle, rule: usize) -> &'a str {
    root::within(root, &bundle.rules[rule].document.path)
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
    for (rule, file) in bundle.rules.iter().enumerate() {
        let is_library = bundle.templates.of(rule).nodes.is_empty()
            && !bundle.templates.macro_spans(rule).is_empty();
        if is_library && file.left_out.is_none() && !omissions.sent.contains(&rule) {
            let why = || NO_MACRO_SENT.to_owned();
            rows.entry(path_of(root, bundle, rule)).or_insert_with(why);
        }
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
