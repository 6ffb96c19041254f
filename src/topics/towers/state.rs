//! What one shell remembers about the towers.

use std::collections::BTreeMap;
use std::rc::Rc;

use num_bigint::BigUint;

use crate::base::random::{Random, derive_seed};
use crate::base::{Cancel, Result, limits};
use crate::formats::save::{Budget, Save, read_position};
use crate::formats::shell::ShellState;
use crate::formats::stored::damaged;
use crate::hanoi::{Action, DiskMove, Game, Kept, Peg, Plan, Position};
use crate::render::figure::Board;

#[derive(Clone)]
pub struct Towers {
    pub game: Game,
    /// By number of disks.
    pub kept: BTreeMap<usize, Rc<Kept>>,
    /// Where a task wants the disks, if that is not simply on the last peg.
    pub aim: Option<Position>,
    pub scrambles: Random,
}

impl Towers {
    pub fn new(seed: u64) -> Towers {
        Towers {
            game: Game::new(Position::tower(3, Peg::START)),
            kept: BTreeMap::new(),
            aim: None,
            scrambles: Random::new(derive_seed(seed, &["scramble"])),
        }
    }

    /// Its games are replayed, so all is checked.
    pub fn import(state: &ShellState, cancel: &Cancel) -> Result<Towers> {
        let (game, kept) = import_game(&state.game, state.undone, cancel)?;
        let aim = state.aim.as_deref().map(read_position).transpose()?;
        let mut towers =
            Towers { game, kept: BTreeMap::new(), aim, scrambles: Random::new(state.scramble_seed) };
        towers.keep_solutions(kept);
        Ok(towers)
    }

    pub fn board(&self) -> Board {
        let board = Board::of(&self.game);
        Board { is_won: board.is_won && self.aim_elsewhere().is_none(), ..board }
    }

    /// Where a task wants the disks, if they are not there, and that is not simply on the last peg.
    pub fn aim_elsewhere(&self) -> Option<&Position> {
        let position = self.game.position();
        self.aim.as_ref().filter(|aim| aim.disks() == position.disks() && *aim != position)
    }

    /// From the smallest.
    pub fn kept_solutions(&self) -> impl Iterator<Item = &Rc<Kept>> {
        self.kept.values()
    }

    /// Each takes the place of any for its size.
    pub fn keep_solutions(&mut self, solutions: Vec<Rc<Kept>>) {
        self.kept.extend(solutions.into_iter().map(|solution| (solution.disks(), solution)));
    }

    /// Adds another's kept solutions, for the sizes that this one lacks.
    pub fn add_solutions_of(&mut self, other: &Towers) {
        for (&disks, solution) in &other.kept {
            self.kept.entry(disks).or_insert_with(|| solution.clone());
        }
    }

    /// The same disks in random places, neither solved nor as they are now.
    pub fn next_scramble(&mut self) -> Position {
        let disks = self.game.position().disks();
        loop {
            let position = Position::new((0..disks).map(|_| Peg::ALL[self.scrambles.below(3)]).collect());
            if disks == 0 || (!position.is_solved() && position != *self.game.position()) {
                return position;
            }
        }
    }

    /// Records the first `moves` moves of a plan as one action.
    pub fn follow(&mut self, plan: &Plan, moves: BigUint) -> Result<()> {
        if moves == BigUint::ZERO {
            return Ok(());
        }
        self.game.perform(Action::Solver { target: plan.target().clone(), moves })
    }

    /// Takes the board from after `before` of these moves to after `after` of them.
    pub fn follow_moves(&mut self, moves: &[DiskMove], before: usize, after: usize) -> Result<()> {
        limits::HISTORY.check(self.game.actions().len() + after.saturating_sub(before))?;
        for _ in after..before {
            self.game.retract();
        }
        for made in moves.get(before..after).unwrap_or_default() {
            self.game.perform(Action::Move(made.pegs()))?;
        }
        Ok(())
    }
}

/// With its undone actions made again, so that `redo` still works after an import.
pub fn export_game<'a>(game: &Game, kept: impl IntoIterator<Item = &'a Rc<Kept>>) -> Result<Save> {
    let mut whole = game.clone();
    whole.redo(game.undone())?;
    Ok(Save::of(&whole, kept))
}

pub fn import_game(save: &Save, undone: usize, cancel: &Cancel) -> Result<(Game, Vec<Rc<Kept>>)> {
    let (mut game, kept) = save.replay(&mut Budget::unlimited(cancel))?;
    game.undo(undone)?;
    Ok((game, kept))
}

/// A stored position, which must have that many disks.
pub fn position_with(text: &str, disks: usize) -> Result<Position> {
    let position = read_position(text)?;
    if position.disks() == disks { Ok(position) } else { Err(damaged("a position has the wrong disks")) }
}
