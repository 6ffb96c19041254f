//! A graph part-way through being read, and the account of it that the user gets.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::Format;
use crate::base::text::{counted, excerpt, fold};
use crate::base::{Cancel, Result};
use crate::graph::puzzles::Maze;
use crate::graph::{Builder, Graph, NodeId};

#[derive(Debug)]
pub struct Loaded {
    pub graph: Graph,
    /// Completes "Read as ...".
    pub understood: String,
    /// Whole sentences, on whatever was skipped, merged or assumed.
    pub notes: Vec<String>,
    pub maze: Option<Maze>,
    /// Whether it comes from a kind of file that can hold several.
    pub(super) could_be_picked: bool,
}

impl Loaded {
    /// Adds the way back for each edge that has none.
    pub(super) fn both_ways(mut self, cancel: &Cancel) -> Result<Loaded> {
        if !self.graph.is_directed() {
            return Ok(self);
        }
        let (graph, mut builder) = (&self.graph, Builder::default());
        let nodes = builder.nodes(&graph.nodes().map(|node| graph.name(node)).collect::<Vec<_>>())?;
        for is_way_back in [false, true] {
            for node in graph.nodes() {
                cancel.check()?;
                for &neighbor in graph.neighbors(node) {
                    let (from, to) = if is_way_back { (neighbor, node) } else { (node, neighbor) };
                    builder.arc(nodes[from as usize], nodes[to as usize])?;
                }
            }
        }
        self.graph = builder.build();
        self.notes.push("With `undirected`, every edge goes both ways.".into());
        Ok(self)
    }
}

#[derive(Default)]
pub struct PartialGraph {
    pub notes: Vec<String>,
    builder: Builder,
    /// Counts repeats too, so that `finish` can tell how many were merged.
    arcs_given: usize,
}

impl PartialGraph {
    #[inline]
    pub fn node(&mut self, name: &str) -> Result<NodeId> {
        self.builder.node(name)
    }

    /// A node that the file lists in its own right, and so puts in order.
    pub fn declare(&mut self, name: &str) -> Result<NodeId> {
        let node = self.node(name)?;
        self.builder.declare(node);
        Ok(node)
    }

    #[inline]
    pub fn arc(&mut self, source: NodeId, target: NodeId) -> Result<()> {
        self.arcs_given += 1;
        self.builder.arc(source, target)
    }

    #[inline]
    pub fn neighbor(&mut self, source: NodeId, name: &str) -> Result<()> {
        let target = self.node(name)?;
        self.arc(source, target)
    }

    /// `node` for each name in turn, but faster on a large graph.
    pub fn nodes(&mut self, names: &[impl AsRef<str>]) -> Result<Vec<NodeId>> {
        self.builder.nodes(names)
    }

    /// Declares `source`, and adds to its neighbours.
    pub fn list(&mut self, source: NodeId, targets: &[NodeId]) -> Result<()> {
        self.builder.declare(source);
        self.arcs_given += targets.len();
        self.builder.arcs(source, targets)
    }

    pub fn edge(&mut self, source: &str, target: &str, directed: bool) -> Result<()> {
        let (source, target) = (self.node(source)?, self.node(target)?);
        self.join(source, target, directed)
    }

    pub fn join(&mut self, source: NodeId, target: NodeId, directed: bool) -> Result<()> {
        self.arc(source, target)?;
        if directed || source == target { Ok(()) } else { self.arc(target, source) }
    }

    /// Leaves out the note on edges that were given twice.
    pub fn allow_repeats(&mut self) {
        self.arcs_given = 0;
    }

    pub fn finish(mut self, understood: String) -> Loaded {
        let graph = self.builder.build();
        if graph.arc_count() < self.arcs_given {
            self.notes.push("Edges that were listed more than once were merged.".into());
        }
        self.notes.extend(look_alike_note(&graph));
        Loaded { graph, understood, notes: self.notes, maze: None, could_be_picked: false }
    }

    /// For formats in which the file itself gives each direction. `form` is worded as in "in JSON".
    pub fn finish_as_written(self, format: Format, form: &str) -> Loaded {
        let mut loaded = self.finish(format!("{} {form}", format.description()));
        loaded.notes.extend(one_way_note(&loaded.graph));
        loaded
    }

    /// For formats that say of each edge whether it goes one way. `what` is worded as in "a Pajek file".
    pub fn finish_declared(self, what: &str) -> Loaded {
        let mut loaded = self.finish(String::new());
        let direction =
            if loaded.graph.is_directed() { "with one-way edges" } else { "each edge going both ways" };
        loaded.understood = format!("{what}, {direction}");
        loaded
    }

    pub fn finish_edges(self, format: Format, form: &str, directed: bool) -> Loaded {
        let direction = if directed { "one way" } else { "both ways" };
        self.finish(format!("{} {form}, each edge going {direction}", format.description()))
    }
}

/// Names are exact, so `Kingston` and `kingston.` are two nodes, which is seldom what was meant.
fn look_alike_note(graph: &Graph) -> Option<String> {
    if !could_be_typed(graph) {
        return None;
    }
    let mut by_essence = HashMap::new();
    graph.nodes().map(|node| graph.name(node)).filter(|name| name.contains(char::is_alphabetic)).find_map(
        |name| {
            let essence =
                fold(&name.nfkc().collect::<String>()).replace(|c: char| c.is_whitespace() || c == '.', "");
            let [one, other] = [by_essence.insert(essence, name)?, name].map(excerpt);
            Some(format!("`{one}` and `{other}` look alike, but are two nodes."))
        },
    )
}

fn one_way_note(graph: &Graph) -> Option<String> {
    if !could_be_typed(graph) {
        return None;
    }
    let arcs = graph.nodes().flat_map(|from| graph.neighbors(from).iter().map(move |&to| (from, to)));
    let one_way: Vec<_> = arcs.filter(|(from, to)| !graph.neighbors(*to).contains(from)).collect();
    let &(from, to) = one_way.first()?;
    let [from, to] = [from, to].map(|node| excerpt(graph.name(node)));
    Some(format!("It has {}, such as `{from}` to `{to}`.", counted(one_way.len(), "one-way edge")))
}

/// Only in a graph this small is an oddity likely to be a slip, and worth a note.
fn could_be_typed(graph: &Graph) -> bool {
    graph.node_count() + graph.arc_count() <= 3_000
}
