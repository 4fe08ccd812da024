//! Finds the branches that cannot change a file's structure, so that the lints on structure need
//! not read their combinations.
//!
//! A heading, or a blank line before a line at the margin, ends whatever prose has opened. So if all
//! that can stand between two such breaks is prose, and some of it always does, it does not matter
//! which.

use super::line_marks::is_heading;
use crate::select::Bundle;
use crate::template::{Expr, Include, Node, spliced};

/// `nodes`, without the branches that only choose between words.
pub(super) fn without_wordings(bundle: &Bundle, all: &[Node]) -> Vec<Node> {
    let nodes = spliced(all);
    let (mut is_kept, mut branches) = (vec![true; nodes.len()], Vec::new());
    let mut scan = Scan {
        bundle,
        is_prose: true,
        has_words: false,
        line: Line::START,
    };
    let mut end_stretch = |scan: &mut Scan, branches: &mut Vec<usize>| {
        for index in branches.drain(..) {
            is_kept[index] = !(scan.is_prose && scan.has_words && !scan.line.may_be_dashes);
        }
        (scan.is_prose, scan.has_words) = (true, false);
    };
    for (index, node) in nodes.iter().enumerate() {
        let Node::Text(origin) = node else {
            branches.extend(matches!(node, Node::Branch(_)).then_some(index));
            scan.node(node);
            continue;
        };
        let mut follows_blank = false;
        for line in bundle.text(origin).split_inclusive('\n') {
            let is_at_start = scan.line.is_at_start;
            if is_at_start && is_whole_heading(line) {
                end_stretch(&mut scan, &mut branches);
                continue;
            }
            if follows_blank && !line.starts_with(char::is_whitespace) {
                end_stretch(&mut scan, &mut branches);
            }
            follows_blank = is_at_start && line == "\n";
            scan.text(line);
            scan.has_words = scan.has_words || line.contains(char::is_alphabetic);
        }
    }
    end_stretch(&mut scan, &mut branches);
    retained(all, &mut is_kept.into_iter())
}

/// `is_kept` has an answer for each of `nodes`, once they are spliced. Includes and calls stay, so
/// that a finding can name its call.
fn retained(nodes: &[Node], is_kept: &mut dyn Iterator<Item = bool>) -> Vec<Node> {
    let mut kept = Vec::new();
    for node in nodes {
        if let Node::Include(include) = node {
            kept.push(Node::Include(Box::new(Include {
                tag: include.tag.clone(),
                rule: include.rule,
                called: include.called.clone(),
                body: retained(&include.body, is_kept),
            })));
        } else if is_kept.next() == Some(true) {
            kept.push(node.clone());
        }
    }
    kept
}

/// Markdown has six levels, and a line that a tag cuts short may go on in any way.
fn is_whole_heading(line: &str) -> bool {
    is_heading(line) && !line.starts_with("#######") && line.ends_with('\n')
}

/// Reads the stretch since the last break, for all of its outcomes at once.
struct Scan<'a> {
    bundle: &'a Bundle,
    is_prose: bool,
    /// Whether it has a letter in every outcome.
    has_words: bool,
    line: Line,
}

/// What is known of the current line so far.
#[derive(Clone, Copy)]
struct Line {
    is_at_start: bool,
    /// Marks count only before its first letter.
    may_lack_letter: bool,
    /// Dashes and no words underline a heading.
    may_be_dashes: bool,
}

impl Line {
    const START: Self = Self {
        is_at_start: true,
        may_lack_letter: true,
        may_be_dashes: false,
    };

    fn or(self, other: Self) -> Self {
        Self {
            is_at_start: self.is_at_start && other.is_at_start,
            may_lack_letter: self.may_lack_letter || other.may_lack_letter,
            may_be_dashes: self.may_be_dashes || other.may_be_dashes,
        }
    }
}

/// Whether `text` may have a part in a tag, a comment or an underline.
fn has_marks(text: &str) -> bool {
    text.contains('<') || text.contains('>') || text.contains('=')
}

impl Scan<'_> {
    fn node(&mut self, node: &Node) {
        match node {
            Node::Text(origin) => self.text(self.bundle.text(origin)),
            Node::Constant(_, text) => self.text(text),
            Node::Print(origin, value) => {
                let is_choice =
                    matches!(value, Expr::Read(read) if self.bundle.templates.is_choice(read));
                self.is_prose &= !is_choice && !has_marks(self.bundle.text(origin));
                // The lints read it as its tag, but for a fence also as empty.
                (self.line.is_at_start, self.line.may_be_dashes) = (false, false);
            }
            // Leaving the branch out counts as one more arm.
            Node::Branch(arms) => {
                let (before, mut after) = (self.line, self.line);
                for arm in arms {
                    self.line = before;
                    arm.body.iter().for_each(|it| self.node(it));
                    after = after.or(self.line);
                }
                self.line = after;
            }
            Node::Loop(each) => each.body.iter().for_each(|it| self.node(it)),
            Node::Boundary(_) => {}
            Node::Include(include) => include.body.iter().for_each(|it| self.node(it)),
        }
    }

    fn text(&mut self, text: &str) {
        self.is_prose &= !has_marks(text);
        for line in text.split_inclusive('\n') {
            let mut rest = line.chars();
            while self.line.may_lack_letter
                && let Some(c) = rest.next()
            {
                match c {
                    '#' | '~' => self.is_prose = false,
                    '`' => self.is_prose &= rest.as_str().starts_with(char::is_alphabetic),
                    '-' => self.line.may_be_dashes = true,
                    _ if c.is_alphabetic() => {
                        (self.line.may_lack_letter, self.line.may_be_dashes) = (false, false);
                    }
                    _ => {}
                }
            }
            self.line.is_at_start = false;
            if line.ends_with('\n') {
                self.is_prose &= !self.line.may_be_dashes;
                self.line = Line::START;
            }
        }
    }
}
