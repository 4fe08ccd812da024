//! Each file of a template as lines to show: what the model can see, each with its condition.
//!
//! A file has only its own text and conditions, so that an edit shows once, under its own name.

use std::collections::BTreeMap;
use std::ops::Range;

use warren_rules_compiler::template::{Arm, Include, Node, Opener, Origin};
use warren_rules_compiler::{Bundle, RootKind, Rule, fingerprint};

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
    /// How many calls of macros it shows. One that gives nothing is not among them.
    pub(super) calls: usize,
}

impl Listing {
    /// These `spans` of the text of `rule`, with their tags as they stand.
    pub(super) fn as_written(rule: &Rule, spans: &[Range<usize>]) -> Self {
        let mut listing = Self::default();
        let mut is_line_open = false;
        for span in spans {
            let mut start = span.start;
            for with_end in rule.text()[span.clone()].split_inclusive('\n') {
                let text = with_end.trim_end_matches('\n');
                match listing.lines.last_mut() {
                    Some(line) if is_line_open => *line += text,
                    _ => listing.start_line(rule, start, text),
                }
                is_line_open = !with_end.ends_with('\n');
                start += with_end.len();
            }
        }
        // An empty last line tells a text that ends in a line end from one that does not.
        if !is_line_open && !listing.lines.is_empty() {
            listing.start_line(rule, rule.text().len(), "");
        }
        listing
    }

    fn start_line(&mut self, rule: &Rule, offset: usize, text: &str) {
        let position = rule.place_of_text(offset..offset).position();
        self.lines.push(text.to_owned());
        self.numbers.push(position.map_or(0, |(line, _)| line));
    }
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
        let nodes = if self.bundle.templates.of(rule).is_verbatim {
            // Without the number of a list's item, which changes with those before it.
            let span = 0..self.bundle.rules[rule].text().len();
            vec![Node::Text(Origin { rule, span })]
        } else {
            self.bundle.specialize(rule, mode)
        };
        let own = self.listing(rule, &nodes, self.bundle.frame.trims_line_ends);
        let mut files = vec![(rule, own)];
        self.add_included(&nodes, false, &mut files);
        files
    }

    /// Lists each file that `nodes` include, as it is where it is first included.
    fn add_included(&self, nodes: &[Node], is_in_call: bool, files: &mut Vec<(usize, Listing)>) {
        for node in nodes {
            match node {
                Node::Include(call) if call.called.is_some() => {
                    self.add_included(&call.body, true, files);
                }
                Node::Include(include) if self.is_super(include) => {
                    self.add_included(&include.body, is_in_call, files);
                }
                Node::Include(include) => {
                    self.add_included(&include.body, is_in_call, files);
                    match files.iter_mut().find(|(rule, _)| *rule == include.rule) {
                        None => files.push((include.rule, self.expansion(include))),
                        // The arguments of this call may leave other arms of the file.
                        Some((_, first)) if is_in_call => {
                            first.meaning += &self.expansion(include).meaning;
                        }
                        Some(_) => {}
                    }
                }
                Node::Loop(each) => self.add_included(&each.body, is_in_call, files),
                Node::Branch(arms) => {
                    for arm in arms {
                        self.add_included(&arm.body, is_in_call, files);
                    }
                }
                Node::Text(_) | Node::Constant(..) | Node::Print(..) | Node::Boundary(_) => {}
            }
        }
    }

    /// Whether `include` is an override's `{{ super() }}`, whose text is listed in its place.
    fn is_super(&self, include: &Include) -> bool {
        let replaced = self.bundle.rules[include.tag.rule].replaced;
        include.called.is_none() && replaced == Some(include.rule)
    }

    /// What one include or call gives.
    pub(super) fn expansion(&self, include: &Include) -> Listing {
        self.listing(include.rule, &include.body, false)
    }

    fn listing(&self, rule: usize, nodes: &[Node], trims_line_ends: bool) -> Listing {
        let mut writer = LineWriter::new(self, rule);
        writer.nodes(nodes, true);
        writer.end_file();
        Listing {
            lines: writer.lines,
            numbers: writer.numbers,
            meaning: self.bundle.canonical_file(nodes, trims_line_ends) + &writer.calls.concat(),
            calls: writer.calls.len(),
        }
    }

    /// `wording` on one line, with the values of the constants that it names.
    fn words(&self, wording: &str) -> String {
        // Spaces count inside a string.
        let mut words = if wording.contains(['"', '\'']) && !wording.contains('\n') {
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
}

/// The last line, while it has not ended.
struct OpenLine {
    /// That of the outermost arm which any of the line stands in.
    depth: usize,
    /// All that must hold in that arm.
    condition: String,
}

/// Writes the lines of one file.
struct LineWriter<'a> {
    lister: &'a Lister<'a>,
    longest_condition: usize,
    lines: Vec<String>,
    numbers: Vec<usize>,
    /// For each call, the macro's name and the arguments, which a file's canonical form lacks.
    calls: Vec<String>,
    /// For each open arm, all that must hold there. The first is empty.
    conditions: Vec<String>,
    open_line: Option<OpenLine>,
    /// The condition of the line before.
    previous_condition: String,
}

