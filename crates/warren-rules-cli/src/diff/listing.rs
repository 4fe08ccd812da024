//! Each file of a template as lines to show: what the model can see, each with its condition.
//!
//! A file has only its own text and conditions, so that an edit shows once, under its own name.

use std::collections::BTreeMap;
use std::fmt::Write;

use warren_rules_compiler::template::{Arm, Node, Opener, Origin};
use warren_rules_compiler::{Bundle, RootKind, fingerprint};

use crate::phrases::one_line;

/// A condition stands on each of its lines, so past this many characters a hash stands for the rest.
const LONGEST_CONDITION: usize = 400;
/// In a file of more lines, conditions are cut to [`SHORT_CONDITION`].
const MANY_LINES: usize = 40_000;
const SHORT_CONDITION: usize = 16;

#[derive(Default)]
pub(super) struct Listing {
    /// Without their ends.
    pub(super) lines: Vec<String>,
    /// Of each line, in the file.
    pub(super) numbers: Vec<usize>,
    /// Equal for two files only if they give the same bytes, which equal lines do not prove.
    pub(super) meaning: String,
}

pub(super) struct Lister<'a> {
    pub(super) bundle: &'a Bundle,
    /// Each one's value as it is shown, by its name.
    pub(super) constants: BTreeMap<String, String>,
    /// Whether text that looks like a tag must be told from one.
    pub(super) marks_raw: bool,
}

impl Lister<'_> {
    /// With their indices, `rule` and then each file that it includes, in `mode` or else in any.
    pub(super) fn list(&self, rule: usize, mode: Option<&str>) -> Vec<(usize, Listing)> {
        let template = self.bundle.templates.of(rule);
        let nodes = match template.is_verbatim {
            // Without the number of a list's item, which changes with those before it.
            true => {
                let span = 0..self.bundle.rules[rule].text().len();
                vec![Node::Text(Origin { rule, span })]
            }
            false => self.bundle.specialize(rule, mode),
        };
        let mut files = Vec::new();
        File::new(self, rule).list(&nodes, &mut files);
        files.rotate_right(1);
        if self.bundle.frame.trims_line_ends {
            files[0].1.meaning = files[0].1.meaning.trim_matches('\n').to_owned();
        }
        files
    }

    /// `wording` on one line, with the values of the constants that it names.
    fn words(&self, wording: &str) -> String {
        // Spaces count inside a string.
        let mut words = match wording.contains(['"', '\'']) && !wording.contains('\n') {
            true => wording.trim().to_owned(),
            false => one_line(wording),
        };
        for name in wording.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.') {
            if let Some(value) = self.constants.get(name) {
                words += &cut_to(LONGEST_CONDITION, &format!(" ({name} = {value})"));
            }
        }
        words
    }
}

type Files = Vec<(usize, Listing)>;

/// One file that is being listed.
struct File<'a> {
    lister: &'a Lister<'a>,
    rule: usize,
    longest_condition: usize,
    listing: Listing,
    /// For each open arm, all that must hold there. The first is empty.
    conditions: Vec<String>,
    /// While the last line is open, the outermost of them that any of it stands under, and its depth.
    open: Option<(usize, String)>,
    /// The condition of the line before.
    previous: String,
}

impl<'a> File<'a> {
    fn new(lister: &'a Lister, rule: usize) -> Self {
        let is_long = lister.bundle.rules[rule].text().lines().count() > MANY_LINES;
        Self {
            lister,
            rule,
            longest_condition: [LONGEST_CONDITION, SHORT_CONDITION][usize::from(is_long)],
            listing: Listing::default(),
            conditions: vec![String::new()],
            open: None,
            previous: String::new(),
        }
    }

    fn list(mut self, nodes: &[Node], files: &mut Files) {
        self.take(nodes, true, files);
        self.end_file();
        if files.iter().all(|it| it.0 != self.rule) {
            files.push((self.rule, self.listing));
        }
    }

    /// `ends_file` says whether nothing of the file follows `nodes`.
    fn take(&mut self, nodes: &[Node], ends_file: bool, files: &mut Files) {
        let bundle = self.lister.bundle;
        for (index, node) in nodes.iter().enumerate() {
            match node {
                Node::Text(origin) => self.text(bundle.text(origin), origin, true),
                Node::Constant(origin, text) => self.text(text, origin, false),
                Node::Loop(each) => self.take(&each.body, false, files),
                Node::Include(include) => {
                    self.print(&include.tag, "");
                    self.mean(&bundle.rules[include.rule].document.path);
                    File::new(self.lister, include.rule).list(&include.body, files);
                }
                Node::Branch(arms) if arms[0].opener != Opener::Inline => {
                    self.branch(arms, ends_file && index + 1 == nodes.len(), files);
                }
                Node::Branch(_) | Node::Print(..) => self.value(node),
            }
        }
    }

    /// Shows a tag that prints a value, or one of several.
    fn value(&mut self, node: &Node) {
        let bundle = self.lister.bundle;
        let mut tag = None;
        let mut choices = String::new();
        node.visit(&mut |part| {
            tag = tag.or(part.origin());
            if let Node::Print(_, value) = part {
                value.each_read(&mut |read| {
                    choices.extend(bundle.choices(read).iter().flat_map(|choice| ["|", choice]));
                });
            }
        });
        if let Some(tag) = tag {
            self.print(tag, &choices);
        }
        self.mean(&bundle.canonical(std::slice::from_ref(node)));
    }

