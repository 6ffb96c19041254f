//! The Hanoi graph as a Sierpinski triangle: where each position belongs in it, and the triangle as text.

use super::names::{arrows, names_line, slashed};
use super::{Page, View};
use crate::base::markup::{Line, Role};
use crate::base::text::{commas, counted};
use crate::hanoi::{Peg, Position, state_graph};
use crate::shell::Style;

const TEXT_DISKS: usize = 3;

pub struct Triangle {
    pub disks: usize,
    pub marked: Marked,
}

pub enum Marked {
    Nothing,
    Live(Position),
    Path(Vec<Position>),
}

impl Marked {
    pub fn positions(&self) -> &[Position] {
        match self {
            Marked::Nothing => &[],
            Marked::Live(position) => std::slice::from_ref(position),
            Marked::Path(positions) => positions,
        }
    }
}

/// A point of the triangle. Neighbours in a row are two columns apart, and those in the next row are one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub row: usize,
    pub column: usize,
}

impl Spot {
    /// The tower on peg 0 is at the top, that on peg 1 at the bottom left, and that on peg 2 at the bottom right.
    ///
    /// The largest disk chooses one of three smaller triangles, the next disk one of three inside that, and so
    /// on. Each is mirrored, because a disk can cross between two pegs only when the rest are on the third.
    pub fn of(position: &Position) -> Spot {
        let mut spot = Spot { row: 0, column: (1 << position.disks()) - 1 };
        let [mut top, mut left, mut right] = Peg::ALL;
        for disk in (0..position.disks()).rev() {
            let side = 1 << disk;
            match position.peg_of(disk) {
                peg if peg == top => (left, right) = (right, left),
                peg if peg == left => {
                    spot = Spot { row: spot.row + side, column: spot.column - side };
                    (top, right) = (right, top);
                }
                _ => {
                    spot = Spot { row: spot.row + side, column: spot.column + side };
                    (top, left) = (left, top);
                }
            }
        }
        spot
    }
}

impl Triangle {
    /// Each edge once, from its upper or left end.
    pub fn edges(&self) -> impl Iterator<Item = (Spot, Spot)> {
        state_graph::positions(self.disks).flat_map(|position| {
            let from = Spot::of(&position);
            let ends: Vec<Spot> = state_graph::neighbors(&position).map(|next| Spot::of(&next)).collect();
            ends.into_iter().filter(move |&to| from < to).map(move |to| (from, to))
        })
    }

    pub fn size(&self) -> String {
        format!(
            "The Hanoi graph of {} has {} and {} edges.",
            counted(self.disks, "disk"),
            counted(state_graph::node_count(self.disks), "position"),
            commas(state_graph::arc_count(self.disks) / 2u8)
        )
    }

    fn lines(&self, has_color: bool) -> Vec<Line> {
        // The longest name is a tower's, and a marked name has a bracket at each end.
        let widest = self.disks + "[/-/-]".len();
        let centre = |spot: Spot| widest / 2 + spot.column * (widest / 2 + 1);
        let mut rows: Vec<Vec<(usize, Line)>> = vec![Vec::new(); (2 << self.disks) - 1];
        for position in state_graph::positions(self.disks) {
            let (spot, name) = (Spot::of(&position), slashed(position.to_string()));
            let label = match self.marked.positions().contains(&position) {
                true => Line::of(Role::Current, format!("[{name}]")),
                false => Line::of(Role::Name, name),
            };
            rows[2 * spot.row].push((centre(spot) - label.width() / 2, label));
        }
        // A hyphen would be taken for an empty peg.
        let level = if has_color { "─" } else { "=" };
        for (from, to) in self.edges() {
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

    /// For a triangle that is too large for text, and for screen readers.
    fn describe(&self, page: &mut Page) {
        page.say(self.size());
        match &self.marked {
            Marked::Nothing => {}
            Marked::Live(position) => {
                let next: Vec<String> =
                    state_graph::neighbors(position).map(|next| next.to_string()).collect();
                let opening = format!("Your game is at \"{position}\". Its neighbours are: ");
                page.wrap(Line::plain(opening).then(names_line(next.iter().map(String::as_str), next.len())));
            }
            Marked::Path(path) => {
                page.wrap(arrows(path.iter().map(Position::to_string), &path.len().into(), " -> "))
            }
        }
        page.offer_svg(if matches!(self.marked, Marked::Path(_)) { "path" } else { "graph" });
    }
}

impl View for Triangle {
    fn show(&self, page: &mut Page) {
        let lines = (self.disks <= TEXT_DISKS && page.style != Style::Words)
            .then(|| self.lines(page.screen.has_color))
            .filter(|lines| super::table::widest(lines) <= page.screen.width);
        let Some(lines) = lines else { return self.describe(page) };
        page.lines(lines);
        let marks = match &self.marked {
            Marked::Nothing => String::new(),
            Marked::Live(_) => " Your game is in [brackets].".into(),
            Marked::Path(path) => {
                format!(" The path of {} is in [brackets].", counted(path.len() - 1, "move"))
            }
        };
        page.tell(Role::Faint, format!("Each line is a legal move.{marks}"));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_position_has_its_own_spot_and_every_move_is_a_short_line() {
        for disks in 0..=6 {
            let spots: BTreeSet<Spot> = state_graph::positions(disks).map(|at| Spot::of(&at)).collect();
            assert_eq!(state_graph::node_count(disks), spots.len().into());
            let edges: Vec<_> = Triangle { disks, marked: Marked::Nothing }.edges().collect();
            assert_eq!(state_graph::arc_count(disks), (2 * edges.len()).into());
            for (from, to) in edges {
                assert!(matches!((to.row - from.row, to.column.abs_diff(from.column)), (0, 2) | (1, 1)));
            }
        }
    }
}
