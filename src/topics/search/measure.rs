//! Looking around a graph: `neighbors`, `nodes`, `layers`, `components` and `diameter`.

use num_bigint::BigUint;

use super::lookup::Wanted;
use super::network::{Named, Network};
use super::query::{Nodes, Query};
use crate::base::{Headway, Kind, Result, limits};
use crate::graph::{self, Bfs, Component, NodeId};
use crate::hanoi::{Peg, Position, state_graph, tower_moves};
use crate::render::{Report, Summary};
use crate::syntax::{Args, Word};
use crate::topics::{Context, Shell};

/// A large Hanoi graph is too slow to measure by search, so formulas answer where there are any.
pub fn needs_formula(network: &Network) -> bool {
    network.hanoi_disks().is_some_and(|disks| disks > limits::MEASURED_DISKS.max)
}

/// The `all` that may end a command whose list would be cut.
fn is_all(word: &Word) -> bool {
    word.is("all") || word.is("--all")
}

/// For a command that takes names, the first of which may be the word "all".
pub fn wants_all(args: &mut Args) -> bool {
    args.pop_if(is_all).is_some()
}

fn only_all(args: &mut Args) -> Result<bool> {
    let all = args.clone().next().is_some_and(|word| is_all(&word)) && args.next().is_some();
    args.end().map(|()| all)
}

pub struct Neighbors {
    pub query: Query,
    pub names: Vec<String>,
    pub all: bool,
}

impl Report for Neighbors {
    fn summary(&self) -> Summary {
        Summary::of("graph", &*self.query.network.name())
            .with("node", self.query.name(0))
            .list("neighbors", self.names.iter().map(String::as_str))
    }
}

pub fn neighbors(shell: &mut Shell, args: &mut Args) -> Result<Neighbors> {
    let all = wants_all(args);
    let query = shell.graphs.query(args, Wanted::One)?;
    let names = match &query.nodes {
        Nodes::Stored(named, nodes) => {
            named.names(named.graph.neighbors(nodes[0])).map(String::from).collect()
        }
        Nodes::Positions(positions) => {
            state_graph::neighbors(&positions[0]).map(|next| next.to_string()).collect()
        }
    };
    Ok(Neighbors { query, names, all })
}

pub struct NodeList {
    pub network: Network,
    pub all: bool,
}

impl NodeList {
    pub fn names(&self) -> Box<dyn Iterator<Item = String> + '_> {
        match &self.network {
            Network::Stored(named) => {
                Box::new(named.graph.nodes().map(|node| named.graph.name(node).to_string()))
            }
            Network::Hanoi { disks, .. } => {
                Box::new(state_graph::positions(*disks).map(|node| node.to_string()))
            }
        }
    }
}

impl Report for NodeList {
    fn summary(&self) -> Summary {
        Summary::of("graph", &*self.network.name())
            .with("node_count", self.network.node_count())
            .list("nodes", self.names())
    }
}

pub fn nodes(shell: &mut Shell, args: &mut Args) -> Result<NodeList> {
    let (all, network) = (only_all(args)?, shell.graphs.current()?);
    if all {
        limits::GRAPH_NODES.check(network.node_count())?;
    }
    Ok(NodeList { network, all })
}

pub struct Layers {
    pub query: Query,
    pub sizes: Vec<usize>,
    /// The nodes of all the layers, nearest first.
    pub reached: Vec<NodeId>,
    pub node_count: usize,
    pub all: bool,
}

impl Layers {
    pub fn distances(&self) -> impl Iterator<Item = (NodeId, usize)> {
        let distances =
            self.sizes.iter().enumerate().flat_map(|(distance, &size)| std::iter::repeat_n(distance, size));
        self.reached.iter().copied().zip(distances)
    }
}

impl Report for Layers {
    fn summary(&self) -> Summary {
        Summary::of("graph", &*self.query.network.name()).list("sizes", self.sizes.iter().copied())
    }
}

pub fn layers(shell: &mut Shell, args: &mut Args) -> Result<Layers> {
    let all = wants_all(args);
    let query = shell.graphs.query(args, Wanted::One)?;
    let (named, nodes) = query.in_memory(&shell.context.cancel)?;
    let bfs = Bfs::run(&named.graph, nodes[0], None, &shell.context.cancel)?;
    Ok(Layers {
        query,
        sizes: bfs.layer_sizes(),
        reached: bfs.seen().to_vec(),
        node_count: named.graph.node_count(),
        all,
    })
}

pub struct Components {
    pub network: Network,
    pub named: Named,
    pub found: Vec<Component>,
    pub all: bool,
}

impl Report for Components {
    fn summary(&self) -> Summary {
        Summary::of("graph", &*self.named.name)
            .with("count", self.found.len())
            .list("sizes", self.found.iter().map(|component| component.size))
    }
}

pub fn components(shell: &mut Shell, args: &mut Args) -> Result<Components> {
    let all = only_all(args)?;
    let network = shell.graphs.current()?;
    let named = network.in_memory(&shell.context.cancel)?;
    Ok(Components { found: graph::components(&named.graph, &shell.context.cancel)?, network, named, all })
}

pub struct Diameter {
    pub network: Network,
    pub length: BigUint,
    pub pair: [String; 2],
    /// `None` if a formula answered.
    pub searches: Option<usize>,
}

impl Report for Diameter {
    fn summary(&self) -> Summary {
        Summary::of("graph", &*self.network.name())
            .with("diameter", &self.length)
            .list("pair", self.pair.clone())
            .with("method", if self.searches.is_some() { "search" } else { "formula" })
    }
}

pub fn diameter(shell: &mut Shell, args: &mut Args) -> Result<Diameter> {
    args.end()?;
    let network = shell.graphs.current()?;
    if let Some(disks) = network.hanoi_disks().filter(|_| needs_formula(&network)) {
        let pair = [Peg::START, Peg::GOAL].map(|peg| Position::tower(disks, peg).to_string());
        return Ok(Diameter { network, length: tower_moves(disks), pair, searches: None });
    }
    let Named { graph, .. } = network.in_memory(&shell.context.cancel)?;
    let Context { threads, cancel, meter, .. } = &shell.context;
    let found = graph::diameter(&graph, *threads, cancel, &mut |headway| meter(headway));
    meter(&Headway::OVER);
    let found = found?.ok_or_else(|| Kind::State.error("This graph has no nodes, so it has no diameter."))?;
    let pair = [found.pair.0, found.pair.1].map(|node| graph.name(node).to_string());
    Ok(Diameter { network, length: found.length.into(), pair, searches: Some(found.searches) })
}
