//! The drawing that any graph has: a row for each node, and an upright line for each edge.

use super::piece::{SketchEdge, edges, label};
use crate::base::markup::{Line, Role};
use crate::graph::{Graph, NodeId};
use crate::render::text::table::widest;

/// The dots that lead the eye along a row, from one rail to the next.
const LEADER: &str = "..";
/// With room for fewer, the drawing would be mostly names.
const FEWEST_RAILS: usize = 4;

/// Edges that do not fit go into further copies of the rows. `None` if the names leave no room.
pub fn draw(graph: &Graph, width: usize) -> Option<Vec<Line>> {
    let nodes: Vec<NodeId> = graph.nodes().collect();
    let labels: Vec<Line> = graph.nodes().map(|node| Line::of(Role::Name, label(graph.name(node)))).collect();
    let margin = widest(&labels) + 1;
    let room =
        Some(width.saturating_sub(margin) / (LEADER.len() + 1)).filter(|&room| room >= FEWEST_RAILS)?;
    let mut lines = Vec::new();
    for band in edges(graph, &nodes).chunks(room) {
        if !lines.is_empty() {
            lines.push(Line::default());
        }
        for (row, label) in labels.iter().enumerate() {
            let cross = |line: Line, edge| line.with(Role::Faint, LEADER).then(mark(edge, row));
            lines.push(band.iter().fold(label.clone().padded(margin), cross));
        }
    }
    Some(lines)
}

fn mark(&SketchEdge { ends: [top, bottom], heads }: &SketchEdge, row: usize) -> Line {
    match row {
        _ if row == top && row == bottom => Line::of(Role::Strong, "@"),
        _ if row == top => Line::of(Role::Strong, if heads[0] { "^" } else { "o" }),
        _ if row == bottom => Line::of(Role::Strong, if heads[1] { "v" } else { "o" }),
        _ if (top..bottom).contains(&row) => Line::plain("|"),
        _ => Line::of(Role::Faint, "."),
    }
}

pub fn legend(graph: &Graph) -> String {
    let edge = match graph.is_directed() {
        true => "Each upright line is an edge. It points to the node in the row of its arrowhead.",
        false => "Each upright line is an edge between the nodes in the rows of its two ends.",
    };
    let has_loop = graph.nodes().any(|node| graph.neighbors(node).contains(&node));
    format!("{edge}{}", if has_loop { " An @ is an edge from a node to itself." } else { "" })
}
