//! `undo` and `redo`, for whichever was changed last: the board, the graph or a proof.

use std::rc::Rc;

use super::command::Reply;
use super::proofs::proving;
use super::search::choose::Described;
use super::shell::Shell;
use super::towers::play;
use super::towers::played::{BoardChange, played};
use super::undo_stack::{Direction, Replaceable, Replaced};
use crate::base::text::counted;
use crate::base::{Kind, Result};
use crate::render::Summary;
use crate::render::summary::Notice;
use crate::syntax::Args;

pub fn undo(shell: &mut Shell, args: &mut Args) -> Result<Rc<dyn Reply>> {
    if shell.next_replaced(Direction::Undo).is_some() {
        bring_back(shell, Direction::Undo, args)
    } else if proving::was_proving_last(shell) {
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
    Ok(match swap_back(shell, direction, args)? {
        Replaceable::Game(_) => Rc::new(played(shell, BoardChange::BroughtBack)),
        Replaceable::Graph(network) => {
            let network = network.map_or_else(|| shell.graphs().current(), Ok)?;
            Rc::new(Described { network, notes: vec!["The graph is back as it was.".into()] })
        }
        Replaceable::Proof(_) => match proving::proof_so_far(shell) {
            Some(proof) => Rc::new(proof),
            None => Rc::new(Notice::new("The proof is closed.", Summary::of("stopped", "proof"))),
        },
    })
}

/// Takes as many steps as `args` asks for, or none. Gives the last piece that came back.
fn swap_back(live: &mut Shell, direction: Direction, args: &mut Args) -> Result<Replaceable> {
    let (wanted, mut shell) = (args.repeats()?.try_into().unwrap_or(usize::MAX), live.clone());
    let (mut last, mut steps) = (None, 0);
    while let Some(piece) = shell.next_replaced(direction).filter(|_| steps < wanted).cloned() {
        let replaced = Replaced { piece: shell.swap(piece.clone()), moment: shell.moment() };
        shell.undo_stack.step(direction, replaced);
        (last, steps) = (Some(piece), steps + 1);
    }
    let last = last.filter(|_| steps == wanted).ok_or_else(|| {
        Kind::State.error(format!("From here, that can go only {} at once.", counted(steps.max(1), "step")))
    })?;
    // It was of the board or the graph that has gone.
    shell.close_activity();
    *live = shell;
    Ok(last)
}
