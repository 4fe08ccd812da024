//! Reads every rule of a root that a block holds.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::typer::Typer;
use super::{Inputs, Template, Templates, each_read};
use crate::config::schema::Schema;
use crate::config::settings::Settings;
use crate::diagnostic::{Diagnostic, Place};
use crate::discover::{GLOBAL, Layout, Part, Reason, RuleSource, SHARED};
use crate::fatal::Fatal;
use crate::fatal::config::BAD_CONFIG;
use crate::fatal::template::UNKNOWN_VOLATILE;
use crate::limits;
use crate::parse::Rule;

/// Also leaves out each shared file that turns out to be included by nothing.
pub(crate) fn compile(
    layout: &Layout,
    rules: &mut [Rule],
    settings: &Settings,
    problems: &mut Vec<Diagnostic>,
) -> Templates {
    let mut templates = declared(layout, settings, problems);
    if !settings.templates {
        for (index, rule) in rules.iter().enumerate() {
            let template = match Template::extending(index, rules) {
                Ok(template) => template,
                Err(fatal) => {
                    problems.push(*fatal);
                    None
                }
            };
            templates
                .by_rule
                .push(template.unwrap_or_else(|| Template::of_text(index, rule)));
        }
        // Discovery has added up the files, but not what `{{ super() }}` repeats.
        if layout.is_overridden
            && let Err(fatal) = limits::check_total(templates.total_bytes(layout), &layout.root)
        {
            problems.push(*fatal);
        }
        return templates;
    }
    if let Err(fatal) = templates.read(layout, rules, settings, problems) {
        problems.push(*fatal);
        templates.by_rule.clear();
        templates.by_rule.resize_with(rules.len(), || Template {
            has_faults: true,
            ..Template::default()
        });
    }
    templates.has_errors = problems.iter().any(Diagnostic::is_error);
    templates.mark_volatile(&settings.volatile, problems);
    if layout.is_overridden {
        // The names were checked in the build, and an override need not read them all.
        problems.retain(|problem| *problem.lint != UNKNOWN_VOLATILE);
    }
    if templates.first_input.is_none() && settings.has_open_inputs {
        templates.first_input = templates.first_read();
    }
    // After an error, a file may only seem to be included by nothing.
    if !templates.has_errors {
        leave_out_unincluded(layout, &templates, rules);
    }
    templates
}

/// The inputs that the settings declare, and no template yet.
fn declared(layout: &Layout, settings: &Settings, problems: &mut Vec<Diagnostic>) -> Templates {
    let mut schema = settings.schema.clone();
    let first_input = schema.fields(Schema::INPUTS).first();
    let first_input = first_input.map(|slot| schema.slots[*slot].place.clone());
    let earlier_problems = problems.len();
    let mut mode = None;
    if !layout.modes.is_empty() {
        // Where inputs are open, `mode` is a name like any other.
        if !settings.has_open_inputs {
            refuse_other_modes(&schema, problems);
        }
        if !settings.has_open_inputs || schema.member(Schema::INPUTS, "mode").is_none() {
            mode = Some(add_mode(&mut schema, layout));
        }
    }
    Templates {
        schema,
        mode,
        inputs: Inputs::default(),
        first_input,
        has_open_inputs: settings.has_open_inputs,
        is_declared_well: settings.is_valid && problems.len() == earlier_problems,
        volatile: Vec::new(),
        by_rule: Vec::new(),
        parsed: Vec::new(),
        has_errors: false,
    }
}

fn refuse_other_modes(schema: &Schema, problems: &mut Vec<Diagnostic>) {
    for slot in &schema.slots {
        let message = if slot.name == "mode" && slot.parent <= Schema::CONSTANTS {
            "`mode` is built in, as this root has modes"
        } else if slot.type_name == "Mode" {
            "this input's type would be `Mode`, which is that of the modes"
        } else {
            continue;
        };
        let problem = BAD_CONFIG.at(slot.place.clone(), message);
        problems.push(problem.with_help("rename or remove it"));
    }
}

