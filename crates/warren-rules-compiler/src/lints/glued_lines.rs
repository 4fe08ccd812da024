//! A list item, a heading or a fence that a tag pulls onto the line above.

use super::line_marks::{after_item_mark, is_heading, last_line, unindented};
use super::{Check, Class, Family, Lint, WITH_SHELL, report_at, rule};
use crate::diagnostic::Diagnostic;
use crate::select::Bundle;
use crate::syntax::tags::{Split, TagKind};
use crate::template::{Arm, Node, Origin, Step};

pub(super) static FAMILY: Family = Family {
    lints: &[&GLUED_LINES],
    checks: &[Check::Template(check)],
};

static GLUED_LINES: Lint = Lint {
    name: "glued-lines",
    class: Class::Warning,
    finds: "A `-` in a tag, or Jinja's `trim_blocks`, removes the line end before a list item, a heading or a \
            fence, or after a heading.",
    why: "the model gets the two as one line",
    help: "remove the `-`, which strips line ends as well as spaces",
    wrong: &[
        WITH_SHELL,
        rule("- Be brief.\n{%- if shell %}\n- Quote each path.\n{% endif %}\n"),
    ],
    right: &[
        WITH_SHELL,
        rule("- Be brief.\n{% if shell %}\n- Quote each path.\n{% endif %}\n"),
    ],
};

/// So many tags in a row are searched for the one that removes a line end.
const TAGS_SEARCHED: usize = 16;

/// How the text of some nodes can start and end. Outcomes would not do, as they run a loop once.
#[derive(Default)]
struct Edges<'a> {
    /// The lines that it can start with, and whether each is an item, a heading or a fence.
    heads: Vec<(&'a Origin, bool)>,
    /// Some of the pieces that it can end with, in the middle of a line.
    tails: Vec<&'a Origin>,
    is_never_empty: bool,
}

struct Reader<'a, 'f> {
    bundle: &'a Bundle,
    found: &'f mut Vec<Diagnostic>,
}

fn check(bundle: &Bundle, index: usize, found: &mut Vec<Diagnostic>) {
    Reader { bundle, found }.sequence(&bundle.templates.of(index).nodes);
}

/// Whether this lint reports that one item of a loop with `body` runs into the next.
pub(super) fn reports_between_items(bundle: &Bundle, body: &[Node]) -> bool {
    let mut reader = Reader {
        bundle,
        found: &mut Vec::new(),
    };
    let edges = reader.sequence(body);
    reader.found.clear();
    reader.join(&edges.tails, &edges.heads);
    !reader.found.is_empty()
}

