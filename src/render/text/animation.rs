//! An animation as a terminal plays it: each frame drawn over the last.

use super::sheet::{Screen, Sheet};
use crate::base::markup::{Line, Role};
use crate::render::Style;
use crate::render::block::Animation;

/// The lines of each frame, unless the board is too tall to be redrawn in place.
pub fn frames(
    animation: &Animation,
    style: Style,
    screen: Screen,
) -> Option<impl Iterator<Item = Vec<Line>>> {
    let sheet = Sheet::new(screen, style);
    if sheet.board_lines(&animation.end).len() + 2 >= screen.height {
        return None;
    }
    Some(animation.frames().map(move |(made, board)| {
        let caption = match made {
            Some(made) => Line::of(Role::Strong, made.to_string()).with(Role::Faint, "   Ctrl-C stops."),
            None => Line::of(Role::Faint, "Ctrl-C stops."),
        };
        [vec![caption], sheet.board_lines(&board)].concat()
    }))
}
