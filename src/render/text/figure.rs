//! Figures drawn with characters, or else put into words.

use super::sheet::Sheet;
use super::sketch::Picked;
use super::table::widest;
use crate::base::markup::{Line, Role};
use crate::base::text::{counted, excerpt};
use crate::graph::{Graph, NodeId};
use crate::hanoi::state_graph;
use crate::render::Style;
use crate::render::block::InText;
use crate::render::figure::trail::Trail;
use crate::render::figure::tree::{Branch, TreeDrawing};
use crate::render::figure::triangle::{Triangle, TriangleSpot};
use crate::render::figure::{Drawing, Figure, Marks, NodeState};
use crate::render::names::{SMALL_GRAPH, arrows, joined, names_line, slashed};
use crate::render::numbers::number;
use crate::syntax::word::quote;

const TRIANGLE_DISKS: usize = 3;
const LISTED_NEIGHBOURS: usize = 4;

impl Sheet {
    pub fn figure(&mut self, figure: &Figure, in_text: InText) {
        let marks = &figure.marks;
        match (&figure.drawing, in_text) {
            (_, InText::Nothing) => {}
            (Drawing::Graph(graph, _), InText::Sketch) => self.drawing(graph),
            (Drawing::Graph(graph, _), InText::PlainSketch) => {
                let explored = marks.nodes.iter().filter(|(_, mark)| mark.state != NodeState::Waiting);
                let explored: Vec<NodeId> = explored.map(|(&node, _)| node).collect();
                self.drawing_if_plain(graph, Picked::Nodes(&explored));
            }
            (Drawing::Graph(graph, _), InText::Whole) => self.graph(graph, &marks.path),
            (Drawing::Board(board), _) => self.board(board),
            (Drawing::Boards(captioned), _) => self.boards(captioned),
            (Drawing::Tree(tree), _) => self.tree(tree),
            (Drawing::Triangle(triangle), _) => self.triangle(triangle, marks),
            (Drawing::Trail(trail), _) => self.trail(trail),
            (Drawing::Puzzle(puzzle), _) => self.puzzle(puzzle, &figure.panels()),
        }
    }

    /// Says how to get the picture that text has stood in for.
    fn offer_svg(&mut self, subject: &str) {
        self.tell(Role::Faint, format!("`draw {subject} {subject}.svg` saves this as a picture."));
    }

    fn graph(&mut self, graph: &Graph, path: &[NodeId]) {
        let node_count = graph.node_count();
        self.drawing_if_plain(graph, Picked::Path(path));
        if path.is_empty() {
            self.tell(Role::Plain, format!("{}, each with its neighbours:", counted(node_count, "node")));
            self.neighbour_lists(graph);
            self.offer_svg("graph");
        } else if node_count > SMALL_GRAPH {
            self.trail(&Trail::through(graph, path, |_| true));
        } else {
            self.neighbour_lists(graph);
            self.wrap(&arrows(path.iter().map(|&node| graph.name(node)), &path.len().into(), " -> "));
            self.offer_svg("path");
        }
    }

    fn trail(&mut self, trail: &Trail) {
        let mut rows = Vec::new();
        for (index, stop) in trail.stops.iter().enumerate() {
            if let Some(gap) = trail.gap_before(index) {
                rows.push(vec![Line::default(), Line::of(Role::Faint, format!("... {gap}"))]);
            }
            let neighbours = stop.neighbours.iter().map(|name| quote(&excerpt(name)));
            rows.push(vec![
                Line::plain(number(&stop.distance)),
                Line::of(Role::Strong, quote(&excerpt(&stop.name))),
                match stop.neighbour_count {
                    0 => Line::plain("-"),
                    total => joined(neighbours, &total.into(), LISTED_NEIGHBOURS, " "),
                },
            ]);
        }
        self.table(&["step", "path", "neighbours"].map(String::from), &rows);
        self.offer_svg("path");
    }

    fn tree(&mut self, TreeDrawing { roots, is_crowded }: &TreeDrawing) {
        if roots.is_empty() {
            self.tell(Role::Plain, "The disks are already there, so there are no calls. Try `new 3`.");
        }
        for root in roots {
            self.branch(root, "", "", *is_crowded);
        }
    }

