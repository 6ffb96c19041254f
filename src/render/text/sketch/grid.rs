//! A grid on which each spot holds one node or one edge, so that edges never cross, touch or share a line.

use std::iter::{once, successors};

pub const COLUMNS: i32 = u64::BITS as i32;
const MOST_ROWS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub row: i32,
    pub column: i32,
}

impl Spot {
    pub fn shifted(self, down: i32, right: i32) -> Spot {
        Spot { row: self.row + down, column: self.column + right }
    }

    /// In a chess king's moves.
    pub fn distance(self, other: Spot) -> usize {
        self.row.abs_diff(other.row).max(self.column.abs_diff(other.column)) as usize
    }

    /// The spots after this one, in a straight line as far as `end`.
    pub fn line_to(self, end: Spot) -> impl Iterator<Item = Spot> {
        let (down, right) = ((end.row - self.row).signum(), (end.column - self.column).signum());
        successors(Some(self), move |&spot| (spot != end).then(|| spot.shifted(down, right))).skip(1)
    }
}

/// The way that an edge runs: its two ends, with any corners between.
pub struct Wire(pub Vec<Spot>);

impl Wire {
    fn through(corners: &[Spot]) -> Wire {
        let mut corners = corners.to_vec();
        corners.dedup();
        Wire(corners)
    }

    pub fn is_diagonal(&self) -> bool {
        matches!(self.0[..], [from, to] if from.row != to.row && from.column != to.column)
    }

    /// How hard it is to follow. One step across or down costs nothing.
    pub fn cost(&self) -> usize {
        let length: usize = self.0.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        2 * (length - 1) + (self.0.len() - 2) + usize::from(self.is_diagonal())
    }
}

#[derive(Clone, Copy)]
pub struct SketchGrid {
    rows: i32,
    /// A bit for each spot that is in use.
    spots: [u64; MOST_ROWS],
    /// A bit for each square that a diagonal cuts, at its top left corner.
    squares: [u64; MOST_ROWS],
    has_diagonals: bool,
}

impl SketchGrid {
    pub fn new(rows: usize, has_diagonals: bool) -> SketchGrid {
        SketchGrid { rows: rows.min(MOST_ROWS) as i32, spots: [0; _], squares: [0; _], has_diagonals }
    }

    /// The grid with this spot taken, if it was free.
    pub fn with(mut self, spot: Spot) -> Option<SketchGrid> {
        let is_inside = (0..self.rows).contains(&spot.row) && (0..COLUMNS).contains(&spot.column);
        (is_inside && take(&mut self.spots, spot)).then_some(self)
    }

    /// Lays the plainest wire that there is room for.
    pub fn join(&mut self, from: Spot, to: Spot) -> Option<Wire> {
        let (grid, wire) =
            self.ways(from, to).into_iter().find_map(|way| Some((self.with_wire(&way)?, way)))?;
        *self = grid;
        Some(wire)
    }

    /// Plainest first.
    fn ways(&self, from: Spot, to: Spot) -> Vec<Wire> {
        if from == to {
            let round = |(down, right)| {
                Wire(vec![
                    from,
                    from.shifted(0, right),
                    from.shifted(down, right),
                    from.shifted(down, 0),
                    from,
                ])
            };
            return [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(round).into();
        }
        let straight = Wire(vec![from, to]);
        let is_next = from.distance(to) == 1;
        if is_next && !straight.is_diagonal() {
            return vec![straight];
        }
        let by_row = |row| Wire::through(&[from, Spot { row, ..from }, Spot { row, ..to }, to]);
        let by_column = |column| Wire::through(&[from, Spot { column, ..from }, Spot { column, ..to }, to]);
        let outside = |one: i32, other: i32| [one.min(other) - 1, one.max(other) + 1];
        let diagonal = once(straight).filter(|_| is_next && self.has_diagonals);
        diagonal
            .chain([from.row, to.row].map(by_row))
            .chain(outside(from.row, to.row).map(by_row))
            .chain(outside(from.column, to.column).map(by_column))
            .collect()
    }

    fn with_wire(mut self, wire: &Wire) -> Option<SketchGrid> {
        if let [from, to] = wire.0[..]
            && wire.is_diagonal()
        {
            let corner = Spot { row: from.row.min(to.row), column: from.column.min(to.column) };
            return take(&mut self.squares, corner).then_some(self);
        }
        let mut spots = wire.0.windows(2).flat_map(|leg| leg[0].line_to(leg[1])).peekable();
        // The last spot is the node's own.
        while let Some(spot) = spots.next().filter(|_| spots.peek().is_some()) {
            self = self.with(spot)?;
        }
        Some(self)
    }
}

/// Sets a spot's bit, and says whether it was clear.
fn take(bits: &mut [u64], Spot { row, column }: Spot) -> bool {
    let was_free = bits[row as usize] & (1 << column) == 0;
    bits[row as usize] |= 1 << column;
    was_free
}
