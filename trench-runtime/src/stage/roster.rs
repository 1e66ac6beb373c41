//! The nodes of one class, in the order they joined it.

use crate::NodeId;

/// A node that leaves is replaced by a dead handle. Those are swept out once they are half of it.
#[derive(Clone, Default)]
pub(super) struct Roster {
    pub(super) nodes: Vec<NodeId>,
    gaps: usize,
}

impl Roster {
    /// Gives the node's place.
    pub(super) fn add(&mut self, node: NodeId) -> u32 {
        self.nodes.push(node);
        self.nodes.len() as u32 - 1
    }

    /// Gives whether the other nodes have new places.
    pub(super) fn remove(&mut self, place: u32) -> bool {
        self.nodes[place as usize] = NodeId::DEAD;
        self.gaps += 1;
        let is_sparse = self.gaps * 2 > self.nodes.len();
        if is_sparse {
            self.nodes.retain(|&node| node != NodeId::DEAD);
            self.gaps = 0;
        }
        is_sparse
    }
}
