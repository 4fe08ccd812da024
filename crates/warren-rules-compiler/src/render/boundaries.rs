//! Where a block is cut for the provider's cache, and what stands before that.

use super::specialize::BlockTree;
use crate::template::{Include, Node, Origin, Read, includes_around, spliced};

impl BlockTree<'_> {
    /// The nodes of all files in order, with their includes spliced.
    fn spliced(&self) -> Vec<&Node> {
        let mut all = Vec::new();
        for (_, nodes) in &self.files {
            all.append(&mut spliced(nodes));
        }
        all
    }

    /// The tag of each cache boundary, in order.
    pub fn boundaries(&self) -> Vec<&Origin> {
        let mut tags = Vec::new();
        for node in self.spliced() {
            if let Node::Boundary(tag) = node {
                tags.push(tag);
            }
        }
        tags
    }

    /// The nodes before the last boundary, whose text the provider may cache.
    pub fn stable_nodes(&self) -> Vec<&Node> {
        let mut nodes = self.spliced();
        let last = nodes
            .iter()
            .rposition(|node| matches!(node, Node::Boundary(_)));
        nodes.truncate(last.unwrap_or(0));
        nodes
    }

    /// Whether the block reads a volatile input anywhere.
    pub fn reads_volatile(&self) -> bool {
        let mut reads = false;
        self.each_read(&mut |read| reads |= self.bundle.templates.volatile_entry(read).is_some());
        reads
    }

    /// The includes and calls that `read`, which is one of this tree's, stands in.
    pub fn includes_around(&self, read: &Read) -> Vec<&Include> {
        let mut around = Vec::new();
        for (_, nodes) in &self.files {
            around.append(&mut includes_around(nodes, read));
        }
        around
    }
}
