//! The nodes of a file that lists them first, and then gives each edge by their numbers or ids.

use std::collections::{HashMap, HashSet};

use crate::base::limits::GRAPH_NODES;
use crate::base::text::{commas, counted, excerpt, tidy};
use crate::base::{Error, Kind, Result};
use crate::formats::graph::GraphOptions;
use crate::formats::graph::partial::PartialGraph;
use crate::formats::graph::source::GraphText;
use crate::graph::NodeId;

/// Nodes that are numbered from 1.
pub struct Numbered {
    pub reading: PartialGraph,
    nodes: Vec<NodeId>,
}

impl Numbered {
    pub fn new(count: &str, source: GraphText) -> Result<Numbered> {
        Numbered::with_labels(node_count(count)?, &HashMap::new(), source)
    }

    /// `labels` are by number. If that would give two nodes one name, all go by their numbers.
    pub fn with_labels(count: usize, labels: &HashMap<usize, String>, source: GraphText) -> Result<Numbered> {
        let name = |number: usize| labels.get(&number).cloned().unwrap_or_else(|| number.to_string());
        let mut reading = PartialGraph::default();
        let uses_labels = !labels.is_empty() && are_distinct((1..=count).map(name), &mut reading);
        let mut nodes = Vec::with_capacity(count);
        for number in 1..=count {
            source.cancel.check()?;
            nodes.push(reading.node(&if uses_labels { name(number) } else { number.to_string() })?);
        }
        Ok(Numbered { reading, nodes })
    }

    pub fn count(&self) -> usize {
        self.nodes.len()
    }

    pub fn edge(&mut self, source: &str, target: &str, directed: bool) -> Result<()> {
        self.join(node_number(source, self.count())?, node_number(target, self.count())?, directed)
    }

    pub fn join(&mut self, source: usize, target: usize, directed: bool) -> Result<()> {
        self.reading.join(self.nodes[source - 1], self.nodes[target - 1], directed)
    }
}

pub fn node_count(text: &str) -> Result<usize> {
    GRAPH_NODES.check(number(text)?)
}

pub fn number(text: &str) -> Result<usize> {
    text.parse()
        .map_err(|_| Kind::BadFile.error(format!("A whole number belongs here, not `{}`.", excerpt(text))))
}

pub fn node_number(text: &str, count: usize) -> Result<usize> {
    let unknown = || {
        let (count, text) = (commas(count), excerpt(text));
        Kind::BadFile
            .error(format!("The nodes are numbered from 1 to {count}, so there is no node `{text}`."))
    };
    text.parse().ok().filter(|number| (1..=count).contains(number)).ok_or_else(unknown)
}

/// Whether an entry of a matrix stands for an edge.
pub fn is_nonzero(entry: &str) -> Result<bool> {
    let unread = |_| Kind::BadFile.error(format!("A number belongs here, not `{}`.", excerpt(entry)));
    entry.parse::<f64>().map(|value| value != 0.0).map_err(unread)
}

pub fn miscounted(promised: usize, found: usize, noun: &str) -> Error {
    let message = format!("This promises {}, but the file has {}.", counted(promised, noun), commas(found));
    Kind::BadFile.error(message).hint("If the file is incomplete, download or copy it again.")
}

/// Nodes that have ids, and edges between those, in any order.
#[derive(Default)]
pub struct ListedGraph {
    pub nodes: Vec<ListedNode>,
    pub edges: Vec<ListedEdge>,
}

pub struct ListedNode {
    pub offset: usize,
    pub id: String,
    pub label: Option<String>,
}

pub struct ListedEdge {
    pub offset: usize,
    pub ends: [String; 2],
    pub is_directed: bool,
}

impl ListedGraph {
    pub fn into_reading(self, source: GraphText, options: GraphOptions) -> Result<PartialGraph> {
        let mut reading = PartialGraph::default();
        let labels = || self.nodes.iter().map(|node| tidy(node.label.as_ref().unwrap_or(&node.id)));
        let uses_labels =
            self.nodes.iter().any(|node| node.label.is_some()) && are_distinct(labels(), &mut reading);
        let mut by_id = HashMap::new();
        for (node, label) in self.nodes.iter().zip(labels()) {
            let name = if uses_labels { label } else { tidy(&node.id) };
            let added = reading.node(&name).map_err(|error| source.locate(node.offset, error))?;
            if by_id.insert(node.id.as_str(), added).is_some() {
                return Err(
                    source.fault(node.offset, format!("Two nodes have the id `{}`.", excerpt(&node.id)))
                );
            }
        }
        for ListedEdge { offset, ends: [from, to], is_directed } in &self.edges {
            source.cancel.check()?;
            let unknown = |id| source.fault(*offset, format!("No node has the id `{}`.", excerpt(id)));
            let [from, to] = [from, to].map(|id| by_id.get(id.as_str()).copied().ok_or_else(|| unknown(id)));
            reading
                .join(from?, to?, options.is_one_way(*is_directed))
                .map_err(|error| source.locate(*offset, error))?;
        }
        Ok(reading)
    }
}

/// Leaves a note if they are not.
fn are_distinct(labels: impl Iterator<Item = impl Into<String>>, reading: &mut PartialGraph) -> bool {
    let mut seen = HashSet::new();
    let Some(repeated) = labels.map(Into::into).find_map(|label| seen.replace(label)) else { return true };
    reading
        .notes
        .push(format!("Two nodes have the label `{}`, so all are named by their ids.", excerpt(&repeated)));
    false
}
