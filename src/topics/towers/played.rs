//! The reply of every command that shows or changes the board by hand.

use num_bigint::BigUint;

use crate::base::markup::Role;
use crate::base::text::counted;
use crate::hanoi::plan::distance;
use crate::hanoi::{DiskMove, Move, Position};
use crate::render::figure::Board;
use crate::render::numbers::{moves, number};
use crate::render::stage::PaneKind;
use crate::render::{BlockWriter, Report, Summary, View};
use crate::topics::Shell;

pub enum BoardChange {
    None,
    Started,
    Scrambled,
    Reset,
    Moved(DiskMove),
    /// With the number of moves taken back.
    Undid(BigUint),
    Redid(BigUint),
    /// Another game had taken its place.
    BroughtBack,
    Loaded(String),
    /// To this many moves into the standard solution.
    Jumped,
    /// With the number of moves that a student's code made.
    Ran(usize),
    Used {
        disks: usize,
        pegs: Move,
        moves: BigUint,
    },
}

pub struct Win {
    pub fewest: BigUint,
    pub used_solver: bool,
}

/// The reply of every command that shows or changes the board by hand.
pub struct Played {
    pub change: BoardChange,
    pub board: Board,
    pub win: Option<Win>,
    /// Where a task wants the disks, if they are not there, and that is not simply on the last peg.
    pub aim: Option<Position>,
    /// The trace or quiz that the change ended.
    pub ended: Option<&'static str>,
}

impl Report for Played {
    fn summary(&self) -> Summary {
        self.board.summary()
    }
}

impl Played {
    fn show_change(&self, writer: &mut BlockWriter) {
        let disks = counted(self.board.position.disks(), "disk");
        match &self.change {
            BoardChange::None => {}
            BoardChange::Started if self.aim.is_some() => writer.say(format!("A new game with {disks}.")),
            BoardChange::Started if self.board.position.is_solved() => {
                writer.say(format!("A new game with {disks}, already solved."))
            }
            BoardChange::Started => {
                let them = if self.board.position.disks() == 1 { "it" } else { "them all" };
                writer.say(format!("A new game with {disks}. The goal is to get {them} to peg 2."))
            }
            BoardChange::Scrambled => writer.say("The disks are scrambled, and a new game starts here."),
            BoardChange::Reset => writer.say("Back to the start."),
            BoardChange::Moved(made) => writer.tell(Role::Strong, made.to_string()),
            BoardChange::Undid(count) => writer.say(format!("Took back {}.", moves(count))),
            BoardChange::Redid(count) => writer.say(format!("Made {} again.", moves(count))),
            BoardChange::BroughtBack => writer.say(format!("Your game with {disks} is back.")),
            BoardChange::Loaded(name) => writer.say(format!("Loaded the game in {name}.")),
            BoardChange::Ran(count) => writer.say(format!("Your code made {}.", counted(count, "move"))),
            BoardChange::Jumped => writer
                .say(format!("The standard solution for {disks}, after {}:", moves(&self.board.moves_made))),
            BoardChange::Used { disks, pegs, moves: count } => writer.say(format!(
                "Your solution for {} carried them from peg {} to peg {} in {}.",
                counted(disks, "disk"),
                pegs.from,
                pegs.to,
                moves(count)
            )),
        }
    }
}

impl View for Played {
    fn show(&self, writer: &mut BlockWriter) {
        writer.narrate(|writer| self.show_change(writer));
        show_ended(writer, self.ended);
        writer.board(&self.board);
        if let Some(aim) = &self.aim {
            let goal = format!("The goal is \"{aim}\". `task` shows it.");
            match self.board.position.is_solved() {
                true => writer.tell(Role::Faint, format!("Peg 2 is not the goal this time. {goal}")),
                false => writer.narrate(|writer| writer.tell(Role::Faint, goal)),
            }
        }
        if let Some(win) = &self.win {
            show_win(writer, win, &self.board.moves_made);
        }
    }

    fn pane(&self) -> Option<PaneKind> {
        Some(PaneKind::Board)
    }
}

impl Report for Board {
    fn summary(&self) -> Summary {
        Summary::of("position", self.position.to_string())
            .with("disks", self.position.disks())
            .with("moves_made", &self.moves_made)
            .with("moves_left", distance(&self.position, &self.position.solved()))
            .with("solved", self.position.is_solved())
    }
}

pub fn played(shell: &mut Shell, change: BoardChange) -> Played {
    let ended = if matches!(change, BoardChange::None) { None } else { shell.leave_solver() };
    let game = shell.game();
    let could_win = matches!(
        change,
        BoardChange::Moved(_) | BoardChange::Redid(_) | BoardChange::Ran(_) | BoardChange::Used { .. }
    );
    let (aim, board) = (shell.towers.aim_elsewhere().cloned(), shell.board());
    let win =
        (could_win && board.is_won).then(|| Win { fewest: game.fewest(), used_solver: game.used_solver() });
    Played { change, board, win, aim, ended }
}

/// `activity` names the trace or quiz that a change to the board ended, if it ended one.
pub fn show_ended(writer: &mut BlockWriter, activity: Option<&str>) {
    if let Some(noun) = activity {
        writer.tell(Role::Warning, format!("The board has changed, so that ends the {noun}."));
    }
}

fn show_win(writer: &mut BlockWriter, win: &Win, made: &BigUint) {
    let help = if win.used_solver { ", with the solver's help" } else { "" };
    let verdict = match *made == win.fewest {
        true => format!("You took {}{help}, which is the fewest possible.", moves(made)),
        false => format!("You took {}{help}. The fewest possible is {}.", moves(made), number(&win.fewest)),
    };
    writer.verdict(Role::Good, "Solved!", verdict);
}
