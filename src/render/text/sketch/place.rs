//! Finds each node a spot on the grid. Many quick attempts are made, each greedy with a little chance in it, and the
//! plainest result is kept. The seed and the number of attempts are fixed, so a graph always looks the same.

use std::collections::{BTreeMap, VecDeque};

use super::grid::{COLUMNS, SketchGrid, Spot, Wire};
use super::piece::{SketchEdge, SketchPiece};
use crate::base::random::Random;

/// In lines of text. A taller drawing is tried only if no shorter one is found.
const HEIGHTS: [usize; 3] = [7, 10, 16];
/// For each height.
const MOST_ATTEMPTS: usize = 250;
/// Once this many attempts have succeeded, more would seldom do better.
const ENOUGH_RESULTS: usize = 16;
/// How far a node may be put from the neighbour that it hangs on.
const REACH: i32 = 2;

pub struct Placement {
    /// For each node, once it has one.
    pub spots: Vec<Option<Spot>>,
    pub wires: Vec<(SketchEdge, Wire)>,
}

impl Placement {
    /// Of nodes and corners alike.
    pub fn all_spots(&self) -> impl Iterator<Item = Spot> {
        self.spots.iter().flatten().chain(self.wires.iter().flat_map(|(_, wire)| &wire.0)).copied()
    }

    /// The width in characters of each column that is in use.
    pub fn column_widths(&self, piece: &SketchPiece) -> BTreeMap<i32, usize> {
        let (first, last) = span(self.all_spots().map(|spot| spot.column));
        let mut widths: BTreeMap<i32, usize> = (first..=last).map(|column| (column, 1)).collect();
        for (spot, &width) in self.spots.iter().zip(&piece.widths) {
            if let Some(spot) = spot {
                widths.entry(spot.column).and_modify(|widest| *widest = width.max(*widest));
            }
        }
        widths
    }

    fn width(&self, piece: &SketchPiece) -> usize {
        let gap = piece.column_gap();
        self.column_widths(piece).values().map(|width| width + gap).sum::<usize>() - gap
    }

    /// Plain edges count most, then few rows, and then having the first node at the left.
    fn cost(&self) -> (usize, i32) {
        let (top, bottom) = span(self.all_spots().map(|spot| spot.row));
        let (left, _) = span(self.all_spots().map(|spot| spot.column));
        let wires: usize = self.wires.iter().map(|(_, wire)| wire.cost()).sum();
        let first = self.spots[0].map_or(0, |spot| spot.column - left + spot.row - top);
        (wires + 2 * (bottom - top) as usize, first)
    }
}

/// The least and the greatest.
pub fn span(numbers: impl Iterator<Item = i32>) -> (i32, i32) {
    numbers.fold((i32::MAX, i32::MIN), |(least, most), number| (least.min(number), most.max(number)))
}

pub fn place(piece: &SketchPiece, width: usize) -> Option<Placement> {
    let mut random = Random::new(0);
    HEIGHTS.into_iter().find_map(|height| {
        let rows = (height - 1) / piece.row_pitch() + 1;
        let results = (0..MOST_ATTEMPTS).filter_map(|_| PartialLayout::make(piece, rows, width, &mut random));
        results.take(ENOUGH_RESULTS).min_by_key(Placement::cost)
    })
}

struct PartialLayout<'a> {
    piece: &'a SketchPiece,
    grid: SketchGrid,
    placed: Placement,
    /// The nodes that have a spot, oldest first.
    order: Vec<usize>,
}

/// What putting a node on a spot would come to.
struct SpotChoice {
    spot: Spot,
    grid: SketchGrid,
    wires: Vec<(SketchEdge, Wire)>,
}

