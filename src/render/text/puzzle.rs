//! A puzzle drawn with characters, or else put into words.

use super::sheet::Sheet;
use super::table::widest;
use crate::base::markup::{Line, Role};
use crate::base::text::excerpt;
use crate::graph::NodeId;
use crate::graph::puzzles::{Cell, Puzzle};
use crate::render::Style;
use crate::render::figure::puzzle::{Arrangement, PuzzleDrawing, PuzzleGrid};
use crate::render::figure::{Mark, Marks, NodeState};
use crate::render::names::names_line;
use crate::syntax::word::quote;

/// The widths that a cell may have, with the best first.
const CELL_WIDTHS: [usize; 3] = [3, 2, 1];
const BETWEEN_PANELS: usize = 2;

/// What each sign means, in the order of a picture's key.
const SIGNS: [(NodeState, &str, &str); 6] = [
    (NodeState::Start, "S", "start"),
    (NodeState::End, "E", "end"),
    (NodeState::Current, "@", "now"),
    (NodeState::Waiting, "?", "in the queue"),
    (NodeState::Running, "+", "on the stack"),
    (NodeState::Done, "o", "explored"),
];

/// One way of drawing a picture's grid.
#[derive(Clone, Copy)]
struct GridStyle<'a> {
    picture: &'a PuzzleDrawing,
    panels: &'a [&'a Marks],
    grid: &'a PuzzleGrid,
    cell_width: usize,
    has_color: bool,
    /// Whether a path's steps are numbered, where they are not simply next to each other.
    numbers_steps: bool,
}

impl Sheet {
    pub fn puzzle(&mut self, picture: &PuzzleDrawing, panels: &[&Marks]) {
        match &picture.arrangement {
            _ if self.style == Style::Words => self.puzzle_in_words(picture, panels),
            Arrangement::Grid(grid) => self.grids(picture, panels, grid),
            Arrangement::Layers(layers) => self.layers(picture, panels, layers),
        }
    }

    fn grids(&mut self, picture: &PuzzleDrawing, panels: &[&Marks], grid: &PuzzleGrid) {
        let has_color = self.screen.has_color;
        let numbers_steps = picture.maze().is_none() && panels.len() == 1;
        let plans = cell_widths(picture, panels).into_iter().map(|cell_width| GridStyle {
            picture,
            panels,
            grid,
            cell_width,
            has_color,
            numbers_steps,
        });
        let fitting = |across: usize| {
            plans
                .clone()
                .find(|plan| across * (plan.width() + BETWEEN_PANELS) <= self.screen.width + BETWEEN_PANELS)
        };
        let Some(plan) = fitting(panels.len()).or_else(|| fitting(1)) else {
            let advice = "`draw graph FILE.svg` and `draw path FILE.svg` save pictures of it.";
            return self.tell(
                Role::Faint,
                format!("{} will not fit across this screen. {advice}", picture.subject()),
            );
        };
        self.side_by_side(&panels.iter().map(|panel| plan.lines(panel)).collect::<Vec<_>>());
        self.key(plan.key());
    }

    fn layers(&mut self, picture: &PuzzleDrawing, panels: &[&Marks], layers: &[Vec<NodeId>]) {
        let state = |panel: &Marks, node| {
            let name = excerpt(picture.graph.name(node));
            // A tuple's own brackets hold it together.
            let name = if name.starts_with('(') { name.into_owned() } else { quote(&name) };
            match panel.get(node) {
                None => Line::of(Role::Name, name),
                Some(mark) => Line::of(Role::Name, name).with(role(mark), format!(" [{}]", sign(mark))),
            }
        };
        let rows = layers.iter().enumerate().map(|(distance, layer)| {
            let states = |panel| Line::joined(layer.iter().map(|&node| state(panel, node)), "   ");
            let distance = Line::of(Role::Faint, distance.to_string());
            std::iter::once(distance).chain(panels.iter().copied().map(states)).collect()
        });
        let titles = panels.iter().map(|panel| panel.title.clone().unwrap_or("states".into()));
        let headings: Vec<String> = std::iter::once("layer".into()).chain(titles).collect();
        self.table(&headings, &rows.collect::<Vec<_>>());

        let mut key = signs_used(panels);
        if all_marks(panels).any(|mark| mark.settled_number().is_some()) {
            key.push("numbers count steps".into());
        }
        self.key(key);
    }

