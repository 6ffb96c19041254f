//! The solver: the shortest way between two positions, as a tree of calls that is unfolded only on demand.
//!
//! Every call has one shape: a smaller call, one move of the call's largest disk, and another smaller call.
//! [`Plan::open`] is that recursion, and everything else here walks it.

use std::fmt::{self, Display};

use num_bigint::BigUint;

use super::{DiskMove, Peg, Position, tower_moves};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallKind {
    /// Moves a stack from one peg to another. Only this kind is covered by the induction hypothesis.
    Tower { from: Peg, to: Peg },
    /// Collects scattered disks on one peg.
    Gather { to: Peg },
    /// Deals a stack out to where the target position has its disks.
    Spread { from: Peg },
}

/// A call that moves the `disks` smallest disks, of which there is at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    pub kind: CallKind,
    pub disks: usize,
    pub moves: BigUint,
}

impl Call {
    pub fn tower(disks: usize, from: Peg, to: Peg) -> Option<Call> {
        (disks > 0).then(|| Call { kind: CallKind::Tower { from, to }, disks, moves: tower_moves(disks) })
    }

    pub fn name(&self) -> &'static str {
        match self.kind {
            CallKind::Tower { .. } => "tower",
            CallKind::Gather { .. } => "gather",
            CallKind::Spread { .. } => "spread",
        }
    }

    pub fn is_tower(&self) -> bool {
        matches!(self.kind, CallKind::Tower { .. })
    }

    /// The source and target pegs, where the disks are not scattered.
    pub fn pegs(&self) -> (Option<Peg>, Option<Peg>) {
        match self.kind {
            CallKind::Tower { from, to } => (Some(from), Some(to)),
            CallKind::Gather { to } => (None, Some(to)),
            CallKind::Spread { from } => (Some(from), None),
        }
    }
}

impl Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (from, to) = self.pegs();
        write!(f, "{}({}", self.name(), self.disks)?;
        from.into_iter().chain(to).try_for_each(|peg| write!(f, ", {peg}"))?;
        f.write_str(")")
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlanPart {
    Call(Call),
    Move(DiskMove),
}

