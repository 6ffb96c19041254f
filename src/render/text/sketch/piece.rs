//! A connected part of a graph, as a drawing sees it: labels, and one edge for each pair that is joined.

use std::cmp::Reverse;

use crate::base::markup::Line;
use crate::graph::{Graph, NodeId};

#[derive(Clone, Copy)]
pub struct SketchEdge {
    pub ends: [usize; 2],
    /// Which ends have an arrowhead.
    pub heads: [bool; 2],
}

/// The edges among `nodes`, whose ends are places in that list.
pub fn edges(graph: &Graph, nodes: &[NodeId]) -> Vec<SketchEdge> {
    let points_to = |from: usize, to: usize| graph.neighbors(nodes[from]).contains(&nodes[to]);
    let mut edges = Vec::new();
    for one in 0..nodes.len() {
        for other in (one..nodes.len()).filter(|&other| points_to(one, other) || points_to(other, one)) {
            let heads = [one != other && points_to(other, one), points_to(one, other)];
            edges.push(SketchEdge {
                ends: [one, other],
                heads: heads.map(|head| head && graph.is_directed()),
            });
        }
    }
    edges
}

/// A name, in quotes if it would otherwise run into the space or the brackets around it.
pub fn label(name: &str) -> String {
    let is_clear = !name.is_empty() && name.trim() == name && !name.contains(['[', ']', '"']);
    if is_clear { name.to_string() } else { format!("{name:?}") }
}

pub struct SketchPiece {
    pub nodes: Vec<NodeId>,
    pub labels: Vec<String>,
    /// Of each label, with its brackets.
    pub widths: Vec<usize>,
    pub edges: Vec<SketchEdge>,
    /// Whatever the direction, and leaving out the node itself.
    pub neighbours: Vec<Vec<usize>>,
    pub is_directed: bool,
    /// Single letters stand bare. Other names get brackets, which show how far each node reaches.
    pub has_brackets: bool,
}

impl SketchPiece {
    /// Largest first.
    pub fn all_of(graph: &Graph) -> Vec<SketchPiece> {
        let is_joined =
            |one, other| graph.neighbors(one).contains(&other) || graph.neighbors(other).contains(&one);
        let mut groups: Vec<Vec<NodeId>> = Vec::new();
        for node in graph.nodes() {
            let touched = groups.extract_if(.., |group| group.iter().any(|&other| is_joined(node, other)));
            let mut merged: Vec<NodeId> = touched.flatten().chain([node]).collect();
            merged.sort_unstable();
            groups.push(merged);
        }
        groups.sort_by_key(|group| (Reverse(group.len()), group[0]));
        groups.into_iter().map(|nodes| SketchPiece::new(graph, nodes)).collect()
    }

    fn new(graph: &Graph, nodes: Vec<NodeId>) -> SketchPiece {
        let is_directed = graph.is_directed();
        let can_stand_bare = |name: &str| match name.as_bytes() {
            [b'v'] => !is_directed,
            [letter] => letter.is_ascii_alphanumeric(),
            _ => false,
        };
        let has_brackets = !graph.nodes().all(|node| can_stand_bare(graph.name(node)));
        let labels: Vec<String> = nodes.iter().map(|&node| label(graph.name(node))).collect();
        let brackets = if has_brackets { "[]".len() } else { 0 };
        let widths = labels.iter().map(|label| Line::plain(label).width() + brackets).collect();
        let edges = edges(graph, &nodes);
        let mut neighbours = vec![Vec::new(); nodes.len()];
        for [one, other] in edges.iter().map(|edge| edge.ends).filter(|[one, other]| one != other) {
            neighbours[one].push(other);
            neighbours[other].push(one);
        }
        SketchPiece { nodes, labels, widths, edges, neighbours, is_directed, has_brackets }
    }

    /// The characters between two columns of the grid. Arrowheads need more room, both across and down.
    pub fn column_gap(&self) -> usize {
        if self.is_directed { 4 } else { 3 }
    }

    /// The lines from one row of the grid to the next.
    pub fn row_pitch(&self) -> usize {
        if self.is_directed { 3 } else { 2 }
    }
}
