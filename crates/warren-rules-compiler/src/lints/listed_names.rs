//! The names that a root's lists can hold, such as those of tools.

use std::collections::{HashMap, HashSet};

use crate::config::schema::Shape;
use crate::outcome::List;
use crate::select::Bundle;
use crate::template::{Expr, Operator, Templates, Type};
use crate::value::Value;

/// A declared list can hold its choices. Any other can hold what a prompt tests it for.
#[derive(Default)]
pub(super) struct ListedNames<'a> {
    /// For each choice, the lists that declare it.
    declared: HashMap<&'a str, Vec<List>>,
    /// For a name and a block, the undeclared inputs that the block tests for that name.
    tested: HashMap<(&'a str, usize), Vec<List>>,
    /// The names among those keys.
    tested_names: HashSet<&'a str>,
    /// For each rule, the blocks that hold it and have such a test.
    testing_blocks: HashMap<usize, Vec<usize>>,
}

impl<'a> ListedNames<'a> {
    pub(super) fn of(bundle: &'a Bundle) -> Self {
        let mut names = Self::default();
        let schema = &bundle.templates.schema;
        for (list, slot) in schema.slots.iter().enumerate() {
            if let Shape::List(item) = slot.shape {
                for choice in schema.values(item) {
                    let lists = names.declared.entry(choice).or_default();
                    lists.push(List::Declared(list));
                }
            }
        }
        if bundle.templates.has_open_inputs {
            names.add_tested(bundle);
        }
        names
    }

    fn add_tested(&mut self, bundle: &'a Bundle) {
        let mut uses = Vec::new();
        for rule in 0..bundle.rules.len() {
            uses.push(OpenUses::of(&bundle.templates, rule));
        }
        if uses.iter().all(|of_rule| of_rule.tests.is_empty()) {
            return;
        }
        for (block, selection) in bundle.sendable().enumerate() {
            let mut texts: HashSet<usize> = HashSet::new();
            for part in selection.parts() {
                texts.extend(&uses[part.rule].texts);
            }
            let mut has_test = false;
            for part in selection.parts() {
                for &(name, input) in &uses[part.rule].tests {
                    // In a text, `in` looks for a piece of it.
                    if !texts.contains(&input) {
                        let lists = self.tested.entry((name, block)).or_default();
                        add_once(lists, List::Open(input));
                        self.tested_names.insert(name);
                        has_test = true;
                    }
                }
            }
            if has_test {
                for part in selection.parts() {
                    let blocks = self.testing_blocks.entry(part.rule).or_default();
                    blocks.push(block);
                }
            }
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.declared.is_empty() && self.tested.is_empty()
    }

    /// The lists that can hold `name`, as far as the prompts that `rule` is part of know.
    pub(super) fn lists(&self, name: &str, rule: usize) -> Vec<List> {
        let mut lists = self.declared.get(name).cloned().unwrap_or_default();
        if let Some(&name) = self.tested_names.get(name)
            && let Some(blocks) = self.testing_blocks.get(&rule)
        {
            for &block in blocks {
                for &list in self.tested.get(&(name, block)).into_iter().flatten() {
                    add_once(&mut lists, list);
                }
            }
        }
        lists
    }
}

fn add_once(lists: &mut Vec<List>, list: List) {
    if !lists.contains(&list) {
        lists.push(list);
    }
}

/// What one template does with the inputs that nothing declares.
#[derive(Default)]
struct OpenUses<'a> {
    /// Each `"name" in input`.
    tests: Vec<(&'a str, usize)>,
    /// The inputs that it uses as no list can be used, as by printing them.
    texts: Vec<usize>,
}

impl<'a> OpenUses<'a> {
    fn of(templates: &'a Templates, rule: usize) -> Self {
        let mut uses = Self::default();
        for node in &templates.of(rule).nodes {
            node.each_expr(&mut |whole| whole.visit(&mut |expr| uses.add(templates, expr)));
        }
        uses
    }

    fn add(&mut self, templates: &Templates, expr: &'a Expr) {
        match expr {
            Expr::Read(read) if !read.usage.allows(Type::Texts) => {
                self.texts.push(read.input);
            }
            Expr::Apply(Operator::In, sides) => {
                let [Expr::Known(Value::Text(name)), Expr::Read(list)] = &sides[..] else {
                    return;
                };
                let input = &templates.inputs[list.input];
                // A list within a loop's item says nothing of the text outside that loop.
                if input.slot.is_none() && input.depth == 0 && is_name(name) {
                    self.tests.push((name, list.input));
                }
            }
            _ => {}
        }
    }
}

/// A phrase or a mark is sought in a text, and not in a list.
fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_') && !text.contains(char::is_whitespace)
}