    fn branch(&mut self, arms: &[Arm], ends_file: bool, files: &mut Files) {
        let is_loop = arms[0].opener == Opener::For;
        let [keyword, unless] = [["if", "unless"], ["for", "unless any"]][usize::from(is_loop)];
        let is_whole = |arm: &Arm| (ends_file && !is_loop) || self.ends_line(&arm.body, true);
        // A branch within a line keeps its tags.
        let is_inline = self.open.is_some() || !arms.iter().all(is_whole);
        let mut earlier = self.conditions[self.conditions.len() - 1].clone();
        for (position, arm) in arms.iter().enumerate() {
            let (words, is_last) = (self.lister.words(&arm.wording), position + 1 == arms.len());
            let longest = self.longest_condition;
            let and =
                |it: &str| cut_to(longest, format!("{earlier}, {it}").trim_start_matches(", "));
            let held = format!("{keyword} {words}");
            let (tag, condition) = match position {
                _ if is_last => ("else".to_owned(), earlier.clone()),
                // One loop after another is not one loop with both bodies.
                0 if is_loop && self.previous.starts_with(&and(&held)) => {
                    (held.clone(), and(&format!("again {held}")))
                }
                0 => (held.clone(), and(&held)),
                _ => (format!("elif {words}"), and(&held)),
            };
            if is_inline && !(is_last && arm.body.is_empty()) {
                self.append(&format!("{{% {tag} %}}"), &|| arm.place.position());
            }
            self.mean(&self.lister.bundle.canonical_condition(&arm.condition));
            self.conditions.push(condition);
            self.take(&arm.body, !is_inline, files);
            self.conditions.pop();
            if !is_inline {
                self.end_file();
            } else if is_last {
                self.append(&format!("{{% end{keyword} %}}"), &|| arm.place.position());
            }
            earlier = and(&format!("{unless} {words}"));
        }
        self.mean("end");
    }

    /// Whether a line has just ended after `nodes`, whichever way they go, given whether one had before.
    fn ends_line(&self, nodes: &[Node], before: bool) -> bool {
        nodes.iter().fold(before, |before, node| match node {
            Node::Loop(each) => self.ends_line(&each.body, before),
            Node::Text(origin) => self.lister.bundle.text(origin).ends_with('\n'),
            Node::Constant(..) | Node::Print(..) | Node::Include(_) => false,
            Node::Branch(arms) => arms.iter().all(|arm| self.ends_line(&arm.body, before)),
        })
    }

    /// Shows the tag at `origin`, with each of the `choices` that it prints after a `|`.
    fn print(&mut self, origin: &Origin, choices: &str) {
        let (bundle, tag) = (self.lister.bundle, self.lister.bundle.text(origin));
        let (open, close) = (&tag[..2], &tag[tag.len() - 2..]);
        let mut words = self
            .lister
            .words(tag[2..tag.len() - 2].trim_matches(['-', '+']));
        if let Some(choices) = choices.strip_prefix('|') {
            words += &cut_to(LONGEST_CONDITION, &format!(" ({choices})"));
        }
        let position = || bundle.place(origin).position();
        self.append(&format!("{open} {words} {close}"), &position);
    }

    fn text(&mut self, text: &str, origin: &Origin, is_verbatim: bool) {
        let (rule, mut start) = (&self.lister.bundle.rules[self.rule], origin.span.start);
        for whole in text.split_inclusive('\n') {
            let mut line = whole.trim_end_matches('\n').to_owned();
            let tag = ["{{", "{%"].iter().filter_map(|it| line.find(it)).min();
            if let Some(tag) = tag.filter(|_| self.lister.marks_raw) {
                let end = line.rfind('}').filter(|it| *it > tag);
                line.insert_str(end.map_or(line.len(), |it| it + 1), "{% endraw %}");
                line.insert_str(tag, "{% raw %}");
            }
            self.append(&line, &|| rule.place_of_text(start..start).position());
            if whole.ends_with('\n') {
                self.end_line("");
            }
            start += if is_verbatim { whole.len() } else { 0 };
        }
        self.listing.meaning += &text.replace('\0', "\0\0");
    }

    fn mean(&mut self, mark: &str) {
        _ = write!(self.listing.meaning, "\0{:x};", fingerprint(mark));
    }

    fn append(&mut self, text: &str, position: &dyn Fn() -> Option<(usize, usize)>) {
        let (depth, listing) = (self.conditions.len() - 1, &mut self.listing);
        match listing.lines.last_mut().filter(|_| self.open.is_some()) {
            Some(line) => *line += text,
            None => {
                listing.lines.push(text.to_owned());
                listing.numbers.push(position().map_or(0, |it| it.0));
            }
        }
        if self.open.as_ref().is_none_or(|it| depth < it.0) {
            self.open = Some((depth, self.conditions[depth].clone()));
        }
    }

    /// Ends a last line that has no end of its own.
    fn end_file(&mut self) {
        let Bundle { frame, kind, .. } = self.lister.bundle;
        let is_kept = !frame.trims_line_ends && *kind != RootKind::DirectiveList;
        self.end_line(if is_kept { "    [no line end]" } else { "" });
    }

    fn end_line(&mut self, note: &str) {
        if let Some(((_, condition), line)) = self.open.take().zip(self.listing.lines.last_mut()) {
            *line += note;
            if !condition.is_empty() {
                line.extend(["    [", &condition, "]"]);
            }
            self.previous = condition;
        }
    }
}

/// Keeps the end, where the innermost condition is.
fn cut_to(length: usize, condition: &str) -> String {
    let Some((cut, _)) = condition.char_indices().nth_back(length) else {
        return condition.to_owned();
    };
    let hash = fingerprint(condition) as u32;
    format!("#{hash:08x}...{}", &condition[cut..])
}
