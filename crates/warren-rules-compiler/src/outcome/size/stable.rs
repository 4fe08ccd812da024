//! The most text that can stand before each cache boundary of a block.

use super::super::candidates::Mentions;
use super::super::weight::{Scale, Search};
use super::{Explorer, Finder, STEPS, STEPS_PER_STEP, Size};
use crate::discover::Selection;
use crate::template::{Node, spliced};

impl<'a> Explorer<'a> {
    /// For each boundary of `selection`, the largest outcome of all that stands before it.
    pub fn largest_before_boundaries(&mut self, selection: &'a Selection) -> Vec<Size> {
        let has_boundary = |rule: usize| self.bundle.templates.of(rule).has_boundary;
        if !selection.parts().any(|part| has_boundary(part.rule)) {
            return Vec::new();
        }
        let mut sizes = Vec::new();
        let mut files = Vec::new();
        for (_, nodes) in &self.bundle.tree(selection).files {
            let index = files.len();
            files.push(Vec::new());
            for node in spliced(nodes) {
                match node {
                    Node::Boundary(_) => sizes.push(self.largest_start(&files)),
                    _ => files[index].push(node.clone()),
                }
            }
        }
        sizes
    }

    /// The largest outcome of a block that starts with `files`, in which the mode is folded away.
    fn largest_start(&mut self, files: &[Vec<Node>]) -> Size {
        let bundle = self.bundle;
        let frame = &bundle.frame;
        let solver = &mut self.solver;
        solver.runs_loops_once = true;
        solver.steps = 0;
        let mut mentions = Mentions::default();
        for nodes in files {
            mentions.add_nodes(nodes, solver);
        }
        let search = Search {
            scale: Scale {
                bundle,
                sign: 1,
                is_wide: false,
            },
            last_step: STEPS + STEPS_PER_STEP * solver.steps,
            solver,
            mentions,
            has_given_up: false,
        };
        let separators = frame.separator.len() * (files.len() - 1);
        let mut finder = Finder {
            search,
            files: files.iter().map(Vec::as_slice).collect(),
            around: (frame.open.len() + separators + frame.close.len()) as i64,
            floor: i64::MIN,
            best: None,
        };
        let mut size = finder.find(None).unwrap_or_default();
        self.solver.forget_since(0);
        self.solver.runs_loops_once = false;

        // The wrapper closes after the last boundary.
        if let Some(start) = size.text.strip_suffix(&frame.close) {
            size.text.truncate(start.len());
            size.bytes -= frame.close.len();
        }
        size
    }
}
