//! A maze, a chessboard or the jugs' states as a grid, and any other puzzle in layers.

use std::collections::HashMap;

use super::canvas::{Canvas, GroupData, point};
use super::label::Label;
use super::palette::{self, FAINT, Font, INK, Look, PAPER, Pen};
use crate::graph::puzzles::{Cell, Jugs, Puzzle};
use crate::graph::{NodeId, Point};
use crate::render::figure::puzzle::{Arrangement, PuzzleDrawing, PuzzleGrid};
use crate::render::figure::{Mark, Marks, NodeState};

const BETWEEN_PANELS: f64 = 50.0;
const BETWEEN_STATES: Point = point(22.0, 34.0);
const TITLE: Font = Font::NAME.sized(22.0).bold();
const JUG: Point = point(16.0, 30.0);

const SEAM: Pen = Pen::solid("#c9d0d8", 1.0);
const FLOOR: Look = Look { class: "floor", fill: PAPER, pen: SEAM };
const DARK_SQUARE: Look = Look { class: "floor dark", fill: "#e2e7ee", pen: SEAM };
const WALL: Look = Look { class: "wall", fill: "#3d4856", pen: Pen::solid("#3d4856", 1.0) };
const GLASS: Look = Look { class: "glass", fill: "none", pen: Pen::solid(INK, 1.2) };
const WATER: Look = Look { class: "water", fill: "#2f7fd1", pen: Pen::solid("none", 0.0) };

pub fn puzzle(picture: &PuzzleDrawing, panels: &[&Marks]) -> Canvas {
    let (mut canvas, mut left) = (Canvas::default(), 0.0);
    for panel in panels {
        let mut drawing = PanelPainter { picture, panel, canvas: &mut canvas, left };
        let width = match &picture.arrangement {
            Arrangement::Grid(grid) => drawing.grid(grid),
            Arrangement::Layers(layers) => drawing.layers(layers),
        };
        let width = panel.title.as_ref().map_or(width, |title| {
            // The first layer's states are centred on 0, where a grid has its edge.
            let rise = if matches!(picture.arrangement, Arrangement::Grid(_)) { 18.0 } else { 44.0 };
            canvas.text(point(left + width / 2.0, -rise), title, TITLE);
            width.max(TITLE.width_of(title))
        });
        left += width + BETWEEN_PANELS;
    }
    let titles = panels.iter().filter_map(|panel| panel.title.clone());
    canvas.titled(&std::iter::once(picture.subject()).chain(titles).collect::<Vec<_>>().join(". "))
}

/// One panel, whose top is at 0.
struct PanelPainter<'a> {
    picture: &'a PuzzleDrawing,
    panel: &'a Marks,
    canvas: &'a mut Canvas,
    left: f64,
}

