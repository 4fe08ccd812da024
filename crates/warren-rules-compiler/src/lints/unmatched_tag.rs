//! XML tags that divide a prompt into sections, and do not pair up.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::ops::Range;

use warren_rules_text::Document;
use warren_rules_text::markdown::Outline;

use super::{Check, Class, Family, Lint, Markdown, WITH_SHELL, rule};
use crate::diagnostic::Diagnostic;
use crate::discover::Selection;
use crate::select::Bundle;
use crate::template::{Node, visit};

pub(super) static FAMILY: Family = Family {
    lints: &[&UNMATCHED_TAG],
    checks: &[Check::Sent(check)],
};

static UNMATCHED_TAG: Lint = Lint {
    name: "unmatched-tag",
    class: Class::Warning,
    finds: "In some outcome, an XML tag on a line of its own, outside backticks and fences, closes nothing, \
            closes another, or stays open though the file closes such tags. A section may span the files of a block.",
    why: "the model cannot tell where the section starts and ends",
    help: "give each section one opening and one closing tag of the same name, under the same condition",
    wrong: &[
        WITH_SHELL,
        rule("{% if shell %}\n<shell>\n1. Quote each path.\n{% endif %}\n</shell>\n"),
    ],
    right: &[
        WITH_SHELL,
        rule("{% if shell %}\n<shell>\n1. Quote each path.\n</shell>\n{% endif %}\n"),
    ],
};

/// A file with more open tags, or more that are matched elsewhere, is not made of sections.
const MOST_OPEN: usize = 256;
const MOST_EXCUSED: usize = 8;
/// HTML's elements that need no end.
const UNENDED: &str = "br hr img input link meta source col p li dt dd tr td th option";

struct Tag<'a> {
    name: &'a str,
    span: Range<usize>,
    is_closing: bool,
    /// Any other may be only named, so it can match a tag but is never blamed.
    has_own_line: bool,
}

fn check(file: &Markdown, found: &mut Vec<Diagnostic>) {
    let (mut open, mut excused) = (Vec::<Tag>::new(), 0);
    let closed = LazyCell::new(|| closed_at_times(file));
    // Unlike a placeholder, or the start of an answer, a section has a text of its own.
    let is_section = |opener: &&Tag| {
        let rest = file.text[opener.span.end..].trim_start();
        opener.has_own_line
            && !rest.is_empty()
            && !UNENDED.split(' ').any(|it| it == opener.name)
            && (!rest.starts_with('<') || closed.contains(opener.name))
    };
    let own_outline = outline_with_fences_apart(file);
    let outline = own_outline.as_ref().unwrap_or(file.outline);
    let is_counted = |tag: &Tag| tag.name != file.tag && counts(file, outline, tag.span.start);
    for tag in tags(file.text).filter(is_counted) {
        if open.len() > MOST_OPEN || excused > MOST_EXCUSED {
            return;
        } else if !tag.is_closing {
            open.push(tag);
            continue;
        }
        let own = open.iter().rposition(|it| it.name == tag.name);
        match own {
            Some(own) if !tag.has_own_line && open[own].has_own_line => {
                open[own].has_own_line = false
            }
            Some(own) if !open[own].has_own_line => {
                open.remove(own);
                // If that one was only named, this tag has closed the one before.
                if let Some(outer) = open.iter_mut().rfind(|it| it.name == tag.name) {
                    outer.has_own_line &= !tag.has_own_line;
                }
            }
            Some(own) => match open[own + 1..].iter().rfind(is_section) {
                Some(inner) => return found.push(crossing(file, &tag, inner)),
                None => open.truncate(own),
            },
            None if !tag.has_own_line => {}
            None if is_matched_elsewhere(file, &tag) => excused += 1,
            None => {
                let message = format!("`</{}>` closes nothing", tag.name);
                let problem = file.report(&UNMATCHED_TAG, tag.span, message);
                return found.push(match open.iter().rfind(|it| it.has_own_line) {
                    Some(inner) => {
                        problem.with_related(file.place(inner.span.clone()), "this is open")
                    }
                    None => problem,
                });
            }
        }
    }
    let mut left_open = open.iter().rev().filter(is_section).take(MOST_EXCUSED);
    if let Some(tag) =
        left_open.find(|it| closed.contains(it.name) && !is_matched_elsewhere(file, it))
    {
        found.push(file.report(
            &UNMATCHED_TAG,
            tag.span.clone(),
            format!("`<{}>` is never closed", tag.name),
        ));
    }
}

fn crossing(file: &Markdown, tag: &Tag, inner: &Tag) -> Diagnostic {
    let message = format!(
        "`</{}>` stands where `<{}>` is still open",
        tag.name, inner.name
    );
    let problem = file.report(&UNMATCHED_TAG, tag.span.clone(), message);
    problem.with_related(file.place(inner.span.clone()), "opened here")
}

