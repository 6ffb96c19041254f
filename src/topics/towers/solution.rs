//! The shortest solution, without the story: `solution`, `goto` and `count`.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::played::{BoardChange, Played, played};
use super::solve::plan_from;
use crate::base::markup::{Line, Role};
use crate::base::text::counted;
use crate::base::{Kind, Result, limits};
use crate::hanoi::{Call, CallKind, DiskMove, Game, Peg, Plan, PlanPart, Position, tower_moves};
use crate::render::numbers::{duration, moves, scientific};
use crate::render::{Block, BlockWriter, Report, Summary, View};
use crate::syntax::Args;
use crate::topics::Shell;
use crate::topics::undo_stack::Replaceable;

const MOVES_FOR_A_PERSON: usize = 127;

/// The text of a tower this tall is 64 kB, the size of a pipe's buffer. It is made once and sent many times.
const REUSED_DISKS: usize = 14;

/// The moves of a tower this tall make a file of 4 MB.
const LARGEST_FILE_DISKS: u64 = 20;

pub struct Solution(pub Plan);

impl Report for Solution {
    fn summary(&self) -> Summary {
        Summary::of("moves_needed", self.0.length()).list("moves", self.0.moves().map(DiskMove::pegs))
    }
}

impl View for Solution {
    fn show(&self, writer: &mut BlockWriter) {
        let plan = &self.0;
        if !writer.audience.is_person() {
            return write_every_move(plan, writer);
        }
        let first: String = plan.moves().take(MOVES_FOR_A_PERSON).map(written).collect();
        writer.add(Block::Rows(first.into()));
        if plan.length() > MOVES_FOR_A_PERSON.into() {
            let cut = format!("Those are the first {MOVES_FOR_A_PERSON} of {}.", moves(&plan.length()));
            let advice = match plan.length().bits() {
                ..=LARGEST_FILE_DISKS => "Sent to a file or a pipe, `solution` lists them all.",
                _ => "`goto K` shows the board after any number of them.",
            };
            writer.tell(Role::Faint, format!("{cut} {advice}"));
        } else if plan.parts().is_empty() {
            writer.tell(Role::Faint, "No moves are needed.");
        }
    }
}

pub fn solution(shell: &mut Shell, args: &mut Args) -> Result<Solution> {
    plan_from(shell.game().position(), args).map(Solution)
}

fn written(made: DiskMove) -> String {
    format!("{} {}\n", made.from, made.to)
}

fn write_every_move(plan: &Plan, writer: &mut BlockWriter) {
    let mut towers = TowerTexts::default();
    for piece in plan.pieces(|call| call.is_tower() && call.disks <= REUSED_DISKS) {
        match piece {
            PlanPart::Call(Call { kind: CallKind::Tower { from, to }, disks, .. }) => {
                writer.add(Block::Rows(towers.text(disks, from, to)))
            }
            PlanPart::Call(_) => unreachable!("only towers are kept whole"),
            PlanPart::Move(made) => writer.add(Block::Rows(written(made).into())),
        }
        if !writer.is_open() {
            break;
        }
    }
}

#[derive(Default)]
struct TowerTexts(BTreeMap<(usize, Peg, Peg), Rc<str>>);

impl TowerTexts {
    fn text(&mut self, disks: usize, from: Peg, to: Peg) -> Rc<str> {
        let text = self.0.entry((disks, from, to)).or_insert_with(|| {
            let plan = Plan::new(&Position::tower(disks, from), &Position::tower(disks, to));
            plan.moves().map(written).collect::<String>().into()
        });
        text.clone()
    }
}

pub fn goto(shell: &mut Shell, args: &mut Args) -> Result<Played> {
    let (moves, span) = args.take_count("a number of moves")?;
    args.end()?;
    let disks = shell.game().position().disks();
    if moves > tower_moves(disks) {
        return Err(Kind::State
            .error(format!("The solution for {} has fewer moves than that.", counted(disks, "disk")))
            .hint(format!("The last is `goto 2^{disks}-1`."))
            .at(span));
    }
    let start = Position::tower(disks, Peg::START);
    let plan = Plan::new(&start, &start.solved());
    shell.replace(Replaceable::Game(Game::new(start)));
    shell.towers.follow(&plan, moves)?;
    Ok(played(shell, BoardChange::Jumped))
}

/// To a person, `count` writes every digit up to this many disks, which is a few lines.
const FULLY_COUNTED_DISKS: usize = 2_000;

const TEMPLE_DISKS: usize = 64;

pub struct Count {
    pub disks: usize,
}

impl Report for Count {
    fn summary(&self) -> Summary {
        Summary::of("disks", self.disks).with("moves_needed", tower_moves(self.disks))
    }
}

impl View for Count {
    fn show(&self, writer: &mut BlockWriter) {
        let count = tower_moves(self.disks);
        let is_cut = writer.audience.is_person() && self.disks > FULLY_COUNTED_DISKS;
        let written =
            if is_cut { format!("about {} moves", scientific(&count)) } else { counted(&count, "move") };
        let opening = format!("A tower of {} takes 2^{} - 1 = ", counted(self.disks, "disk"), self.disks);
        writer.paragraph(Line::plain(opening).with(Role::Number, written).with(Role::Plain, "."));
        let temple =
            if self.disks == TEMPLE_DISKS { " The universe is about 14 billion years old." } else { "" };
        writer.say(format!("At one move a second, that is {}.{temple}", duration(&count)));
    }
}

pub fn count(shell: &mut Shell, args: &mut Args) -> Result<Count> {
    Ok(Count { disks: disks(shell, args, limits::COUNTED_DISKS)? })
}

/// The number of disks that ends a command, which is the live game's if left out.
pub fn disks(shell: &Shell, args: &mut Args, limit: limits::Limit) -> Result<usize> {
    if args.is_empty() {
        return Ok(shell.game().position().disks());
    }
    let disks = args.count_up_to("a number of disks", limit)?;
    args.end().map(|()| disks)
}