impl<'a> LineWriter<'a> {
    fn new(lister: &'a Lister, rule: usize) -> Self {
        let line_count = lister.bundle.rules[rule].text().lines().count();
        let longest_condition = if line_count > MANY_LINES {
            SHORT_CONDITION
        } else {
            LONGEST_CONDITION
        };
        Self {
            lister,
            longest_condition,
            lines: Vec::new(),
            numbers: Vec::new(),
            calls: Vec::new(),
            conditions: vec![String::new()],
            open_line: None,
            previous_condition: String::new(),
        }
    }

    /// `ends_file` says whether nothing of the file follows `nodes`.
    fn nodes(&mut self, nodes: &[Node], ends_file: bool) {
        for (index, node) in nodes.iter().enumerate() {
            match node {
                Node::Text(origin) => self.text(self.lister.bundle.text(origin), origin, true),
                Node::Constant(origin, text) => self.text(text, origin, false),
                Node::Loop(each) => self.nodes(&each.body, false),
                Node::Include(include) if self.lister.is_super(include) => {
                    self.nodes(&include.body, ends_file && index + 1 == nodes.len());
                }
                Node::Include(include) => self.include(include),
                Node::Boundary(tag) => self.tag(tag, &[]),
                Node::Branch(arms) if arms[0].opener != Opener::Inline => {
                    self.branch(arms, ends_file && index + 1 == nodes.len());
                }
                Node::Branch(_) | Node::Print(..) => self.value(node),
            }
        }
    }

    fn include(&mut self, include: &Include) {
        self.tag(&include.tag, &[]);
        if let Some(called) = &include.called {
            let tag = self.lister.bundle.text(&include.tag);
            let opening = tag.find('(').unwrap_or(0);
            let arguments = tag[opening..].trim_end_matches(['}', '-', '+']);
            let arguments = self.lister.words(arguments);
            self.calls.push(format!("{}{arguments}", called.name));
        }
    }

    /// Shows a tag that prints a value, or one of several.
    fn value(&mut self, node: &Node) {
        let bundle = self.lister.bundle;
        let mut tag = None;
        let mut choices = Vec::new();
        node.visit(&mut |part| {
            tag = tag.or(part.origin());
            if let Node::Print(_, value) = part {
                value.each_read(&mut |read| {
                    choices.extend(bundle.choices(read).iter().map(String::as_str));
                });
            }
        });
        if let Some(tag) = tag {
            self.tag(tag, &choices);
        }
    }

    fn branch(&mut self, arms: &[Arm], ends_file: bool) {
        let is_loop = arms[0].opener == Opener::For;
        let keyword = if is_loop { "for" } else { "if" };
        let negation = if is_loop { "unless any" } else { "unless" };
        let is_whole = |arm: &Arm| (ends_file && !is_loop) || self.ends_line(&arm.body, true);
        // A branch within a line keeps its tags.
        let is_inline = self.open_line.is_some() || !arms.iter().all(is_whole);
        // What must hold for the next arm to be tried.
        let mut earlier = self.conditions[self.conditions.len() - 1].clone();
        for (position, arm) in arms.iter().enumerate() {
            let words = self.lister.words(&arm.wording);
            let is_last = position + 1 == arms.len();
            let own = format!("{keyword} {words}");
            let mut condition = self.both(&earlier, &own);
            if is_last {
                condition = earlier.clone();
            } else if is_loop && self.previous_condition.starts_with(&condition) {
                // One loop after another is not one loop with both bodies.
                condition = self.both(&earlier, &format!("again {own}"));
            }

            if is_inline && !(is_last && arm.body.is_empty()) {
                let tag = match position {
                    _ if is_last => "{% else %}".to_owned(),
                    0 => format!("{{% {own} %}}"),
                    _ => format!("{{% elif {words} %}}"),
                };
                self.append(&tag, &|| arm.place.position());
            }
            self.conditions.push(condition);
            self.nodes(&arm.body, !is_inline);
            self.conditions.pop();
            if !is_inline {
                self.end_file();
            } else if is_last {
                self.append(&format!("{{% end{keyword} %}}"), &|| arm.place.position());
            }
            earlier = self.both(&earlier, &format!("{negation} {words}"));
        }
    }