    fn key(&mut self, entries: Vec<String>) {
        if !entries.is_empty() {
            self.wrap(&Line::of(Role::Faint, entries.join("; ")));
        }
    }

    /// A path or a queue is in the reply's own words, so this gives only the layout and any distances.
    fn puzzle_in_words(&mut self, picture: &PuzzleDrawing, panels: &[&Marks]) {
        let list =
            |nodes: &[NodeId]| names_line(nodes.iter().map(|&node| picture.graph.name(node)), nodes.len());
        let flooded: Option<Vec<(usize, NodeId)>> = (panels[0].nodes.iter())
            .filter(|(_, mark)| !matches!(mark.state, NodeState::Start | NodeState::End))
            .map(|(&node, mark)| Some((mark.distance().filter(|_| mark.state == NodeState::Done)?, node)))
            .collect();
        for title in panels.iter().filter_map(|panel| panel.title.as_ref()) {
            self.tell(Role::Plain, format!("{title}."));
        }
        let Some(mut flooded) = flooded.filter(|_| panels.len() == 1) else { return };
        self.tell(Role::Plain, format!("{}.", picture.subject()));
        flooded.sort_unstable();
        for layer in flooded.chunk_by(|one, next| one.0 == next.0) {
            let nodes: Vec<NodeId> = layer.iter().map(|&(_, node)| node).collect();
            self.wrap(&Line::plain(format!("Distance {}: ", layer[0].0)).then(list(&nodes)));
        }
        match &picture.arrangement {
            _ if !flooded.is_empty() => {}
            Arrangement::Grid(grid) => {
                for (label, row) in grid.row_labels.iter().zip(&grid.nodes) {
                    let nodes: Vec<NodeId> = row.iter().flatten().copied().collect();
                    self.wrap(&Line::plain(format!("Row {label}: ")).then(list(&nodes)));
                }
            }
            Arrangement::Layers(layers) => {
                for (distance, layer) in layers.iter().enumerate() {
                    self.wrap(&Line::plain(format!("Layer {distance}: ")).then(list(layer)));
                }
            }
        }
    }
}

/// The jugs' states are written out if nothing is marked on them, and there is room.
fn cell_widths(picture: &PuzzleDrawing, panels: &[&Marks]) -> Vec<usize> {
    let graph = &picture.graph;
    let is_written = matches!(*picture.puzzle, Puzzle::Jugs(_)) && all_marks(panels).next().is_none();
    let for_names = graph.nodes().map(|node| graph.name(node).len() + 2).max().filter(|_| is_written);
    for_names.into_iter().chain(CELL_WIDTHS).collect()
}

fn all_marks(panels: &[&Marks]) -> impl Iterator<Item = Mark> {
    panels.iter().flat_map(|marks| marks.nodes.values().copied())
}

fn sign(mark: Mark) -> String {
    match mark.settled_number() {
        Some(number) => number.to_string(),
        None => SIGNS.iter().find(|(state, ..)| *state == mark.state).map_or("", |(_, sign, _)| sign).into(),
    }
}

fn role(mark: Mark) -> Role {
    match mark.state {
        NodeState::Done => mark.distance().map_or(Role::Faint, Role::Disk),
        NodeState::Waiting | NodeState::Running => Role::Warning,
        NodeState::Current | NodeState::OnPath | NodeState::Live => Role::Current,
        NodeState::Wrong => Role::Bad,
        NodeState::Start | NodeState::End | NodeState::Right => Role::Good,
    }
}

fn signs_used(panels: &[&Marks]) -> Vec<String> {
    let is_used =
        |state| all_marks(panels).any(|mark| mark.state == state && mark.settled_number().is_none());
    let used = SIGNS.into_iter().filter(|&(state, ..)| is_used(state));
    used.map(|(_, sign, meaning)| format!("{sign} {meaning}")).collect()
}

