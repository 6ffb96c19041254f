//! `solution` and `animate`.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::play_view::show_ended;
use super::solve::{Animation, Solution, Solved};
use crate::base::markup::Role;
use crate::hanoi::{Call, CallKind, DiskMove, Part, Peg, Plan, Position};
use crate::render::numbers::{moves, number};
use crate::render::{Block, Page, View, block};

const MOVES_FOR_A_PERSON: usize = 127;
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
        if !page.audience.is_person() {
            return write_every_move(plan, page);
        }
        let first: String = plan.moves().take(MOVES_FOR_A_PERSON).map(written).collect();
        page.add(Block::Rows(first.into()));
        if plan.length() > MOVES_FOR_A_PERSON.into() {
            let cut = format!("Those are the first {MOVES_FOR_A_PERSON} of {}.", moves(&plan.length()));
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
                page.add(Block::Rows(towers.text(disks, from, to)))
            }
            Part::Call(_) => unreachable!("only towers are kept whole"),
            Part::Move(made) => page.add(Block::Rows(written(made).into())),
        }
        if !page.is_open() {
            break;
        }
    }
}

#[derive(Default)]
struct Towers(BTreeMap<(usize, Peg, Peg), Rc<str>>);

impl Towers {
    fn text(&mut self, disks: usize, from: Peg, to: Peg) -> Rc<str> {
        let text = self.0.entry((disks, from, to)).or_insert_with(|| {
            let plan = Plan::new(&Position::tower(disks, from), &Position::tower(disks, to));
            plan.moves().map(written).collect::<String>().into()
        });
        text.clone()
    }
}

impl View for Animation {
    fn show(&self, page: &mut Page) {
        let Solved { plan, board, ended } = &self.solved;
        show_ended(page, *ended);
        page.add(Block::Animation(block::Animation {
            plan: plan.clone(),
            end: board.clone(),
            pause: self.pause,
        }));
        page.say(format!("The solver's moves: {}, the fewest possible.", number(&plan.length())));
    }
}
