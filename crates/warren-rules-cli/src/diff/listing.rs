//! A specialized template as lines to show: what the model can see, each with its condition.
//!
//! A branch within a line keeps its tags. Whether anything changed is never read from this.

use std::rc::Rc;

use warren_rules_compiler::template::{Arm, Node, Opener, Origin};
use warren_rules_compiler::{Bundle, fingerprint};

use super::declarations::Declarations;
use crate::phrases::one_line;

/// A condition stands on each of its lines, so past this many characters a hash stands for the rest.
const LONGEST_CONDITION: usize = 400;
/// If a file's conditions add up to more than this, each is cut to [`SHORT_CONDITION`].
const MOST_CONDITION_BYTES: usize = 16 << 20;
const SHORT_CONDITION: usize = 16;

/// A line without its end.
pub(super) struct Line {
    /// The index of the rule that it starts in.
    pub(super) rule: usize,
    /// Its number in that rule's file.
    pub(super) number: usize,
    pub(super) text: String,
}

/// The lines of `nodes`, which are those of the rule `template`. An included file has its own.
pub(super) fn lines(
    bundle: &Bundle,
    constants: &Declarations,
    template: usize,
    nodes: &[Node],
) -> Vec<Line> {
    let mut lister = Lister {
        bundle,
        constants,
        conditions: vec![Rc::default()],
        lines: Vec::new(),
        open: None,
        template,
        writing: template,
        outer: None,
    };
    lister.list(nodes, true);
    lister.enter(template);
    lister.end_file();
    let mut lines = with_conditions(lister.lines);
    if bundle.frame.trims_line_ends {
        while lines.pop_if(|it| it.text.is_empty()).is_some() {}
        let blank = lines.iter().take_while(|it| it.text.is_empty()).count();
        lines.drain(..blank);
    }
    lines
}

fn with_conditions(lines: Vec<(Line, Rc<str>)>) -> Vec<Line> {
    let is_too_much = lines.iter().map(|it| it.1.len()).sum::<usize>() > MOST_CONDITION_BYTES;
    let (mut last, mut shown) = (Rc::default(), String::new());
    let finish = |(mut line, condition): (Line, Rc<str>)| {
        if condition != last {
            shown = condition.to_string();
            if is_too_much {
                shown = cut_to(SHORT_CONDITION, &shown);
            }
            last = condition;
        }
        if !shown.is_empty() {
            line.text.extend(["    [", &shown, "]"]);
        }
        line
    };
    lines.into_iter().map(finish).collect()
}

struct Lister<'a> {
    bundle: &'a Bundle,
    constants: &'a Declarations,
    /// For each open arm, all that must hold there. The first is empty.
    conditions: Vec<Rc<str>>,
    lines: Vec<(Line, Rc<str>)>,
    /// The line being written, and the outermost condition that any of it stands under.
    open: Option<OpenLine>,
    template: usize,
    /// The rule whose text came last, and the template's own open line while that is another.
    writing: usize,
    outer: Option<OpenLine>,
}

type OpenLine = (Line, usize, Rc<str>);

