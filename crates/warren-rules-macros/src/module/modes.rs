//! The blocks that a module's `Inputs` can give.

use warren_rules_compiler::template::{Node, each_read};
use warren_rules_compiler::{Bundle, Selection, capitalized, variants};

use crate::names::normalize;

pub(super) struct Modes<'a> {
    pub(super) bundle: &'a Bundle,
    /// One for each variant of `Mode`, or the global block of a root that has no modes.
    pub(super) selections: Vec<&'a Selection>,
}

impl<'a> Modes<'a> {
    pub(super) fn none(bundle: &'a Bundle) -> Self {
        Self {
            bundle,
            selections: Vec::new(),
        }
    }

    pub(super) fn all(bundle: &'a Bundle) -> Self {
        let mut selections = Vec::from_iter(&bundle.modes);
        if selections.is_empty() {
            selections.push(&bundle.global);
        }
        Self { bundle, selections }
    }

    /// The prompts that read only declared inputs, and whose names give variants. There are none
    /// if an input has taken the name `mode` or `Mode`.
    pub(super) fn of_declared_prompts(bundle: &'a Bundle) -> Self {
        let mut modes = Self::none(bundle);
        let Some(mode_slot) = bundle.templates.mode else {
            return modes;
        };
        for (index, slot) in bundle.templates.schema.slots.iter().enumerate() {
            if index != mode_slot && slot.type_name == "Mode" {
                return modes;
            }
        }
        // A prompt that is left out keeps its variant from later ones. Otherwise, declaring an
        // input could make a variant stand for another prompt.
        let (variants, _) = variants(bundle, normalize);
        let mut next = 0;
        for mode in &bundle.modes {
            if variants.get(next) != Some(&capitalized(mode.name())) {
                continue;
            }
            next += 1;
            let files = bundle.tree(mode).files;
            if !files
                .iter()
                .any(|(_, nodes)| reads_open_input(bundle, nodes))
            {
                modes.selections.push(mode);
            }
        }
        modes
    }

    pub(super) fn position(&self, name: &str) -> Option<usize> {
        let found = self
            .selections
            .binary_search_by(|mode| mode.name().cmp(name));
        found.ok()
    }

    /// The fingerprint of each.
    pub(super) fn fingerprints(&self) -> Vec<u64> {
        let mut fingerprints = Vec::new();
        if self.bundle.templates.first_input.is_some() {
            for selection in &self.selections {
                fingerprints.push(self.bundle.tree(selection).fingerprint());
            }
            return fingerprints;
        }
        // With no inputs, no mode is left out. `blocks` hashes the global rules only once.
        for block in self.bundle.blocks() {
            fingerprints.push(block.fingerprint());
        }
        if !self.bundle.modes.is_empty() {
            fingerprints.remove(0);
        }
        fingerprints
    }
}

/// Whether `nodes` read a name that nothing declares.
pub(super) fn reads_open_input(bundle: &Bundle, nodes: &[Node]) -> bool {
    if !bundle.templates.has_open_inputs {
        return false;
    }
    let inputs = &bundle.templates.inputs;
    let mut is_open = false;
    each_read(nodes, &mut |read| {
        let outermost = inputs.way_to(read.input)[0];
        is_open |= inputs[outermost].slot.is_none();
    });
    is_open
}
