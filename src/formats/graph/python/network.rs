//! A networkx graph, as its constructor and its `add_` calls build it.

use crate::base::Result;
use crate::formats::graph::literal::{LocatedValue, neighbor_lists};
use crate::formats::graph::partial::PartialGraph;
use crate::formats::graph::{GraphOptions, Loaded};
use crate::syntax::python::PyValue;

pub struct NetworkxGraph {
    reading: PartialGraph,
    is_directed: bool,
    pub is_empty: bool,
}

/// Whether the graph that `function` makes is directed, if it is a networkx constructor.
pub fn constructor(function: &str) -> Option<bool> {
    match function.trim_end_matches("()").rsplit('.').next()? {
        "Graph" | "MultiGraph" => Some(false),
        "DiGraph" | "MultiDiGraph" => Some(true),
        _ => None,
    }
}

/// How many arguments say what a call adds. Any others are attributes, such as a weight.
pub fn argument_count(function: &str) -> Option<usize> {
    match function {
        "add_edge" => Some(2),
        "add_node" | "add_nodes_from" | "add_edges_from" | "add_weighted_edges_from" => Some(1),
        "add_path" | "add_cycle" | "add_star" => Some(1),
        _ => None,
    }
}

impl NetworkxGraph {
    pub fn new(is_directed: bool, options: GraphOptions) -> NetworkxGraph {
        NetworkxGraph {
            reading: PartialGraph::default(),
            is_directed: options.is_one_way(is_directed),
            is_empty: true,
        }
    }

    /// Takes in what a constructor is given: neighbour lists or edges.
    pub fn fill(&mut self, data: &LocatedValue) -> Result<()> {
        self.is_empty = false;
        let is_bit = |entry: &PyValue| matches!(entry.integer(), Some(0 | 1));
        let is_row =
            |row: LocatedValue| matches!(row.literal, PyValue::List(entries) if entries.iter().all(is_bit));
        match data.literal {
            PyValue::Dict(_) => neighbor_lists(data, self.is_directed, &mut self.reading),
            _ if data.items().count() > 1 && data.items().all(is_row) => {
                Err(data.fault("These rows could be edges or a matrix."))
            }
            _ => self.edges(data, false),
        }
    }

    pub fn add(&mut self, function: &str, arguments: &[LocatedValue]) -> Result<()> {
        self.is_empty = false;
        match (function, arguments) {
            ("add_edge", [source, target]) => self.edge(source, target),
            ("add_node", [node]) => self.node(node),
            ("add_nodes_from", [nodes]) => self.nodes(nodes),
            ("add_edges_from", [edges]) => self.edges(edges, false),
            ("add_weighted_edges_from", [edges]) => self.edges(edges, true),
            (shape, [nodes]) => self.shape(shape, nodes),
            _ => Ok(()),
        }
    }

    pub fn finish(mut self) -> Loaded {
        // Neighbour lists name an edge at both of its ends, and a second `add_edge` is no slip.
        self.reading.allow_repeats();
        self.reading.finish_declared("a networkx graph")
    }

    fn node(&mut self, node: &LocatedValue) -> Result<()> {
        self.reading.node(&node.name()?).map(drop).map_err(|error| node.locate(error))
    }

    fn edge(&mut self, source: &LocatedValue, target: &LocatedValue) -> Result<()> {
        source.source.cancel.check()?;
        self.reading
            .edge(&source.name()?, &target.name()?, self.is_directed)
            .map_err(|error| source.locate(error))
    }

    fn nodes(&mut self, nodes: &LocatedValue) -> Result<()> {
        if let PyValue::Text(letters) = nodes.literal {
            return letters.chars().try_for_each(|letter| self.reading.node(&letter.to_string()).map(drop));
        }
        if !nodes.literal.is_collection() {
            return Err(nodes.fault("This should be a list of nodes."));
        }
        for node in nodes.items().chain(nodes.entries().map(|(key, _)| key)) {
            let has_attributes = matches!(node.literal.as_slice(), Some([_, PyValue::Dict(_)]));
            self.node(&node.items().next().filter(|_| has_attributes).unwrap_or(node))?;
        }
        Ok(())
    }

    fn edges(&mut self, edges: &LocatedValue, are_weighted: bool) -> Result<()> {
        if !edges.literal.is_collection() {
            return Err(edges.fault("This should be a list of edges."));
        }
        for edge in edges.items().chain(edges.entries().map(|(key, _)| key)) {
            match &edge.items().collect::<Vec<_>>()[..] {
                [source, target] if !are_weighted => self.edge(source, target)?,
                [source, target, more] if are_weighted || matches!(more.literal, PyValue::Dict(_)) => {
                    self.edge(source, target)?;
                }
                _ if are_weighted => return Err(edge.fault("This edge should be two nodes and a weight.")),
                _ => return Err(edge.fault("This edge should be two nodes.")),
            }
        }
        Ok(())
    }

    /// `add_path`, `add_cycle` or `add_star`.
    fn shape(&mut self, function: &str, list: &LocatedValue) -> Result<()> {
        let nodes: Vec<LocatedValue> = list.items().collect();
        let (Some(first), Some(last)) = (nodes.first(), nodes.last()) else {
            return Err(list.fault("This should be a list of nodes."));
        };
        self.node(first)?;
        for pair in nodes.windows(2) {
            self.edge(if function == "add_star" { first } else { &pair[0] }, &pair[1])?;
        }
        if function == "add_cycle" { self.edge(last, first) } else { Ok(()) }
    }
}
