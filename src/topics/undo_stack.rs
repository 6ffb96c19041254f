//! The games, graphs and proofs that something else has taken the place of, for `undo` and `redo`.

use std::rc::Rc;

use super::proofs::state::Proving;
use super::search::Network;
use crate::base::limits;
use crate::hanoi::Game;

/// Past this much in all, the oldest are let go. A graph weighs its nodes and arcs.
const MOST_WEIGHT: usize = 5_000_000;
/// A page writes every game out again after each command, and a graph only once.
const ACTION_WEIGHT: usize = 100;

#[derive(Clone)]
pub enum Replaceable {
    Game(Game),
    Graph(Option<Network>),
    Proof(Option<Proving>),
}

/// Moves and lines of proof are undone one by one, so a replacement is placed by how many there were just after it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct UndoPoint {
    pub actions: usize,
    pub answers: usize,
}

#[derive(Clone)]
pub struct Replaced {
    pub piece: Replaceable,
    pub moment: UndoPoint,
}

/// Latest last.
#[derive(Clone, Default)]
pub struct UndoStack {
    pub undoable: Vec<Rc<Replaced>>,
    pub redoable: Vec<Rc<Replaced>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

impl UndoStack {
    pub fn add(&mut self, replaced: Replaced) {
        let kept = &mut self.undoable;
        kept.push(Rc::new(replaced));
        let weight = |kept: &[Rc<Replaced>]| kept.iter().map(|each| each.piece.weight()).sum::<usize>();
        while kept.len() > limits::REPLACEMENTS.max || (kept.len() > 1 && weight(kept) > MOST_WEIGHT) {
            kept.remove(0);
        }
    }

    /// What a step in this direction would bring back, unless a move or a line of proof comes first.
    pub fn next(&self, direction: Direction, now: UndoPoint) -> Option<&Replaceable> {
        let next = match direction {
            Direction::Undo => {
                let latest = self.undoable.last();
                latest.filter(|then| then.moment.actions >= now.actions && then.moment.answers >= now.answers)
            }
            Direction::Redo => self.redoable.last().filter(|then| then.moment == now),
        };
        next.map(|replaced| &replaced.piece)
    }

    /// Notes that the next piece has come back, in place of this one.
    pub fn step(&mut self, direction: Direction, replaced: Replaced) {
        let (from, to) = match direction {
            Direction::Undo => (&mut self.undoable, &mut self.redoable),
            Direction::Redo => (&mut self.redoable, &mut self.undoable),
        };
        from.pop();
        to.push(Rc::new(replaced));
    }
}

impl Replaceable {
    fn weight(&self) -> usize {
        match self {
            Replaceable::Game(game) => (game.actions().len() + game.undone()) * ACTION_WEIGHT,
            Replaceable::Graph(Some(Network::Stored(named))) => {
                named.graph.node_count() + named.graph.arc_count()
            }
            Replaceable::Graph(_) | Replaceable::Proof(_) => 0,
        }
    }
}
