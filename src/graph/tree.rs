//! What a search has seen, and from where: the lecture's `preds`.

use super::NodeId;

const UNSEEN: NodeId = NodeId::MAX;

#[derive(Clone, Debug)]
pub struct Tree {
    /// The root is its own parent.
    parents: Vec<NodeId>,
}

impl Tree {
    pub fn new(node_count: usize, root: NodeId) -> Tree {
        let mut parents = vec![UNSEEN; node_count];
        parents[root as usize] = root;
        Tree { parents }
    }

    #[inline]
    pub fn contains(&self, node: NodeId) -> bool {
        self.parents[node as usize] != UNSEEN
    }

    #[inline]
    pub fn attach(&mut self, node: NodeId, parent: NodeId) {
        self.parents[node as usize] = parent;
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        Some(self.parents[node as usize]).filter(|&parent| parent != UNSEEN && parent != node)
    }

    /// Walks back from `node` to the root, then turns the walk round.
    pub fn path_to(&self, node: NodeId) -> Option<Vec<NodeId>> {
        self.contains(node).then(|| {
            let mut path: Vec<NodeId> =
                std::iter::successors(Some(node), |&node| self.parent(node)).collect();
            path.reverse();
            path
        })
    }
}