impl PartialLayout<'_> {
    fn make(piece: &SketchPiece, rows: usize, width: usize, random: &mut Random) -> Option<Placement> {
        let count = piece.nodes.len();
        let mut attempt = PartialLayout {
            piece,
            // A slanting line has no good arrowhead among the characters.
            grid: SketchGrid::new(rows, !piece.is_directed),
            placed: Placement { spots: vec![None; count], wires: Vec::new() },
            order: Vec::new(),
        };
        let first = random.below(count);
        let start = Spot { row: random.below(rows) as i32, column: COLUMNS / 2 };
        attempt.settle(first, vec![attempt.choice(first, start)?], width)?;
        while let Some((node, anchor)) = attempt.next_node(random) {
            attempt.settle(node, attempt.choices(node, anchor, random), width)?;
        }
        Some(attempt.placed)
    }

    /// The node to place next, and the spot of a neighbour. Cycles are followed round and closed while there is
    /// still room, and dead ends are left to the last.
    fn next_node(&self, random: &mut Random) -> Option<(usize, Spot)> {
        let (spots, neighbours) = (&self.placed.spots, &self.piece.neighbours);
        let mut candidates = Vec::new();
        for (age, &anchor) in self.order.iter().enumerate() {
            for &node in neighbours[anchor].iter().filter(|&&node| spots[node].is_none()) {
                let ties = neighbours[node].iter().filter(|&&other| spots[other].is_some()).count();
                let detours = self.detours(node);
                let shortest_cycle =
                    detours.iter().filter(|(other, _)| *other != anchor).map(|(_, steps)| *steps).min();
                let urgency = (ties, usize::MAX - shortest_cycle.unwrap_or(usize::MAX), usize::MAX - age);
                candidates.push(((urgency, random.next_u64()), node, spots[anchor]?));
            }
        }
        candidates.into_iter().max_by_key(|&(rank, ..)| rank).map(|(_, node, spot)| (node, spot))
    }

    /// The placed nodes that `node` can reach through nodes still to be placed, and in how many steps.
    fn detours(&self, node: usize) -> Vec<(usize, usize)> {
        let mut is_seen = vec![false; self.piece.nodes.len()];
        is_seen[node] = true;
        let (mut queue, mut reached) = (VecDeque::from([(node, 0)]), Vec::new());
        while let Some((from, steps)) = queue.pop_front() {
            for &next in &self.piece.neighbours[from] {
                if !std::mem::replace(&mut is_seen[next], true) {
                    match self.placed.spots[next] {
                        Some(_) => reached.push((next, steps + 1)),
                        None => queue.push_back((next, steps + 1)),
                    }
                }
            }
        }
        reached
    }

    /// Best first. A spot is bad if its wires are, or if it strays too far for a cycle to close.
    fn choices(&self, node: usize, anchor: Spot, random: &mut Random) -> Vec<SpotChoice> {
        let detours = self.detours(node);
        let shifts = (-REACH..=REACH).flat_map(|down| (-REACH..=REACH).map(move |right| (down, right)));
        let mut choices: Vec<SpotChoice> = shifts
            .filter(|(down, right)| down.abs() + right.abs() <= REACH)
            .filter_map(|(down, right)| self.choice(node, anchor.shifted(down, right)))
            .collect();
        choices.sort_by_cached_key(|SpotChoice { spot, wires, .. }| {
            let stretch = |&(other, steps): &(usize, usize)| {
                self.placed.spots[other].map_or(0, |other| spot.distance(other).saturating_sub(steps))
            };
            let cost = wires.iter().map(|(_, wire)| wire.cost()).sum::<usize>()
                + 3 * detours.iter().map(stretch).sum::<usize>()
                + usize::from(spot.row != anchor.row);
            4 * cost + random.below(12)
        });
        choices
    }

    /// `None` if the spot is taken, or some edge to a placed node has no way through.
    fn choice(&self, node: usize, spot: Spot) -> Option<SpotChoice> {
        let (mut grid, mut wires) = (self.grid.with(spot)?, Vec::new());
        let spot_of = |end: usize| if end == node { Some(spot) } else { self.placed.spots[end] };
        for edge in self.piece.edges.iter().filter(|edge| edge.ends[0] == node || edge.ends[1] == node) {
            if let [Some(from), Some(to)] = edge.ends.map(spot_of) {
                wires.push((*edge, grid.join(from, to)?));
            }
        }
        Some(SpotChoice { spot, grid, wires })
    }

    /// Takes the first choice that keeps the drawing within `width`.
    fn settle(&mut self, node: usize, choices: Vec<SpotChoice>, width: usize) -> Option<()> {
        let laid = self.placed.wires.len();
        for SpotChoice { spot, grid, wires } in choices {
            self.placed.spots[node] = Some(spot);
            self.placed.wires.splice(laid.., wires);
            if self.placed.width(self.piece) <= width {
                self.grid = grid;
                self.order.push(node);
                return Some(());
            }
        }
        None
    }
}
