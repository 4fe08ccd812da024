//! From each rule to a [`Template`]: a tree whose names are resolved, and whose types are checked.

mod branch;
mod compare;
mod expr;
mod filter;
mod inputs;
mod nodes;
mod scope;
mod term;
mod typer;

use std::cell::OnceCell;
use std::collections::HashMap;

pub use expr::{Expr, Operator, Read, Usage, filter_call};
pub use inputs::{Input, Inputs, Step};
pub use nodes::{Arm, Loop, Node, Opener, Origin, each_read, visit};
use warren_rules_text::push_list_item;

use typer::Typer;

use crate::config::schema::{Schema, Shape};
use crate::config::settings::Settings;
use crate::diagnostic::{Diagnostic, Place};
use crate::discover::{GLOBAL, Layout, Part, Reason, RuleSource, SHARED};
use crate::fatal::Fatal;
use crate::fatal::config::BAD_CONFIG;
use crate::limits;
use crate::parse::Rule;
use crate::syntax::Parsed;

/// A root's inputs, and the tree of each of its rules.
#[derive(Debug)]
pub struct Templates {
    /// What is declared, with `mode` as the last input if the root has modes.
    pub schema: Schema,
    /// The slot of the built-in `mode`.
    pub mode: Option<usize>,
    /// What the templates read.
    pub inputs: Inputs,
    /// The first input that is declared or else read. A root without one has a finished text for
    /// each mode.
    pub first_input: Option<Place>,
    /// Whether a template may read names that nothing declares.
    pub has_open_inputs: bool,
    /// False after a mistake in the settings, when the schema may be incomplete or no valid Rust.
    pub is_declared_well: bool,
    /// By the index of the rule. That of a rule which no block holds is empty.
    by_rule: Vec<Template>,
    /// Likewise, for each rule that was read as a template, included ones too.
    parsed: Vec<Option<Parsed>>,
    /// Whether any stage so far had an error, after which something may only seem unused.
    pub(crate) has_errors: bool,
}

/// What one rule gives to a block. A plain rule is one node.
#[derive(Debug, Default)]
pub struct Template {
    /// With its includes in place.
    pub nodes: Vec<Node>,
    /// Each `include` in it or in those, and the rule that it names.
    pub includes: Vec<(Origin, usize)>,
    /// Its size with its includes and constants.
    pub(crate) bytes: usize,
    /// Likewise. Each `and`, `or` and listed value counts as a tag too.
    tags: usize,
    pub(crate) reads_mode: bool,
    /// Whether it has a mistake, so that its outcomes are not known.
    pub has_faults: bool,
    /// Whether that leaves in doubt which text stands in which branch.
    pub(crate) has_lost_shape: bool,
    /// For an item of a list, the length of the line end and the number that it starts with.
    pub(crate) marker: usize,
    /// Whether it gives its rule's text as that stands, so that lints read the file itself.
    pub is_verbatim: bool,
}

impl Template {
    fn of_text(index: usize, rule: &Rule) -> Self {
        let (span, mut numbered) = (0..rule.text().len(), String::new());
        let origin = Origin { rule: index, span };
        let (node, marker) = if rule.item.is_some() {
            let marker = push_list_item(&mut numbered, index + 1, rule.text()).start;
            (Node::Constant(origin, numbered.into()), marker)
        } else {
            (Node::Text(origin), 0)
        };
        Self {
            nodes: vec![node],
            bytes: rule.text().len(),
            marker,
            is_verbatim: true,
            ..Self::default()
        }
    }
}

impl Templates {
    /// The tree of the rule at this index.
    pub fn of(&self, rule: usize) -> &Template {
        &self.by_rule[rule]
    }

    /// The tags of the rule at this index as they are written, if it was read as a template.
    pub(crate) fn parsed(&self, rule: usize) -> Option<&Parsed> {
        self.parsed.get(rule)?.as_ref()
    }

    /// Each one that has tags or a `when`, with the index of its rule.
    pub fn with_tags(&self) -> impl Iterator<Item = (usize, &Template)> {
        let all = self.by_rule.iter().enumerate();
        all.filter(|(_, it)| !it.is_verbatim && !it.nodes.is_empty())
    }

    /// What `input` is declared as.
    pub fn shape(&self, input: usize) -> Option<&Shape> {
        Some(&self.schema.slots[self.inputs[input].slot?].shape)
    }

    /// Whether `read` is of a choice, or of the built-in `mode`.
    pub fn is_choice(&self, read: &Read) -> bool {
        !self.values(read).is_empty()
    }

    /// The values that such a one can have.
    pub fn values(&self, read: &Read) -> &[String] {
        self.inputs[read.input]
            .slot
            .map_or(&[], |it| self.schema.values(it))
    }

    /// Whether `expr` reads the item of a loop.
    pub(crate) fn is_of_item(&self, expr: &Expr) -> bool {
        let mut is_of_item = false;
        expr.each_read(&mut |read| is_of_item |= self.inputs[read.input].depth > 0);
        is_of_item
    }

    /// Whether `read` is of anything but the built-in `mode`.
    pub fn is_given(&self, read: &Read) -> bool {
        self.inputs[read.input].step != Step::Mode
    }
}

