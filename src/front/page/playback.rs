//! The solver's moves, for the page to play at its own pace.

use serde::Serialize;

use crate::base::limits;
use crate::render::{Block, Shown};
use crate::session::Session;

/// An animation longer than this skips to its end.
const PLAYED_MOVES: usize = 4_095;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Playback {
    /// Each peg's disks before the first move, from the top.
    pegs: [Vec<usize>; 3],
    moves: Vec<PlayedMove>,
    pause_ms: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PlayedMove {
    from: usize,
    to: usize,
    /// Afterwards, if it is a node of a Hanoi graph that can be drawn.
    position: Option<String>,
}

impl Playback {
    /// If the block is an animation that ends at the board as it stands.
    pub fn of(block: &Shown, session: &Session) -> Option<Playback> {
        let Block::Animation(animation) = &block.block else { return None };
        let game = session.shell.game();
        if (game.position(), game.moves_made()) != (&animation.end.position, &animation.end.moves_made) {
            return None;
        }
        let start = animation.plan.start();
        let is_drawn = start.disks() <= limits::DRAWN_GRAPH_DISKS.max;
        let mut moves = Vec::new();
        for (made, board) in animation.frames().take(PLAYED_MOVES + 1) {
            let position = is_drawn.then(|| board.position.to_string());
            moves.extend(made.map(|made| PlayedMove {
                from: made.from.index(),
                to: made.to.index(),
                position,
            }));
        }
        let pegs = start.stacks();
        Some(Playback { pegs, moves, pause_ms: animation.pause.as_millis() as u64 })
    }
}
