//! The most text that can stand before each cache boundary of a block.

use super::super::weight::Scale;
use super::{Explorer, Finder, Size};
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
        let scale = Scale {
            bundle,
            sign: 1,
            is_wide: false,
        };
        let files = files.iter().map(Vec::as_slice).collect();
        let mut finder = Finder::new(&mut self.solver, scale, files, None);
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