/// Also leaves out each shared file that turns out to be included by nothing.
pub(crate) fn compile(
    layout: &Layout,
    rules: &mut [Rule],
    settings: &Settings,
    problems: &mut Vec<Diagnostic>,
) -> Templates {
    let mut schema = settings.schema.clone();
    let first_input = schema.fields(Schema::INPUTS).first();
    let first_input = first_input.map(|slot| schema.slots[*slot].place.clone());
    let earlier = problems.len();
    let is_taken = settings.is_files_layout && schema.member(Schema::INPUTS, "mode").is_some();
    let has_mode = !layout.modes.is_empty() && !is_taken;
    let mode = has_mode.then(|| add_mode(&mut schema, layout, settings, problems));
    let mut templates = Templates {
        schema,
        mode,
        inputs: Inputs::default(),
        first_input,
        has_open_inputs: settings.has_open_inputs,
        is_declared_well: settings.is_valid && problems.len() == earlier,
        by_rule: Vec::new(),
        parsed: Vec::new(),
        has_errors: false,
    };
    if !settings.templates {
        let plain = rules.iter().enumerate();
        templates.by_rule = plain
            .map(|(index, it)| Template::of_text(index, it))
            .collect();
        return templates;
    }
    if let Err(fatal) = templates.read(layout, rules, settings, problems) {
        problems.push(*fatal);
        let failed = |_| Template {
            has_faults: true,
            ..Template::default()
        };
        templates.by_rule = rules.iter().map(failed).collect();
    }
    templates.has_errors = problems.iter().any(Diagnostic::is_error);
    let mut is_included = vec![templates.has_errors; rules.len()];
    let mut first_input = templates.first_input.take();
    for template in &templates.by_rule {
        template
            .includes
            .iter()
            .for_each(|it| is_included[it.1] = true);
        if first_input.is_none() && settings.has_open_inputs {
            each_read(&template.nodes, &mut |read| {
                first_input = first_input
                    .take()
                    .or(templates.is_given(read).then(|| read.place.clone()));
            });
        }
    }
    templates.first_input = first_input;
    for (index, source) in layout.sources.iter().enumerate() {
        let is_spare =
            matches!(source, RuleSource::File(it) if it.unselected == Some(Reason::NotIncluded));
        if is_spare && !is_included[index] {
            rules[index].leave_out(Reason::NotIncluded);
        }
    }
    templates
}

fn add_mode(
    schema: &mut Schema,
    layout: &Layout,
    settings: &Settings,
    problems: &mut Vec<Diagnostic>,
) -> usize {
    for slot in schema.slots.iter().filter(|_| !settings.is_files_layout) {
        let message = if slot.name == "mode" && slot.parent <= Schema::CONSTANTS {
            "`mode` is built in, as this root has modes"
        } else if slot.type_name == "Mode" {
            "this input's type would be `Mode`, which is that of the modes"
        } else {
            continue;
        };
        problems.push(
            BAD_CONFIG
                .at(slot.place.clone(), message)
                .with_help("rename or remove it"),
        );
    }
    let mode = schema.add(Schema::INPUTS, "mode", Place::Path(layout.root.clone()));
    schema.make_choice(
        mode,
        layout.modes.iter().map(|it| it.name().to_owned()).collect(),
    );
    "Mode".clone_into(&mut schema.slots[mode].type_name);
    mode
}

impl Templates {
    fn read(
        &mut self,
        layout: &Layout,
        rules: &[Rule],
        settings: &Settings,
        problems: &mut Vec<Diagnostic>,
    ) -> Result<(), Fatal> {
        // For each rule, how many blocks hold it, and whether `mode` is built in there. In a
        // prompt of its own it could say nothing new, and the name is one that agents use.
        let mut holders = vec![(0, !settings.has_open_inputs); rules.len()];
        for (parts, blocks) in lists_of(layout) {
            for Part { rule, path } in parts {
                holders[*rule].0 += blocks;
                holders[*rule].1 |= [GLOBAL, SHARED].map(Some).contains(&path.split('/').next());
            }
        }
        let files = Vec::from_iter(rules.iter().map(|_| OnceCell::new()));
        let mut typer = Typer::new((layout, rules, settings), &self.schema, self.mode, &files);
        let (mut tags, mut bytes) = (0, 0);
        for (index, (rule, (blocks, knows_mode))) in rules.iter().zip(holders).enumerate() {
            let mut template = Template::default();
            if blocks > 0 && rule.left_out.is_none() {
                template = typer.template(index, knows_mode);
                template.is_verbatim = template.tags == 0 && !template.has_faults;
            }
            // A file that is over its own limit has been refused for that.
            tags += template.tags.min(limits::FILE_TAGS);
            bytes += template.bytes as u64 * blocks;
            self.by_rule.push(template);
            problems.append(&mut typer.problems);
            limits::check_tags(tags, &layout.root)?;
        }
        self.inputs = typer.inputs;
        self.parsed
            .extend(files.into_iter().map(|it| Some(it.into_inner()?.text)));
        limits::check_total(bytes, &layout.root)
    }
}

/// Each list of rules that blocks are made of, and how many blocks hold it.
fn lists_of(layout: &Layout) -> Vec<(&[Part], u64)> {
    let (mut lists, mut globals) = (Vec::new(), HashMap::new());
    for selection in [&layout.global].into_iter().chain(&layout.modes) {
        let index = *globals
            .entry(selection.global.as_ptr())
            .or_insert(lists.len());
        if index == lists.len() {
            lists.push((&*selection.global, 0));
        }
        lists[index].1 += 1;
        lists.push((&selection.own, 1));
    }
    lists
}
