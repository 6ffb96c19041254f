//! A small graph, whole, with a path or a search marked on it.

use super::canvas::{Canvas, GroupData, point};
use super::graph_layout::{GraphLayout, KeptLayout, LaidEdge};
use super::label::mention;
use super::palette::Pen;
use crate::base::text::counted;
use crate::graph::{Graph, NodeId};
use crate::render::figure::{Marks, NodeNumber};

pub fn graph(graph: &Graph, kept: &KeptLayout, marks: &Marks) -> Canvas {
    let path = &marks.path;
    let around_path = (!path.is_empty()).then(|| GraphLayout::new(graph, path));
    let layout = around_path.as_ref().unwrap_or_else(|| kept.of(graph));

    let mut canvas = Canvas::default();
    for edge in &layout.edges {
        let pen = match edge.is_on_path {
            true => Pen::MARKED,
            false if marks.joins(edge.from, edge.to) => Pen::accent(4.0),
            false if path.is_empty() => Pen::EDGE,
            false => Pen::QUIET,
        };
        match edge.from == edge.to {
            true => draw_loop(&mut canvas, layout, edge.from, graph.is_directed(), pen),
            false => draw_edge(&mut canvas, layout, edge, pen),
        }
    }
    for ((node, label), &centre) in graph.nodes().zip(&layout.labels).zip(&layout.centres) {
        label.draw_node(&mut canvas, centre, marks.get(node), &marks.in_words(node, |node| graph.name(node)));
    }
    if let Some((&from, &to)) = path.first().zip(path.last()) {
        let [from, to] = [from, to].map(|node| mention(graph.name(node)));
        canvas.caption(&format!("The path from {from} to {to} takes {}.", counted(path.len() - 1, "step")));
    }
    if marks.nodes.values().any(|mark| matches!(mark.number, Some(NodeNumber::Turn(_)))) {
        canvas.caption("Numbered: explored, in that order. Dashed: found.");
    }
    canvas.titled(&format!("A graph with {}", counted(graph.node_count(), "node")))
}

fn draw_edge(canvas: &mut Canvas, layout: &GraphLayout, edge: &LaidEdge, pen: Pen) {
    let &LaidEdge { from, to, heads, bend, .. } = edge;
    let name = |node: NodeId| layout.labels[node as usize].name.as_str();
    canvas.group(GroupData::edge(name(from), name(to)), None, |canvas| {
        let [start, end] = [(from, heads[0]), (to, heads[1])].map(|(node, has_head)| {
            let rim = layout.rim(node, bend - layout.centres[node as usize]);
            if has_head { canvas.arrowhead(rim, bend, pen) } else { rim }
        });
        canvas.bow(start, bend, end, pen);
    });
}

/// Above the node or below it, whichever is further from the other nodes.
fn draw_loop(canvas: &mut Canvas, layout: &GraphLayout, node: NodeId, has_head: bool, pen: Pen) {
    let (centre, half_height) = (layout.centres[node as usize], layout.labels[node as usize].size.y / 2.0);
    let crowding = |side: f64| {
        let apex = centre + point(0.0, side * (half_height + 24.0));
        layout.centres.iter().map(|&other| (other - apex).length().powi(-2)).sum::<f64>()
    };
    let side = if crowding(-1.0) <= crowding(1.0) { -1.0 } else { 1.0 };
    let [start, end] = [-9.0, 9.0].map(|x| layout.rim(node, point(x, side * half_height)));
    let handles = [start + point(-20.0, side * 38.0), end + point(20.0, side * 38.0)];
    let end = if has_head { canvas.arrowhead(end, handles[1], pen) } else { end };
    canvas.curve(start, handles, end, pen);
}
