//! `undo` and `redo`, for whichever was changed last: the board, the graph or a proof.

use std::rc::Rc;

use super::unfinished::keep_place;
use crate::base::Result;
use crate::render::Summary;
use crate::render::summary::Notice;
use crate::session::Turn;
use crate::session::command::Reply;
use crate::syntax::Args;
use crate::topics::proofs::proving;
use crate::topics::replaced::{Direction, Replaceable};
use crate::topics::search::choose::Described;
use crate::topics::towers::play::{self, BoardChange};

pub fn undo(turn: &mut Turn, args: &mut Args) -> Result<Rc<dyn Reply>> {
    let shell = &mut turn.session.shell;
    if shell.next_replaced(Direction::Undo).is_some() {
        return bring_back(turn, Direction::Undo, args);
    }
    if !shell.was_proving_last() {
        return Ok(Rc::new(play::undo(shell, args)?));
    }
    let progress = proving::undo(shell, args)?;
    keep_place(turn)?;
    Ok(Rc::new(progress))
}

pub fn redo(turn: &mut Turn, args: &mut Args) -> Result<Rc<dyn Reply>> {
    match turn.session.shell.next_replaced(Direction::Redo) {
        Some(_) => bring_back(turn, Direction::Redo, args),
        None => Ok(Rc::new(play::redo(&mut turn.session.shell, args)?)),
    }
}

fn bring_back(turn: &mut Turn, direction: Direction, args: &mut Args) -> Result<Rc<dyn Reply>> {
    let shell = &mut turn.session.shell;
    Ok(match shell.bring_back(direction, args)? {
        Replaceable::Game(_) => Rc::new(shell.played(BoardChange::BroughtBack)),
        Replaceable::Graph(network) => {
            let network = network.map_or_else(|| shell.graphs().current(), Ok)?;
            Rc::new(Described { network, notes: vec!["The graph is back as it was.".into()] })
        }
        Replaceable::Proof(_) => {
            let proof = shell.proof_so_far();
            keep_place(turn)?;
            match proof {
                Some(proof) => Rc::new(proof),
                None => Rc::new(Notice::new("The proof is closed.", Summary::of("stopped", "proof"))),
            }
        }
    })
}
