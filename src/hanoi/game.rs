//! A game: a starting position and the actions taken since, with undo and redo.

use std::collections::HashSet;
use std::rc::Rc;

use num_bigint::BigUint;

use super::plan::distance;
use super::{Move, Plan, Position, tower_moves};
use crate::base::text::counted;
use crate::base::{Kind, Result, limits};

/// One entry of history. It may stand for any number of moves, and its kind says who made them.
#[derive(Clone, Debug)]
pub enum Action {
    /// A move by the student.
    Move(Move),
    /// The first `moves` moves of the solver's way to `target`.
    Solver { target: Position, moves: BigUint },
    /// A solution that the student kept, replayed on other pegs.
    Kept { solution: Rc<Kept>, pegs: Move },
}

impl Action {
    pub fn moves(&self) -> BigUint {
        match self {
            Action::Move(_) => BigUint::from(1u8),
            Action::Solver { moves, .. } => moves.clone(),
            Action::Kept { solution, .. } => solution.moves().clone(),
        }
    }

    /// Changes the position only if the action is legal there.
    fn apply(&self, position: &mut Position) -> Result<()> {
        match self {
            Action::Move(pegs) => position.play(*pegs).map(drop),
            Action::Kept { solution, pegs } => solution.replay(position, *pegs),
            Action::Solver { target, moves } => {
                let plan = (target.disks() == position.disks()).then(|| Plan::new(position, target));
                let plan = plan.filter(|plan| *moves <= plan.length());
                let plan =
                    plan.ok_or_else(|| Kind::IllegalMove.error("The solver has no such moves here."))?;
                *position = plan.position_after(moves);
                Ok(())
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Game {
    start: Position,
    position: Position,
    moves_made: BigUint,
    done: Vec<Action>,
    /// Latest last.
    undone: Vec<Action>,
    /// The position before each action in `done` that is more than a move, and so cannot be played backwards.
    landmarks: Vec<Position>,
}

impl Game {
    pub fn new(start: Position) -> Game {
        Game {
            position: start.clone(),
            start,
            moves_made: BigUint::ZERO,
            done: Vec::new(),
            undone: Vec::new(),
            landmarks: Vec::new(),
        }
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn moves_made(&self) -> &BigUint {
        &self.moves_made
    }

    pub fn actions(&self) -> &[Action] {
        &self.done
    }

    /// How many actions `redo` could make again.
    pub fn undone(&self) -> usize {
        self.undone.len()
    }

    pub fn used_solver(&self) -> bool {
        !self.landmarks.is_empty() && self.done.iter().any(|action| matches!(action, Action::Solver { .. }))
    }

    pub fn solutions_used(&self) -> impl Iterator<Item = &Rc<Kept>> {
        self.done.iter().filter_map(|action| match action {
            Action::Kept { solution, .. } => Some(solution),
            _ => None,
        })
    }

    /// The fewest moves in which this game could have been won.
    pub fn fewest(&self) -> BigUint {
        distance(&self.start, &self.start.solved())
    }

    pub fn perform(&mut self, action: Action) -> Result<()> {
        limits::HISTORY.check(self.done.len() + 1)?;
        self.advance(action)?;
        self.undone.clear();
        Ok(())
    }

    /// The same game, less each stretch that came back to where it began.
    pub fn without_detours(&self) -> Result<Game> {
        let mut direct = Game::new(self.start.clone());
        let mut passed = HashSet::from([self.start.clone()]);
        for action in &self.done {
            direct.advance(action.clone())?;
            if !passed.insert(direct.position.clone()) {
                let revisited = direct.position.clone();
                direct.retract();
                while direct.position != revisited {
                    passed.remove(&direct.position);
                    direct.retract();
                }
            }
        }
        Ok(direct)
    }

    fn advance(&mut self, action: Action) -> Result<()> {
        let landmark = (!matches!(action, Action::Move(_))).then(|| self.position.clone());
        action.apply(&mut self.position)?;
        self.landmarks.extend(landmark);
        self.moves_made += action.moves();
        self.done.push(action);
        Ok(())
    }

    /// Takes back the latest action for good.
    pub fn retract(&mut self) -> Option<Action> {
        let action = self.done.pop()?;
        match action {
            Action::Move(Move { from, to }) => self.position.place(self.position.top(to)?, from),
            _ => self.position = self.landmarks.pop()?,
        }
        self.moves_made -= action.moves();
        Some(action)
    }

    pub fn undo(&mut self, steps: usize) -> Result<()> {
        enough(self.done.len(), steps, "undo")?;
        for _ in 0..steps {
            let action = self.retract();
            self.undone.extend(action);
        }
        Ok(())
    }

    pub fn redo(&mut self, steps: usize) -> Result<()> {
        enough(self.undone.len(), steps, "redo")?;
        let actions = self.undone.split_off(self.undone.len() - steps);
        actions.into_iter().rev().try_for_each(|action| self.advance(action))
    }
}

fn enough(available: usize, wanted: usize, verb: &str) -> Result<()> {
    match available {
        _ if wanted <= available => Ok(()),
        0 => Err(Kind::State.error(format!("There is nothing to {verb}."))),
        _ => Err(Kind::State
            .error(format!("You can {verb} only {}.", counted(available, "step")))
            .hint(format!("Try `{verb} {available}`."))),
    }
}

/// A finished game that carried a tower from one peg to another without the solver. It can be one action of another.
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
    fn replay(&self, position: &mut Position, Move { from, to }: Move) -> Result<()> {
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
