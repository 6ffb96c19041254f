//! A tree of calls from the top down, in several forms, so that all of it fits on any screen. Time runs to the right.

use super::canvas::{Canvas, point};
use super::label::Label;
use super::palette::{self, Look, Pen};
use super::tree::{BranchStyle, group_data};
use crate::graph::Point;
use crate::render::figure::NodeState;
use crate::render::figure::tree::{Branch, StandsFor, TreeDrawing};

const SIBLING_GAP: f64 = 5.0;
const ROW_GAP: f64 = 16.0;
/// A longer argument is left out of the smallest form.
const SHORT_ARGUMENT: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum CallDetail {
    /// `tower(3, 0, 2)`, over its note.
    Whole,
    /// `3, 0, 2`, over its note.
    ArgumentsAndNote,
    /// `tower(3, 0, 2)`, for a tree that is short of height and not of width.
    NameAndArguments,
    Arguments,
    /// `3`, which is most often the size of the problem.
    FirstArgument,
}

/// The most detailed first.
pub fn forms(tree: &TreeDrawing) -> Vec<Canvas> {
    use CallDetail::*;
    [Whole, ArgumentsAndNote, NameAndArguments, Arguments, FirstArgument]
        .map(|detail| form(tree, detail))
        .into()
}

fn form(tree: &TreeDrawing, detail: CallDetail) -> Canvas {
    let (roots, _) = side_by_side(&tree.roots, detail);
    let tallest = roots.iter().map(PlacedCall::tallest).fold(0.0, f64::max);
    let mut canvas = Canvas::default();
    for root in &roots {
        root.draw(&mut canvas, point(root.offset, 0.0), tallest + ROW_GAP);
    }
    canvas.titled("The tree of calls")
}

/// How far a subtree reaches to the left and to the right in each of its rows.
type Silhouette = Vec<[f64; 2]>;

struct PlacedCall<'a> {
    branch: &'a Branch,
    style: BranchStyle,
    label: Label,
    /// To the right of its parent.
    offset: f64,
    children: Vec<PlacedCall<'a>>,
}

impl<'a> PlacedCall<'a> {
    fn of(branch: &'a Branch, detail: CallDetail) -> (PlacedCall<'a>, Silhouette) {
        let style = BranchStyle::of(branch);
        let label = label(branch, &style, detail);
        let (children, mut silhouette) = side_by_side(&branch.children, detail);
        silhouette.insert(0, [-label.size.x / 2.0, label.size.x / 2.0]);
        (PlacedCall { branch, style, label, offset: 0.0, children }, silhouette)
    }

    fn tallest(&self) -> f64 {
        self.children.iter().map(PlacedCall::tallest).fold(self.label.size.y, f64::max)
    }

    /// `pitch` is from one row to the next.
    fn draw(&self, canvas: &mut Canvas, centre: Point, pitch: f64) {
        let place = |child: &PlacedCall| centre + point(child.offset, pitch);
        // Lines share their first stretch, so the boldest must come last.
        let mut children: Vec<&PlacedCall> = self.children.iter().collect();
        children.sort_by(|a, b| a.style.pen.width.total_cmp(&b.style.pen.width));
        for child in children {
            let (to, rail) = (place(child), centre.y + pitch / 2.0);
            canvas.line(&[centre, point(centre.x, rail), point(to.x, rail), to], child.style.pen);
        }
        let Branch { label, note, state, stands_for, .. } = self.branch;
        let look = match stands_for {
            StandsFor::Move(_, made) if *state == NodeState::Done => {
                Look { class: "layer", fill: palette::disk(made.disk), pen: Pen::OUTLINE }
            }
            _ => self.style.look,
        };
        let title: Vec<&str> =
            [label, note, self.style.state].into_iter().filter(|text| !text.is_empty()).collect();
        self.label.draw(group_data(stands_for, label), &title.join(", "), canvas, centre, look);
        for child in &self.children {
            child.draw(canvas, place(child), pitch);
        }
    }
}

