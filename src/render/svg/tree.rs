//! The tree of calls, or of a search. It grows to the right, so that time runs down the page.

use super::canvas::{Canvas, GroupData, point};
use super::label::Label;
use super::palette::{ACCENT, FAINT, Font, Look, PAPER, Pen};
use crate::graph::{NodeId, Point};
use crate::render::figure::tree::{Branch, StandsFor, TreeDrawing};
use crate::render::figure::{Mark, Marks, NodeState};

const COLUMN_GAP: f64 = 44.0;
const ROW_GAP: f64 = 8.0;
/// A tree that would be wider than this in columns is drawn as an indented list.
const WIDEST: f64 = 1_300.0;
const INDENT: f64 = 30.0;

/// How a branch shows its state.
pub struct BranchStyle {
    pub look: Look,
    /// For the line from its parent.
    pub pen: Pen,
    pub name: Font,
    pub note: Font,
    /// In a word, if it needs one.
    pub state: &'static str,
}

impl BranchStyle {
    pub fn of(branch: &Branch) -> BranchStyle {
        let plain =
            if branch.is_move() { Look { class: "move", fill: PAPER, ..Look::NODE } } else { Look::NODE };
        let (name, note, trunk) = (Font::NAME, Font::NOTE, Pen::accent(3.0));
        let (look, pen, name, note, state) = match branch.state {
            NodeState::Running => {
                (Look { class: "node running", pen: Pen::accent(2.0), ..plain }, trunk, name, note, "")
            }
            NodeState::Current => {
                (Look::MARKED, trunk, name.bold(), Font { color: ACCENT, ..note.bold() }, "now")
            }
            NodeState::Done => (Look::QUIET, Pen::QUIET, Font { color: FAINT, ..name }, note, "done"),
            NodeState::Right => (Look::RIGHT, Pen::EDGE, name, note, "right"),
            NodeState::Wrong => (Look::WRONG, Pen::EDGE, name.bold(), note.bold(), "wrong"),
            _ => (plain, Pen::EDGE, name, note, ""),
        };
        BranchStyle { look, pen, name, note, state }
    }
}

pub fn group_data<'a>(stands_for: &StandsFor, name: &'a str) -> GroupData<'a> {
    match stands_for {
        StandsFor::Call(event) => GroupData { call: Some(event.to_string()), ..GroupData::default() },
        StandsFor::Move(event, _) => GroupData { disk_move: Some(event.to_string()), ..GroupData::default() },
        StandsFor::Node(_) => GroupData::node(name),
        StandsFor::Nothing => GroupData::default(),
    }
}

struct TreeBox {
    label: Label,
    stands_for: StandsFor,
    look: Look,
    /// Of a node of a search, with its name and meaning in words.
    mark: Option<(Mark, String)>,
    pen: Pen,
    /// The middle of its left side.
    left: Point,
    children: Vec<TreeBox>,
}

impl TreeBox {
    fn of(branch: &Branch, mark_of: &impl Fn(NodeId) -> Option<(Mark, String)>) -> TreeBox {
        let BranchStyle { look, pen, name, note, state } = BranchStyle::of(branch);
        let remarks: Vec<&str> = [&branch.note, state].into_iter().filter(|text| !text.is_empty()).collect();
        let label = Label::new(&branch.label, name).with_note(&remarks.join(", "), note);
        TreeBox {
            label,
            stands_for: branch.stands_for.clone(),
            look,
            mark: if let StandsFor::Node(node) = branch.stands_for { mark_of(node) } else { None },
            pen,
            left: Point::default(),
            children: branch.children.iter().map(|child| TreeBox::of(child, mark_of)).collect(),
        }
    }

    fn measure_columns(&self, depth: usize, widths: &mut Vec<f64>) {
        widths.resize(widths.len().max(depth + 1), 0.0);
        widths[depth] = widths[depth].max(self.label.size.x + COLUMN_GAP);
        for child in &self.children {
            child.measure_columns(depth + 1, widths);
        }
    }

