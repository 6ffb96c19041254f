//! `solution` and `animate`.

use std::collections::BTreeMap;

use super::numbers::{moves, number};
use super::{Page, View};
use crate::base::markup::{Line, Role};
use crate::hanoi::{Call, CallKind, DiskMove, Part, Peg, Plan, Position};
use crate::shell::game::Board;
use crate::shell::solver::{Animation, Solution};

const MOVES_ON_A_TERMINAL: usize = 127;
/// The text of a tower this tall is 64 kB, the size of a pipe's buffer. It is made once and sent many times.
const REUSED_DISKS: usize = 14;

/// The moves of a tower this tall make a file of 4 MB.
const LARGEST_FILE_DISKS: u64 = 20;

fn written(made: DiskMove) -> String {
    format!("{} {}\n", made.from, made.to)
}

impl View for Solution {
    fn show(&self, page: &mut Page) {
        let plan = &self.0;
        if !page.screen.is_terminal {
            return write_every_move(plan, page);
        }
        page.raw(&plan.moves().take(MOVES_ON_A_TERMINAL).map(written).collect::<String>());
        if plan.length() > MOVES_ON_A_TERMINAL.into() {
            let cut = format!("Those are the first {MOVES_ON_A_TERMINAL} of {}.", moves(&plan.length()));
            let advice = match plan.length().bits() {
                ..=LARGEST_FILE_DISKS => "Sent to a file or a pipe, `solution` lists them all.",
                _ => "`goto K` shows the board after any number of them.",
            };
            page.tell(Role::Faint, format!("{cut} {advice}"));
        } else if plan.parts().is_empty() {
            page.tell(Role::Faint, "No moves are needed.");
        }
    }
}

fn write_every_move(plan: &Plan, page: &mut Page) {
    let mut towers = Towers::default();
    for piece in plan.pieces(|call| call.is_tower() && call.disks <= REUSED_DISKS) {
        match piece {
            Part::Call(Call { kind: CallKind::Tower { from, to }, disks, .. }) => {
                page.raw(towers.text(disks, from, to))
            }
            Part::Call(_) => unreachable!("only towers are kept whole"),
            Part::Move(made) => page.raw(&written(made)),
        }
        if !page.is_open() {
            break;
        }
    }
}

#[derive(Default)]
struct Towers(BTreeMap<(usize, Peg, Peg), String>);

impl Towers {
    fn text(&mut self, disks: usize, from: Peg, to: Peg) -> &str {
        self.0.entry((disks, from, to)).or_insert_with(|| {
            Plan::new(&Position::tower(disks, from), &Position::tower(disks, to))
                .moves()
                .map(written)
                .collect()
        })
    }
}

impl View for Animation {
    fn show(&self, page: &mut Page) {
        let (plan, end) = (&self.solved.plan, &self.solved.board);
        page.ended(self.solved.ended);
        if page.screen.can_animate && page.board_lines(end).len() + 2 < page.screen.height {
            let mut board =
                Board { position: plan.start().clone(), moves_made: &end.moves_made - plan.length() };
            let frame =
                |page: &Page, caption: Line, board: &Board| [vec![caption], page.board_lines(board)].concat();
            page.frame(frame(page, Line::of(Role::Faint, "Ctrl-C stops."), &board), self.pause);
            for made in plan.moves() {
                board = Board { position: board.position.after(made), moves_made: board.moves_made + 1u8 };
                page.frame(
                    frame(
                        page,
                        Line::of(Role::Strong, made.to_string()).with(Role::Faint, "   Ctrl-C stops."),
                        &board,
                    ),
                    self.pause,
                );
                if !page.is_open() {
                    return;
                }
            }
        } else {
            page.board(end);
        }
        page.say(format!("The solver's moves: {}, the fewest possible.", number(&plan.length())));
    }
}
