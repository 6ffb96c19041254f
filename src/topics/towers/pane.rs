//! The board on the stage.

use crate::hanoi::Peg;
use crate::render::stage::{LiveBoard, UndoButtons};
use crate::topics::Shell;
use crate::topics::stepping::activity::Subject;
use crate::topics::undo_stack::Direction;

pub fn live_board(shell: &Shell) -> LiveBoard {
    let (game, board) = (shell.game(), shell.board());
    LiveBoard {
        position: board.position.to_string(),
        pegs: board.position.stacks(),
        moves_made: board.moves_made.to_string(),
        solved: board.is_won,
        target: target(shell).map(Peg::index),
        history: UndoButtons {
            can_undo: !game.actions().is_empty() || shell.next_replaced(Direction::Undo).is_some(),
            can_redo: game.undone() > 0 || shell.next_replaced(Direction::Redo).is_some(),
        },
        board,
    }
}

/// Where the tower is going, or else all of the disks that have to move.
fn target(shell: &Shell) -> Option<Peg> {
    let (start, solved) = (shell.game().start(), shell.game().start().solved());
    let goal = match shell.activity().map(|open| &open.subject) {
        Some(Subject::Solver(plan)) => plan.target(),
        Some(Subject::Call(_)) => return None,
        _ => shell.towers.aim_elsewhere().unwrap_or(&solved),
    };
    let moving = (0..goal.disks().min(start.disks())).filter(|&disk| start.peg_of(disk) != goal.peg_of(disk));
    let mut pegs = moving.map(|disk| goal.peg_of(disk));
    goal.tower_peg().or(pegs.next().filter(|&first| pegs.all(|peg| peg == first)))
}
