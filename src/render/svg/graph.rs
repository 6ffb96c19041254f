//! A small graph, whole, with a path through it picked out.

use super::canvas::{Canvas, DataAttribute, point};
use super::label::{Label, mention};
use super::palette::{Font, Look, Pen};
use crate::base::text::counted;
use crate::graph::{Graph, NodeId, Point, layout};

/// The least space between two boxes, and between two that are joined, where an arrow must fit.
const CLEARANCE: f64 = 12.0;
const JOINED_CLEARANCE: f64 = 40.0;
/// Long names need more room across than down, but too much stretching would hide the graph's shape.
const MOST_STRETCH: f64 = 1.8;
/// How far an edge may bow to miss the nodes in its way, in the order tried.
const BOWS: [f64; 7] = [0.0, 36.0, -36.0, 64.0, -64.0, 100.0, -100.0];
/// With more arcs than this, a graph is a tangle however its edges run, and bending them is slow.
const TANGLED_ARCS: usize = 500;

struct Drawing<'a> {
    graph: &'a Graph,
    labels: Vec<Label>,
    centres: Vec<Point>,
    canvas: Canvas,
}

/// `path` may be empty.
pub fn graph(graph: &Graph, path: &[NodeId]) -> String {
    let font = |node| if path.contains(&node) { Font::NAME.bold() } else { Font::NAME };
    let labels: Vec<Label> = graph.nodes().map(|node| Label::new(graph.name(node), font(node))).collect();
    let mut drawing = Drawing { graph, centres: spread(graph, &labels), labels, canvas: Canvas::default() };

    let steps: Vec<(NodeId, NodeId)> = path.windows(2).map(|step| (step[0], step[1])).collect();
    let pen = if path.is_empty() { Pen::EDGE } else { Pen::QUIET };
    for from in graph.nodes() {
        for &to in graph.neighbors(from) {
            let is_two_way = has_arc(graph, to, from);
            let is_on_path = steps.contains(&(from, to)) || steps.contains(&(to, from));
            if from == to {
                drawing.self_loop(from, pen);
            } else if !is_on_path && (from < to || !is_two_way) {
                drawing.edge(from, to, [graph.is_directed() && is_two_way, graph.is_directed()], pen);
            }
        }
    }
    for &(from, to) in &steps {
        drawing.edge(from, to, [graph.is_directed() && has_arc(graph, to, from), true], Pen::MARKED);
    }

    let Drawing { mut canvas, labels, centres, .. } = drawing;
    for ((node, label), centre) in graph.nodes().zip(&labels).zip(centres) {
        label.draw(&mut canvas, centre, if path.contains(&node) { Look::MARKED } else { Look::NODE });
    }
    if let Some((&from, &to)) = path.first().zip(path.last()) {
        let [from, to] = [from, to].map(|node| mention(graph.name(node)));
        canvas.caption(&format!("The path from {from} to {to} takes {}.", counted(steps.len(), "step")));
    }
    canvas.finish(&format!("A graph with {}", counted(graph.node_count(), "node")))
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
        let needed = (labels[a as usize].size + labels[b as usize].size) * 0.5 + point(clearance, clearance);
        let apart = points[a as usize] - points[b as usize];
        (needed.x / apart.x.abs()).min(needed.y / apart.y.abs())
    };
    let pairs = graph.nodes().flat_map(|a| (0..a).map(move |b| (a, b)));
    let scale = pairs.map(scale_for).filter(|scale| scale.is_finite()).fold(0.0, f64::max);
    points.into_iter().map(|point| point * scale).collect()
}

impl Drawing<'_> {
    /// `heads` says which ends get an arrowhead.
    fn edge(&mut self, from: NodeId, to: NodeId, heads: [bool; 2], pen: Pen) {
        let bend = self.clearest_bend(from, to);
        let ends = [(from, heads[0]), (to, heads[1])]
            .map(|(node, has_head)| (self.rim(node, bend - self.centres[node as usize]), has_head));
        let names = [
            DataAttribute("from", self.graph.name(from).into()),
            DataAttribute("to", self.graph.name(to).into()),
        ];
        self.canvas.group(names, None, |canvas| {
            let [start, end] =
                ends.map(|(rim, has_head)| if has_head { canvas.arrowhead(rim, bend, pen) } else { rim });
            canvas.curve(start, [start, end].map(|end| end + (bend - end) * (2.0 / 3.0)), end, pen);
        });
    }

    /// The point that an edge curves toward. An edge that ran behind a third node would seem to end there.
    fn clearest_bend(&self, from: NodeId, to: NodeId) -> Point {
        let (start, end) = (self.centres[from as usize], self.centres[to as usize]);
        let along = (end - start).unit();
        let middle = (self.rim(from, along) + self.rim(to, along * -1.0)) * 0.5;
        if self.graph.arc_count() > TANGLED_ARCS {
            return middle;
        }
        let samples = ((end - start).length() / 12.0).ceil();
        let nodes_hit = |bend: &Point| {
            let curve: Vec<Point> = (1..samples as usize)
                .map(|sample| sample as f64 / samples)
                .map(|t| start * ((1.0 - t) * (1.0 - t)) + *bend * (2.0 * t * (1.0 - t)) + end * (t * t))
                .collect();
            let others =
                self.graph.nodes().filter(|&node| node != from && node != to).map(|node| node as usize);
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

    /// Above the node or below it, whichever is further from the other nodes.
    fn self_loop(&mut self, node: NodeId, pen: Pen) {
        let (centre, half_height) = (self.centres[node as usize], self.labels[node as usize].size.y / 2.0);
        let crowding = |side: f64| {
            let apex = centre + point(0.0, side * (half_height + 24.0));
            self.centres.iter().map(|&other| (other - apex).length().powi(-2)).sum::<f64>()
        };
        let side = if crowding(-1.0) <= crowding(1.0) { -1.0 } else { 1.0 };
        let [start, end] = [-9.0, 9.0].map(|x| self.rim(node, point(x, side * half_height)));
        let handles = [start + point(-20.0, side * 38.0), end + point(20.0, side * 38.0)];
        let end = if self.graph.is_directed() { self.canvas.arrowhead(end, handles[1], pen) } else { end };
        self.canvas.curve(start, handles, end, pen);
    }

    fn rim(&self, node: NodeId, direction: Point) -> Point {
        self.centres[node as usize] + self.labels[node as usize].rim(direction)
    }
}
