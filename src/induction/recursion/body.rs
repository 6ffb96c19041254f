//! The steps of a body for `helper(m, a, b)`, and the call that they run in.

use crate::hanoi::{Move, Peg};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PegName {
    A,
    B,
    C,
    Fixed(Peg),
}

impl PegName {
    /// The peg that this stands for in a call from `pegs.from` to `pegs.to`.
    pub(super) fn within(self, pegs: Move) -> Peg {
        match self {
            PegName::A => pegs.from,
            PegName::B => pegs.to,
            PegName::C => pegs.from.spare(pegs.to),
            PegName::Fixed(peg) => peg,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// m plus this much.
    Relative(i32),
    Fixed(i32),
}

impl Size {
    pub(super) fn within(self, m: i64) -> i64 {
        match self {
            Size::Relative(change) => m + i64::from(change),
            Size::Fixed(size) => size.into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BodyStep {
    Helper(Size, PegName, PegName),
    Move(PegName, PegName),
}

impl BodyStep {
    pub(super) fn has_fixed_peg(&self) -> bool {
        let (BodyStep::Helper(_, from, to) | BodyStep::Move(from, to)) = self;
        matches!(from, PegName::Fixed(_)) || matches!(to, PegName::Fixed(_))
    }
}

/// The pegs of the game itself.
pub const FIRST_PAIR: Move = Move { from: Peg::START, to: Peg::GOAL };

/// The six ways to choose a and b, with the game's own first.
pub(super) fn pairs() -> impl Iterator<Item = Move> {
    let all = Peg::ALL.into_iter().flat_map(|from| Peg::ALL.map(|to| Move { from, to }));
    std::iter::once(FIRST_PAIR).chain(all.filter(|&pegs| pegs.from != pegs.to && pegs != FIRST_PAIR))
}