impl PanelPainter<'_> {
    /// Returns its width.
    fn grid(&mut self, grid: &PuzzleGrid) -> f64 {
        let puzzle = &*self.picture.puzzle;
        let side = match puzzle {
            Puzzle::Jugs(_) => 72.0,
            Puzzle::Knight(_) => 42.0,
            _ => 32.0,
        };
        let left = self.left;
        let centre =
            |Cell { row, column }| point(left + (column as f64 + 0.5) * side, (row as f64 + 0.5) * side);
        // Each state of the jugs has its name on it, and a race needs the room.
        if !matches!(puzzle, Puzzle::Jugs(_)) && self.panel.title.is_none() {
            for (row, label) in grid.row_labels.iter().enumerate() {
                self.canvas.text(point(left - 14.0, centre(Cell { row, column: 0 }).y), label, Font::NOTE);
            }
            for (column, label) in grid.column_labels.iter().enumerate() {
                self.canvas.text(point(centre(Cell { row: 0, column }).x, -12.0), label, Font::NOTE);
            }
        }

        let mut centres = HashMap::new();
        for (cell, node) in grid.cells() {
            match node {
                Some(node) => {
                    centres.insert(node, centre(cell));
                    self.cell(node, cell, centre(cell), side);
                }
                None if self.picture.maze().is_some() => {
                    self.canvas.group(
                        GroupData { cell: Some(cell.to_string()), ..GroupData::default() },
                        None,
                        |canvas| {
                            canvas.rectangle(centre(cell), point(side, side), 0.0, WALL);
                        },
                    );
                }
                None => {}
            }
        }
        let size = point(grid.column_labels.len() as f64, grid.row_labels.len() as f64) * side;
        for step in self.panel.path.windows(2) {
            let Some((&from, &to)) = centres.get(&step[0]).zip(centres.get(&step[1])) else { continue };
            self.step(from, to, side, size);
        }
        size.x
    }

    fn cell(&mut self, node: NodeId, cell: Cell, centre: Point, side: f64) {
        let PuzzleDrawing { graph, puzzle, .. } = self.picture;
        let (name, mark) = (graph.name(node), self.panel.get(node));
        let title = self.panel.in_words(node, |node| graph.name(node));
        let is_dark =
            matches!(**puzzle, Puzzle::Knight(knight) if (knight.side + cell.row + cell.column) % 2 == 1);
        let look = mark.map_or(if is_dark { DARK_SQUARE } else { FLOOR }, look);
        // A thick outline is kept inside its cell, where the next cannot cover it.
        let size = point(side, side) - point(1.0, 1.0) * (look.pen.width - 1.0);
        let number = mark.and_then(number).unwrap_or_default();

        let data = GroupData { cell: Some(cell.to_string()), ..GroupData::marked_node(name, mark) };
        self.canvas.group(data, Some(&title), |canvas| match &**puzzle {
            Puzzle::Maze(maze) => {
                canvas.rectangle(centre, size, 0.0, look);
                match maze.letter(cell) {
                    Some(letter) => canvas.text(centre, letter, TITLE),
                    None if number.is_empty() => {}
                    None => canvas.text(centre, &number, Font::NAME.sized(16.0)),
                }
            }
            Puzzle::Jugs(jugs) => {
                canvas.rectangle(centre, size - point(6.0, 6.0), 8.0, look);
                draw_jugs(canvas, *jugs, [cell.row, cell.column], centre + point(-8.0, 6.0));
                canvas.text(centre + point(0.0, 20.0), name, Font::NAME.sized(15.0));
                canvas.text(centre + point(22.0, -18.0), &number, Font::NAME.bold());
            }
            Puzzle::Knight(_) | Puzzle::Explored(_) => {
                canvas.rectangle(centre, size, 0.0, look);
                match mark {
                    Some(Mark { state: NodeState::Start | NodeState::End, .. }) => {
                        canvas.text(centre, name, TITLE)
                    }
                    _ if !number.is_empty() => canvas.text(centre, &number, TITLE),
                    _ => canvas.text(centre, name, Font { color: FAINT, ..Font::NAME }),
                }
            }
        });
    }

    /// One step of a path. `side` is that of a cell, and `size` that of the grid.
    fn step(&mut self, from: Point, to: Point, side: f64, size: Point) {
        let along = (to - from).unit();
        match *self.picture.puzzle {
            Puzzle::Maze(_) => self.canvas.line(&[from + along * 13.0, to - along * 13.0], Pen::MARKED),
            Puzzle::Jugs(_) => {
                // A straight line along the rim of the grid would run over the states between.
                let halfway = (from + to) * 0.5;
                let is_on_rim =
                    |place: f64, middle: f64, size: f64| (place - middle).abs() > size / 2.0 - side;
                let middle = point(self.left, 0.0) + size * 0.5;
                let runs_along_rim = (from.x == to.x && is_on_rim(from.x, middle.x, size.x))
                    || (from.y == to.y && is_on_rim(from.y, middle.y, size.y));
                let inward = if runs_along_rim { (middle - halfway).unit() } else { Point::default() };
                let bend = halfway + inward * (1.6 * side);
                let edge_of_cell = |centre: Point| {
                    let toward = bend - centre;
                    centre + toward * (0.44 * side / toward.x.abs().max(toward.y.abs()))
                };
                self.arrow(edge_of_cell(from), bend, edge_of_cell(to), Pen::accent(3.0));
            }
            _ => {
                let (start, end) = (from + along * (0.3 * side), to - along * (0.3 * side));
                self.arrow(start, (from + to) * 0.5, end, Pen::accent(3.0));
            }
        }
    }

    fn arrow(&mut self, start: Point, bend: Point, tip: Point, pen: Pen) {
        let end = self.canvas.arrowhead(tip, bend, pen);
        self.canvas.bow(start, bend, end, pen);
    }

    /// Returns its width.
    fn layers(&mut self, layers: &[Vec<NodeId>]) -> f64 {
        let (graph, panel) = (&self.picture.graph, self.panel);
        let label = |node| {
            let number = panel.get(node).and_then(number).unwrap_or_default();
            Label::new(graph.name(node), Font::NAME).with_note(&number, Font::NOTE.bold())
        };
        let labels: Vec<Label> = graph.nodes().map(label).collect();
        let largest = labels
            .iter()
            .fold(Point::default(), |most, label| point(most.x.max(label.size.x), most.y.max(label.size.y)));
        let pitch = largest + BETWEEN_STATES;
        let width = pitch.x * layers.iter().map(Vec::len).max().unwrap_or(0) as f64;
        let mut centres = vec![Point::default(); labels.len()];
        for (distance, layer) in layers.iter().enumerate() {
            for (place, &node) in layer.iter().enumerate() {
                let across = (place as f64 - (layer.len() - 1) as f64 / 2.0) * pitch.x;
                centres[node as usize] = point(self.left + width / 2.0 + across, distance as f64 * pitch.y);
            }
        }

        let has_step = |from, to| panel.path.windows(2).any(|step| step == [from, to]);
        for from in graph.nodes() {
            for &to in graph.neighbors(from).iter().filter(|&&to| to != from) {
                let is_two_way = graph.neighbors(to).contains(&from);
                let is_step = has_step(from, to);
                if is_two_way && !is_step && (from > to || has_step(to, from)) {
                    continue;
                }
                let ends = [from, to].map(|node| (centres[node as usize], &labels[node as usize]));
                let pen = if is_step { Pen::MARKED } else { Pen::QUIET };
                let names = GroupData::edge(graph.name(from), graph.name(to));
                self.canvas
                    .group(names, None, |canvas| edge(canvas, ends, pitch, pen, is_step || !is_two_way));
            }
        }
        for (node, label) in graph.nodes().zip(&labels) {
            let look = panel.get(node).map_or(Look::NODE, look);
            let title = panel.in_words(node, |node| graph.name(node));
            label.draw(GroupData::node(&label.name), &title, self.canvas, centres[node as usize], look);
        }
        width
    }
}

