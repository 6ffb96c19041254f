//! Turns a placement on the grid into characters.

use std::collections::BTreeMap;
use std::ops::Range;

use super::grid::{Spot, Wire};
use super::piece::{SketchEdge, SketchPiece};
use super::place::{Placement, span};
use crate::base::markup::{Line, Role};
use crate::graph::NodeId;

/// What stands out in a drawing.
#[derive(Clone, Copy)]
pub enum Picked<'a> {
    /// With the edges between them.
    Path(&'a [NodeId]),
    Nodes(&'a [NodeId]),
}

impl Picked<'_> {
    pub const NOTHING: Picked<'static> = Picked::Nodes(&[]);
}

pub fn paint(piece: &SketchPiece, placed: &Placement, picked: Picked) -> Vec<Line> {
    let (nodes, path) = match picked {
        Picked::Path(path) => (path, path),
        Picked::Nodes(nodes) => (nodes, &[][..]),
    };
    let mut canvas = CharacterGrid::new(piece, placed);
    for (edge, wire) in &placed.wires {
        let [one, other] = edge.ends.map(|end| piece.nodes[end]);
        let is_on_path = path.windows(2).any(|step| step == [one, other] || step == [other, one]);
        canvas.wire(edge, wire, if is_on_path { Role::Current } else { Role::Plain });
    }
    for (node, &spot) in placed.spots.iter().flatten().enumerate() {
        canvas.node(node, spot, if nodes.contains(&piece.nodes[node]) { Role::Current } else { Role::Name });
    }
    let join = |parts: BTreeMap<i32, Line>| {
        parts
            .into_iter()
            .fold(Line::default(), |line, (column, part)| line.padded(column as usize).then(part))
    };
    canvas.rows.into_iter().map(join).collect()
}

struct CharacterGrid<'a> {
    piece: &'a SketchPiece,
    /// The first row of the grid that is in use.
    top: i32,
    /// The characters that each column of the grid covers.
    columns: BTreeMap<i32, Range<i32>>,
    /// What each line holds, by where it starts.
    rows: Vec<BTreeMap<i32, Line>>,
}

impl<'a> CharacterGrid<'a> {
    fn new(piece: &'a SketchPiece, placed: &Placement) -> CharacterGrid<'a> {
        let (mut columns, mut left) = (BTreeMap::new(), 0);
        for (column, width) in placed.column_widths(piece) {
            columns.insert(column, left..left + width as i32);
            left += (width + piece.column_gap()) as i32;
        }
        let (top, bottom) = span(placed.all_spots().map(|spot| spot.row));
        let rows = vec![BTreeMap::new(); (bottom - top) as usize * piece.row_pitch() + 1];
        CharacterGrid { piece, top, columns, rows }
    }

    /// The character in the middle of a spot of the grid.
    fn centre(&self, spot: Spot) -> Spot {
        let covered = &self.columns[&spot.column];
        let row = (spot.row - self.top) * self.piece.row_pitch() as i32;
        Spot { row, column: (covered.start + covered.end - 1) / 2 }
    }

    fn put(&mut self, at: Spot, text: Line) {
        self.rows[at.row as usize].insert(at.column, text);
    }

    /// Brackets are as wide as their column, so that a diagonal meets them at a corner.
    fn node(&mut self, node: usize, spot: Spot, role: Role) {
        let covered = self.columns[&spot.column].clone();
        let mut text = Line::of(role, &self.piece.labels[node]);
        if self.piece.has_brackets {
            let indent = 1 + (covered.len() - self.piece.widths[node]) / 2;
            text =
                Line::plain("[").padded(indent).then(text).padded(covered.len() - 1).with(Role::Plain, "]");
        }
        self.put(Spot { column: covered.start, ..self.centre(spot) }, text);
    }

    fn wire(&mut self, edge: &SketchEdge, wire: &Wire, role: Role) {
        let (from, to) = (wire.0[0], wire.0[wire.0.len() - 1]);
        if wire.is_diagonal() {
            let row = (self.centre(from).row + self.centre(to).row) / 2;
            let column = self.columns[&from.column.min(to.column)].end + 1;
            let is_falling = (from.row < to.row) == (from.column < to.column);
            return self.put(Spot { row, column }, Line::of(role, if is_falling { "\\" } else { "/" }));
        }
        let corners: Vec<Spot> = wire.0.iter().map(|&corner| self.centre(corner)).collect();
        let is_under = |end: Spot, at: &Spot| {
            at.row == self.centre(end).row && self.columns[&end.column].contains(&at.column)
        };
        let mut marks = Vec::new();
        for leg in corners.windows(2) {
            let stroke = if leg[0].row == leg[1].row { "-" } else { "|" };
            let showing = leg[0].line_to(leg[1]).filter(|at| !is_under(from, at) && !is_under(to, at));
            marks.extend(showing.map(|at| (at, if at == leg[1] { "+" } else { stroke })));
        }
        for (has_head, index, end) in [(edge.heads[0], 0, from), (edge.heads[1], marks.len() - 1, to)] {
            if has_head {
                marks[index].1 = arrowhead(marks[index].0, self.centre(end));
            }
        }
        for (at, mark) in marks {
            self.put(at, Line::of(role, mark));
        }
    }
}

fn arrowhead(at: Spot, node: Spot) -> &'static str {
    match (node.row - at.row, node.column - at.column) {
        (1.., _) => "v",
        (..0, _) => "^",
        (0, 1..) => ">",
        (0, _) => "<",
    }
}
