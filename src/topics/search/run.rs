//! A whole run of BFS or DFS, which a reply, a trace or a quiz then walks through.

use super::network::NamedGraph;
use super::query::Query;
use crate::base::{Cancel, Result};
use crate::graph::{Bfs, Dfs, DfsEvent, NodeId, shortest_paths};
use crate::render::Summary;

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

pub enum Traversal {
    Bfs(Bfs),
    Dfs(Dfs),
}

pub struct Search {
    pub query: Query,
    pub named: NamedGraph,
    pub start: NodeId,
    pub target: Option<NodeId>,
    pub run: Traversal,
    /// A fit path as short as BFS's own, where that is not fit.
    pub detour: Option<Vec<NodeId>>,
    /// How many events may be shown, if not all.
    fit_events: Option<usize>,
}

impl Search {
    pub fn new(query: Query, method: Method, cancel: &Cancel) -> Result<Search> {
        let (named, nodes) = query.in_memory(cancel)?;
        let (start, target) = (nodes[0], nodes.get(1).copied());
        let run = match method {
            Method::Bfs => Traversal::Bfs(Bfs::run(&named.graph, start, target, cancel)?),
            Method::Dfs => Traversal::Dfs(Dfs::run(&named.graph, start, target, cancel)?),
        };
        let mut search = Search { query, named, start, target, run, detour: None, fit_events: None };
        let Search { named, run, .. } = &search;
        match (run, target) {
            _ if !named.has_marks => {}
            (Traversal::Dfs(dfs), _) => search.fit_events = named.fit_events(dfs),
            (Traversal::Bfs(_), Some(target)) if !search.is_fit_way_to(target) => {
                let is_fit = |path: &[NodeId]| named.is_fit(path);
                search.detour = shortest_paths(&named.graph, start, target, 1, is_fit, cancel)?.first.pop();
            }
            (Traversal::Bfs(_), _) => {}
        }
        Ok(search)
    }

    /// BFS is shown whole or not at all. DFS strays sooner or later, so it is shown until it does.
    pub fn is_fit_up_to(&self, event: usize) -> bool {
        match (&self.run, self.target) {
            (Traversal::Dfs(_), _) => self.query.is_fit() && self.fit_events.is_none_or(|fit| event <= fit),
            (Traversal::Bfs(_), Some(target)) => self.detour.is_some() || self.is_fit_way_to(target),
            (Traversal::Bfs(_), None) => true,
        }
    }

    /// Whether the way by parents may be shown.
    pub fn is_fit_way_to(&self, node: NodeId) -> bool {
        !self.named.has_marks || self.way_to(node).is_none_or(|way| self.named.is_fit(&way))
    }

    /// `None` too where the way to the node is not fit, so that no tree or table spells that way out.
    pub fn shown_parent(&self, node: NodeId) -> Option<NodeId> {
        let parent = match &self.run {
            Traversal::Bfs(bfs) => bfs.parent(node),
            Traversal::Dfs(dfs) => dfs.parent(node),
        };
        parent.filter(|_| self.is_fit_way_to(node))
    }

    /// The other kind of search, between the same nodes. It cannot be stopped, so it is only for a small graph.
    pub fn rival(&self) -> Option<Search> {
        let other = if self.method() == Method::Bfs { Method::Dfs } else { Method::Bfs };
        Search::new(self.query.clone(), other, &Cancel::default()).ok()
    }

    pub fn method(&self) -> Method {
        match self.run {
            Traversal::Bfs(_) => Method::Bfs,
            Traversal::Dfs(_) => Method::Dfs,
        }
    }

    pub fn name(&self, node: NodeId) -> &str {
        self.named.graph.name(node)
    }

    pub fn order(&self) -> &[NodeId] {
        match &self.run {
            Traversal::Bfs(bfs) => bfs.order(),
            Traversal::Dfs(dfs) => dfs.order(),
        }
    }

    pub fn path(&self) -> Option<Vec<NodeId>> {
        self.detour.clone().or_else(|| self.way_to(self.target?))
    }

    fn way_to(&self, node: NodeId) -> Option<Vec<NodeId>> {
        match &self.run {
            Traversal::Bfs(bfs) => bfs.path_to(node),
            Traversal::Dfs(dfs) => dfs.path_to(node),
        }
    }

    /// An event of BFS is a round. One of DFS is a call or a return.
    pub fn events(&self) -> usize {
        match &self.run {
            Traversal::Bfs(bfs) => bfs.order().len(),
            Traversal::Dfs(dfs) => dfs.events().len(),
        }
    }

    /// The node that is visited next after `at` events, and the number of the event that visits it.
    pub fn next_visit(&self, at: usize) -> Option<(NodeId, usize)> {
        match &self.run {
            Traversal::Bfs(bfs) => Some((*bfs.order().get(at)?, at + 1)),
            Traversal::Dfs(dfs) => {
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
            Traversal::Bfs(bfs) => {
                let rest = bfs.order().get(at..)?;
                let layer = bfs.distance(*rest.first()?);
                Some(at + rest.iter().take_while(|&&node| bfs.distance(node) == layer).count())
            }
            Traversal::Dfs(dfs) => {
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
            Traversal::Bfs(bfs) => {
                let round = bfs.round(at);
                Summary::of("current", round.current.map(|node| self.name(node)))
                    .list("frontier", names(round.frontier))
                    .list("next_frontier", names(round.next_frontier))
                    .list("queue", names(round.queue))
            }
            Traversal::Dfs(dfs) => {
                let stack = dfs.stack_after(at);
                Summary::of("current", stack.last().map(|&node| self.name(node)))
                    .list("stack", self.named.names(&stack))
            }
        }
    }
}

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
            Traversal::Bfs(bfs) => {
                let rounds = at.saturating_sub(usize::from(is_secret));
                let queue = bfs.round(rounds).queue;
                Standing {
                    seen: bfs.seen()[..rounds + queue.len()].to_vec(),
                    current: bfs.round(at).current,
                    waiting: Some(queue.to_vec()),
                }
            }
            Traversal::Dfs(dfs) => {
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
            Traversal::Bfs(_) => at,
            Traversal::Dfs(dfs) => {
                dfs.events()[..at].iter().filter(|event| matches!(event, DfsEvent::Enter(_))).count()
            }
        }
    }

    /// How many events it takes to explore that many nodes, or all of them if it ends first.
    pub fn events_to_explore(&self, nodes: usize) -> usize {
        (0..nodes).try_fold(0, |at, _| Some(self.next_visit(at)?.1)).unwrap_or(self.events())
    }
}