/// Packs subtrees as closely as their silhouettes allow, with the first and the last equally far from 0.
fn side_by_side(branches: &[Branch], detail: CallDetail) -> (Vec<PlacedCall<'_>>, Silhouette) {
    let (mut calls, mut all) = (Vec::new(), Silhouette::new());
    for branch in branches {
        let (call, own) = PlacedCall::of(branch, detail);
        let overlaps = all.iter().zip(&own).map(|([_, right], [left, _])| right - left + SIBLING_GAP);
        let offset = overlaps.fold(0.0, f64::max);
        for (row, [left, right]) in own.into_iter().enumerate() {
            match all.get_mut(row) {
                Some(reach) => reach[1] = right + offset,
                None => all.push([left + offset, right + offset]),
            }
        }
        calls.push(PlacedCall { offset, ..call });
    }
    // A leaf between two wide subtrees would cling to the first.
    for index in 1..calls.len().saturating_sub(1) {
        let (before, after) = (&calls[index - 1], &calls[index + 1]);
        let middle =
            f64::midpoint(before.offset + before.label.size.x / 2.0, after.offset - after.label.size.x / 2.0);
        if calls[index].children.is_empty() {
            calls[index].offset = middle;
        }
    }
    let middle = calls.last().map_or(0.0, |last| last.offset / 2.0);
    for call in &mut calls {
        call.offset -= middle;
    }
    (calls, all.into_iter().map(|reach| reach.map(|side| side - middle)).collect())
}

/// Its size does not depend on the branch's state, so that nothing shifts as the calls are made.
fn label(branch: &Branch, style: &BranchStyle, detail: CallDetail) -> Label {
    let arguments = branch.label.split_once('(').map(|(_, rest)| rest.strip_suffix(')').unwrap_or(rest));
    let first = arguments
        .and_then(|all| all.split(',').next())
        .filter(|first| first.chars().count() <= SHORT_ARGUMENT);
    let (text, note) = match (&branch.stands_for, detail) {
        (StandsFor::Move(_, made), CallDetail::Whole) => {
            (format!("disk {}", made.disk), format!("{} → {}", made.from, made.to))
        }
        (StandsFor::Move(_, made), _) => return Label::token(&made.disk.to_string(), style.note.plain()),
        (_, CallDetail::Whole) => (branch.label.clone(), branch.note.clone()),
        (_, CallDetail::ArgumentsAndNote) => (arguments.unwrap_or("…").into(), branch.note.clone()),
        (_, CallDetail::NameAndArguments) => (branch.label.clone(), String::new()),
        (_, CallDetail::Arguments) => (arguments.unwrap_or("…").into(), String::new()),
        (_, CallDetail::FirstArgument) => (first.unwrap_or("…").into(), String::new()),
    };
    Label::new(&text, style.name.plain()).with_note(&note, style.note.plain()).snug()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    fn random_branch(random: &mut Random, depth: u64) -> Branch {
        let label = format!("f({})", "9".repeat(1 + random.next_u64() as usize % 12));
        let children =
            (0..random.next_u64() % (depth + 1)).map(|_| random_branch(random, depth - 1)).collect();
        Branch {
            label,
            note: String::new(),
            state: NodeState::Waiting,
            stands_for: StandsFor::Nothing,
            children,
        }
    }

    fn gather_rows(calls: &[PlacedCall], x: f64, row: usize, rows: &mut Vec<Vec<[f64; 2]>>) {
        rows.resize(rows.len().max(row + 1), Vec::new());
        for call in calls {
            rows[row].push([-0.5, 0.5].map(|side| x + call.offset + side * call.label.size.x));
            gather_rows(&call.children, x + call.offset, row + 1, rows);
        }
    }

    #[test]
    fn the_calls_of_a_row_are_in_order_and_never_overlap() {
        for seed in 0..200 {
            let mut random = Random::new(seed);
            let roots = [random_branch(&mut random, 5), random_branch(&mut random, 3)];
            let mut rows = Vec::new();
            gather_rows(&side_by_side(&roots, CallDetail::Whole).0, 0.0, 0, &mut rows);
            assert!(rows.iter().flat_map(|row| row.windows(2)).all(|pair| pair[0][1] < pair[1][0]), "{seed}");
        }
    }
}
