//! The Hanoi graph as a Sierpinski triangle: where each position belongs in it.

use super::marks::{Marks, NodeState};
use crate::base::text::{commas, counted};
use crate::hanoi::{Peg, Position, state_graph};

/// A larger one has no names on its nodes, so it is no help in answering.
pub const NAMED_DISKS: usize = 4;

/// Its nodes are numbered as in `state_graph`.
#[derive(Clone, Copy)]
pub struct Triangle {
    pub disks: usize,
}

/// A point of the triangle. Neighbours in a row are two columns apart, and those in the next row are one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TriangleSpot {
    pub row: usize,
    pub column: usize,
}

impl TriangleSpot {
    /// The tower on peg 0 is at the top, that on peg 1 at the bottom left, and that on peg 2 at the bottom right.
    ///
    /// The largest disk chooses one of three smaller triangles, the next disk one of three inside that, and so
    /// on. Each is mirrored, because a disk can cross between two pegs only when the rest are on the third.
    pub fn of(position: &Position) -> TriangleSpot {
        let mut spot = TriangleSpot { row: 0, column: (1 << position.disks()) - 1 };
        let [mut top, mut left, mut right] = Peg::ALL;
        for disk in (0..position.disks()).rev() {
            let side = 1 << disk;
            match position.peg_of(disk) {
                peg if peg == top => (left, right) = (right, left),
                peg if peg == left => {
                    spot = TriangleSpot { row: spot.row + side, column: spot.column - side };
                    (top, right) = (right, top);
                }
                _ => {
                    spot = TriangleSpot { row: spot.row + side, column: spot.column + side };
                    (top, left) = (left, top);
                }
            }
        }
        spot
    }
}

impl Triangle {
    /// By node.
    pub fn positions(&self) -> Vec<Position> {
        state_graph::positions(self.disks).collect()
    }

    /// Where the marks say that the board is.
    pub fn live(&self, marks: &Marks) -> Option<Position> {
        let (&node, _) = marks.nodes.iter().find(|(_, mark)| mark.state == NodeState::Live)?;
        state_graph::positions(self.disks).nth(node as usize)
    }

    /// Each edge once, from its upper or left end.
    pub fn edges(&self) -> impl Iterator<Item = (TriangleSpot, TriangleSpot)> {
        state_graph::positions(self.disks).flat_map(|position| {
            let from = TriangleSpot::of(&position);
            let ends: Vec<TriangleSpot> =
                state_graph::neighbors(&position).map(|next| TriangleSpot::of(&next)).collect();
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
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_position_has_its_own_spot_and_every_move_is_a_short_line() {
        for disks in 0..=6 {
            let spots: BTreeSet<TriangleSpot> =
                state_graph::positions(disks).map(|at| TriangleSpot::of(&at)).collect();
            assert_eq!(state_graph::node_count(disks), spots.len().into());
            let edges: Vec<_> = Triangle { disks }.edges().collect();
            assert_eq!(state_graph::arc_count(disks), (2 * edges.len()).into());
            for (from, to) in edges {
                assert!(matches!((to.row - from.row, to.column.abs_diff(from.column)), (0, 2) | (1, 1)));
            }
        }
    }
}
