//! How a search stands part way through, for a picture to show.

use super::run::{Run, Search};
use crate::graph::{DfsEvent, NodeId};

pub struct Standing {
    /// In the order that they were seen.
    pub seen: Vec<NodeId>,
    pub current: Option<NodeId>,
    /// The queue from its front, or the stack from its start. `None` where a quiz asks for a stack.
    pub waiting: Option<Vec<NodeId>>,
}

impl Search {
    /// After `at` events. While a quiz keeps the queue secret, the node has been taken but the queue is as it was.
    pub fn standing(&self, at: usize, is_secret: bool) -> Standing {
        match &self.run {
            Run::Bfs(bfs) => {
                let rounds = at.saturating_sub(usize::from(is_secret));
                let queue = bfs.round(rounds).queue;
                Standing {
                    seen: bfs.seen()[..rounds + queue.len()].to_vec(),
                    current: bfs.round(at).current,
                    waiting: Some(queue.to_vec()),
                }
            }
            Run::Dfs(dfs) => {
                let stack = dfs.stack_after(at);
                Standing {
                    seen: dfs.order()[..self.explored_after(at)].to_vec(),
                    current: stack.last().copied(),
                    waiting: (!is_secret).then_some(stack),
                }
            }
        }
    }

    /// How many nodes the first `at` events explore.
    pub fn explored_after(&self, at: usize) -> usize {
        match &self.run {
            Run::Bfs(_) => at,
            Run::Dfs(dfs) => {
                dfs.events()[..at].iter().filter(|event| matches!(event, DfsEvent::Enter(_))).count()
            }
        }
    }

    /// How many events it takes to explore that many nodes, or all of them if it ends first.
    pub fn events_to_explore(&self, nodes: usize) -> usize {
        (0..nodes).try_fold(0, |at, _| Some(self.next_visit(at)?.1)).unwrap_or(self.events())
    }
}