impl PlanPart {
    pub fn moves(&self) -> BigUint {
        match self {
            PlanPart::Call(call) => call.moves.clone(),
            PlanPart::Move(_) => BigUint::from(1u8),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Plan {
    start: Position,
    target: Position,
    parts: Vec<PlanPart>,
    /// Another route is just as short.
    tied: bool,
}

impl Plan {
    /// The fewest moves between two positions of one size. Of two equally short routes it takes the one
    /// that breadth-first search finds.
    pub fn new(start: &Position, target: &Position) -> Plan {
        assert_eq!(start.disks(), target.disks());
        let mut plan = Plan { start: start.clone(), target: target.clone(), parts: Vec::new(), tied: false };
        let Some(largest) = (0..start.disks()).rfind(|&disk| start.peg_of(disk) != target.peg_of(disk))
        else {
            return plan;
        };
        let (from, to) = (start.peg_of(largest), target.peg_of(largest));
        plan.parts = if target.tower_height() > largest {
            route([plan.gather(largest + 1, to)], [])
        } else if start.tower_height() > largest {
            route([plan.spread(largest + 1, from)], [])
        } else {
            let routes = [plan.moving_once(largest, from, to), plan.moving_twice(largest, from, to)];
            // The two routes always differ in their first move, so that move settles a tie.
            let [once, twice] = routes.map(|parts| {
                let first = plan.unfold(parts.clone(), |_| false).find_map(only_moves).map(DiskMove::pegs);
                (length(&parts), first, parts)
            });
            plan.tied = once.0 == twice.0;
            if (&once.0, once.1) <= (&twice.0, twice.1) { once.2 } else { twice.2 }
        };
        plan
    }

    fn moving_once(&self, disk: usize, from: Peg, to: Peg) -> Vec<PlanPart> {
        let spare = from.spare(to);
        route([self.gather(disk, spare), self.spread(disk, spare)], [DiskMove { disk, from, to }])
    }

    fn moving_twice(&self, disk: usize, from: Peg, to: Peg) -> Vec<PlanPart> {
        let spare = from.spare(to);
        route(
            [self.gather(disk, to), Call::tower(disk, to, from), self.spread(disk, from)],
            [DiskMove { disk, from, to: spare }, DiskMove { disk, from: spare, to }],
        )
    }

    /// The body of a call: get the smaller disks out of the way, move the largest, and finish with the rest.
    pub fn open(&self, call: &Call) -> Vec<PlanPart> {
        let disk = call.disks - 1;
        let (from, to) = call.pegs();
        let from = from.unwrap_or_else(|| self.start.peg_of(disk));
        let to = to.unwrap_or_else(|| self.target.peg_of(disk));
        let spare = from.spare(to);
        let before = match call.kind {
            CallKind::Gather { .. } => self.gather(disk, spare),
            _ => Call::tower(disk, from, spare),
        };
        let after = match call.kind {
            CallKind::Spread { .. } => self.spread(disk, spare),
            _ => Call::tower(disk, spare, to),
        };
        route([before, after], [DiskMove { disk, from, to }])
    }

    fn gather(&self, disks: usize, to: Peg) -> Option<Call> {
        let (disks, moves) = distance_to_tower(&self.start, disks, to)?;
        if self.start.tower_height() >= disks {
            return Call::tower(disks, self.start.peg_of(0), to);
        }
        Some(Call { kind: CallKind::Gather { to }, disks, moves })
    }

    fn spread(&self, disks: usize, from: Peg) -> Option<Call> {
        let (disks, moves) = distance_to_tower(&self.target, disks, from)?;
        if self.target.tower_height() >= disks {
            return Call::tower(disks, from, self.target.peg_of(0));
        }
        Some(Call { kind: CallKind::Spread { from }, disks, moves })
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn target(&self) -> &Position {
        &self.target
    }

    /// The top level: one call, or, between two scattered positions, calls around the largest disk's moves.
    pub fn parts(&self) -> &[PlanPart] {
        &self.parts
    }

    pub fn is_tied(&self) -> bool {
        self.tied
    }

    /// The largest disk that moves, and all that are smaller.
    pub fn moving_disks(&self) -> usize {
        let disks = self.parts().iter().map(|part| match part {
            PlanPart::Call(call) => call.disks,
            PlanPart::Move(made) => made.disk + 1,
        });
        disks.max().unwrap_or(0)
    }

    pub fn length(&self) -> BigUint {
        length(&self.parts)
    }

    /// Every move in order, in memory that grows with the disks and not with the moves.
    pub fn moves(&self) -> impl Iterator<Item = DiskMove> {
        self.pieces(|_| false).filter_map(only_moves)
    }

    /// Like [`Plan::moves`], except that the calls which `keep_whole` picks come out unopened.
    pub fn pieces(&self, keep_whole: impl Fn(&Call) -> bool) -> impl Iterator<Item = PlanPart> {
        self.unfold(self.parts.clone(), keep_whole)
    }

    fn unfold(
        &self,
        mut waiting: Vec<PlanPart>,
        keep_whole: impl Fn(&Call) -> bool,
    ) -> impl Iterator<Item = PlanPart> {
        waiting.reverse();
        std::iter::from_fn(move || {
            loop {
                match waiting.pop()? {
                    PlanPart::Call(call) if !keep_whole(&call) => {
                        waiting.extend(self.open(&call).into_iter().rev())
                    }
                    piece => return Some(piece),
                }
            }
        })
    }

    /// The board after some of the moves, found by skipping whole calls.
    pub fn position_after(&self, moves: &BigUint) -> Position {
        let mut position = self.start.clone();
        let mut left = moves.clone();
        let mut waiting: Vec<PlanPart> = self.parts.iter().rev().cloned().collect();
        while let Some(part) = waiting.pop().filter(|_| left > BigUint::ZERO) {
            match &part {
                PlanPart::Call(call) if call.moves > left => {
                    waiting.extend(self.open(call).into_iter().rev())
                }
                _ => {
                    left -= part.moves();
                    self.apply(&part, &mut position);
                }
            }
        }
        position
    }

    fn apply(&self, part: &PlanPart, position: &mut Position) {
        match part {
            PlanPart::Move(made) => position.place(made.disk, made.to),
            PlanPart::Call(call) => match call.pegs() {
                (_, Some(to)) => position.place_tower(call.disks, to),
                (_, None) => (0..call.disks).for_each(|disk| position.place(disk, self.target.peg_of(disk))),
            },
        }
    }
}

/// The fewest moves between two positions of one size.
pub fn distance(start: &Position, target: &Position) -> BigUint {
    Plan::new(start, target).length()
}

/// For the `disks` smallest disks and a tower of them on `peg`: how many must move, and the moves between.
fn distance_to_tower(position: &Position, disks: usize, mut peg: Peg) -> Option<(usize, BigUint)> {
    let largest = (0..disks).rfind(|&disk| position.peg_of(disk) != peg)?;
    let mut moves = BigUint::ZERO;
    for disk in (0..=largest).rev() {
        if position.peg_of(disk) != peg {
            // One move of this disk, and 2^disk - 1 to bring the smaller ones after it.
            moves.set_bit(disk as u64, true);
            peg = peg.spare(position.peg_of(disk));
        }
    }
    Some((largest + 1, moves))
}

/// Calls with one move between each two. Calls for no disks are left out.
fn route<const C: usize, const M: usize>(calls: [Option<Call>; C], moves: [DiskMove; M]) -> Vec<PlanPart> {
    let mut moves = moves.into_iter().map(PlanPart::Move);
    calls.into_iter().flat_map(|call| call.map(PlanPart::Call).into_iter().chain(moves.next())).collect()
}

fn length(parts: &[PlanPart]) -> BigUint {
    parts.iter().map(PlanPart::moves).sum()
}

fn only_moves(part: PlanPart) -> Option<DiskMove> {
    match part {
        PlanPart::Move(made) => Some(made),
        PlanPart::Call(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::hanoi::Move;
    use crate::hanoi::testing::{seeded, two_positions};

    fn plain_recursion(disks: usize, from: Peg, to: Peg, moves: &mut Vec<Move>) {
        if disks > 0 {
            plain_recursion(disks - 1, from, from.spare(to), moves);
            moves.push(Move { from, to });
            plain_recursion(disks - 1, from.spare(to), to, moves);
        }
    }

    #[test]
    fn moves_and_jumps_agree_with_plain_recursion() {
        for disks in 0..=9 {
            let mut expected = Vec::new();
            plain_recursion(disks, Peg::START, Peg::GOAL, &mut expected);
            let mut board = Position::tower(disks, Peg::START);
            let plan = Plan::new(&board, &board.solved());
            assert_eq!(plan.moves().map(DiskMove::pegs).collect::<Vec<_>>(), expected);
            for (made, pegs) in expected.into_iter().enumerate() {
                assert_eq!(plan.position_after(&made.into()), board);
                board.play(pegs).unwrap();
            }
            assert!(board.is_solved());
        }
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn every_plan_is_legal_and_jumps_land_on_it((start, target) in two_positions(7)) {
            let plan = Plan::new(&start, &target);
            let mut board = start;
            for (index, made) in plan.moves().enumerate() {
                prop_assert_eq!(board.play(made.pegs()), Ok(made));
                prop_assert_eq!(&plan.position_after(&(index + 1).into()), &board);
            }
            prop_assert_eq!(board, target);
            prop_assert_eq!(plan.length(), plan.moves().count().into());
        }

        #[test]
        fn a_large_plan_splits_into_two_shortest_halves((start, target) in two_positions(200)) {
            let plan = Plan::new(&start, &target);
            let part = plan.length() / 3u8;
            let between = plan.position_after(&part);
            prop_assert_eq!(distance(&between, &target), plan.length() - &part);
            prop_assert_eq!(distance(&start, &between), part);
        }
    }
}