impl GridStyle<'_> {
    fn margin(self) -> usize {
        self.grid.row_labels.iter().map(String::len).max().unwrap_or(0) + 1
    }

    fn width(self) -> usize {
        self.margin() + self.cell_width * self.grid.column_labels.len()
    }

    /// How many of a number's last digits fit in a cell, with a space to part it from the next.
    fn digits(self) -> usize {
        (self.cell_width - 1).max(1)
    }

    /// Text as it is placed in a cell.
    fn fitted(self, text: &str) -> String {
        let text = &text[text.len().saturating_sub(self.digits())..];
        match self.cell_width {
            3 if text.len() == 1 => format!(" {text} "),
            width => format!("{text:<width$}"),
        }
    }

    fn lines(self, panel: &Marks) -> Vec<Line> {
        let mut lines = vec![self.ruler()];
        for (row, (label, nodes)) in self.grid.row_labels.iter().zip(&self.grid.nodes).enumerate() {
            let mut line = Line::of(Role::Faint, format!("{label:>0$} ", self.margin() - 1));
            for (column, &node) in nodes.iter().enumerate() {
                let (role, text) = self.cell(panel, Cell { row, column }, node);
                line.push(if self.has_color { role } else { Role::Plain }, &text);
            }
            lines.push(line);
        }
        if let Some(title) = &panel.title {
            let title = Line::of(Role::Strong, title).wrapped(widest(&lines).max(title.len().min(30)));
            lines.splice(0..0, title);
        }
        lines
    }

    /// Labels every column, or as many as there is room for.
    fn ruler(self) -> Line {
        let longest = self.grid.column_labels.iter().map(String::len).max().unwrap_or(0);
        let stride = [1, 2, 5].into_iter().find(|stride| stride * self.cell_width > longest).unwrap_or(10);
        let mut line = Line::default();
        for (column, label) in self.grid.column_labels.iter().enumerate().step_by(stride) {
            let inset = usize::from(self.cell_width >= 3 && label.len() + 2 <= self.cell_width);
            line = line.padded(self.margin() + column * self.cell_width + inset).with(Role::Faint, label);
        }
        line
    }

    fn cell(self, panel: &Marks, cell: Cell, node: Option<NodeId>) -> (Role, String) {
        let maze = self.picture.maze();
        let Some(node) = node else {
            let wall = if self.has_color { "█" } else { "#" };
            return (Role::Faint, if maze.is_some() { wall } else { " " }.repeat(self.cell_width));
        };
        let (mark, letter) = (panel.get(node), maze.and_then(|maze| maze.letter(cell)));
        match (mark, letter) {
            (Some(mark), _) if mark.state == NodeState::Current => (Role::Current, self.fitted(&sign(mark))),
            (_, Some(letter)) => (mark.map_or(Role::Good, role), self.fitted(letter)),
            (Some(mark), _) if mark.state == NodeState::OnPath && !self.numbers_steps => {
                (Role::Current, self.fitted("*"))
            }
            (Some(mark), _) => (role(mark), self.fitted(&sign(mark))),
            (None, _) if maze.is_some() => (Role::Plain, self.fitted("")),
            (None, _) if self.cell_width > CELL_WIDTHS[0] => {
                (Role::Name, format!("{:<1$}", self.picture.graph.name(node), self.cell_width))
            }
            (None, _) => (Role::Faint, self.fitted(".")),
        }
    }

    fn key(self) -> Vec<String> {
        let mut key = signs_used(self.panels);
        if !self.numbers_steps && all_marks(self.panels).any(|mark| mark.state == NodeState::OnPath) {
            key.insert(0, "* the path".into());
        }
        let numbered =
            all_marks(self.panels).filter(|mark| self.numbers_steps || mark.state != NodeState::OnPath);
        let numbers = numbered.filter_map(Mark::settled_number);
        key.extend(numbers.max().map(|largest| match self.digits() {
            digits if largest.to_string().len() <= digits => "numbers count steps".into(),
            1 => "steps, by last digit".into(),
            _ => "steps, by last digits".to_string(),
        }));
        if let Puzzle::Jugs(jugs) = *self.picture.puzzle {
            key.push(format!("litres in {} go down, and in {} across", jugs.called(0), jugs.called(1)));
        }
        key
    }
}