    /// Two conditions as one. The `outer` one may be empty.
    fn both(&self, outer: &str, inner: &str) -> String {
        if outer.is_empty() {
            return cut_to(self.longest_condition, inner);
        }
        cut_to(self.longest_condition, &format!("{outer}, {inner}"))
    }

    /// Whether a line has just ended after `nodes`, whichever way they go, given whether one had before.
    fn ends_line(&self, nodes: &[Node], mut has_ended: bool) -> bool {
        for node in nodes {
            has_ended = match node {
                Node::Loop(each) => self.ends_line(&each.body, has_ended),
                Node::Text(origin) => self.lister.bundle.text(origin).ends_with('\n'),
                Node::Include(include) if self.lister.is_super(include) => {
                    self.ends_line(&include.body, has_ended)
                }
                Node::Constant(..) | Node::Print(..) | Node::Include(_) | Node::Boundary(_) => {
                    false
                }
                Node::Branch(arms) => arms.iter().all(|arm| self.ends_line(&arm.body, has_ended)),
            };
        }
        has_ended
    }

    /// Shows the tag at `origin`, with the `choices` that it can print.
    fn tag(&mut self, origin: &Origin, choices: &[&str]) {
        let bundle = self.lister.bundle;
        let (open, rest) = bundle.text(origin).split_at(2);
        let (inner, close) = rest.split_at(rest.len() - 2);
        let mut words = self.lister.words(inner.trim_matches(['-', '+']));
        if !choices.is_empty() {
            words += &cut_to(LONGEST_CONDITION, &format!(" ({})", choices.join("|")));
        }
        let position = || bundle.place(origin).position();
        self.append(&format!("{open} {words} {close}"), &position);
    }

    fn text(&mut self, text: &str, origin: &Origin, is_verbatim: bool) {
        let rule = &self.lister.bundle.rules[origin.rule];
        let mut start = origin.span.start;
        for with_end in text.split_inclusive('\n') {
            let mut line = with_end.trim_end_matches('\n').to_owned();
            if self.lister.marks_raw {
                mark_raw(&mut line);
            }
            self.append(&line, &|| rule.place_of_text(start..start).position());
            if with_end.ends_with('\n') {
                self.end_line("");
            }
            if is_verbatim {
                start += with_end.len();
            }
        }
    }

    /// Adds `text` to the open line, or starts a line at `position` with it.
    fn append(&mut self, text: &str, position: &dyn Fn() -> Option<(usize, usize)>) {
        match self.lines.last_mut() {
            Some(line) if self.open_line.is_some() => *line += text,
            _ => {
                self.lines.push(text.to_owned());
                self.numbers.push(position().map_or(0, |(line, _)| line));
            }
        }
        let depth = self.conditions.len() - 1;
        if self
            .open_line
            .as_ref()
            .is_none_or(|open| depth < open.depth)
        {
            let condition = self.conditions[depth].clone();
            self.open_line = Some(OpenLine { depth, condition });
        }
    }

    /// Ends a last line that has no end of its own.
    fn end_file(&mut self) {
        let Bundle { frame, kind, .. } = self.lister.bundle;
        let is_kept = !frame.trims_line_ends && *kind != RootKind::DirectiveList;
        self.end_line(if is_kept { "    [no line end]" } else { "" });
    }

    fn end_line(&mut self, note: &str) {
        if let Some(OpenLine { condition, .. }) = self.open_line.take()
            && let Some(line) = self.lines.last_mut()
        {
            *line += note;
            if !condition.is_empty() {
                *line += &format!("    [{condition}]");
            }
            self.previous_condition = condition;
        }
    }
}

/// Puts `raw` around the part of `line` that looks like tags.
fn mark_raw(line: &mut String) {
    let openings = [line.find("{{"), line.find("{%")];
    let Some(start) = openings.into_iter().flatten().min() else {
        return;
    };
    let end = match line.rfind('}') {
        Some(brace) if brace > start => brace + 1,
        _ => line.len(),
    };
    line.insert_str(end, "{% endraw %}");
    line.insert_str(start, "{% raw %}");
}

/// Keeps the end, where the innermost condition is.
fn cut_to(length: usize, condition: &str) -> String {
    let Some((cut, _)) = condition.char_indices().nth_back(length) else {
        return condition.to_owned();
    };
    let hash = fingerprint(condition) as u32;
    format!("#{hash:08x}...{}", &condition[cut..])
}