    /// `joint` goes before this branch's own line, and `margin` before those of its children.
    fn branch(&mut self, branch: &Branch, joint: &str, margin: &str, is_crowded: bool) {
        let (role, mark) = match branch.state {
            NodeState::Current => (Role::Current, Line::of(Role::Strong, "  <- now")),
            NodeState::Done => (Role::Faint, Line::of(Role::Good, "  done")),
            NodeState::Right => (Role::Name, Line::of(Role::Good, "  right")),
            NodeState::Wrong => (Role::Strong, Line::of(Role::Bad, "  <- wrong")),
            _ if branch.is_move() => (Role::Plain, Line::default()),
            _ => (Role::Name, Line::default()),
        };
        let body = Line::of(role, &branch.label)
            .with(Role::Faint, format!("  {}", branch.note))
            .trimmed()
            .then(mark);
        match joint.len() + body.width() > self.screen.width && joint.len() < self.screen.width / 2 {
            true => self.hang(Line::of(Role::Faint, joint), &body),
            false => self.line(Line::of(Role::Faint, joint).then(body)),
        }
        if is_crowded && branch.state == NodeState::Waiting && !joint.is_empty() {
            return;
        }
        for (index, child) in branch.children.iter().enumerate() {
            let (joint, rail) = match index + 1 == branch.children.len() {
                _ if self.style == Style::Words => ("  ", "  "),
                true => ("+- ", "   "),
                false => ("+- ", "|  "),
            };
            self.branch(child, &format!("{margin}{joint}"), &format!("{margin}{rail}"), is_crowded);
        }
    }

    fn triangle(&mut self, triangle: &Triangle, marks: &Marks) {
        if triangle.disks > TRIANGLE_DISKS || self.style == Style::Words {
            return self.triangle_in_words(triangle, marks);
        }
        let lines = triangle_lines(triangle, marks, self.screen.has_color);
        if widest(&lines) > self.screen.width {
            return self.triangle_in_words(triangle, marks);
        }
        self.lines.extend(lines);
        let remark = match marks.path.len() {
            0 if triangle.live(marks).is_some() => " Your game is in [brackets].".into(),
            0 => String::new(),
            stops => format!(" The path of {} is in [brackets].", counted(stops - 1, "move")),
        };
        self.tell(Role::Faint, format!("Each line is a legal move.{remark}"));
    }

    fn triangle_in_words(&mut self, triangle: &Triangle, marks: &Marks) {
        self.tell(Role::Plain, triangle.size());
        if let Some(position) = triangle.live(marks) {
            let next: Vec<String> = state_graph::neighbors(&position).map(|next| next.to_string()).collect();
            let opening = format!("Your game is at \"{position}\". Its neighbours are: ");
            self.wrap(&Line::plain(opening).then(names_line(next.iter().map(String::as_str), next.len())));
        }
        if marks.path.is_empty() {
            return self.offer_svg("graph");
        }
        let positions = triangle.positions();
        let names = marks.path.iter().map(|&node| positions[node as usize].to_string());
        self.wrap(&arrows(names, &marks.path.len().into(), " -> "));
        self.offer_svg("path");
    }
}

fn triangle_lines(triangle: &Triangle, marks: &Marks, has_color: bool) -> Vec<Line> {
    // The longest name is a tower's, and a marked name has a bracket at each end.
    let widest = triangle.disks + "[/-/-]".len();
    let centre = |spot: TriangleSpot| widest / 2 + spot.column * (widest / 2 + 1);
    let mut rows: Vec<Vec<(usize, Line)>> = vec![Vec::new(); (2 << triangle.disks) - 1];
    for (node, position) in (0..).zip(triangle.positions()) {
        let (spot, name) = (TriangleSpot::of(&position), slashed(position.to_string()));
        let label = match marks.get(node).is_some() {
            true => Line::of(Role::Current, format!("[{name}]")),
            false => Line::of(Role::Name, name),
        };
        rows[2 * spot.row].push((centre(spot) - label.width() / 2, label));
    }
    // A hyphen would be taken for an empty peg.
    let level = if has_color { "─" } else { "=" };
    for (from, to) in triangle.edges() {
        let sign = match to {
            _ if to.row == from.row => level,
            _ if to.column < from.column => "/",
            _ => "\\",
        };
        let nearer_top = if to.column < from.column { 1 } else { 0 };
        let column = (centre(from) + centre(to) + nearer_top) / 2;
        rows[from.row + to.row].push((column, Line::of(Role::Faint, sign)));
    }
    let join = |mut parts: Vec<(usize, Line)>| {
        parts.sort_by_key(|&(column, _)| column);
        parts.into_iter().fold(Line::default(), |line, (column, part)| line.padded(column).then(part))
    };
    rows.into_iter().map(join).collect()
}
