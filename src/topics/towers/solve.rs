//! Letting the solver play: `solve`, `solution`, `animate` and `goto`.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use super::play::{BoardChange, Played, played, show_ended};
use crate::base::markup::Role;
use crate::base::text::counted;
use crate::base::{Kind, Result, limits};
use crate::hanoi::{Action, Call, CallKind, DiskMove, Game, Peg, Plan, PlanPart, Position, tower_moves};
use crate::render::figure::Board;
use crate::render::numbers::{moves, number};
use crate::render::stage::PaneKind;
use crate::render::{Block, Page, Report, Summary, View, block};
use crate::syntax::Args;
use crate::topics::Shell;
use crate::topics::undo_stack::Replaceable;

const USUAL_SPEED: u32 = 2;

/// The plan from `start` to the `[to PEG or POSITION]` that ends a command.
pub fn plan_from(start: &Position, args: &mut Args) -> Result<Plan> {
    if args.end().is_ok() {
        return Ok(Plan::new(start, &start.solved()));
    }
    let said_to = args.keyword("to");
    let span = args.span();
    let target = match args.final_position() {
        Some(position) => position?,
        None if said_to => Position::tower(start.disks(), args.peg()?),
        None => {
            return Err(Kind::Syntax
                .error("The solver starts from the board as it stands, and takes only a target after `to`.")
                .hint("Try `solve to 1`. For another number of disks, start with `new 4`.")
                .at(span));
        }
    };
    args.end()?;
    if target.disks() != start.disks() {
        let sizes = (counted(target.disks(), "disk"), start.disks());
        return Err(Kind::State
            .error(format!("That position has {}, but the game has {}.", sizes.0, sizes.1))
            .hint(format!("Start a game of that size with `new {}`.", target.disks()))
            .at(span));
    }
    Ok(Plan::new(start, &target))
}

/// Cuts the solver's latest action down to its first `moves` moves, because its animation was stopped there.
pub fn stop_solver_after(shell: &mut Shell, moves: usize) {
    let Some(Action::Solver { target, moves: planned }) = shell.game().actions().last().cloned() else {
        return;
    };
    shell.towers.game.retract();
    shell.leave_solver();
    let plan = Plan::new(shell.game().position(), &target);
    let replayed = shell.towers.follow(&plan, planned.min(moves.into()));
    debug_assert!(replayed.is_ok(), "a part of an action that was legal is legal");
}

pub struct Solved {
    pub plan: Plan,
    pub board: Board,
    pub ended: Option<&'static str>,
}

impl Report for Solved {
    fn summary(&self) -> Summary {
        self.board.summary()
    }
}

pub fn solve(shell: &mut Shell, args: &mut Args) -> Result<Solved> {
    let plan = plan_from(shell.game().position(), args)?;
    shell.towers.follow(&plan, plan.length())?;
    Ok(Solved { plan, board: Board::of(shell.game()), ended: shell.leave_solver() })
}

pub struct Solution(pub Plan);

impl Report for Solution {
    fn summary(&self) -> Summary {
        Summary::of("moves_needed", self.0.length()).list("moves", self.0.moves().map(DiskMove::pegs))
    }
}

pub fn solution(shell: &mut Shell, args: &mut Args) -> Result<Solution> {
    plan_from(shell.game().position(), args).map(Solution)
}

pub struct Animated {
    pub solved: Solved,
    pub pause: Duration,
}

impl Report for Animated {
    fn summary(&self) -> Summary {
        self.solved.summary()
    }
}

pub fn animate(shell: &mut Shell, args: &mut Args) -> Result<Animated> {
    let speed = match args.split_at_keyword("speed") {
        None => USUAL_SPEED,
        Some(mut setting) => {
            let (speed, span) = setting.take_count("a number of moves a second")?;
            if args.is_empty() {
                *args = setting;
            } else {
                setting.end()?;
            }
            let speed = limits::SPEED.check(&speed).map_err(|error| error.at(span.clone()))?;
            if speed == 0 {
                return Err(Kind::Syntax.error("The speed must be at least 1 move a second.").at(span));
            }
            speed as u32
        }
    };
    Ok(Animated { solved: solve(shell, args)?, pause: Duration::from_secs(1) / speed })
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
    let mut towers = TowerTexts::default();
    for piece in plan.pieces(|call| call.is_tower() && call.disks <= REUSED_DISKS) {
        match piece {
            PlanPart::Call(Call { kind: CallKind::Tower { from, to }, disks, .. }) => {
                page.add(Block::Rows(towers.text(disks, from, to)))
            }
            PlanPart::Call(_) => unreachable!("only towers are kept whole"),
            PlanPart::Move(made) => page.add(Block::Rows(written(made).into())),
        }
        if !page.is_open() {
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

impl View for Animated {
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

    fn pane(&self) -> Option<PaneKind> {
        Some(PaneKind::Board)
    }
}