fn add_mode(schema: &mut Schema, layout: &Layout) -> usize {
    let slot = schema.add(Schema::INPUTS, "mode", Place::Path(layout.root.clone()));
    let names = layout.modes.iter().map(|mode| mode.name().to_owned());
    schema.make_choice(slot, names.collect());
    "Mode".clone_into(&mut schema.slots[slot].type_name);
    slot
}

fn leave_out_unincluded(layout: &Layout, templates: &Templates, rules: &mut [Rule]) {
    let mut is_included = vec![false; rules.len()];
    for template in &templates.by_rule {
        for (_, rule) in &template.includes {
            is_included[*rule] = true;
        }
    }
    for (index, source) in layout.sources.iter().enumerate() {
        if let RuleSource::File(file) = source
            && file.unselected == Some(Reason::NotIncluded)
            && !is_included[index]
        {
            rules[index].leave_out(Reason::NotIncluded);
        }
    }
}

impl Templates {
    fn read(
        &mut self,
        layout: &Layout,
        rules: &[Rule],
        settings: &Settings,
        problems: &mut Vec<Diagnostic>,
    ) -> Result<(), Fatal> {
        let mut parsed = Vec::new();
        parsed.resize_with(rules.len(), OnceCell::new);
        let mut typer = Typer::new(layout, rules, settings, self, &parsed);
        let mut by_rule = Vec::new();
        let mut tags = 0;
        let mut bytes = 0;
        for (index, holders) in holders(layout, rules.len()).into_iter().enumerate() {
            if holders.blocks == 0 || rules[index].left_out.is_some() {
                by_rule.push(Template::default());
                continue;
            }
            // In a prompt of its own, `mode` could say nothing new, and agents use that name.
            let knows_mode = holders.is_common || !settings.has_open_inputs;
            let template = typer.template(index, knows_mode);
            // A file that is over its own limit has been refused for that.
            tags += template.tags.min(limits::FILE_TAGS);
            bytes += template.bytes as u64 * holders.blocks;
            by_rule.push(template);
            problems.append(&mut typer.problems);
            limits::check_tags(tags, &layout.root)?;
        }
        self.inputs = typer.inputs;
        self.by_rule = by_rule;
        self.parsed = parsed.into_iter().map(OnceCell::into_inner).collect();
        limits::check_total(bytes, &layout.root)
    }

    /// The size of all blocks together.
    fn total_bytes(&self, layout: &Layout) -> u64 {
        let mut bytes = 0;
        for (template, holders) in self.by_rule.iter().zip(holders(layout, self.by_rule.len())) {
            bytes += template.bytes as u64 * holders.blocks;
        }
        bytes
    }

    /// Where a template first reads something that a program must give.
    fn first_read(&self) -> Option<Place> {
        let mut first = None;
        for template in &self.by_rule {
            each_read(&template.nodes, &mut |read| {
                if first.is_none() && self.is_given(read) {
                    first = Some(read.place.clone());
                }
            });
            if first.is_some() {
                break;
            }
        }
        first
    }
}

/// The blocks that hold one rule.
#[derive(Clone, Default)]
struct Holders {
    blocks: u64,
    /// Whether it is in the global or the shared folder.
    is_common: bool,
}

fn holders(layout: &Layout, rules: usize) -> Vec<Holders> {
    let mut holders = vec![Holders::default(); rules];
    let mut add = |parts: &[Part], blocks: u64| {
        for part in parts {
            let folder = part.path.split('/').next();
            holders[part.rule].blocks += blocks;
            holders[part.rule].is_common |= matches!(folder, Some(GLOBAL | SHARED));
        }
    };
    // Most blocks share one list of global rules, which is gone through once.
    let mut global_lists = HashMap::new();
    for selection in [&layout.global].into_iter().chain(&layout.modes) {
        add(&selection.own, 1);
        let list = &*selection.global;
        global_lists
            .entry(list.as_ptr_range())
            .or_insert((list, 0))
            .1 += 1;
    }
    for (list, blocks) in global_lists.into_values() {
        add(list, blocks);
    }
    holders
}
