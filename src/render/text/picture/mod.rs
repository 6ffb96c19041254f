//! Pictures drawn with characters, or else put into words.

mod puzzle;

use super::sheet::Sheet;
use super::sketch::Picked;
use super::table::widest;
use crate::base::markup::{Line, Role};
use crate::base::text::{counted, excerpt};
use crate::graph::NodeId;
use crate::hanoi::{Position, state_graph};
use crate::render::Style;
use crate::render::figure::Picture;
use crate::render::figure::trail::Trail;
use crate::render::figure::tree::{Branch, Stage};
use crate::render::figure::triangle::{Marked, Triangle, TriangleSpot};
use crate::render::names::{SMALL_GRAPH, arrows, joined, names_line, slashed};
use crate::render::numbers::number;
use crate::syntax::word::quote;
use crate::topics::search::NamedGraph;
use crate::topics::stepping::Activity;
use crate::topics::stepping::tree::outline;

/// In a tree, calls still to come are opened if no more disks than this move.
const OPENED_DISKS: usize = 4;
const TRIANGLE_DISKS: usize = 3;
const LISTED_NEIGHBOURS: usize = 4;

impl Sheet {
    pub fn picture(&mut self, picture: &Picture) {
        match picture {
            Picture::Board(board) => self.board(board),
            Picture::Tree(activity) => self.tree(activity),
            Picture::Triangle(triangle) => self.triangle(triangle),
            Picture::Trail(trail) => self.trail(trail),
            Picture::Puzzle(puzzle) => self.puzzle(puzzle),
            Picture::Graph(named, path) => self.graph(named, path),
        }
    }

    /// Says how to get the picture that text has stood in for.
    fn offer_svg(&mut self, subject: &str) {
        self.tell(Role::Faint, format!("`draw {subject} {subject}.svg` saves this as a picture."));
    }

    fn graph(&mut self, named: &NamedGraph, path: &[NodeId]) {
        let node_count = named.graph.node_count();
        self.drawing_if_plain(&named.graph, Picked::Path(path));
        if path.is_empty() {
            self.tell(Role::Plain, format!("{}, each with its neighbours:", counted(node_count, "node")));
            self.neighbour_lists(&named.graph);
            self.offer_svg("graph");
        } else if node_count > SMALL_GRAPH {
            self.trail(&Trail::through(named, path));
        } else {
            self.neighbour_lists(&named.graph);
            self.wrap(&arrows(named.names(path), &path.len().into(), " -> "));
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

    pub fn tree(&mut self, activity: &Activity) {
        let roots = outline(activity, OPENED_DISKS);
        if roots.is_empty() {
            self.tell(Role::Plain, "The disks are already there, so there are no calls. Try `new 3`.");
        }
        for root in &roots {
            self.branch(root, "", "");
        }
    }

    /// `joint` goes before this branch's own line, and `margin` before those of its children.
    fn branch(&mut self, branch: &Branch, joint: &str, margin: &str) {
        let (role, mark) = match branch.stage {
            Stage::Current => (Role::Current, Line::of(Role::Strong, "  <- now")),
            Stage::Done => (Role::Faint, Line::of(Role::Good, "  done")),
            _ if branch.is_move() => (Role::Plain, Line::default()),
            _ => (Role::Name, Line::default()),
        };
        let label = Line::of(Role::Faint, joint).with(role, &branch.label);
        self.line(label.with(Role::Faint, format!("  {}", branch.note)).trimmed().then(mark));
        for (index, child) in branch.children.iter().enumerate() {
            let (joint, rail) = match index + 1 == branch.children.len() {
                _ if self.style == Style::Words => ("  ", "  "),
                true => ("+- ", "   "),
                false => ("+- ", "|  "),
            };
            self.branch(child, &format!("{margin}{joint}"), &format!("{margin}{rail}"));
        }
    }

    fn triangle(&mut self, triangle: &Triangle) {
        if triangle.disks > TRIANGLE_DISKS || self.style == Style::Words {
            return self.triangle_in_words(triangle);
        }
        let lines = triangle_lines(triangle, self.screen.has_color);
        if widest(&lines) > self.screen.width {
            return self.triangle_in_words(triangle);
        }
        self.lines.extend(lines);
        let marks = match &triangle.marked {
            Marked::Nothing => String::new(),
            Marked::Live(_) => " Your game is in [brackets].".into(),
            Marked::Path(path) => {
                format!(" The path of {} is in [brackets].", counted(path.len() - 1, "move"))
            }
        };
        self.tell(Role::Faint, format!("Each line is a legal move.{marks}"));
    }

    fn triangle_in_words(&mut self, triangle: &Triangle) {
        self.tell(Role::Plain, triangle.size());
        match &triangle.marked {
            Marked::Nothing => {}
            Marked::Live(position) => {
                let next: Vec<String> =
                    state_graph::neighbors(position).map(|next| next.to_string()).collect();
                let opening = format!("Your game is at \"{position}\". Its neighbours are: ");
                self.wrap(
                    &Line::plain(opening).then(names_line(next.iter().map(String::as_str), next.len())),
                );
            }
            Marked::Path(path) => {
                self.wrap(&arrows(path.iter().map(Position::to_string), &path.len().into(), " -> "))
            }
        }
        self.offer_svg(if matches!(triangle.marked, Marked::Path(_)) { "path" } else { "graph" });
    }
}

fn triangle_lines(triangle: &Triangle, has_color: bool) -> Vec<Line> {
    // The longest name is a tower's, and a marked name has a bracket at each end.
    let widest = triangle.disks + "[/-/-]".len();
    let centre = |spot: TriangleSpot| widest / 2 + spot.column * (widest / 2 + 1);
    let mut rows: Vec<Vec<(usize, Line)>> = vec![Vec::new(); (2 << triangle.disks) - 1];
    for position in state_graph::positions(triangle.disks) {
        let (spot, name) = (TriangleSpot::of(&position), slashed(position.to_string()));
        let label = match triangle.marked.positions().contains(&position) {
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
