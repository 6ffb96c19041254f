//! A whole run of BFS or DFS, which a reply, a trace or a quiz then walks through.

use super::Named;
use super::query::Query;
use crate::base::{Cancel, Result};
use crate::graph::{Bfs, Dfs, DfsEvent, NodeId};
use crate::shell::Summary;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Bfs,
    Dfs,
}

impl Method {
    pub fn initials(self) -> &'static str {
        match self {
            Method::Bfs => "BFS",
            Method::Dfs => "DFS",
        }
    }
}

pub enum Run {
    Bfs(Bfs),
    Dfs(Dfs),
}

pub struct Search {
    pub query: Query,
    pub named: Named,
    pub start: NodeId,
    pub target: Option<NodeId>,
    pub run: Run,
}

impl Search {
    pub fn new(query: Query, method: Method, cancel: &Cancel) -> Result<Search> {
        let (named, nodes) = query.in_memory(cancel)?;
        let (start, target) = (nodes[0], nodes.get(1).copied());
        let run = match method {
            Method::Bfs => Run::Bfs(Bfs::run(&named.graph, start, target, cancel)?),
            Method::Dfs => Run::Dfs(Dfs::run(&named.graph, start, target, cancel)?),
        };
        Ok(Search { query, named, start, target, run })
    }

    /// The other kind of search, between the same nodes. It cannot be stopped, so it is only for a small graph.
    pub fn rival(&self) -> Option<Search> {
        let other = if self.method() == Method::Bfs { Method::Dfs } else { Method::Bfs };
        Search::new(self.query.clone(), other, &Cancel::default()).ok()
    }

    pub fn method(&self) -> Method {
        match self.run {
            Run::Bfs(_) => Method::Bfs,
            Run::Dfs(_) => Method::Dfs,
        }
    }

    pub fn name(&self, node: NodeId) -> &str {
        self.named.graph.name(node)
    }

    pub fn order(&self) -> &[NodeId] {
        match &self.run {
            Run::Bfs(bfs) => bfs.order(),
            Run::Dfs(dfs) => dfs.order(),
        }
    }

    pub fn path(&self) -> Option<Vec<NodeId>> {
        match &self.run {
            Run::Bfs(bfs) => bfs.path_to(self.target?),
            Run::Dfs(dfs) => dfs.path_to(self.target?),
        }
    }

    /// An event of BFS is a round. One of DFS is a call or a return.
    pub fn events(&self) -> usize {
        match &self.run {
            Run::Bfs(bfs) => bfs.order().len(),
            Run::Dfs(dfs) => dfs.events().len(),
        }
    }

    /// The node that is visited next after `at` events, and the number of the event that visits it.
    pub fn next_visit(&self, at: usize) -> Option<(NodeId, usize)> {
        match &self.run {
            Run::Bfs(bfs) => Some((*bfs.order().get(at)?, at + 1)),
            Run::Dfs(dfs) => {
                dfs.events().iter().enumerate().skip(at).find_map(|(index, event)| match event {
                    DfsEvent::Enter(node) => Some((*node, index + 1)),
                    DfsEvent::Leave(_) => None,
                })
            }
        }
    }

    /// Where `step over` lands: at the end of the layer that comes next, or of the call that comes next.
    pub fn leap_from(&self, at: usize) -> Option<usize> {
        match &self.run {
            Run::Bfs(bfs) => {
                let rest = bfs.order().get(at..)?;
                let layer = bfs.distance(*rest.first()?);
                Some(at + rest.iter().take_while(|&&node| bfs.distance(node) == layer).count())
            }
            Run::Dfs(dfs) => {
                let DfsEvent::Enter(node) = *dfs.events().get(at)? else { return None };
                let left = dfs.events()[at..]
                    .iter()
                    .position(|event| matches!(event, DfsEvent::Leave(left) if *left == node));
                Some(left.map_or(dfs.events().len(), |offset| at + offset + 1))
            }
        }
    }

    /// The keys of the state after some events.
    pub fn state(&self, at: usize) -> Summary {
        let names = |nodes| self.named.names(nodes);
        match &self.run {
            Run::Bfs(bfs) => {
                let round = bfs.round(at);
                Summary::of("current", round.current.map(|node| self.name(node)))
                    .list("frontier", names(round.frontier))
                    .list("next_frontier", names(round.next_frontier))
                    .list("queue", names(round.queue))
            }
            Run::Dfs(dfs) => {
                let stack = dfs.stack_after(at);
                Summary::of("current", stack.last().map(|&node| self.name(node)))
                    .list("stack", self.named.names(&stack))
            }
        }
    }
}