    /// Gives the node a row of its own, under the rows that reach down to `bottom`.
    fn take_row(&mut self, x: f64, height: f64, bottom: &mut f64) {
        self.left = point(x, *bottom + height / 2.0);
        *bottom += height + ROW_GAP;
    }

    /// Each leaf has a row, and each parent is level with its middle child. Together the rows are at least
    /// `height` tall, so that there is room for the node's ancestors.
    fn place_in_columns(&mut self, x: f64, widths: &[f64], height: f64, bottom: &mut f64) {
        let (height, count) = (height.max(self.label.size.y), self.children.len());
        if count == 0 {
            return self.take_row(x, height, bottom);
        }
        for child in &mut self.children {
            child.place_in_columns(x + widths[0], &widths[1..], height / count as f64, bottom);
        }
        let [above, below] = [(count - 1) / 2, count / 2].map(|middle| self.children[middle].left.y);
        self.left = point(x, f64::midpoint(above, below));
    }

    fn place_indented(&mut self, x: f64, bottom: &mut f64) {
        self.take_row(x, self.label.size.y, bottom);
        for child in &mut self.children {
            child.place_indented(x + INDENT, bottom);
        }
    }

    fn draw(&self, canvas: &mut Canvas, is_indented: bool) {
        // Lines share their first stretch, so the boldest must come last.
        let mut children: Vec<&TreeBox> = self.children.iter().collect();
        children.sort_by(|a, b| a.pen.width.total_cmp(&b.pen.width));
        for &TreeBox { left: to, pen, .. } in children {
            if is_indented {
                let rail = self.left.x + INDENT / 2.0;
                canvas.line(&[point(rail, self.left.y), point(rail, to.y), to], pen);
            } else {
                let (from, rail) = (self.left + point(self.label.size.x, 0.0), to.x - COLUMN_GAP / 2.0);
                canvas.line(&[from, point(rail, from.y), point(rail, to.y), to], pen);
            }
        }
        let centre = self.left + point(self.label.size.x / 2.0, 0.0);
        match &self.mark {
            Some((mark, title)) => self.label.draw_node(canvas, centre, Some(*mark), title),
            None => self.label.draw(
                group_data(&self.stands_for, &self.label.name),
                &self.label.name,
                canvas,
                centre,
                self.look,
            ),
        }
        for child in &self.children {
            child.draw(canvas, is_indented);
        }
    }
}

pub fn tree(tree: &TreeDrawing, marks: &Marks) -> Canvas {
    let name = |node| tree.roots.iter().find_map(|root| root.name_of(node)).unwrap_or_default();
    let mark_of = |node| Some((marks.get(node)?, marks.in_words(node, name)));
    let mut roots: Vec<TreeBox> = tree.roots.iter().map(|root| TreeBox::of(root, &mark_of)).collect();
    let mut widths = Vec::new();
    for root in &roots {
        root.measure_columns(0, &mut widths);
    }
    let is_indented = widths.iter().sum::<f64>() > WIDEST;

    let (mut canvas, mut bottom) = (Canvas::default(), 0.0);
    for root in &mut roots {
        match is_indented {
            true => root.place_indented(0.0, &mut bottom),
            false => root.place_in_columns(0.0, &widths, 0.0, &mut bottom),
        }
        root.draw(&mut canvas, is_indented);
    }
    let (title, caption) = match tree.is_of_search() {
        _ if roots.is_empty() => ("The tree of calls", "The disks are already there, so there are no calls."),
        _ if tree.roots[0].state == NodeState::Wrong => {
            ("The call at fault", "The call at fault, and the calls that it made.")
        }
        false => ("The tree of calls", "Each call does what branches from it, from the top down."),
        true => ("The tree of a search", "Each node branches from the one that found it."),
    };
    canvas.caption(caption);
    canvas.titled(title)
}
