//! Where the boxes and edges of a small graph go.

use std::cell::OnceCell;
use std::fmt;
use std::rc::Rc;

use super::canvas::point;
use super::label::Label;
use super::palette::Font;
use crate::graph::{Graph, NodeId, Point, bounding_box, layout};

/// The least space between two boxes, and between two that are joined, where an arrow must fit.
const CLEARANCE: f64 = 12.0;
const JOINED_CLEARANCE: f64 = 30.0;
/// Names no longer than this are set large, so that their nodes are big enough to press.
const SHORT_NAME: usize = 2;
/// What a loop needs above or below its node.
const LOOP_ROOM: f64 = 28.0;
/// Long names need more room across than down, but too much stretching would hide the graph's shape.
const MOST_STRETCH: f64 = 1.8;
/// How far an edge may bow to miss the nodes in its way, in the order tried.
const BOWS: [f64; 7] = [0.0, 36.0, -36.0, 64.0, -64.0, 100.0, -100.0];
/// With more arcs than this, a graph is a tangle however its edges run, and bending them is slow.
const TANGLED_ARCS: usize = 500;

/// A graph's layout, made when it is first drawn. It is slow to make, and every step of a search draws it again.
#[derive(Clone, Default)]
pub struct KeptLayout(Rc<OnceCell<GraphLayout>>);

impl KeptLayout {
    pub fn of(&self, graph: &Graph) -> &GraphLayout {
        self.0.get_or_init(|| GraphLayout::new(graph, &[]))
    }
}

impl fmt::Debug for KeptLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KeptLayout").finish_non_exhaustive()
    }
}

pub struct GraphLayout {
    /// By node.
    pub labels: Vec<Label>,
    pub centres: Vec<Point>,
    /// Those of the path come last.
    pub edges: Vec<LaidEdge>,
}

pub struct LaidEdge {
    pub from: NodeId,
    pub to: NodeId,
    /// Which ends get an arrowhead.
    pub heads: [bool; 2],
    pub bend: Point,
    pub is_on_path: bool,
}

impl GraphLayout {
    /// `path` may be empty. Its names are bold, and so need more room.
    pub fn new(graph: &Graph, path: &[NodeId]) -> GraphLayout {
        let are_short = graph.nodes().all(|node| graph.name(node).chars().count() <= SHORT_NAME);
        let plain = if are_short { Font::NAME.sized(22.0) } else { Font::NAME };
        let font = |node| if path.contains(&node) { plain.bold() } else { plain };
        let labels: Vec<Label> = graph.nodes().map(|node| Label::new(graph.name(node), font(node))).collect();
        let mut laid_out = GraphLayout { centres: spread(graph, &labels), labels, edges: Vec::new() };
        laid_out.tuck_in_lone_nodes(graph);

        let steps: Vec<(NodeId, NodeId)> = path.windows(2).map(|step| (step[0], step[1])).collect();
        for from in graph.nodes() {
            for &to in graph.neighbors(from) {
                let is_on_path = steps.contains(&(from, to)) || steps.contains(&(to, from));
                if !is_on_path && (from <= to || !has_arc(graph, to, from)) {
                    laid_out.add_edge(graph, from, to, false);
                }
            }
        }
        for (from, to) in steps {
            laid_out.add_edge(graph, from, to, true);
        }
        laid_out
    }