/// An edge that joins two layers next to each other is straight. Any other bows, to miss the states between.
fn edge(
    canvas: &mut Canvas,
    [(from, source), (to, target)]: [(Point, &Label); 2],
    pitch: Point,
    pen: Pen,
    has_head: bool,
) {
    let (along, layers_apart) = ((to - from).unit(), ((to.y - from.y).abs() / pitch.y).round());
    let bow = match layers_apart as usize {
        0 => pitch.y,
        1 => 0.0,
        _ => 0.7 * layers_apart * pitch.x,
    };
    let bend = (from + to) * 0.5 + point(-along.y, along.x) * bow;
    let (start, tip) = (from + source.rim(bend - from), to + target.rim(bend - to));
    let end = if has_head { canvas.arrowhead(tip, bend, pen) } else { tip };
    canvas.bow(start, bend, end, pen);
}

/// Both jugs to one scale, standing on either side of `foot`.
fn draw_jugs(canvas: &mut Canvas, Jugs { sizes }: Jugs, amounts: [usize; 2], foot: Point) {
    let litre = JUG.y / sizes[0].max(sizes[1]) as f64;
    for (jug, side) in [-1.0, 1.0].into_iter().enumerate() {
        for (litres, look) in [(amounts[jug], WATER), (sizes[jug], GLASS)] {
            let size = point(JUG.x, litre * litres as f64);
            canvas.rectangle(foot + point(side * (JUG.x / 2.0 + 2.0), -size.y / 2.0), size, 1.0, look);
        }
    }
}

/// A cell has no room for a badge, so it has looks of its own.
fn look(mark: Mark) -> Look {
    match mark.state {
        NodeState::Done => {
            Look { class: "flooded", fill: mark.distance().map_or("#b8d8f5", palette::disk), pen: SEAM }
        }
        NodeState::Waiting => Look { class: "queued", fill: PAPER, pen: Pen::solid(INK, 2.5).dashed() },
        NodeState::Current => Look { pen: Pen::accent(6.0), ..Look::MARKED },
        _ => Look { pen: Pen::accent(1.5), ..Look::MARKED },
    }
}

fn number(mark: Mark) -> Option<String> {
    mark.settled_number().map(|number| number.to_string())
}