/// To Markdown, marks that share their line with a tag start or end no fence, but to a model they
/// do. If there are such marks, this is the outline with a line end between them and the tag.
fn outline_with_fences_apart(file: &Markdown) -> Option<Outline> {
    let mut breaks = Vec::new();
    for (start, _) in file.text.match_indices('<') {
        let before = file.text[..start].trim_end_matches([' ', '\t']);
        let is_first = |text: &str| text.is_empty() || text.ends_with('\n');
        if before.ends_with("```") || before.ends_with("~~~") {
            let lead = before
                .trim_end_matches(['`', '~'])
                .trim_end_matches([' ', '\t']);
            if is_first(lead) && file.text[start..].starts_with("</") {
                breaks.push(before.len());
            }
        } else if is_first(before) {
            let line = file.text[start..].lines().next().unwrap_or_default();
            let end = line.find(">```").or_else(|| line.find(">~~~"));
            breaks.extend(end.map(|end| start + end));
        }
    }
    if breaks.is_empty() {
        return None;
    }
    // Each line end takes the place of one byte, so that all offsets stay.
    let mut text = file.text.to_owned();
    for offset in breaks {
        text.replace_range(offset..=offset, "\n");
    }
    let document = Document::normalized("", &text);
    (document.text.len() == text.len()).then(|| Outline::read(&document, file.outline.body))
}

fn counts(file: &Markdown, outline: &Outline, offset: usize) -> bool {
    let code = outline.code_at(offset);
    let is_marked_as_code =
        code.is_some_and(|code| file.text[code.start..].starts_with(['`', '~']));
    let enclosures = &outline.enclosures;
    let next = enclosures.partition_point(|it| it.end <= offset);
    file.rule.kept.holds(offset)
        && enclosures.get(next).is_none_or(|it| offset < it.start)
        && !is_marked_as_code
}

fn tags(text: &str) -> impl Iterator<Item = Tag<'_>> {
    text.match_indices('<').filter_map(|(start, _)| {
        let is_closing = text[start + 1..].starts_with('/');
        let rest = &text[start + 1 + usize::from(is_closing)..];
        let (name, after) =
            rest.split_at(rest.find(|c: char| !c.is_alphanumeric() && !"_-:.".contains(c))?);
        if !name.starts_with(|c: char| c.is_alphabetic() || c == '_')
            || !after.starts_with(['>', '=', ' ', '\t', '\n'])
        {
            return None;
        }
        let (attributes, after) = after.split_at(after.find(['<', '>'])?);
        let (before, line_rest) = (
            text[..start].trim_end_matches([' ', '\t']),
            after[1..].trim_start_matches([' ', '\t']),
        );
        let is_named = ["tag", "section", "block", "element"]
            .iter()
            .any(|it| line_rest.starts_with(it));
        let is_first = before.is_empty() || before.ends_with('\n');
        // Words with no `=` describe what is to stand there.
        let is_plain = attributes.trim().is_empty() || attributes.contains('=');
        (!attributes.ends_with('/') && (is_first || !is_named)).then_some(Tag {
            name,
            span: start..text.len() - after.len() + 1,
            is_closing,
            has_own_line: is_first
                && is_plain
                && after.starts_with('>')
                && (line_rest.is_empty() || line_rest.starts_with('\n')),
        })
    })
}

/// The names that any branch of the file closes on a line of their own.
fn closed_at_times<'a>(file: &Markdown<'a>) -> HashSet<&'a str> {
    let mut names = HashSet::new();
    if let Some(index) = file.index {
        visit(&file.bundle.templates.of(index).nodes, &mut |node| {
            if let Node::Text(origin) = node {
                let closing =
                    tags(file.bundle.text(origin)).filter(|it| it.is_closing && it.has_own_line);
                names.extend(closing.map(|it| it.name));
            }
        });
    }
    names
}

/// Whether another file of its block has the partner of `tag`, or one that includes this file may.
fn is_matched_elsewhere(file: &Markdown, tag: &Tag) -> bool {
    let (bundle, Some(index)) = (file.bundle, file.index) else {
        return false;
    };
    let mut includes = bundle.templates.with_tags().flat_map(|it| &it.1.includes);
    let mut blocks = bundle
        .sendable()
        .filter(|it| it.parts().any(|it| it.rule == index));
    let has_partner = |block: &Selection| {
        let (mut is_before, mut certain, mut possible) = (true, 0, 0);
        for part in block.parts() {
            if part.rule == index {
                is_before = false;
            } else if is_before == tag.is_closing {
                let [least, most] = partners(bundle, &bundle.templates.of(part.rule).nodes, tag);
                certain += least.max(most.min(0));
                possible += most;
            }
        }
        // Where two files have conditions, those may well fit together.
        certain > 0 || possible > i32::from(bundle.templates.of(index).is_verbatim)
    };
    includes.any(|it| it.1 == index) || blocks.all(has_partner)
}

/// The least and the most partners of `tag` that `nodes` leave unmatched.
fn partners(bundle: &Bundle, nodes: &[Node], tag: &Tag) -> [i32; 2] {
    let of_node = |node: &Node| match node {
        Node::Text(origin) => {
            let named = tags(bundle.text(origin)).filter(|it| it.name == tag.name);
            [named
                .map(|it| {
                    if it.is_closing == tag.is_closing {
                        -1
                    } else {
                        1
                    }
                })
                .sum(); 2]
        }
        Node::Branch(arms) => {
            let each = arms.iter().map(|it| partners(bundle, &it.body, tag));
            each.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
                .unwrap_or_default()
        }
        Node::Loop(each) => partners(bundle, &each.body, tag),
        Node::Include(include) => partners(bundle, &include.body, tag),
        Node::Constant(..) | Node::Print(..) | Node::Boundary(_) => [0; 2],
    };
    nodes
        .iter()
        .map(of_node)
        .fold([0; 2], |a, b| [a[0] + b[0], a[1] + b[1]])
}
