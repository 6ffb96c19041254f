//! Places the nodes of a small graph for drawing.

mod point;
mod stress;
mod winding;

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::{Graph, NodeId};
pub use point::{Point, bounding_box};

/// The space between separate pieces, in edge lengths.
const MARGIN: f64 = 1.0;
/// Width over height.
const PAGE_SHAPE: f64 = 2.0;

/// A connected piece of the graph, with a point for each of its nodes.
struct LaidOutPiece {
    nodes: Vec<NodeId>,
    points: Vec<Point>,
}

/// A point in the unit square for each node, with joined nodes near each other and separate pieces apart. The
/// work grows with the square of the number of nodes.
pub fn layout(graph: &Graph) -> Vec<(f64, f64)> {
    let steps: Vec<Vec<Option<u32>>> = graph.nodes().map(|node| steps_from(graph, node)).collect();
    let mut pieces = Vec::new();
    for (first, from_first) in graph.nodes().zip(&steps) {
        let nodes: Vec<NodeId> = graph.nodes().filter(|&node| from_first[node as usize].is_some()).collect();
        if nodes[0] == first {
            let within = |&node: &NodeId| steps[node as usize].iter().flatten().copied().collect();
            let points = stress::arrange(&nodes.iter().map(within).collect::<Vec<_>>());
            pieces.push(LaidOutPiece { nodes, points: winding::wind_if_long(points) });
        }
    }
    pieces.sort_by_key(|piece| Reverse(piece.nodes.len()));
    fit_to_unit_square(&pack_in_rows(&pieces, graph.node_count()))
}

/// Each node's distance from `start`, ignoring direction.
fn steps_from(graph: &Graph, start: NodeId) -> Vec<Option<u32>> {
    let mut steps = vec![None; graph.node_count()];
    steps[start as usize] = Some(0);
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((node, taken)) = queue.pop_front() {
        for &other in graph.neighbors(node).iter().chain(graph.incoming().of(node)) {
            if steps[other as usize].is_none() {
                steps[other as usize] = Some(taken + 1);
                queue.push_back((other, taken + 1));
            }
        }
    }
    steps
}

/// Sets the pieces out like words on a page that is wider than it is tall, as screens are, and returns each node's point.
fn pack_in_rows(pieces: &[LaidOutPiece], node_count: usize) -> Vec<Point> {
    let boxes: Vec<(Point, Point)> = pieces.iter().map(|piece| bounding_box(&piece.points)).collect();
    let area: f64 = boxes.iter().map(|(_, size)| (size.x + MARGIN) * (size.y + MARGIN)).sum();
    let page_width = boxes.iter().map(|(_, size)| size.x).fold((area * PAGE_SHAPE).sqrt(), f64::max);

    let mut placed = vec![Point::default(); node_count];
    let (mut cursor, mut row_height) = (Point::default(), 0.0);
    for (piece, (corner, size)) in pieces.iter().zip(boxes) {
        if cursor.x + size.x > page_width {
            cursor = Point { x: 0.0, y: cursor.y + row_height + MARGIN };
            row_height = 0.0;
        }
        for (&node, &point) in piece.nodes.iter().zip(&piece.points) {
            placed[node as usize] = point - corner + cursor;
        }
        cursor.x += size.x + MARGIN;
        row_height = size.y.max(row_height);
    }
    placed
}

/// Scales both ways alike, and centres.
fn fit_to_unit_square(points: &[Point]) -> Vec<(f64, f64)> {
    let (corner, size) = bounding_box(points);
    let (centre, side) = (corner + size * 0.5, size.x.max(size.y).max(f64::EPSILON));
    let fit = |offset: f64| (0.5 + offset / side).clamp(0.0, 1.0);
    points.iter().map(|&point| (fit(point.x - centre.x), fit(point.y - centre.y))).collect()
}
