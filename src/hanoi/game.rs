//! A game: a starting position and the actions taken since, with undo and redo.

use std::rc::Rc;

use num_bigint::BigUint;

use super::plan::distance;
use super::{Kept, Move, Plan, Position};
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
