//! A student's own solution, kept so that it can be used as one step of a larger one.

use num_bigint::BigUint;

use super::{Game, Move, Position, tower_moves};
use crate::base::text::counted;
use crate::base::{Kind, Result, limits};

/// A finished game that carried a tower from one peg to another without the solver.
#[derive(Debug)]
pub struct Kept {
    game: Game,
    depth: usize,
}

impl Kept {
    pub fn new(game: &Game) -> Result<Kept> {
        let refuse = |reason: &str, hint: &str| Err(Kind::State.error(reason).hint(hint));
        let Some(from) = game.start().tower_peg() else {
            return refuse("Only a game that began as one tower can be kept.", "Start one with `new 3`.");
        };
        if game.position().tower_peg().is_none_or(|to| to == from) {
            return refuse("There is no solution to keep yet.", "First move the whole tower to another peg.");
        }
        if game.used_solver() {
            return refuse(
                "The solver made some of these moves, and `keep` is for your own.",
                "Type `reset`, and move the tower yourself.",
            );
        }
        let depths = game.solutions_used().map(|solution| solution.depth);
        let depth = limits::KEPT_DEPTH.check(depths.max().unwrap_or(0) + 1)?;
        Ok(Kept { game: game.clone(), depth })
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn disks(&self) -> usize {
        self.game.start().disks()
    }

    pub fn moves(&self) -> &BigUint {
        self.game.moves_made()
    }

    pub fn waste(&self) -> BigUint {
        self.moves() - tower_moves(self.disks())
    }

    /// Its moves were checked when they were first made. Renaming pegs, or putting larger disks underneath,
    /// cannot make one illegal, so only the starting tower needs checking.
    pub(super) fn replay(&self, position: &mut Position, Move { from, to }: Move) -> Result<()> {
        let disks = self.disks();
        let refuse = |reason| Err(Kind::IllegalMove.error(reason));
        if disks > position.disks() {
            return refuse(format!("This game has only {}.", counted(position.disks(), "disk")));
        }
        if from == to {
            return refuse(format!("A tower must go to another peg, and both of these are peg {from}."));
        }
        if let Some(stray) = (0..disks).find(|&disk| position.peg_of(disk) != from) {
            return refuse(format!(
                "That solution needs its tower of {} on peg {from}, but disk {stray} is on peg {}.",
                counted(disks, "disk"),
                position.peg_of(stray)
            ));
        }
        position.place_tower(disks, to);
        Ok(())
    }
}