impl Lister<'_> {
    fn list(&mut self, nodes: &[Node], ends_file: bool) {
        for (index, node) in nodes.iter().enumerate() {
            let ends_file = ends_file && index + 1 == nodes.len();
            match node {
                Node::Text(origin) => self.write(self.bundle.text(origin), origin, true),
                Node::Constant(origin, text) => self.write(text, origin, false),
                Node::Print(origin, _) => self.print(origin),
                Node::Loop(each) => self.list(&each.body, false),
                Node::Branch(arms) if arms[0].opener == Opener::Inline => {
                    let mut tag = None;
                    node.visit(&mut |it| tag = tag.or(it.origin()));
                    tag.into_iter().for_each(|it| self.print(it));
                }
                Node::Branch(arms) => self.branch(arms, ends_file),
            }
        }
    }

    fn print(&mut self, origin: &Origin) {
        let tag = self.bundle.text(origin);
        let words = self.words(tag[2..tag.len() - 2].trim_matches(['-', '+']));
        self.write(&format!("{{{{ {words} }}}}"), origin, false);
    }

    /// Goes on in `rule`. An include within a line of the template stands there as its tag.
    fn enter(&mut self, rule: usize) {
        let last = std::mem::replace(&mut self.writing, rule);
        if rule == last {
            return;
        } else if last != self.template {
            self.end_line();
            self.open = self.outer.take();
        }
        if rule != self.template {
            let path = &self.bundle.rules[rule].document.path;
            let name = path
                .rsplit_once("__shared__/")
                .or(path.rsplit_once('/'))
                .map_or(&**path, |it| it.1);
            self.open
                .iter_mut()
                .for_each(|it| it.0.text += &format!("{{% include \"{name}\" %}}"));
            self.outer = self.open.take();
        }
    }

    fn branch(&mut self, arms: &[Arm], ends_file: bool) {
        let (open, Some((otherwise, tested))) = (Vec::from_iter(arms), arms.split_last()) else {
            return;
        };
        let keyword = if tested[0].opener == Opener::For {
            "for"
        } else {
            "if"
        };
        let is_whole =
            |arm: &&Arm| (ends_file && keyword == "if") || ends_line(self.bundle, &arm.body, true);
        let is_inline = self.open.is_some() || !open.iter().all(is_whole);

        let mut earlier = self.conditions[self.conditions.len() - 1].to_string();
        for (position, arm) in open
            .iter()
            .enumerate()
            .filter(|it| it.0 < tested.len() || !it.1.body.is_empty())
        {
            let words = self.words(&arm.wording);
            let (tag, condition) = match position {
                _ if position == tested.len() => ("else".to_owned(), earlier.clone()),
                0 => (format!("{keyword} {words}"), and(&earlier, keyword, &words)),
                _ => (format!("elif {words}"), and(&earlier, keyword, &words)),
            };
            if is_inline {
                self.write_tag(&tag, arm);
            }
            self.conditions.push(condition.into());
            self.list(&arm.body, !is_inline);
            self.conditions.pop();
            if !is_inline {
                self.end_file();
            }
            earlier = and(&earlier, "unless", &words);
        }
        if is_inline {
            self.write_tag(&format!("end{keyword}"), otherwise);
        }
    }

    /// `wording` on one line, with the values of the constants that it names.
    fn words(&self, wording: &str) -> String {
        // Spaces count inside a string.
        let is_spaced = wording.contains(['"', '\'']) && !wording.contains('\n');
        let mut words = if is_spaced {
            wording.trim().to_owned()
        } else {
            one_line(wording)
        };
        for name in wording.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.') {
            if let Some(value) = self.constants.get(name) {
                words += &cut_to(LONGEST_CONDITION, &format!(" ({name} = {value})"));
            }
        }
        words
    }

    fn write_tag(&mut self, words: &str, arm: &Arm) {
        let number = arm.place.position().map_or(0, |(line, _)| line);
        self.append(&format!("{{% {words} %}}"), arm.rule, || number);
    }

    fn write(&mut self, text: &str, origin: &Origin, is_verbatim: bool) {
        let (rule, mut offset) = (&self.bundle.rules[origin.rule], origin.span.start);
        for line in text.split_inclusive('\n') {
            let number = || {
                rule.place_of_text(offset..offset)
                    .position()
                    .map_or(0, |it| it.0)
            };
            self.append(line.trim_end_matches('\n'), origin.rule, number);
            if line.ends_with('\n') {
                self.end_line();
            }
            offset += if is_verbatim { line.len() } else { 0 };
        }
    }

    fn append(&mut self, text: &str, rule: usize, number: impl FnOnce() -> usize) {
        self.enter(rule);
        let depth = self.conditions.len() - 1;
        let (line, outermost, condition) = self.open.get_or_insert_with(|| {
            (
                Line {
                    rule,
                    number: number(),
                    text: String::new(),
                },
                usize::MAX,
                Rc::default(),
            )
        });
        line.text += text;
        if depth < *outermost {
            (*outermost, *condition) = (depth, self.conditions[depth].clone());
        }
    }

    /// Ends a last line that has no end of its own.
    fn end_file(&mut self) {
        if let Some((line, ..)) = self
            .open
            .as_mut()
            .filter(|_| !self.bundle.frame.trims_line_ends)
        {
            line.text += "    [no line end]";
        }
        self.end_line();
    }

    fn end_line(&mut self) {
        if let Some((line, _, condition)) = self.open.take() {
            self.lines.push((line, condition));
        }
    }
}

/// Whether a line has just ended after `nodes`, whichever way they go, given whether one had before.
fn ends_line(bundle: &Bundle, nodes: &[Node], before: bool) -> bool {
    nodes.iter().fold(before, |before, node| match node {
        Node::Text(origin) => bundle.text(origin).ends_with('\n'),
        Node::Constant(..) | Node::Print(..) => false,
        Node::Loop(each) => ends_line(bundle, &each.body, before),
        Node::Branch(arms) => arms.iter().all(|arm| ends_line(bundle, &arm.body, before)),
    })
}

fn and(earlier: &str, keyword: &str, words: &str) -> String {
    let comma = if earlier.is_empty() { "" } else { ", " };
    cut_to(
        LONGEST_CONDITION,
        &format!("{earlier}{comma}{keyword} {words}"),
    )
}

/// Keeps the end, where the innermost condition is.
fn cut_to(length: usize, condition: &str) -> String {
    match condition.char_indices().nth_back(length) {
        Some((cut, _)) => format!(
            "#{:08x}...{}",
            fingerprint(condition) as u32,
            &condition[cut..]
        ),
        None => condition.to_owned(),
    }
}