    /// A node with no neighbour but itself moves to a free corner of the rest, so that the picture is no wider for it.
    fn tuck_in_lone_nodes(&mut self, graph: &Graph) {
        let arcs = graph.nodes().flat_map(|from| graph.neighbors(from).iter().map(move |&to| [from, to]));
        let joins: Vec<[NodeId; 2]> = arcs.filter(|[from, to]| from != to).collect();
        let (joined, lone): (Vec<NodeId>, Vec<NodeId>) =
            graph.nodes().partition(|node| joins.as_flattened().contains(node));
        if joined.is_empty() {
            return;
        }
        let (corner, size) =
            bounding_box(&Vec::from_iter(joined.iter().map(|&node| self.centres[node as usize])));
        for node in lone {
            let label = &self.labels[node as usize];
            let inset = if has_arc(graph, node, node) { LOOP_ROOM } else { 0.0 };
            let is_free = |&place: &Point| {
                let is_clear_of = |other: NodeId| {
                    let apart = self.centres[other as usize] - place;
                    apart.length()
                        >= label.least_distance(&self.labels[other as usize], apart, JOINED_CLEARANCE)
                };
                let crosses = |ends: &[NodeId; 2]| {
                    let [from, to] = ends.map(|end| self.centres[end as usize] - place);
                    let share = (from.dot(from - to) / (from - to).dot(from - to)).clamp(0.0, 1.0);
                    label.covers(from + (to - from) * share, JOINED_CLEARANCE)
                };
                graph.nodes().filter(|&other| other != node).all(is_clear_of) && !joins.iter().any(crosses)
            };
            let corners = [inset, size.y - inset].map(|y| [0.0, size.x].map(|x| corner + point(x, y)));
            if let Some(place) = corners.into_iter().flatten().find(is_free) {
                self.centres[node as usize] = place;
            }
        }
    }

    fn add_edge(&mut self, graph: &Graph, from: NodeId, to: NodeId, is_on_path: bool) {
        let heads = [graph.is_directed() && has_arc(graph, to, from), graph.is_directed() || is_on_path];
        let bend = if from == to { self.centres[from as usize] } else { self.clearest_bend(graph, from, to) };
        self.edges.push(LaidEdge { from, to, heads, bend, is_on_path });
    }

    /// The point that an edge curves toward. An edge that ran behind a third node would seem to end there.
    fn clearest_bend(&self, graph: &Graph, from: NodeId, to: NodeId) -> Point {
        let (start, end) = (self.centres[from as usize], self.centres[to as usize]);
        let along = (end - start).unit();
        let middle = (self.rim(from, along) + self.rim(to, along * -1.0)) * 0.5;
        if graph.arc_count() > TANGLED_ARCS {
            return middle;
        }
        let samples = ((end - start).length() / 12.0).ceil();
        let nodes_hit = |bend: &Point| {
            let curve: Vec<Point> = (1..samples as usize)
                .map(|sample| sample as f64 / samples)
                .map(|t| start * ((1.0 - t) * (1.0 - t)) + *bend * (2.0 * t * (1.0 - t)) + end * (t * t))
                .collect();
            let others = graph.nodes().filter(|&node| node != from && node != to).map(|node| node as usize);
            others
                .filter(|&node| {
                    curve.iter().any(|&at| self.labels[node].covers(at - self.centres[node], 5.0))
                })
                .count()
        };
        if nodes_hit(&middle) == 0 {
            return middle;
        }
        let bends = BOWS.into_iter().map(|bow| middle + point(-along.y, along.x) * bow);
        bends.min_by_key(nodes_hit).unwrap_or(middle)
    }

    pub fn rim(&self, node: NodeId, direction: Point) -> Point {
        self.centres[node as usize] + self.labels[node as usize].rim(direction)
    }
}

fn has_arc(graph: &Graph, from: NodeId, to: NodeId) -> bool {
    graph.neighbors(from).contains(&to)
}

/// The graph's layout, enlarged until no two boxes are too close.
fn spread(graph: &Graph, labels: &[Label]) -> Vec<Point> {
    let total = labels.iter().fold(Point::default(), |total, label| total + label.size);
    let stretch = (total.x / total.y).sqrt().clamp(1.0, MOST_STRETCH);
    let points: Vec<Point> = layout(graph).into_iter().map(|(x, y)| point(x * stretch, y)).collect();
    let scale_for = |(a, b): (NodeId, NodeId)| {
        let is_joined = has_arc(graph, a, b) || has_arc(graph, b, a);
        let clearance = if is_joined { JOINED_CLEARANCE } else { CLEARANCE };
        let apart = points[a as usize] - points[b as usize];
        labels[a as usize].least_distance(&labels[b as usize], apart, clearance) / apart.length()
    };
    let pairs = graph.nodes().flat_map(|a| (0..a).map(move |b| (a, b)));
    let scale = pairs.map(scale_for).filter(|scale| scale.is_finite()).fold(0.0, f64::max);
    points.into_iter().map(|point| point * scale).collect()
}