impl<'a> Reader<'a, '_> {
    fn sequence(&mut self, nodes: &'a [Node]) -> Edges<'a> {
        let mut all = Edges::default();
        for node in nodes {
            let mut next = match node {
                Node::Text(origin) => self.piece(origin, self.bundle.text(origin)),
                Node::Constant(origin, text) => self.piece(origin, text),
                Node::Print(origin, _) => self.piece(origin, "…"),
                Node::Branch(arms) => self.branch(arms),
                Node::Boundary(_) => continue,
                Node::Include(include) => self.sequence(&include.body),
                Node::Loop(each) => {
                    let body = self.sequence(&each.body);
                    self.join(&body.tails, &body.heads);
                    body
                }
            };
            self.join(&all.tails, &next.heads);
            if !all.is_never_empty {
                all.heads.append(&mut next.heads);
            }
            if !next.is_never_empty {
                next.tails.append(&mut all.tails);
            }
            next.tails.truncate(4);
            all.tails = next.tails;
            all.is_never_empty |= next.is_never_empty;
        }
        all
    }

    fn branch(&mut self, arms: &'a [Arm]) -> Edges<'a> {
        let (mut all, mut ends_line) = (
            Edges {
                is_never_empty: true,
                ..Edges::default()
            },
            false,
        );
        for arm in arms {
            let mut edges = self.sequence(&arm.body);
            ends_line |= edges.is_never_empty && edges.tails.is_empty();
            all.is_never_empty &= edges.is_never_empty;
            all.heads.append(&mut edges.heads);
            all.tails.append(&mut edges.tails);
        }
        // A line end under `if not loop.last` stands wherever one is needed.
        let (inputs, mut is_separator) = (&self.bundle.templates.inputs, false);
        arms[0].condition.each_read(&mut |it| {
            is_separator |= matches!(inputs[it.input].step, Step::Index | Step::IsLast);
        });
        if is_separator && ends_line {
            all = Edges {
                is_never_empty: true,
                ..Edges::default()
            };
        }
        all
    }

    fn piece(&self, origin: &'a Origin, text: &str) -> Edges<'a> {
        let mut edges = Edges::default();
        let Some((source, split)) = self.source(origin).filter(|_| !unindented(text).is_empty())
        else {
            return edges;
        };
        let (start, rest) = (origin.span.start, &source[origin.span.start..]);
        // After a tag, ` - ` goes on with the sentence.
        let line = if source[..start].ends_with('}') {
            rest
        } else {
            unindented(rest)
        };
        if !unindented(rest).starts_with('\n') && split.starts_line(source, start) {
            let is_marked =
                after_item_mark(line).is_some() || is_heading(line) || line.starts_with("```");
            // After a tag, a space or a comma goes on with the line.
            if is_marked || line.starts_with(|c: char| c.is_alphanumeric() || c == '<') {
                edges.heads.push((origin, is_marked));
            }
        }
        if !text.trim_end_matches([' ', '\t']).ends_with('\n') {
            edges.tails.push(origin);
        }
        Edges {
            is_never_empty: true,
            ..edges
        }
    }

    fn source(&self, origin: &Origin) -> Option<(&'a str, &'a Split)> {
        let parsed = self.bundle.templates.parsed(origin.rule)?;
        Some((self.bundle.rules[origin.rule].text(), &parsed.split))
    }

    fn join(&mut self, tails: &[&Origin], heads: &[(&Origin, bool)]) {
        if tails.is_empty() || heads.is_empty() {
            return;
        }
        let after_tail = tails.iter().find_map(|it| self.remover(it, true));
        let is_after_heading = tails.iter().any(|it| self.ends_in_heading(it));
        for (head, _) in heads.iter().filter(|it| it.1 || is_after_heading) {
            let Some(tag) = after_tail.clone().or_else(|| self.remover(head, false)) else {
                continue;
            };
            let message = "this joins two lines".to_owned();
            self.found.extend(report_at(self.bundle, &GLUED_LINES, &tag, message).map(|it| {
                let start = head.span.start;
                let place = self.bundle.rules[head.rule].place_of_text(start..start + 1);
                let problem = it.with_related(place, "this no longer starts a line");
                match self.bundle.text(&tag) {
                    "-" => problem,
                    _ => problem.with_help("`trim_blocks` drops the line end after this tag; to keep it, put a `+` before the tag's last two characters"),
                }
            }));
        }
    }

    fn ends_in_heading(&self, piece: &Origin) -> bool {
        const LONGEST: usize = 200;
        let rule = &self.bundle.rules[piece.rule];
        let line = last_line(&rule.text()[..piece.span.end], LONGEST).unwrap_or_default();
        // One `#` may as well start a comment in code.
        rule.is_markdown && line.starts_with("##") && is_heading(line)
    }

    /// The dash, or else the tag, that removes a line end next to `piece`.
    fn remover(&self, piece: &Origin, is_after: bool) -> Option<Origin> {
        let (source, Split { texts, tags }) = self.source(piece)?;
        let edge = if is_after {
            piece.span.end
        } else {
            piece.span.start
        };
        let mut index = tags.partition_point(|it| it.span.start < edge);
        for _ in 0..TAGS_SEARCHED {
            let (kept, rule) = (&texts[index], piece.rule);
            let (before, after) = (tags[..index].last(), tags.get(index));
            let written = &source[before.map_or(0, |it| it.span.end)
                ..after.map_or(source.len(), |it| it.span.start)];
            let is_own = if is_after {
                kept.end == edge
            } else {
                kept.start == edge
            };
            if !is_own && !unindented(&source[kept.clone()]).is_empty() {
                break;
            }
            // The text of the piece itself counts only on the side that is looked at.
            let is_blank = kept.is_empty() || !is_own;
            if let Some(tag) = after.filter(|_| is_after || is_blank)
                && tag.signs(source)[0] == "-"
                && written[written.trim_end().len()..].contains('\n')
            {
                return Some(Origin {
                    rule,
                    span: tag.span.start + 2..tag.inner.start,
                });
            }
            if let Some(tag) = before.filter(|_| !is_after || is_blank)
                && unindented(written).starts_with('\n')
            {
                if tag.signs(source)[1] == "-" {
                    return Some(Origin {
                        rule,
                        span: tag.inner.end..tag.span.end - 2,
                    });
                } else if !self.source(piece)?.1.starts_line(source, tag.span.end) {
                    return Some(Origin {
                        rule,
                        span: tag.span.clone(),
                    });
                }
            }
            if (if is_after { after } else { before })?.kind == TagKind::Value {
                break;
            }
            index = if is_after { index + 1 } else { index - 1 };
        }
        None
    }
}
