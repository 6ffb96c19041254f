//! The board on the stage.

use crate::render::stage::{LiveBoard, UndoButtons};
use crate::topics::Shell;
use crate::topics::undo_stack::Direction;

pub fn live_board(shell: &Shell) -> LiveBoard {
    let (game, board) = (shell.game(), shell.board());
    LiveBoard {
        position: board.position.to_string(),
        pegs: board.position.stacks(),
        moves_made: board.moves_made.to_string(),
        solved: board.is_won,
        history: UndoButtons {
            can_undo: !game.actions().is_empty() || shell.next_replaced(Direction::Undo).is_some(),
            can_redo: game.undone() > 0 || shell.next_replaced(Direction::Redo).is_some(),
        },
        board,
    }
}
