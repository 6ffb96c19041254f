//! The puzzle itself: positions, the game, the solver, and the graph of positions.

pub mod game;
pub mod moment;
pub mod plan;
pub mod position;
pub mod state_graph;

use num_bigint::BigUint;

pub use game::{Action, Game, Kept};
pub use moment::{Phase, SolverEvent, SolverFrame, SolverMoment};
pub use plan::{Call, CallKind, Plan, PlanPart};
pub use position::{DiskMove, Move, Peg, Position};

/// 2^disks - 1: the fewest moves that carry a tower from one peg to another.
pub fn tower_moves(disks: usize) -> BigUint {
    (BigUint::from(1u8) << disks) - 1u8
}

#[cfg(test)]
pub mod testing {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::{Peg, Position};

    pub fn seeded(cases: u32) -> Config {
        Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
    }

    pub fn position(disks: usize) -> impl Strategy<Value = Position> {
        prop::collection::vec(prop::sample::select(&Peg::ALL[..]), disks).prop_map(Position::new)
    }

    pub fn two_positions(most_disks: usize) -> impl Strategy<Value = (Position, Position)> {
        (0..=most_disks).prop_flat_map(|disks| (position(disks), position(disks)))
    }
}
