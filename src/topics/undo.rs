//! Replacing a game, a graph or a proof so that it can be brought back.

use std::mem;
use std::rc::Rc;

use super::command::Reply;
use super::proofs::proving;
use super::replaced::{Direction, Replaceable, Replaced, Replacements, UndoPoint};
use super::search::Network;
use super::search::choose::Described;
use super::shell::Shell;
use super::towers::play::{self, BoardChange};
use crate::base::text::counted;
use crate::base::{Kind, Result};
use crate::render::Summary;
use crate::render::summary::Notice;
use crate::syntax::Args;

impl Shell {
    /// Puts a piece in place of the live one, which `undo` can bring back.
    pub fn replace(&mut self, piece: Replaceable) {
        let old = self.swap(piece);
        self.keep_for_undo(old);
    }

    fn keep_for_undo(&mut self, old: Replaceable) {
        self.replacements.redoable.clear();
        if !self.is_work(&old) {
            return;
        }
        // The moves that a loaded game comes with are undone first.
        let actions = if matches!(old, Replaceable::Game(_)) { 0 } else { self.game.actions().len() };
        let moment = UndoPoint { actions, ..self.moment() };
        self.replacements.add(Replaced { piece: old, moment });
    }

    /// Whether anyone would miss it. One short command brings back a fresh tower or a built-in graph.
    fn is_work(&self, piece: &Replaceable) -> bool {
        match piece {
            Replaceable::Game(game) => {
                let is_set_out = game.start().tower_peg().is_none() && game.start() != self.game.start();
                !game.actions().is_empty() || is_set_out
            }
            Replaceable::Graph(network) => network
                .as_ref()
                .and_then(Network::stored)
                .is_some_and(|named| !named.is_words && !named.is(&self.context.built_in.example)),
            Replaceable::Proof(proving) => {
                proving.as_ref().is_some_and(|open| !open.draft.answers.is_empty())
            }
        }
    }

    /// For a task that begins again, so that `undo` can bring back the game or the proof of the last try.
    pub fn after(mut self, last_try: &Shell) -> Shell {
        self.keep_for_undo(Replaceable::Game(last_try.game.clone()));
        self.keep_for_undo(Replaceable::Proof(last_try.proving.clone()));
        self
    }

    pub fn forget_replacements(&mut self) {
        self.replacements = Replacements::default();
    }

    fn swap(&mut self, piece: Replaceable) -> Replaceable {
        match piece {
            Replaceable::Game(game) => Replaceable::Game(mem::replace(&mut self.game, game)),
            Replaceable::Graph(network) => Replaceable::Graph(mem::replace(&mut self.graphs.chosen, network)),
            Replaceable::Proof(proving) => Replaceable::Proof(mem::replace(&mut self.proving, proving)),
        }
    }

    fn moment(&self) -> UndoPoint {
        let answers = self.open_draft().map_or(0, |draft| draft.answers.len());
        UndoPoint { actions: self.game.actions().len(), answers }
    }

    /// What a step in this direction would bring back, unless a move or a line of proof comes first.
    pub fn next_replaced(&self, direction: Direction) -> Option<&Replaceable> {
        let now = self.moment();
        let next = match direction {
            Direction::Undo => {
                let latest = self.replacements.undoable.last();
                latest.filter(|then| then.moment.actions >= now.actions && then.moment.answers >= now.answers)
            }
            Direction::Redo => self.replacements.redoable.last().filter(|then| then.moment == now),
        };
        next.map(|replaced| &replaced.piece)
    }

    /// Takes as many steps as `args` asks for, or none. Gives the last piece that came back.
    pub fn bring_back(&mut self, direction: Direction, args: &mut Args) -> Result<Replaceable> {
        let (wanted, mut shell) = (args.repeats()?.try_into().unwrap_or(usize::MAX), self.clone());
        let (mut last, mut steps) = (None, 0);
        while let Some(piece) = shell.next_replaced(direction).filter(|_| steps < wanted).cloned() {
            let replaced = Replaced { piece: shell.swap(piece.clone()), moment: shell.moment() };
            let (from, to) = shell.replacements.towards(direction);
            from.pop();
            to.push(Rc::new(replaced));
            (last, steps) = (Some(piece), steps + 1);
        }
        let last = last.filter(|_| steps == wanted).ok_or_else(|| {
            Kind::State
                .error(format!("From here, that can go only {} at once.", counted(steps.max(1), "step")))
        })?;
        // It was of the board or the graph that has gone.
        shell.close_activity();
        *self = shell;
        Ok(last)
    }
}

pub fn undo(shell: &mut Shell, args: &mut Args) -> Result<Rc<dyn Reply>> {
    if shell.next_replaced(Direction::Undo).is_some() {
        bring_back(shell, Direction::Undo, args)
    } else if shell.was_proving_last() {
        Ok(Rc::new(proving::undo(shell, args)?))
    } else {
        Ok(Rc::new(play::undo(shell, args)?))
    }
}

pub fn redo(shell: &mut Shell, args: &mut Args) -> Result<Rc<dyn Reply>> {
    match shell.next_replaced(Direction::Redo) {
        Some(_) => bring_back(shell, Direction::Redo, args),
        None => Ok(Rc::new(play::redo(shell, args)?)),
    }
}

fn bring_back(shell: &mut Shell, direction: Direction, args: &mut Args) -> Result<Rc<dyn Reply>> {
    Ok(match shell.bring_back(direction, args)? {
        Replaceable::Game(_) => Rc::new(shell.played(BoardChange::BroughtBack)),
        Replaceable::Graph(network) => {
            let network = network.map_or_else(|| shell.graphs().current(), Ok)?;
            Rc::new(Described { network, notes: vec!["The graph is back as it was.".into()] })
        }
        Replaceable::Proof(_) => match shell.proof_so_far() {
            Some(proof) => Rc::new(proof),
            None => Rc::new(Notice::new("The proof is closed.", Summary::of("stopped", "proof"))),
        },
    })
}
